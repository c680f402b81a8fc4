id: inline-ptx
kind: lint
summary: Inline PTX that has no translation.
reason: AMD's assembler knows no PTX. A syntax check passes; code generation fails.
severity: error
asm: |
  (?:^|(?<=[\s:]))
  (?: (?: abs|activemask|add|addc|alloca|and|applypriority|atom|bar|barrier|bfe|bfi|bfind|bmsk|bra|brev|brx|call|clz
        |clusterlaunchcontrol|cnot|copysign|cos|cp|createpolicy|cvt|cvta|discard|div|dp2a|dp4a|elect|ex2|fence|fma|fns
        |getctarank|griddepcontrol|isspacep|ld|ldmatrix|ldu|lg2|lop3|mad|mad24|madc|mapa|match|max|mbarrier|membar|min
        |mma|mov|movmatrix|mul|mul24|multimem|nanosleep|neg|not|or|popc|prefetch|prefetchu|prmt|rcp|red|redux|rem|rsqrt
        |sad|selp|set|setmaxnreg|setp|shf|shfl|shl|shr|sin|slct|sqrt|st|stmatrix|sub|subc|suld|suq|sured|sust|szext|tanh
        |stacksave|stackrestore|istypep|tcgen05|tensormap|testp|tex|tld4|txq|vote|wgmma|wmma|xor )
      (?:\.[\w:]+)+
    | v(?:add|sub|absdiff|avrg|min|max|shl|shr|mad|set)[24]? \.[us]32 \.[\w.]+
    | (?:trap|exit|brkpt|pmevent|bra)\b
    | \.(?:global|shared|const|local) (?=\s+\.(?:align|v[24]|[usbf]\d+)\b)
    | \.(?:reg|pragma)\b )
message: inline PTX (`$NAME`) cannot be assembled for AMD GPUs
help: Write the same in C++ under `#if defined(USE_ROCM)`, and keep the PTX in the `#else` branch.
examples:
  match:
    - code: |
        __device__ void count_event() { asm volatile("pmevent 1;"); }
      compilers: [nvcc]
    - code: 'asm(".global .u32 counter;");'
      compilers: []
  ignore:
    - '__device__ void keep_order() { asm volatile("" ::: "memory"); }'
    - 'void relax() { asm volatile("nop"); }'
