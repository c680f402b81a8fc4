id: warp-shuffle
kind: rewrite
summary: Shuffles stay inside the caller's 32-lane warp.
reason: >
  HIP refuses a 32-bit mask, and its shuffles span all 64 lanes of a wide wavefront, so the second
  warp would read the first one's values.
warp-model: true
names:
  __shfl_sync: hipport::shfl
  __shfl_up_sync: hipport::shfl_up
  __shfl_down_sync: hipport::shfl_down
  __shfl_xor_sync: hipport::shfl_xor
header-needs: [half-headers-first]
examples:
  match:
    - code: |
        __device__ float warp_sum(float v) {
          for (int gap = 16; gap > 0; gap /= 2) v += __shfl_down_sync(0xffffffff, v, gap);
          return v;
        }
      becomes: v += hipport::shfl_down(0xffffffff, v, gap);
    - |
      #include <cuda_bf16.h>
      #include <cuda_fp16.h>
      __global__ void every_type(__half2* h, __nv_bfloat16* b, double* d, long long* n) {
        *h = __shfl_sync(0xffff, *h, 0);
        *b = ::__shfl_up_sync(~0u, *b, 1, 8);
        *d = __shfl_xor_sync(-1, *d, 1);
        *n = __shfl_down_sync(~0u, *n, 1) + __shfl_sync(~0u, threadIdx.x, 0);
      }
  ignore:
    - const char* advice = "call __shfl_sync(mask, v, 0)";  // __shfl_down_sync(mask, v, 1)
---
id: warp-vote
kind: rewrite
summary: Ballots, votes and the active mask cover the caller's 32-lane warp.
reason: >
  HIP's cover the whole wavefront. On 64 lanes a ballot kept in 32 bits loses the upper warp, and
  a vote mixes the two.
warp-model: true
names:
  __ballot_sync: hipport::ballot
  __any_sync: hipport::any
  __all_sync: hipport::all
  __uni_sync: hipport::uni
  __activemask: hipport::activemask
examples:
  match:
    - code: __device__ int count(bool keep) { return __popc(__ballot_sync(__activemask(), keep)); }
      becomes: __popc(hipport::ballot(hipport::activemask(), keep))
    - __device__ int agree(int p) { return __any_sync(~0u, p) + __all_sync(0xff, p) + __uni_sync(~0u, p); }
  ignore:
    - __device__ int my__ballot_sync(int p) { return p; }
---
id: warp-match
kind: rewrite
summary: Matches cover the caller's 32-lane warp, and compare bits.
reason: HIP's return 64-bit masks, are hidden before HIP 7, and never finish on a NaN.
warp-model: true
names:
  __match_any_sync: hipport::match_any
  __match_all_sync: hipport::match_all
examples:
  match:
    - code: __device__ unsigned peers(float key) { return __match_any_sync(0xffffffff, key); }
      becomes: hipport::match_any(0xffffffff, key)
    - __device__ unsigned same(long long key, int* all) { return __match_all_sync(0xffffffff, key, all); }
  ignore:
    - "struct Regex { bool match_any(int) const; };"
---
id: warp-reduce
kind: rewrite
summary: Warp reductions cover the lanes of their 32-bit mask.
reason: HIP 6 lacks them, and in HIP 7 they take a 64-bit mask over the whole wavefront.
warp-model: true
names:
  __reduce_add_sync: hipport::reduce_add
  __reduce_min_sync: hipport::reduce_min
  __reduce_max_sync: hipport::reduce_max
  __reduce_and_sync: hipport::reduce_and
  __reduce_or_sync: hipport::reduce_or
  __reduce_xor_sync: hipport::reduce_xor
header-needs: [half-headers-first]
examples:
  match:
    - code: __device__ int total(int v) { return __reduce_add_sync(0xffffffff, v); }
      becomes: hipport::reduce_add(0xffffffff, v)
    - |
      __device__ unsigned mixed(unsigned m, unsigned v) {
        return __reduce_min_sync(m, v) + __reduce_max_sync(m, v) + __reduce_and_sync(m, v) +
               __reduce_or_sync(m, v) + __reduce_xor_sync(m, v);
      }
  ignore:
    - __device__ int reduce_add(int a, int b) { return a + b; }
