// hipBLAS's handles, its copies, and levels 1 and 2.
#if __has_include(<hipblas/hipblas.h>)
#include "blas.h"

namespace sim::blas {

Status create(Handle** handle) {
  SIM_REQUIRE_HANDLE("hipblasCreate");
  return *handle = new Handle, HIPBLAS_STATUS_SUCCESS;
}

Status destroy(Handle* handle) {
  SIM_REQUIRE_HANDLE("hipblasDestroy");
  return delete handle, HIPBLAS_STATUS_SUCCESS;
}

template <class T, T Handle::*setting>
Status set(Handle* handle, T value) {
  SIM_REQUIRE_HANDLE("a setter");
  return handle->*setting = value, HIPBLAS_STATUS_SUCCESS;
}

template <class T, T Handle::*setting>
Status get(Handle* handle, T* value) {
  SIM_REQUIRE_HANDLE("a getter");
  SIM_REQUIRE("a getter", value != nullptr);
  return *value = handle->*setting, HIPBLAS_STATUS_SUCCESS;
}

Status set_workspace(Handle* handle, void*, size_t) {
  SIM_REQUIRE_HANDLE("hipblasSetWorkspace");
  return HIPBLAS_STATUS_SUCCESS;
}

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
  if (!rows || !columns || !size) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("a copy", rows > 0 && columns > 0 && size > 0 && lda >= rows && ldb >= rows && from && to);
  const size_t each = size;
  const hipError_t error = hipMemcpy2DAsync(to, ldb * each, from, lda * each, rows * each, columns, kind, stream);
  return error ? HIPBLAS_STATUS_INTERNAL_ERROR : HIPBLAS_STATUS_SUCCESS;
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

template <class T>
Status axpy(Handle* handle, int n, const T* alpha, const T* x, int incx, T* y, int incy) {
  SIM_REQUIRE_HANDLE("axpy");
  if (n <= 0) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("axpy", alpha && x && y);
  return enqueue(handle, [=, alpha = Scalar(handle, alpha)] {
    cblas(typed<T>("axpy"), n, alpha("axpy"), vector("axpy", "x", x, n, incx), incx, vector("axpy", "y", y, n, incy), incy);
  });
}

template <class T, class Factor = T>
Status scal(Handle* handle, int n, const Factor* alpha, T* x, int incx) {
  SIM_REQUIRE_HANDLE("scal");
  if (n <= 0 || incx <= 0) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("scal", alpha && x);
  return enqueue(handle, [=, alpha = Scalar(handle, alpha)] {
    cblas(typed<T>("scal"), n, T(alpha("scal")), vector("scal", "x", x, n, incx), incx);
  });
}

template <class T>
Status on_two_vectors(const char* call, Handle* handle, int n, T* x, int incx, T* y, int incy) {
  SIM_REQUIRE_HANDLE(call);
  if (n <= 0) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE(call, x && y);
  return enqueue(handle, [=] {
    cblas(typed<T>(call), n, vector(call, "x", x, n, incx), incx, vector(call, "y", y, n, incy), incy);
  });
}

template <class T>
Status copy(Handle* handle, int n, T* x, int incx, T* y, int incy) {
  return on_two_vectors("copy", handle, n, x, incx, y, incy);
}

template <class T>
Status swap(Handle* handle, int n, T* x, int incx, T* y, int incy) {
  return on_two_vectors("swap", handle, n, x, incx, y, incy);
}

template <class Result, class Work>
Status reduce(const char* call, Handle* handle, bool is_empty, Result* result, Work work) {
  SIM_REQUIRE_HANDLE(call);
  SIM_REQUIRE(call, result != nullptr);
  const bool to_device = handle->pointer_mode == HIPBLAS_POINTER_MODE_DEVICE;
  if (!to_device) require_uncaptured(handle->stream, "a result of hipBLAS that goes to the host");
  return enqueue(handle, [=] { *on_device(call, "the result", result, to_device) = is_empty ? Result() : work(); });
}

template <class T, bool conjugates = false>
Status dot(Handle* handle, int n, const T* x, int incx, const T* y, int incy, T* result) {
  SIM_REQUIRE("dot", n <= 0 || (x && y));
  return reduce("dot", handle, n <= 0, result, [=] {
    vector("dot", "x", x, n, incx), vector("dot", "y", y, n, incy);
    if constexpr (!kIsComplex<T>) return cblas<T>(typed<T>("dot"), n, x, incx, y, incy);
    T sum;
    return cblas(typed<T>(conjugates ? "dotc_sub" : "dotu_sub"), n, x, incx, y, incy, &sum), sum;
  });
}

template <class T>
Status norm(const char* call, Handle* handle, int n, const T* x, int incx, Real<T>* result) {
  SIM_REQUIRE(call, n <= 0 || incx <= 0 || x);
  const std::string name = kIsComplex<T> ? kLetter<Real<T>> + typed<T>(call) : typed<T>(call);
  return reduce(call, handle, n <= 0 || incx <= 0, result,
                [=] { return cblas<Real<T>>(name, n, vector(call, "x", x, n, incx), incx); });
}

template <class T>
Status nrm2(Handle* handle, int n, const T* x, int incx, Real<T>* result) {
  return norm("nrm2", handle, n, x, incx, result);
}

template <class T>
Status asum(Handle* handle, int n, const T* x, int incx, Real<T>* result) {
  return norm("asum", handle, n, x, incx, result);
}

template <class T>
Status amax(Handle* handle, int n, const T* x, int incx, int* result) {
  SIM_REQUIRE("amax", n <= 0 || incx <= 0 || x);
  // CBLAS counts from 0.
  return reduce("amax", handle, n <= 0 || incx <= 0, result,
                [=] { return 1 + cblas<int>('i' + typed<T>("amax"), n, vector("amax", "x", x, n, incx), incx); });
}

template <class T>
Status gemv(Handle* handle, int trans, int m, int n, const T* alpha, const T* a, int lda, const T* x, int incx,
            const T* beta, T* y, int incy) {
  SIM_REQUIRE_HANDLE("gemv");
  SIM_REQUIRE_OPERATION("gemv", trans);
  SIM_REQUIRE("gemv", m >= 0 && n >= 0 && lda >= m && lda >= 1 && incx != 0 && incy != 0);
  if (!m || !n) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("gemv", alpha && beta && y);
  return enqueue(handle, [=, alpha = Scalar(handle, alpha), beta = Scalar(handle, beta)] {
    const bool plain = trans == kPlain;
    if (alpha("gemv") != T()) matrix("gemv", "A", a, m, n, lda), vector("gemv", "x", x, plain ? n : m, incx);
    cblas(typed<T>("gemv"), kColumnMajor, trans, m, n, alpha("gemv"), a, lda, x, incx, beta("gemv"),
          vector("gemv", "y", y, plain ? m : n, incy), incy);
  });
}

template <class T>
Status ger(Handle* handle, int m, int n, const T* alpha, const T* x, int incx, const T* y, int incy, T* a, int lda) {
  SIM_REQUIRE_HANDLE("ger");
  SIM_REQUIRE("ger", m >= 0 && n >= 0 && lda >= m && lda >= 1 && incx != 0 && incy != 0);
  if (!m || !n) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("ger", alpha && x && y && a);
  return enqueue(handle, [=, alpha = Scalar(handle, alpha)] {
    cblas(typed<T>("ger"), kColumnMajor, m, n, alpha("ger"), vector("ger", "x", x, m, incx), incx,
          vector("ger", "y", y, n, incy), incy, matrix("ger", "A", a, m, n, lda), lda);
  });
}

}  // namespace sim::blas

