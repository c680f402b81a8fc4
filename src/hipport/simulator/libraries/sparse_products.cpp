// hipSPARSE's products, sums and triangular solves. CXSparse does the arithmetic.
#include "sparse.h"

namespace sim::library {

template <class Result, class... Arguments>
Result cxsparse(const char* name, Arguments... arguments) {
  static void* library = open_library("HIPPORT_CXSPARSE", {"libcxsparse.so.4", "libcxsparse.so.3"});
  return call<Result>(library, "CXSparse; install it (libcxsparse4 or libcxsparse3 in Debian), or name it in HIPPORT_CXSPARSE",
                      std::string("cs_ci_") + name, arguments...);
}

// CXSparse's cs_ci. It has offsets for its columns if `triplets` is -1, and otherwise an index for each entry.
struct Cs {
  int room, row_count, column_count;
  const int *columns, *rows;
  const DoubleComplex* values;
  int triplets;
};

using Compressed = std::shared_ptr<Cs>;

Compressed owned(Cs* made) {
  if (!made) stop_at_unmodelled("with a matrix of this size");
  return {made, [](Cs* each) { cxsparse<Cs*>("spfree", each); }};
}

Compressed compressed(const Entries& e) {
  const int count = e.values.size();
  const DoubleComplex none;  // With no values, CXSparse would make only a pattern.
  const Cs triplets = {count, e.row_count, e.column_count, e.columns.data(), e.rows.data(), count ? e.values.data() : &none, count};
  return owned(cxsparse<Cs*>("compress", &triplets));
}

Entries entries_of(const Compressed& a) {
  const int count = a->columns[a->column_count];
  return {a->row_count, a->column_count, {a->rows, a->rows + count}, expanded({a->columns, a->columns + a->column_count + 1}),
          {a->values, a->values + count}};
}

Values read_under(int operation, const Strided& stored) {
  Values values = (operation == kAsItIs ? stored : stored.transposed()).read<DoubleComplex>();
  if (operation == kAdjoint)
    for (DoubleComplex& value : values) value = std::conj(value);
  return values;
}

// With a beta of 0, what the target held is not read.
void update(const Strided& target, DoubleComplex alpha, Values values, DoubleComplex beta) {
  const Values old = beta == 0.0 ? Values(values.size()) : target.read<DoubleComplex>();
  for (size_t i = 0; i < values.size(); i++) values[i] = alpha * values[i] + beta * old[i];
  target.write(values);
}

#define SIM_REQUIRE_SHAPES()                                                                                   \
  SIM_REQUIRE_HANDLE();                                                                                        \
  SIM_REQUIRE_SPARSE_OPERATION(op_a);                                                                          \
  SIM_REQUIRE_SPARSE_OPERATION(op_b);                                                                          \
  SIM_REQUIRE(alpha && a && b && c);                                                                           \
  const int64_t m = op_a == kAsItIs ? a->row_count : a->column_count, n = c->column_count;                     \
  const int64_t k = op_a == kAsItIs ? a->column_count : a->row_count;                                          \
  SIM_REQUIRE(c->row_count == m && (op_b == kAsItIs ? b->row_count : b->column_count) == k);                   \
  SIM_REQUIRE((op_b == kAsItIs ? b->column_count : b->row_count) == n);                                        \
  require_one_type(type, {a->type, b->type, c->type})

Status spmm(Handle* handle, int op_a, int op_b, const void* alpha, const SparseMatrix* a, const DenseMatrix* b, const void* beta,
            const DenseMatrix* c, int type) {
  SIM_REQUIRE_SHAPES();
  SIM_REQUIRE(beta != nullptr);
  return handle->enqueue([=, a = *a, b = *b, c = *c, alpha = handle->scalar(type, alpha), beta = handle->scalar(type, beta)] {
    const Compressed left = compressed(a.read().under(op_a));
    const Values right = read_under(op_b, b.elements("the dense operand"));
    Values product(m * n);
    for (int64_t column = 0; column < n; column++) cxsparse<int>("gaxpy", left.get(), right.data() + column * k, product.data() + column * m);
    update(c.elements("the result"), alpha(), std::move(product), beta());
  });
}

Status spmv(Handle* handle, int op, const void* alpha, const SparseMatrix* a, const DenseMatrix* x, const void* beta,
            const DenseMatrix* y, int type) {
  return spmm(handle, op, kAsItIs, alpha, a, x, beta, y, type);
}

struct Solver {
  const void* buffer = nullptr;  // The library keeps its analysis there.
};

// The whole diagonal comes first.
Entries triangle_of(const SparseMatrix& a) {
  const Entries all = a.read();
  const bool is_unit = a.diagonal == HIPSPARSE_DIAG_TYPE_UNIT;
  Entries kept = {all.row_count, all.column_count};
  for (int i = 0; i < all.row_count; i++) kept.add(i, i, is_unit);
  for (size_t e = 0; e < all.values.size(); e++) {
    const int row = all.rows[e], column = all.columns[e];
    if (row == column) kept.values[row] += is_unit ? 0 : all.values[e];
    else if ((row > column) == (a.triangle == HIPSPARSE_FILL_MODE_LOWER)) kept.add(row, column, all.values[e]);
  }
  return kept;
}

template <bool solves>
Status spsm(Handle* handle, int op_a, int op_b, const void* alpha, const SparseMatrix* a, const DenseMatrix* b, const DenseMatrix* c,
            int type, int, Solver* solver, const void* buffer) {
  SIM_REQUIRE_SHAPES();
  SIM_REQUIRE(solver && m == k);
  SIM_REFUSE_UNLESS(kNotSupported, a->format != kCsc);
  if (!solves) return solver->buffer = buffer, kSuccess;
  if (!solver->buffer) return refused(kInvalidValue, "no analysis with a buffer came first");
  return handle->enqueue([=, a = *a, b = *b, c = *c, alpha = handle->scalar(type, alpha), buffer = solver->buffer] {
    on_device("the buffer of its analysis", (const char*)buffer, 1);
    const bool is_lower = (a.triangle == HIPSPARSE_FILL_MODE_LOWER) == (op_a == kAsItIs);
    Entries entries = triangle_of(a).under(op_a);
    // CXSparse looks for the diagonal at the start of a lower triangle's columns, and at the end of an upper one's.
    const auto reverse = [](auto&... lists) { (std::reverse(lists.begin(), lists.end()), ...); };
    if (!is_lower) reverse(entries.rows, entries.columns, entries.values);
    const Compressed triangle = compressed(entries);
    Values x = read_under(op_b, b.elements("the right-hand side"));
    for (int64_t column = 0; column < n; column++) cxsparse<int>(is_lower ? "lsolve" : "usolve", triangle.get(), x.data() + column * m);
    update(c.elements("the result"), alpha(), std::move(x), 0);
  });
}

template <bool solves>
Status spsv(Handle* handle, int op, const void* alpha, const SparseMatrix* a, const DenseMatrix* x, const DenseMatrix* y, int type,
            int algorithm, Solver* solver, const void* buffer) {
  return spsm<solves>(handle, op, kAsItIs, alpha, a, x, y, type, algorithm, solver, buffer);
}

Status spsv_solve(Handle* handle, int op, const void* alpha, const SparseMatrix* a, const DenseMatrix* x, const DenseMatrix* y, int type,
                  int algorithm, Solver* solver) {
  return spsv<true>(handle, op, alpha, a, x, y, type, algorithm, solver, nullptr);
}

struct PendingProduct {
  std::shared_ptr<Entries> entries;
};

// Both of the steps before the copy. Each is called twice, first with no buffer.
Status spgemm_step(Handle* handle, int op_a, int op_b, const void* alpha, const SparseMatrix* a, const SparseMatrix* b, const void* beta,
                   SparseMatrix* c, int type, int, PendingProduct* pending, size_t* bytes, void* buffer) {
  SIM_REQUIRE_SHAPES();
  SIM_REQUIRE(beta && pending && bytes);
  SIM_REFUSE_UNLESS(kNotSupported, op_a == kAsItIs && op_b == kAsItIs && a->format == kCsr && b->format == kCsr && c->format == kCsr);
  if (!buffer) return *bytes = kTokenWorkspace, kSuccess;
  return handle->run_now([=] {
    const Compressed product = owned(cxsparse<Cs*>("multiply", compressed(a->read()).get(), compressed(b->read()).get()));
    pending->entries = std::make_shared<Entries>(entries_of(product).by_rows());
    c->count = pending->entries->values.size();
  });
}

Status spgemm_copy(Handle* handle, int, int, const void* alpha, void*, void*, const void* beta, const SparseMatrix* c, int type, int,
                   PendingProduct* pending) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(alpha && beta && c && pending && pending->entries);
  return handle->enqueue([c = *c, entries = pending->entries, alpha = handle->scalar(type, alpha), beta = handle->scalar(type, beta)] {
    c.write(*entries, false), update(c.stored_values(), alpha(), entries->values, beta());
  });
}

