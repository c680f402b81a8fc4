id: divergent-collective
kind: lint
summary: A collective that names all 32 lanes runs where some of them are absent.
reason: >
  NVIDIA GPUs wait for the named lanes, and often still find a value in one that has left. On AMD GPUs
  nothing waits, and a lane that is not at the call gives zero. This is a note, because the source seldom shows
  whether a size always takes whole warps, or whether the result is used.
severity: note
analysis: divergent-collective
anchors:
  [__shfl_sync, __shfl_up_sync, __shfl_down_sync, __shfl_xor_sync, __ballot_sync, __any_sync, __all_sync, __uni_sync,
   __match_any_sync, __match_all_sync, __reduce_add_sync, __reduce_min_sync, __reduce_max_sync, __reduce_and_sync,
   __reduce_or_sync, __reduce_xor_sync, shfl, shfl_up, shfl_down, shfl_xor, reduce, inclusive_scan, exclusive_scan,
   Sum, Reduce]
through-calls: true
alongside: [threadIdx, thread_rank, tid, lane, lane_id, laneId, laneid, __shfl_sync, __shfl_down_sync, __shfl_xor_sync]
message: "`$NAME` needs the whole warp, but lanes can disagree on `$OTHER`; on AMD GPUs the absent ones give zero"
help: "Keep every lane alive up to here, and give those with no work a neutral value, such as `i < n ? in[i] : 0`."
examples:
  match:
    - |
      __global__ void row_totals(const float* in, float* out, int n) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i >= n) return;
        float v = in[i];
        for (int gap = 16; gap > 0; gap /= 2) v += __shfl_down_sync(0xffffffff, v, gap);
        if (threadIdx.x % 32 == 0) out[i / 32] = v;
      }
  ignore:
    - |
      __global__ void row_totals(const float* in, float* out, int rows) {
        const int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i / 32 >= rows) return;
        out[i] = __shfl_down_sync(0xffffffff, in[i], 1);
      }
---
id: partial-warp-collective
kind: lint
summary: A vote, or a read of earlier lanes, names all 32 lanes after the last ones may have left.
reason: >
  The port leaves the absent lanes out, as CUDA does with lanes that have exited. The answer differs only if
  the lanes that left are not the last ones, or go on to another collective.
severity: note
analysis: partial-warp-collective
anchors:
  [__shfl_sync, __shfl_up_sync, __shfl_down_sync, __shfl_xor_sync, __ballot_sync, __any_sync, __all_sync, __uni_sync,
   __match_any_sync, __match_all_sync, __reduce_add_sync, __reduce_min_sync, __reduce_max_sync, __reduce_and_sync,
   __reduce_or_sync, __reduce_xor_sync]
alongside: [threadIdx, thread_rank, tid, lane, lane_id, laneId, laneid, __shfl_sync, __shfl_down_sync, __shfl_xor_sync]
message: "`$NAME` names the whole warp, but lanes can disagree on `$OTHER`; on AMD GPUs only those present take part"
help: If that is what you mean, nothing needs to change. Otherwise keep every lane alive up to here.
examples:
  match:
    - |
      __global__ void flags(const int* in, unsigned* out, int n) {
        for (int i = threadIdx.x; i < n; i += blockDim.x) out[i / 32] = __ballot_sync(~0u, in[i]);
      }
  ignore:
    - |
      __global__ void flags(const int* in, unsigned* out, int n) {
        out[threadIdx.x / 32] = __ballot_sync(~0u, threadIdx.x < n && in[threadIdx.x]);
      }
---
id: collective-in-both-arms
kind: lint
summary: Lanes expect to meet in a collective that they reach through different arms of a branch.
reason: NVIDIA GPUs pair the two calls. AMD GPUs run one arm after the other, so each call sees only its own lanes.
severity: warning
analysis: collective-in-both-arms
anchors:
  [__shfl_sync, __shfl_up_sync, __shfl_down_sync, __shfl_xor_sync, __ballot_sync, __any_sync, __all_sync, __uni_sync,
   __match_any_sync, __match_all_sync, __reduce_add_sync, __reduce_min_sync, __reduce_max_sync, __reduce_and_sync,
   __reduce_or_sync, __reduce_xor_sync, shfl, shfl_up, shfl_down, shfl_xor, reduce, inclusive_scan, exclusive_scan,
   Sum, Reduce]
