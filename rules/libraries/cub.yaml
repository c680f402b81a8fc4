id: cub
kind: shim
summary: CUB is hipCUB, with warps of 32 lanes.
reason: >
  hipCUB's warp classes default to the width of the wavefront, where CUDA code gives each 32 threads
  their own storage. Its block and device algorithms must go on seeing the real width.
file: cub.h
into: cub/cub.cuh
headers:
  cub/cub.cuh: ""
  cub/*: ""
replaces-bundled: true
needs: [vote-helpers, syncwarp-helper]
examples:
  match:
    - |
      #include <cub/block/block_reduce.cuh>
      #include <cub/warp/warp_reduce.cuh>
      using namespace cub;
      __global__ void totals(float* v) {
        __shared__ WarpReduce<float>::TempStorage for_warps[4];
        __shared__ cub::BlockReduce<float, 128>::TempStorage for_block;
        v[0] = cub::WarpReduce<float>(for_warps[threadIdx.x / 32]).Sum(v[threadIdx.x]);
        v[1] = BlockReduce<float, 128>(for_block).Sum(v[threadIdx.x]);
      }
    - |
      #include <cub/device/device_reduce.cuh>
      struct Pair { float a, b; };
      __host__ __device__ Pair operator+(Pair x, Pair y) { return {x.a + y.a, x.b + y.b}; }
      cudaError_t total(Pair* in, Pair* out, size_t& bytes) { return cub::DeviceReduce::Sum(nullptr, bytes, in, out, 9); }
    - |
      #include <cub/cub.cuh>
      struct Cell { int row; float weight; };
      struct ByRow {
        __host__ __device__ ::cuda::std::tuple<int&, float&> operator()(Cell& c) const { return {c.row, c.weight}; }
      };
      void order(size_t& bytes, Cell* from, Cell* to, int n) { cub::DeviceRadixSort::SortKeys(0, bytes, from, to, n, ByRow{}, 0); }
      __global__ void order_in_block(Cell* all) {
        using Sort = cub::BlockRadixSort<Cell, 64, 1>;
        __shared__ Sort::TempStorage storage;
        Cell own[1] = {all[threadIdx.x]};
        Sort(storage).SortDescending(own, ByRow{});
        all[threadIdx.x] = own[0];
      }
    - |
      #include <cub/device/device_segmented_reduce.cuh>
      struct Moment {
        float mass;
        __device__ Moment(float mass = 0) : mass(mass) {}
        __device__ Moment operator+(const Moment& other) const { return mass + other.mass; }
      };
      void totals(size_t& bytes, Moment* from, Moment* to, int* starts) {
        cub::DeviceSegmentedReduce::Sum(nullptr, bytes, from, to, 9, starts, starts + 1);
      }
  ignore: ["int cube(int x);"]
---
id: cub-macros
kind: shim
summary: CUB's macros.
reason: hipCUB has a few of them under other names, and lacks the rest.
file: cub-macros.h
into: cub/cub.cuh
provides:
  [CUB_ALIGN, CUB_CAT, CUB_CAT_, CUB_DEPRECATED, CUB_INCLUDE_DEVICE_CODE, CUB_INCLUDE_HOST_CODE, CUB_IS_DEVICE_CODE,
   CUB_IS_HOST_CODE, CUB_LOG_SMEM_BANKS, CUB_MAJOR_VERSION, CUB_MAX_DEVICES, CUB_MINOR_VERSION, CUB_NAMESPACE_BEGIN,
   CUB_NAMESPACE_END, CUB_NS_POSTFIX, CUB_NS_PREFIX, CUB_NS_QUALIFIER, CUB_PATCH_NUMBER, CUB_PREVENT_MACRO_SUBSTITUTION,
   CUB_PTX_ARCH, CUB_PTX_LOG_SMEM_BANKS, CUB_PTX_SMEM_BANKS, CUB_RUNTIME_FUNCTION, CUB_SMEM_BANKS, CUB_STATIC_ASSERT,
   CUB_SUBMINOR_VERSION, _CubLog]
examples:
  match:
    - |
      #include <cub/util_arch.cuh>
      CUB_RUNTIME_FUNCTION inline int tiles(int n) { return CUB_PTX_ARCH ? 0 : n / 32; }
  ignore: ["#include <cub/cub.cuh>"]
---
id: cub-utilities
kind: shim
summary: CUB's small helpers for devices, streams and barriers.
reason: hipCUB lacks them.
into: cub/cub.cuh
code: |
  namespace cub {

  inline int CurrentDevice() { int device = -1; return hipGetDevice(&device) == hipSuccess ? device : -1; }
  inline int DeviceCount() { int count = -1; return hipGetDeviceCount(&count) == hipSuccess ? count : -1; }
  inline hipError_t SyncStream(hipStream_t stream) { return hipStreamSynchronize(stream); }
  class SwitchDevice {
    const int earlier_ = CurrentDevice();

   public:
    SwitchDevice(int device) { (void)hipSetDevice(device); }
    ~SwitchDevice() { (void)hipSetDevice(earlier_); }
  };

  template <class A, class B> struct Equals { enum { VALUE = std::is_same<A, B>::value, NEGATE = !VALUE }; };
  template <class T, int Count> struct ArrayWrapper { T array[Count]; };

  HIPPORT_DEVICE int CTA_SYNC_AND(int predicate) { return __syncthreads_and(predicate); }
  HIPPORT_DEVICE int CTA_SYNC_OR(int predicate) { return __syncthreads_or(predicate); }
  HIPPORT_DEVICE void ThreadTrap() { __builtin_trap(); }

  }  // namespace cub
provides: [CurrentDevice, DeviceCount, SyncStream, SwitchDevice, Equals, ArrayWrapper, CTA_SYNC_AND, CTA_SYNC_OR, ThreadTrap]
examples:
  match:
    - |
      #include <cub/cub.cuh>
      cudaError_t finish(int device) { cub::SwitchDevice there(device); return cub::SyncStream(0); }
  ignore: ["int DeviceCount();"]
---
id: cub-includes-libcudacxx
kind: shim
summary: CUB's headers bring in libcu++, as in CUDA.
reason: Programs use cuda::std::tuple and cuda::maximum with no include of their own.
into: cub/cub.cuh
needs: [libcudacxx-stand-ins, libcudacxx-algorithms, libcudacxx-numbers]
code: "#include <cuda/stand_ins.h>"
provides: [cuda::std, cuda::minimum, cuda::maximum, cuda::ceil_div, cuda::round_up, cuda::proclaim_return_type]
examples:
  match:
    - |
      #include <cub/cub.cuh>
      __device__ int larger(int a, int b) { return cuda::maximum<>{}(a, cuda::std::plus<>{}(a, b)); }
  ignore: ["#include <cub/cub.cuh>"]
---
id: cub-includes-thrust
kind: shim
summary: CUB's headers bring in Thrust's iterators, as in CUDA.
reason: Programs pass them to CUB with no include of their own.
into: cub/cub.cuh
code: |
  #include <thrust/iterator/constant_iterator.h>
  #include <thrust/iterator/counting_iterator.h>
  #include <thrust/iterator/discard_iterator.h>
  #include <thrust/iterator/transform_iterator.h>
provides:
  [thrust::constant_iterator, thrust::make_constant_iterator, thrust::counting_iterator, thrust::make_counting_iterator,
   thrust::discard_iterator, thrust::make_discard_iterator, thrust::transform_iterator, thrust::make_transform_iterator]
examples:
  match:
    - |
      #include <cub/cub.cuh>
      int third() { return thrust::counting_iterator<int>(0)[2]; }
  ignore: ["#include <cub/cub.cuh>"]
---
id: cub-part-missing
kind: lint
summary: A part of CUB that hipCUB lacks.
reason: hipCUB has neither CUB's inner layers nor what came after CUDA 12.9.
severity: error
where:
  namespace: cub
names:
  [BlockRadixRankMatchEarlyCounts, DeviceTopK, PtxVersion, PtxVersionUncached, RadixRankAlgorithm, ThreadExit,
   WarpMatchAlgorithm]
message: "`cub::$NAME` is not in hipCUB"
help: Use Thrust or a kernel of your own under `#if defined(USE_ROCM)`, or suppress this if your ROCm has it.
examples:
  match:
    - code: |
        #include <cub/cub.cuh>
        int architecture() { int version = 0; cub::PtxVersion(version); return version; }
      compilers: [nvcc]
  ignore: ["struct DeviceTopK { static void MaxKeys(int); }; void best() { DeviceTopK::MaxKeys(1); }"]
