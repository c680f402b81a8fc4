id: rounding-modes
kind: shim
summary: The names of the four directions of rounding.
reason: HIP 6.4 lacks them, and HIP 7 has them only beside its floats of 4 and 6 bits.
layer: c
code: |
  enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };
provides: [cudaRoundMode, cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf]
examples:
  match: ["bool is_exact(cudaRoundMode mode) { return mode == cudaRoundZero; }"]
  ignore: ["enum RoundMode { nearest };"]
---
id: fp8-header
kind: shim
summary: cuda_fp8.h has 8-bit floats in NVIDIA's encodings, on every GPU and on the host.
reason: >
  HIP's types in these encodings are for the host alone on gfx942, whose hardware has others. They do not
  saturate an infinity, and a host compiler cannot read their header. gfx950 and gfx12 convert in hardware.
layer: c++
headers:
  cuda_fp8.h: ""
  cuda_fp8.hpp: ""
into: cuda_fp8.h
needs: [bfloat16-header, rounding-modes]
provides:
  [__nv_cvt_float_to_fp8, __nv_cvt_float2_to_fp8x2, __nv_cvt_double_to_fp8, __nv_cvt_double2_to_fp8x2, __nv_cvt_halfraw_to_fp8,
   __nv_cvt_halfraw2_to_fp8x2, __nv_cvt_bfloat16raw_to_fp8, __nv_cvt_bfloat16raw2_to_fp8x2, __nv_cvt_fp8_to_halfraw,
   __nv_cvt_fp8x2_to_halfraw2, __nv_cvt_fp8_to_bf16raw, __nv_cvt_fp8x2_to_bf162raw, __nv_cvt_float_to_e8m0,
   __nv_cvt_float2_to_e8m0x2, __nv_cvt_double_to_e8m0, __nv_cvt_double2_to_e8m0x2, __nv_cvt_bfloat16raw_to_e8m0,
   __nv_cvt_bfloat162raw_to_e8m0x2, __nv_cvt_e8m0_to_bf16raw, __nv_cvt_e8m0x2_to_bf162raw, __nv_fp8_e4m3, __nv_fp8_e5m2,
   __nv_fp8_e8m0, __nv_fp8x2_e4m3, __nv_fp8x2_e5m2, __nv_fp8x2_e8m0, __nv_fp8x4_e4m3, __nv_fp8x4_e5m2, __nv_fp8x4_e8m0,
   __nv_fp8_storage_t, __nv_fp8x2_storage_t, __nv_fp8x4_storage_t, __nv_fp8_interpretation_t, __nv_saturation_t, __NV_E4M3,
   __NV_E5M2, __NV_NOSAT, __NV_SATFINITE]
file: small-floats.h
examples:
  match:
    - |
      #include <cuda_fp8.h>
      __device__ float coarse(float x) { return float(__nv_fp8_e4m3(x)) + __nv_cvt_float_to_fp8(x, __NV_SATFINITE, __NV_E5M2); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: fp6-header
kind: shim
summary: cuda_fp6.h has 6-bit floats, which are converted in software.
reason: HIP 6.4 has none.
layer: c++
headers:
  cuda_fp6.h: ""
  cuda_fp6.hpp: ""
into: cuda_fp6.h
needs: [fp8-header]
provides:
  [__nv_cvt_float_to_fp6, __nv_cvt_float2_to_fp6x2, __nv_cvt_double_to_fp6, __nv_cvt_double2_to_fp6x2, __nv_cvt_halfraw_to_fp6,
   __nv_cvt_halfraw2_to_fp6x2, __nv_cvt_bfloat16raw_to_fp6, __nv_cvt_bfloat16raw2_to_fp6x2, __nv_cvt_fp6_to_halfraw,
   __nv_cvt_fp6x2_to_halfraw2, __nv_cvt_fp6_to_bf16raw, __nv_cvt_fp6x2_to_bf162raw, __nv_fp6_e2m3, __nv_fp6_e3m2,
   __nv_fp6x2_e2m3, __nv_fp6x2_e3m2, __nv_fp6x4_e2m3, __nv_fp6x4_e3m2, __nv_fp6_storage_t, __nv_fp6x2_storage_t,
   __nv_fp6x4_storage_t, __nv_fp6_interpretation_t, __NV_E2M3, __NV_E3M2]
code: |
  #include "cuda_fp8.h"
  #define __CUDA_FP6_TYPES_EXIST__
  namespace hipport {
  namespace small {
  using E2M3 = Signed<2, 3, 0x1f, false>;
  using E3M2 = Signed<3, 2, 0x1f, false>;
  }  // namespace small
  }  // namespace hipport
  typedef unsigned char __nv_fp6_storage_t;
  typedef unsigned short __nv_fp6x2_storage_t;
  typedef unsigned __nv_fp6x4_storage_t;
  enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };
  HIPPORT_SMALL_TYPES(fp6, e2m3, E2M3)
  HIPPORT_SMALL_TYPES(fp6, e3m2, E3M2)
  #define HIPPORT_FP6(job, ...) (kind == __NV_E2M3 ? job(E2M3)(__VA_ARGS__) : job(E3M2)(__VA_ARGS__))
  HIPPORT_SMALL_FUNCTIONS(fp6, HIPPORT_FP6, (__nv_fp6_interpretation_t kind, cudaRoundMode mode), true, hipport::small::way(mode))
