// hipBLASLt's matrix product, with its epilogues.
#include <hipblaslt/hipblaslt.h>

#include "dense.h"

namespace sim::library {

constexpr Status kNotSupported = HIPBLAS_STATUS_NOT_SUPPORTED;
constexpr int kTypeOfResult = -1;

struct Handle {};

struct Layout {
  int type, order = HIPBLASLT_ORDER_COL, batches = 1;
  uint64_t rows, columns;
  int64_t leading, stride = 0;

  template <class Visit>
  Status attribute(int which, Visit visit) {
    switch (which) {
      case HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT: return visit(batches);
      case HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: return visit(stride);
      case HIPBLASLT_MATRIX_LAYOUT_TYPE: return visit(type);
      case HIPBLASLT_MATRIX_LAYOUT_ORDER: return visit(order);
      case HIPBLASLT_MATRIX_LAYOUT_ROWS: return visit(rows);
      case HIPBLASLT_MATRIX_LAYOUT_COLS: return visit(columns);
      case HIPBLASLT_MATRIX_LAYOUT_LD: return visit(leading);
      default: stop_at_unmodelled("with the attribute " + std::to_string(which));
    }
  }

  Strided member(const char* operand, const void* address, int index, int trans = kPlain) const {
    const Strided stored = Strided{operand, type, address, rows, columns, 1, size_t(leading)}.moved(index * stride);
    return trans == kPlain ? stored : stored.transposed();
  }
};

struct Product {
  int compute_type, scale_type, trans_a = kPlain, trans_b = kPlain, epilogue = HIPBLASLT_EPILOGUE_DEFAULT;
  int pointer_mode = HIPBLASLT_POINTER_MODE_HOST, bias_type = kTypeOfResult;
  void *bias = nullptr, *aux = nullptr, *scale_a = nullptr, *scale_b = nullptr;
  int64_t aux_leading = 0, aux_stride = 0;

  template <class Visit>
  Status attribute(int which, Visit visit) {
    switch (which) {
      case HIPBLASLT_MATMUL_DESC_TRANSA: return visit(trans_a);
      case HIPBLASLT_MATMUL_DESC_TRANSB: return visit(trans_b);
      case HIPBLASLT_MATMUL_DESC_EPILOGUE: return visit(epilogue);
      case HIPBLASLT_MATMUL_DESC_BIAS_POINTER: return visit(bias);
      case HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE: return visit(bias_type);
      case HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER: return visit(scale_a);
      case HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER: return visit(scale_b);
      case HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER: return visit(aux);
      case HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD: return visit(aux_leading);
      case HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE: return visit(aux_stride);
      case HIPBLASLT_MATMUL_DESC_POINTER_MODE: return visit(pointer_mode);
      default: stop_at_unmodelled("with the attribute " + std::to_string(which));
    }
  }
};

struct Preference {
  uint32_t search_mode = 0;
  uint64_t workspace = 0;

