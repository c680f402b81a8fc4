// hipSOLVER's eigenvalues and singular values. LAPACK's usual methods stand in for Jacobi's.
#include "solver.h"

namespace sim::library {

constexpr int kNoVectors = HIPSOLVER_EIG_MODE_NOVECTOR, kVectors = HIPSOLVER_EIG_MODE_VECTOR;

// LAPACK's complex routines take one more workspace, of reals, before `info`.
template <class T, class... Arguments>
void spectral(const char* real_name, const char* complex_name, int size, int* info, const Arguments&... arguments) {
  std::vector<Real<T>> reals(5 * size_t(size) + 1);
  with_workspace<T>([&](T* work, int length) {
    if (kIsComplex<T>) lapack<T>(complex_name, arguments..., work, length, reals.data(), info);
    else lapack<T>(real_name, arguments..., work, length, info);
  });
}

template <class T>
Status syevj_batched(Handle* handle, int jobz, int uplo, int n, T* a, int lda, Real<T>* w, void*, int, int* infos, void*, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_ENUM(jobz, kNoVectors, kVectors);
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(n >= 0 && lda >= n && batches >= 0);
  return handle->enqueue(infos, batches, [=] {
    for (size_t i = 0; i < batches; i++)
      spectral<T>("syev", "heev", n, infos + i, "NV"[jobz == kVectors], letter_of(uplo), n, matrix("A", a + i * lda * n, n, n, lda),
                  std::max(lda, 1), on_device("W", w + i * n, n));
  });
}

template <class T>
Status syevd(Handle* handle, int jobz, int uplo, int n, T* a, int lda, Real<T>* w, void*, int, int* info) {
  return syevj_batched(handle, jobz, uplo, n, a, lda, w, nullptr, 0, info, nullptr, 1);
}

template <class T>
Status sygvd(Handle* handle, int type, int jobz, int uplo, int n, T* a, int lda, T* b, int ldb, Real<T>* w, void*, int, int* info) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_ENUM(type, HIPSOLVER_EIG_TYPE_1, HIPSOLVER_EIG_TYPE_3);
  SIM_REQUIRE_ENUM(jobz, kNoVectors, kVectors);
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(n >= 0 && lda >= n && ldb >= n);
  return handle->enqueue(info, 1, [=] {
    spectral<T>("sygv", "hegv", n, info, type - HIPSOLVER_EIG_TYPE_1 + 1, "NV"[jobz == kVectors], letter_of(uplo), n,
                matrix("A", a, n, n, lda), std::max(lda, 1), matrix("B", b, n, n, ldb), std::max(ldb, 1), on_device("W", w, n));
  });
}

// How many singular vectors a job puts into a matrix of their own.
int vectors_for(char job, int all, int m, int n) { return job == 'A' ? all : job == 'S' ? std::min(m, n) : 0; }

template <class T>
void decompose(char jobu, char jobv, int m, int n, T* a, int lda, Real<T>* s, T* u, int ldu, T* vt, int ldvt, int* info) {
  spectral<T>("gesvd", "gesvd", std::min(m, n), info, jobu, jobv, m, n, matrix("A", a, m, n, lda), std::max(lda, 1),
              on_device("S", s, std::min(m, n)), matrix("U", u, m, vectors_for(jobu, m, m, n), ldu), std::max(ldu, 1), vt, std::max(ldvt, 1));
}

template <class T>
Status gesvd(Handle* handle, char jobu, char jobv, int m, int n, T* a, int lda, Real<T>* s, T* u, int ldu, T* vt, int ldvt, void*, int,
             void*, int* info) {
  const int rows_of_vt = vectors_for(jobv, n, m, n);
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(memchr("ASON", jobu, 4) && memchr("ASON", jobv, 4) && (jobu != 'O' || jobv != 'O'));
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m && ldu >= (vectors_for(jobu, m, m, n) ? m : 1) && ldvt >= std::max(rows_of_vt, 1));
  return handle->enqueue(info, 1, [=] { decompose(jobu, jobv, m, n, a, lda, s, u, ldu, matrix("VT", vt, rows_of_vt, n, ldvt), ldvt, info); });
}

