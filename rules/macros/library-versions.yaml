id: library-version-test
kind: rewrite
summary: A test of a math library's version stays out of a branch that HIP cannot compile.
reason: >
  The forwarding headers give the version macros the values that they have in CUDA 12.8, which opens the
  branches for recent releases. One with a missing name in it has to stay shut.
neutral: true
gate:
  macros:
    CUBLAS_VER_MAJOR: 12
    CUBLAS_VER_MINOR: 8
    CUBLAS_VER_PATCH: 4
    CUBLAS_VER_BUILD: 1
    CUBLAS_VERSION: 120804
    CUFFT_VER_MAJOR: 11
    CUFFT_VER_MINOR: 3
    CUFFT_VER_PATCH: 3
    CUFFT_VER_BUILD: 83
    CUFFT_VERSION: 11303
    CURAND_VER_MAJOR: 10
    CURAND_VER_MINOR: 3
    CURAND_VER_PATCH: 9
    CURAND_VER_BUILD: 90
    CURAND_VERSION: 10309
    CUSOLVER_VER_MAJOR: 11
    CUSOLVER_VER_MINOR: 7
    CUSOLVER_VER_PATCH: 3
    CUSOLVER_VER_BUILD: 90
    CUSOLVER_VERSION: 11703
    CUSPARSE_VER_MAJOR: 12
    CUSPARSE_VER_MINOR: 5
    CUSPARSE_VER_PATCH: 8
    CUSPARSE_VER_BUILD: 93
    CUSPARSE_VERSION: 12508
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        void tune(cublasHandle_t blas) {
        #if CUBLAS_VERSION >= 110600
          cublasSetSmCountTarget(blas, 8);
        #else
          cublasSetAtomicsMode(blas, CUBLAS_ATOMICS_ALLOWED);
        #endif
        }
      becomes: "#if CUBLAS_VERSION >= 110600 && !defined(USE_ROCM)"
      compilers: [hipcc]
  ignore:
    - |
      #if CUSPARSE_VERSION >= 11400
      cusparseSpMVAlg_t algorithm = CUSPARSE_SPMV_ALG_DEFAULT;
      #endif
---
id: cublas-version
kind: shim
summary: The ROCm build stands in for the cuBLAS of CUDA 12.8.
reason: Left undefined, the version macros read as 0, and the branch for the oldest release is built.
layer: c
into: cublas_v2.h
code: |
  #define CUBLAS_VER_MAJOR 12
  #define CUBLAS_VER_MINOR 8
  #define CUBLAS_VER_PATCH 4
  #define CUBLAS_VER_BUILD 1
  #define CUBLAS_VERSION 120804
provides: [CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH, CUBLAS_VER_BUILD, CUBLAS_VERSION]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        static_assert(CUBLAS_VER_MAJOR >= 12, "too old");
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cufft-version
kind: shim
summary: The ROCm build stands in for the cuFFT of CUDA 12.8.
reason: Left undefined, the version macros read as 0, and the branch for the oldest release is built.
layer: c
into: cufft.h
code: |
  #define CUFFT_VER_MAJOR 11
  #define CUFFT_VER_MINOR 3
  #define CUFFT_VER_PATCH 3
  #define CUFFT_VER_BUILD 83
  #define CUFFT_VERSION 11303
provides: [CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH, CUFFT_VER_BUILD, CUFFT_VERSION]
examples:
  match:
    - code: |
        #include <cufft.h>
        static_assert(CUFFT_VER_MAJOR >= 11, "too old");
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
---
id: curand-version
kind: shim
summary: The ROCm build stands in for the cuRAND of CUDA 12.8.
reason: Left undefined, the version macros read as 0, and the branch for the oldest release is built.
layer: c
into: curand.h
code: |
  #define CURAND_VER_MAJOR 10
  #define CURAND_VER_MINOR 3
  #define CURAND_VER_PATCH 9
  #define CURAND_VER_BUILD 90
  #define CURAND_VERSION 10309
provides: [CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH, CURAND_VER_BUILD, CURAND_VERSION]
examples:
  match:
    - code: |
        #include <curand.h>
        static_assert(CURAND_VER_MAJOR >= 10, "too old");
      compilers: [hipcc]
  ignore: ["#include <curand.h>"]
---
id: cusolver-version
kind: shim
summary: The ROCm build stands in for the cuSOLVER of CUDA 12.8.
reason: Left undefined, the version macros read as 0, and the branch for the oldest release is built.
layer: c
into: cusolverDn.h
code: |
  #define CUSOLVER_VER_MAJOR 11
  #define CUSOLVER_VER_MINOR 7
  #define CUSOLVER_VER_PATCH 3
  #define CUSOLVER_VER_BUILD 90
  #define CUSOLVER_VERSION 11703
provides: [CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH, CUSOLVER_VER_BUILD, CUSOLVER_VERSION]
examples:
  match:
    - code: |
        #include <cusolverDn.h>
        static_assert(CUSOLVER_VER_MAJOR >= 11, "too old");
      compilers: [hipcc]
  ignore: ["#include <cusolverDn.h>"]
---
id: cusparse-version
kind: shim
summary: The ROCm build stands in for the cuSPARSE of CUDA 12.8.
reason: Left undefined, the version macros read as 0, and the branch for the oldest release is built.
layer: c
into: cusparse.h
code: |
  #define CUSPARSE_VER_MAJOR 12
  #define CUSPARSE_VER_MINOR 5
  #define CUSPARSE_VER_PATCH 8
  #define CUSPARSE_VER_BUILD 93
  #define CUSPARSE_VERSION 12508
provides: [CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH, CUSPARSE_VER_BUILD, CUSPARSE_VERSION]
examples:
  match:
    - code: |
        #include <cusparse.h>
        static_assert(CUSPARSE_VER_MAJOR >= 12, "too old");
      compilers: [hipcc]
  ignore: ["#include <cusparse.h>"]