  template <class Visit>
  Status attribute(int which, Visit visit) {
    SIM_REQUIRE(which == HIPBLASLT_MATMUL_PREF_SEARCH_MODE || which == HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES);
    return which == HIPBLASLT_MATMUL_PREF_SEARCH_MODE ? visit(search_mode) : visit(workspace);
  }
};

template <class Object>
Status set_attribute(Object* handle, int which, const void* value, size_t bytes) {
  SIM_REQUIRE_HANDLE();
  return handle->attribute(which, [=](auto& attribute) {
    SIM_REQUIRE(value && bytes >= sizeof attribute);
    return memcpy(&attribute, value, sizeof attribute), kSuccess;
  });
}

template <class Object>
Status get_attribute(Object* handle, int which, void* value, size_t bytes, size_t* written) {
  SIM_REQUIRE_HANDLE();
  return handle->attribute(which, [=](auto& attribute) {
    if (written) *written = sizeof attribute;
    if (written && !bytes) return kSuccess;
    SIM_REQUIRE(value && bytes >= sizeof attribute);
    return memcpy(value, &attribute, sizeof attribute), kSuccess;
  });
}

Status create_layout(Layout** made, int type, uint64_t rows, uint64_t columns, int64_t leading) {
  SIM_REQUIRE(made != nullptr);
  return *made = new Layout{.type = type, .rows = rows, .columns = columns, .leading = leading}, kSuccess;
}

Status create_product(Product** made, int compute_type, int scale_type) {
  SIM_REQUIRE(made != nullptr);
  return *made = new Product{compute_type, scale_type}, kSuccess;
}

struct Epilogue {
  enum Activation { kNone, kRelu, kGelu, kGeluGradient } activation = kNone;
  enum Bias { kNoBias, kAdded, kSummedFromResult, kSummedFromA, kSummedFromB } bias = kNoBias;
  bool has_aux = false;
};

Epilogue epilogue_of(const Product& product) {
  using E = Epilogue;
  switch (product.epilogue) {
    case HIPBLASLT_EPILOGUE_DEFAULT: return {};
    case HIPBLASLT_EPILOGUE_BIAS: return {E::kNone, E::kAdded};
    case HIPBLASLT_EPILOGUE_RELU: return {E::kRelu};
    case HIPBLASLT_EPILOGUE_RELU_BIAS: return {E::kRelu, E::kAdded};
    case HIPBLASLT_EPILOGUE_GELU: return {E::kGelu};
    case HIPBLASLT_EPILOGUE_GELU_BIAS: return {E::kGelu, E::kAdded};
    case HIPBLASLT_EPILOGUE_GELU_AUX: return {E::kGelu, E::kNoBias, true};
    case HIPBLASLT_EPILOGUE_GELU_AUX_BIAS: return {E::kGelu, E::kAdded, true};
    case HIPBLASLT_EPILOGUE_DGELU: return {E::kGeluGradient, E::kNoBias, true};
    case HIPBLASLT_EPILOGUE_DGELU_BGRAD: return {E::kGeluGradient, E::kSummedFromResult, true};
    case HIPBLASLT_EPILOGUE_BGRADA: return {E::kNone, E::kSummedFromA};
    case HIPBLASLT_EPILOGUE_BGRADB: return {E::kNone, E::kSummedFromB};
    default: stop_at_unmodelled("with the epilogue " + std::to_string(product.epilogue));
  }
}

// Both libraries use the approximation with tanh.
constexpr double kGeluScale = 0.7978845608028654, kGeluCubic = 0.044715;
double gelu_tanh(double x) { return std::tanh(kGeluScale * (x + kGeluCubic * x * x * x)); }
double gelu(double x) { return 0.5 * x * (1 + gelu_tanh(x)); }
double gelu_slope(double x) {
  const double t = gelu_tanh(x);
  return 0.5 * (1 + t) + 0.5 * x * (1 - t * t) * kGeluScale * (1 + 3 * kGeluCubic * x * x);
}

struct Problem {
  Product product;
  Layout a, b, c, d;

  int m() const { return d.rows; }
  int n() const { return d.columns; }
  int k() const { return product.trans_a == kPlain ? a.columns : a.rows; }

  Status check() const {
    const bool plain_a = product.trans_a == kPlain, plain_b = product.trans_b == kPlain;
    SIM_REQUIRE(product.trans_a >= kPlain && product.trans_a <= kConjugated && product.trans_b >= kPlain && product.trans_b <= kConjugated);
    // The library is reported to ignore other orders on some GPUs, and it takes alpha on the device for a vector.
    for (const Layout* each : {&a, &b, &c, &d})
      if (each->order != HIPBLASLT_ORDER_COL) stop_at_unmodelled("with a matrix that is not laid out by columns");
    if (product.pointer_mode != HIPBLASLT_POINTER_MODE_HOST) stop_at_unmodelled("with alpha on the device");
    for (const Layout* each : {&a, &b, &c, &d})
      SIM_REQUIRE(each->batches == d.batches && each->batches > 0 && each->stride >= 0 && each->leading >= int64_t(each->rows));
    SIM_REQUIRE((plain_a ? a.rows : a.columns) == m() && (plain_b ? b.columns : b.rows) == n());
    SIM_REQUIRE((plain_b ? b.rows : b.columns) == k() && c.rows == m() && c.columns == n());
    if (epilogue_of(product).bias > Epilogue::kAdded && d.batches > 1) stop_at_unmodelled("with a bias's gradient over a batch");
    return check_types();
  }

