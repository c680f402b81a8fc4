// hipFFT. FFTW transforms a tight copy of each signal, in double precision.
#include <hipfft/hipfft.h>

#include <array>

#include "model.h"

namespace sim::library {

template <class Result = void, class... Arguments>
Result fftw(const char* name, Arguments... arguments) {
  static void* library = open_library("HIPPORT_FFTW", {"libfftw3.so.3"});
  return call<Result>(library, "FFTW; install it (libfftw3-double3 in Debian), or name it in HIPPORT_FFTW", name, arguments...);
}

// Slowest first. A transform of fewer dimensions has ones in front.
using Shape = std::array<int64_t, 3>;

struct Layout {
  Shape embedding;
  int64_t stride, distance;
};

struct Plan {
  int type = 0;  // until it is made
  Shape lengths;
  int64_t batches;
  bool has_layouts;
  Layout in, out;
  hipStream_t stream = nullptr;
};

bool reads_reals(int type) { return type == HIPFFT_R2C || type == HIPFFT_D2Z; }
bool writes_reals(int type) { return type == HIPFFT_C2R || type == HIPFFT_Z2D; }
bool is_single(int type) { return type == HIPFFT_C2C || type == HIPFFT_R2C || type == HIPFFT_C2R; }

// The input or the output of a plan.
struct Side {
  Side(const Plan& plan, bool is_input, const void* address, bool in_place) : shape(plan.lengths) {
    const bool is_real = is_input ? reads_reals(plan.type) : writes_reals(plan.type);
    const int64_t halved = shape[2] / 2 + 1;
    if (is_input ? writes_reals(plan.type) : reads_reals(plan.type)) shape[2] = halved;
    // In place, each row of reals has room for its complex numbers.
    const Shape usual = {shape[0], shape[1], is_real && in_place ? 2 * halved : shape[2]};
    layout = !plan.has_layouts ? Layout{usual, 1, usual[0] * usual[1] * usual[2]} : is_input ? plan.in : plan.out;
    const int type = is_single(plan.type) ? (is_real ? HIP_R_32F : HIP_C_32F) : (is_real ? HIP_R_64F : HIP_C_64F);
    first_plane = {is_input ? "the input" : "the output", type, address, size_t(shape[2]), size_t(shape[1]), size_t(layout.stride),
                   size_t(layout.stride * layout.embedding[2])};
  }

  Strided plane(int64_t batch, int64_t index) const {
    return first_plane.moved(batch * layout.distance + index * layout.embedding[1] * first_plane.column_step);
  }
  size_t size() const { return shape[0] * shape[1] * shape[2]; }

  Shape shape;
  Layout layout;
  Strided first_plane;
};

template <class In, class Out>
void transform(const Plan& plan, const void* from, void* to, int direction) {
  const Side in(plan, true, from, from == to), out(plan, false, to, from == to);
  // All is read before any is written, since the two may overlap.
  std::vector<In> signals;
  for (int64_t batch = 0; batch < plan.batches; batch++)
    for (int64_t index = 0; index < in.shape[0]; index++) {
      const std::vector<In> plane = in.plane(batch, index).read<In>();
      signals.insert(signals.end(), plane.begin(), plane.end());
    }
  std::vector<In> signal(in.size());
  std::vector<Out> result(out.size());
  constexpr unsigned kEstimate = 1 << 6;
  const int n[] = {int(plan.lengths[0]), int(plan.lengths[1]), int(plan.lengths[2])};
  void* steps = !kIsComplex<In>    ? fftw<void*>("fftw_plan_dft_r2c", 3, n, signal.data(), result.data(), kEstimate)
                : !kIsComplex<Out> ? fftw<void*>("fftw_plan_dft_c2r", 3, n, signal.data(), result.data(), kEstimate)
                                   : fftw<void*>("fftw_plan_dft", 3, n, signal.data(), result.data(), direction, kEstimate);
  const size_t plane_size = out.shape[1] * out.shape[2];
  for (int64_t batch = 0; batch < plan.batches; batch++) {
    std::copy_n(&signals[batch * signal.size()], signal.size(), signal.begin());
    fftw("fftw_execute", steps);
    for (int64_t index = 0; index < out.shape[0]; index++)
      out.plane(batch, index).write(std::vector<Out>(&result[index * plane_size], &result[index * plane_size] + plane_size));
  }
  fftw("fftw_destroy_plan", steps);
}

Status execute_any(const Plan* plan, const void* from, void* to, int direction) {
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_PLAN, plan != nullptr);
  SIM_REFUSE_UNLESS(HIPFFT_EXEC_FAILED, plan->type && from && to);
  const int type = plan->type;
  const bool is_complex = !reads_reals(type) && !writes_reals(type);
  SIM_REFUSE_UNLESS(HIPFFT_EXEC_FAILED, !is_complex || direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD);
  const auto run = is_complex          ? transform<DoubleComplex, DoubleComplex>
                   : reads_reals(type) ? transform<double, DoubleComplex>
                                       : transform<DoubleComplex, double>;
  return enqueue(plan->stream, [=, plan = *plan] { run(plan, from, to, direction); }) ? HIPFFT_SUCCESS : HIPFFT_EXEC_FAILED;
}

template <int type>
Status execute(const Plan* plan, const void* from, void* to, int direction) {
  // Some versions refuse this, and others run the plan on the wrong data.
  if (plan && plan->type && plan->type != type) stop_at_unmodelled("with a plan of another type");
  return execute_any(plan, from, to, direction);
}

