id: min-max
kind: shim
summary: min and max have CUDA's overloads, on the host too.
reason: >
  On the host HIP has only the int pair, which silently cuts floats and 64-bit values. On the device,
  mixed signs pick the double pair. These are templates so that a function of HIP's or of the
  project's with the same parameters wins.
code: |
  #define HIPPORT_MIN_MAX(Result, A, B, least, most)                                                   \
    template <int = 0> __host__ __device__ inline Result min(A a, B b) { return least((Result)a, (Result)b); } \
    template <int = 0> __host__ __device__ inline Result max(A a, B b) { return most((Result)a, (Result)b); }
  #define HIPPORT_MIN_MAX_INTEGERS(Signed, Unsigned)                                                     \
    HIPPORT_MIN_MAX(Signed, Signed, Signed, __builtin_elementwise_min, __builtin_elementwise_max)        \
    HIPPORT_MIN_MAX(Unsigned, Unsigned, Unsigned, __builtin_elementwise_min, __builtin_elementwise_max)  \
    HIPPORT_MIN_MAX(Unsigned, Signed, Unsigned, __builtin_elementwise_min, __builtin_elementwise_max)    \
    HIPPORT_MIN_MAX(Unsigned, Unsigned, Signed, __builtin_elementwise_min, __builtin_elementwise_max)
  HIPPORT_MIN_MAX_INTEGERS(int, unsigned)
  HIPPORT_MIN_MAX_INTEGERS(long, unsigned long)
  HIPPORT_MIN_MAX_INTEGERS(long long, unsigned long long)
  // Given a NaN and a number, these return the number.
  HIPPORT_MIN_MAX(float, float, float, __builtin_fminf, __builtin_fmaxf)
  HIPPORT_MIN_MAX(double, double, double, __builtin_fmin, __builtin_fmax)
  HIPPORT_MIN_MAX(double, float, double, __builtin_fmin, __builtin_fmax)
  HIPPORT_MIN_MAX(double, double, float, __builtin_fmin, __builtin_fmax)
  #undef HIPPORT_MIN_MAX_INTEGERS
  #undef HIPPORT_MIN_MAX
provides: [min, max]
examples:
  match:
    - |
      __global__ void last(float* v, int n) { v[min(n - 1, threadIdx.x)] = max(v[0], 0.5); }
      size_t larger(size_t a, size_t b) { return max(a, b); }
  ignore: ["float larger(float a, float b) { return fmaxf(a, b); }"]
---
id: named-min-max
kind: shim
summary: umin, llmax and the other typed forms of min and max.
reason: HIP lacks them on the host, and some on the device.
code: |
  template <int = 0> __host__ __device__ inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
  template <int = 0> __host__ __device__ inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
  template <int = 0> __host__ __device__ inline long long llmin(long long a, long long b) { return min(a, b); }
  template <int = 0> __host__ __device__ inline long long llmax(long long a, long long b) { return max(a, b); }
  template <int = 0>
  __host__ __device__ inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
  template <int = 0>
  __host__ __device__ inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }
needs: [min-max]
provides: [umin, umax, llmin, llmax, ullmin, ullmax]
examples:
  match: ["__host__ __device__ long long clamped(unsigned a, long long b) { return llmax(umin(a, 9), b); }"]
  ignore: ["int smaller(int a, int b) { return min(a, b); }"]
---
id: host-math
kind: shim
summary: CUDA's additions to the math library work on the host too.
reason: HIP has them for the device alone. These are templates so that those of a recent C library win.
file: host.h
provides:
  [rsqrt, rsqrtf, rcbrt, rcbrtf, sinpi, sinpif, cospi, cospif, sincospi, sincospif, normcdf, normcdff, erfinv, erfinvf,
   erfcinv, erfcinvf, erfcx, erfcxf, normcdfinv, normcdfinvf]
examples:
  match: ["double scale(float x) { return rsqrtf(x) + rsqrt(2.0) + erfinvf(x) + cospi(0.5); }"]
  ignore: ["double scale(double x) { return 1 / sqrt(x); }"]