through-calls: true
alongside: [threadIdx, thread_rank, tid, lane, lane_id, laneId, laneid, __shfl_sync, __shfl_down_sync, __shfl_xor_sync]
message: "`$NAME` stands in both arms of the branch on `$OTHER`; AMD GPUs run them in turn, so the two calls never meet"
help: Choose the operands in the branch, and make one call after it.
examples:
  match:
    - |
      __global__ void trade(float* a, float* b) {
        if (threadIdx.x & 1) a[threadIdx.x] = __shfl_xor_sync(~0u, a[threadIdx.x], 1);
        else b[threadIdx.x] = __shfl_xor_sync(~0u, b[threadIdx.x], 1);
      }
  ignore:
    - |
      __global__ void halves(float* a) {
        if (threadIdx.x < 16) a[threadIdx.x] = __shfl_xor_sync(0x0000ffff, a[threadIdx.x], 1);
        else a[threadIdx.x] = __shfl_xor_sync(0xffff0000, a[threadIdx.x], 2);
      }
---
id: barrier-in-both-arms
kind: lint
summary: Threads expect to meet at a barrier that they reach through different arms of a branch.
reason: >
  An AMD wavefront runs one arm to its end before it starts the other, so what the second arm writes before
  its barrier comes after what the first reads.
severity: warning
analysis: collective-in-both-arms
anchors: [__syncwarp, __syncthreads]
alongside: [else, switch]
message: "`$NAME` stands in both arms of the branch on `$OTHER`; AMD GPUs run them in turn, so it orders nothing between them"
help: Split the branch in two, with one barrier between.
examples:
  match:
    - |
      __global__ void hand_over(volatile int* cell, int* out) {
        if (threadIdx.x == 1) { *cell = 7; __syncwarp(); }
        else { __syncwarp(); out[threadIdx.x] = *cell; }
      }
  ignore:
    - |
      __global__ void by_mode(int* out, int mode) {
        if (mode) { out[threadIdx.x] = 1; __syncthreads(); }
        else { __syncthreads(); out[threadIdx.x] = 2; }
      }
---
id: lane-spinlock
kind: lint
summary: Threads of one warp that spin on a lock must take it in turn.
reason: >
  The lanes of an AMD wavefront run in step, so the one that gets the lock cannot leave the loop before its waiters do.
  Where the code from taking the lock to giving it back can be seen, `convert` lets one lane run it at a time. Where the
  loop itself gives the lock back, `convert` keeps clang from moving that out of the loop. The rest is reported.
severity: warning
analysis: lane-spinlock
anchors:
  [atomicCAS, atomicCAS_block, atomicCAS_system, atomicExch, atomicExch_block, atomicExch_system, atomicOr, exchange,
   test_and_set, compare_exchange_weak, compare_exchange_strong, atomicAdd, atomicSub, atomicInc, atomicDec,
   atomicAdd_block, atomicSub_block, atomicInc_block, atomicDec_block, try_lock]
through-calls: true
alongside: [__device__, __global__, atomicCAS, atomicExch, try_lock]
fixes: {lanes-in-turn: HIPPORT_LANES_IN_TURN, warps-in-turn: HIPPORT_WARPS_IN_TURN, reconverge: HIPPORT_RECONVERGE}
message: threads of one warp can spin on `$NAME` here; on AMD GPUs the holder waits for them, and the kernel hangs
help: >
  Give the lock back in the block that takes it, with no barrier, collective, `break`, `continue` or directive between
  the two, and `hipport convert` makes the lanes take turns. Or replace the lock by atomics.
examples:
  match:
    - |
      __global__ void append(int* lock, volatile int* size, volatile int* items) {
        while (atomicCAS(lock, 0, 1) != 0) {}
        items[*size] = threadIdx.x;
        *size = *size + 1;
        __threadfence();
        atomicExch(lock, 0);
      }
  ignore:
    - |
      __device__ void multiply_into(int* target, int factor) {
        int seen = *target, expected;
        do {
          expected = seen;
          seen = atomicCAS(target, expected, expected * factor);
        } while (seen != expected);
      }
---
id: warp-spinlock
kind: lint
summary: Where one thread of each warp spins on a lock, the warps must take it in turn.
reason: >
  Two warps share a 64-lane wavefront and run in step, so the one that gets the lock cannot leave the loop before the other.
  `convert` fixes the same forms as for `lane-spinlock`, and the rest is reported.
severity: warning
warp-model: true
analysis: warp-spinlock
anchors:
  [atomicCAS, atomicCAS_block, atomicCAS_system, atomicExch, atomicExch_block, atomicExch_system, atomicOr, exchange,
   test_and_set, compare_exchange_weak, compare_exchange_strong, atomicAdd, atomicSub, atomicInc, atomicDec,
   atomicAdd_block, atomicSub_block, atomicInc_block, atomicDec_block, try_lock]
through-calls: true
alongside: [__device__, __global__, atomicCAS, atomicExch, try_lock]
fixes: {lanes-in-turn: HIPPORT_LANES_IN_TURN, warps-in-turn: HIPPORT_WARPS_IN_TURN, reconverge: HIPPORT_RECONVERGE}
message: two warps of one 64-lane wavefront can spin on `$NAME` here; the holder then waits for the other, and the kernel hangs
help: >
  Give the lock back in the block that takes it, with no `__syncthreads`, `break`, `continue` or directive between the two,
  and `hipport convert` makes the warps take turns. Or let one thread of the block take it.
