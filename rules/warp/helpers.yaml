id: lane-helpers
kind: shim
summary: A warp is 32 lanes on every GPU. A 64-lane wavefront runs two of them.
reason: Every literal 32 in CUDA code then stays right, and one binary serves both widths.
file: lanes.h
needs: [device-qualifier]
provides:
  [hipport::lane_id, hipport::lanemask_eq, hipport::lanemask_lt, hipport::lanemask_le, hipport::lanemask_gt,
   hipport::lanemask_ge]
examples:
  match: ["__device__ unsigned voters() { return __activemask(); }"]
  ignore: ["__device__ unsigned lane() { return threadIdx.x % 32; }"]
---
id: vote-helpers
kind: shim
summary: Votes among the caller's 32 lanes.
reason: The warp-vote rule calls these.
file: vote.h
needs: [lane-helpers]
provides: [hipport::ballot, hipport::any, hipport::all, hipport::uni, hipport::activemask]
examples:
  match: ["__device__ int some(int p) { return __any_sync(~0u, p); }"]
  ignore: ["__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }"]
---
id: shuffle-helpers
kind: shim
summary: Shuffles among the caller's 32 lanes, for values of any type.
reason: The warp-shuffle rule calls these.
file: shuffle.h
needs: [lane-helpers]
provides: [hipport::shfl, hipport::shfl_up, hipport::shfl_down, hipport::shfl_xor]
examples:
  match: ["__device__ int first(short v) { return __shfl_sync(~0u, v, 0); }"]
  ignore: ["__device__ int some(int p) { return __any_sync(~0u, p); }"]
---
id: match-helpers
kind: shim
summary: Finds the lanes that hold equal values.
reason: The warp-match rule calls these.
file: match.h
needs: [shuffle-helpers, vote-helpers]
provides: [hipport::match_any, hipport::match_all]
examples:
  match: ["__device__ unsigned peers(double v) { return __match_any_sync(~0u, v); }"]
  ignore: ["__device__ int some(int p) { return __any_sync(~0u, p); }"]
---
id: reduce-helpers
kind: shim
summary: Reductions over the lanes of a mask.
reason: The warp-reduce rule calls these.
file: reduce.h
needs: [shuffle-helpers, vote-helpers]
provides:
  [hipport::reduce_add, hipport::reduce_min, hipport::reduce_max, hipport::reduce_and, hipport::reduce_or,
   hipport::reduce_xor]
examples:
  match: ["__device__ int least(int v) { return __reduce_min_sync(~0u, v); }"]
  ignore: ["__device__ int some(int p) { return __any_sync(~0u, p); }"]
---
id: syncwarp-helper
kind: shim
summary: Lanes already run in step. The fences keep the compiler from moving memory accesses across the barrier.
reason: The syncwarp rule calls this.
code: |
  namespace hipport {

  HIPPORT_DEVICE void syncwarp(unsigned long long /* mask */ = ~0u) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  }

  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::syncwarp]
examples:
  match: ["__device__ void wait() { __syncwarp(); }"]
  ignore: ["__device__ void wait() { __syncthreads(); }"]
---
id: legacy-helpers
kind: shim
summary: The shuffles and votes that take no mask.
reason: The warp-legacy rule calls these.
file: legacy.h
needs: [shuffle-helpers, vote-helpers]
provides: [hipport::legacy]
examples:
  match:
    - code: __device__ int first(int v) { return __shfl(v, 0); }
      compilers: [hipcc]
  ignore: ["__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }"]
---
id: half-headers-first
kind: shim
summary: These declare names that macros further down take over, so they are read first.
reason: Included after the macros, HIP's half and bfloat16 overloads would be renamed into hipport's helpers.
code: |
  #include <hip/hip_fp16.h>
  #include <hip/hip_bf16.h>
examples:
  match:
    - |
      #define CALL(f, v) f(~0u, v, 0)
      __device__ int first(int v) { return CALL(__shfl_sync, v); }
  ignore: ["__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }"]
---
id: amd-libraries-first
kind: shim
summary: AMD's libraries need HIP's own __shfl and __ballot, so the parts that call them are read first.
reason: >
  rocPRIM, which underlies hipCUB and rocThrust, is written for the real wavefront. It must not see
  the macros that give those names a 32-lane meaning.
code: |
  #include <hip/hip_cooperative_groups.h>
  #if __has_include(<rocprim/intrinsics.hpp>) && __cplusplus >= (HIP_VERSION_MAJOR < 7 ? 201402L : 201703L)
  #include <rocprim/intrinsics.hpp>
  #endif
needs: [half-headers-first]
examples:
  match:
    - code: |
        #define CALL(f, v) f(v, 0)
        __device__ int first(int v) { return CALL(__shfl, v); }
      compilers: [hipcc]
  ignore: ["__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }"]
