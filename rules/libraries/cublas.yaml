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
  HIPPORT_BEGIN_CXX
  #if defined(__cplusplus)
  #define HIPBLAS_USE_HIP_HALF
  #endif
  #include "cuda_bf16.h"
  #include <hipblas/hipblas.h>
  HIPPORT_END_CXX
  #define CUBLAS_API_H_
  #define CUBLAS_V2_H_
  #define CUBLASWINAPI
needs: [bfloat16-header, cxx-linkage]
provides: [CUBLAS_API_H_, CUBLAS_V2_H_, CUBLASWINAPI]
examples:
  match:
    - code: "#include <cublas_v2.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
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
  #include <stdio.h>
  #include "cublas_v2.h"
  #if !defined(__cplusplus)
  #error "hipBLASLt's header is C++. Compile this file as C++ in the ROCm build."
  #endif
  HIPPORT_BEGIN_CXX
  #include <hipblaslt/hipblaslt.h>
  HIPPORT_END_CXX
needs: [cublas-header]
examples:
  match:
    - code: "#include <cublasLt.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: cublas-batched-lu
kind: shim
summary: Batched solving and inversion take their factors as const.
reason: hipBLAS declares the same inputs without const.
layer: c
into: cublas_v2.h
code: |
  #define HIPPORT_BATCHED_LU(letter, T)                                                                                \
    static inline hipblasStatus_t cublas##letter##getrsBatched(hipblasHandle_t blas, hipblasOperation_t op, int n, int count, \
        const T* const a[], int lda, const int* pivots, T* const b[], int ldb, int* info, int batch) {                 \
      return hipblas##letter##getrsBatched(blas, op, n, count, (T* const*)a, lda, pivots, b, ldb, info, batch);        \
    }                                                                                                                  \
    static inline hipblasStatus_t cublas##letter##getriBatched(hipblasHandle_t blas, int n, const T* const a[], int lda, \
        const int* pivots, T* const c[], int ldc, int* info, int batch) {                                              \
      return hipblas##letter##getriBatched(blas, n, (T* const*)a, lda, (int*)pivots, c, ldc, info, batch);             \
    }
  HIPPORT_BATCHED_LU(S, float)
  HIPPORT_BATCHED_LU(D, double)
  HIPPORT_BATCHED_LU(C, hipComplex)
  HIPPORT_BATCHED_LU(Z, hipDoubleComplex)
  #undef HIPPORT_BATCHED_LU
provides:
  [cublasSgetrsBatched, cublasDgetrsBatched, cublasCgetrsBatched, cublasZgetrsBatched, cublasSgetriBatched,
   cublasDgetriBatched, cublasCgetriBatched, cublasZgetriBatched]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        void invert(cublasHandle_t blas, const float** a, const int* pivots, float** c, int* info) {
          cublasSgetriBatched(blas, 4, a, 4, pivots, c, 4, info, 1);
        }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublaslt-attributes
kind: shim
summary: Two attributes of a matrix product that hipBLASLt has no use for are accepted.
reason: Its scale type is always that given at creation, of which it supports float, and it has one way to accumulate.
layer: c
into: cublasLt.h
code: |
  #define CUBLASLT_MATMUL_DESC_SCALE_TYPE ((hipblasLtMatmulDescAttributes_t)126)
  #define CUBLASLT_MATMUL_DESC_FAST_ACCUM ((hipblasLtMatmulDescAttributes_t)127)
  static inline hipblasStatus_t cublasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t product,
      hipblasLtMatmulDescAttributes_t attribute, const void* value, size_t bytes) {
    if (attribute == CUBLASLT_MATMUL_DESC_FAST_ACCUM) return HIPBLAS_STATUS_SUCCESS;
    if (attribute != CUBLASLT_MATMUL_DESC_SCALE_TYPE) return hipblasLtMatmulDescSetAttribute(product, attribute, value, bytes);
    return *(const hipDataType*)value == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
  }
provides: [cublasLtMatmulDescSetAttribute, CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUBLASLT_MATMUL_DESC_FAST_ACCUM]
examples:
  match:
    - code: |
        #include <cublasLt.h>
        void scale_as(cublasLtMatmulDesc_t product, cublasDataType_t type) {
          cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &type, sizeof type);
        }
      compilers: [hipcc]
  ignore: ["#include <cublasLt.h>"]
---
id: cublaslt-row-order
kind: lint
summary: A matrix for cuBLASLt is laid out by rows.
reason: >
  People who ported by hand report that hipBLASLt accepts this order and then does not honour it, at least on
  gfx90a. The rule rests on their reports: it has not been tried on an AMD GPU.
severity: warning
names: [CUBLASLT_ORDER_ROW]
where:
  not:
    inside: [$_ == $IT, $_ != $IT, $IT == $_, $IT != $_, "case $IT:"]
message: "hipBLASLt is reported to ignore `$NAME` on some GPUs, which would give a wrong product"
help: Describe a row-major matrix as its column-major transpose, and swap the operands. That is the same to cuBLASLt.
examples:
  match:
    - code: |
        #include <cublasLt.h>
        void by_rows(cublasLtMatrixLayout_t layout) {
          const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
          cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
        }
      compilers: [hipcc]
  ignore:
    - cublasLtOrder_t order = CUBLASLT_ORDER_COL;
    - bool by_rows(cublasLtOrder_t order) { return order == CUBLASLT_ORDER_ROW; }
