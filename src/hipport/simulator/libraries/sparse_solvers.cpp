// hipSPARSE's incomplete factorisations, which CXSparse lacks, and its tridiagonal solvers, on LAPACK.
#include "dense.h"
#include "sparse.h"

namespace sim::library {

struct Factorisation {
  bool is_analysed = false;
  int zero_pivot = -1;  // The first row that has one, counted from the matrix's base.
};

// A square matrix in CSR with sorted rows.
struct Rows {
  explicit Rows(const SparseMatrix& matrix) : entries(matrix.read()), offsets(offsets_of(entries.rows, entries.row_count)) {
    for (int row = 0; row < entries.row_count; row++)
      if (!std::is_sorted(first_of(row), first_of(row + 1))) stop_at_unmodelled("with columns that are not sorted");
  }
  const int* first_of(int row) const { return entries.columns.data() + offsets[row]; }
  DoubleComplex* at(int row, int column) {
    const int* found = std::lower_bound(first_of(row), first_of(row + 1), column);
    return found < first_of(row + 1) && *found == column ? &entries.values[found - first_of(0)] : nullptr;
  }

  // Each of these finishes one row, if those above it are finished.
  void eliminate(int row) {
    for (int e = offsets[row], k; e < offsets[row + 1] && (k = entries.columns[e]) < row; e++) {
      if (!at(k, k) || *at(k, k) == 0.0) return;
      entries.values[e] /= *at(k, k);
      for (int later = e + 1; later < offsets[row + 1]; later++)
        if (const DoubleComplex* above = at(k, entries.columns[later])) entries.values[later] -= entries.values[e] * *above;
    }
  }
  void take_root(int row) {
    for (int e = offsets[row], k; e < offsets[row + 1] && (k = entries.columns[e]) <= row; e++) {
      if (!at(k, k) || (k < row && *at(k, k) == 0.0)) return;
      DoubleComplex& value = entries.values[e];
      for (int earlier = offsets[row]; earlier < e; earlier++)
        if (const DoubleComplex* other = at(k, entries.columns[earlier])) value -= entries.values[earlier] * std::conj(*other);
      value = k < row ? value / *at(k, k) : std::sqrt(std::abs(value));
    }
  }

  Entries entries;
  Indices offsets;
};

enum Step { kAnalysis, kIncompleteLu, kIncompleteCholesky };

template <class T, Step step>
Status factor(Handle* handle, int m, int count, const Description* description, T* values, const int* offsets, const int* columns,
              Factorisation* info, int, void* buffer) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_GENERAL(description);
  SIM_REQUIRE(m >= 0 && count >= 0 && info && (buffer || !m));
  if (step != kAnalysis && !info->is_analysed) return refused(kInvalidValue, "no analysis came first");
  info->is_analysed = true;
  return handle->enqueue([=, matrix = csr(m, m, count, values, offsets, columns, description->base, kDataType<T>)] {
    Rows rows(matrix);
    info->zero_pivot = -1;
    for (int row = 0; row < m; row++) {
      if (step != kAnalysis) step == kIncompleteLu ? rows.eliminate(row) : rows.take_root(row);
      const DoubleComplex* pivot = rows.at(row, row);
      if (info->zero_pivot < 0 && (!pivot || (step != kAnalysis && *pivot == 0.0))) info->zero_pivot = row + matrix.base;
    }
    if (step != kAnalysis) Strided{"the values", matrix.type, values, rows.entries.values.size()}.write(rows.entries.values);
  });
}

Status zero_pivot(Handle* handle, const Factorisation* info, int* position) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(info && position);
  handle->run_now([=] { handle->put_count(position, info->zero_pivot); });
  return info->zero_pivot < 0 ? kSuccess : HIPSPARSE_STATUS_ZERO_PIVOT;
}

// Each operand is one system's, with `step` between its rows. LAPACK pivots, whatever the call would do.
template <class T>
void solve_tridiagonal(size_t m, const T* lower, const T* diagonal, const T* upper, size_t step, const Strided& sides) {
  const auto band = [=](const char* name, const T* address) { return Strided{name, kDataType<T>, address, m, 1, step}.read<DoubleComplex>(); };
  Values x = sides.read<DoubleComplex>();
  int singular_row;
  lapack<DoubleComplex>("gtsv", int(m), int(sides.columns), band("dl", lower).data() + 1, band("d", diagonal).data(),
                        band("du", upper).data(), x.data(), int(m), &singular_row);
  sides.write(singular_row ? Values(x.size(), NAN) : x);
}

template <class T>
Status gtsv(Handle* handle, int m, int n, const T* lower, const T* diagonal, const T* upper, T* b, int ldb) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 2 && n >= 0 && ldb >= m);
  return handle->enqueue([=] { solve_tridiagonal(m, lower, diagonal, upper, 1, DenseMatrix{m, n, ldb, b, kDataType<T>}.elements("B")); });
}

template <class T>
Status gtsv_batch(Handle* handle, int m, const T* lower, const T* diagonal, const T* upper, T* x, int batches, size_t stride, size_t step) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 2 && batches >= 0);
  return handle->enqueue([=] {
    for (size_t first = 0; first < batches * stride; first += stride)
      solve_tridiagonal(m, lower + first, diagonal + first, upper + first, step, {"x", kDataType<T>, x + first, size_t(m), 1, step});
  });
}

template <class T>
Status gtsv_strided(Handle* handle, int m, const T* lower, const T* diagonal, const T* upper, T* x, int batches, int stride) {
  SIM_REQUIRE(stride >= m);
  return gtsv_batch(handle, m, lower, diagonal, upper, x, batches, stride, 1);
}

template <class T>
Status gtsv_interleaved(Handle* handle, int, int m, const T* lower, const T* diagonal, const T* upper, T* x, int batches) {
  return gtsv_batch(handle, m, lower, diagonal, upper, x, batches, 1, batches);
}

SIM_PROVIDES(solvers) {
  provide("CreateCsrilu02Info CreateCsric02Info", create<Factorisation>);
  provide("DestroyCsrilu02Info DestroyCsric02Info", destroy<Factorisation>);
  provide("?csrilu02_bufferSize ?csric02_bufferSize", workspace_at<8, int>());
  provide("?csrilu02_bufferSizeExt ?csric02_bufferSizeExt", workspace_at<8>());
  provide("?csrilu02_analysis ?csric02_analysis", SIM_ALL(factor, kAnalysis));
  provide("?csrilu02", SIM_ALL(factor, kIncompleteLu));
  provide("?csric02", SIM_ALL(factor, kIncompleteCholesky));
  provide("Xcsrilu02_zeroPivot Xcsric02_zeroPivot", zero_pivot);
  provide("?gtsv2 ?gtsv2_nopivot", SIM_ALL(gtsv));
  provide("?gtsv2StridedBatch", SIM_ALL(gtsv_strided));
  provide("?gtsvInterleavedBatch", SIM_ALL(gtsv_interleaved));
  provide("?gtsv2_bufferSizeExt ?gtsv2_nopivot_bufferSizeExt ?gtsv2StridedBatch_bufferSizeExt ?gtsvInterleavedBatch_bufferSizeExt",
          workspace_at<8>());
}

}  // namespace sim::library
