id: intrinsic-missing
kind: lint
summary: A device intrinsic that HIP lacks and hipport does not supply.
reason: These are the functions in CUDA's device headers that HIP's do not declare.
severity: error
name-pattern: |
  __f(?:add|mul|fma)2_r[duz]
  | __(?: bfloat162u?(?:char|short|int|ll) | (?:float|u?short|u?int|u?ll)2bfloat16 | half2u?char ) _r[duz]
  | __hcmadd
  | __cluster[A-Z_]\w+ | __cvta_\w+ | __is(?:ClusterShared|CtaShared|Constant|GridConstant)
  | __barrier_sync(?:_count)? | __pm[0-3] | __prof_trigger | __threadfence_cluster
  | __pipeline_\w+ | __mbarrier_\w+ | __nv_atomic_\w+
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
fills-gap: true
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
---
id: cache-hints
kind: shim
summary: Loads and stores with cache hints. Those that go past the first cache stay fresh.
reason: >
  HIP has them for half types alone. __ldcg and __ldcv are used to see other blocks' writes, so they
  are volatile; the other hints change only speed.
code: |
  namespace hipport {
  template <class T> struct Same { using type = T; };

  template <class T> HIPPORT_DEVICE T load_fresh(const T* from) {
    using Word = typename std::conditional<alignof(T) % 4 == 0, unsigned, unsigned char>::type;
    using Wide = typename std::conditional<alignof(T) % 8 == 0, unsigned long long, Word>::type;
    Wide words[sizeof(T) / sizeof(Wide)];
    for (unsigned n = 0; n < sizeof(T) / sizeof(Wide); ++n) words[n] = reinterpret_cast<const volatile Wide*>(from)[n];
    T value;
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }
  }  // namespace hipport

  template <class T> HIPPORT_DEVICE T __ldg(const T* from) { return *from; }
  template <class T> HIPPORT_DEVICE T __ldca(const T* from) { return *from; }
  template <class T> HIPPORT_DEVICE T __ldcs(const T* from) { return *from; }
  template <class T> HIPPORT_DEVICE T __ldlu(const T* from) { return *from; }
  template <class T> HIPPORT_DEVICE T __ldcg(const T* from) { return hipport::load_fresh(from); }
  template <class T> HIPPORT_DEVICE T __ldcv(const T* from) { return hipport::load_fresh(from); }
  template <class T> HIPPORT_DEVICE void __stwb(T* to, typename hipport::Same<T>::type value) { *to = value; }
  template <class T> HIPPORT_DEVICE void __stcg(T* to, typename hipport::Same<T>::type value) { *to = value; }
  template <class T> HIPPORT_DEVICE void __stcs(T* to, typename hipport::Same<T>::type value) { *to = value; }
  template <class T> HIPPORT_DEVICE void __stwt(T* to, typename hipport::Same<T>::type value) { *to = value; }
needs: [device-qualifier]
provides: [__ldg, __ldca, __ldcs, __ldlu, __ldcg, __ldcv, __stwb, __stcg, __stcs, __stwt]
examples:
  match:
    - "__device__ void copy(int4* to, const int4* from, float* f) { __stcs(to, __ldcg(from)), __stwt(f, __ldg(f) + 1.0); }"
  ignore: ["__device__ int load(const int* from) { return *from; }"]
---
id: address-spaces
kind: shim
fills-gap: true
summary: Tests of the memory that a pointer points into.
reason: HIP has no functions of these names.
code: |
  #if defined(__HIP_DEVICE_COMPILE__)
  HIPPORT_DEVICE unsigned __isShared(const void* pointer) { return __builtin_amdgcn_is_shared(pointer); }
  HIPPORT_DEVICE unsigned __isLocal(const void* pointer) { return __builtin_amdgcn_is_private(pointer); }
  #else
  __device__ unsigned __isShared(const void*);
  __device__ unsigned __isLocal(const void*);
  #endif
  HIPPORT_DEVICE unsigned __isGlobal(const void* pointer) { return !__isShared(pointer) && !__isLocal(pointer); }
needs: [device-qualifier]
provides: [__isShared, __isLocal, __isGlobal]
examples:
  match: ["__device__ bool near(const int* p) { return __isShared(p) || !__isGlobal(p); }"]
  ignore: ["bool isShared(const int* p);"]
---
id: launch-bounds
kind: shim
summary: __launch_bounds__ keeps its limit on the block's size, and drops its hints.
reason: >
  HIP reads the second argument as waves for each execution unit, not blocks for each multiprocessor,
  and refuses a third. Both change only speed.
code: |
  #undef __launch_bounds__
  #define __launch_bounds__(...) __attribute__((amdgpu_flat_work_group_size(1, hipport::first_of(__VA_ARGS__))))
  #define __maxnreg__(registers)
  namespace hipport {
  template <class... Hints> constexpr unsigned first_of(unsigned threads, Hints...) { return threads ? threads : 1024; }
  }  // namespace hipport
provides: [__launch_bounds__, __maxnreg__]
examples:
  match:
    - |
      template <int A, int B> struct Shape { static constexpr int threads = A * B; };
      template <int N> __global__ void __launch_bounds__(Shape<N, 8>::threads, 2, 1) tile(float*) {}
      template __global__ void tile<16>(float*);
  ignore: ["__global__ void tile(float*) {}"]