// CXSparse's factors are C's complex numbers, which are passed as C++'s are.
Entries sum_of(DoubleComplex alpha, const Entries& a, DoubleComplex beta, const Entries& b) {
  return entries_of(owned(cxsparse<Cs*>("add", compressed(a).get(), compressed(b).get(), alpha, beta)));
}

Status geam_count(Handle* handle, int m, int n, const Description* a, int a_count, const int* a_offsets, const int* a_columns,
                  const Description* b, int b_count, const int* b_offsets, const int* b_columns, const Description* c, int* c_offsets,
                  int* count) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && a_count >= 0 && b_count >= 0 && count);
  for (const Description* each : {a, b, c}) { SIM_REQUIRE_GENERAL(each); }
  return handle->run_now([=] {
    const Entries sum = sum_of(1, csr(m, n, a_count, nullptr, a_offsets, a_columns, a->base, 0).read(false), 1,
                               csr(m, n, b_count, nullptr, b_offsets, b_columns, b->base, 0).read(false));
    csr(m, n, 0, nullptr, c_offsets, nullptr, c->base, 0).write_offsets(sum), handle->put_count(count, sum.values.size());
  });
}

template <class T>
Status geam(Handle* handle, int m, int n, const T* alpha, const Description* a, int a_count, const T* a_values, const int* a_offsets,
            const int* a_columns, const T* beta, const Description* b, int b_count, const T* b_values, const int* b_offsets,
            const int* b_columns, const Description* c, T* c_values, int* c_offsets, int* c_columns) {
  constexpr int kType = kDataType<T>;
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(m >= 0 && n >= 0 && a_count >= 0 && b_count >= 0 && alpha && beta);
  for (const Description* each : {a, b, c}) { SIM_REQUIRE_GENERAL(each); }
  return handle->enqueue([alpha = handle->scalar(kType, alpha), a = csr(m, n, a_count, a_values, a_offsets, a_columns, a->base, kType),
                          beta = handle->scalar(kType, beta), b = csr(m, n, b_count, b_values, b_offsets, b_columns, b->base, kType),
                          c = csr(m, n, 0, c_values, c_offsets, c_columns, c->base, kType)] {
    c.write(sum_of(alpha(), a.read(), beta(), b.read()));
  });
}

