id: atomic-never-zeroed
kind: lint
summary: A kernel accumulates into device memory that nothing has set.
reason: Fresh memory often happens to hold zeros on NVIDIA GPUs. ROCm hands out what was there before.
severity: warning
analysis: atomic-never-zeroed
anchors: [cudaMalloc, cudaMallocAsync, cudaMallocManaged]
where: {unless-enabled: zero-filled-memory}
message: nothing sets `$NAME` before `$OTHER` accumulates into it, and fresh memory on AMD GPUs holds junk
help: Clear it with `cudaMemset`, or list `zero-filled-memory` under the `enable` setting.
examples:
  match:
    - |
      __global__ void add_up(const int* in, int* total) { atomicAdd(total, in[threadIdx.x]); }
      int* sum(const int* in) {
        int* total;
        cudaMalloc(&total, sizeof(int));
        add_up<<<1, 64>>>(in, total);
        return total;
      }
  ignore:
    - |
      __global__ void add_up(const int* in, int* total) { atomicAdd(total, in[threadIdx.x]); }
      int* sum(const int* in) {
        int* total;
        cudaMalloc(&total, sizeof(int));
        cudaMemset(total, 0, sizeof(int));
        add_up<<<1, 64>>>(in, total);
        return total;
      }
---
id: atomic-managed
kind: lint
summary: atomicMin or atomicMax on managed memory.
reason: Ports to gfx90a have reported that such updates are lost, while those of a compare-and-swap loop are not.
severity: warning
analysis: atomic-managed
anchors: [cudaMallocManaged, atomicMin, atomicMax, atomicMin_system, atomicMax_system]
alongside: [cudaMallocManaged, __managed__]
message: "`$NAME` is managed memory, in which AMD GPUs can lose the updates of `atomicMin` and `atomicMax`"
help: Keep the result in memory from `cudaMalloc`, or loop on `atomicCAS`.
examples:
  match:
    - |
      __global__ void find_top(const int* in, int* top) { atomicMax(top, in[threadIdx.x]); }
      int* largest(const int* in) {
        int* top;
        cudaMallocManaged(&top, sizeof(int));
        *top = 0;
        find_top<<<1, 64>>>(in, top);
        return top;
      }
  ignore:
    - |
      __global__ void find_top(const int* in, int* top) { atomicMax(top, in[threadIdx.x]); }
      void largest(int* top) {
        int* in;
        cudaMallocManaged(&in, 256);
        find_top<<<1, 64>>>(in, top);
      }
---
id: atomic-order
kind: lint
summary: Floating-point atomics in a file that compares results tightly.
reason: AMD GPUs add in another order, which changes the last bits.
severity: note
analysis: atomic-order
anchors: [atomicAdd, atomicAdd_block, atomicAdd_system]
message: AMD GPUs add into `$NAME` in another order, so the sum may miss the tight comparison on line $OTHER
help: Allow for rounding that grows with the number of terms.
examples:
  match:
    - |
      __global__ void add_up(const float* in, float* total) { atomicAdd(total, in[threadIdx.x]); }
      bool agrees(float a, float b) { return fabsf(a - b) < 1e-7f; }
  ignore:
    - |
      __global__ void add_up(const int* in, int* total) { atomicAdd(total, in[threadIdx.x]); }
      bool agrees(float a, float b) { return fabsf(a - b) < 1e-7f; }
---
id: async-pageable-lifetime
kind: lint
summary: Pageable memory dies while an asynchronous copy may still use it.
reason: CUDA stages pageable memory before the call returns. ROCm may read it later.
severity: warning
analysis: async-pageable
anchors:
  [cudaMemcpyAsync, cudaMemcpy2DAsync, cudaMemcpyToSymbolAsync, cuMemcpyHtoDAsync, cuMemcpyDtoHAsync]
message: "`$NAME` $OTHER with no wait for this copy; on AMD GPUs the copy may not have finished by then"
help: Synchronise the stream first, or use `cudaMemcpy`.
examples:
  match:
    - |
      void upload(float* device, int n, cudaStream_t stream) {
        float* staging = new float[n]();
        cudaMemcpyAsync(device, staging, n * sizeof(float), cudaMemcpyHostToDevice, stream);
        delete[] staging;
      }
  ignore:
    - |
      void upload(float* device, int n, cudaStream_t stream) {
        float* staging = new float[n]();
        cudaMemcpyAsync(device, staging, n * sizeof(float), cudaMemcpyHostToDevice, stream);
        cudaStreamSynchronize(stream);
        delete[] staging;
      }
