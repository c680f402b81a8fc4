id: intrinsic-missing
kind: lint
summary: A device intrinsic that HIP lacks and hipport does not supply.
reason: These are the functions in CUDA's device headers that HIP's do not declare.
severity: error
name-pattern: |
  __cluster[A-Z_]\w+ | __cvta_\w+ | __is(?:ClusterShared|CtaShared|Constant|GridConstant)
  | __barrier_sync(?:_count)? | __pm[0-3] | __prof_trigger | __threadfence_cluster | __block_size__ | __pipeline_\w+ | __mbarrier_\w+
  | __nv_(?:atomic_|cvt_|fp[468]|fp128|memcpy_async|associate_|aligned_device_)\w+
  | __(?:annotate|location|import|export|thread|no_return|device_builtin_(?:surface|texture)_type)__
  | __(?:tile(?:_builtin|_global)?|experimental_foreign_(?:decl|name))__
message: "`$NAME` does not exist in HIP"
help: Write it in plain C++ under `#if defined(USE_ROCM)`, or supply it in a rule.
examples:
  match:
    - code: __device__ void wait_for_some() { __barrier_sync_count(1, 64); }
      compilers: [nvcc]
  ignore:
    - __device__ int floor_of(float x) { return __float2int_rd(x); }
---
id: builtin-markers
kind: shim
summary: The markers that CUDA's headers put on their own types and functions.
reason: Projects copy them onto vector types of their own, where they change nothing.
layer: c
code: |
  #define __device_builtin__
  #define __cudart_builtin__
provides: [__device_builtin__, __cudart_builtin__]
examples:
  match: ["struct __device_builtin__ float6 { float v[6]; };"]
  ignore: ["struct float6 { float v[6]; };"]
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
---
id: bit-intrinsics
kind: alias
summary: Counts of bits are signed, and bytes can be swapped.
reason: HIP's __popc returns an unsigned, so a difference of two counts wraps round. It has no __nv_bswap.
layer: hip
names:
  __popc: __builtin_popcount
  __popcll: __builtin_popcountll
  __nv_bswap16: __builtin_bswap16
  __nv_bswap32: __builtin_bswap32
  __nv_bswap64: __builtin_bswap64
examples:
  match: ["__device__ float balance(unsigned a, unsigned b) { return __popc(a) - ::__popc(__nv_bswap32(b) >> 8); }"]
  ignore: ["__device__ int zeros(int a) { return __clz(a); }"]
---
id: unsigned-product
kind: shim
summary: __umul24 returns an unsigned.
reason: HIP's returns an int, so a product of 2^31 or more turns negative when it is shifted, divided or widened.
code: |
  #define __umul24(...) static_cast<unsigned>(__umul24(__VA_ARGS__))
provides: [__umul24]
examples:
  match: ["__device__ size_t offset(unsigned row, unsigned pitch) { return __umul24(row, pitch); }"]
  ignore: ["__device__ int offset(int row, int pitch) { return __mul24(row, pitch); }"]
---
id: address-conversions
kind: shim
fills-gap: true
summary: Pointers become the numbers that address shared or global memory, and back.
reason: HIP has no functions of these names.
code: |
  namespace hipport {
  using SharedPointer = __attribute__((address_space(3))) char*;
  }  // namespace hipport
  HIPPORT_DEVICE size_t __cvta_generic_to_shared(const void* pointer) { return (unsigned)(size_t)(hipport::SharedPointer)pointer; }
  HIPPORT_DEVICE void* __cvta_shared_to_generic(size_t address) { return (char*)(hipport::SharedPointer)(size_t)(unsigned)address; }
  HIPPORT_DEVICE size_t __cvta_generic_to_global(const void* pointer) { return (size_t)pointer; }
  HIPPORT_DEVICE void* __cvta_global_to_generic(size_t address) { return (void*)address; }
needs: [device-qualifier]
provides: [__cvta_generic_to_shared, __cvta_shared_to_generic, __cvta_generic_to_global, __cvta_global_to_generic]
examples:
  match: ["__device__ int next(const int* p) { return *(int*)__cvta_shared_to_generic(__cvta_generic_to_shared(p) + 4); }"]
  ignore: ["__device__ int next(const int* p) { return p[1]; }"]
---
id: small-math
kind: shim
summary: Minor names of CUDA's math library.
reason: HIP lacks them. Each is at least as precise as CUDA's.
code: |
  template <int = 0> HIPPORT_DEVICE float __tanhf(float x) { return tanhf(x); }
  template <int = 0> HIPPORT_DEVICE double fdivide(double a, double b) { return a / b; }
  template <int = 0> HIPPORT_DEVICE float __sin2pif(float x) { return sinpif(2 * x); }
  template <int = 0> HIPPORT_DEVICE float __cos2pif(float x) { return cospif(2 * x); }
  template <int = 0> HIPPORT_DEVICE void __sincos2pif(float x, float* s, float* c) { sincospif(2 * x, s, c); }
