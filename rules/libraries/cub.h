#if defined(HIPCUB_CONFIG_HPP_)
#include <hipcub/hipcub.hpp>
#define HIPPORT_NATIVE(name) ::hipcub::name
#define HIPPORT_CUB cub  // hipCUB was included earlier, so only `cub::` can have the names below.
#else
// hipCUB keeps its own versions of these for itself: it is read with their names changed, which frees them.
#define HIPPORT_NATIVE(name) ::hipcub::Native##name
#define HIPPORT_CUB hipcub
#define BlockRadixSort NativeBlockRadixSort
#define DeviceRadixSort NativeDeviceRadixSort
#define DeviceReduce NativeDeviceReduce
#define DeviceSegmentedReduce NativeDeviceSegmentedReduce
#if !defined(HIPPORT_NATIVE_WARP)
#define WarpExchange NativeWarpExchange
#define WarpLoad NativeWarpLoad
#define WarpMergeSort NativeWarpMergeSort
#define WarpReduce NativeWarpReduce
#define WarpScan NativeWarpScan
#define WarpStore NativeWarpStore
#define BlockLoad NativeBlockLoad
#define BlockStore NativeBlockStore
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
#endif
#include <hipcub/hipcub.hpp>
#undef BlockRadixSort
#undef DeviceRadixSort
#undef DeviceReduce
#undef DeviceSegmentedReduce
#undef WarpExchange
#undef WarpLoad
#undef WarpMergeSort
#undef WarpReduce
#undef WarpScan
#undef WarpStore
#undef BlockLoad
#undef BlockStore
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
#endif

#include <cfloat>  // CUB includes these, and programs rely on it.
#include <climits>
#include <memory>
#include <tuple>

namespace cub {
using namespace ::hipcub;
}  // namespace cub

// A build may ask for CUB inside a namespace of its own.
#if defined(THRUST_CUB_WRAPPED_NAMESPACE)
namespace THRUST_CUB_WRAPPED_NAMESPACE { namespace cub = ::cub; }
#elif defined(CUB_WRAPPED_NAMESPACE)
namespace CUB_WRAPPED_NAMESPACE { namespace cub = ::cub; }
#elif defined(CUB_NS_PREFIX)
CUB_NS_PREFIX namespace cub { using namespace ::cub; } CUB_NS_POSTFIX
#endif

namespace hipport {

// hipCUB starts a sum from a value that it makes on the host, and for DeviceReduce from the integer 0.
// A type with a constructor may allow neither, so its start is only marked here, and made on the device.
template <class Start, class Total> class PartialSum {
  union { char nothing_; Total total_; };
  bool is_start_;

 public:
  __host__ __device__ PartialSum() : nothing_(), is_start_(true) {}
  template <class T> __host__ __device__ PartialSum(const T& term) : total_(term), is_start_(false) {}
  __host__ __device__ Total total() const { return is_start_ ? Total(Start{}) : total_; }
  __host__ __device__ operator Start() const { return total(); }
  __host__ __device__ PartialSum operator+(const PartialSum& other) const { return total() + other.total(); }
};
template <class In, class Out> struct Summation {
  using Input = typename std::iterator_traits<In>::value_type;
  using Output = typename std::iterator_traits<Out>::value_type;
  using Start = std::conditional_t<std::is_void<Output>::value, Input, Output>;
  using Total = std::decay_t<decltype(std::declval<Start>() + std::declval<Input>())>;
  using Partial = std::conditional_t<std::is_trivially_default_constructible<Total>::value, Total, PartialSum<Start, Total>>;

  __host__ __device__ Partial operator()(const Partial& a, const Partial& b) const { return a + b; }
};

// A radix sort's decomposer returns a cuda::std::tuple, where rocPRIM wants a tuple of its own.
template <class Decomposer> struct RocprimDecomposer {
  Decomposer decomposer;

  template <class... T> __host__ __device__ static rocprim::tuple<T...> converted(rocprim::tuple<T...> t) { return t; }
  template <template <class...> class Tuple, class... T>
  __host__ __device__ static rocprim::tuple<T...> converted(Tuple<T...> t) {
    return elements<rocprim::tuple<T...>>(t, std::index_sequence_for<T...>());
  }
  template <class Result, class Tuple, size_t... I>
  __host__ __device__ static Result elements(Tuple& t, std::index_sequence<I...>) {
    using std::get;
    return Result(get<I>(t)...);
  }
  template <class Key> __host__ __device__ auto operator()(Key& key) const { return converted(decomposer(key)); }
};
template <class T, class = std::enable_if_t<std::is_class<T>::value && !std::is_convertible<T, int>::value>>
__host__ __device__ RocprimDecomposer<T> for_rocprim(T decomposer, int) { return {decomposer}; }
template <class T> __host__ __device__ T& for_rocprim(T& other, long) { return other; }

}  // namespace hipport

