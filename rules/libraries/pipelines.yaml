id: pipeline-primitives
kind: shim
summary: An asynchronous copy into shared memory is a plain one, so there is nothing to wait for.
reason: HIP has no such copies.
headers:
  cuda_pipeline_primitives.h: ""
  cuda_pipeline.h: ""
into: cuda_pipeline_primitives.h
code: |
  HIPPORT_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
    __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), bytes - zeros);
    __builtin_memset(static_cast<char*>(to) + bytes - zeros, 0, zeros);
  }
  HIPPORT_DEVICE void __pipeline_commit() {}
  HIPPORT_DEVICE void __pipeline_wait_prior(size_t) {}
needs: [device-qualifier]
provides: [__pipeline_memcpy_async, __pipeline_commit, __pipeline_wait_prior]
examples:
  match:
    - |
      #include <cuda_pipeline.h>
      __device__ void fetch(int4* to, const int4* from) {
        __pipeline_memcpy_async(to, from, 16), __pipeline_commit(), __pipeline_wait_prior(0);
      }
  ignore: ["#include <cuda_runtime.h>"]
---
id: libcudacxx-pipeline
kind: shim
summary: cuda::pipeline, for one thread or for a whole block. Its copies are plain ones.
reason: HIP has no asynchronous copies into shared memory.
file: libcudacxx-pipeline.h
into: cuda/pipeline
headers:
  cuda/pipeline: ""
replaces-bundled: true
needs: [libcudacxx-atomic-stand-ins, device-qualifier]
examples:
  match:
    - |
      #include <cuda/pipeline>
      __device__ void fetch(float* to, const float* from) {
        auto pipe = cuda::make_pipeline();
        pipe.producer_acquire(), cuda::memcpy_async(to, from, cuda::aligned_size_t<4>(8), pipe), pipe.producer_commit();
        cuda::pipeline_consumer_wait_prior<0>(pipe);
      }
  ignore: ["#include <cuda/atomic>"]
---
id: split-barrier
kind: lint
summary: Some threads of a block wait for others.
reason: Two warps may share a wavefront, in which neither can run ahead of the other.
severity: error
names: [barrier, latch, pipeline_role, counting_semaphore, binary_semaphore]
where:
  namespace: cuda
  undeclared: true
message: "`cuda::$NAME` is not ported, since a warp that waits for another can hang its wavefront"
help: In the ROCm build, let all threads take each role in turn, with `__syncthreads()` between.
examples:
  match:
    - code: "__device__ void wait(cuda::barrier<cuda::thread_scope_block>& all) { all.arrive_and_wait(); }"
      compilers: []
  ignore:
    - "__device__ void barrier() { __syncthreads(); }"
    - "namespace cuda { void barrier(); } void wait() { cuda::barrier(); }"
