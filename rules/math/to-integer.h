#include <limits>

namespace hipport {
namespace detail {

// A cast is undefined for a value out of range. CUDA clamps it, and gives a NaN a fixed result.
template <class Integer, class Real> __host__ __device__ inline Integer clamped(Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (value != value) {
    const bool top_bit = sizeof(Integer) == 8 || sizeof(Real) == 8;
    return top_bit ? static_cast<Integer>(1ull << (8 * sizeof(Integer) - 1)) : 0;
  }
  if (value <= static_cast<Real>((Limits::min)())) return (Limits::min)();
  if (value >= static_cast<Real>((Limits::max)())) return (Limits::max)();
  return static_cast<Integer>(value);
}
template <class Integer, class Real> __host__ __device__ inline Integer nearest(Real value) {
  return clamped<Integer>(__builtin_elementwise_roundeven(value));
}

// Folding the bits that a float has no room for into its last one avoids rounding twice.
template <class Integer> __host__ __device__ inline float rounded_to_odd(Integer value) {
  const unsigned long long bits = static_cast<unsigned long long>(value), size = value < 0 ? 0 - bits : bits;
  const unsigned long long lost = size >> 24 ? (1ull << (40 - __builtin_clzll(size))) - 1 : 0;
  const float exact = static_cast<float>(size & lost ? (size & ~lost) | (lost + 1) : size);
  return value < 0 ? -exact : exact;
}

}  // namespace detail

#define HIPPORT_EACH_WAY(Real, Integer, name)                                                                          \
  HIPPORT_DEVICE Integer Real##2##name##_rn(Real x) { return detail::nearest<Integer>(x); }                            \
  HIPPORT_DEVICE Integer Real##2##name##_rz(Real x) { return detail::clamped<Integer>(x); }                            \
  HIPPORT_DEVICE Integer Real##2##name##_rd(Real x) { return detail::clamped<Integer>(__builtin_elementwise_floor(x)); } \
  HIPPORT_DEVICE Integer Real##2##name##_ru(Real x) { return detail::clamped<Integer>(__builtin_elementwise_ceil(x)); }
#define HIPPORT_EACH_INTEGER(Real)                                            \
  HIPPORT_EACH_WAY(Real, int, int) HIPPORT_EACH_WAY(Real, unsigned, uint)     \
  HIPPORT_EACH_WAY(Real, long long, ll) HIPPORT_EACH_WAY(Real, unsigned long long, ull)
HIPPORT_EACH_INTEGER(float)
HIPPORT_EACH_INTEGER(double)
#undef HIPPORT_EACH_INTEGER
#undef HIPPORT_EACH_WAY

}  // namespace hipport
