// hipBLAS's batched LU factorisation, and what uses it. LAPACK does the arithmetic.
#if __has_include(<hipblas/hipblas.h>)
#include "blas.h"

namespace sim::blas {

template <class T, class... Arguments>
void lapack(const char* name, Arguments... arguments) {
  static void* separate = dlopen("liblapack.so.3", RTLD_NOW);
  const std::string symbol = typed<T>(name) + '_';
  void* function = symbol_in(cblas_library(), symbol) ?: symbol_in(separate, symbol);
  if (!function) not_modelled(format("hipBLAS's %sBatched without LAPACK; install OpenBLAS", name));
  reinterpret_cast<void (*)(Arguments...)>(function)(arguments...);
}

template <class T>
T* member(const char* call, const char* operand, T* const* batch, int index, int rows, int columns, int leading) {
  return matrix(call, operand, on_device(call, "a batch's pointers", batch, index + 1)[index], rows, columns, leading);
}

// LAPACK would follow a wrong one out of the matrix.
inline int* checked_pivots(const char* call, int* pivots, size_t index, int n) {
  int* own = on_device(call, "the pivots", pivots + index * n, n);
  if (std::any_of(own, own + n, [=](int row) { return row < 1 || row > n; }))
    stop(kBadAddress, "bad-address", format("%s is given a pivot that is not a row of the matrix", call));
  return own;
}

template <class T>
Status getrf(Handle* handle, int n, T* const* a, int lda, int* pivots, int* info, int batches) {
  SIM_REQUIRE_HANDLE("getrf");
  SIM_REQUIRE("getrf", n >= 0 && lda >= n && batches >= 0);
  if (n && !pivots) not_modelled("hipBLAS's getrfBatched without pivoting");
  return enqueue(handle, [=] {
    const int leading = std::max(lda, 1);
    on_device("getrf", "the pivots", pivots, size_t(n) * batches), on_device("getrf", "info", info, batches);
    for (size_t i = 0; i < batches; i++)
      lapack<T>("getrf", &n, &n, member("getrf", "A", a, i, n, n, lda), &leading, pivots + i * n, info + i);
  });
}

template <class T>
Status getrs(Handle* handle, int trans, int n, int columns, T* const* a, int lda, int* pivots, T* const* b, int ldb,
             int* info, int batches) {
  SIM_REQUIRE_HANDLE("getrs");
  SIM_REQUIRE_OPERATION("getrs", trans);
  SIM_REQUIRE("getrs", info && n >= 0 && columns >= 0 && lda >= std::max(n, 1) && ldb >= std::max(n, 1) && batches >= 0);
  SIM_REQUIRE("getrs", pivots || !n);
  *info = 0;  // This one is on the host.
  return enqueue(handle, [=] {
    for (int i = 0, status; i < batches; i++)
      lapack<T>("getrs", &"NTC"[trans - kPlain], &n, &columns, member("getrs", "A", a, i, n, n, lda), &lda,
                checked_pivots("getrs", pivots, i, n), member("getrs", "B", b, i, n, columns, ldb), &ldb, &status,
                size_t(1));
  });
}

template <class T>
Status getri(Handle* handle, int n, T* const* a, int lda, int* pivots, T* const* c, int ldc, int* info, int batches) {
  SIM_REQUIRE_HANDLE("getri");
  SIM_REQUIRE("getri", n >= 0 && lda >= n && ldc >= n && batches >= 0);
  if (n && !pivots) not_modelled("hipBLAS's getriBatched without pivoting");
  return enqueue(handle, [=] {
    const int leading = std::max(ldc, 1), room = std::max(n, 1);
    std::vector<T> work(room);
    on_device("getri", "info", info, batches);
    for (int i = 0; i < batches; i++) {
      T *factors = member("getri", "A", a, i, n, n, lda), *inverse = member("getri", "C", c, i, n, n, ldc);
      for (size_t column = 0; column < n; column++) memmove(inverse + column * ldc, factors + column * lda, n * sizeof(T));
      lapack<T>("getri", &n, inverse, &leading, checked_pivots("getri", pivots, i, n), work.data(), &room, info + i);
    }
  });
}

}  // namespace sim::blas

SIM_EXPORT_ALL(getrfBatched, getrf)
SIM_EXPORT_ALL(getrsBatched, getrs)
SIM_EXPORT_ALL(getriBatched, getri)
#endif
