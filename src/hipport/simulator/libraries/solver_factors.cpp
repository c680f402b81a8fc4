// hipSOLVER's LU, Cholesky and QR factorisations, and what uses them.
#include "solver.h"

namespace sim::library {

template <class T>
Status getrf(Handle* handle, int m, int n, T* a, int lda, void*, int* pivots, int* info) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m);
  return handle->enqueue(info, 1, [=] { factor_lu(m, n, a, lda, pivots, info); });
}

// Unlike cuSOLVER's, this needs pivots.
template <class T, class Index = int>
Status getrs(Handle* handle, int trans, int n, int columns, const T* a, int lda, const Index* pivots, T* b, int ldb, int* info) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_OPERATION(trans);
  SIM_REQUIRE(n >= 0 && columns >= 0 && lda >= n && ldb >= n && (pivots || !n));
  return handle->enqueue(info, 1, [=] { solve_lu(trans, n, columns, a, lda, pivots, b, ldb); });
}

template <class T, bool inverts = false>
Status potrf(Handle* handle, int uplo, int n, T* a, int lda, void*, int, int* info) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(n >= 0 && lda >= n);
  return handle->enqueue(
      info, 1, [=] { lapack<T>(inverts ? "potri" : "potrf", letter_of(uplo), n, matrix("A", a, n, n, lda), std::max(lda, 1), info); });
}

template <class T>
Status potrf_batched(Handle* handle, int uplo, int n, T* const* a, int lda, int* infos, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_TRIANGLE(uplo);
  SIM_REQUIRE(n >= 0 && lda >= n && batches >= 0);
  return handle->enqueue(infos, batches, [=] {
    for (int i = 0; i < batches; i++)
      lapack<T>("potrf", letter_of(uplo), n, matrix("A", listed(a, i), n, n, lda), std::max(lda, 1), infos + i);
  });
}

template <class T, bool is_batched = false>
Status potrs(Handle* handle, int uplo, int n, int columns, const T* a, int lda, T* b, int ldb, int* info, int batches) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_TRIANGLE(uplo);
  batches = is_batched ? batches : 1;
  SIM_REQUIRE(n >= 0 && columns >= 0 && lda >= n && ldb >= n && batches >= 0);
  return handle->enqueue(info, 1, [=] {
    for (int i = 0; i < batches; i++)
      lapack<T>("potrs", letter_of(uplo), n, columns, matrix("A", is_batched ? listed((const T* const*)a, i) : a, n, n, lda),
                std::max(lda, 1), matrix("B", is_batched ? listed((T* const*)b, i) : b, n, columns, ldb), std::max(ldb, 1), info);
  });
}

template <class T>
Status single_potrs(Handle* handle, int uplo, int n, int columns, const T* a, int lda, T* b, int ldb, int* info) {
  return potrs(handle, uplo, n, columns, a, lda, b, ldb, info, 1);
}

template <class T>
Status geqrf(Handle* handle, int m, int n, T* a, int lda, T* tau, void*, int, int* info) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m);
  return handle->enqueue(info, 1, [=] { factor_qr(m, n, a, lda, tau); });
}

template <class T>
Status orgqr(Handle* handle, int m, int n, int k, T* a, int lda, const T* tau, void*, int, int* info) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(k >= 0 && n >= k && m >= n && lda >= m);
  return handle->enqueue(info, 1, [=] {
    with_workspace<T>([&](T* work, int length) {
      lapack<T>(kIsComplex<T> ? "ungqr" : "orgqr", m, n, k, matrix("A", a, m, n, lda), std::max(lda, 1), on_device("tau", tau, k), work,
                length, info);
    });
  });
}

template <class T>
Status ormqr(Handle* handle, int side, int trans, int m, int n, int k, const T* a, int lda, const T* tau, T* c, int ldc, void*, int,
             int* info) {
  const int rows_of_a = side == kLeft ? m : n;
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_SIDE(side);
  SIM_REQUIRE(trans == kPlain || trans == (kIsComplex<T> ? kConjugated : kTransposed));
  SIM_REQUIRE(m >= 0 && n >= 0 && k >= 0 && k <= rows_of_a && lda >= rows_of_a && ldc >= m);
  return handle->enqueue(info, 1, [=] {
    with_workspace<T>([&](T* work, int length) {
      lapack<T>(kIsComplex<T> ? "unmqr" : "ormqr", letter_of(side), letter_of(trans), m, n, k, matrix("A", a, rows_of_a, k, lda),
                std::max(lda, 1), on_device("tau", tau, k), matrix("C", c, m, n, ldc), std::max(ldc, 1), work, length, info);
    });
  });
}

// The X forms name their types at run time. Their int64_t sizes are read as ints, which is enough for the simulator's memory.
template <class Work>
Status with_solver_type(int type, int other_type, Work work) {
  SIM_REQUIRE(type == other_type);
  switch (type) {
    case HIP_R_32F: return work((float*)nullptr);
    case HIP_R_64F: return work((double*)nullptr);
    case HIP_C_32F: return work((Complex*)nullptr);
    case HIP_C_64F: return work((DoubleComplex*)nullptr);
    default: return refused(kInvalidEnum, "it has no such data type");
  }
}

