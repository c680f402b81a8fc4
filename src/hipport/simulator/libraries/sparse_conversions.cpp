// hipSPARSE's changes of format and order.
#include "sparse.h"

namespace sim::library {

Entries nonzeros_of(const DenseMatrix& dense) {
  const Values values = dense.elements("the dense matrix").read<DoubleComplex>();
  Entries entries = {int(dense.row_count), int(dense.column_count)};
  for (size_t i = 0; i < values.size(); i++)
    if (values[i] != 0.0) entries.add(i % dense.row_count, i / dense.row_count, values[i]);
  return entries;
}

#define SIM_REQUIRE_ONE_SHAPE()                                                                                       \
  SIM_REQUIRE_HANDLE();                                                                                               \
  SIM_REQUIRE(sparse && dense && sparse->row_count == dense->row_count && sparse->column_count == dense->column_count); \
  require_one_type(sparse->type, {dense->type})

Status to_dense(Handle* handle, const SparseMatrix* sparse, const DenseMatrix* dense) {
  SIM_REQUIRE_ONE_SHAPE();
  return handle->enqueue([sparse = *sparse, dense = *dense] {
    const Entries entries = sparse.read();
    Values values(dense.row_count * dense.column_count);
    for (size_t e = 0; e < entries.values.size(); e++) values[entries.columns[e] * dense.row_count + entries.rows[e]] = entries.values[e];
    dense.elements("the dense matrix").write(values);
  });
}

Status count_nonzeros(Handle* handle, const DenseMatrix* dense, SparseMatrix* sparse) {
  SIM_REQUIRE_ONE_SHAPE();
  return handle->run_now([=] { sparse->count = nonzeros_of(*dense).values.size(); });
}

Status to_sparse(Handle* handle, const DenseMatrix* dense, const SparseMatrix* sparse) {
  SIM_REQUIRE_ONE_SHAPE();
  return handle->enqueue([sparse = *sparse, dense = *dense] { sparse.write(nonzeros_of(dense)); });
}

template <class T>
Status nnz(Handle* handle, int direction, int m, int n, const Description* description, const T* a, int lda, int* counts, int* total) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_GENERAL(description);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m && total);
  return handle->run_now([=] {
    const Entries entries = nonzeros_of({m, n, lda, a, kDataType<T>});
    const bool by_rows = direction == HIPSPARSE_DIRECTION_ROW;
    std::fill_n(on_device("the counts", counts, by_rows ? m : n), by_rows ? m : n, 0);
    for (int line : by_rows ? entries.rows : entries.columns) counts[line]++;
    handle->put_count(total, entries.values.size());
  });
}

template <class T>
Status dense_to_csr(Handle* handle, int m, int n, const Description* description, const T* a, int lda, const int*, T* values,
                    int* offsets, int* columns) {
  SIM_REQUIRE_GENERAL(description);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m);
  const DenseMatrix dense = {m, n, lda, a, kDataType<T>};
  const SparseMatrix sparse = csr(m, n, 0, values, offsets, columns, description->base, kDataType<T>);
  return to_sparse(handle, &dense, &sparse);
}

template <class T>
Status csr_to_dense(Handle* handle, int m, int n, const Description* description, const T* values, const int* offsets,
                    const int* columns, T* a, int lda) {
  SIM_REQUIRE_GENERAL(description);
  SIM_REQUIRE(m >= 0 && n >= 0 && lda >= m);
  const DenseMatrix dense = {m, n, lda, a, kDataType<T>};
  // Only the offsets tell how many entries there are.
  const SparseMatrix sparse = csr(m, n, INT32_MAX, values, offsets, columns, description->base, kDataType<T>);
  return to_dense(handle, &sparse, &dense);
}

Status csr_to_csc(Handle* handle, int m, int n, int count, const void* values, const int* offsets, const int* columns, void* csc_values,
                  int* csc_offsets, int* rows, int type, int with_values, int base) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && count >= 0);
  return handle->enqueue([=] {
    const Entries entries = csr(m, n, count, values, offsets, columns, base, type).read(with_values);
    SparseMatrix{kCsc, m, n, count, {csc_offsets}, {rows}, csc_values, base, type}.write(entries, with_values);
  });
}

