// The arithmetic intrinsics. Those that a GPU approximates, to about 1 ULP, are as exact as the CPU's.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "module.h"

namespace sim {
namespace {

constexpr double kTurn = 6.283185307179586476925;

// The first 1,216 bits of the fraction of 2/pi.
constexpr u64 kTwoOverPi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

template <class T>
T fraction(T x) {
  return std::isinf(x) ? NAN : std::min(x - std::floor(x), std::nextafter(T(1), T(0)));
}

template <class T>
int exponent_of(T x) {
  int exponent = 0;
  if (std::isfinite(x)) std::frexp(x, &exponent);
  return exponent;
}

template <class T>
bool is_in_class(T x, u32 classes) {
  const int kind = std::fpclassify(x);
  if (kind == FP_NAN) return classes & 3;
  const int magnitude = kind == FP_ZERO ? 0 : kind == FP_SUBNORMAL ? 1 : kind == FP_NORMAL ? 2 : 3;
  return classes >> (std::signbit(x) ? 5 - magnitude : 6 + magnitude) & 1;
}

int64_t field(u32 packed, int index, int bits, bool is_signed) {
  const u32 at_top = packed << (32 - bits * (index + 1));
  return is_signed ? int64_t(int32_t(at_top) >> (32 - bits)) : int64_t(at_top >> (32 - bits));
}

u32 dot(int bits, u32 a, bool a_signed, u32 b, bool b_signed, int64_t sum, bool clamp, int64_t least, int64_t most) {
  for (int i = 0; i < 32 / bits; i++) sum += field(a, i, bits, a_signed) * field(b, i, bits, b_signed);
  return clamp ? std::clamp(sum, least, most) : sum;
}

u32 absolute_differences(int bits, u32 a, u32 b) {
  u32 sum = 0;
  for (int i = 0; i < 32 / bits; i++) sum += std::abs(field(a, i, bits, false) - field(b, i, bits, false));
  return sum;
}

// One instruction: it rounds towards zero and clamps, and makes 0 of a NaN.
int64_t clamped(double x, int bits, bool is_signed) {
  const double values = u64(1) << bits, least = is_signed ? -values / 2 : 0;
  return std::isnan(x) ? 0 : int64_t(std::clamp(x, least, least + values - 1));
}

// No instruction makes 64 bits, so AMD's back end converts each half by itself.
template <class T>
u64 in_two_halves(T x, bool is_signed) {
  const T whole = std::trunc(x), high = std::floor(whole * T(0x1p-32));
  return u64(clamped(high, 32, is_signed)) << 32 | clamped(std::fma(high, T(-0x1p32), whole), 32, false);
}

}  // namespace
}  // namespace sim

#define SIM_REAL_INTRINSICS(suffix, T)                                                         \
  T __sim_rcp_##suffix(T x) { return 1 / x; }                                                  \
  T __sim_rsq_##suffix(T x) { return 1 / std::sqrt(double(x)); }                               \
  T __sim_sqrt_##suffix(T x) { return std::sqrt(double(x)); }                                  \
  T __sim_exp2_##suffix(T x) { return std::exp2(double(x)); }                                  \
  T __sim_log_##suffix(T x) { return std::log2(double(x)); }                                   \
  T __sim_sin_##suffix(T turns) { return std::sin(kTurn * std::remainder(double(turns), 1)); } \
  T __sim_cos_##suffix(T turns) { return std::cos(kTurn * std::remainder(double(turns), 1)); } \
  T __sim_canonicalize_##suffix(T x) { return x; }                                             \
  T __sim_frexp_mant_##suffix(T x) { return std::ldexp(double(x), -exponent_of(double(x))); }  \
  T __sim_fmed3_##suffix(T a, T b, T c) {                                                      \
    const double x = a, y = b, z = c;                                                          \
    if (std::isnan(x) || std::isnan(y) || std::isnan(z)) return std::fmin(std::fmin(x, y), z); \
    return std::max(std::min(x, y), std::min(std::max(x, y), z));                              \
  }

#define SIM_DOT_INTRINSICS(count)                                                                                    \
  u32 __sim_sudot##count(u32 a_signed, u32 a, u32 b_signed, u32 b, int32_t sum, u32 clamp) {                         \
    return dot(32 / count, a, a_signed & 1, b, b_signed & 1, sum, clamp & 1, INT32_MIN, INT32_MAX);                  \
  }                                                                                                                  \
  u32 __sim_sdot##count(u32 a, u32 b, int32_t sum, u32 clamp) { return __sim_sudot##count(1, a, 1, b, sum, clamp); } \
  u32 __sim_udot##count(u32 a, u32 b, u32 sum, u32 clamp) {                                                          \
    return dot(32 / count, a, false, b, false, sum, clamp & 1, 0, UINT32_MAX);                                       \
  }

