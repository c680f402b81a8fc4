#include <limits>

namespace hipport {
namespace detail {

// A cast is undefined for a value out of range. CUDA clamps it, and gives a NaN a fixed result.
template <class Integer, class Real> __host__ __device__ inline Integer nearest(Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (value != value) {
    const bool top_bit = sizeof(Integer) == 8 || sizeof(Real) == 8;
    return top_bit ? static_cast<Integer>(1ull << (8 * sizeof(Integer) - 1)) : 0;
  }
  const Real whole = __builtin_elementwise_roundeven(value);
  if (whole <= static_cast<Real>((Limits::min)())) return (Limits::min)();
  if (whole >= static_cast<Real>((Limits::max)())) return (Limits::max)();
  return static_cast<Integer>(whole);
}

// Folding the bits that a float has no room for into its last one avoids rounding twice.
template <class Integer> __host__ __device__ inline float rounded_to_odd(Integer value) {
  const unsigned long long bits = static_cast<unsigned long long>(value), size = value < 0 ? 0 - bits : bits;
  const unsigned long long lost = size >> 24 ? (1ull << (40 - __builtin_clzll(size))) - 1 : 0;
  const float exact = static_cast<float>(size & lost ? (size & ~lost) | (lost + 1) : size);
  return value < 0 ? -exact : exact;
}

}  // namespace detail

HIPPORT_DEVICE int float2int_rn(float x) { return detail::nearest<int>(x); }
HIPPORT_DEVICE unsigned float2uint_rn(float x) { return detail::nearest<unsigned>(x); }
HIPPORT_DEVICE long long float2ll_rn(float x) { return detail::nearest<long long>(x); }
HIPPORT_DEVICE unsigned long long float2ull_rn(float x) { return detail::nearest<unsigned long long>(x); }
HIPPORT_DEVICE int double2int_rn(double x) { return detail::nearest<int>(x); }
HIPPORT_DEVICE unsigned double2uint_rn(double x) { return detail::nearest<unsigned>(x); }
HIPPORT_DEVICE long long double2ll_rn(double x) { return detail::nearest<long long>(x); }
HIPPORT_DEVICE unsigned long long double2ull_rn(double x) { return detail::nearest<unsigned long long>(x); }

}  // namespace hipport
