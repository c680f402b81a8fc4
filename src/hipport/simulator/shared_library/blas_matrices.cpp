// Level 3 of hipBLAS.
#if __has_include(<hipblas/hipblas.h>)
#include <hip/hip_version.h>

#include "blas.h"

namespace sim::blas {

// A batch is a device array of pointers, or matrices at a fixed distance.
struct Operand {
  const void* address;
  int leading;
  int64_t stride = 0;
  bool is_listed = false;

  template <class T>
  T* at(const char* name, int index, int rows, int columns) const {
    T* first = is_listed ? on_device("gemm", "a batch's pointers", (T* const*)address, index + 1)[index]
                         : (T*)address + index * stride;
    return matrix("gemm", name, first, rows, columns, leading);
  }
};

struct Product {
  int trans_a, trans_b, m, n, k;
  const void *alpha, *beta;
  Operand a, b, c;
  int batches = 1;
};

template <class From, class To>
void convert(int rows, int columns, const From* from, int from_leading, To* to, int to_leading) {
  for (size_t column = 0; column < columns; column++)
    std::transform(from + column * from_leading, from + column * from_leading + rows, to + column * to_leading, [](From value) {
      // A sum of 32-bit integers wraps.
      if constexpr (std::is_integral_v<To>) return To(int64_t(value));
      else return To(value);
    });
}

template <class Wide, class T>
std::vector<Wide> widened(const T* from, int rows, int columns, int leading) {
  std::vector<Wide> wide(size_t(rows) * columns);
  convert(rows, columns, from, leading, wide.data(), rows);
  return wide;
}

// CBLAS lacks the narrow types, so it works on copies of the type `Wide`.
template <class In, class Out = In, class Factor = In, class Wide = Factor>
Status multiply(Handle* handle, const Product& product) {
  const auto [trans_a, trans_b, m, n, k, alpha, beta, a, b, c, batches] = product;
  const int lda = a.leading, ldb = b.leading, ldc = c.leading;
  const int rows_of_a = trans_a == kPlain ? m : k, rows_of_b = trans_b == kPlain ? k : n;
  SIM_REQUIRE_HANDLE("gemm");
  SIM_REQUIRE_OPERATION("gemm", trans_a);
  SIM_REQUIRE_OPERATION("gemm", trans_b);
  SIM_REQUIRE("gemm", m >= 0 && n >= 0 && k >= 0 && batches >= 0);
  SIM_REQUIRE("gemm", lda >= rows_of_a && ldb >= rows_of_b && ldc >= m);
  if (!m || !n || !batches) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("gemm", alpha && beta && c.address);
  const Scalar first(handle, (const Factor*)alpha), second(handle, (const Factor*)beta);
  return enqueue(handle, [=, p = product] {
    const Wide alpha = first("gemm"), beta = second("gemm");
    const int k = alpha == Wide() ? 0 : p.k;  // Then A and B are not read.
    const auto shape = [](int trans, int rows, int columns) {
      return trans == kPlain ? std::pair(rows, columns) : std::pair(columns, rows);
    };
    const auto [a_rows, a_columns] = shape(p.trans_a, p.m, k);
    const auto [b_rows, b_columns] = shape(p.trans_b, k, p.n);
    for (int index = 0; index < p.batches; index++) {
      const In* a = k ? p.a.at<In>("A", index, a_rows, a_columns) : nullptr;
      const In* b = k ? p.b.at<In>("B", index, b_rows, b_columns) : nullptr;
      Out* c = p.c.at<Out>("C", index, p.m, p.n);
      const auto gemm = [&](const Wide* a, int lda, const Wide* b, int ldb, Wide* c, int ldc) {
        cblas(typed<Wide>("gemm"), kColumnMajor, p.trans_a, p.trans_b, p.m, p.n, k, alpha, a, std::max(lda, 1), b,
              std::max(ldb, 1), beta, c, ldc);
      };
      if constexpr (std::is_same_v<In, Wide>) {
        gemm(a, lda, b, ldb, c, ldc);
      } else {
        std::vector<Wide> sums = widened<Wide>(c, p.m, p.n, ldc);
        gemm(widened<Wide>(a, a_rows, a_columns, lda).data(), a_rows, widened<Wide>(b, b_rows, b_columns, ldb).data(),
             b_rows, sums.data(), p.m);
        convert(p.m, p.n, sums.data(), p.m, c, ldc);
      }
    }
  });
}

Status multiply_ex(Handle* handle, const Product& product, int a, int b, int c, int compute) {
  const auto is = [=](int in, int out, int sum) { return a == in && b == in && c == out && compute == sum; };
  constexpr int k16 = HIPBLAS_COMPUTE_16F, k32 = HIPBLAS_COMPUTE_32F, k64 = HIPBLAS_COMPUTE_64F;
  if (is(HIP_R_16F, HIP_R_16F, k16)) return multiply<_Float16, _Float16, _Float16, float>(handle, product);
  if (is(HIP_R_16F, HIP_R_16F, k32)) return multiply<_Float16, _Float16, float>(handle, product);
  if (is(HIP_R_16F, HIP_R_32F, k32)) return multiply<_Float16, float, float>(handle, product);
  if (is(HIP_R_16BF, HIP_R_16BF, k32)) return multiply<__bf16, __bf16, float>(handle, product);
  if (is(HIP_R_16BF, HIP_R_32F, k32)) return multiply<__bf16, float, float>(handle, product);
  if (is(HIP_R_32F, HIP_R_32F, k32)) return multiply<float>(handle, product);
  if (is(HIP_R_64F, HIP_R_64F, k64)) return multiply<double>(handle, product);
  if (is(HIP_C_32F, HIP_C_32F, k32)) return multiply<Complex>(handle, product);
  if (is(HIP_C_64F, HIP_C_64F, k64)) return multiply<DoubleComplex>(handle, product);
  if (is(HIP_R_8I, HIP_R_32I, HIPBLAS_COMPUTE_32I)) return multiply<int8_t, int32_t, int32_t, double>(handle, product);
  // What hipBLAS makes of the fast and pedantic compute types depends on its version.
  if (compute != k16 && compute != k32 && compute != k64 && compute != HIPBLAS_COMPUTE_32I)
    not_modelled(format("hipblasGemmEx with the compute type %d", compute));
  return refused("GemmEx", HIPBLAS_STATUS_NOT_SUPPORTED, "it has no product for these types");
}

template <class T>
Status multiply_as(Handle* handle, const Product& product) {
  return multiply<T, T, T, std::conditional_t<std::is_same_v<T, _Float16>, float, T>>(handle, product);
}

#define SIM_PRODUCT Handle *handle, int trans_a, int trans_b, int m, int n, int k, const void *alpha
#define SIM_SHAPE trans_a, trans_b, m, n, k, alpha, beta

template <class T>
Status gemm(SIM_PRODUCT, const void* a, int lda, const void* b, int ldb, const void* beta, void* c, int ldc) {
  return multiply_as<T>(handle, {SIM_SHAPE, {a, lda}, {b, ldb}, {c, ldc}});
}

template <class T>
Status gemm_batched(SIM_PRODUCT, const void* a, int lda, const void* b, int ldb, const void* beta, void* c, int ldc,
                    int batches) {
  return multiply_as<T>(handle, {SIM_SHAPE, {a, lda, 0, true}, {b, ldb, 0, true}, {c, ldc, 0, true}, batches});
}

template <class T>
Status gemm_strided(SIM_PRODUCT, const void* a, int lda, int64_t a_stride, const void* b, int ldb, int64_t b_stride,
                    const void* beta, void* c, int ldc, int64_t c_stride, int batches) {
  return multiply_as<T>(handle, {SIM_SHAPE, {a, lda, a_stride}, {b, ldb, b_stride}, {c, ldc, c_stride}, batches});
}

Status gemm_ex(SIM_PRODUCT, const void* a, int a_type, int lda, const void* b, int b_type, int ldb, const void* beta,
               void* c, int c_type, int ldc, int compute, int) {
  return multiply_ex(handle, {SIM_SHAPE, {a, lda}, {b, ldb}, {c, ldc}}, a_type, b_type, c_type, compute);
}

Status gemm_batched_ex(SIM_PRODUCT, const void* a, int a_type, int lda, const void* b, int b_type, int ldb,
                       const void* beta, void* c, int c_type, int ldc, int batches, int compute, int) {
  const Product product = {SIM_SHAPE, {a, lda, 0, true}, {b, ldb, 0, true}, {c, ldc, 0, true}, batches};
  return multiply_ex(handle, product, a_type, b_type, c_type, compute);
}

Status gemm_strided_ex(SIM_PRODUCT, const void* a, int a_type, int lda, int64_t a_stride, const void* b, int b_type,
                       int ldb, int64_t b_stride, const void* beta, void* c, int c_type, int ldc, int64_t c_stride,
                       int batches, int compute, int) {
  const Product product = {SIM_SHAPE, {a, lda, a_stride}, {b, ldb, b_stride}, {c, ldc, c_stride}, batches};
  return multiply_ex(handle, product, a_type, b_type, c_type, compute);
}

template <class T>
Status syrk(Handle* handle, int uplo, int trans, int n, int k, const T* alpha, const T* a, int lda, const T* beta, T* c,
            int ldc) {
  const int rows_of_a = trans == kPlain ? n : k;
  SIM_REQUIRE_HANDLE("syrk");
  SIM_REQUIRE_ENUM("syrk", uplo, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_FILL_MODE_LOWER);
  SIM_REQUIRE_OPERATION("syrk", trans);
  SIM_REQUIRE("syrk", n >= 0 && k >= 0 && lda >= rows_of_a && ldc >= n);
  if (!n) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("syrk", alpha && beta && c);
  return enqueue(handle, [=, alpha = Scalar(handle, alpha), beta = Scalar(handle, beta)] {
    if (alpha("syrk") != T()) matrix("syrk", "A", a, rows_of_a, trans == kPlain ? k : n, lda);
    cblas(typed<T>("syrk"), kColumnMajor, uplo, trans, n, k, alpha("syrk"), a, std::max(lda, 1), beta("syrk"),
          matrix("syrk", "C", c, n, n, ldc), ldc);
  });
}

template <class T>
Status trsm(Handle* handle, int side, int uplo, int trans, int diag, int m, int n, const T* alpha, const T* a, int lda,
            T* b, int ldb) {
  const int rows_of_a = side == HIPBLAS_SIDE_LEFT ? m : n;
  SIM_REQUIRE_HANDLE("trsm");
  SIM_REQUIRE_ENUM("trsm", side, HIPBLAS_SIDE_LEFT, HIPBLAS_SIDE_RIGHT);
  SIM_REQUIRE_ENUM("trsm", uplo, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_FILL_MODE_LOWER);
  SIM_REQUIRE_ENUM("trsm", diag, HIPBLAS_DIAG_NON_UNIT, HIPBLAS_DIAG_UNIT);
  SIM_REQUIRE_OPERATION("trsm", trans);
  SIM_REQUIRE("trsm", m >= 0 && n >= 0 && lda >= rows_of_a && ldb >= m);
  if (!m || !n) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("trsm", alpha && b);
  return enqueue(handle, [=, alpha = Scalar(handle, alpha)] {
    if (alpha("trsm") != T()) matrix("trsm", "A", a, rows_of_a, rows_of_a, lda);
    cblas(typed<T>("trsm"), kColumnMajor, side, uplo, trans, diag, m, n, alpha("trsm"), a, lda,
          matrix("trsm", "B", b, m, n, ldb), ldb);
  });
}

// Column by column, since CBLAS has no sum of matrices. C may be A or B.
template <class T>
Status geam(Handle* handle, int trans_a, int trans_b, int m, int n, const T* alpha, const T* a, int lda, const T* beta,
            const T* b, int ldb, T* c, int ldc) {
  SIM_REQUIRE_HANDLE("geam");
  SIM_REQUIRE_OPERATION("geam", trans_a);
  SIM_REQUIRE_OPERATION("geam", trans_b);
  SIM_REQUIRE("geam", m >= 0 && n >= 0 && ldc >= m);
  SIM_REQUIRE("geam", lda >= (trans_a == kPlain ? m : n) && ldb >= (trans_b == kPlain ? m : n));
  if (!m || !n) return HIPBLAS_STATUS_SUCCESS;
  SIM_REQUIRE("geam", alpha && beta && c);
  SIM_REQUIRE("geam", (c != a || (lda == ldc && trans_a == kPlain)) && (c != b || (ldb == ldc && trans_b == kPlain)));
  return enqueue(handle, [=, alpha = Scalar(handle, alpha), beta = Scalar(handle, beta)] {
    matrix("geam", "C", c, m, n, ldc);
    for (size_t column = 0; column < n; column++) {
      std::vector<T> sum(m);
      const auto add = [&](const char* name, T factor, const T* from, int leading, int trans) {
        if (factor == T()) return;
        const int step = trans == kPlain ? 1 : leading;
        const T* first = vector("geam", name, from + column * (trans == kPlain ? leading : 1), m, step);
        cblas(typed<T>("axpy"), m, factor, first, step, sum.data(), 1);
      };
      add("A", alpha("geam"), a, lda, trans_a), add("B", beta("geam"), b, ldb, trans_b);
      std::copy(sum.begin(), sum.end(), c + column * ldc);
    }
  });
}

}  // namespace sim::blas

SIM_EXPORT_ALL(gemm, gemm)
SIM_EXPORT_ALL(gemmBatched, gemm_batched)
SIM_EXPORT_ALL(gemmStridedBatched, gemm_strided)
SIM_EXPORT(Hgemm, gemm<_Float16>)
SIM_EXPORT(HgemmBatched, gemm_batched<_Float16>)
SIM_EXPORT(HgemmStridedBatched, gemm_strided<_Float16>)
SIM_EXPORT_REALS(syrk, syrk)
SIM_EXPORT_ALL(trsm, trsm)
SIM_EXPORT_REALS(geam, geam)
// Before ROCm 7, the names with no suffix take other types.
#if HIP_VERSION_MAJOR < 7
SIM_EXPORT(GemmEx_v2, gemm_ex)
SIM_EXPORT(GemmBatchedEx_v2, gemm_batched_ex)
SIM_EXPORT(GemmStridedBatchedEx_v2, gemm_strided_ex)
#else
SIM_EXPORT(GemmEx, gemm_ex)
SIM_EXPORT(GemmBatchedEx, gemm_batched_ex)
SIM_EXPORT(GemmStridedBatchedEx, gemm_strided_ex)
#endif
#endif
