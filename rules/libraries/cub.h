#if defined(HIPPORT_NATIVE_WARP) || defined(HIPCUB_CONFIG_HPP_)
#include <hipcub/hipcub.hpp>
#define HIPPORT_NATIVE(name) ::hipcub::name
#else
// hipCUB keeps the real width for itself: it is read with these names changed, which frees them.
#define HIPPORT_NATIVE(name) ::hipcub::Native##name
#define WarpExchange NativeWarpExchange
#define WarpLoad NativeWarpLoad
#define WarpMergeSort NativeWarpMergeSort
#define WarpReduce NativeWarpReduce
#define WarpScan NativeWarpScan
#define WarpStore NativeWarpStore
#define BlockLoad NativeBlockLoad
#define BlockStore NativeBlockStore
#define DeviceReduce NativeDeviceReduce
#define LaneId NativeLaneId
#define WarpId NativeWarpId
#define WarpMask NativeWarpMask
#define LaneMaskLt NativeLaneMaskLt
#define LaneMaskLe NativeLaneMaskLe
#define LaneMaskGt NativeLaneMaskGt
#define LaneMaskGe NativeLaneMaskGe
#define WARP_ALL NativeWARP_ALL
#define WARP_ANY NativeWARP_ANY
#define WARP_BALLOT NativeWARP_BALLOT
#define WARP_SYNC NativeWARP_SYNC
#include <hipcub/hipcub.hpp>
#undef WarpExchange
#undef WarpLoad
#undef WarpMergeSort
#undef WarpReduce
#undef WarpScan
#undef WarpStore
#undef BlockLoad
#undef BlockStore
#undef DeviceReduce
#undef LaneId
#undef WarpId
#undef WarpMask
#undef LaneMaskLt
#undef LaneMaskLe
#undef LaneMaskGt
#undef LaneMaskGe
#undef WARP_ALL
#undef WARP_ANY
#undef WARP_BALLOT
#undef WARP_SYNC
#define HIPPORT_CUB_NAMES_FREED
#endif

#include <cfloat>  // CUB includes these, and programs rely on it.
#include <climits>
#include <memory>

namespace cub {
using namespace ::hipcub;
}  // namespace cub

#if !defined(HIPPORT_NATIVE_WARP)
#if defined(HIPPORT_CUB_NAMES_FREED)
namespace hipcub {
#else
namespace cub {  // hipCUB was included earlier, so only `cub::` can have these names.
#endif

template <class T, int Lanes = 32, int Arch = 0> using WarpReduce = HIPPORT_NATIVE(WarpReduce)<T, Lanes>;
template <class T, int Lanes = 32, int Arch = 0> using WarpScan = HIPPORT_NATIVE(WarpScan)<T, Lanes>;
template <class T, int Items, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Lanes = 32, int Arch = 0>
using WarpLoad = HIPPORT_NATIVE(WarpLoad)<T, Items, Algorithm, Lanes>;
template <class T, int Items, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 32, int Arch = 0>
using WarpStore = HIPPORT_NATIVE(WarpStore)<T, Items, Algorithm, Lanes>;
template <class T, int Items, int Lanes = 32, int Arch = 0, WarpExchangeAlgorithm Algorithm = WARP_EXCHANGE_SMEM>
using WarpExchange = HIPPORT_NATIVE(WarpExchange)<T, Items, Lanes, HIPCUB_ARCH, Algorithm>;
template <class Key, int Items, int Lanes = 32, class Value = NullType, int Arch = 0>
using WarpMergeSort = HIPPORT_NATIVE(WarpMergeSort)<Key, Items, Lanes, Value>;

// Transposing warp by warp needs whole wavefronts. Transposing the block gives the same result.
template <class T, int X, int Items, BlockLoadAlgorithm How = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1, int Arch = 0>
using BlockLoad = HIPPORT_NATIVE(BlockLoad)<
    T, X, Items, X * Y * Z % 64 != 0 && How == BLOCK_LOAD_WARP_TRANSPOSE ? BLOCK_LOAD_TRANSPOSE : How, Y, Z>;
template <class T, int X, int Items, BlockStoreAlgorithm How = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1, int Arch = 0>
using BlockStore = HIPPORT_NATIVE(BlockStore)<
    T, X, Items, X * Y * Z % 64 != 0 && How == BLOCK_STORE_WARP_TRANSPOSE ? BLOCK_STORE_TRANSPOSE : How, Y, Z>;

// hipCUB starts a sum from the integer 0, which a struct of the project's may not be made from.
struct DeviceReduce : HIPPORT_NATIVE(DeviceReduce) {
  template <class In, class Out, class Count>
  static hipError_t Sum(void* scratch, size_t& bytes, In in, Out out, Count count, hipStream_t stream = 0, bool = false) {
    using Given = typename std::iterator_traits<Out>::value_type;
    using Value = std::conditional_t<std::is_void<Given>::value, typename std::iterator_traits<In>::value_type, Given>;
    return Reduce(scratch, bytes, in, out, count, ::hipcub::Sum(), Value{}, stream);
  }
};

HIPPORT_DEVICE unsigned LaneId() { return hipport::lane_id(); }
HIPPORT_DEVICE unsigned WarpId() { return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32; }
template <int Lanes, int Arch = 0> __host__ __device__ inline unsigned WarpMask(unsigned logical_warp) {
  return ~0u >> (32 - Lanes) << (Lanes < 32 && (Lanes & (Lanes - 1)) == 0 ? logical_warp * Lanes : 0);
}
HIPPORT_DEVICE unsigned LaneMaskLt() { return hipport::lanemask_lt(); }
HIPPORT_DEVICE unsigned LaneMaskLe() { return hipport::lanemask_le(); }
HIPPORT_DEVICE unsigned LaneMaskGt() { return hipport::lanemask_gt(); }
HIPPORT_DEVICE unsigned LaneMaskGe() { return hipport::lanemask_ge(); }
HIPPORT_DEVICE int WARP_ALL(int predicate, unsigned mask) { return hipport::all(mask, predicate); }
HIPPORT_DEVICE int WARP_ANY(int predicate, unsigned mask) { return hipport::any(mask, predicate); }
HIPPORT_DEVICE int WARP_BALLOT(int predicate, unsigned mask) { return hipport::ballot(mask, predicate); }
HIPPORT_DEVICE void WARP_SYNC(unsigned) { hipport::syncwarp(); }

}  // namespace

#define CUB_WARP_THREADS(arch) 32
#define CUB_PTX_WARP_THREADS 32
#define CUB_LOG_WARP_THREADS(arch) 5
#define CUB_PTX_LOG_WARP_THREADS 5
#endif
#undef HIPPORT_NATIVE

#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_QUOTIENT_FLOOR(a, b) ((a) / (b))
#define CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#define CUB_ROUND_UP_NEAREST(a, b) (CUB_QUOTIENT_CEILING(a, b) * (b))
#define CUB_ROUND_DOWN_NEAREST(a, b) ((a) / (b) * (b))
#define CubDebug(status) HipcubDebug(status)
#define CubDebugExit(status) do { if (CubDebug(status) != hipSuccess) exit(1); } while (0)
#if defined(HIPCUB_CCCL_VERSION) && !defined(CUB_VERSION)
#define CUB_VERSION HIPCUB_CCCL_VERSION
#elif !defined(CUB_VERSION)
#define CUB_VERSION 200500  // The release that ROCm 6.4's Thrust and CUB follow.
#endif
