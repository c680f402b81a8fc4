id: cublas-gemm-types
kind: shim
summary: The GemmEx calls take a data type as their compute type, as they have since CUDA 8.
reason: hipBLAS takes only a compute type.
layer: c
into: cublas_v2.h
code: |
  #if defined(__cplusplus)
  extern "C++" {
  struct HipportComputeType {
    hipblasComputeType_t value;
    HipportComputeType(hipblasComputeType_t type) : value(type) {}
    HipportComputeType(hipDataType type)
        : value(type == HIP_R_16F                        ? HIPBLAS_COMPUTE_16F
                : type == HIP_R_32I                      ? HIPBLAS_COMPUTE_32I
                : type == HIP_R_64F || type == HIP_C_64F ? HIPBLAS_COMPUTE_64F
                                                         : HIPBLAS_COMPUTE_32F) {}
  };
  #define HIPPORT_PRODUCT hipblasHandle_t blas, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const void* alpha
  inline hipblasStatus_t cublasGemmEx(HIPPORT_PRODUCT, const void* a, hipDataType a_type, int lda, const void* b, hipDataType b_type,
      int ldb, const void* beta, void* c, hipDataType c_type, int ldc, HipportComputeType compute, hipblasGemmAlgo_t how) {
    return hipblasGemmEx(blas, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, compute.value, how);
  }
  inline hipblasStatus_t cublasSgemmEx(HIPPORT_PRODUCT, const void* a, hipDataType a_type, int lda, const void* b, hipDataType b_type,
      int ldb, const float* beta, void* c, hipDataType c_type, int ldc) {
    return cublasGemmEx(blas, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type, ldc, HIP_R_32F,
                        HIPBLAS_GEMM_DEFAULT);
  }
  inline hipblasStatus_t cublasGemmBatchedEx(HIPPORT_PRODUCT, const void* const a[], hipDataType a_type, int lda,
      const void* const b[], hipDataType b_type, int ldb, const void* beta, void* const c[], hipDataType c_type, int ldc, int count,
      HipportComputeType compute, hipblasGemmAlgo_t how) {
    return hipblasGemmBatchedEx(blas, op_a, op_b, m, n, k, alpha, const_cast<const void**>(a), a_type, lda, const_cast<const void**>(b),
                                b_type, ldb, beta, const_cast<void**>(c), c_type, ldc, count, compute.value, how);
  }
  inline hipblasStatus_t cublasGemmStridedBatchedEx(HIPPORT_PRODUCT, const void* a, hipDataType a_type, int lda, long long a_stride,
      const void* b, hipDataType b_type, int ldb, long long b_stride, const void* beta, void* c, hipDataType c_type, int ldc,
      long long c_stride, int count, HipportComputeType compute, hipblasGemmAlgo_t how) {
    return hipblasGemmStridedBatchedEx(blas, op_a, op_b, m, n, k, alpha, a, a_type, lda, a_stride, b, b_type, ldb, b_stride, beta, c,
                                       c_type, ldc, c_stride, count, compute.value, how);
  }
  #undef HIPPORT_PRODUCT
  }
  #else
  #define cublasGemmEx hipblasGemmEx
  #define cublasGemmBatchedEx hipblasGemmBatchedEx
  #define cublasGemmStridedBatchedEx hipblasGemmStridedBatchedEx
  #endif
provides: [cublasGemmEx, cublasSgemmEx, cublasGemmBatchedEx, cublasGemmStridedBatchedEx]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        void square(cublasHandle_t blas, const float* one, const __half* a, float* c) {
          cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, 8, 8, 8, one, a, CUDA_R_16F, 8, a, CUDA_R_16F, 8, one, c, CUDA_R_32F, 8,
                       CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
        }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublas-gemm-algorithms
kind: alias
summary: Every numbered algorithm for a matrix product is the default one.
reason: hipBLAS chooses for itself, as cuBLAS does on recent GPUs.
names:
  CUBLAS_GEMM_ALGO0: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO1: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO2: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO3: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO4: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO5: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO6: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO7: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO8: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO9: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO10: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO11: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO12: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO13: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO14: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO15: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO16: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO17: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO18: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO19: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO20: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO21: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO22: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO23: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO0_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO1_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO2_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO3_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO4_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO5_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO6_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO7_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO8_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO9_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO10_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO11_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO12_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO13_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO14_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_ALGO15_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasGemmAlgo_t first = CUBLAS_GEMM_ALGO0_TENSOR_OP;
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublas-workspace
kind: shim
summary: A workspace for cuBLAS is accepted and left unused.
reason: hipBLAS 2 allocates its own, and has no such call.
layer: c
into: cublas_v2.h
code: |
  #define cublasSetWorkspace(blas, memory, bytes) ((void)(blas), (void)(memory), (void)(bytes), HIPBLAS_STATUS_SUCCESS)
provides: [cublasSetWorkspace]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasStatus_t lend(cublasHandle_t blas, void* memory) { return cublasSetWorkspace(blas, memory, 1 << 22); }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
