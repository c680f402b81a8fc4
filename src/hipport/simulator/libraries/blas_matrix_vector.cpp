// Level 2 of hipBLAS.
#include "blas.h"

namespace sim::library {

template <class T>
Status gemv_of(Handle* handle, int trans, int m, int n, const T* alpha, Operand a, Operand x, const T* beta, Operand y, int batches) {
  const int lda = a.leading, incx = x.leading, incy = y.leading;
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_OPERATION(trans);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m && lda >= 1 && incx != 0 && incy != 0 && batches >= 0);
  if (!m || !n || !batches) return kSuccess;
  SIM_REQUIRE(alpha && beta && y.address);
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    const bool plain = trans == kPlain, reads = alpha() != T();
    for (int i = 0; i < batches; i++)
      cblas(typed<T>("gemv"), kColumnMajor, trans, m, n, alpha(), reads ? a.at<const T>("A", i, m, n) : nullptr, lda,
            reads ? x.at<const T>("x", i, 1, plain ? n : m) : nullptr, incx, beta(), y.at<T>("y", i, 1, plain ? m : n), incy);
  });
}

template <class T>
Status gemv(Handle* handle, int trans, int m, int n, const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta, T* y,
            int incy) {
  return gemv_of(handle, trans, m, n, alpha, {a, lda}, {x, incx}, beta, {y, incy}, 1);
}

template <class T>
Status gemv_batched(Handle* handle, int trans, int m, int n, const T* alpha, const void* a, int lda, const void* x, int incx,
                    const T* beta, void* y, int incy, int batches) {
  return gemv_of(handle, trans, m, n, alpha, {a, lda, 0, true}, {x, incx, 0, true}, beta, {y, incy, 0, true}, batches);
}

template <class T>
Status gemv_strided(Handle* handle, int trans, int m, int n, const T* alpha, const T* a, int lda, int64_t a_stride, const T* x,
                    int incx, int64_t x_stride, const T* beta, T* y, int incy, int64_t y_stride, int batches) {
  return gemv_of(handle, trans, m, n, alpha, {a, lda, a_stride}, {x, incx, x_stride}, beta, {y, incy, y_stride}, batches);
}

template <class T>
Status gbmv(Handle* handle, int trans, int m, int n, int kl, int ku, const T* alpha, const T* a, int lda, const T* x, int incx,
            const T* beta, T* y, int incy) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_OPERATION(trans);
  SIM_REQUIRE(m >= 0 && n >= 0 && kl >= 0 && ku >= 0 && lda > kl + ku && incx != 0 && incy != 0);
  if (!m || !n) return kSuccess;
  SIM_REQUIRE(alpha && beta && a && x && y);
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    cblas(typed<T>("gbmv"), kColumnMajor, trans, m, n, kl, ku, alpha(), matrix("A", a, kl + ku + 1, n, lda), lda,
          vector("x", x, trans == kPlain ? n : m, incx), incx, beta(), vector("y", y, trans == kPlain ? m : n, incy), incy);
  });
}

// For a complex type, this is hemv.
template <class T>
Status symv(Handle* handle, int uplo, int n, const T* alpha, const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(n >= 0 && lda >= n && lda >= 1 && incx != 0 && incy != 0);
  if (!n) return kSuccess;
  SIM_REQUIRE(alpha && beta && a && x && y);
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    cblas(typed<T>(kIsComplex<T> ? "hemv" : "symv"), kColumnMajor, uplo, n, alpha(), matrix("A", a, n, n, lda), lda,
          vector("x", x, n, incx), incx, beta(), vector("y", y, n, incy), incy);
  });
}

template <class T, bool solves>
Status triangular_vector(Handle* handle, int uplo, int trans, int diag, int n, const T* a, int lda, T* x, int incx) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE_OPERATION(trans);
  SIM_REQUIRE_DIAGONAL(diag);
  SIM_REQUIRE(n >= 0 && lda >= n && lda >= 1 && incx != 0);
  if (!n) return kSuccess;
  SIM_REQUIRE(a && x);
  return handle->enqueue([=] {
    cblas(typed<T>(solves ? "trsv" : "trmv"), kColumnMajor, uplo, trans, diag, n, matrix("A", a, n, n, lda), lda,
          vector("x", x, n, incx), incx);
  });
}

template <class T, bool conjugates = false>
Status ger(Handle* handle, int m, int n, const T* alpha, const T* x, int incx, const T* y, int incy, T* a, int lda) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m && lda >= 1 && incx != 0 && incy != 0);
  if (!m || !n) return kSuccess;
  SIM_REQUIRE(alpha && x && y && a);
  return handle->enqueue([=, alpha = handle->scalar(alpha)] {
    cblas(typed<T>(!kIsComplex<T> ? "ger" : conjugates ? "gerc" : "geru"), kColumnMajor, m, n, alpha(), vector("x", x, m, incx), incx,
          vector("y", y, n, incy), incy, matrix("A", a, m, n, lda), lda);
  });
}

// For a complex type, this is her.
template <class T>
Status syr(Handle* handle, int uplo, int n, const Real<T>* alpha, const T* x, int incx, T* a, int lda) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(n >= 0 && lda >= n && lda >= 1 && incx != 0);
  if (!n) return kSuccess;
  SIM_REQUIRE(alpha && x && a);
  return handle->enqueue([=, alpha = handle->scalar(alpha)] {
    cblas(typed<T>(kIsComplex<T> ? "her" : "syr"), kColumnMajor, uplo, n, alpha(), vector("x", x, n, incx), incx,
          matrix("A", a, n, n, lda), lda);
  });
}

SIM_PROVIDES(matrix_vector) {
  provide("?gemv", SIM_ALL(gemv));
  provide("?gemvBatched", SIM_ALL(gemv_batched));
  provide("?gemvStridedBatched", SIM_ALL(gemv_strided));
  provide("?gbmv", SIM_ALL(gbmv));
  provide("Ssymv Dsymv Chemv Zhemv", SIM_ALL(symv));
  provide("?trsv", SIM_ALL(triangular_vector, true));
  provide("?trmv", SIM_ALL(triangular_vector, false));
  provide("Sger Dger Cgeru Zgeru Cgerc Zgerc", SIM_ALL(ger), SIM_COMPLEXES(ger, true));
  provide("Ssyr Dsyr Cher Zher", SIM_ALL(syr));
}

}  // namespace sim::library
