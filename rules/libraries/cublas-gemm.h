static inline hipblasComputeType_t hipport_plain_compute(hipblasComputeType_t type) {
  switch (type) {
    case HIPBLAS_COMPUTE_16F_PEDANTIC: return HIPBLAS_COMPUTE_16F;
    case HIPBLAS_COMPUTE_32F_PEDANTIC:
    case HIPBLAS_COMPUTE_32F_FAST_16F:
    case HIPBLAS_COMPUTE_32F_FAST_16BF:
    case HIPBLAS_COMPUTE_32F_FAST_TF32: return HIPBLAS_COMPUTE_32F;
    case HIPBLAS_COMPUTE_64F_PEDANTIC: return HIPBLAS_COMPUTE_64F;
    case HIPBLAS_COMPUTE_32I_PEDANTIC: return HIPBLAS_COMPUTE_32I;
    default: return type;
  }
}
#if defined(__cplusplus)
struct HipportComputeType {
  hipblasComputeType_t value;
  HipportComputeType(hipblasComputeType_t type) : value(type) {}
  HipportComputeType(hipDataType type)
      : value(type == HIP_R_16F                        ? HIPBLAS_COMPUTE_16F
              : type == HIP_R_32I                      ? HIPBLAS_COMPUTE_32I
              : type == HIP_R_64F || type == HIP_C_64F ? HIPBLAS_COMPUTE_64F
                                                       : HIPBLAS_COMPUTE_32F) {}
  operator hipblasComputeType_t() const { return value; }
};
#else
typedef hipblasComputeType_t HipportComputeType;
#endif
#define HIPPORT_PRODUCT(Int) hipblasHandle_t blas, hipblasOperation_t op_a, hipblasOperation_t op_b, Int m, Int n, Int k
#define HIPPORT_GEMM_EX(suffix, Int)                                                                                  \
  static inline hipblasStatus_t cublasGemmEx##suffix(HIPPORT_PRODUCT(Int), const void* alpha, const void* a,          \
      hipDataType a_type, Int lda, const void* b, hipDataType b_type, Int ldb, const void* beta, void* c,             \
      hipDataType c_type, Int ldc, HipportComputeType compute, hipblasGemmAlgo_t how) {                               \
    return hipblasGemmEx##suffix(blas, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type,   \
                                 ldc, hipport_plain_compute(compute), how);                                           \
  }                                                                                                                   \
  static inline hipblasStatus_t cublasSgemmEx##suffix(HIPPORT_PRODUCT(Int), const float* alpha, const void* a,        \
      hipDataType a_type, Int lda, const void* b, hipDataType b_type, Int ldb, const float* beta, void* c,            \
      hipDataType c_type, Int ldc) {                                                                                  \
    return hipblasGemmEx##suffix(blas, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type,   \
                                 ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);                                     \
  }                                                                                                                   \
  static inline hipblasStatus_t cublasGemmBatchedEx##suffix(HIPPORT_PRODUCT(Int), const void* alpha,                  \
      const void* const a[], hipDataType a_type, Int lda, const void* const b[], hipDataType b_type, Int ldb,         \
      const void* beta, void* const c[], hipDataType c_type, Int ldc, Int count, HipportComputeType compute,          \
      hipblasGemmAlgo_t how) {                                                                                        \
    return hipblasGemmBatchedEx##suffix(blas, op_a, op_b, m, n, k, alpha, (const void**)a, a_type, lda,               \
        (const void**)b, b_type, ldb, beta, (void**)c, c_type, ldc, count, hipport_plain_compute(compute), how);      \
  }                                                                                                                   \
  static inline hipblasStatus_t cublasGemmStridedBatchedEx##suffix(HIPPORT_PRODUCT(Int), const void* alpha,           \
      const void* a, hipDataType a_type, Int lda, long long a_stride, const void* b, hipDataType b_type, Int ldb,     \
      long long b_stride, const void* beta, void* c, hipDataType c_type, Int ldc, long long c_stride, Int count,      \
      HipportComputeType compute, hipblasGemmAlgo_t how) {                                                            \
    return hipblasGemmStridedBatchedEx##suffix(blas, op_a, op_b, m, n, k, alpha, a, a_type, lda, a_stride, b, b_type, \
        ldb, b_stride, beta, c, c_type, ldc, c_stride, count, hipport_plain_compute(compute), how);                   \
  }
HIPPORT_GEMM_EX(, int)
HIPPORT_GEMM_EX(_64, int64_t)
#undef HIPPORT_GEMM_EX
#undef HIPPORT_PRODUCT
