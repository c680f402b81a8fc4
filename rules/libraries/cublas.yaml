id: cublas-api
kind: alias
summary: cuBLAS.
reason: hipBLAS has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cublas.txt
  cuda-headers: [cublas_v2.h]
  hip-headers: [hipblas/hipblas.h]
  defines: [HIPBLAS_V2]
  prefixes: {cublas: hipblas, CUBLAS_: HIPBLAS_}
names:
  CUBLAS_GEMM_DEFAULT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_OP_HERMITAN: HIPBLAS_OP_C
  cublasGetStatusName: hipblasStatusToString
  cublasGetStatusString: hipblasStatusToString
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasStatus_t scale(cublasHandle_t blas, const float* k, float* v) { return cublasSscal(blas, 8, k, v, 1); }
      compilers: [hipcc]
  ignore: ["// cublasStatus_t"]
---
id: cublas-header
kind: shim
summary: <cublas_v2.h> leads to <hipblas/hipblas.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cublas_v2.h: ""
  cublas_api.h: ""
into: cublas_v2.h
code: |
  #if !defined(HIPBLAS_V2)
  #define HIPBLAS_V2  // Data and compute types as in cuBLAS.
  #endif
  #if defined(__cplusplus)
  #define HIPBLAS_USE_HIP_HALF
  #include "cuda_fp16.h"
  #endif
  #include <hipblas/hipblas.h>
  #define CUBLAS_API_H_
  #define CUBLAS_STATUS_LICENSE_ERROR ((hipblasStatus_t)15)  // Never returned.
needs: [half-header]
provides: [CUBLAS_STATUS_LICENSE_ERROR]
examples:
  match:
    - code: "#include <cublas_v2.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: cublaslt-api
kind: alias
summary: cuBLASLt.
reason: hipBLASLt has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cublaslt.txt
  cuda-headers: [cublasLt.h]
  hip-headers: [hipblaslt/hipblaslt.h]
  defines: [HIPBLAS_V2]
  prefixes: {cublasLt: hipblasLt, CUBLASLT_: HIPBLASLT_}
examples:
  match:
    - code: |
        #include <cublasLt.h>
        cublasStatus_t open(cublasLtHandle_t* handle) { return cublasLtCreate(handle); }
      compilers: [hipcc]
  ignore: ["// cublasStatus_t"]
---
id: cublaslt-header
kind: shim
summary: <cublasLt.h> leads to <hipblaslt/hipblaslt.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cublasLt.h: ""
into: cublasLt.h
code: |
  #include "cublas_v2.h"
  #include <hipblaslt/hipblaslt.h>
needs: [cublas-header]
examples:
  match:
    - code: "#include <cublasLt.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
