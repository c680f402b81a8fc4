id: stray-unroll
kind: rewrite
summary: A `#pragma unroll` that no loop follows is left out.
reason: nvcc ignores it. For clang it is an error.
anchors: [unroll]
find: |
  (?P<INDENT>[ \t]*) \# [ \t]* pragma [ \t]+ unroll \b [^\r\n]*+
  (?= (?: \s* \[\[ [^\]]* \]\] )* \s*
      (?: [{}] | \#\s*pragma\s+unroll\b | (?:if|switch|return|__syncthreads)\b | (?!(?:for|while|do)\b) [a-z]\w*\b (?!\s*\() ) )
replace: $INDENT// No loop follows, so there is nothing to unroll.
examples:
  match:
    - code: |
        __global__ void clear(int* v) {
        #pragma unroll 4
          int n = 0;
          while (n < 4) v[n++] = 0;
        }
      becomes: "{ int n = 0;"
  ignore:
    - |
      #define EACH(n) for (int n = 0; n < 4; n++)
      __global__ void clear(int* v) {
      #pragma unroll(sizeof v)
        for (int n = 0; n < 4; n++) v[n] = 0;
      #pragma unroll
        EACH(n) v[n] = 0;
      }
---
id: negative-unroll
kind: rewrite
summary: A `#pragma unroll` with a negative count is left out.
reason: nvcc ignores it. For clang it is an error.
anchors: [unroll]
find: '(?P<INDENT>[ \t]*) \# [ \t]* pragma [ \t]+ unroll [ \t(]* - [^\r\n]*+ (?= \s* (?:for|while|do) \b )'
replace: $INDENT// A negative count asks for nothing.
examples:
  match:
    - code: |
        __global__ void clear(int* v) {
        #pragma unroll -1
          for (int n = 0; n < 4; n++) v[n] = 0;
        }
      becomes: "{ for (int n = 0;"
  ignore:
    - |
      __global__ void clear(int* v) {
      #pragma unroll 1
        for (int n = 0; n < 4; n++) v[n] = 0;
      }
