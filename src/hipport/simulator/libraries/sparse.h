// What the parts of the model of hipSPARSE share. Every format and type is worked on as a list of complex entries.
#pragma once

#include <hipsparse/hipsparse.h>

#include <memory>
#include <numeric>

#include "model.h"

namespace sim::library {

using Values = std::vector<DoubleComplex>;
using Indices = std::vector<int>;

constexpr Status kNotSupported = HIPSPARSE_STATUS_NOT_SUPPORTED;
constexpr int kCsr = HIPSPARSE_FORMAT_CSR, kCsc = HIPSPARSE_FORMAT_CSC, kCoo = HIPSPARSE_FORMAT_COO, kInt = HIPSPARSE_INDEX_32I;
constexpr int kAsItIs = HIPSPARSE_OPERATION_NON_TRANSPOSE, kAdjoint = HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;

template <class T>
constexpr int kDataType = kIsComplex<T> ? (sizeof(T) == 8 ? HIP_C_32F : HIP_C_64F) : (sizeof(T) == 4 ? HIP_R_32F : HIP_R_64F);

#define SIM_REQUIRE_SPARSE_OPERATION(value) SIM_REQUIRE(value >= kAsItIs && value <= kAdjoint)

struct Handle {
  hipStream_t stream = nullptr;
  int scalars_on_device = 0;

  AnyScalar scalar(int type, const void* given) const { return {bool(scalars_on_device), type, given}; }
  Status enqueue(std::function<void()> work) const {
    return library::enqueue(stream, std::move(work)) ? kSuccess : HIPSPARSE_STATUS_INTERNAL_ERROR;
  }
  Status run_now(std::function<void()> work) const { return library::run_now(stream, std::move(work)), kSuccess; }
  void put_count(int* address, int count) const { put_result(scalars_on_device, HIP_R_32I, address, count); }
};

// Which mixtures of types have a kernel depends on the version.
inline void require_one_type(int compute, std::initializer_list<int> types) {
  const bool is_usual = compute == HIP_R_32F || compute == HIP_R_64F || compute == HIP_C_32F || compute == HIP_C_64F;
  if (!is_usual || std::count(types.begin(), types.end(), compute) != types.size()) stop_at_unmodelled("with mixed or narrow types");
}

// On the host they are counted from 0.
struct IndexArray {
  const void* address;
  int type = kInt;

  Indices read(const char* operand, size_t count, int base, int64_t limit) const {
    Indices indices(count);
    visit([&](auto* given) {
      const auto* from = on_device(operand, given, count);
      for (size_t i = 0; i < count; i++) {
        if (from[i] < base || from[i] - base >= limit)
          stop_at_bad_address("finds " + std::to_string(from[i]) + " at position " + std::to_string(i) + " of " + operand + ", which is out of range");
        indices[i] = from[i] - base;
      }
    });
    return indices;
  }

  void write(const char* operand, const Indices& indices, int base) const {
    visit([&](auto* given) {
      auto* to = on_device(operand, const_cast<std::decay_t<decltype(*given)>*>(given), indices.size());
      std::transform(indices.begin(), indices.end(), to, [=](int index) { return index + base; });
    });
  }

  template <class Work>
  void visit(Work work) const {
    if (type == HIPSPARSE_INDEX_16U) stop_at_unmodelled("with 16-bit indices");
    type == kInt ? work((const int32_t*)address) : work((const int64_t*)address);
  }
};

// Each entry's row, from where each row starts.
inline Indices expanded(const Indices& offsets) {
  if (offsets[0] || !std::is_sorted(offsets.begin(), offsets.end())) stop_at_bad_address("is given offsets that do not rise from the index base");
  Indices lines;
  for (size_t line = 0; line + 1 < offsets.size(); line++) lines.resize(offsets[line + 1], line);
  return lines;
}

inline Indices offsets_of(const Indices& lines, int line_count) {
  Indices offsets(line_count + 1);
  for (int line : lines) offsets[line + 1]++;
  return std::partial_sum(offsets.begin(), offsets.end(), offsets.begin()), offsets;
}

inline Indices sorting_order(const Indices& major, const Indices& minor) {
  Indices order(major.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return std::pair(major[a], minor[a]) < std::pair(major[b], minor[b]); });
  return order;
}

