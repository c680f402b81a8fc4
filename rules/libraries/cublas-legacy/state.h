#include "cublas_v2.h"
#define CUBLAS_H_
typedef hipblasStatus_t cublasStatus;

// Weak, so that all the files of a program share one handle for each device, and one status for each thread.
enum { hipport_most_devices = 64 };
__attribute__((weak)) hipblasHandle_t hipport_blas_handles[hipport_most_devices];
__attribute__((weak)) __thread hipblasStatus_t hipport_blas_error;

// Null if there is none to be had, which hipBLAS answers with NOT_INITIALIZED.
static inline hipblasHandle_t hipport_blas(void) {
  int device = 0;
  hipblasHandle_t none = 0, created = 0;
  if (hipGetDevice(&device) != hipSuccess || device >= hipport_most_devices) return none;
  hipblasHandle_t* shared = &hipport_blas_handles[device];
  if (!__atomic_load_n(shared, __ATOMIC_ACQUIRE) && hipblasCreate(&created) == HIPBLAS_STATUS_SUCCESS &&
      !__atomic_compare_exchange_n(shared, &none, created, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    hipblasDestroy(created);  // Another thread came first.
  return __atomic_load_n(shared, __ATOMIC_ACQUIRE);
}
static inline cublasStatus cublasInit(void) {
  return hipport_blas() ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}
static inline cublasStatus cublasShutdown(void) {
  int device = 0;
  if (hipGetDevice(&device) != hipSuccess || device >= hipport_most_devices) return HIPBLAS_STATUS_NOT_INITIALIZED;
  hipblasHandle_t handle = __atomic_exchange_n(&hipport_blas_handles[device], (hipblasHandle_t)0, __ATOMIC_ACQ_REL);
  return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}
static inline cublasStatus cublasGetError(void) {
  cublasStatus last = hipport_blas_error;
  hipport_blas_error = HIPBLAS_STATUS_SUCCESS;
  return last;
}
static inline cublasStatus cublasAlloc(int count, int size, void** memory) {
  if (count <= 0 || size <= 0) return HIPBLAS_STATUS_INVALID_VALUE;
  return hipMalloc(memory, (size_t)count * size) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED;
}
static inline cublasStatus cublasFree(void* memory) {
  return hipFree(memory) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}
static inline cublasStatus cublasSetKernelStream(hipStream_t stream) { return hipblasSetStream(hipport_blas(), stream); }

// Either case will do. Any other letter gives 0, which hipBLAS refuses.
#define HIPPORT_LETTER(letter, mode) (given == letter || given == letter - 'A' + 'a' ? (int)HIPBLAS_##mode : 0)
static inline hipblasOperation_t hipport_op_of(char given) {
  return (hipblasOperation_t)(HIPPORT_LETTER('N', OP_N) | HIPPORT_LETTER('T', OP_T) | HIPPORT_LETTER('C', OP_C));
}
static inline hipblasFillMode_t hipport_uplo_of(char given) {
  return (hipblasFillMode_t)(HIPPORT_LETTER('U', FILL_MODE_UPPER) | HIPPORT_LETTER('L', FILL_MODE_LOWER));
}
static inline hipblasDiagType_t hipport_diag_of(char given) {
  return (hipblasDiagType_t)(HIPPORT_LETTER('U', DIAG_UNIT) | HIPPORT_LETTER('N', DIAG_NON_UNIT));
}
static inline hipblasSideMode_t hipport_side_of(char given) {
  return (hipblasSideMode_t)(HIPPORT_LETTER('L', SIDE_LEFT) | HIPPORT_LETTER('R', SIDE_RIGHT));
}
#undef HIPPORT_LETTER

static inline void hipport_blas_record(hipblasStatus_t status) {
  if (status != HIPBLAS_STATUS_SUCCESS) hipport_blas_error = status;
}
#define HIPPORT_LEGACY_CALL(name, parameters, ...)                   \
  HIPPORT_BEGIN_CXX static inline void cublas##name parameters {     \
    hipport_blas_record(hipblas##name(hipport_blas(), __VA_ARGS__)); \
  } HIPPORT_END_CXX
#define HIPPORT_LEGACY_VALUE(Result, name, parameters, ...)                   \
  HIPPORT_BEGIN_CXX static inline Result cublas##name parameters {            \
    static Result zero;                                                       \
    Result result = zero;                                                     \
    hipport_blas_record(hipblas##name(hipport_blas(), __VA_ARGS__, &result)); \
    return result;                                                            \
  } HIPPORT_END_CXX