// LLVM passes a short vector in the low part of a vector register, which C can only spell at full width.
using Words = uint32_t __attribute__((vector_size(16)));
using Halves = _Float16 __attribute__((vector_size(16)));

extern "C" {
using namespace sim;

SIM_REAL_INTRINSICS(f16, _Float16)
SIM_REAL_INTRINSICS(f32, float)
SIM_REAL_INTRINSICS(f64, double)
SIM_DOT_INTRINSICS(4)
SIM_DOT_INTRINSICS(8)

// The values out of range are those of the instructions that LLVM 21 selects for gfx90a and gfx1100.
u64 __sim_to_integer(double x, int real_bits, int integer_bits, int is_signed) {
  if (integer_bits < 64 || real_bits == 16)
    return clamped(x, real_bits == 16 && integer_bits <= 16 ? 16 : 32, is_signed || integer_bits == 8);
  if (real_bits == 64) return in_two_halves(x, is_signed);
  if (!is_signed) return in_two_halves<float>(x, false);
  const u64 magnitude = in_two_halves<float>(std::abs(x), false);
  return std::signbit(x) ? -magnitude : magnitude;
}

float __sim_fract_f32(float x) { return fraction(x); }
double __sim_fract_f64(double x) { return fraction(x); }
int __sim_frexp_exp_i32_f32(float x) { return exponent_of(x); }
int __sim_frexp_exp_i32_f64(double x) { return exponent_of(x); }
bool __sim_class_f32(float x, u32 classes) { return is_in_class(x, classes); }
bool __sim_class_f64(double x, u32 classes) { return is_in_class(x, classes); }
float __sim_fdot2(Halves a, Halves b, float sum, u32) {
  return float(a[0]) * float(b[0]) + float(a[1]) * float(b[1]) + sum;
}

u32 __sim_sdot2(Words a, Words b, int32_t sum, u32 clamp) {
  return dot(16, a[0], true, b[0], true, sum, clamp & 1, INT32_MIN, INT32_MAX);
}
u32 __sim_udot2(Words a, Words b, u32 sum, u32 clamp) {
  return dot(16, a[0], false, b[0], false, sum, clamp & 1, 0, UINT32_MAX);
}

// 53 bits of 2/pi, chosen by the exponent of x, for the range reduction of sin and cos.
double __sim_trig_preop_f64(double x, u32 segment) {
  u64 bits;
  memcpy(&bits, &x, sizeof x);
  const int exponent = bits >> 52 & 0x7ff;
  const int skipped = 53 * (segment & 31) + std::max(0, exponent - 1077);
  u64 digits = 0;
  for (size_t bit = skipped; bit < size_t(skipped) + 53; bit++)
    digits = digits << 1 | (bit / 64 < std::size(kTwoOverPi) ? kTwoOverPi[bit / 64] >> (63 - bit % 64) & 1 : 0);
  return std::ldexp(double(digits), -53 - skipped + (exponent >= 1968 ? 128 : 0));
}

u32 __sim_ubfe_i32(u32 x, u32 offset, u32 width) { return x >> (offset & 31) & ((1u << (width & 31)) - 1); }
int32_t __sim_sbfe_i32(int32_t x, u32 offset, u32 width) {
  return width & 31 ? field(x >> (offset & 31), 0, width & 31, true) : 0;
}
u32 __sim_alignbyte(u32 high, u32 low, u32 bytes) { return (u64(high) << 32 | low) >> 8 * (bytes & 3); }
u32 __sim_sad_u8(u32 a, u32 b, u32 sum) { return sum + absolute_differences(8, a, b); }
u32 __sim_sad_hi_u8(u32 a, u32 b, u32 sum) { return sum + (absolute_differences(8, a, b) << 16); }
u32 __sim_sad_u16(u32 a, u32 b, u32 sum) { return sum + absolute_differences(16, a, b); }

u32 __sim_lerp(u32 a, u32 b, u32 rounding) {
  u32 result = 0;
  for (int i = 0; i < 4; i++)
    result |= u32(field(a, i, 8, false) + field(b, i, 8, false) + (rounding >> 8 * i & 1)) >> 1 << 8 * i;
  return result;
}

// Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of an odd byte, 12 is 0x00 and the rest are 0xff.
u32 __sim_perm(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64(high) << 32 | low;
  u32 result = 0;
  for (int i = 0; i < 4; i++) {
    const u32 selector = selectors >> 8 * i & 0xff;
    const bool filled = selector > 12 || (selector >= 8 && selector < 12 && bytes >> (16 * (selector - 8) + 15) & 1);
    result |= u32(selector < 8 ? bytes >> 8 * selector & 0xff : filled ? 0xff : 0) << 8 * i;
  }
  return result;
}
}
