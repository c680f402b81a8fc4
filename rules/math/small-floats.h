#include <utility>
#include "cuda_bf16.h"

namespace hipport {
namespace small {
__host__ __device__ inline float value(float x) { return x; }
__host__ __device__ inline double value(double x) { return x; }
__host__ __device__ inline float value(__half x) { return __half2float(x); }
__host__ __device__ inline float value(__hip_bfloat16 x) { return __bfloat162float(x); }
template <class N> __host__ __device__ inline typename std::enable_if<std::is_integral<N>::value, double>::type value(N n) {
  return exact(n);
}
__host__ __device__ inline float2 values(__half2 v) { return make_float2(value(v.x), value(v.y)); }
__host__ __device__ inline float2 values(__hip_bfloat162 v) { return make_float2(value(v.x), value(v.y)); }
__host__ __device__ inline float2 values(float2 v) { return v; }
__host__ __device__ inline double2 values(double2 v) { return v; }

// A signed format. `Largest` is its largest finite size. Above it come infinity, if `Infinite`, and NaN.
template <int ExponentBits, int FractionBits, unsigned Largest, bool Infinite> struct Signed {
  using Layout = Format<ExponentBits, FractionBits>;
  static constexpr int stride = Layout::sign < 16 ? 4 : 8;

  template <class Real> __host__ __device__ static unsigned encode(Real x, bool saturate = true, Rounding way = Rounding::nearest) {
    if (x != x) return Layout::sign - 1;
#if defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
    if (Layout::sign == 128 && sizeof(Real) == 4 && saturate) {
      const float limit = Layout::decode(Largest), held = __builtin_amdgcn_fmed3f(x, limit, -limit);
      return 0xff & (Infinite ? __builtin_amdgcn_cvt_pk_bf8_f32(held, held, 0, false) : __builtin_amdgcn_cvt_pk_fp8_f32(held, held, 0, false));
    }
#endif
    const unsigned size = Layout::encode(x, way), limit = Largest + !saturate;
    return (__builtin_signbit(x) ? Layout::sign : 0) | (size < limit ? size : limit);
  }
  __host__ __device__ static float decode(unsigned bits) {
#if defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
    if (Layout::sign == 128) return Infinite ? __builtin_amdgcn_cvt_f32_bf8(bits, 0) : __builtin_amdgcn_cvt_f32_fp8(bits, 0);
#endif
    const unsigned size = bits & (Layout::sign - 1);
    const float x = size <= Largest ? Layout::decode(size) : Infinite && size == Largest + 1 ? __builtin_inff() : __builtin_nanf("");
    return bits & Layout::sign ? -x : x;
  }
};
using E4M3 = Signed<4, 3, 0x7e, false>;
using E5M2 = Signed<5, 2, 0x7b, true>;

// A power of two with no sign. Its first code is 2^-127, and its last is NaN.
struct E8M0 {
  static constexpr int stride = 8;

