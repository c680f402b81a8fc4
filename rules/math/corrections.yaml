id: integer-corrections
kind: alias
summary: __sad and __fns give CUDA's answers.
reason: >
  HIP's __sad overflows where the two numbers are 2^31 or more apart. Its __fns returns an int, and finds a bit
  where there is none.
layer: hip
names:
  __sad: hipport::sad
  __fns: hipport::fns
examples:
  match: ["__device__ unsigned spread(int a, int b, unsigned set) { return __sad(a, b, __fns(set, 0, 2)); }"]
  ignore: ["__device__ unsigned spread(unsigned a, unsigned b) { return __usad(a, b, 0); }"]
---
id: absolute-difference-helper
kind: shim
summary: The distance between two integers, added to a sum.
reason: The integer-corrections rule uses this.
code: |
  namespace hipport {
  HIPPORT_DEVICE unsigned sad(int a, int b, unsigned sum) { return sum + (a > b ? 0u + a - b : 0u + b - a); }
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::sad]
examples:
  match: ["__device__ unsigned spread(int a, int b) { return __sad(a, b, 0); }"]
  ignore: ["__device__ unsigned second(unsigned set) { return __fns(set, 0, 2); }"]
---
id: nth-bit-helper
kind: shim
summary: The place of the n-th set bit, counted up or down from `base`, or all ones if there is none.
reason: The integer-corrections rule uses this.
code: |
  namespace hipport {
  HIPPORT_DEVICE unsigned fns(unsigned mask, unsigned base, int n) {
    if (n == 0) return mask >> base & 1 ? base : ~0u;
    unsigned ahead = n > 0 ? mask >> base : __builtin_bitreverse32(mask) >> (31 - base);
    for (unsigned left = n > 0 ? n : 0u - n; left > 1 && ahead; --left) ahead &= ahead - 1;
    return !ahead ? ~0u : n > 0 ? base + __builtin_ctz(ahead) : base - __builtin_ctz(ahead);
  }
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::fns]
examples:
  match: ["__device__ unsigned second(unsigned set) { return __fns(set, 0, 2); }"]
  ignore: ["__device__ unsigned spread(int a, int b) { return __sad(a, b, 0); }"]
---
id: exponent-of-nan
kind: shim
summary: ilogb of a NaN is INT_MIN.
reason: HIP's is INT_MAX.
code: |
  HIPPORT_DEVICE int ilogbf(float x) HIPPORT_PREFERRED { return x != x ? INT_MIN : __ocml_ilogb_f32(x); }
  HIPPORT_DEVICE int ilogb(float x) HIPPORT_PREFERRED { return ilogbf(x); }
  HIPPORT_DEVICE int ilogb(double x) HIPPORT_PREFERRED { return x != x ? INT_MIN : __ocml_ilogb_f64(x); }
needs: [device-qualifier, preferred-overload]
provides: [ilogb, ilogbf]
device-code: true
examples:
  match: ["__device__ int scale(float x, int n) { return ilogb(x) + ilogbf(x) + ilogb(2.0 * n); }"]
  ignore: ["__device__ float scale(float x) { return logbf(x); }"]
---
id: bessel-orders
kind: shim
summary: jn and yn are accurate at every order, and NaN at a negative one.
reason: >
  HIP's jn recurs upwards, which loses every digit where the order exceeds the argument: jnf(3, 0.0003) is
  -0.00015. Its yn turns an overflow into a NaN.
file: bessel.h
needs: [device-qualifier, preferred-overload]
provides: [jn, jnf, yn, ynf]
device-code: true
examples:
  match: ["__device__ double mode(int n, float x) { return jnf(n, x) * yn(n, 2.0) + jn(n, x); }"]
  ignore: ["__device__ float mode(float x) { return j0f(x); }"]
