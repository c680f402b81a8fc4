// Level 3 of hipBLAS, but for the general product.
#include "blas.h"

namespace sim::library {

template <class T, bool hermitian = false>
Status symm(Handle* handle, int side, int uplo, int m, int n, const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta,
            T* c, int ldc) {
  const int rows_of_a = side == kLeft ? m : n;
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_SIDE(side);
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= rows_of_a && ldb >= m && ldc >= m);
  if (!m || !n) return kSuccess;
  SIM_REQUIRE(alpha && beta && a && b && c);
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    cblas(typed<T>(hermitian ? "hemm" : "symm"), kColumnMajor, side, uplo, m, n, alpha(), matrix("A", a, rows_of_a, rows_of_a, lda),
          lda, matrix("B", b, m, n, ldb), ldb, beta(), matrix("C", c, m, n, ldc), ldc);
  });
}

// What an update of a symmetric or Hermitian matrix needs.
#define SIM_REQUIRE_UPDATE(hermitian)                                                        \
  SIM_REQUIRE_HANDLE();                                                                      \
  SIM_REQUIRE_TRIANGLE(uplo);                                                                \
  SIM_REQUIRE_OPERATION(trans);                                                              \
  SIM_REQUIRE(!kIsComplex<T> || trans != (hermitian ? kTransposed : kConjugated));           \
  const int rows_of_a = trans == kPlain ? n : k, columns_of_a = trans == kPlain ? k : n;     \
  SIM_REQUIRE(n >= 0 && k >= 0 && lda >= rows_of_a && ldc >= n)

template <class T, bool hermitian = false, class Factor = std::conditional_t<hermitian, Real<T>, T>>
Status syrk(Handle* handle, int uplo, int trans, int n, int k, const Factor* alpha, const T* a, int lda, const Factor* beta, T* c,
            int ldc) {
  SIM_REQUIRE_UPDATE(hermitian);
  if (!n) return kSuccess;
  SIM_REQUIRE(alpha && beta && c);
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    if (alpha() != Factor()) matrix("A", a, rows_of_a, columns_of_a, lda);
    cblas(typed<T>(hermitian ? "herk" : "syrk"), kColumnMajor, uplo, trans, n, k, alpha(), a, std::max(lda, 1), beta(),
          matrix("C", c, n, n, ldc), ldc);
  });
}

template <class T, bool hermitian = false, class Factor = std::conditional_t<hermitian, Real<T>, T>>
Status syr2k(Handle* handle, int uplo, int trans, int n, int k, const T* alpha, const T* a, int lda, const T* b, int ldb,
             const Factor* beta, T* c, int ldc) {
  SIM_REQUIRE_UPDATE(hermitian);
  SIM_REQUIRE(ldb >= rows_of_a);
  if (!n) return kSuccess;
  SIM_REQUIRE(alpha && beta && c);
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    if (alpha() != T()) matrix("A", a, rows_of_a, columns_of_a, lda), matrix("B", b, rows_of_a, columns_of_a, ldb);
    cblas(typed<T>(hermitian ? "her2k" : "syr2k"), kColumnMajor, uplo, trans, n, k, alpha(), a, std::max(lda, 1), b, std::max(ldb, 1),
          beta(), matrix("C", c, n, n, ldc), ldc);
  });
}

#define SIM_TRIANGLE Handle *handle, int side, int uplo, int trans, int diag, int m, int n, const T *alpha

// CBLAS works in place, so B is first copied to C.
template <class T>
Status triangular(const char* name, SIM_TRIANGLE, Operand a, Operand b, Operand c, int batches) {
  const int rows_of_a = side == kLeft ? m : n, lda = a.leading, ldb = b.leading, ldc = c.leading;
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_SIDE(side);
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE_DIAGONAL(diag);
  SIM_REQUIRE_OPERATION(trans);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= rows_of_a && ldb >= m && ldc >= m && batches >= 0);
  if (!m || !n || !batches) return kSuccess;
  SIM_REQUIRE(alpha && b.address && c.address && (b.address != c.address || ldb == ldc));
  return handle->enqueue([=, alpha = handle->scalar(alpha)] {
    for (int i = 0; i < batches; i++) {
      const T* given = b.at<const T>("B", i, m, n);
      T* result = c.at<T>("C", i, m, n);
      for (size_t j = 0; j < n && given != result; j++) std::copy_n(given + j * ldb, m, result + j * ldc);
      cblas(typed<T>(name), kColumnMajor, side, uplo, trans, diag, m, n, alpha(),
            alpha() == T() ? nullptr : a.at<const T>("A", i, rows_of_a, rows_of_a), lda, result, ldc);
    }
  });
}

