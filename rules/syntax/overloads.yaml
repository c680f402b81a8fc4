id: own-vector-operator
kind: rewrite
summary: The project's own operators on vector types such as float3 win over HIP's.
reason: >
  CUDA's vector types have no operators, so projects write them. HIP's have some, and a call is then
  ambiguous. Dropping the project's would be wrong for one that is not elementwise, such as a complex product.
declarations:
  operator: |
    \s* (?: [-+*/]= | [*/] ) \s* \(
    (?: [^(),]* \b (?: (?: u?(?:char|short|int|long|longlong) | float | double ) [1-4] | cu(?:fft)?(?:Float|Double)?Complex )
        \b [^(),]* [,)] ){2}
prefix: HIPPORT_OWN_OPERATOR
where:
  unless-enabled: plain-vector-types
examples:
  match:
    - code: |
        __host__ __device__ inline void operator+=(float3& a, float3 b) {
          a.x += b.x, a.y += b.y, a.z += b.z;
        }
        typedef float2 Complex;
        __device__ Complex operator*(const Complex& a, const Complex& b) {
          return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
        }
        __global__ void step(float3* v, Complex* z) { v[0] += v[1], z[0] = z[0] * z[1]; }
      becomes: inline void HIPPORT_OWN_OPERATOR operator+=(float3& a, float3 b) {
    - code: |
        #define ELEMENTWISE(T, sign) __device__ inline void operator sign##=(T& a, T b) { a.x sign##= b.x, a.y sign##= b.y; }
        #define ALL_SIGNS(T) ELEMENTWISE(T, +) ELEMENTWISE(T, -)
        ALL_SIGNS(float2)
        __global__ void step(float2* v) { v[0] += v[1]; }
      becomes: inline void HIPPORT_OWN_OPERATOR operator sign##=(T& a, T b)
  ignore:
    - |
      __device__ float3 operator*(float3 a, float k) { return make_float3(a.x * k, a.y * k, a.z * k); }
      __device__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }
---
id: own-operator-mark
kind: shim
summary: Marks a vector operator of the project's. A host compiler gets CUDA's plain types, which have none.
reason: GCC has no means to break a tie between the project's operator and HIP's.
layer: c
code: |
  #define HIPPORT_OWN_OPERATOR HIPPORT_PREFERRED
needs: [preferred-overload, plain-vector-ending]
provides: [HIPPORT_OWN_OPERATOR]
examples:
  match: ["__device__ void operator-=(int2& a, int2 b) { a.x -= b.x, a.y -= b.y; }"]
  ignore: ["__device__ int2 twice(int2 a);"]
---
id: own-half-operator
kind: rewrite
summary: The project's own operators on half and bfloat16 win over HIP's.
reason: A project may switch CUDA's off with macros such as __CUDA_NO_HALF_OPERATORS__, and write its own. HIP's stay on.
declarations:
  operator: |
    \s* (?: [-+*/<>]=? | [=!]= | \+\+ | -- ) \s* \(
    (?: \s* (?:const\s+)? (?: (?:__)?(?:nv_)? half2? | (?:__)?nv_bfloat162? ) \b [^(),]* ,? )+ \)
