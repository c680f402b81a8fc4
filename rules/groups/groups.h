#include <hip/hip_cooperative_groups.h>

namespace hipport {
namespace groups {
namespace detail {

HIPPORT_DEVICE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
HIPPORT_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
HIPPORT_DEVICE unsigned long long block_count() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
HIPPORT_DEVICE unsigned long long block_rank() {
  return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

// The caller's aligned run of `size` lanes.
HIPPORT_DEVICE unsigned tile_lanes(unsigned size) { return ~0u >> (32 - size) << (lane_id() & ~(size - 1)); }

// The position of set bit number `rank`, counted from 0.
HIPPORT_DEVICE unsigned nth_lane(unsigned lanes, unsigned rank) {
  unsigned lane = 0;
  for (unsigned step = 16; step != 0; step /= 2) {
    if (__popc(lanes & ((1u << (lane + step)) - 1)) <= rank) lane += step;
  }
  return lane;
}

}  // namespace detail

// Any kind of group. Where the kind is known, the classes below hide these members with faster ones.
class thread_group {
 public:
  enum Kind { kLanes, kWarps, kBlock, kGrid };

  HIPPORT_DEVICE explicit thread_group(Kind kind, unsigned lanes = 0) : kind_(kind), lanes_(lanes) {}
  HIPPORT_DEVICE Kind kind() const { return kind_; }
  HIPPORT_DEVICE unsigned lanes() const { return lanes_; }

  HIPPORT_DEVICE unsigned long long size() const { return num_threads(); }
  HIPPORT_DEVICE unsigned long long num_threads() const {
    if (kind_ == kLanes) return __popc(lanes_);
    if (kind_ == kWarps) return warps_ * 32;
    return detail::block_size() * (kind_ == kGrid ? detail::block_count() : 1);
  }
  HIPPORT_DEVICE unsigned long long thread_rank() const {
    if (kind_ == kLanes) return __popc(lanes_ & lanemask_lt());
    if (kind_ == kWarps) return detail::rank_in_block() % (warps_ * 32);
    return detail::rank_in_block() + (kind_ == kGrid ? detail::block_rank() * detail::block_size() : 0);
  }
  HIPPORT_DEVICE void sync() const {
    if (kind_ == kLanes) syncwarp();
    if (kind_ == kWarps) sync_warps();
    if (kind_ == kBlock) __syncthreads();
    if (kind_ == kGrid) ::cooperative_groups::this_grid().sync();
  }

 protected:
  // The hardware has no barrier for part of a block, so the threads count their arrivals.
  HIPPORT_DEVICE void sync_warps() const {
    __threadfence_block();
    const unsigned round = atomicAdd(arrivals_, 1u) / (warps_ * 32);
    while (__hip_atomic_load(arrivals_, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) / (warps_ * 32) == round) {
      __builtin_amdgcn_s_sleep(1);
    }
    __threadfence_block();
  }

  Kind kind_;
  unsigned lanes_, warps_ = 0;
  unsigned* arrivals_ = nullptr;
};

class grid_group : public thread_group {
 public:
  struct arrival_token {};

  HIPPORT_DEVICE grid_group() : thread_group(kGrid) {}
  static HIPPORT_DEVICE bool is_valid() { return ::cooperative_groups::this_grid().is_valid(); }
  static HIPPORT_DEVICE void sync() { ::cooperative_groups::this_grid().sync(); }
  static HIPPORT_DEVICE arrival_token barrier_arrive() { return {}; }
  static HIPPORT_DEVICE void barrier_wait(arrival_token&&) { sync(); }
  static HIPPORT_DEVICE unsigned long long num_blocks() { return detail::block_count(); }
  static HIPPORT_DEVICE unsigned long long block_rank() { return detail::block_rank(); }
  static HIPPORT_DEVICE unsigned long long num_threads() { return num_blocks() * detail::block_size(); }
  static HIPPORT_DEVICE unsigned long long size() { return num_threads(); }
  static HIPPORT_DEVICE unsigned long long thread_rank() {
    return block_rank() * detail::block_size() + detail::rank_in_block();
  }
  static HIPPORT_DEVICE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static HIPPORT_DEVICE dim3 group_dim() { return dim_blocks(); }
  static HIPPORT_DEVICE dim3 block_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPPORT_DEVICE dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static HIPPORT_DEVICE dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  HIPPORT_DEVICE thread_block() : thread_group(kBlock) {}
  static HIPPORT_DEVICE void sync() { __syncthreads(); }
  static HIPPORT_DEVICE arrival_token barrier_arrive() { return {}; }
  static HIPPORT_DEVICE void barrier_wait(arrival_token&&) { sync(); }
  static HIPPORT_DEVICE unsigned num_threads() { return detail::block_size(); }
  static HIPPORT_DEVICE unsigned size() { return num_threads(); }
  static HIPPORT_DEVICE unsigned thread_rank() { return detail::rank_in_block(); }
  static HIPPORT_DEVICE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPPORT_DEVICE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static HIPPORT_DEVICE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static HIPPORT_DEVICE dim3 group_dim() { return dim_threads(); }
};

// Any set of lanes of one warp. The masks that it returns have a bit for each rank, not for each lane.
class coalesced_group : public thread_group {
 public:
  HIPPORT_DEVICE explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(kLanes, lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}
  HIPPORT_DEVICE void sync() const { syncwarp(); }
  HIPPORT_DEVICE unsigned num_threads() const { return __popc(lanes_); }
  HIPPORT_DEVICE unsigned size() const { return num_threads(); }
  HIPPORT_DEVICE unsigned thread_rank() const { return __popc(lanes_ & lanemask_lt()); }
  HIPPORT_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
  HIPPORT_DEVICE unsigned meta_group_size() const { return meta_size_; }