---
id: half-extremes
kind: shim
summary: Minima and maxima of half and bfloat16 put -0 below +0.
reason: HIP's return either zero.
code: |
  #define HIPPORT_EXTREME(T, name, takes_second)                      \
    __host__ __device__ inline T name(T a, T b) HIPPORT_PREFERRED { \
      const float x = hipport::as_float(a), y = hipport::as_float(b); \
      return takes_second ? b : a;                                    \
    }
  #define HIPPORT_EXTREMES(name, beats)                                                                     \
    HIPPORT_EXTREME(__half, name, x != x || beats) HIPPORT_EXTREME(__hip_bfloat16, name, x != x || beats)   \
    HIPPORT_EXTREME(__half, name##_nan, y != y || beats)                                                    \
    __host__ __device__ inline __hip_bfloat162 name##2(__hip_bfloat162 a, __hip_bfloat162 b) HIPPORT_PREFERRED { \
      return __hip_bfloat162(name(a.x, b.x), name(a.y, b.y));                                               \
    }
  namespace hipport {
  __host__ __device__ inline float as_float(__half x) { return __half2float(x); }
  __host__ __device__ inline float as_float(__hip_bfloat16 x) { return __bfloat162float(x); }
  }  // namespace hipport
  HIPPORT_EXTREMES(__hmax, y > x || (x == y && __builtin_signbit(x)))
  HIPPORT_EXTREMES(__hmin, y < x || (x == y && __builtin_signbit(y)))
  #undef HIPPORT_EXTREMES
  #undef HIPPORT_EXTREME
needs: [half-headers-first, preferred-overload]
provides: [__hmax, __hmin, __hmax_nan, __hmin_nan, __hmax2, __hmin2]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ half clamped(half x, half limit) { return __hmin(__hmax(x, __hneg(limit)), limit); }
  ignore: ["#include <cuda_fp16.h>"]
---
id: bfloat16-fma
kind: shim
summary: A multiply-add of bfloat16 is rounded once.
reason: AMD GPUs compute it as a float. Where that rounds onto a tie, the second rounding can go the wrong way.
code: |
  HIPPORT_DEVICE __hip_bfloat16 __hfma(__hip_bfloat16 a, __hip_bfloat16 b, __hip_bfloat16 c) HIPPORT_PREFERRED {
    const float x = __bfloat162float(a), y = __bfloat162float(b), z = __bfloat162float(c);
    const float sum = __builtin_fmaf(x, y, z), lost = __builtin_fmaf(x, y, -sum) + z;
    const int bits = __float_as_int(sum), outwards = (lost < 0) == (sum < 0) ? 1 : -1;
    return __float2bfloat16(__int_as_float((bits & 0xffff) == 0x8000 && lost != 0 ? bits + outwards : bits));
  }
  HIPPORT_DEVICE __hip_bfloat162 __hfma2(__hip_bfloat162 a, __hip_bfloat162 b, __hip_bfloat162 c) HIPPORT_PREFERRED {
    return __hip_bfloat162(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
  }
into: cuda_bf16.h
needs: [device-qualifier, preferred-overload]
provides: [__hfma, __hfma2, __hfma_relu, __hfma2_relu, __hfma_sat, __hfma2_sat, __hcmadd]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ nv_bfloat162 axpy(nv_bfloat162 a, nv_bfloat162 x, nv_bfloat162 y) { return __hfma2(a, x, y); }
  ignore: ["#include <cuda_bf16.h>"]
---
id: negative-bessel-argument
kind: shim
summary: cyl_bessel_i1 is odd.
reason: HIP's is NaN for a large negative double.
code: |
  HIPPORT_DEVICE double cyl_bessel_i1(double x) HIPPORT_PREFERRED { return copysign(__ocml_i1_f64(fabs(x)), x); }
needs: [device-qualifier, preferred-overload]
provides: [cyl_bessel_i1]
examples:
  match: ["__device__ double slope(double x) { return cyl_bessel_i1(x) + cyl_bessel_i1(1.0f); }"]
  ignore: ["__device__ double window(double x) { return cyl_bessel_i0(x); }"]