namespace HIPPORT_CUB {

struct DeviceReduce : HIPPORT_NATIVE(DeviceReduce) {
  template <class In, class Out, class Count>
  static hipError_t Sum(void* scratch, size_t& bytes, In in, Out out, Count count, hipStream_t stream = 0, bool = false) {
    using Of = hipport::Summation<In, Out>;
    return rocprim::reduce(scratch, bytes, in, out, typename Of::Partial{}, count, Of(), stream);
  }
};
struct DeviceSegmentedReduce : HIPPORT_NATIVE(DeviceSegmentedReduce) {
  template <class In, class Out, class Offsets>
  static hipError_t Sum(void* scratch, size_t& bytes, In in, Out out, int segments, Offsets begins, Offsets ends,
                        hipStream_t stream = 0, bool = false) {
    using Of = hipport::Summation<In, Out>;
    return rocprim::segmented_reduce(scratch, bytes, in, out, segments, begins, ends, Of(), typename Of::Partial{}, stream);
  }
};

// These have the signatures of hipCUB's overloads that take a decomposer, and so hide just those.
#define HIPPORT_LIST(...) __VA_ARGS__
#define HIPPORT_DECOMPOSED(Name, Types, parameters, arguments)                                                   \
  template <HIPPORT_LIST Types, class Count, class Parts>                                                        \
  static auto Name(void* scratch, size_t& bytes, HIPPORT_LIST parameters, Count count, Parts parts, int begin,   \
                   int end, hipStream_t stream = 0)                                                              \
      -> std::enable_if_t<!std::is_convertible<Parts, int>::value, hipError_t> {                                 \
    return Native::Name(scratch, bytes, HIPPORT_LIST arguments, count, hipport::for_rocprim(parts, 0), begin, end, stream); \
  }                                                                                                              \
  template <HIPPORT_LIST Types, class Count, class Parts>                                                        \
  static auto Name(void* scratch, size_t& bytes, HIPPORT_LIST parameters, Count count, Parts parts,              \
                   hipStream_t stream = 0) -> std::enable_if_t<!std::is_convertible<Parts, int>::value, hipError_t> { \
    return Native::Name(scratch, bytes, HIPPORT_LIST arguments, count, hipport::for_rocprim(parts, 0), stream);  \
  }
#define HIPPORT_DEVICE_SORTS(Keys, Pairs)                                                                        \
  using Native::Keys;                                                                                            \
  using Native::Pairs;                                                                                           \
  HIPPORT_DECOMPOSED(Keys, (class K), (const K* in, K* out), (in, out))                                          \
  HIPPORT_DECOMPOSED(Keys, (class K), (DoubleBuffer<K>& keys), (keys))                                           \
  HIPPORT_DECOMPOSED(Pairs, (class K, class V), (const K* in, K* out, const V* from, V* to), (in, out, from, to)) \
  HIPPORT_DECOMPOSED(Pairs, (class K, class V), (DoubleBuffer<K>& keys, DoubleBuffer<V>& values), (keys, values))
struct DeviceRadixSort : HIPPORT_NATIVE(DeviceRadixSort) {
  using Native = HIPPORT_NATIVE(DeviceRadixSort);
  HIPPORT_DEVICE_SORTS(SortKeys, SortPairs)
  HIPPORT_DEVICE_SORTS(SortKeysDescending, SortPairsDescending)
};
#undef HIPPORT_DEVICE_SORTS
#undef HIPPORT_DECOMPOSED
#undef HIPPORT_LIST

#define HIPPORT_BLOCK_SORT(Name) \
  template <class... Rest> __device__ void Name(Key (&keys)[Items], Rest&&... rest) { Native::Name(keys, hipport::for_rocprim(rest, 0)...); }
template <class Key, int X, int Items, class Value = NullType, int Bits = 4, bool Memoize = true,
          BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS, hipSharedMemConfig Banks = hipSharedMemBankSizeFourByte,
          int Y = 1, int Z = 1, int Arch = 0>
struct BlockRadixSort : HIPPORT_NATIVE(BlockRadixSort)<Key, X, Items, Value, Bits, Memoize, Scan, Banks, Y, Z> {
  using Native = HIPPORT_NATIVE(BlockRadixSort)<Key, X, Items, Value, Bits, Memoize, Scan, Banks, Y, Z>;
  __device__ BlockRadixSort() {}
  __device__ BlockRadixSort(typename Native::TempStorage& storage) : Native(storage) {}
  HIPPORT_BLOCK_SORT(Sort)
  HIPPORT_BLOCK_SORT(SortDescending)
  HIPPORT_BLOCK_SORT(SortBlockedToStriped)
  HIPPORT_BLOCK_SORT(SortDescendingBlockedToStriped)
};
#undef HIPPORT_BLOCK_SORT

#if !defined(HIPPORT_NATIVE_WARP)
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

#define CUB_WARP_THREADS(arch) 32
#define CUB_PTX_WARP_THREADS 32
#define CUB_LOG_WARP_THREADS(arch) 5
#define CUB_PTX_LOG_WARP_THREADS 5
#endif

}  // namespace
#undef HIPPORT_CUB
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
