id: intrinsic-missing
kind: lint
summary: A device intrinsic that HIP lacks and hipport does not supply.
reason: These are the functions in CUDA's device headers that HIP's do not declare.
severity: error
name-pattern: |
  __(?: [fd](?:add|sub|mul|div|rcp|sqrt) | fmaf?(?:_ieee)? | f(?:add|mul|fma)2 ) _r[duz]
  | __(?: bfloat162u?(?:char|short|int|ll) | (?:float|u?short|u?int|u?ll)2bfloat16 | half2u?char ) _r[duz]
  | __v(?: abs(?:ss|diff[su])? | (?:add|sub)(?:[su]s)? | (?:avg|max|min|sad)[su] | haddu | neg(?:ss)?
         | (?:cmp|set)(?:eq|ne|[gl][et][su]) ) [24]
  | __vi(?:add|b)?(?:max|min)3?_[su](?:32|16x2)(?:_relu)?
  | __h(?:eq|ne|[gl][et])u?2_mask | __h(?:max|min)2_nan | __hfma2?_relu | __hcmadd
  | __cluster[A-Z_]\w+ | __cvta_\w+ | __is(?:ClusterShared|CtaShared|Constant|GridConstant|Global|Local|Shared)
  | __barrier_sync(?:_count)? | __dp2a_(?:hi|lo) | __dp4a | __pm[0-3] | __prof_trigger | __threadfence_cluster
  | __pipeline_\w+ | __mbarrier_\w+ | __nv_atomic_\w+ | __double2half | h2?tanh(?:_approx)?
message: "`$NAME` does not exist in HIP"
help: Write it in plain C++ under `#if defined(USE_ROCM)`, or supply it in a rule.
examples:
  match:
    - code: __device__ void wait_for_some() { __barrier_sync_count(1, 64); }
      compilers: [nvcc]
  ignore:
    - __device__ int floor_of(float x) { return __float2int_rd(x); }
---
id: control-intrinsics
kind: alias
summary: Trapping and sleeping.
reason: HIP has no functions of these names.
layer: hip
names:
  __brkpt: __builtin_trap
  __nanosleep: hipport::nanosleep
  __trap: __builtin_trap
examples:
  match: ["__device__ void give_up(bool now) { if (now) __trap(); else __nanosleep(100); }"]
  ignore: ["void trap();"]
---
id: sleep-helper
kind: shim
summary: CUDA allows a sleep to be shorter than was asked for.
reason: The control-intrinsics rule uses this.
code: |
  namespace hipport {
  HIPPORT_DEVICE void nanosleep(unsigned nanoseconds) {
    for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 64) __builtin_amdgcn_s_sleep(1);
  }
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::nanosleep]
examples:
  match: ["__device__ void rest() { __nanosleep(100); }"]
  ignore: ["void rest();"]