template <class T>
Status trsm(SIM_TRIANGLE, const T* a, int lda, T* b, int ldb) {
  return triangular("trsm", handle, side, uplo, trans, diag, m, n, alpha, {a, lda}, {b, ldb}, {b, ldb}, 1);
}

template <class T>
Status trsm_batched(SIM_TRIANGLE, const void* a, int lda, void* b, int ldb, int batches) {
  const Operand both = {b, ldb, 0, true};
  return triangular("trsm", handle, side, uplo, trans, diag, m, n, alpha, {a, lda, 0, true}, both, both, batches);
}

template <class T>
Status trmm(SIM_TRIANGLE, const T* a, int lda, const T* b, int ldb, T* c, int ldc) {
  return triangular("trmm", handle, side, uplo, trans, diag, m, n, alpha, {a, lda}, {b, ldb}, {c, ldc}, 1);
}

// Column by column, since CBLAS has no sum of matrices. C may be A or B.
template <class T>
Status geam(Handle* handle, int trans_a, int trans_b, int m, int n, const T* alpha, const T* a, int lda, const T* beta, const T* b,
            int ldb, T* c, int ldc) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_OPERATION(trans_a);
  SIM_REQUIRE_OPERATION(trans_b);
  SIM_REQUIRE(m >= 0 && n >= 0 && ldc >= m);
  SIM_REQUIRE(lda >= (trans_a == kPlain ? m : n) && ldb >= (trans_b == kPlain ? m : n));
  if (!m || !n) return kSuccess;
  SIM_REQUIRE(alpha && beta && c);
  SIM_REQUIRE((c != a || (lda == ldc && trans_a == kPlain)) && (c != b || (ldb == ldc && trans_b == kPlain)));
  return handle->enqueue([=, alpha = handle->scalar(alpha), beta = handle->scalar(beta)] {
    matrix("C", c, m, n, ldc);
    for (size_t column = 0; column < n; column++) {
      std::vector<T> sum(m), term(m);
      const auto add = [&](const char* name, T factor, const T* from, int leading, int trans) {
        if (factor == T()) return;
        const int step = trans == kPlain ? 1 : leading;
        cblas(typed<T>("copy"), m, vector(name, from + column * (trans == kPlain ? leading : 1), m, step), step, term.data(), 1);
        if (kIsComplex<T> && trans == kConjugated) lapack<T>("lacgv", m, term.data(), 1);
        cblas(typed<T>("axpy"), m, factor, term.data(), 1, sum.data(), 1);
      };
      add("A", alpha(), a, lda, trans_a), add("B", beta(), b, ldb, trans_b);
      std::copy(sum.begin(), sum.end(), c + column * ldc);
    }
  });
}

// CBLAS has no product with a diagonal matrix.
template <class T>
Status dgmm(Handle* handle, int side, int m, int n, const T* a, int lda, const T* x, int incx, T* c, int ldc) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_SIDE(side);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m && ldc >= m);
  if (!m || !n) return kSuccess;
  SIM_REQUIRE(a && x && c);
  return handle->enqueue([=] {
    const int64_t length = side == kLeft ? m : n;
    const T* first = vector("x", x, length, incx) + (incx < 0 ? (1 - length) * incx : 0);
    matrix("A", a, m, n, lda), matrix("C", c, m, n, ldc);
    for (int64_t j = 0; j < n; j++)
      for (int64_t i = 0; i < m; i++) c[j * ldc + i] = a[j * lda + i] * first[(side == kLeft ? i : j) * incx];
  });
}

SIM_PROVIDES(matrices) {
  provide("Ssymm Dsymm Csymm Zsymm Chemm Zhemm", SIM_ALL(symm), SIM_COMPLEXES(symm, true));
  provide("Ssyrk Dsyrk Csyrk Zsyrk Cherk Zherk", SIM_ALL(syrk), SIM_COMPLEXES(syrk, true));
  provide("Ssyr2k Dsyr2k Csyr2k Zsyr2k Cher2k Zher2k", SIM_ALL(syr2k), SIM_COMPLEXES(syr2k, true));
  provide("?trsm", SIM_ALL(trsm));
  provide("?trsmBatched", SIM_ALL(trsm_batched));
  provide("?trmm", SIM_ALL(trmm));
  provide("?geam", SIM_ALL(geam));
  provide("?dgmm", SIM_ALL(dgmm));
}

}  // namespace sim::library