prefix: HIPPORT_PREFERRED
examples:
  match:
    - code: |
        #define __CUDA_NO_HALF_OPERATORS__
        #include <cuda_fp16.h>
        __device__ inline half operator+(const half& a, const half& b) { return __float2half(__half2float(a) + __half2float(b)); }
        __global__ void add(half* v) { v[0] = v[1] + v[2]; }
      becomes: inline half HIPPORT_PREFERRED operator+(const half& a
      alone: true
  ignore:
    - |
      #include <cuda_fp16.h>
      __device__ inline half operator*(const half& a, float k) { return __float2half(__half2float(a) * k); }
---
id: own-atomic
kind: rewrite
summary: The project's own atomics win over those that only HIP has.
reason: CUDA has no atomicMax on a float, so projects write one. HIP has one, and the two would be a redefinition.
declarations:
  atomicMin: &unlike-cuda '\s*\( \s* (?: float | double | unsigned \s+ long (?:\s+int)? | size_t | uint64_t ) \s* \*'
  atomicMax: *unlike-cuda
  atomicCAS: *unlike-cuda
  atomicAnd: *unlike-cuda
  atomicOr: *unlike-cuda
  atomicXor: *unlike-cuda
  atomicAdd: '\s*\( \s* (?: double | (?:unsigned\s+)? long (?:\s+int)? | size_t | u?int64_t ) \s* \*'
  atomicSub: '\s*\( \s* (?: float | double | unsigned \s+ long [\w\s]* | size_t | uint64_t ) \s* \*'
  atomicExch: '\s*\( \s* (?: double | unsigned \s+ long (?:\s+int)? | size_t | uint64_t ) \s* \*'
prefix: HIPPORT_PREFERRED
examples:
  match:
    - code: |
        __device__ float atomicMax(float* address, float v) {
          return __int_as_float(::atomicMax((int*)address, __float_as_int(v)));
        }
        __global__ void peak(float* top, float v) { atomicMax(top, v); }
      becomes: __device__ float HIPPORT_PREFERRED atomicMax(float* address, float v) {
      alone: true
  ignore:
    - "__device__ void atomicAdd(float3* sum, float3 v) { atomicAdd(&sum->x, v.x); }"
---
id: own-integer-power
kind: rewrite
summary: The project's own powi wins over HIP's.
reason: CUDA has no function of that name. HIP has, and the two would be a redefinition.
declarations:
  powi: '\s*\( \s* (?:const\s+)? double \b'
  powif: '\s*\( \s* (?:const\s+)? float \b'
prefix: HIPPORT_PREFERRED
examples:
  match:
    - code: |
        __device__ double powi(double x, int n) { return n ? x * powi(x, n - 1) : 1; }
      becomes: __device__ double HIPPORT_PREFERRED powi(double x
      alone: true
  ignore: ["__device__ int powi(int x, int n);"]
---
id: status-overload
kind: rewrite
summary: Of two overloads for CUresult and cudaError_t, the first serves for both.
reason: HIP has one type for the two, so the second would be a redefinition.
pattern: ["$NAME($STATUS $$$) $$$REST", "$NAME(const $STATUS $$$) $$$REST"]
where:
  $NAME: {is-name: true}
  $STATUS: {is-type: [CUresult], overloaded-for: "cudaError(?:_t)?\\b"}
  $$$REST: (?:[^:] | ::)*
  inside: $IT {$$$} $$$
replace: $IT HIPPORT_PREFERRED
examples:
  match:
    - code: |
        #include <cuda.h>
        static int failed(cudaError_t status) { return status != cudaSuccess; }
        static int failed(CUresult status) { return status != CUDA_SUCCESS; }
        int start() { return failed(cuInit(0)) || failed(cudaSetDevice(0)); }
      becomes: static int failed(CUresult status) HIPPORT_PREFERRED {
  ignore: ["int failed(CUresult status) { return status != CUDA_SUCCESS; }"]
---
id: preferred-overload
kind: shim
summary: Marks a function of the project's as the one to call where HIP has an equally good one.
reason: clang breaks a tie in favour of a function with an enable_if attribute. Other compilers have no such means.
layer: c
code: |
  #if defined(__clang__)
  #pragma clang diagnostic ignored "-Wgcc-compat"
  #define HIPPORT_PREFERRED __attribute__((enable_if(true, "")))
  #else
  #define HIPPORT_PREFERRED
  #endif
provides: [HIPPORT_PREFERRED]
examples:
  match: ["__device__ void operator-=(int2& a, int2 b) { a.x -= b.x, a.y -= b.y; }"]
  ignore: ["__device__ int2 twice(int2 a);"]
---
id: own-intrinsic
kind: rewrite
summary: The project's own function wins over one of that name which only the ROCm build has.
reason: Projects write these since CUDA lacks them. HIP or the header has them, and the two would be a redefinition.
declarations:
  __ldg: '\s*\( \s* (?:const\s+)? [A-Z]\w* (?:\s+const)? \s* \*'
  __lane_id: &any '\s*\('
  __lanemask_eq: *any
  __lanemask_gt: *any
  __lanemask_lt: *any
  __smid: *any
  __ballot64: *any
  __bitextract_u32: *any
  __bitextract_u64: *any
  __bitinsert_u32: *any
  __bitinsert_u64: *any
  __fns32: *any
  __fns64: *any
  __clock: *any
  __clock64: *any
  wall_clock64: *any
  __hisinf2: *any
  atomicAddNoRet: *any
  safeAtomicAdd: *any
  safeAtomicMin: *any
  safeAtomicMax: *any
  unsafeAtomicAdd: *any
  unsafeAtomicMin: *any
  unsafeAtomicMax: *any
prefix: HIPPORT_PREFERRED
examples:
  match:
    - code: |
        __device__ unsigned __lanemask_lt() { return (1u << threadIdx.x % 32) - 1; }
        template <class T> __device__ T __ldg(const T* from) { return *from; }
        __global__ void rank(unsigned* out, const float3* v) { *out = __popc(*out & __lanemask_lt()) + __ldg(v).x; }
      becomes: unsigned HIPPORT_PREFERRED __lanemask_lt()
      alone: true
  ignore: ["__device__ unsigned lanemask_lt();"]
---
id: own-scalar-operator
kind: shim
summary: In `v *= 2`, the number becomes the vector's type of member, so that the project's operator is called.
reason: >
  HIP's template takes any number as it is, and so beats an operator for floats. It then calls the project's operator
  for two vectors, which may return nothing or be a complex product.
code: |
  #if !defined(HIPPORT_PLAIN_VECTORS)
  #define HIPPORT_CONVERTING(sign, T, N)                                                                                  \
    template <class U, typename std::enable_if<std::is_arithmetic<U>::value && !std::is_same<U, T>::value, int>::type = 0> \
    __host__ __device__ HIP_vector_type<T, N>& operator sign(HIP_vector_type<T, N>& v, U k) HIPPORT_PREFERRED {           \
      using Member = typename std::conditional<true, T, U>::type;  /* Puts off the lookup of the operator. */             \
      return void(v sign static_cast<Member>(k)), v;                                                                      \
    }
  #define HIPPORT_EACH_SIGN(T, N) \
    HIPPORT_CONVERTING(+=, T, N) HIPPORT_CONVERTING(-=, T, N) HIPPORT_CONVERTING(*=, T, N) HIPPORT_CONVERTING(/=, T, N)
  #define HIPPORT_EACH_SIZE(T) HIPPORT_EACH_SIGN(T, 2) HIPPORT_EACH_SIGN(T, 3) HIPPORT_EACH_SIGN(T, 4)
  HIPPORT_EACH_SIZE(float) HIPPORT_EACH_SIZE(double) HIPPORT_EACH_SIZE(int) HIPPORT_EACH_SIZE(unsigned)
  #undef HIPPORT_EACH_SIZE
  #undef HIPPORT_EACH_SIGN
  #undef HIPPORT_CONVERTING
  #endif
needs: [preferred-overload]
provides: [HIPPORT_OWN_OPERATOR]
examples:
  match:
    - |
      __device__ void operator/=(double2& a, double2 b) { a.x /= b.x, a.y /= b.y; }
      __device__ void operator/=(double2& a, double k) { a.x /= k, a.y /= k; }
      __global__ void mean(double2* sum, int count) { *sum /= count; }
  ignore: ["__device__ int2 twice(int2 a);"]
---
id: pixel-times-double
kind: shim
summary: In `pixel * 0.5`, the double becomes a float, so that the project's operator is called.
reason: HIP's template takes the double as it is, and so beats an operator for floats. It then cuts 0.5 down to 0.
code: |
  #if !defined(HIPPORT_PLAIN_VECTORS)
  #define HIPPORT_FOR_PIXELS                                                                                        \
    template <class T, unsigned N, class U,                                                                         \
              typename std::enable_if<std::is_integral<T>::value && std::is_same<U, double>::value, int>::type = 0> \
    __host__ __device__ HIPPORT_PREFERRED auto
  HIPPORT_FOR_PIXELS operator*(const HIP_vector_type<T, N>& v, U k) -> decltype(v * float(k)) { return v * float(k); }
  HIPPORT_FOR_PIXELS operator*(U k, const HIP_vector_type<T, N>& v) -> decltype(float(k) * v) { return float(k) * v; }
  HIPPORT_FOR_PIXELS operator/(const HIP_vector_type<T, N>& v, U k) -> decltype(v / float(k)) { return v / float(k); }
  #undef HIPPORT_FOR_PIXELS
  #endif
needs: [preferred-overload]
provides: [uchar2, uchar3, uchar4, short2, short3, short4, ushort2, ushort3, ushort4]
device-code: true
examples:
  match:
    - code: |
        __device__ float3 operator*(uchar3 pixel, float k) { return make_float3(pixel.x * k, pixel.y * k, pixel.z * k); }
        __global__ void dim(float3* out, uchar3 pixel) { *out = pixel * 0.5; }
      alone: true
  ignore: ["__device__ float3 twice(float3 v);"]
