id: constant-ceiling
kind: rewrite
summary: A ceil in a constant expression is one that clang can evaluate.
reason: nvcc evaluates this one function of the math library while it compiles. clang does not.
diagnostic: |
  must\ be\ initialized\ by\ a\ constant\ expression | not\ an?\ (?:integral\ )?constant\ expression
  | dynamic\ initialization\ is\ not\ supported
find: '(?<![\w:.>]) (?: (?:std)? :: )? ceilf? (?=\s*\()'
where: {not: {own-name: true}}
replace: hipport::constant_ceil
examples:
  match:
    - code: |
        #include <cmath>
        static_assert(std::ceil(100 / 32.0f) == 4, "rounded up");
      becomes: static_assert(hipport::constant_ceil(100 / 32.0f)
---
id: constexpr-ceiling
kind: rewrite
summary: A ceil in the value of a constexpr variable is one that clang can evaluate.
reason: nvcc evaluates this one function of the math library while it compiles. clang does not.
pattern: [$CEIL($X), std::$CEIL($X)]
where:
  gpu-file: true
  $CEIL: [ceil, ceilf]
  inside: ["constexpr $$$ = $$$;", "constexpr $$$ {$_};"]
  not: {inside: "if constexpr ($$$) $$$;"}
  all: [{not: {own-name: true}}]
replace: hipport::constant_ceil($X)
examples:
  match:
    - code: |
        #include <cmath>
        constexpr int kRounds = 1 + (int)std::ceil(100 / 32.0f);
      becomes: 1 + (int)hipport::constant_ceil(100 / 32.0f);
  ignore:
    - "constexpr int kRounds = own::ceil(100, 32); float whole(float x) { return ceilf(x); }"
    - "namespace tiles { constexpr int ceil(int n) { return (n + 31) / 32; } constexpr int kRounds = ceil(100); }"
---
id: constant-ceiling-helper
kind: shim
summary: ceil for constant expressions.
reason: The constant-ceiling and constexpr-ceiling rules call this.
layer: c++
code: |
  namespace hipport {
  // As in <cmath>, the ceiling of an integer is a double.
  template <class X, class T = typename std::conditional<std::is_integral<X>::value, double, X>::type>
  constexpr T constant_ceil(X x) {
    return x > -1e18 && x < 1e18 ? T((long long)x + (T((long long)x) < x)) : T(x);
  }
  }  // namespace hipport
provides: [hipport::constant_ceil]
examples:
  match:
    - code: static_assert(hipport::constant_ceil(-1.5) == -1 && hipport::constant_ceil(2.0f) == 2 && hipport::constant_ceil(3) / 2 > 1, "as ceil");
      compilers: [hipcc]
  ignore: ["float whole(float x) { return ceilf(x); }"]
---
id: duplicate-case
kind: rewrite
summary: A `case` label is left out where HIP gives its constant the value of an earlier one.
reason: HIP has one constant for some that CUDA tells apart.
diagnostic: duplicate\ case\ value.*\b(?:hip|HIP)
find: '\b case \s+ \w+ \s* : (?!:)'
replace: ";"
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        int kind(cublasGemmAlgo_t algorithm) {
          switch (algorithm) {
            case CUBLAS_GEMM_DEFAULT:
            case CUBLAS_GEMM_DEFAULT_TENSOR_OP:
              return 1;
            default:
              return 0;
          }
        }
      becomes: "\n    ;\n#else"
      compilers: [hipcc]
