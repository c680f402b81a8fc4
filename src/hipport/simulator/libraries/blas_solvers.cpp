// hipBLAS's batched factorisations, and what uses them. Where `info` is one number, it is on the host.
#include "blas.h"

namespace sim::library {

template <class Index>
Index* pivots_of(Index* pivots, size_t member, int n) { return pivots ? pivots + member * n : nullptr; }

template <class T>
Status getrf(Handle* handle, int n, T* const* a, int lda, int* pivots, int* infos, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(n >= 0 && lda >= n && batches >= 0);
  return handle->enqueue([=] {
    for (int i = 0; i < batches; i++) factor_lu(n, n, listed(a, i), lda, pivots_of(pivots, i, n), infos + i);
  });
}

template <class T>
Status getrs(Handle* handle, int trans, int n, int columns, const T* const* a, int lda, const int* pivots, T* const* b, int ldb,
             int* info, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_OPERATION(trans);
  SIM_REQUIRE(info && n >= 0 && columns >= 0 && lda >= std::max(n, 1) && ldb >= std::max(n, 1) && batches >= 0);
  SIM_REQUIRE(pivots || !n);
  *info = 0;
  return handle->enqueue([=] {
    for (int i = 0; i < batches; i++) solve_lu(trans, n, columns, listed(a, i), lda, pivots_of(pivots, i, n), listed(b, i), ldb);
  });
}

template <class T>
Status getri(Handle* handle, int n, const T* const* a, int lda, const int* pivots, T* const* c, int ldc, int* infos, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(n >= 0 && lda >= n && ldc >= n && batches >= 0);
  return handle->enqueue([=] {
    std::vector<T> work(std::max(n, 1));
    on_device("info", infos, batches);
    for (int i = 0; i < batches; i++) {
      const T* factors = matrix("A", listed(a, i), n, n, lda);
      T* inverse = matrix("C", listed(c, i), n, n, ldc);
      for (size_t column = 0; column < n; column++) memmove(inverse + column * ldc, factors + column * lda, n * sizeof(T));
      lapack<T>("getri", n, inverse, std::max(ldc, 1), checked_pivots(pivots_of(pivots, i, n), n).data(), work.data(),
                int(work.size()), infos + i);
    }
  });
}

template <class T>
Status geqrf(Handle* handle, int m, int n, T* const* a, int lda, T* const* tau, int* info, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(info && m >= 0 && n >= 0 && lda >= std::max(m, 1) && batches >= 0);
  *info = 0;
  return handle->enqueue([=] {
    for (int i = 0; i < batches; i++) factor_qr(m, n, listed(a, i), lda, listed(tau, i));
  });
}

template <class T>
Status gels(Handle* handle, int trans, int m, int n, int columns, T* const* a, int lda, T* const* b, int ldb, int* info, int* infos,
            int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(trans == kPlain || trans == (kIsComplex<T> ? kConjugated : kTransposed));
  SIM_REQUIRE(info && m >= 0 && n >= 0 && columns >= 0 && lda >= m && ldb >= std::max(m, n) && batches >= 0 && (infos || !batches));
  *info = 0;
  return handle->enqueue([=] {
    for (int i = 0; i < batches; i++)
      with_workspace<T>([&](T* work, int length) {
        lapack<T>("gels", letter_of(trans), m, n, columns, matrix("A", listed(a, i), m, n, lda), std::max(lda, 1),
                  matrix("B", listed(b, i), std::max(m, n), columns, ldb), std::max(ldb, 1), work, length,
                  on_device("info", infos + i, 1));
      });
  });
}

SIM_PROVIDES(solvers) {
  provide("?getrfBatched", SIM_ALL(getrf));
  provide("?getrsBatched", SIM_ALL(getrs));
  provide("?getriBatched", SIM_ALL(getri));
  provide("?geqrfBatched", SIM_ALL(geqrf));
  provide("?gelsBatched", SIM_ALL(gels));
}

}  // namespace sim::library