  template <class T> HIPPORT_DEVICE T shfl(HIPPORT_MAYBE_UNSET T value, int rank) const {
    return hipport::detail::read_lane(value, detail::nth_lane(lanes_, rank & 31));
  }
  template <class T> HIPPORT_DEVICE T shfl_up(HIPPORT_MAYBE_UNSET T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T> HIPPORT_DEVICE T shfl_down(HIPPORT_MAYBE_UNSET T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }
  HIPPORT_DEVICE int any(int predicate) const { return hipport::any(lanes_, predicate); }
  HIPPORT_DEVICE int all(int predicate) const { return hipport::all(lanes_, predicate); }
  HIPPORT_DEVICE unsigned ballot(int predicate) const { return by_rank(hipport::ballot(lanes_, predicate)); }
  template <class T> HIPPORT_DEVICE unsigned match_any(T value) const {
    return by_rank(hipport::match_any(lanes_, value));
  }
  template <class T> HIPPORT_DEVICE unsigned match_all(T value, int& all_same) const {
    return by_rank(hipport::match_all(lanes_, value, &all_same));
  }

 private:
  HIPPORT_DEVICE unsigned by_rank(unsigned chosen) const {
    const unsigned first = __builtin_ctz(lanes_), run = lanes_ >> first;
    if ((run & (run + 1)) == 0) return chosen >> first;  // No gaps, as in every tile.
    unsigned ranks = 0;
    for (; chosen != 0; chosen &= chosen - 1) ranks |= 1u << __popc(lanes_ & ~chosen & (chosen - 1));
    return ranks;
  }

  unsigned meta_rank_, meta_size_;
};

namespace detail {

template <unsigned Size> class LaneTile : public coalesced_group {
 public:
  template <class Parent>
  HIPPORT_DEVICE LaneTile(const Parent&, unsigned meta_rank, unsigned meta_size)
      : coalesced_group(tile_lanes(Size), meta_rank, meta_size) {}
  static HIPPORT_DEVICE unsigned thread_rank() { return lane_id() % Size; }

  template <class T> HIPPORT_DEVICE T shfl(HIPPORT_MAYBE_UNSET T value, int rank) const {
    return hipport::detail::move_words<hipport::detail::word_at>(value, rank, Size);
  }
  template <class T> HIPPORT_DEVICE T shfl_up(HIPPORT_MAYBE_UNSET T value, unsigned delta) const {
    return hipport::detail::move_words<hipport::detail::word_along<true>>(value, delta, Size);
  }
  template <class T> HIPPORT_DEVICE T shfl_down(HIPPORT_MAYBE_UNSET T value, unsigned delta) const {
    return hipport::detail::move_words<hipport::detail::word_along<false>>(value, delta, Size);
  }
  template <class T> HIPPORT_DEVICE T shfl_xor(HIPPORT_MAYBE_UNSET T value, unsigned bits) const {
    return hipport::detail::move_words<hipport::detail::word_across>(value, bits, Size);
  }
};

// A tile of several warps. Its members talk through shared memory.
template <unsigned Size> class WarpTile : public thread_group {
 public:
  template <class Parent>
  HIPPORT_DEVICE WarpTile(const Parent& parent, unsigned meta_rank, unsigned meta_size)
      : thread_group(kWarps), meta_rank_(meta_rank), meta_size_(meta_size) {
    warps_ = Size / 32;
    arrivals_ = shared<unsigned>();
    parent.sync();
    if (thread_rank() == 0) *arrivals_ = 0;
    parent.sync();
  }
  HIPPORT_DEVICE void sync() const { sync_warps(); }
  static HIPPORT_DEVICE unsigned thread_rank() { return rank_in_block() % Size; }
  HIPPORT_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
  HIPPORT_DEVICE unsigned meta_group_size() const { return meta_size_; }

  // Each warp's `value`, as its lane `lane` has it, passed in order to `visit`.
  template <class T, class Visit> HIPPORT_DEVICE void for_each_warp(T value, unsigned lane, Visit visit) const {
    struct Slots { alignas(T) char bytes[Size / 32][sizeof(T)]; };
    Slots& slots = *shared<Slots>();
    if (lane_id() == lane) __builtin_memcpy(slots.bytes[thread_rank() / 32], &value, sizeof(T));
    sync();
    for (unsigned warp = 0; warp < Size / 32; ++warp) visit(warp, *reinterpret_cast<T*>(slots.bytes[warp]));
    sync();
  }
  template <class T> HIPPORT_DEVICE T shfl(HIPPORT_MAYBE_UNSET T value, unsigned rank) const {
    for_each_warp(value, rank % 32, [&](unsigned warp, const T& theirs) { if (warp == rank / 32) value = theirs; });
    return value;
  }
  HIPPORT_DEVICE int any(int predicate) const {
    int found = 0;
    for_each_warp(hipport::any(~0u, predicate), 0, [&](unsigned, int theirs) { found |= theirs; });
    return found;
  }
  HIPPORT_DEVICE int all(int predicate) const { return !any(!predicate); }

 private:
  template <class T> static HIPPORT_DEVICE T* shared() {
    __shared__ T one_for_each_tile[1024 / Size];
    return &one_for_each_tile[rank_in_block() / Size];
  }

  unsigned meta_rank_, meta_size_;
};

template <unsigned Size> using Tile = typename std::conditional<Size <= 32, LaneTile<Size>, WarpTile<Size>>::type;

}  // namespace detail

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public detail::Tile<Size> {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

 public:
  template <class Parent>
  HIPPORT_DEVICE thread_block_tile(const Parent& parent, unsigned meta_rank, unsigned meta_size)
      : detail::Tile<Size>(parent, meta_rank, meta_size) {}
  static __host__ __device__ constexpr unsigned num_threads() { return Size; }
  static __host__ __device__ constexpr unsigned size() { return Size; }
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  HIPPORT_DEVICE explicit thread_block_tile(const Parent& parent)
      : thread_block_tile<Size, void>(parent, parent.thread_rank() / Size, (parent.size() + Size - 1) / Size) {}
};

// Wide tiles bring their own shared memory.
template <unsigned... Sizes> struct block_tile_memory {};

HIPPORT_DEVICE grid_group this_grid() { return grid_group(); }
HIPPORT_DEVICE thread_block this_thread_block() { return thread_block(); }
template <unsigned... Sizes> HIPPORT_DEVICE thread_block this_thread_block(block_tile_memory<Sizes...>&) {
  return thread_block();
}
HIPPORT_DEVICE coalesced_group coalesced_threads() { return coalesced_group(activemask()); }
HIPPORT_DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>(thread_block(), 0, 1); }

template <unsigned Size, class Parent>
HIPPORT_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent);
}
HIPPORT_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  if (parent.size() <= size) return parent;
  const unsigned tile = parent.thread_rank() / size, end = (tile + 1) * size;
  unsigned lanes = parent.lanes() & (~0u << detail::nth_lane(parent.lanes(), tile * size));
  if (end < parent.size()) lanes &= (1u << detail::nth_lane(parent.lanes(), end)) - 1;
  return coalesced_group(lanes, tile, (parent.size() + size - 1) / size);
}
HIPPORT_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  if (parent.kind() == thread_group::kLanes) return tiled_partition(coalesced_group(parent.lanes()), size);
  const unsigned threads_left = detail::block_size() - (detail::rank_in_block() & ~31u);
  return tiled_partition(coalesced_group(threads_left < 32 ? (1u << threads_left) - 1 : ~0u), size);
}

template <class Group> HIPPORT_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> HIPPORT_DEVICE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group> HIPPORT_DEVICE auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

template <class Group, class Function, class... Args>
HIPPORT_DEVICE void invoke_one(const Group& group, Function&& function, Args&&... args) {
  if (group.thread_rank() == 0) function(static_cast<Args&&>(args)...);
}
template <class Group, class Function, class... Args>
HIPPORT_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Args&&... args) ->
    typename std::decay<decltype(function(static_cast<Args&&>(args)...))>::type {
  typename std::decay<decltype(function(static_cast<Args&&>(args)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Args&&>(args)...);
  return group.shfl(result, 0);
}

namespace experimental {
using groups::block_tile_memory;
using groups::this_thread_block;
using groups::tiled_partition;
}  // namespace experimental

}  // namespace groups
}  // namespace hipport

#if !defined(HIPPORT_NATIVE_WARP)
#define cooperative_groups hipport::groups
#endif
