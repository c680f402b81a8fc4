id: constant-math
kind: rewrite
summary: A math function in a constant expression is one that clang can evaluate.
reason: nvcc and g++ evaluate the math library while they compile. clang does not.
diagnostic: |
  must\ be\ initialized\ by\ a\ constant\ expression | not\ an?\ (?:integral\ )?constant\ expression
  | dynamic\ initialization\ is\ not\ supported
find: |
  (?<![\w:.>]) (?: (?:std)? :: )?
  (?P<NAME> (?: sqrt | exp | log(?:2|10)? | pow | sin | cos | atan | acos | floor | ceil | round | fabs ) f? ) (?=\s*\()
replace: hipport::constant::$NAME
examples:
  match:
    - code: |
        #include <cmath>
        __constant__ float kScale = 1 / sqrtf(2 * acosf(-1));
        __constant__ double kLevels[] = {ceil(log2(1000.0)), std::pow(10.0, -0.5)};
      becomes: kScale = 1 / hipport::constant::sqrtf(2 * hipport::constant::acosf(-1));
---
id: constant-math-helpers
kind: shim
summary: The math library for constant expressions. It works with about 100 bits, then rounds.
reason: The constant-math rule calls these.
layer: c++
file: constant-math.h
provides: [hipport::constant]
examples:
  match:
    - code: |
        #define IS(call, value) static_assert(hipport::constant::call == value, #call)
        IS(sqrt(2.0), 0x1.6a09e667f3bcdp0); IS(sqrt(1e-300), 1e-150); IS(sqrtf(0), 0); IS(sqrt(49), 7);
        IS(exp(1), 0x1.5bf0a8b145769p1); IS(log(2.0), 0x1.62e42fefa39efp-1); IS(log2(1024), 10); IS(log10(1e-3), -3);
        IS(pow(-2, 5), -32); IS(pow(0.0, 2), 0); IS(powf(9, 0.5f), 3); IS(pow(10, 22), 1e22);
        IS(acos(-1.0), 0x1.921fb54442d18p1); IS(atan(1.0) * 4, 0x1.921fb54442d18p1); IS(acos(1), 0);
        IS(sin(0x1.921fb54442d18p1), 0x1.1a62633145c07p-53); IS(cos(1.0), 0x1.14a280fb5068cp-1);
        IS(floor(-1.5), -2); IS(ceil(1.25f), 2); IS(round(-2.5), -3); IS(round(0.49999999999999994), 0); IS(fabs(-3), 3);
      compilers: [hipcc]
  ignore: ["float root(float x) { return sqrtf(x); }"]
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
