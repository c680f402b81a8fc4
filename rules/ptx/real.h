namespace hipport {
namespace ptx {
namespace detail {

template <class T, Modifier... M, class Operation, class... Operands>
HIPPORT_DEVICE Operand<T> each_lane(Operation operation, Operands... operands) {
  Value<T> results[2] = {};
  for (int lane = 0; lane < Format<T>::lanes; ++lane) results[lane] = output<T, M...>(operation(input<T, M...>(operands, lane)...));
  return Format<T>::pack(results[0], results[1]);
}

template <class T> HIPPORT_DEVICE T with_sign(T size, bool negative) {
  return __builtin_elementwise_copysign(size, T(negative ? -1 : 1));
}

template <bool Greater, Modifier... M> struct Extreme {
  template <class T> HIPPORT_DEVICE T operator()(T a, T b) const {
    const T x = has(xorsign, M...) ? with_sign(a, false) : a, y = has(xorsign, M...) ? with_sign(b, false) : b;
    if (x != x || y != y) return has(keep_nan, M...) ? x + y : signed_like(x != x ? y : x, a, b);
    const bool is_less = x == y ? __builtin_signbit(x) : x < y;  // -0 is less than +0.
    return signed_like(is_less == Greater ? y : x, a, b);
  }
  template <class T> static HIPPORT_DEVICE T signed_like(T result, T a, T b) {
    return has(xorsign, M...) ? with_sign(result, !__builtin_signbit(a) != !__builtin_signbit(b)) : result;
  }
};

}  // namespace detail

// An instruction of type T: its operation on each lane, between what the modifiers do to inputs and results.
template <class T, Modifier... M>
HIPPORT_DEVICE detail::Operand<T> apply(detail::Value<T> (*operation)(detail::Value<T>), detail::Operand<T> a) {
  return detail::each_lane<T, M...>(operation, a);
}
template <class T, Modifier... M>
HIPPORT_DEVICE detail::Operand<T> apply(detail::Value<T> (*operation)(detail::Value<T>, detail::Value<T>),
                                        detail::Operand<T> a, detail::Operand<T> b) {
  return detail::each_lane<T, M...>(operation, a, b);
}
template <class T, Modifier... M>
HIPPORT_DEVICE detail::Operand<T> apply(detail::Value<T> (*operation)(detail::Value<T>, detail::Value<T>, detail::Value<T>),
                                        detail::Operand<T> a, detail::Operand<T> b, detail::Operand<T> c) {
  return detail::each_lane<T, M...>(operation, a, b, c);
}

// With `ftz`, a product or quotient that only the gaps between subnormal numbers rounded up is zero too.
template <class T, Modifier... M, class Operation, class... Addend>
HIPPORT_DEVICE Register<T> apply_product(Operation operation, Register<T> a, Register<T> b, Addend... c) {
  const T result = apply<T, M...>(operation, a, b, c...).value, least = detail::Format<T>::least_normal();
  if (__builtin_elementwise_abs(result) != least) return result;
  const T doubled = operation(2 * input<T, M...>(a), input<T, M...>(b), 2 * input<T, M...>(c)...);
  return __builtin_elementwise_abs(doubled) < 2 * least ? result * 0 : result;
}

template <class T, Modifier... M> HIPPORT_DEVICE detail::Operand<T> lesser(detail::Operand<T> a, detail::Operand<T> b) {
  return detail::each_lane<T, M...>(detail::Extreme<false, M...>(), a, b);
}
template <class T, Modifier... M> HIPPORT_DEVICE detail::Operand<T> greater(detail::Operand<T> a, detail::Operand<T> b) {
  return detail::each_lane<T, M...>(detail::Extreme<true, M...>(), a, b);
}

template <class T> HIPPORT_DEVICE T negated(T x) { return -x; }
template <class T> HIPPORT_DEVICE T magnitude(T x) { return __builtin_elementwise_abs(x); }
template <class T> HIPPORT_DEVICE T reciprocal(T x) { return 1 / x; }
template <class T> HIPPORT_DEVICE T ratio(T a, T b) { return a / b; }

}  // namespace ptx
}  // namespace hipport