examples:
  match:
    - |
      __global__ void count_warps(int* lock, volatile int* count) {
        if (threadIdx.x % 32 == 0) {
          while (atomicExch(lock, 1)) {}
          *count = *count + 1;
          atomicExch(lock, 0);
        }
      }
  ignore:
    - |
      __global__ void count_blocks(int* lock, volatile int* count) {
        if (threadIdx.x == 0) {
          while (atomicExch(lock, 1)) {}
          *count = *count + 1;
          atomicExch(lock, 0);
        }
      }
---
id: spin-wait
kind: lint
summary: A thread spins until another thread of its block sets a flag.
reason: If the two share a wavefront, which two warps do on 64-lane GPUs, the one that sets the flag never gets to run.
severity: warning
analysis: spin-wait
anchors: [while, for]
alongside: [volatile, atomicAdd, atomicAdd_block, atomicOr, atomicCAS, __ldcv, atomic, atomic_ref]
message: this loop waits for another thread of the block to change `$NAME`; if that one is in the same wavefront, the kernel hangs
help: Order the two with `__syncthreads()`.
examples:
  match:
    - |
      __global__ void relay(int* out) {
        __shared__ volatile int ready;
        if (threadIdx.x == 0) ready = 0;
        __syncthreads();
        if (threadIdx.x < 32) {
          while (!ready) {}
          out[threadIdx.x] = 1;
        } else {
          ready = 1;
        }
      }
  ignore:
    - |
      __global__ void after_previous_block(volatile int* done) {
        if (threadIdx.x == 0) {
          while (blockIdx.x && !done[blockIdx.x - 1]) {}
          done[blockIdx.x] = 1;
        }
      }
---
id: host-warp-constant
kind: lint
summary: A warp's width is chosen by a macro that only the device pass defines.
reason: The host pass takes the other branch, so launch sizes and template arguments disagree with the kernel's.
severity: warning
analysis: host-warp-constant
anchor-pattern: __(?:GFX\d+|gfx\d\w+)__ | __AMDGCN_WAVEFRONT_SIZE\w*
message: "`$NAME` depends on `$OTHER`, which the host pass does not follow, so host and device code disagree on it"
help: Make it 32 everywhere, which `hipport convert` keeps right on every AMD GPU.
examples:
  match:
    - |
      #if defined(__GFX9__)
      constexpr int kLanes = 64;
      #else
      constexpr int kLanes = 32;
      #endif
      __global__ void one_warp(int* v) { v[threadIdx.x] = kLanes; }
      void start(int* v) { one_warp<<<1, kLanes>>>(v); }
  ignore:
    - |
      #if defined(__GFX9__)
      constexpr int kLanes = 64;
      #else
      constexpr int kLanes = 32;
      #endif
      __global__ void report(int* v) { *v = kLanes; }
---
id: wavefront-constant
kind: lint
summary: An earlier port sets its own warp size to 64 for ROCm.
reason: Converted shuffles and ballots span 32 lanes, and so does the hardware on RDNA GPUs.
severity: warning
warp-model: true
analysis: wavefront-constant
anchors: [USE_ROCM, __HIP_PLATFORM_AMD__, __HIP_PLATFORM_HCC__, __HIPCC__, __HIP__, __AMDGCN__]
message: "`$NAME` is 64 in the ROCm build, where the port's warps have 32 lanes"
help: Make it 32 in both builds. If the file is written for the native width throughout, list it under the `native-warp` setting.
examples:
  match:
    - |
      #ifdef USE_ROCM
      constexpr int kWarpSize = 64;
      #else
      constexpr int kWarpSize = 32;
      #endif
  ignore:
    - |
      #ifdef USE_ROCM
      constexpr int kBlockSize = 64;
      #endif
---
id: smid-call
kind: lint
summary: The number of the compute unit that a thread runs on, by a function.
reason: AMD's numbers have gaps, so they overrun a pool that has one entry for each multiprocessor.
severity: warning
analysis: statement
anchors: [__smid, get_sreg_smid]
find: (?:[=(\[,]|return) [\s\w:]* smid \s* \( \s* \) (?!\s*%)
message: the numbers that `$NAME` gives on AMD GPUs have gaps, and overrun a pool sized by the multiprocessor count
help: Index by `blockIdx`, or hand out the pool's entries with an atomic counter.
examples:
  match:
    - code: __device__ int* own(int* pool) { return &pool[__smid()]; }
      compilers: [hipcc]
  ignore: ["__device__ unsigned __smid();"]
