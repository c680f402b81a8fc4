// hipBLAS's general matrix products.
#include "blas.h"

namespace sim::library {

struct Product {
  int trans_a, trans_b, m, n, k;
  const void *alpha, *beta;
  Operand a, b, c;
  int batches = 1;
};

template <class From, class To>
void convert(int rows, int columns, const From* from, int from_leading, To* to, int to_leading) {
  for (size_t column = 0; column < columns; column++)
    std::transform(from + column * from_leading, from + column * from_leading + rows, to + column * to_leading, converted<To, From>);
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
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_OPERATION(trans_a);
  SIM_REQUIRE_OPERATION(trans_b);
  SIM_REQUIRE(m >= 0 && n >= 0 && k >= 0 && batches >= 0);
  SIM_REQUIRE(lda >= rows_of_a && ldb >= rows_of_b && ldc >= m);
  if (!m || !n || !batches) return kSuccess;
  SIM_REQUIRE(alpha && beta && c.address);
  const auto first = handle->scalar((const Factor*)alpha), second = handle->scalar((const Factor*)beta);
  return handle->enqueue([=, p = product] {
    const Wide alpha = first(), beta = second();
    const int k = alpha == Wide() ? 0 : p.k;  // Then A and B are not read.
    const auto shape = [](int trans, int rows, int columns) {
      return trans == kPlain ? std::pair(rows, columns) : std::pair(columns, rows);
    };
    const auto [a_rows, a_columns] = shape(p.trans_a, p.m, k);
    const auto [b_rows, b_columns] = shape(p.trans_b, k, p.n);
    for (int index = 0; index < p.batches; index++) {
      const In* a = k ? p.a.at<const In>("A", index, a_rows, a_columns) : nullptr;
      const In* b = k ? p.b.at<const In>("B", index, b_rows, b_columns) : nullptr;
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
    stop_at_unmodelled("with the compute type " + std::to_string(compute));
  return refused(kNotSupported, "it has no product for these types");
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

SIM_PROVIDES(gemm) {
  provide("?gemm", SIM_ALL(gemm));
  provide("?gemmBatched", SIM_ALL(gemm_batched));
  provide("?gemmStridedBatched", SIM_ALL(gemm_strided));
  provide("Hgemm HgemmBatched HgemmStridedBatched", gemm<_Float16>, gemm_batched<_Float16>, gemm_strided<_Float16>);
  provide("GemmEx GemmBatchedEx GemmStridedBatchedEx", gemm_ex, gemm_batched_ex, gemm_strided_ex);
}

}  // namespace sim::library