// Unlike gesvd, this gives V itself.
template <class T>
Status jacobi_svd(Handle* handle, int jobz, bool is_thin, int m, int n, T* a, int lda, Real<T>* s, T* u, int ldu, T* v, int ldv,
                  int* infos, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_ENUM(jobz, kNoVectors, kVectors);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m && batches >= 0 && (jobz == kNoVectors || (ldu >= m && ldv >= n)));
  const char job = jobz == kNoVectors ? 'N' : is_thin ? 'S' : 'A';
  const size_t count = vectors_for(job, n, m, n);
  return handle->enqueue(infos, batches, [=] {
    std::vector<T> vt(count * n);
    for (size_t i = 0; i < batches; i++) {
      decompose(job, job, m, n, a + i * lda * n, lda, s + i * std::min(m, n), u + i * ldu * m, ldu, vt.data(), count, infos + i);
      if (kIsComplex<T>) lapack<T>("lacgv", int(vt.size()), vt.data(), 1);
      T* own = matrix("V", v + i * ldv * n, n, count, ldv);
      for (size_t column = 0; column < count; column++) cblas(typed<T>("copy"), n, &vt[column], int(count), own + column * ldv, 1);
    }
  });
}

template <class T>
Status gesvdj(Handle* handle, int jobz, int econ, int m, int n, T* a, int lda, Real<T>* s, T* u, int ldu, T* v, int ldv, void*, int,
              int* info) {
  return jacobi_svd(handle, jobz, econ, m, n, a, lda, s, u, ldu, v, ldv, info, 1);
}

template <class T>
Status gesvdj_batched(Handle* handle, int jobz, int m, int n, T* a, int lda, Real<T>* s, T* u, int ldu, T* v, int ldv, void*, int,
                      int* infos, void*, int batches) {
  return jacobi_svd(handle, jobz, false, m, n, a, lda, s, u, ldu, v, ldv, infos, batches);
}

// The result is always converged and sorted, as after one sweep that left no residual.
template <class Value, int value>
Status jacobi_outcome(Handle* handle, void* parameters, Value* answer) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(parameters && answer);
  return *answer = value, kSuccess;
}

SIM_PROVIDES(spectra) {
  struct Parameters {};
  provide("Ssyevd Dsyevd Cheevd Zheevd", SIM_ALL(syevd));
  provide("Ssyevj Dsyevj Cheevj Zheevj", SIM_ALL(syevd));
  provide("SsyevjBatched DsyevjBatched CheevjBatched ZheevjBatched", SIM_ALL(syevj_batched));
  provide("Ssygvd Dsygvd Chegvd Zhegvd", SIM_ALL(sygvd));
  provide("Ssygvj Dsygvj Chegvj Zhegvj", SIM_ALL(sygvd));
  provide("?gesvd", SIM_ALL(gesvd));
  provide("?gesvdj", SIM_ALL(gesvdj));
  provide("?gesvdjBatched", SIM_ALL(gesvdj_batched));
  provide("?syevd_bufferSize ?heevd_bufferSize ?syevj_bufferSize ?heevj_bufferSize", workspace_at<7, int>());
  provide("?syevjBatched_bufferSize ?heevjBatched_bufferSize", workspace_at<7, int>());
  provide("?sygvd_bufferSize ?hegvd_bufferSize ?sygvj_bufferSize ?hegvj_bufferSize", workspace_at<10, int>());
  provide("?gesvd_bufferSize", workspace_at<3, int>());
  provide("?gesvdj_bufferSize", workspace_at<12, int>());
  provide("?gesvdjBatched_bufferSize", workspace_at<11, int>());
  provide("CreateSyevjInfo CreateGesvdjInfo", create<Parameters>);
  provide("DestroySyevjInfo DestroyGesvdjInfo", destroy<Parameters>);
  provide("XsyevjSetTolerance XsyevjSetMaxSweeps XsyevjSetSortEig XgesvdjSetTolerance XgesvdjSetMaxSweeps XgesvdjSetSortEig", accept);
  provide("XsyevjGetResidual XgesvdjGetResidual", jacobi_outcome<double, 0>);
  provide("XsyevjGetSweeps XgesvdjGetSweeps", jacobi_outcome<int, 1>);
}

}  // namespace sim::library