needs: [device-qualifier]
provides: [__tanhf, fdivide, __sin2pif, __cos2pif, __sincos2pif]
examples:
  match: ["__device__ float squash(float x) { return __tanhf(x); }"]
  ignore: ["__device__ float squash(float x) { return tanhf(x); }"]
---
id: float-overloads
kind: shim
summary: CUDA's additions to the math library have overloads for float.
reason: HIP has only the double forms under these names. They are far slower, and sincos takes no float pointers.
code: |
  #define HIPPORT_FOR_FLOAT(name) template <int = 0> HIPPORT_DEVICE float name(float x) { return name##f(x); }
  HIPPORT_FOR_FLOAT(rsqrt) HIPPORT_FOR_FLOAT(rcbrt) HIPPORT_FOR_FLOAT(exp10) HIPPORT_FOR_FLOAT(sinpi)
  HIPPORT_FOR_FLOAT(cospi) HIPPORT_FOR_FLOAT(erfinv) HIPPORT_FOR_FLOAT(erfcinv) HIPPORT_FOR_FLOAT(erfcx)
  HIPPORT_FOR_FLOAT(normcdf) HIPPORT_FOR_FLOAT(normcdfinv) HIPPORT_FOR_FLOAT(cyl_bessel_i0) HIPPORT_FOR_FLOAT(cyl_bessel_i1)
  #undef HIPPORT_FOR_FLOAT
  template <int = 0> __host__ __device__ inline void sincos(float x, float* s, float* c) { sincosf(x, s, c); }
  template <int = 0> __host__ __device__ inline void sincospi(float x, float* s, float* c) { sincospif(x, s, c); }
needs: [device-qualifier, host-math]
provides:
  [rsqrt, rcbrt, exp10, sinpi, cospi, erfinv, erfcinv, erfcx, normcdf, normcdfinv, sincos, sincospi, cyl_bessel_i0,
   cyl_bessel_i1]
examples:
  match:
    - |
      __device__ void turn(float x, float* s, float* c) {
        static_assert(sizeof(rsqrt(x)) == 4 && sizeof(rsqrt(2.0)) == 8, "each type has its own");
        sincos(rsqrt(x), s, c);
      }
  ignore: ["__device__ float root(float x) { return sqrtf(x); }"]
---
id: old-intrinsic
kind: rewrite
summary: An intrinsic that is spelled as before CUDA 12 gets its underscores.
reason: HIP lacks the short names. Projects use them for functions of their own too, so no macro can stand in.
names:
  saturate: hipport::saturatef
  mul24: __mul24
  umul24: __umul24
  float_as_int: __float_as_int
  int_as_float: __int_as_float
  float_as_uint: __float_as_uint
  uint_as_float: __uint_as_float
  syncthreads_and: __syncthreads_and
  syncthreads_or: __syncthreads_or
  syncthreads_count: __syncthreads_count
always-guard: true
where:
  undeclared: true
  in-function: [__global__, __device__]
  inside: $IT($$$)
examples:
  match:
    - code: "__device__ int shade(float x) { return float_as_int(saturate(x)); }"
      becomes: __float_as_int(hipport::saturatef(x))
      compilers: [hipcc]
  ignore:
    - |
      template <class T> __device__ T saturate(int n);
      __device__ int shade(int n, bool mul24) { return mul24 ? saturate(n) : 0; }
    - "using namespace shading; __device__ float shade(float x) { return saturate(x); }"
---
id: old-intrinsic-missing
kind: lint
summary: An old intrinsic whose arguments choose among several of today's.
reason: HIP has only those with underscores.
severity: error
names:
  [mulhi, mul64hi, dadd, dsub, dmul, float2int, float2uint, int2float, uint2float, double2int, double2uint, double2ll,
   double2ull, ll2double, ull2double, int2double, uint2double, float2double]
where:
  undeclared: true
  in-function: [__global__, __device__]
  inside: $IT($$$)
message: "`$NAME` does not exist in HIP"
help: Call the intrinsic that names the sign or the rounding, such as `__umulhi` or `__double2int_rz`.
examples:
  match:
    - code: __device__ int whole(double x) { return double2int(x); }
      compilers: []
  ignore: ["__device__ int mulhi(int a, int b); __device__ int high(int a) { return mulhi(a, a); }"]
