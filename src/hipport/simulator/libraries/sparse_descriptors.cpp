// hipSPARSE's handles and descriptors. A sparse vector is a matrix in COO whose entries all lie in one row.
#include "sparse.h"

namespace sim::library {

Status create_matrix(SparseMatrix** made, const SparseMatrix& matrix) {
  SIM_REQUIRE(made && matrix.row_count >= 0 && matrix.column_count >= 0 && matrix.count >= 0);
  SIM_REQUIRE(matrix.base == HIPSPARSE_INDEX_BASE_ZERO || matrix.base == HIPSPARSE_INDEX_BASE_ONE);
  SIM_REQUIRE(matrix.count <= matrix.row_count * matrix.column_count);
  SIM_REQUIRE(!matrix.count || (matrix.major.address && matrix.minor.address && matrix.values));
  return *made = new SparseMatrix(matrix), kSuccess;
}

template <int format>
Status create_compressed(SparseMatrix** made, int64_t rows, int64_t columns, int64_t count, void* offsets, void* indices, void* values,
                         int offset_type, int index_type, int base, int type) {
  return create_matrix(made, {format, rows, columns, count, {offsets, offset_type}, {indices, index_type}, values, base, type});
}

Status create_coo(SparseMatrix** made, int64_t rows, int64_t columns, int64_t count, void* row_indices, void* column_indices,
                  void* values, int index_type, int base, int type) {
  return create_compressed<kCoo>(made, rows, columns, count, row_indices, column_indices, values, index_type, index_type, base, type);
}

Status create_sparse_vector(SparseMatrix** made, int64_t size, int64_t count, void* indices, void* values, int index_type, int base,
                            int type) {
  return create_coo(made, 1, size, count, indices, indices, values, index_type, base, type);
}

Status create_dense(DenseMatrix** made, int64_t rows, int64_t columns, int64_t leading, void* values, int type, int order) {
  SIM_REQUIRE(made && rows >= 0 && columns >= 0 && (values || !rows || !columns));
  SIM_REQUIRE(order == HIPSPARSE_ORDER_COL ? leading >= rows : order == HIPSPARSE_ORDER_ROW && leading >= columns);
  return *made = new DenseMatrix{rows, columns, leading, values, type, order}, kSuccess;
}

Status create_dense_vector(DenseMatrix** made, int64_t size, void* values, int type) {
  return create_dense(made, size, 1, size, values, type, HIPSPARSE_ORDER_COL);
}

Status set_pointers(SparseMatrix* matrix, void* major, void* minor, void* values) {
  SIM_REQUIRE(matrix != nullptr);
  return matrix->major.address = major, matrix->minor.address = minor, matrix->values = values, kSuccess;
}

Status get_size(const SparseMatrix* matrix, int64_t* rows, int64_t* columns, int64_t* count) {
  SIM_REQUIRE(matrix && rows && columns && count);
  return *rows = matrix->row_count, *columns = matrix->column_count, *count = matrix->count, kSuccess;
}

Status get_compressed(const SparseMatrix* matrix, int64_t* rows, int64_t* columns, int64_t* count, const void** offsets,
                      const void** indices, const void** values, int* offset_type, int* index_type, int* base, int* type) {
  SIM_REQUIRE(matrix && offsets && indices && values && offset_type && index_type && base && type);
  *offsets = matrix->major.address, *indices = matrix->minor.address, *values = matrix->values;
  *offset_type = matrix->major.type, *index_type = matrix->minor.type, *base = matrix->base, *type = matrix->type;
  return get_size(matrix, rows, columns, count);
}

Status get_dense_vector(const DenseMatrix* vector, int64_t* size, const void** values, int* type) {
  SIM_REQUIRE(vector && size && values && type);
  return *size = vector->row_count, *values = vector->values, *type = vector->type, kSuccess;
}

template <bool sets>
Status attribute(SparseMatrix* matrix, int which, int* value, size_t bytes) {
  SIM_REQUIRE(matrix && value && bytes == sizeof(int) && (which == HIPSPARSE_SPMAT_FILL_MODE || which == HIPSPARSE_SPMAT_DIAG_TYPE));
  int& own = which == HIPSPARSE_SPMAT_FILL_MODE ? matrix->triangle : matrix->diagonal;
  return (sets ? own = *value : *value = own), kSuccess;
}

template <int Description::*member>
int described(const Description* description) { return description ? description->*member : 0; }

const char* status_name(Status status) {
  switch (status) {
    case HIPSPARSE_STATUS_SUCCESS: return "HIPSPARSE_STATUS_SUCCESS";
    case HIPSPARSE_STATUS_NOT_INITIALIZED: return "HIPSPARSE_STATUS_NOT_INITIALIZED";
    case HIPSPARSE_STATUS_INVALID_VALUE: return "HIPSPARSE_STATUS_INVALID_VALUE";
    case HIPSPARSE_STATUS_ZERO_PIVOT: return "HIPSPARSE_STATUS_ZERO_PIVOT";
    case HIPSPARSE_STATUS_NOT_SUPPORTED: return "HIPSPARSE_STATUS_NOT_SUPPORTED";
    default: return "HIPSPARSE_STATUS_INTERNAL_ERROR";
  }
}

SIM_PROVIDES(descriptors) {
  using D = Description;
  provide("Create Destroy SetStream GetStream", create<Handle>, destroy<Handle>, set<&Handle::stream>, get<&Handle::stream>);
  provide("SetPointerMode GetPointerMode", set<&Handle::scalars_on_device>, get<&Handle::scalars_on_device>);
  provide("GetErrorName GetErrorString", status_name);
  provide("CreateMatDescr DestroyMatDescr", create<D>, destroy<D>);
  provide("SetMatType SetMatFillMode SetMatDiagType SetMatIndexBase", set<&D::kind>, set<&D::triangle>, set<&D::diagonal>, set<&D::base>);
  provide("GetMatType GetMatFillMode GetMatDiagType GetMatIndexBase", described<&D::kind>, described<&D::triangle>,
          described<&D::diagonal>, described<&D::base>);
  provide("CreateCsr CreateCsc CreateCoo CreateSpVec", create_compressed<kCsr>, create_compressed<kCsc>, create_coo, create_sparse_vector);
  provide("CreateDnMat CreateDnVec", create_dense, create_dense_vector);
  provide("DestroySpMat DestroySpVec", destroy<SparseMatrix>);
  provide("DestroyDnMat DestroyDnVec", destroy<DenseMatrix>);
  provide("CsrSetPointers CscSetPointers CooSetPointers", set_pointers);
  provide("SpMatSetValues SpVecSetValues", set<&SparseMatrix::values>);
  provide("SpMatGetValues SpVecGetValues", get<&SparseMatrix::values>);
  provide("DnMatSetValues DnVecSetValues", set<&DenseMatrix::values>);
  provide("DnMatGetValues DnVecGetValues", get<&DenseMatrix::values>);
  provide("SpMatGetSize SpMatGetFormat SpMatGetIndexBase", get_size, get<&SparseMatrix::format>, get<&SparseMatrix::base>);
  provide("DnVecGet CsrGet CscGet", get_dense_vector, get_compressed);
  provide("SpMatSetAttribute SpMatGetAttribute", attribute<true>, attribute<false>);
}

SIM_FIND_FUNCTION(const char* whole_name) {
  std::string name = whole_name + strlen("hipsparse");
  if (const size_t word = name.find("Const"); word != name.npos) name.erase(word, strlen("Const"));
  return provided(name);
}

}  // namespace sim::library