examples:
  match:
    - |
      #include <cuda_fp6.h>
      __device__ float coarse(float x) { return float(__nv_fp6_e3m2(x)) + __nv_cvt_float_to_fp6(x, __NV_E2M3, cudaRoundZero); }
  ignore: ["#include <cuda_fp8.h>"]
---
id: fp4-header
kind: shim
summary: cuda_fp4.h has 4-bit floats, which are converted in software.
reason: HIP 6.4 has none.
layer: c++
headers:
  cuda_fp4.h: ""
  cuda_fp4.hpp: ""
into: cuda_fp4.h
needs: [fp6-header]
provides:
  [__nv_cvt_float_to_fp4, __nv_cvt_float2_to_fp4x2, __nv_cvt_double_to_fp4, __nv_cvt_double2_to_fp4x2, __nv_cvt_halfraw_to_fp4,
   __nv_cvt_halfraw2_to_fp4x2, __nv_cvt_bfloat16raw_to_fp4, __nv_cvt_bfloat16raw2_to_fp4x2, __nv_cvt_fp4_to_halfraw,
   __nv_cvt_fp4x2_to_halfraw2, __nv_cvt_fp4_to_bf16raw, __nv_cvt_fp4x2_to_bf162raw, __nv_fp4_e2m1, __nv_fp4x2_e2m1,
   __nv_fp4x4_e2m1, __nv_fp4_storage_t, __nv_fp4x2_storage_t, __nv_fp4x4_storage_t, __nv_fp4_interpretation_t, __NV_E2M1]
code: |
  #include "cuda_fp6.h"
  #define __CUDA_FP4_TYPES_EXIST__
  namespace hipport {
  namespace small {
  using E2M1 = Signed<2, 1, 0x7, false>;
  }  // namespace small
  }  // namespace hipport
  typedef unsigned char __nv_fp4_storage_t;
  typedef unsigned char __nv_fp4x2_storage_t;
  typedef unsigned short __nv_fp4x4_storage_t;
  enum __nv_fp4_interpretation_t { __NV_E2M1 };
  HIPPORT_SMALL_TYPES(fp4, e2m1, E2M1)
  #define HIPPORT_FP4(job, ...) (void(kind), job(E2M1)(__VA_ARGS__))
  HIPPORT_SMALL_FUNCTIONS(fp4, HIPPORT_FP4, (__nv_fp4_interpretation_t kind, cudaRoundMode mode), true, hipport::small::way(mode))
examples:
  match:
    - |
      #include <cuda_fp4.h>
      __device__ float2 coarse(float2 v) { return float2(__nv_fp4x2_e2m1(v)); }
  ignore: ["#include <cuda_fp8.h>"]