  __host__ __device__ static unsigned encode(double x, bool saturate = true, Rounding way = Rounding::up) {
    if (x != x) return 0xff;
    const unsigned long long size = same_bits<unsigned long long>(x) << 1;
    const bool overflows = !saturate && (way == Rounding::up || __builtin_isinf(x));
    const int power = int(size >> 53) - 1023 + 127 + (way == Rounding::up && size << 11), limit = 0xff - !overflows;
    return power < 0 ? 0 : power < limit ? power : limit;
  }
  __host__ __device__ static float decode(unsigned bits) {
    const unsigned power = bits & 0xff;
    return same_bits<float>(power == 0xff ? 0x7fffffffu : power ? power << 23 : 1u << 22);
  }
};

template <class Code, class Two, class... How> __host__ __device__ inline unsigned encode_two(Two v, How... how) {
  return Code::encode(values(v).x, how...) | Code::encode(values(v).y, how...) << Code::stride;
}
template <class Code> __host__ __device__ inline float2 decode_two(unsigned bits) {
  return make_float2(Code::decode(bits), Code::decode(bits >> Code::stride));
}
__host__ __device__ inline __half2 halves(float2 v) { return __half2(__float2half(v.x), __float2half(v.y)); }
__host__ __device__ inline __hip_bfloat162 bfloats(float2 v) { return __hip_bfloat162(__float2bfloat16(v.x), __float2bfloat16(v.y)); }

template <class Code> struct One {
  unsigned char __x;
  One() = default;
  template <class T, class = decltype(value(std::declval<T>()))>
  __host__ __device__ explicit One(T x) : __x(static_cast<unsigned char>(Code::encode(value(x)))) {}
  __host__ __device__ explicit operator float() const { return Code::decode(__x); }
  __host__ __device__ explicit operator double() const { return Code::decode(__x); }
  __host__ __device__ explicit operator __half() const { return __float2half(Code::decode(__x)); }
  __host__ __device__ explicit operator __hip_bfloat16() const { return __float2bfloat16(Code::decode(__x)); }
  __host__ __device__ explicit operator bool() const { return Code::decode(__x) != 0; }
  template <class N, class = typename std::enable_if<std::is_integral<N>::value>::type>
  __host__ __device__ explicit operator N() const { return truncated<N>(Code::decode(__x)); }
};

template <class Code, class Bits> struct Two {
  Bits __x;
  Two() = default;
  template <class V, class = decltype(values(std::declval<V>()))>
  __host__ __device__ explicit Two(V v) : __x(static_cast<Bits>(encode_two<Code>(v))) {}
  __host__ __device__ explicit operator float2() const { return decode_two<Code>(__x); }
  __host__ __device__ explicit operator __half2() const { return halves(decode_two<Code>(__x)); }
  __host__ __device__ explicit operator __hip_bfloat162() const { return bfloats(decode_two<Code>(__x)); }
};

template <class Code, class Bits> struct Four {
  Bits __x;
  Four() = default;
  template <class V> __host__ __device__ explicit Four(V low, V high)
      : __x(static_cast<Bits>(encode_two<Code>(low) | encode_two<Code>(high) << 2 * Code::stride)) {}
  __host__ __device__ explicit Four(float4 v) : Four(make_float2(v.x, v.y), make_float2(v.z, v.w)) {}
  __host__ __device__ explicit Four(double4 v) : Four(make_double2(v.x, v.y), make_double2(v.z, v.w)) {}
  __host__ __device__ explicit operator float4() const {
    const float2 low = decode_two<Code>(__x), high = decode_two<Code>(__x >> 2 * Code::stride);
    return make_float4(low.x, low.y, high.x, high.y);
  }
};

__host__ __device__ inline Rounding way(cudaRoundMode mode) {
  return mode == cudaRoundNearest ? Rounding::nearest : mode == cudaRoundPosInf ? Rounding::up : Rounding::towards_zero;
}
}  // namespace small
}  // namespace hipport

#define HIPPORT_SMALL_TYPES(fp, name, Code)                                                                      \
  struct __nv_##fp##_##name : hipport::small::One<hipport::small::Code> { using One::One; };                     \
  struct __nv_##fp##x2_##name : hipport::small::Two<hipport::small::Code, __nv_##fp##x2_storage_t> { using Two::Two; }; \
  struct __nv_##fp##x4_##name : hipport::small::Four<hipport::small::Code, __nv_##fp##x4_storage_t> { using Four::Four; };

// `Either(job, ...)` does the job in the format that the parameter `kind` names.
#define HIPPORT_SMALL_FROM(fp, Either, one, Raw, T, two, RawPair, Pair, parameters, ...)                         \
  __host__ __device__ inline __nv_##fp##_storage_t __nv_cvt_##one##_to_##fp(Raw x, HIPPORT_BARE parameters) {    \
    return static_cast<__nv_##fp##_storage_t>(Either(HIPPORT_ENCODE, hipport::small::value(T(x)), __VA_ARGS__)); \
  }                                                                                                              \
  __host__ __device__ inline __nv_##fp##x2_storage_t __nv_cvt_##two##_to_##fp##x2(RawPair x, HIPPORT_BARE parameters) { \
    return static_cast<__nv_##fp##x2_storage_t>(Either(HIPPORT_ENCODE_TWO, Pair(x), __VA_ARGS__));               \
  }