  Status check_types() const {
    const auto is = [&](int in, int out, int scale) {
      return a.type == in && b.type == in && c.type == out && d.type == out && product.scale_type == scale;
    };
    const bool singles = is(HIP_R_32F, HIP_R_32F, HIP_R_32F);
    switch (product.compute_type) {
      case HIPBLAS_COMPUTE_32F_FAST_TF32: SIM_REFUSE_UNLESS(kNotSupported, singles); return kSuccess;
      case HIPBLAS_COMPUTE_32F_FAST_16F:
      case HIPBLAS_COMPUTE_32F_FAST_16BF: if (singles) return kSuccess; break;
      case HIPBLAS_COMPUTE_32F:
        for (int narrow : {HIP_R_16F, HIP_R_16BF})
          if (singles || is(narrow, narrow, HIP_R_32F) || is(narrow, HIP_R_32F, HIP_R_32F)) return kSuccess;
        break;
      case HIPBLAS_COMPUTE_32I:
        SIM_REFUSE_UNLESS(kNotSupported, a.type == HIP_R_8I && b.type == HIP_R_8I);
        if (is(HIP_R_8I, HIP_R_32I, HIP_R_32I)) return kSuccess;
    }
    // Which others have a kernel depends on the GPU and the version.
    stop_at_unmodelled("with these data, compute and scale types");
  }
};

std::vector<double> sums_of_rows(const std::vector<double>& values, int rows, int columns, int trans) {
  std::vector<double> sums(trans == kPlain ? rows : columns), ones(trans == kPlain ? columns : rows, 1);
  return cblas("dgemv", kColumnMajor, trans, rows, columns, 1.0, values.data(), std::max(rows, 1), ones.data(), 1, 0.0, sums.data(), 1), sums;
}

void multiply(const Problem& p, int index, double alpha, const void* a, const void* b, double beta, const void* c, void* d) {
  const Product& how = p.product;
  const Epilogue epilogue = epilogue_of(how);
  const int m = p.m(), n = p.n(), k = p.k();
  for (const void* scale : {how.scale_a, how.scale_b}) alpha *= scale ? *on_device("a scale", (const float*)scale, 1) : 1;
  const auto read_if = [](bool is_used, Strided operand) {
    return is_used ? operand.read<double>() : std::vector<double>(operand.rows * operand.columns);
  };
  const auto left = read_if(a, p.a.member("A", a, index, how.trans_a)), right = read_if(b, p.b.member("B", b, index, how.trans_b));
  auto result = read_if(beta != 0, p.c.member("C", c, index));
  cblas("dgemm", kColumnMajor, kPlain, kPlain, m, n, k, alpha, left.data(), m, right.data(), std::max(k, 1), beta, result.data(), m);

  const int bias_type = how.bias_type == kTypeOfResult ? p.d.type : how.bias_type;
  const Strided bias = {"the bias", bias_type, how.bias, size_t(epilogue.bias == Epilogue::kSummedFromB ? n : m)};
  const Layout aux_layout = {p.d.type, 0, 1, p.d.rows, p.d.columns, how.aux_leading ?: m, how.aux_stride ?: how.aux_leading * n};
  const Strided aux = aux_layout.member("the auxiliary matrix", how.aux, index);
  if (epilogue.bias == Epilogue::kAdded)
    cblas("dger", kColumnMajor, m, n, 1.0, bias.read<double>().data(), 1, std::vector<double>(n, 1).data(), 1, result.data(), m);
  if (epilogue.activation == Epilogue::kGelu && epilogue.has_aux) aux.write(result);
  const auto inputs = epilogue.activation == Epilogue::kGeluGradient ? aux.read<double>() : std::vector<double>();
  for (size_t i = 0; epilogue.activation && i < result.size(); i++)
    result[i] = epilogue.activation == Epilogue::kRelu   ? std::max(result[i], 0.0)
                : epilogue.activation == Epilogue::kGelu ? gelu(result[i])
                                                         : result[i] * gelu_slope(inputs[i]);
  if (epilogue.bias == Epilogue::kSummedFromResult) bias.write(sums_of_rows(result, m, n, kPlain));
  if (epilogue.bias == Epilogue::kSummedFromA) bias.write(sums_of_rows(left, m, k, kPlain));
  if (epilogue.bias == Epilogue::kSummedFromB) bias.write(sums_of_rows(right, k, n, kTransposed));
  p.d.member("D", d, index).write(result);
}

Status matmul(Handle* handle, Product* product, const void* alpha, const void* a, Layout* a_layout, const void* b, Layout* b_layout,
              const void* beta, const void* c, Layout* c_layout, void* d, Layout* d_layout, const void*, void* workspace,
              size_t workspace_bytes, hipStream_t stream) {
  SIM_REFUSE_UNLESS(kNotInitialized, handle && product && a_layout && b_layout && c_layout && d_layout);
  const Problem problem = {*product, *a_layout, *b_layout, *c_layout, *d_layout};
  if (const Status status = problem.check()) return status;
  if (!problem.m() || !problem.n()) return kSuccess;
  SIM_REQUIRE(alpha && beta && c && d && (workspace || !workspace_bytes));
  const auto factor = [=](const void* given) { return AnyScalar(false, product->scale_type, given)().real(); };
  SIM_REQUIRE(!factor(alpha) || !problem.k() || (a && b));
  const Epilogue epilogue = epilogue_of(*product);
  SIM_REQUIRE((!epilogue.bias || product->bias) && (!epilogue.has_aux || product->aux));
  SIM_REQUIRE(!epilogue.has_aux || (product->aux_stride ?: product->aux_leading * problem.n()) >= int64_t(problem.m()) * problem.n());
  SIM_REQUIRE(!epilogue.has_aux || !product->aux_leading || product->aux_leading >= problem.m());
  const auto work = [=, alpha = factor(alpha), beta = factor(beta)] {
    for (int index = 0; index < problem.d.batches; index++) multiply(problem, index, alpha, a, b, beta, c, d);
  };
  return enqueue(stream, work) ? kSuccess : HIPBLAS_STATUS_INTERNAL_ERROR;
}

// There is one algorithm, which needs no workspace.
Status heuristic(Handle* handle, Product* product, Layout* a, Layout* b, Layout* c, Layout* d, Preference* preference, int wanted,
                 hipblasLtMatmulHeuristicResult_t* results, int* found) {
  SIM_REFUSE_UNLESS(kNotInitialized, handle && product && a && b && c && d && preference);
  SIM_REQUIRE(wanted > 0 && results && found);
  const Status status = Problem{*product, *a, *b, *c, *d}.check();
  return *results = {}, *found = !status, status;
}

SIM_PROVIDES(products) {
  provide("Create Destroy Matmul MatmulAlgoGetHeuristic", create<Handle>, destroy<Handle>, matmul, heuristic);
  provide("MatrixLayoutCreate MatrixLayoutDestroy", create_layout, destroy<Layout>);
  provide("MatrixLayoutSetAttribute MatrixLayoutGetAttribute", set_attribute<Layout>, get_attribute<Layout>);
  provide("MatmulDescCreate MatmulDescDestroy", create_product, destroy<Product>);
  provide("MatmulDescSetAttribute MatmulDescGetAttribute", set_attribute<Product>, get_attribute<Product>);
  provide("MatmulPreferenceCreate MatmulPreferenceDestroy", create<Preference>, destroy<Preference>);
  provide("MatmulPreferenceSetAttribute MatmulPreferenceGetAttribute", set_attribute<Preference>, get_attribute<Preference>);
}

SIM_FIND_FUNCTION(const char* name) { return provided(name + strlen("hipblasLt")); }

}  // namespace sim::library
