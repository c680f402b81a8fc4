// hipBLAS's handles and copies, and the spellings of its names.
#include "blas.h"

namespace sim::library {

const char* status_name(Status status) {
  switch (status) {
    case HIPBLAS_STATUS_SUCCESS: return "HIPBLAS_STATUS_SUCCESS";
    case HIPBLAS_STATUS_NOT_INITIALIZED: return "HIPBLAS_STATUS_NOT_INITIALIZED";
    case HIPBLAS_STATUS_INVALID_VALUE: return "HIPBLAS_STATUS_INVALID_VALUE";
    case HIPBLAS_STATUS_INVALID_ENUM: return "HIPBLAS_STATUS_INVALID_ENUM";
    case HIPBLAS_STATUS_NOT_SUPPORTED: return "HIPBLAS_STATUS_NOT_SUPPORTED";
    case HIPBLAS_STATUS_INTERNAL_ERROR: return "HIPBLAS_STATUS_INTERNAL_ERROR";
    default: return "HIPBLAS_STATUS_UNKNOWN";
  }
}

template <hipMemcpyKind kind>
Status move_matrix_async(int rows, int columns, int size, const void* from, int lda, void* to, int ldb, hipStream_t stream) {
  if (!rows || !columns || !size) return kSuccess;
  SIM_REQUIRE(rows > 0 && columns > 0 && size > 0 && lda >= rows && ldb >= rows && from && to);
  const size_t each = size;
  const hipError_t error = hipMemcpy2DAsync(to, ldb * each, from, lda * each, rows * each, columns, kind, stream);
  return error ? HIPBLAS_STATUS_INTERNAL_ERROR : kSuccess;
}

template <hipMemcpyKind kind>
Status move_matrix(int rows, int columns, int size, const void* from, int lda, void* to, int ldb) {
  return move_matrix_async<kind>(rows, columns, size, from, lda, to, ldb, nullptr);
}

template <hipMemcpyKind kind>
Status move_vector_async(int n, int size, const void* x, int incx, void* y, int incy, hipStream_t stream) {
  return move_matrix_async<kind>(1, n, size, x, incx, y, incy, stream);
}

template <hipMemcpyKind kind>
Status move_vector(int n, int size, const void* x, int incx, void* y, int incy) {
  return move_vector_async<kind>(n, size, x, incx, y, incy, nullptr);
}

SIM_PROVIDES(handles) {
  constexpr hipMemcpyKind kUp = hipMemcpyHostToDevice, kDown = hipMemcpyDeviceToHost;
  provide("Create Destroy SetWorkspace StatusToString", create<Handle>, destroy<Handle>, accept, status_name);
  provide("SetStream GetStream", set<&Handle::stream>, get<&Handle::stream>);
  provide("SetPointerMode GetPointerMode", set<&Handle::scalars_on_device>, get<&Handle::scalars_on_device>);
  provide("SetMathMode GetMathMode", set<&Handle::math_mode>, get<&Handle::math_mode>);
  provide("SetAtomicsMode GetAtomicsMode", set<&Handle::atomics_allowed>, get<&Handle::atomics_allowed>);
  provide("SetVector GetVector", move_vector<kUp>, move_vector<kDown>);
  provide("SetMatrix GetMatrix", move_matrix<kUp>, move_matrix<kDown>);
  provide("SetVectorAsync GetVectorAsync", move_vector_async<kUp>, move_vector_async<kDown>);
  provide("SetMatrixAsync GetMatrixAsync", move_matrix_async<kUp>, move_matrix_async<kDown>);
}

SIM_FIND_FUNCTION(const char* whole_name) {
  std::string name = whole_name + strlen("hipblas");
  // Before ROCm 7, the forms with cuBLAS's types have a suffix, and the plain Ex forms take other enumerators.
  if (const size_t suffix = name.find("_v2"); suffix != name.npos) name.erase(suffix, 3);
  else if (HIP_VERSION_MAJOR < 7 && name.find("Ex") != name.npos) return nullptr;
  // An int is passed as the low half of an int64_t, and no operand that the simulator can hold needs the other half.
  return provided(name) ?: provided(name.substr(0, name.find("_64")));
}

}  // namespace sim::library
