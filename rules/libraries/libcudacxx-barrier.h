#include <new>

#include "atomic_stand_ins.h"

namespace cuda {

template <thread_scope Scope, class Completion = hipport::mbarrier::NoCompletion> class barrier {
  static constexpr int scope = Scope == thread_scope_block ? hipport::mbarrier::block : __HIP_MEMORY_SCOPE_SYSTEM;
  mutable uint64_t state;
  [[no_unique_address]] Completion completion;

 public:
  using arrival_token = uint64_t;

  barrier() = default;
  barrier(const barrier&) = delete;
  __host__ __device__ barrier(ptrdiff_t expected, Completion function = Completion())
      : state(hipport::mbarrier::fresh(expected)), completion(function) {}
  __host__ __device__ friend void init(barrier* place, ptrdiff_t expected) { new (place) barrier(expected); }
  __host__ __device__ friend void init(barrier* place, ptrdiff_t expected, Completion function) {
    new (place) barrier(expected, function);
  }
  __host__ __device__ static constexpr ptrdiff_t(max)() { return Scope == thread_scope_block ? (1 << 20) - 1 : INT32_MAX; }

  __host__ __device__ arrival_token arrive(ptrdiff_t count = 1) { return hipport::mbarrier::arrive<scope>(&state, count, 0, completion); }
  __host__ __device__ void arrive_and_drop() { hipport::mbarrier::arrive<scope>(&state, 1, 1, completion); }
  __host__ __device__ void arrive_and_wait() { wait(arrive()); }
  __host__ __device__ void wait(arrival_token&& token) const { wait_parity(hipport::mbarrier::parity_of(token)); }
  __host__ __device__ void wait_parity(bool parity) const { hipport::mbarrier::wait<scope>(&state, parity); }
};

namespace device {
HIPPORT_DEVICE uint64_t* barrier_native_handle(barrier<thread_scope_block>& all) { return reinterpret_cast<uint64_t*>(&all); }
}  // namespace device

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  __host__ __device__ explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};

}  // namespace cuda

// A copy is done when its call returns, so a barrier or a pipeline has nothing to track.
namespace hipport {
namespace copies {

template <size_t Alignment> HIPPORT_DEVICE void copy(void* to, const void* from, cuda::aligned_size_t<Alignment> bytes, size_t rank, size_t threads) {
  constexpr size_t step = Alignment < 16 ? Alignment : 16;
  for (size_t at = rank * step; at < bytes; at += threads * step) {
    __builtin_memcpy(__builtin_assume_aligned(static_cast<char*>(to) + at, step),
                     __builtin_assume_aligned(static_cast<const char*>(from) + at, step), step);
  }
}
HIPPORT_DEVICE void copy(void* to, const void* from, size_t bytes, size_t rank, size_t threads) {
  if (threads == 1) __builtin_memcpy(to, from, bytes);
  else copy(to, from, cuda::aligned_size_t<1>(bytes), rank, threads);
}

}  // namespace copies
}  // namespace hipport

namespace cuda {

template <class Size, class Tracker> HIPPORT_DEVICE void memcpy_async(void* to, const void* from, Size bytes, Tracker&) {
  hipport::copies::copy(to, from, bytes, 0, 1);
}
template <class Group, class Size, class Tracker>
HIPPORT_DEVICE void memcpy_async(const Group& group, void* to, const void* from, Size bytes, Tracker&) {
  hipport::copies::copy(to, from, bytes, group.thread_rank(), group.size());
}

}  // namespace cuda