---
id: callback-calls-runtime
kind: lint
summary: A stream callback calls the runtime.
reason: CUDA forbids that too, but usually just returns an error. ROCm waits for the stream, which waits for the callback.
severity: warning
analysis: runtime-in-callback
anchors: [cudaLaunchHostFunc, cudaStreamAddCallback, cuLaunchHostFunc, cuStreamAddCallback, CUDART_CB, CUDA_CB, fn]
alongside:
  [cudaLaunchHostFunc, cudaStreamAddCallback, cuLaunchHostFunc, cuStreamAddCallback, CUDART_CB, CUDA_CB, cudaHostNodeParams]
message: "`$NAME` calls the runtime from a stream callback, which deadlocks on AMD GPUs"
help: Only signal another thread from the callback, and make the call there.
examples:
  match:
    - |
      void release(void* buffer) { cudaFree(buffer); }
      void release_after(cudaStream_t stream, void* buffer) { cudaLaunchHostFunc(stream, release, buffer); }
  ignore:
    - |
      void mark(void* done) { *static_cast<int*>(done) = 1; }
      void mark_after(cudaStream_t stream, int* done) { cudaLaunchHostFunc(stream, mark, done); cudaFree(0); }
---
id: destroyed-twice
kind: lint
summary: A handle or buffer is released twice.
reason: CUDA mostly answers with an error code. HIP's handles are plain pointers, so it can crash.
severity: warning
analysis: destroyed-twice
anchors:
  [cudaFree, cudaFreeHost, cudaFreeArray, cudaStreamDestroy, cudaEventDestroy, cudaDestroyTextureObject,
   cudaDestroySurfaceObject, cudaGraphDestroy, cudaGraphExecDestroy, cublasDestroy, cufftDestroy, cusparseDestroy,
   curandDestroyGenerator, cusolverDnDestroy]
message: "`$NAME` was already released on line $OTHER; ROCm can crash on that, or fail the next call that is checked"
help: Delete one of the two calls. Was this one meant for another variable?
examples:
  match:
    - |
      void finish(cudaEvent_t start, cudaEvent_t stop) {
        cudaEventDestroy(start);
        cudaEventDestroy(start);
      }
  ignore:
    - |
      void renew(cudaEvent_t event) {
        cudaEventDestroy(event);
        cudaEventCreate(&event);
        cudaEventDestroy(event);
      }
---
id: radix-sort-bits
kind: lint
summary: A device-wide radix sort starts above bit 0.
reason: Ports have reported wrong orders from hipCUB for such bit ranges.
severity: warning
analysis: radix-sort-bits
anchors: [SortKeys, SortPairs, SortKeysDescending, SortPairsDescending]
message: "`$NAME` starts at bit `$OTHER`, and hipCUB has been seen to sort such ranges wrongly"
help: Shift the keys so that the range starts at bit 0, or check the result on an AMD GPU.
examples:
  match:
    - code: |
        #include <cub/cub.cuh>
        void by_high_half(void* scratch, size_t bytes, const unsigned* in, unsigned* out, int n) {
          cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, n, 16, 32);
        }
      compilers: []
  ignore:
    - |
      void by_low_half(void* scratch, size_t bytes, const unsigned* in, unsigned* out, int n) {
        cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, n, 0, 16);
      }
---
id: unaligned-scratch
kind: lint
summary: CUB's scratch memory is carved out of a larger buffer.
reason: CUB aligns the pointer that it is given. hipCUB expects it to be aligned already.
severity: note
analysis: unaligned-scratch
anchors: [DeviceRadixSort, DeviceSegmentedRadixSort, DeviceScan, DeviceReduce, DeviceSelect, DeviceMergeSort]
message: hipCUB gives wrong results unless `$NAME` is aligned
help: Round the offset up to a multiple of 256 bytes.
examples:
  match:
    - code: |
        #include <cub/cub.cuh>
        void offsets(char* pool, size_t used, size_t bytes, int* v, int n) {
          cub::DeviceScan::ExclusiveSum(pool + used, bytes, v, v, n);
        }
      compilers: []
  ignore:
    - void offsets(char* pool, size_t bytes, int* v, int n) { cub::DeviceScan::ExclusiveSum(pool + 512, bytes, v, v, n); }
