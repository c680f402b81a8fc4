id: warp-synchronous
kind: lint
summary: Lanes that read each other's stores need a barrier in between.
reason: >
  Neither vendor promises that this works. Unless the memory is volatile, clang may do every read first and drop
  stores; if it is, the code still depends on the lanes staying in step. `convert` puts a barrier for the warp before
  each step, which costs no instruction. It reports steps that lie inside one macro or statement, and values that other warps read.
severity: warning
analysis: warp-synchronous
anchors: [__shared__, volatile, threadIdx, thread_rank, tid, lane]
fixes: {barrier: HIPPORT_SYNCWARP();}
message: lanes pass values through `$NAME` with no barrier; on AMD GPUs the compiler may move a read ahead of the neighbour's store
help: Put `__syncwarp()` between the store and the read, or `__syncthreads()` if other warps read it too.
examples:
  match:
    - |
      __device__ void finish_sum(volatile float* partial, int tid) {
        partial[tid] += partial[tid + 16];
        partial[tid] += partial[tid + 8];
        partial[tid] += partial[tid + 4];
      }
    - |
      struct WarpSum {
        volatile float* cells;
        __device__ void finish(int t) {
          cells[t] += cells[t + 16];
          cells[t] += cells[t + 8];
        }
      };
  ignore:
    - |
      __global__ void product(const int* in, int* out) {
        __shared__ int partial[128];
        partial[threadIdx.x] = in[threadIdx.x];
        __syncthreads();
        for (unsigned gap = 64; gap > 0; gap /= 2) {
          if (threadIdx.x < gap) partial[threadIdx.x] *= partial[threadIdx.x + gap];
          __syncthreads();
        }
        *out = partial[0];
      }
---
id: temp-storage-reuse
kind: lint
summary: CUB's TempStorage needs a barrier before it is used again.
reason: >
  CUB asks for one but often gets by without. hipCUB's algorithms use their storage in another order. `convert` adds the
  barrier where every thread is sure to reach it, and reports the rest.
severity: warning
analysis: storage-reused
anchors: [TempStorage]
fixes: {barrier: HIPPORT_SYNCWARP();, block-barrier: __syncthreads();}
message: "`$NAME` is used again with no barrier since $OTHER; on AMD GPUs a fast wavefront overwrites what a slow one still reads"
help: Call `__syncthreads()` between the two uses, or give each its own storage.
examples:
  match:
    - |
      #include <cub/cub.cuh>
      __global__ void moments(const float* in, float* out) {
        using Reduce = cub::BlockReduce<float, 128>;
        __shared__ Reduce::TempStorage storage;
        const float v = in[threadIdx.x];
        const float sum = Reduce(storage).Sum(v);
        const float squares = Reduce(storage).Sum(v * v);
        if (threadIdx.x == 0) *out = squares - sum * sum;
      }
  ignore:
    - |
      #include <cub/cub.cuh>
      __global__ void moments(const float* in, float* out) {
        using Reduce = cub::BlockReduce<float, 128>;
        __shared__ Reduce::TempStorage storage;
        const float sum = Reduce(storage).Sum(in[threadIdx.x]);
        __syncthreads();
        *out = sum + Reduce(storage).Sum(1.0f);
      }
---
id: shared-never-zeroed
kind: lint
summary: An atomic adds to shared memory that nothing has set.
reason: It holds whatever the last block left there.
severity: note
analysis: shared-never-cleared
anchors: [atomicAdd, atomicAdd_block, atomicSub, atomicInc, atomicOr, atomicMin, atomicMax]
alongside: [__shared__]
message: "`$NAME` is shared memory that nothing has set, and on AMD GPUs it does not start as zeros"
help: Clear it first, with a `__syncthreads()` after.
examples:
  match:
    - |
      __global__ void count(const int* in, int* out) {
        __shared__ int bins[32];
        atomicAdd(&bins[in[threadIdx.x] % 32], 1);
        __syncthreads();
        out[threadIdx.x] = bins[threadIdx.x];
      }
  ignore:
    - |
      __global__ void count(const int* in) {
        __shared__ int bins[32];
        bins[threadIdx.x] = 0;
        __syncthreads();
        atomicAdd(&bins[in[threadIdx.x] % 32], 1);
      }
---
id: shared-memory-limit
kind: lint
summary: A block asks for more than 64 KiB of shared memory.
reason: Most AMD GPUs have no more, so the launch fails.
severity: warning
analysis: shared-memory-limit
anchors: [cudaFuncAttributeMaxDynamicSharedMemorySize, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, __shared__]
message: this asks for $NAME bytes of shared memory, and most AMD GPUs have 65536 for a block
help: Choose the tile's size from `cudaDevAttrMaxSharedMemoryPerBlockOptin`, or use a smaller one under `#if defined(USE_ROCM)`.
examples:
  match:
    - |
      __global__ void big_tile(float*) {}
      cudaError_t configure() {
        return cudaFuncSetAttribute(big_tile, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 * 1024);
      }
  ignore:
    - |
      __global__ void big_tile(float*) {}
      cudaError_t configure() {
        return cudaFuncSetAttribute(big_tile, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10);
      }
---
id: shared-memory-opt-in
kind: lint
summary: A kernel opts in to an amount of shared memory that the source does not tell.
reason: Only more than 48 KiB needs that, and most AMD GPUs end at 64.
severity: note
analysis: shared-memory-opt-in
anchors: [cudaFuncAttributeMaxDynamicSharedMemorySize, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES]
message: if this asks for more than 64 KiB of shared memory, the launch fails on most AMD GPUs
help: Compare the size with `cudaDevAttrMaxSharedMemoryPerBlockOptin`, and have a smaller tile to fall back on.
examples:
  match:
    - |
      __global__ void any_tile(float*) {}
      cudaError_t configure(int bytes) {
        return cudaFuncSetAttribute(any_tile, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
      }
  ignore:
    - |
      cudaError_t configure(const void* kernel, const cudaDeviceProp& gpu) {
        return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, gpu.sharedMemPerBlockOptin);
      }