---
id: syncwarp
kind: rewrite
summary: __syncwarp becomes a wavefront barrier between memory fences.
reason: >
  HIP 6 lacks it and HIP 7 refuses its 32-bit mask. It cannot be deleted: the compiler would then
  move one lane's reads ahead of another's writes.
names:
  __syncwarp: hipport::syncwarp
examples:
  match:
    - code: |
        __device__ int reversed(int* row, int v) {
          row[threadIdx.x] = v;
          __syncwarp();
          return row[31 - threadIdx.x];
        }
      becomes: hipport::syncwarp();
    - __device__ void lower_half() { __syncwarp(0xffff); }
  ignore:
    - __device__ void whole_block() { __syncthreads(); }
---
id: warp-legacy
kind: rewrite
summary: The shuffles and votes from before CUDA 9 cover the caller's 32-lane warp.
reason: HIP has functions of the same names, so these compile, and then span all 64 lanes of a wide wavefront.
warp-model: true
names:
  __shfl: hipport::legacy::shfl
  __shfl_up: hipport::legacy::shfl_up
  __shfl_down: hipport::legacy::shfl_down
  __shfl_xor: hipport::legacy::shfl_xor
  __ballot: hipport::legacy::ballot
  __any: hipport::legacy::any
  __all: hipport::legacy::all
device-pass-only: true
header-needs: [amd-libraries-first]
examples:
  match:
    - code: "__device__ int first(int v) { return __any(v) ? __shfl(v, 0) : __popc(__ballot(v)); }"
      becomes: "hipport::legacy::any(v) ? hipport::legacy::shfl(v, 0)"
      compilers: [hipcc]
    - code: __device__ double near(double v) { return __shfl_up(v, 1) + __shfl_down(v, 1) + __shfl_xor(v, 1) + __all(1); }
      compilers: [hipcc]
  ignore:
    - |
      #if defined(__HIP_PLATFORM_AMD__)
      __device__ unsigned long long everyone() { return __ballot(1); }
      #endif
---
id: ptx-lane-register
kind: rewrite
summary: PTX that reads the lane number or a lane mask becomes a call.
reason: >
  AMD's assembler knows no PTX, and says so only when it generates code. Lane numbers run from 0 to
  31, like the masks that they go with. Warps are numbered within their block, not their multiprocessor.
warp-model: true
ptx:
  "mov.{u32|s32|b32} $D, %laneid": $D = hipport::lane_id()
  "mov.{u32|s32|b32} $D, %lanemask_eq": $D = hipport::lanemask_eq()
  "mov.{u32|s32|b32} $D, %lanemask_lt": $D = hipport::lanemask_lt()
  "mov.{u32|s32|b32} $D, %lanemask_le": $D = hipport::lanemask_le()
  "mov.{u32|s32|b32} $D, %lanemask_gt": $D = hipport::lanemask_gt()
  "mov.{u32|s32|b32} $D, %lanemask_ge": $D = hipport::lanemask_ge()
  "mov.{u32|s32|b32} $D, %warpid": $D = ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32
  "mov.{u32|s32|b32} $D, %nwarpid": $D = 32
  "mov.{u32|s32|b32} $D, WARP_SZ": $D = 32
examples:
  match:
    - code: |
        __device__ unsigned lane() {
          unsigned id;
          asm("mov.u32 %0, %%laneid;" : "=r"(id));
          return id;
        }
      becomes: id = hipport::lane_id();
    - code: |
        __device__ void masks(unsigned* m) {
          __asm__ volatile("mov.u32 %0, %%lanemask_lt;\n\t"
                           "mov.b32 %1,%%lanemask_ge;" : "=r"(m[0]), "=r"(*(m + 1)));
        }
      becomes: m[0] = hipport::lanemask_lt(), (*(m + 1)) = hipport::lanemask_ge();
  ignore:
    - const char* kernel = "mov.u32 %r1, %laneid;";
