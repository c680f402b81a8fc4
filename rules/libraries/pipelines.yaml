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
  HIPPORT_DEVICE void __pipeline_arrive_on(uint64_t*) {}
needs: [device-qualifier]
provides: [__pipeline_memcpy_async, __pipeline_commit, __pipeline_wait_prior, __pipeline_arrive_on]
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
summary: cuda::pipeline, for one thread or for a group, with or without roles. Its copies are plain ones.
reason: HIP has no asynchronous copies into shared memory.
file: libcudacxx-pipeline.h
into: cuda/pipeline
headers:
  cuda/pipeline: ""
replaces-bundled: true
needs: [libcudacxx-barrier]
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
id: libcudacxx-barrier
kind: shim
summary: cuda::barrier, and the copies that complete at one. They are plain copies.
reason: ROCm has no barrier at which arriving and waiting are separate steps.
file: libcudacxx-barrier.h
into: cuda/barrier
headers:
  cuda/barrier: ""
replaces-bundled: true
needs: [libcudacxx-atomic-stand-ins, device-qualifier, mbarrier-helpers]
examples:
  match:
    - |
      #include <cuda/barrier>
      __device__ void fetch(float* to, const float* from, cuda::barrier<cuda::thread_scope_block>& all) {
        cuda::memcpy_async(to, from, sizeof(float), all);
        all.wait(all.arrive());
      }
  ignore: ["#include <cuda/atomic>"]
---
id: barrier-primitives
kind: shim
summary: The C functions for a barrier at which arriving and waiting are separate steps.
reason: HIP has no such barrier.
headers:
  cuda_awbarrier_primitives.h: ""
into: cuda_awbarrier_primitives.h
code: |
  typedef uint64_t __mbarrier_t, __mbarrier_token_t;
  __host__ __device__ inline uint32_t __mbarrier_maximum_count() { return (1 << 20) - 1; }
  HIPPORT_DEVICE void __mbarrier_init(__mbarrier_t* barrier, uint32_t count) { *barrier = hipport::mbarrier::fresh(count); }
  HIPPORT_DEVICE void __mbarrier_inval(__mbarrier_t*) {}
  HIPPORT_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) { return hipport::mbarrier::arrive(barrier); }
  HIPPORT_DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) { return hipport::mbarrier::arrive(barrier, 1, 1); }
  HIPPORT_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) { return hipport::mbarrier::pending(token); }
  HIPPORT_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) { return hipport::mbarrier::has_passed(barrier, parity); }
  HIPPORT_DEVICE bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
    return __mbarrier_test_wait_parity(barrier, hipport::mbarrier::parity_of(token));
  }
  HIPPORT_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity, uint32_t) { return __mbarrier_test_wait_parity(barrier, parity); }
  HIPPORT_DEVICE bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token, uint32_t) { return __mbarrier_test_wait(barrier, token); }
needs: [device-qualifier, mbarrier-helpers]
provides:
  [__mbarrier_t, __mbarrier_token_t, __mbarrier_maximum_count, __mbarrier_init, __mbarrier_inval, __mbarrier_arrive,
   __mbarrier_arrive_and_drop, __mbarrier_token_pending_count, __mbarrier_test_wait, __mbarrier_test_wait_parity,
   __mbarrier_try_wait, __mbarrier_try_wait_parity]
examples:
  match:
    - |
      #include <cuda_awbarrier_primitives.h>
      __device__ void leave(__mbarrier_t* all) { __mbarrier_arrive_and_drop(all); }
  ignore: ["#include <cuda_runtime.h>"]
---
id: split-barrier
kind: lint
summary: Some threads of a block wait for others at a cuda::barrier.
reason: Two warps may share a wavefront, in which neither can run ahead of the other.
severity: warning
names: [barrier]
where:
  namespace: cuda
  undeclared: true
message: "`cuda::$NAME` is ported, but a wait hangs if a thread that has yet to arrive is on another branch in the same wavefront"
help: Give threads different roles only in whole runs of 64. `hipport run` stops at such a deadlock.
examples:
  match:
    - |
      #include <cuda/barrier>
      __device__ void wait(cuda::barrier<cuda::thread_scope_block>& all) { all.arrive_and_wait(); }
  ignore:
    - "__device__ void barrier() { __syncthreads(); }"
    - "namespace cuda { void barrier(); } void wait() { cuda::barrier(); }"
---
id: semaphore-unported
kind: lint
reported-as: split-barrier
summary: A thread waits at a latch or a semaphore.
reason: Two warps may share a wavefront, in which neither can run ahead of the other.
severity: error
names: [latch, counting_semaphore, binary_semaphore]
where:
  namespace: cuda
  undeclared: true
message: "`cuda::$NAME` is not ported, since a thread that waits for another can hang its wavefront"
help: In the ROCm build, let all threads take each role in turn, with `__syncthreads()` between.
examples:
  match:
    - code: "__device__ void wait(cuda::latch<cuda::thread_scope_block>& all) { all.arrive_and_wait(); }"
      compilers: []
  ignore:
    - "namespace cuda { void latch(); } void wait() { cuda::latch(); }"
