#include <limits>

namespace hipport {
enum class Rounding { nearest, towards_zero, down, up };

template <class To, class From> __host__ __device__ inline To same_bits(const From& from) {
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// A number as a float or double that rounds to any narrower format as the number itself would.
__host__ __device__ inline float exact(float x) { return x; }
__host__ __device__ inline double exact(double x) { return x; }
__host__ __device__ inline double exact(long double x) { return double(x); }
// Folding the bits that a double has no room for into its last one avoids rounding twice.
template <class Number>
__host__ __device__ inline auto exact(Number n) -> typename std::enable_if<std::is_integral<decltype(+n)>::value, double>::type {
  const bool negative = double(n) < 0;
  const unsigned long long bits = static_cast<unsigned long long>(n), size = negative ? 0 - bits : bits;
  return (negative ? -1 : 1) * double(size >> 53 && size & 0x7ff ? (size & ~0x7ffull) | 0x800 : size);
}

// A cast is undefined for a value out of range. CUDA clamps it, and gives a NaN a fixed result.
template <class Integer> __host__ __device__ inline Integer truncated(float x) {
  using Limits = std::numeric_limits<Integer>;
  if (x != x) return static_cast<Integer>(sizeof(Integer) == 8 ? 1ull << 63 : 0);
  return x <= float((Limits::min)()) ? (Limits::min)() : x >= float((Limits::max)()) ? (Limits::max)() : Integer(x);
}

// A binary format that is narrower than float. It knows nothing of infinity or NaN, which each type encodes its own way.
template <int ExponentBits, int FractionBits> struct Format {
  static constexpr int fraction_bits = FractionBits, bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr unsigned sign = 1u << (ExponentBits + FractionBits);

  // The bits of the size of a float or double, rounded once. They exceed the format's where the size does.
  template <class Real> __host__ __device__ static unsigned encode(Real x, Rounding way) {
    using Bits = typename std::conditional<sizeof(Real) == 4, unsigned, unsigned long long>::type;
    const int digits = sizeof(Real) == 4 ? 23 : 52, own_bias = sizeof(Real) == 4 ? 127 : 1023;
    const Bits size = same_bits<Bits>(x) << 1 >> 1, one = Bits(1) << digits;
    const int exponent = (size < one ? 1 : int(size >> digits)) - own_bias + bias;
    const Bits significand = size < one ? size : (size & (one - 1)) | one;
    const int dropped = digits - FractionBits + (exponent < 1 ? 1 - exponent : 0);
    const int shift = dropped < digits + 2 ? dropped : digits + 2;
    const Bits kept = significand >> shift, rest = significand - (kept << shift), tie = Bits(1) << (shift - 1);
    const bool grows = way == Rounding::nearest ? rest + (kept & 1) > tie : rest && way == (x < 0 ? Rounding::down : Rounding::up);
    return (exponent < 1 ? 0 : unsigned(exponent - 1) << FractionBits) + unsigned(kept) + grows;
  }

  // Scaling the same bits, read as a float, would lose the denormals where those are flushed.
  __host__ __device__ static float decode(unsigned size) {
    if (size >> FractionBits) return same_bits<float>((size << (23 - FractionBits)) + (unsigned(127 - bias) << 23));
    return float(size) / (1 << FractionBits) * same_bits<float>(unsigned(128 - bias) << 23);
  }
};
}  // namespace hipport
