id: half-header
kind: shim
summary: cuda_fp16.h leads to HIP's half types.
reason: The types and nearly all the functions have the same names.
layer: c++
headers:
  cuda_fp16.h: hip/hip_fp16.h
  cuda_fp16.hpp: ""
into: cuda_fp16.h
code: |
  using half = __half;
  using half2 = __half2;
  using __nv_half = __half;
  using __nv_half2 = __half2;
  using nv_half = __half;
  using nv_half2 = __half2;
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ half2 twice(half2 v) { return __hadd2(v, v); }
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
reason: They are __hip_bfloat16 and __hip_bfloat162. The similar hip_bfloat16 is another, older type.
layer: c++
headers:
  cuda_bf16.h: hip/hip_bf16.h
  cuda_bf16.hpp: ""
into: cuda_bf16.h
needs: [half-header]
code: |
  #include "cuda_fp16.h"
  using __nv_bfloat16 = __hip_bfloat16;
  using __nv_bfloat162 = __hip_bfloat162;
  using __nv_bfloat16_raw = __hip_bfloat16_raw;
  using __nv_bfloat162_raw = __hip_bfloat162_raw;
  using nv_bfloat16 = __hip_bfloat16;
  using nv_bfloat162 = __hip_bfloat162;
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ float widen(nv_bfloat16 v, __nv_bfloat162 pair) { return __bfloat162float(v) + __low2float(pair); }
  ignore: ["#include <cuda_fp16.h>"]
