namespace hipport {
namespace mbarrier {

// A barrier is one word: its phase in the top bit, then how many arrivals a phase has, then how many are pending.
// A token is the word as an arrival found it.
constexpr uint64_t phase_bit = uint64_t(1) << 63;
constexpr int block = __HIP_MEMORY_SCOPE_WORKGROUP;
struct NoCompletion {
  __host__ __device__ void operator()() const {}
};

__host__ __device__ constexpr uint64_t fresh(uint32_t count) { return uint64_t(count) << 32 | count; }
__host__ __device__ constexpr uint32_t pending(uint64_t token) { return uint32_t(token); }

// The `leaving` arrivals are not expected in later phases.
template <int Scope = block, class Completion = NoCompletion>
__host__ __device__ inline uint64_t arrive(uint64_t* barrier, uint32_t count = 1, uint32_t leaving = 0, Completion&& complete = {}) {
  const uint64_t step = uint64_t(leaving) << 32 | count;
  const uint64_t token = __hip_atomic_fetch_add(barrier, 0 - step, __ATOMIC_ACQ_REL, Scope);
  if (pending(token) == count) {
    complete();
    __hip_atomic_fetch_add(barrier, phase_bit | ((token - step) & ~phase_bit) >> 32, __ATOMIC_RELEASE, Scope);
  }
#if defined(__HIP_DEVICE_COMPILE__)
  __builtin_amdgcn_wave_barrier();  // No lane may start to wait before the last one has ended the phase.
#endif
  return token;
}

template <int Scope = block> __host__ __device__ inline bool has_passed(uint64_t* barrier, bool parity) {
  return bool(__hip_atomic_load(barrier, __ATOMIC_ACQUIRE, Scope) & phase_bit) != parity;
}
template <int Scope = block> __host__ __device__ inline void wait(uint64_t* barrier, bool parity) {
  while (!has_passed<Scope>(barrier, parity)) {
#if defined(__HIP_DEVICE_COMPILE__)
    __builtin_amdgcn_s_sleep(1);
#endif
  }
}
__host__ __device__ constexpr bool parity_of(uint64_t token) { return token & phase_bit; }

}  // namespace mbarrier
}  // namespace hipport
