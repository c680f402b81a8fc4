id: cublas-gemm-types
kind: shim
summary: The GemmEx calls take every compute type of cuBLAS, and a data type in its place.
reason: >
  hipBLAS takes only a compute type, and answers NOT_SUPPORTED to the fast and pedantic ones. The plain
  type of the same width is at least as exact.
layer: c
into: cublas_v2.h
file: cublas-gemm.h
provides:
  [cublasGemmEx, cublasSgemmEx, cublasGemmBatchedEx, cublasGemmStridedBatchedEx, cublasGemmEx_64, cublasSgemmEx_64,
   cublasGemmBatchedEx_64, cublasGemmStridedBatchedEx_64]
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
reason: hipBLAS allocates its own, and before version 3 has no such call.
layer: c
into: cublas_v2.h
code: |
  static inline hipblasStatus_t cublasSetWorkspace(hipblasHandle_t blas, void* memory, size_t bytes) {
    return (void)blas, (void)memory, (void)bytes, HIPBLAS_STATUS_SUCCESS;
  }
  #define cublasSetWorkspace_v2 cublasSetWorkspace
provides: [cublasSetWorkspace, cublasSetWorkspace_v2]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasStatus_t lend(cublasHandle_t blas, void* memory) { return cublasSetWorkspace(blas, memory, 1 << 22); }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublas-math-mode
kind: shim
summary: Every math mode of cuBLAS is hipBLAS's default one.
reason: >
  hipBLAS has the names, but answers NOT_SUPPORTED to them. They allow less precision or forbid shortcuts, and
  the default mode computes in the precision that the call asks for.
layer: c
into: cublas_v2.h
code: |
  static inline hipblasStatus_t cublasSetMathMode(hipblasHandle_t blas, hipblasMath_t mode) {
    return hipblasSetMathMode(blas, mode == HIPBLAS_XF32_XDL_MATH ? mode : HIPBLAS_DEFAULT_MATH);
  }
provides: [cublasSetMathMode]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasStatus_t hurry(cublasHandle_t blas) { return cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH); }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
