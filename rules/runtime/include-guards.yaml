id: driver-include-guard
kind: shim
summary: What the project tests to see whether <cuda.h> has been included.
reason: Helpers and overloads are often declared only behind that test.
layer: c
into: cuda.h
code: |
  #define __cuda_cuda_h__
provides: [__cuda_cuda_h__]
examples:
  match:
    - |
      #include <cuda.h>
      #ifndef __cuda_cuda_h__
      #error "not seen"
      #endif
  ignore: ["#include <cuda.h>"]
---
id: half-include-guard
kind: shim
summary: What the project tests to see whether <cuda_fp16.h> has been included.
reason: Helpers and overloads are often declared only behind that test.
layer: c
into: cuda_fp16.h
code: |
  #define __CUDA_FP16_H__
  #define __CUDA_FP16_TYPES_EXIST__
provides: [__CUDA_FP16_H__, __CUDA_FP16_TYPES_EXIST__]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      #ifndef __CUDA_FP16_TYPES_EXIST__
      #error "not seen"
      #endif
  ignore: ["#include <cuda_fp16.h>"]
---
id: bfloat16-include-guard
kind: shim
summary: What the project tests to see whether <cuda_bf16.h> has been included.
reason: Helpers and overloads are often declared only behind that test.
layer: c
into: cuda_bf16.h
code: |
  #define __CUDA_BF16_H__
  #define __CUDA_BF16_TYPES_EXIST__
provides: [__CUDA_BF16_H__, __CUDA_BF16_TYPES_EXIST__]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      #ifndef __CUDA_BF16_TYPES_EXIST__
      #error "not seen"
      #endif
  ignore: ["#include <cuda_bf16.h>"]
---
id: fp8-include-guard
kind: shim
summary: What the project tests to see whether <cuda_fp8.h> has been included.
reason: Helpers and overloads are often declared only behind that test.
layer: c
into: cuda_fp8.h
code: |
  #define __CUDA_FP8_H__
  #define __CUDA_FP8_TYPES_EXIST__
provides: [__CUDA_FP8_H__, __CUDA_FP8_TYPES_EXIST__]
examples:
  match:
    - |
      #include <cuda_fp8.h>
      #ifndef __CUDA_FP8_TYPES_EXIST__
      #error "not seen"
      #endif
  ignore: ["#include <cuda_fp8.h>"]
