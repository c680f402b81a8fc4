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
  ignore: ["int cube(int x);"]
---
id: cub-part-missing
kind: lint
summary: A part of CUB that the hipCUB of ROCm 6.4 lacks.
reason: hipCUB follows CUB 2.5. A later ROCm may have it.
severity: error
where:
  namespace: cub
names:
  [BlockRadixRankMatchEarlyCounts, ChainedPolicy, DeviceFor, DeviceMerge, DeviceTopK, DeviceTransform, PtxVersion,
   PtxVersionUncached, RadixRankAlgorithm, ScanBySegmentOp, SwitchDevice, ThreadExit, WarpMatchAlgorithm]
message: "`cub::$NAME` is not in the hipCUB of ROCm 6.4"
help: Use Thrust or a kernel of your own under `#if defined(USE_ROCM)`, or suppress this if your ROCm has it.
examples:
  match:
    - code: |
        #include <cub/cub.cuh>
        template <class Step> cudaError_t each(int n, Step step) { return cub::DeviceFor::Bulk(n, step); }
      compilers: [nvcc]
  ignore: ["struct DeviceFor { static void Bulk(int); }; void each() { DeviceFor::Bulk(1); }"]