Status x_getrf(Handle* handle, void*, int m, int n, int type, void* a, int lda, int64_t* pivots, int compute, void*, size_t, void*,
               size_t, int* info) {
  return with_solver_type(type, compute, [=](auto pointer) {
    const Status status = getrf(handle, m, n, decltype(pointer)(a), lda, nullptr, (int*)pivots, info);
    if (status || !pivots) return status;
    return handle->enqueue(nullptr, 0, [=, count = std::min(m, n)] {
      const std::vector<int> narrow((int*)pivots, (int*)pivots + count);
      std::copy(narrow.begin(), narrow.end(), on_device("the pivots", pivots, count));
    });
  });
}

Status x_getrs(Handle* handle, void*, int trans, int n, int columns, int a_type, void* a, int lda, const int64_t* pivots, int b_type,
               void* b, int ldb, int* info) {
  return with_solver_type(a_type, b_type, [=](auto pointer) {
    return getrs(handle, trans, n, columns, decltype(pointer)(a), lda, pivots, decltype(pointer)(b), ldb, info);
  });
}

Status x_potrf(Handle* handle, void*, int uplo, int n, int type, void* a, int lda, int compute, void*, size_t, void*, size_t, int* info) {
  return with_solver_type(type, compute, [=](auto pointer) { return potrf(handle, uplo, n, decltype(pointer)(a), lda, nullptr, 0, info); });
}

Status x_potrs(Handle* handle, void*, int uplo, int n, int columns, int a_type, void* a, int lda, int b_type, void* b, int ldb, int* info) {
  return with_solver_type(a_type, b_type, [=](auto pointer) {
    return single_potrs(handle, uplo, n, columns, decltype(pointer)(a), lda, decltype(pointer)(b), ldb, info);
  });
}

Status x_geqrf(Handle* handle, void*, int m, int n, int type, void* a, int lda, int tau_type, void* tau, int, void*, size_t, void*,
               size_t, int* info) {
  return with_solver_type(type, tau_type, [=](auto pointer) {
    return geqrf(handle, m, n, decltype(pointer)(a), lda, decltype(pointer)(tau), nullptr, 0, info);
  });
}

Status x_workspaces(Handle* handle, void*, int, int, int, void*, int, int, size_t* device_bytes, size_t* host_bytes) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(device_bytes && host_bytes);
  return *device_bytes = kTokenWorkspace, *host_bytes = 0, kSuccess;
}

Status x_geqrf_workspaces(Handle* handle, void*, int, int, int, void*, int, int, void*, int, size_t* device_bytes, size_t* host_bytes) {
  return x_workspaces(handle, nullptr, 0, 0, 0, nullptr, 0, 0, device_bytes, host_bytes);
}

SIM_PROVIDES(factors) {
  struct Parameters {};
  provide("Create Destroy SetStream GetStream", create<Handle>, destroy<Handle>, set<&Handle::stream>, get<&Handle::stream>);
  provide("SetDeterministicMode GetDeterministicMode", set<&Handle::mode>, get<&Handle::mode>);
  provide("CreateParams DestroyParams", create<Parameters>, destroy<Parameters>);
  provide("?getrf", SIM_ALL(getrf));
  provide("?getrs", SIM_ALL(getrs));
  provide("?potrf", SIM_ALL(potrf));
  provide("?potri", SIM_ALL(potrf, true));
  provide("?potrs", SIM_ALL(single_potrs));
  provide("?potrfBatched", SIM_ALL(potrf_batched));
  provide("?potrsBatched", SIM_ALL(potrs, true));
  provide("?geqrf", SIM_ALL(geqrf));
  provide("Sorgqr Dorgqr Cungqr Zungqr", SIM_ALL(orgqr));
  provide("Sormqr Dormqr Cunmqr Zunmqr", SIM_ALL(ormqr));
  provide("?getrf_bufferSize ?potrf_bufferSize ?potri_bufferSize ?geqrf_bufferSize", workspace_at<5, int>());
  provide("?orgqr_bufferSize ?ungqr_bufferSize", workspace_at<7, int>());
  provide("?ormqr_bufferSize ?unmqr_bufferSize", workspace_at<11, int>());
  provide("Xgetrf Xgetrs Xpotrf Xpotrs Xgeqrf", x_getrf, x_getrs, x_potrf, x_potrs, x_geqrf);
  provide("Xgetrf_bufferSize Xpotrf_bufferSize Xgeqrf_bufferSize", x_workspaces, x_workspaces, x_geqrf_workspaces);
}

SIM_FIND_FUNCTION(const char* name) { return strncmp(name, "hipsolverDn", 11) ? nullptr : provided(name + 11); }

}  // namespace sim::library
