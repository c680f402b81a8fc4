namespace hipport {
namespace named_barrier {

__device__ uint64_t dispatch_id() __asm__("llvm.amdgcn.dispatch.id");

// A barrier counts its arrivals in the low 12 bits of its state, and how often it has opened in the 12 above.
constexpr uint32_t one_phase = 1 << 12, states = 1 << 24;

// Nothing clears shared memory when a block starts. So a state is stored scrambled, with a key that is the block's own,
// and what an earlier block or kernel has left reads as a fresh barrier.
struct Cell {
  uint64_t* word;
  uint64_t key;

  static constexpr uint64_t odd = 0x9e3779b97f4a7c15, inverse = 0xf1de83e19937733d;
  HIPPORT_DEVICE explicit Cell(unsigned id) {
    __shared__ uint64_t words[16];
    word = &words[id % 16];
    key = mixed(mixed(mixed(mixed(mixed(odd, dispatch_id()), uint64_t(__builtin_amdgcn_dispatch_ptr())), blockIdx.x), blockIdx.y), blockIdx.z);
  }
  static HIPPORT_DEVICE uint64_t mixed(uint64_t key, uint64_t more) { return (key ^ key >> 29 ^ more) * odd; }

  HIPPORT_DEVICE uint64_t load() const { return __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP); }
  HIPPORT_DEVICE uint32_t state_in(uint64_t stored) const {
    const uint64_t state = (stored ^ key) * inverse;
    return state < states ? uint32_t(state) : 0;
  }
  HIPPORT_DEVICE bool replace(uint64_t& stored, uint32_t state) const {
    return __hip_atomic_compare_exchange_strong(word, &stored, state * odd ^ key, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED,
                                                __HIP_MEMORY_SCOPE_WORKGROUP);
  }
};

// Returns the phase in which the caller arrived. An aligned instruction counts a whole warp, as CUDA does.
HIPPORT_DEVICE uint32_t arrive(unsigned id, unsigned threads, bool is_aligned) {
  const Cell cell(id);
  const unsigned present = activemask(), leader = __builtin_ctz(present), count = is_aligned ? 32 : __builtin_popcount(present);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  uint32_t state = 0;
  if (lane_id() == leader) {
    for (uint64_t stored = cell.load();;) {
      state = cell.state_in(stored);
      const bool opens = state % one_phase + count >= threads;
      if (cell.replace(stored, opens ? (state / one_phase + 1) * one_phase % states : state + count)) break;
    }
  }
  return shfl(present, state / one_phase, leader);
}

HIPPORT_DEVICE void sync(unsigned id, unsigned threads, bool is_aligned) {
  const uint32_t phase = arrive(id, threads, is_aligned);
  const Cell cell(id);
  while (cell.state_in(cell.load()) / one_phase == phase) __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

}  // namespace named_barrier
}  // namespace hipport