#define HIPPORT_SMALL_FUNCTIONS(fp, Either, ...)                                                                 \
  HIPPORT_SMALL_FROM(fp, Either, float, float, float, float2, float2, float2, __VA_ARGS__)                       \
  HIPPORT_SMALL_FROM(fp, Either, double, double, double, double2, double2, double2, __VA_ARGS__)                 \
  HIPPORT_SMALL_FROM(fp, Either, halfraw, __half_raw, __half, halfraw2, __half2_raw, __half2, __VA_ARGS__)       \
  HIPPORT_SMALL_FROM(fp, Either, bfloat16raw, __hip_bfloat16_raw, __hip_bfloat16, bfloat16raw2, __hip_bfloat162_raw, __hip_bfloat162, __VA_ARGS__) \
  HIPPORT_SMALL_TO(fp, Either, __half_raw, halfraw, __float2half, __half2_raw, halfraw2, halves)                 \
  HIPPORT_SMALL_TO(fp, Either, __hip_bfloat16_raw, bf16raw, __float2bfloat16, __hip_bfloat162_raw, bf162raw, bfloats)
#define HIPPORT_SMALL_TO(fp, Either, Raw, one, narrow, RawPair, two, narrow_two)                                 \
  __host__ __device__ inline Raw __nv_cvt_##fp##_to_##one(__nv_##fp##_storage_t x, __nv_##fp##_interpretation_t kind) { \
    return narrow(Either(HIPPORT_DECODE, x));                                                                    \
  }                                                                                                              \
  __host__ __device__ inline RawPair __nv_cvt_##fp##x2_to_##two(__nv_##fp##x2_storage_t x, __nv_##fp##_interpretation_t kind) { \
    return hipport::small::narrow_two(Either(HIPPORT_DECODE_TWO, x));                                            \
  }
#define HIPPORT_BARE(...) __VA_ARGS__
#define HIPPORT_ENCODE(Code) hipport::small::Code::encode
#define HIPPORT_DECODE(Code) hipport::small::Code::decode
#define HIPPORT_ENCODE_TWO(Code) hipport::small::encode_two<hipport::small::Code>
#define HIPPORT_DECODE_TWO(Code) hipport::small::decode_two<hipport::small::Code>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
HIPPORT_SMALL_TYPES(fp8, e4m3, E4M3)
HIPPORT_SMALL_TYPES(fp8, e5m2, E5M2)
HIPPORT_SMALL_TYPES(fp8, e8m0, E8M0)
#define HIPPORT_FP8(job, ...) (kind == __NV_E4M3 ? job(E4M3)(__VA_ARGS__) : job(E5M2)(__VA_ARGS__))
HIPPORT_SMALL_FUNCTIONS(fp8, HIPPORT_FP8, (__nv_saturation_t saturate, __nv_fp8_interpretation_t kind), saturate == __NV_SATFINITE)

typedef __nv_fp8_storage_t __nv_e8m0_storage_t;
typedef __nv_fp8x2_storage_t __nv_e8m0x2_storage_t;
#define HIPPORT_E8M0(job, ...) job(E8M0)(__VA_ARGS__)
#define HIPPORT_TO_E8M0(...) \
  HIPPORT_SMALL_FROM(e8m0, HIPPORT_E8M0, __VA_ARGS__, (__nv_saturation_t saturate, cudaRoundMode mode), saturate == __NV_SATFINITE, hipport::small::way(mode))
HIPPORT_TO_E8M0(float, float, float, float2, float2, float2)
HIPPORT_TO_E8M0(double, double, double, double2, double2, double2)
HIPPORT_TO_E8M0(bfloat16raw, __hip_bfloat16_raw, __hip_bfloat16, bfloat162raw, __hip_bfloat162_raw, __hip_bfloat162)
__host__ __device__ inline __hip_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return __float2bfloat16(hipport::small::E8M0::decode(x));
}
__host__ __device__ inline __hip_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return hipport::small::bfloats(hipport::small::decode_two<hipport::small::E8M0>(x));
}
