id: half-comparisons
kind: shim
summary: Comparisons of half and bfloat16 give CUDA's answers.
reason: >
  In HIP 6.4, __hne holds for a NaN and the unordered tests of a half2 do not. For a pair of bfloat16, __hgt2 and
  __hisnan2 always say yes of the upper value, and __hbneu2 is content with one.
file: half-corrections.h
needs: [half-headers-first, preferred-overload]
provides: [__hne, __hne2, __hbne2, __hbequ2, __hbneu2, __hbltu2, __hbleu2, __hbgtu2, __hbgeu2, __hgt2, __hisnan2]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ nv_bfloat162 above(nv_bfloat162 a, nv_bfloat162 b) { return __hne(a.x, b.x) ? __hgt2(a, b) : a; }
  ignore: ["#include <cuda_bf16.h>"]
---
id: half-operators
kind: shim
summary: The comparison operators of half types give CUDA's answers.
reason: HIP's `<=` and `>=` hold for a NaN. On a half2 they and `!=` are content with one of the two values.
into: cuda_fp16.h
code: |
  #if !defined(__HIP_NO_HALF_OPERATORS__) && !defined(__CUDA_NO_HALF_OPERATORS__)
  __host__ __device__ inline bool operator<=(const __half& a, const __half& b) HIPPORT_PREFERRED { return __hle(a, b); }
  __host__ __device__ inline bool operator>=(const __half& a, const __half& b) HIPPORT_PREFERRED { return __hge(a, b); }
  #endif
  #if !defined(__HIP_NO_HALF_OPERATORS__) && !defined(__CUDA_NO_HALF2_OPERATORS__)
  __host__ __device__ inline bool operator<=(const __half2& a, const __half2& b) HIPPORT_PREFERRED { return __hble2(a, b); }
  __host__ __device__ inline bool operator>=(const __half2& a, const __half2& b) HIPPORT_PREFERRED { return __hbge2(a, b); }
  __host__ __device__ inline bool operator!=(const __half2& a, const __half2& b) HIPPORT_PREFERRED {
    return __hneu(a.x, b.x) && __hneu(a.y, b.y);
  }
  #endif
needs: [preferred-overload]
provides: [__half, __half2, half, half2]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ bool within(half x, half limit) { return x <= limit; }
  ignore: ["int middle(int n) { int half = n / 2; return half; }"]
---
id: bfloat16-pair-operators
kind: shim
summary: The comparison operators of a pair of bfloat16 give CUDA's answers.
reason: In HIP 6.4 they never read the upper value on the left, and `!=` is content with one of the two.
into: cuda_bf16.h
code: |
  #if !defined(__CUDA_NO_BFLOAT162_OPERATORS__)
  #define HIPPORT_COMPARE(sign)                                                                                           \
    __host__ __device__ inline bool operator sign(const __hip_bfloat162& a, const __hip_bfloat162& b) HIPPORT_PREFERRED { \
      return float(a.x) sign float(b.x) && float(a.y) sign float(b.y);                                                    \
    }
  HIPPORT_COMPARE(!=) HIPPORT_COMPARE(<) HIPPORT_COMPARE(<=) HIPPORT_COMPARE(>) HIPPORT_COMPARE(>=)
  #undef HIPPORT_COMPARE
  #endif
needs: [preferred-overload]
provides: [__hip_bfloat162]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ bool below(nv_bfloat162 a, nv_bfloat162 b) { return a < b; }
  ignore: ["#include <cuda_bf16.h>"]
---
id: half-saturation
kind: shim
summary: Saturating arithmetic on half types turns a NaN into 0.
reason: HIP's passes a NaN through, and does not compile on the host.
code: |
  namespace hipport {
  __host__ __device__ inline __half saturated(__half h) {
    const float x = __half2float(h);
    return __float2half(x > 0 ? (x < 1 ? x : 1) : 0);
  }
  __host__ __device__ inline __half2 saturated(__half2 x) { return __half2(saturated(x.x), saturated(x.y)); }
  }  // namespace hipport
  #define HIPPORT_SATURATING(T, name) \
    __host__ __device__ inline T name##_sat(T a, T b) HIPPORT_PREFERRED { return hipport::saturated(name(a, b)); }
  HIPPORT_SATURATING(__half, __hadd) HIPPORT_SATURATING(__half, __hsub) HIPPORT_SATURATING(__half, __hmul)
  HIPPORT_SATURATING(__half2, __hadd2) HIPPORT_SATURATING(__half2, __hsub2) HIPPORT_SATURATING(__half2, __hmul2)
  #undef HIPPORT_SATURATING
  HIPPORT_DEVICE __half __hfma_sat(__half a, __half b, __half c) HIPPORT_PREFERRED { return hipport::saturated(__hfma(a, b, c)); }
  HIPPORT_DEVICE __half2 __hfma2_sat(__half2 a, __half2 b, __half2 c) HIPPORT_PREFERRED {
    return hipport::saturated(__hfma2(a, b, c));
  }
