// Calls the system's CBLAS and LAPACK.
#pragma once

#include "model.h"

namespace sim::library {

// hipBLAS and hipSOLVER number their operations, triangles, diagonals and sides as CBLAS does.
enum { kColumnMajor = 102, kPlain = 111, kTransposed, kConjugated, kUpper = 121, kLower, kNonUnit = 131, kUnit, kLeft = 141, kRight };

// `kInvalidEnum` is the model's own.
#define SIM_REQUIRE_ENUM(value, first, last) \
  if (value < first || value > last) return refused(kInvalidEnum, #value " is out of range")
#define SIM_REQUIRE_OPERATION(value) SIM_REQUIRE_ENUM(value, kPlain, kConjugated)
#define SIM_REQUIRE_TRIANGLE(value) SIM_REQUIRE_ENUM(value, kUpper, kLower)
#define SIM_REQUIRE_SIDE(value) SIM_REQUIRE_ENUM(value, kLeft, kRight)
#define SIM_REQUIRE_DIAGONAL(value) SIM_REQUIRE_ENUM(value, kNonUnit, kUnit)

inline void* blas_library() {
  static void* library = open_library("HIPPORT_BLAS", {"libopenblas.so.0", "libflexiblas.so.3", "libcblas.so.3", "libblas.so.3"});
  return library;
}

// CBLAS takes a complex number by its address.
template <class T>
auto for_cblas(const T& value) { return value; }
template <class T>
auto for_cblas(const std::complex<T>& value) { return &value; }

template <class Result = void, class... Arguments>
Result cblas(const std::string& name, const Arguments&... arguments) {
  return call<Result>(blas_library(), "a CBLAS library; install OpenBLAS (libopenblas0 in Debian), or name one in HIPPORT_BLAS",
                      "cblas_" + name, for_cblas(arguments)...);
}

// Fortran takes everything by its address.
template <class T>
const void* for_fortran(const T& value) {
  if constexpr (std::is_pointer_v<T>) return value;
  else return &value;
}

// The lengths at the end are those of the arguments that are letters.
template <class T, class... Arguments>
void lapack(const std::string& name, const Arguments&... arguments) {
  static void* library = blas_library() && dlsym(blas_library(), "dgetrf_") ? blas_library() : dlopen("liblapack.so.3", RTLD_NOW);
  call(library, "LAPACK; install OpenBLAS (libopenblas0 in Debian), or name a library in HIPPORT_BLAS", typed<T>(name) + '_',
       for_fortran(arguments)..., size_t(1), size_t(1), size_t(1));
}

// Calls `routine(work, length)` twice, since LAPACK answers a length of -1 with the length that it needs.
template <class T, class Routine>
void with_workspace(Routine routine) {
  T needed = T();
  routine(&needed, -1);
  std::vector<T> work(std::real(needed) * 1.01 + 1);  // A float may have rounded it down.
  routine(work.data(), int(work.size()));
}

inline char letter_of(int enumerator) {
  return enumerator >= kLeft ? "LR"[enumerator - kLeft] : enumerator >= kUpper ? "UL"[enumerator - kUpper] : "NTC"[enumerator - kPlain];
}

// Without `pivots` the rows keep their order, which LAPACK cannot do.
template <class T>
void factor_lu(int m, int n, T* a, int lda, int* pivots, int* info) {
  matrix("A", a, m, n, lda), *on_device("info", info, 1) = 0;
  if (pivots) return lapack<T>("getrf", m, n, a, std::max(lda, 1), on_device("the pivots", pivots, std::min(m, n)), info);
  for (int j = 0; j < std::min(m, n); j++) {
    T* pivot = a + size_t(j) * lda + j;
    if (*pivot != T()) cblas(typed<T>("scal"), m - j - 1, T(1) / *pivot, pivot + 1, 1);
    else if (!*info) *info = j + 1;
    cblas(typed<T>(kIsComplex<T> ? "geru" : "ger"), kColumnMajor, m - j - 1, n - j - 1, T(-1), pivot + 1, 1, pivot + lda, lda,
          pivot + lda + 1, lda);
  }
}

// With null, those that swap nothing. LAPACK would follow a wrong one out of the matrix.
template <class Index>
std::vector<int> checked_pivots(const Index* pivots, int n) {
  std::vector<int> rows(n);
  on_device("the pivots", pivots, pivots ? n : 0);
  for (int i = 0; i < n; i++)
    if (rows[i] = pivots ? pivots[i] : i + 1; rows[i] < 1 || rows[i] > n)
      stop_at_bad_address("is given a pivot that is not a row of the matrix");
  return rows;
}

template <class T, class Index>
void solve_lu(int trans, int n, int columns, const T* a, int lda, const Index* pivots, T* b, int ldb) {
  int status;
  lapack<T>("getrs", letter_of(trans), n, columns, matrix("A", a, n, n, lda), std::max(lda, 1), checked_pivots(pivots, n).data(),
            matrix("B", b, n, columns, ldb), std::max(ldb, 1), &status);
}

template <class T>
void factor_qr(int m, int n, T* a, int lda, T* tau) {
  matrix("A", a, m, n, lda), on_device("tau", tau, std::min(m, n));
  int status;
  with_workspace<T>([&](T* work, int length) { lapack<T>("geqrf", m, n, a, std::max(lda, 1), tau, work, length, &status); });
}

}  // namespace sim::library