template <class T>
std::vector<T> gathered(const std::vector<T>& items, const Indices& order) {
  std::vector<T> result(order.size());
  return std::transform(order.begin(), order.end(), result.begin(), [&](int index) { return items[index]; }), result;
}

struct Entries {
  int row_count, column_count;
  Indices rows, columns;
  Values values;

  void add(int row, int column, DoubleComplex value) { rows.push_back(row), columns.push_back(column), values.push_back(value); }
  Entries transposed() const { return {column_count, row_count, columns, rows, values}; }
  Entries under(int operation) const {
    Entries result = operation == kAsItIs ? *this : transposed();
    if (operation == kAdjoint)
      for (DoubleComplex& value : result.values) value = std::conj(value);
    return result;
  }
  Entries by_rows() const {
    const Indices order = sorting_order(rows, columns);
    return {row_count, column_count, gathered(rows, order), gathered(columns, order), gathered(values, order)};
  }
};

struct SparseMatrix {
  int format;
  int64_t row_count, column_count, count;
  IndexArray major, minor;  // For CSR the row offsets and the columns, for CSC the reverse, and for COO the rows and the columns.
  const void* values;
  int base, type;
  int triangle = HIPSPARSE_FILL_MODE_LOWER, diagonal = HIPSPARSE_DIAG_TYPE_NON_UNIT;

  int line_count() const { return format == kCsc ? column_count : row_count; }
  Strided stored_values() const { return {"the values", type, values, size_t(count)}; }

  // In the order in which they are stored.
  Entries read(bool with_values = true) const {
    Entries entries = {line_count(), int(format == kCsc ? row_count : column_count)};
    if (count) entries.rows = format == kCoo ? major.read("the row indices", count, base, row_count)
                                             : expanded(major.read("the offsets", line_count() + 1, base, count + 1));
    const size_t used = entries.rows.size();
    entries.columns = minor.read("the indices", used, base, entries.column_count);
    entries.values = with_values ? Strided{"the values", type, values, used}.read<DoubleComplex>() : Values(used);
    return format == kCsc ? entries.transposed() : entries;
  }

  void write_offsets(const Entries& entries) const {
    major.write("the offsets", offsets_of(format == kCsc ? entries.columns : entries.rows, line_count()), base);
  }

  void write(const Entries& entries, bool with_values = true) const {
    const Entries sorted = (format == kCsc ? entries.transposed() : entries).by_rows();
    format == kCoo ? major.write("the row indices", sorted.rows, base) : write_offsets(entries);
    minor.write("the indices", sorted.columns, base);
    if (with_values) Strided{"the values", type, values, sorted.values.size()}.write(sorted.values);
  }
};

// A dense vector is one with a single column.
struct DenseMatrix {
  int64_t row_count, column_count, leading;
  const void* values;
  int type, order = HIPSPARSE_ORDER_COL;

  Strided elements(const char* operand) const {
    const bool by_rows = order == HIPSPARSE_ORDER_ROW;
    return {operand, type, values, size_t(row_count), size_t(column_count), size_t(by_rows ? leading : 1), size_t(by_rows ? 1 : leading)};
  }
};

// What the calls that are older than the generic ones know of a matrix.
struct Description {
  int kind = HIPSPARSE_MATRIX_TYPE_GENERAL, triangle = HIPSPARSE_FILL_MODE_LOWER, diagonal = HIPSPARSE_DIAG_TYPE_NON_UNIT, base = 0;
};

#define SIM_REQUIRE_GENERAL(description) \
  SIM_REQUIRE(description != nullptr);   \
  SIM_REFUSE_UNLESS(kNotSupported, description->kind == HIPSPARSE_MATRIX_TYPE_GENERAL)

inline SparseMatrix csr(int m, int n, int count, const void* values, const int* offsets, const int* columns, int base, int type) {
  return {kCsr, m, n, count, {offsets}, {columns}, values, base, type};
}

}  // namespace sim::library
