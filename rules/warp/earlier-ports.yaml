id: barrier-compiled-out
kind: lint
summary: An earlier port leaves a barrier out of the ROCm build.
reason: >
  Without the barrier the compiler may move one lane's reads ahead of another's writes, even
  though the lanes run in step.
severity: error
names: [__syncwarp, __syncthreads]
where:
  seen-by: cuda-only
  without-stand-in: (?i) sync | barrier | fence | asm
message: the ROCm build leaves out `$NAME` with nothing in its place, so memory accesses can be reordered
help: Take the `#if` from around the call; `hipport convert` then ports it.
examples:
  match:
    - |
      __device__ void wait() {
      #ifndef USE_ROCM
        __syncwarp();
      #endif
      }
  ignore:
    - |
      __device__ void wait() {
      #ifdef USE_ROCM
        __builtin_amdgcn_wave_barrier();
      #else
        __syncwarp();
      #endif
      }
    - |
      #ifndef USE_ROCM
      __device__ void only_for_cuda() { __syncthreads(); }
      #endif
---
id: barrier-defined-away
kind: lint
summary: An earlier port defines a barrier as nothing.
reason: >
  Without the barrier the compiler may move one lane's reads ahead of another's writes, even
  though the lanes run in step.
severity: error
names: [__syncwarp, __syncthreads]
where:
  seen-by: rocm-only
  without-stand-in: (?i) sync | barrier | fence | asm
message: the ROCm build defines `$NAME` as no barrier at all, so memory accesses can be reordered
help: Delete this `#define`; `hipport convert` ports the calls.
examples:
  match:
    - code: |
        #ifdef __HIP_PLATFORM_AMD__
        #define __syncwarp(...)
        #endif
      compilers: [nvcc]
  ignore:
    - code: |
        #ifdef __HIP_PLATFORM_AMD__
        #define __syncwarp(...) __builtin_amdgcn_wave_barrier()
        #endif
      compilers: [nvcc]
---
id: native-warp-mix
kind: lint
summary: Code that only the ROCm build sees works across the whole wavefront.
reason: >
  In a converted file warpSize is 32 and masks have 32 bits. Hand-written ROCm code that counts on
  the real width disagrees with that on 64-lane GPUs.
severity: warning
warp-model: true
names:
  [__shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any, __all, __lane_id, __activemask, __shfl_sync,
   __shfl_up_sync, __shfl_down_sync, __shfl_xor_sync, __ballot_sync, __any_sync, __all_sync]
where:
  seen-by: rocm-only
  not:
    inside: $IT($_, $_, $WIDTH)
    $WIDTH: 32|16|8|4|2|width
message: "`$NAME` in hand-written ROCm code can span 64 lanes, while the rest of the file has 32-lane warps"
help: >
  Delete the ROCm branch and let `hipport convert` port the CUDA one. If the file is written for the
  native width throughout, list it under the `native-warp` setting.
examples:
  match:
    - |
      #ifdef USE_ROCM
      __device__ int first(int v) { return __shfl(v, 0); }
      #endif
  ignore:
    - __device__ int first(int v) { return __shfl_sync(~0u, v, 0); }
    - |
      #ifdef USE_ROCM
      __device__ int first(int v) { return __shfl(v, 0, 32); }
      #endif
