id: rn-arithmetic
kind: rewrite
summary: The _rn operations are rounded once, correctly, and never fused.
reason: >
  HIP has the same names, but as plain operators, which the compiler fuses into multiply-adds. Its
  __fsqrt_rn and __frsqrt_rn are the hardware's estimates.
names:
  __fadd_rn: hipport::fadd_rn
  __fsub_rn: hipport::fsub_rn
  __fmul_rn: hipport::fmul_rn
  __fdiv_rn: hipport::fdiv_rn
  __frcp_rn: hipport::frcp_rn
  __fsqrt_rn: hipport::fsqrt_rn
  __frsqrt_rn: hipport::frsqrt_rn
  __fmaf_rn: hipport::fmaf_rn
  __dadd_rn: hipport::dadd_rn
  __dsub_rn: hipport::dsub_rn
  __dmul_rn: hipport::dmul_rn
  __ddiv_rn: hipport::ddiv_rn
  __drcp_rn: hipport::drcp_rn
  __dsqrt_rn: hipport::dsqrt_rn
  __fma_rn: hipport::fma_rn
  __fadd2_rn: hipport::fadd2_rn
  __fmul2_rn: hipport::fmul2_rn
  __ffma2_rn: hipport::ffma2_rn
  __fmaf_ieee_rn: hipport::fmaf_rn
examples:
  match:
    - code: __device__ float axpy(float a, float x, float y) { return __fadd_rn(__fmul_rn(a, x), y); }
      becomes: hipport::fadd_rn(hipport::fmul_rn(a, x), y)
    - code: "#define SQUARE_ROOT __fsqrt_rn"
      becomes: "#define SQUARE_ROOT hipport::fsqrt_rn"
  ignore:
    - __device__ float axpy(float a, float x, float y) { return a * x + y; }
---
id: rn-helpers
kind: shim
summary: Arithmetic that is rounded once, to nearest, and never fused.
reason: The rn-arithmetic rule calls these.
file: rounded.h
needs: [device-qualifier]
provides:
  [hipport::fadd_rn, hipport::fsub_rn, hipport::fmul_rn, hipport::fdiv_rn, hipport::frcp_rn, hipport::fsqrt_rn,
   hipport::frsqrt_rn, hipport::fmaf_rn, hipport::dadd_rn, hipport::dsub_rn, hipport::dmul_rn, hipport::ddiv_rn,
   hipport::drcp_rn, hipport::dsqrt_rn, hipport::fma_rn, hipport::fadd2_rn, hipport::fmul2_rn,
   hipport::ffma2_rn]
examples:
  match: ["__device__ double ratio(double a, double b) { return __ddiv_rn(a, b); }"]
  ignore: ["__device__ double ratio(double a, double b) { return a / b; }"]
---
id: rn-half-arithmetic
kind: rewrite
summary: The _rn operations on half and bfloat16 are never fused.
reason: HIP 6 lacks them, and its plain operations get fused into multiply-adds.
names:
  __hadd_rn: hipport::hadd_rn
  __hsub_rn: hipport::hsub_rn
  __hmul_rn: hipport::hmul_rn
  __hadd2_rn: hipport::hadd2_rn
  __hsub2_rn: hipport::hsub2_rn
  __hmul2_rn: hipport::hmul2_rn
examples:
  match:
    - code: |
        #include <cuda_fp16.h>
        __device__ __half axpy(__half a, __half x, __half y) { return __hadd_rn(__hmul_rn(a, x), y); }
      becomes: hipport::hadd_rn(hipport::hmul_rn(a, x), y)
  ignore:
    - __device__ int mean(int a, int b) { return __hadd(a, b); }
---
id: rn-half-helpers
kind: shim
summary: Arithmetic on half and bfloat16 that is never fused.
reason: The rn-half-arithmetic rule calls these.
file: half-rounded.h
needs: [half-headers-first, rn-helpers]
provides:
  [hipport::hadd_rn, hipport::hsub_rn, hipport::hmul_rn, hipport::hadd2_rn, hipport::hsub2_rn,
   hipport::hmul2_rn]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ __nv_bfloat162 gap(__nv_bfloat162 a, __nv_bfloat162 b) { return __hsub2_rn(a, b); }
  ignore: ["__device__ float sum(float a, float b) { return __fadd_rn(a, b); }"]
---
id: saturate
kind: rewrite
summary: __saturatef turns a NaN into 0.
reason: HIP's passes a NaN through.
names:
  __saturatef: hipport::saturatef
examples:
  match:
    - code: __device__ float unit(float x) { return __saturatef(x); }
      becomes: hipport::saturatef(x)
    # The project has a function of this name too, so the header joins the two as overloads.
    - code: "struct Level { __device__ float __saturatef(float x); }; __device__ float cut(float x) { return __saturatef(x); }"
  ignore: ["__device__ float unit(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }"]
---
id: saturate-helper
kind: shim
summary: Clamp to [0, 1]. A NaN fails the first test.
reason: The saturate rule calls this.
code: |
  namespace hipport {
  HIPPORT_DEVICE float saturatef(float x) { return x > 0.0f ? (x < 1.0f ? x : 1.0f) : 0.0f; }
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::saturatef]
examples:
  match: ["__device__ float unit(float x) { return __saturatef(x); }"]
  ignore: ["__device__ float unit(float x) { return x; }"]
---
id: fast-power
kind: rewrite
summary: __powf is exp2(y * log2(x)).
reason: >
  HIP's is the full powf. That is slower, and gives a number where CUDA gives a NaN: for a negative
  base, and for zero to the power of zero.
names:
  __powf: hipport::fast_powf
examples:
  match:
    - code: __device__ float gamma(float x) { return __powf(x, 2.2f); }
      becomes: hipport::fast_powf(x, 2.2f)
  ignore: ["__device__ float gamma(float x) { return powf(x, 2.2f); }"]
---
id: fast-power-helper
kind: shim
summary: CUDA's approximate power.
reason: The fast-power rule calls this.
code: |
  namespace hipport {
  HIPPORT_DEVICE float fast_powf(float x, float y) { return __builtin_exp2f(y * __builtin_log2f(x)); }
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::fast_powf]
examples:
  match: ["__device__ float gamma(float x) { return __powf(x, 2.2f); }"]
  ignore: ["__device__ float gamma(float x) { return powf(x, 2.2f); }"]
