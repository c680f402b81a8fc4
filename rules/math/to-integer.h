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