template <class Int>
Status make_many(Plan* plan, int rank, const Int* n, const Int* in_embedding, Int in_stride, Int in_distance, const Int* out_embedding,
                 Int out_stride, Int out_distance, int type, Int batches, size_t* workspace) {
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_PLAN, plan != nullptr);
  SIM_REFUSE_UNLESS(HIPFFT_NOT_IMPLEMENTED, reads_reals(type) || writes_reals(type) || type == HIPFFT_C2C || type == HIPFFT_Z2Z);
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_VALUE, rank >= 1 && rank <= 3 && n && !in_embedding == !out_embedding);
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_VALUE, in_stride >= 0 && in_distance >= 0 && out_stride >= 0 && out_distance >= 0);
  const auto padded = [=](const Int* given) {
    Shape shape = {1, 1, 1};
    return given ? (std::copy_n(given, rank, shape.end() - rank), shape) : shape;
  };
  const Plan made = {type, padded(n), batches, bool(in_embedding), {padded(in_embedding), in_stride, in_distance},
                     {padded(out_embedding), out_stride, out_distance}, plan->stream};
  const auto least = [](const Shape& shape) { return *std::min_element(shape.begin(), shape.end()); };
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_SIZE, least(made.lengths) > 0 && batches > 0);
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_SIZE, least(made.in.embedding) >= 0 && least(made.out.embedding) >= 0);
  if (workspace) *workspace = kTokenWorkspace;
  return *plan = made, HIPFFT_SUCCESS;
}

Status make_tight(Plan* plan, std::initializer_list<int> n, int type, int batches, size_t* workspace) {
  return make_many<int>(plan, n.size(), n.begin(), nullptr, 1, 0, nullptr, 1, 0, type, batches, workspace);
}

Status make_1d(Plan* plan, int x, int type, int batches, size_t* workspace) { return make_tight(plan, {x}, type, batches, workspace); }
Status make_2d(Plan* plan, int x, int y, int type, size_t* workspace) { return make_tight(plan, {x, y}, type, 1, workspace); }
Status make_3d(Plan* plan, int x, int y, int z, int type, size_t* workspace) { return make_tight(plan, {x, y, z}, type, 1, workspace); }

// The Xt form names the types of the data in place of the transform's.
Status make_typed(Plan* plan, int rank, const long long* n, const long long* in_embedding, long long in_stride, long long in_distance,
                  int in_type, const long long* out_embedding, long long out_stride, long long out_distance, int out_type,
                  long long batches, size_t* workspace, int execution) {
  static const std::map<std::array<int, 3>, int> kTransforms = {
      {{HIP_C_32F, HIP_C_32F, HIP_C_32F}, HIPFFT_C2C}, {{HIP_C_64F, HIP_C_64F, HIP_C_64F}, HIPFFT_Z2Z},
      {{HIP_R_32F, HIP_C_32F, HIP_C_32F}, HIPFFT_R2C}, {{HIP_R_64F, HIP_C_64F, HIP_C_64F}, HIPFFT_D2Z},
      {{HIP_C_32F, HIP_R_32F, HIP_C_32F}, HIPFFT_C2R}, {{HIP_C_64F, HIP_R_64F, HIP_C_64F}, HIPFFT_Z2D}};
  const auto found = kTransforms.find({in_type, out_type, execution});
  if (found == kTransforms.end()) stop_at_unmodelled("with these data types");
  return make_many(plan, rank, n, in_embedding, in_stride, in_distance, out_embedding, out_stride, out_distance, found->second, batches,
                   workspace);
}

Status create_plan(Plan** made) {
  SIM_REFUSE_UNLESS(HIPFFT_INVALID_VALUE, made != nullptr);
  return *made = new Plan, HIPFFT_SUCCESS;
}

// The four families of calls that take the same description of a transform.
template <auto make, class... Description>
void provide_plans(const std::string& kind) {
  const auto plan = [](Plan** made, Description... given) -> Status { return create_plan(made) ?: make(*made, given..., nullptr); };
  const auto size = [](Plan*, Description... given, size_t* bytes) -> Status {
    Plan trial;
    return make(&trial, given..., bytes);
  };
  const auto estimate = [](Description... given, size_t* bytes) -> Status {
    Plan trial;
    return make(&trial, given..., bytes);
  };
  provide("MakePlan" + kind + " Plan" + kind + " GetSize" + kind + " Estimate" + kind, make, +plan, +size, +estimate);
}

template <class Int>
void provide_many(const char* kind) {
  provide_plans<make_many<Int>, int, const Int*, const Int*, Int, Int, const Int*, Int, Int, int, Int>(kind);
}

Status destroy_plan(Plan* plan) { return delete plan, HIPFFT_SUCCESS; }

SIM_PROVIDES(transforms) {
  provide_plans<make_1d, int, int, int>("1d"), provide_plans<make_2d, int, int, int>("2d");
  provide_plans<make_3d, int, int, int, int>("3d"), provide_many<int>("Many"), provide_many<long long>("Many64");
  provide("Create Destroy SetStream GetSize", create_plan, destroy_plan, set<&Plan::stream>, workspace_at<1>());
  provide("XtMakePlanMany XtExec", make_typed, execute_any);
  provide("SetAutoAllocation SetWorkArea", accept);
  provide("ExecC2C ExecR2C ExecC2R", execute<HIPFFT_C2C>, execute<HIPFFT_R2C>, execute<HIPFFT_C2R>);
  provide("ExecZ2Z ExecD2Z ExecZ2D", execute<HIPFFT_Z2Z>, execute<HIPFFT_D2Z>, execute<HIPFFT_Z2D>);
}

SIM_FIND_FUNCTION(const char* name) { return provided(name + strlen("hipfft")); }

}  // namespace sim::library
