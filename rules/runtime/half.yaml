id: half-header
kind: shim
summary: cuda_fp16.h leads to HIP's half types.
reason: The types and nearly all the functions have the same names.
layer: c++
headers:
  cuda_fp16.h: ""
  cuda_fp16.hpp: ""
into: cuda_fp16.h
needs: [host-half]
# PyTorch's headers include this one, so an extension need not.
provides: [__half, __half2, __float2half, __half2float, at::Half, c10::Half]
code: |
  #if defined(__HIP__)
  #include <hip/hip_fp16.h>
  #endif
  struct __half;
  struct __half2;
  struct __half_raw;
  struct __half2_raw;
  using half = __half;
  using half2 = __half2;
  using __nv_half = __half;
  using __nv_half2 = __half2;
  using __nv_half_raw = __half_raw;
  using __nv_half2_raw = __half2_raw;
  using nv_half = __half;
  using nv_half2 = __half2;
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ half2 twice(half2 v) { return __hadd2(v, v); }
  ignore: ["float half_of(float x);"]
---
id: narrow-formats
kind: shim
summary: Rounding to a format that is narrower than float, and back.
reason: The host's half types and the floats of 8, 6 and 4 bits are built on this.
layer: c++
into: cuda_fp16.h
file: half-formats.h
examples:
  match: ["#include <cuda_fp16.h>"]
  ignore: ["float half_of(float x);"]
---
id: host-half
kind: shim
summary: half with CUDA's host functions, for a host compiler.
reason: >
  What HIP offers a host compiler has no arithmetic and cannot be made from an integer, and its __half22float2
  returns the lower value twice.
layer: c++
into: cuda_fp16.h
file: half-host.h
needs: [narrow-formats]
examples:
  match: ["#include <cuda_fp16.h>"]
  ignore: ["float half_of(float x);"]
---
id: own-half-name
kind: shim
summary: The project has a `half` of its own, so only <cuda_fp16.h> declares HIP's.
reason: The header reads HIP's half types in every file, where CUDA does so only on request.
layer: c
before-hip: true
when-declared: [half, half2]
code: |
  #define HIP_NO_HALF
examples:
  match:
    - code: |
        const float half = 0.5f;
        #define CALL(f, v) f(~0u, v, 0)
        __device__ float first(float v) { return half * CALL(__shfl_sync, v); }
      alone: true
  ignore: ["int middle(int n) { int half = n / 2; return half; }"]
---
id: bfloat16-header
kind: shim
summary: cuda_bf16.h leads to HIP's bfloat16 types.
reason: >
  They are __hip_bfloat16 and __hip_bfloat162; the similar hip_bfloat16 is another, older type. Only clang
  can read their header in HIP 7, so a host compiler gets types of the same names and layouts.
layer: c++
headers:
  cuda_bf16.h: ""
  cuda_bf16.hpp: ""