Status coo_to_csr(Handle* handle, const int* rows, int count, int m, int* offsets, int base) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(count >= 0 && m >= 0);
  return handle->enqueue([=] {
    const Indices lines = IndexArray{rows}.read("the row indices", count, base, m);
    if (!std::is_sorted(lines.begin(), lines.end())) stop_at_unmodelled("with rows that are not sorted");
    IndexArray{offsets}.write("the offsets", offsets_of(lines, m), base);
  });
}

Status csr_to_coo(Handle* handle, const int* offsets, int count, int m, int* rows, int base) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(count >= 0 && m >= 0);
  return handle->enqueue(
      [=] { IndexArray{rows}.write("the row indices", expanded(IndexArray{offsets}.read("the offsets", m + 1, base, count + 1)), base); });
}

void permute(const char* operand, int* items, const Indices& order) {
  if (items) IndexArray{items}.write(operand, gathered(Indices(on_device(operand, items, order.size()), items + order.size()), order), 0);
}

template <bool by_rows>
Status sort_coo(Handle* handle, int m, int n, int count, int* rows, int* columns, int* permutation) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && count >= 0);
  return handle->enqueue([=] {
    // The base is not known, so either is let through.
    const Indices i = IndexArray{rows}.read("the row indices", count, 0, m + 1);
    const Indices j = IndexArray{columns}.read("the column indices", count, 0, n + 1);
    const Indices order = by_rows ? sorting_order(i, j) : sorting_order(j, i);
    permute("the row indices", rows, order), permute("the column indices", columns, order), permute("the permutation", permutation, order);
  });
}

Status sort_csr(Handle* handle, int m, int n, int count, const Description* description, const int* offsets, int* columns,
                int* permutation) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(description && m >= 0 && n >= 0 && count >= 0);
  return handle->enqueue([=, base = description->base] {
    const Entries entries = csr(m, n, count, nullptr, offsets, columns, base, 0).read(false);
    const Indices order = sorting_order(entries.rows, entries.columns);
    permute("the indices", columns, order), permute("the permutation", permutation, order);
  });
}

Status identity_permutation(Handle* handle, int n, int* permutation) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(n >= 0);
  return handle->enqueue([=] { std::iota(on_device("the permutation", permutation, n), permutation + n, 0); });
}

template <bool gathers>
Status move_entries(Handle* handle, const SparseMatrix* x, const DenseMatrix* y) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(x && y && x->count >= 0 && x->type == y->type);
  return handle->enqueue([x = *x, y = *y] {
    const size_t size = size_of(x.type);
    char* packed = (char*)x.values;
    require_device_memory("the values", packed, x.count * size, gathers);
    for (int index : x.minor.read("the indices", x.count, x.base, y.row_count)) {
      char* spread = (char*)y.values + index * size;
      require_device_memory("y", spread, size, !gathers);
      gathers ? memmove(packed, spread, size) : memmove(spread, packed, size), packed += size;
    }
  });
}

Status gather(Handle* handle, const DenseMatrix* y, const SparseMatrix* x) { return move_entries<true>(handle, x, y); }

template <class T>
Status gthr(Handle* handle, int count, const T* y, T* values, const int* indices, int base) {
  const SparseMatrix sparse = {kCoo, 1, INT32_MAX, count, {}, {indices}, values, base, kDataType<T>};
  const DenseMatrix dense = {INT32_MAX, 1, INT32_MAX, y, kDataType<T>};
  return gather(handle, &dense, &sparse);
}

SIM_PROVIDES(conversions) {
  provide("SparseToDense SparseToDense_bufferSize", to_dense, workspace_at<4>());
  provide("DenseToSparse_bufferSize DenseToSparse_analysis DenseToSparse_convert", workspace_at<4>(), count_nonzeros, to_sparse);
  provide("?nnz", SIM_ALL(nnz));
  provide("?dense2csr", SIM_ALL(dense_to_csr));
  provide("?csr2dense", SIM_ALL(csr_to_dense));
  provide("Csr2cscEx2 Csr2cscEx2_bufferSize", csr_to_csc, workspace_at<14>());
  provide("Xcoo2csr Xcsr2coo CreateIdentityPermutation", coo_to_csr, csr_to_coo, identity_permutation);
  provide("XcoosortByRow XcoosortByColumn Xcsrsort", sort_coo<true>, sort_coo<false>, sort_csr);
  provide("Xcoosort_bufferSizeExt Xcsrsort_bufferSizeExt", workspace_at<6>());
  provide("Gather Scatter", gather, move_entries<false>);
  provide("?gthr", SIM_ALL(gthr));
}

}  // namespace sim::library