needs: [device-qualifier, half-headers-first, preferred-overload]
provides: [__hadd_sat, __hsub_sat, __hmul_sat, __hfma_sat, __hadd2_sat, __hsub2_sat, __hmul2_sat, __hfma2_sat]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ half2 blend(half2 a, half2 b) { return __hfma2_sat(a, b, __half2half2(__hadd_sat(a.x, b.x))); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: half-from-integer
kind: shim
summary: Integers become half on the host too.
reason: HIP has these for the device alone.
code: |
  #define HIPPORT_ON_HOST(name, T) \
    template <int = 0> __host__ __half __##name##2half_rn(T n) { return __float2half(static_cast<float>(n)); }
  HIPPORT_ON_HOST(short, short) HIPPORT_ON_HOST(ushort, unsigned short) HIPPORT_ON_HOST(int, int)
  HIPPORT_ON_HOST(uint, unsigned) HIPPORT_ON_HOST(ll, long long) HIPPORT_ON_HOST(ull, unsigned long long)
  #undef HIPPORT_ON_HOST
needs: [half-headers-first]
provides: [__short2half_rn, __ushort2half_rn, __int2half_rn, __uint2half_rn, __ll2half_rn, __ull2half_rn]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      void number(half* v, int n) { while (n--) v[n] = __int2half_rn(n); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: sixteen-bit-constructors
kind: shim
summary: half and bfloat16 can be made from each other, and bfloat16 from any number, rounded once.
reason: >
  HIP's classes lack some of these constructors, which templates use in casts, and others round twice. They are
  added where each class says
  `protected`, which each of the two headers does once in HIP 6.4 and 7.2. A later HIP stops the build: define
  `HIPPORT_UNTRIED` to go on, or `HIPPORT_NO_ADDED_CONSTRUCTORS` to do without them.
layer: c++
code: |
  // If your HIP's half or bfloat16 header does not compile here, define this macro.
  #if defined(__HIP__) && !defined(HIPPORT_NO_ADDED_CONSTRUCTORS)
  // Override: defines `protected` while HIP's half and bfloat16 headers are read, to add constructors.
  $TRIED_HIP
  #include <algorithm>
  #include <cassert>
  #include <climits>
  #include <cmath>
  #include <utility>
  #if defined(__AVX512BF16__) && !defined(__HIP_DEVICE_COMPILE__)
  #include <immintrin.h>
  #endif
  struct __hip_bfloat16;
  #pragma clang diagnostic push
  #pragma clang diagnostic ignored "-Wkeyword-macro"
  #define protected                                                                                  \
    public: template <class T, typename std::enable_if<std::is_same<T, __hip_bfloat16>::value, int>::type = 0> \
    __host__ __device__ explicit __half(T x) : __half(__half_raw{_Float16(float(x))}) {}             \
    protected
  #include <hip/hip_fp16.h>
  #undef protected
  // Folding the bits that a float has no room for into its last one avoids rounding twice.
  template <class T> __host__ __device__ float hipport_rounded_to_odd(T n) {
    const unsigned long long size = n < 0 ? 0ull - n : n, lost = size >> 24 ? ~0ull >> (24 + __builtin_clzll(size)) : 0;
    return (n < 0 ? -1.0f : 1.0f) * float(size & lost ? (size & ~lost) | (lost + 1) : size);
  }
  __host__ __device__ inline float hipport_rounded_to_odd(double x) {
    const float nearest = float(x);
    const unsigned cut = __builtin_bit_cast(unsigned, nearest) - (__builtin_fabs(nearest) > __builtin_fabs(x));
    return __builtin_bit_cast(float, cut | (nearest != x));
  }
  #define HIPPORT_FROM(T)                                                                            \
    __host__ __device__ __hip_bfloat16(T n) HIPPORT_PREFERRED : __hip_bfloat16(hipport_rounded_to_odd(n)) {} \
    __host__ __device__ __hip_bfloat16& operator=(T n) HIPPORT_PREFERRED { return *this = hipport_rounded_to_odd(n); }
  #define protected                                                                                  \
    public: template <class T, typename std::enable_if<std::is_same<T, __half>::value, int>::type = 0> \
    __host__ __device__ explicit __hip_bfloat16(T x) : __hip_bfloat16(__half2float(x)) {}            \
    HIPPORT_FROM(double) HIPPORT_FROM(int) HIPPORT_FROM(unsigned) HIPPORT_FROM(long)                 \
    HIPPORT_FROM(unsigned long) HIPPORT_FROM(long long) HIPPORT_FROM(unsigned long long)             \
    protected
  #include <hip/hip_bf16.h>
  #undef protected
  #undef HIPPORT_FROM
  #pragma clang diagnostic pop
  #endif
needs: [preferred-overload]
provides: [__hip_bfloat16, __double2bfloat16]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      template <class To, class From> __global__ void cast(To* to, const From* from) { *to = static_cast<To>(*from); }
      template __global__ void cast(half*, const nv_bfloat16*);
      template __global__ void cast(nv_bfloat16*, const half*);
      template __global__ void cast(nv_bfloat16*, const size_t*);
  ignore: ["#include <cuda_fp16.h>"]
---
id: raw-half-list
kind: rewrite
summary: The numbers in the braces of a __half_raw are its bits.
reason: The first member of HIP's is the value, so 0x3c00 would silently become 15360.
pattern:
  - $TYPE $NAME = {$BITS}
  - $TYPE $NAME{$BITS}
  - $TYPE{$BITS}
  - ($TYPE){$BITS}
parts: [$BITS]
where:
  gpu-file: true
  $TYPE: {is-type: [__half_raw]}
  $NAME: {is-name: true}
  $BITS: (?s) [^.{] .*
replace: hipport::half_bits($IT)
examples:
  match:
    - code: |
        #include <cuda_fp16.h>
        __device__ half one() { return __half_raw{0x3c00}; }
      becomes: __half_raw{hipport::half_bits(0x3c00)}
  ignore:
    - |
      #include <cuda_fp16.h>
      __device__ half zero() { __half_raw none = {}; return none; }
---
id: raw-pair-list
kind: rewrite
summary: The numbers in the braces of a __half2_raw are its bits.
reason: The first member of each of HIP's halves is the value, so 0x3c00 would silently become 15360.
pattern:
  - $TYPE $NAME = {$LOW, $HIGH}
  - $TYPE $NAME{$LOW, $HIGH}
  - $TYPE{$LOW, $HIGH}
  - ($TYPE){$LOW, $HIGH}
parts: [$LOW, $HIGH]
where:
  gpu-file: true
  $TYPE: {is-type: [__half2_raw]}
  $NAME: {is-name: true}
  $LOW: (?s) [^.{] .*
replace: hipport::half_bits($IT)
examples:
  match:
    - code: |
        #include <cuda_fp16.h>
        __device__ half2 signs() { __half2_raw raw = {0x3c00, 0xbc00}; return raw; }
      becomes: hipport::half_bits(0x3c00), hipport::half_bits(0xbc00)
  ignore:
    - |
      #include <cuda_fp16.h>
      __device__ half2 zeros() { __half2_raw none = {}; return none; }
---
id: half-bits-helper
kind: shim
summary: The __half_raw that has these bits.
reason: The raw-half-list and raw-pair-list rules call this.
layer: c++
code: |
  #if defined(__HIP__)
  #include <hip/hip_fp16.h>
  namespace hipport {
  __host__ __device__ constexpr __half_raw half_bits(unsigned short bits) { return {__builtin_bit_cast(_Float16, bits)}; }
  __host__ __device__ constexpr __half_raw half_bits(__half_raw whole) { return whole; }
  }  // namespace hipport
  #else
  namespace hipport {
  template <class T> constexpr T half_bits(T bits) { return bits; }
  }  // namespace hipport
  #endif
needs: [sixteen-bit-constructors]
provides: [hipport::half_bits]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ half from_bits(unsigned short bits) { const __half_raw raw = {bits}; return raw; }
  ignore: ["#include <cuda_fp16.h>"]