into: cuda_bf16.h
needs: [half-header]
provides: [__hip_bfloat16, __hip_bfloat162]
code: |
  #include <stdint.h>
  #include "cuda_fp16.h"
  #if !defined(__HIP__)
  #if !defined(_HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_)
  #define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
  #define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
  #define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
  #define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
  #define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
  #define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
  #define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
  #define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
  typedef struct { unsigned short x; } __hip_bfloat16_raw;
  typedef struct alignas(4) { unsigned short x, y; } __hip_bfloat162_raw;
  HIPPORT_HOST_TYPES(__hip_bfloat16, __hip_bfloat162, hipport::host::Traits<__hip_bfloat16>::Layout)
  #endif
  HIPPORT_HOST_CONVERSIONS(__hip_bfloat16, __hip_bfloat162, bfloat16)
  HIPPORT_HOST_FUNCTIONS(__hip_bfloat16, __hip_bfloat162)
  #elif defined(HIPPORT_PLAIN_VECTORS)
  #define ret(...) ret{__VA_ARGS__}  // The one constructor call in this header.
  #include <hip/hip_bf16.h>
  #undef ret
  #else
  #include <hip/hip_bf16.h>
  #endif
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ float widen(nv_bfloat16 v, __nv_bfloat162 pair) { return __bfloat162float(v) + __low2float(pair); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: bfloat16-types
kind: alias
summary: The bfloat16 types.
reason: As macros they work however HIP's header is reached, through cuBLAS or CUB too.
names:
  __nv_bfloat16: __hip_bfloat16
  __nv_bfloat162: __hip_bfloat162
  __nv_bfloat162_raw: __hip_bfloat162_raw
  __nv_bfloat16_raw: __hip_bfloat16_raw
  nv_bfloat16: __hip_bfloat16
  nv_bfloat162: __hip_bfloat162
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __nv_bfloat16_raw bits_of(nv_bfloat16 v) { return v; }
  ignore: ["struct bfloat16;"]
---
id: half-intrinsics
kind: shim
fills-gap: true
summary: The half and bfloat16 functions that HIP lacks.
reason: Comparisons to masks, maxima of pairs and fused ReLU are missing from HIP 6.4.
file: half-extras.h
needs: [device-qualifier, half-headers-first]
provides:
  [__heq2_mask, __hequ2_mask, __hne2_mask, __hneu2_mask, __hlt2_mask, __hltu2_mask, __hle2_mask, __hleu2_mask,
   __hgt2_mask, __hgtu2_mask, __hge2_mask, __hgeu2_mask, __hmax2, __hmin2, __hmax2_nan, __hmin2_nan, __hfma_relu,
   __hfma2_relu, htanh, h2tanh, htanh_approx, h2tanh_approx, __double2half, make_bfloat162, __hequ2, __hneu2, __hltu2,
   __hleu2, __hgtu2, __hgeu2, __hadd_sat, __hsub_sat, __hmul_sat, __hfma_sat, __hadd2_sat, __hsub2_sat, __hmul2_sat,
   __hfma2_sat, __hmax_nan, __hmin_nan, __hcmadd]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ unsigned grew(__half2 a, __half2 b) { return __hgt2_mask(__hmax2(a, __hfma2_relu(a, b, b)), a); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: half-constants
kind: alias
summary: The constants of half and bfloat16.
reason: HIP has them under its own prefix.
names:
  CUDART_INF_BF16: HIPRT_INF_BF16
  CUDART_MAX_NORMAL_BF16: HIPRT_MAX_NORMAL_BF16
  CUDART_MIN_DENORM_BF16: HIPRT_MIN_DENORM_BF16
  CUDART_NAN_BF16: HIPRT_NAN_BF16
  CUDART_NEG_ZERO_BF16: HIPRT_NEG_ZERO_BF16
  CUDART_ONE_BF16: HIPRT_ONE_BF16
  CUDART_ZERO_BF16: HIPRT_ZERO_BF16
  CUDART_INF_FP16: HIPRT_INF_FP16
  CUDART_MAX_NORMAL_FP16: HIPRT_MAX_NORMAL_FP16
  CUDART_MIN_DENORM_FP16: HIPRT_MIN_DENORM_FP16
  CUDART_NAN_FP16: HIPRT_NAN_FP16
  CUDART_NEG_ZERO_FP16: HIPRT_NEG_ZERO_FP16
  CUDART_ONE_FP16: HIPRT_ONE_FP16
  CUDART_ZERO_FP16: HIPRT_ZERO_FP16
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ float span() { return __half2float(CUDART_INF_FP16) - __bfloat162float(CUDART_ONE_BF16); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: half-infinity
kind: shim
summary: __hisinf tells the sign of an infinity.
reason: HIP's gives 1 for both.
code: |
  namespace hipport {
  template <class T> __host__ __device__ inline int hisinf(T x) { return __hisinf(x) ? (float(x) < 0 ? -1 : 1) : 0; }
  }  // namespace hipport
  #define __hisinf hipport::hisinf
needs: [half-headers-first]
provides: [__hisinf]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ bool masked(__half x) { return __hisinf(x) == -1; }
  ignore: ["#include <cuda_fp16.h>"]
