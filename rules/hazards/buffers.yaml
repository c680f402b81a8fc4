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
id: callback-calls-runtime
kind: lint
summary: A stream callback calls the runtime.
reason: >
  CUDA forbids that too, but just returns an error. ROCm waits for the stream, which waits for the callback. The
  free-in-callback fix covers frees and waits, except in a graph's host nodes.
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
      void fetch(void* on_device) { int n; cudaMemcpy(&n, on_device, sizeof n, cudaMemcpyDeviceToHost); }
      void fetch_after(cudaStream_t stream, void* buffer) { cudaLaunchHostFunc(stream, fetch, buffer); }
  ignore:
    - |
      void release(void* buffer) { cudaFree(buffer); }
      void release_after(cudaStream_t stream, void* buffer) { cudaLaunchHostFunc(stream, release, buffer); }
    - |
      void mark(void* done) { *static_cast<int*>(done) = 1; }
      void mark_after(cudaStream_t stream, int* done) { cudaLaunchHostFunc(stream, mark, done); cudaFree(0); }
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