#define SIM_EXPORT_SETTING(name, Type, member) \
  SIM_EXPORT(Set##name, set<Type, &sim::blas::Handle::member>) SIM_EXPORT(Get##name, get<Type, &sim::blas::Handle::member>)
#define SIM_EXPORT_COPY(name, function) \
  SIM_EXPORT(Set##name, function<hipMemcpyHostToDevice>) SIM_EXPORT(Get##name, function<hipMemcpyDeviceToHost>)
// For the names whose letters for the two complex types are not just C and Z in front.
#define SIM_EXPORT_COMPLEXES(single, double_, function, ...)                 \
  SIM_EXPORT_COMPLEX(single, function<sim::blas::Complex, ##__VA_ARGS__>) \
  SIM_EXPORT_COMPLEX(double_, function<sim::blas::DoubleComplex, ##__VA_ARGS__>)

SIM_EXPORT(Create, create)
SIM_EXPORT(Destroy, destroy)
SIM_EXPORT(SetWorkspace, set_workspace)
SIM_EXPORT(StatusToString, status_name)
SIM_EXPORT_SETTING(Stream, hipStream_t, stream)
SIM_EXPORT_SETTING(PointerMode, int, pointer_mode)
SIM_EXPORT_SETTING(MathMode, int, math_mode)
SIM_EXPORT_SETTING(AtomicsMode, int, atomics_mode)
SIM_EXPORT_COPY(Vector, move_vector)
SIM_EXPORT_COPY(VectorAsync, move_vector_async)
SIM_EXPORT_COPY(Matrix, move_matrix)
SIM_EXPORT_COPY(MatrixAsync, move_matrix_async)
SIM_EXPORT_ALL(axpy, axpy)
SIM_EXPORT_ALL(scal, scal)
SIM_EXPORT_COMPLEX(Csscal, scal<sim::blas::Complex, float>)
SIM_EXPORT_COMPLEX(Zdscal, scal<sim::blas::DoubleComplex, double>)
SIM_EXPORT_ALL(copy, copy)
SIM_EXPORT_ALL(swap, swap)
SIM_EXPORT_REALS(dot, dot)
SIM_EXPORT_COMPLEXES(Cdotu, Zdotu, dot)
SIM_EXPORT_COMPLEXES(Cdotc, Zdotc, dot, true)
SIM_EXPORT_REALS(nrm2, nrm2)
SIM_EXPORT_COMPLEXES(Scnrm2, Dznrm2, nrm2)
SIM_EXPORT_REALS(asum, asum)
SIM_EXPORT_COMPLEXES(Scasum, Dzasum, asum)
SIM_EXPORT(Isamax, amax<float>)
SIM_EXPORT(Idamax, amax<double>)
SIM_EXPORT_COMPLEXES(Icamax, Izamax, amax)
SIM_EXPORT_ALL(gemv, gemv)
SIM_EXPORT_REALS(ger, ger)
#endif