// A sparse vector as the one row of a matrix.
Entries row_of(const SparseMatrix& x) {
  return {1, int(x.column_count), Indices(x.count), x.minor.read("the indices", x.count, x.base, x.column_count),
          x.stored_values().read<DoubleComplex>()};
}

Status spvv(Handle* handle, int op, const SparseMatrix* x, const DenseMatrix* y, void* result, int type) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(x && y && result && x->column_count == y->row_count);
  require_one_type(type, {x->type, y->type});
  const auto work = [=, x = *x, y = *y, to_device = handle->scalars_on_device] {
    DoubleComplex sum;
    const Entries row = op == kAdjoint ? row_of(x).under(kAdjoint).transposed() : row_of(x);
    cxsparse<int>("gaxpy", compressed(row).get(), y.elements("y").read<DoubleComplex>().data(), &sum);
    put_result(to_device, type, result, sum);
  };
  return handle->scalars_on_device ? handle->enqueue(work) : handle->run_now(work);
}

Status axpby(Handle* handle, const void* alpha, const SparseMatrix* x, const void* beta, const DenseMatrix* y) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(alpha && x && beta && y && x->column_count == y->row_count);
  require_one_type(x->type, {y->type});
  return handle->enqueue([x = *x, y = *y, alpha = handle->scalar(y->type, alpha), beta = handle->scalar(y->type, beta)] {
    const DoubleComplex one = 1;
    Values dense(y.row_count);
    cxsparse<int>("gaxpy", compressed(row_of(x).transposed()).get(), &one, dense.data());
    update(y.elements("y"), alpha(), std::move(dense), beta());
  });
}

SIM_PROVIDES(products) {
  provide("SpMV SpMV_bufferSize SpMV_preprocess", spmv, workspace_at<9>(), accept);
  provide("SpMM SpMM_bufferSize SpMM_preprocess", spmm, workspace_at<10>(), accept);
  provide("SpSV_bufferSize SpSV_analysis SpSV_solve", workspace_at<9>(), spsv<false>, spsv_solve);
  provide("SpSM_bufferSize SpSM_analysis SpSM_solve", workspace_at<10>(), spsm<false>, spsm<true>);
  provide("SpSV_createDescr SpSM_createDescr", create<Solver>);
  provide("SpSV_destroyDescr SpSM_destroyDescr", destroy<Solver>);
  provide("SpGEMM_createDescr SpGEMM_destroyDescr", create<PendingProduct>, destroy<PendingProduct>);
  provide("SpGEMM_workEstimation SpGEMM_compute SpGEMM_copy", spgemm_step, spgemm_step, spgemm_copy);
  provide("Xcsrgeam2Nnz", geam_count);
  provide("?csrgeam2", SIM_ALL(geam));
  provide("?csrgeam2_bufferSizeExt", workspace_at<19>());
  provide("SpVV SpVV_bufferSize Axpby", spvv, workspace_at<6>(), axpby);
}

}  // namespace sim::library
