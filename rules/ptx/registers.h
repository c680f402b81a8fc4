namespace hipport {
namespace ptx {
namespace detail {

// PTX reads the bits of a register as the instruction's type, whatever C++ type they came from.
template <class To, class From> HIPPORT_DEVICE To as(From value, std::true_type /* both or neither floating */) {
  return (To)value;
}
template <class To, class From> HIPPORT_DEVICE To as(From value, std::false_type) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  To result;
  __builtin_memcpy(&result, &bits, sizeof result);
  return result;
}
template <class To, class From> HIPPORT_DEVICE To as(From value) {
  using Alike = std::integral_constant<bool, std::is_floating_point<To>::value == std::is_floating_point<From>::value>;
  return as<To>(value, Alike());
}

}  // namespace detail

template <class T> struct Register {
  T value;
  template <class From> HIPPORT_DEVICE Register(From from) : value(detail::as<T>(from)) {}
  template <class To, class = typename std::enable_if<std::is_scalar<To>::value>::type>
  HIPPORT_DEVICE operator To() const { return detail::as<To>(value); }
};

template <class T> HIPPORT_DEVICE Register<T> mov(Register<T> a) { return a; }
template <class T> HIPPORT_DEVICE T read(Register<T> a) { return a.value; }
template <class Half> HIPPORT_DEVICE uint64_t joined(Register<Half> low, Register<Half> high) {
  return uint64_t(high.value) << 8 * sizeof(Half) | low.value;
}

}  // namespace ptx
}  // namespace hipport
