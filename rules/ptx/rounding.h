namespace hipport {
namespace ptx {

struct TensorFloat32;

namespace detail {

template <> struct Format<TensorFloat32> : Native<float>, Precision<11, -126> {};

template <Modifier... M, class T> HIPPORT_DEVICE T to_whole(T x) {
  return has(rz, M...)    ? __builtin_elementwise_trunc(x)
         : has(rm, M...)  ? __builtin_elementwise_floor(x)
         : has(rp, M...)  ? __builtin_elementwise_ceil(x)
         : has(rna, M...) ? __builtin_elementwise_round(x)
                          : __builtin_elementwise_roundeven(x);
}
template <Modifier... M> HIPPORT_DEVICE bool rounds_inwards(bool negative) {
  return has(rz, M...) || has(negative ? rp : rm, M...);
}

// A number that To can hold, or an infinity.
template <class To, Modifier... M, class T> HIPPORT_DEVICE T rounded(T x, std::true_type /* floating */) {
  int exponent;
  (void)__builtin_frexp(x, &exponent);
  const int least = Format<To>::least_exponent + 1, unit = (exponent < least ? least : exponent) - Format<To>::digits;
  const double result = __builtin_ldexp(to_whole<M...>(__builtin_ldexp(x, -unit)), unit), most = Format<To>::most();
  if (!(__builtin_fabs(result) > most)) return result;
  const bool stays_finite = has(satfinite, M...) || (rounds_inwards<M...>(x < 0) && __builtin_isfinite(x));
  return __builtin_copysign(stays_finite ? most : __builtin_inf(), x);
}
template <class To, Modifier... M, class T> HIPPORT_DEVICE double rounded(T n, std::false_type) {
  const bool negative = n < 0;
  const uint64_t size = negative ? 0 - uint64_t(n) : n;
  const int excess = 64 - __builtin_clzll(size | 1) - Format<To>::digits;
  const uint64_t unit = uint64_t(1) << (excess > 0 ? excess : 0), lost = size & (unit - 1);
  const bool is_directed = has(rz, M...) || has(rm, M...) || has(rp, M...);
  const bool outwards = is_directed ? lost && !rounds_inwards<M...>(negative) : 2 * lost + !!(size & unit) > unit;
  const double result = double(size - lost) + (outwards ? double(unit) : 0);
  return rounded<To, M...>(negative ? -result : result, std::true_type());
}

// In a conversion, `ftz` is only for 32-bit floats.
template <class T, Modifier... M> HIPPORT_DEVICE Value<T> flushed_if_float(Value<T> x) {
  return has(ftz, M...) && std::is_same<T, float>::value ? flushed<T>(x) : x;
}
template <class To, Modifier... M, class T> HIPPORT_DEVICE Value<To> converted(T x) {
  Value<To> result = rounded<To, M...>(x, std::is_floating_point<T>());
  if (has(sat, M...)) result = output<To, sat>(result);
  if (has(relu, M...)) result = output<To, relu>(result);
  const bool underflows = __builtin_fabs(rounded<To, M...>(2.0 * x, std::true_type())) < 2 * Format<To>::least_normal();
  return has(ftz, M...) && std::is_same<To, float>::value && underflows ? result * 0 : result;
}

}  // namespace detail

// A conversion to a floating-point type. The one that makes a pair has the upper half first.
template <class To, class From, Modifier... M> HIPPORT_DEVICE detail::Operand<To> cvt_real(detail::Operand<From> a) {
  // On the way to a half, NVIDIA GPUs keep a subnormal input even with `ftz`.
  const auto x = std::is_same<To, Float16>::value ? input<From>(a) : detail::flushed_if_float<From, M...>(input<From>(a));
  return detail::Format<To>::pack(detail::converted<To, M...>(x));
}
template <class To, Modifier... M> HIPPORT_DEVICE detail::Operand<To> cvt_pair(Register<float> high, Register<float> low) {
  return detail::Format<To>::pack(detail::converted<To, M...>(low.value), detail::converted<To, M...>(high.value));
}
template <class From, Modifier... M> HIPPORT_DEVICE detail::Value<From> whole(detail::Operand<From> a) {
  return detail::to_whole<M...>(detail::flushed_if_float<From, M...>(input<From>(a)));
}

}  // namespace ptx
}  // namespace hipport
