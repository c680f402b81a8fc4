namespace hipport {
namespace ptx {
namespace detail {

template <class T> HIPPORT_DEVICE Bits<T> low_bits(unsigned count) {
  return count >= 8 * sizeof(T) ? Bits<T>(-1) : (Bits<T>(1) << count) - 1;
}

}  // namespace detail

template <class T> HIPPORT_DEVICE Register<T> bfe(Register<T> a, uint32_t start, uint32_t length) {
  const auto mask = detail::low_bits<T>(length & 255), field = shr<T>(a, start & 255).value & mask;
  const bool negative = std::is_signed<T>::value && (field & ~(mask >> 1));
  return T(negative ? field | ~mask : field);
}
template <class T> HIPPORT_DEVICE Register<T> bfi(Register<T> field, Register<T> into, uint32_t start, uint32_t length) {
  const T mask = shl<T>(detail::low_bits<T>(length & 255), start & 255).value;
  return T((into.value & ~mask) | (shl<T>(field, start & 255).value & mask));
}
template <class T> HIPPORT_DEVICE Register<uint32_t> clz(Register<T> a) {
  return a.value ? __builtin_clzll(detail::Bits<T>(a.value)) - (64 - 8 * sizeof(T)) : 8 * sizeof(T);
}
template <class T> HIPPORT_DEVICE Register<uint32_t> bfind(Register<T> a, bool as_shift) {
  const uint32_t top = 8 * sizeof(T) - 1, position = top - clz<T>(a.value < 0 ? T(~a.value) : a.value).value;
  return as_shift && position != ~0u ? top - position : position;
}

template <class T> HIPPORT_DEVICE Register<T> szext(Register<T> a, uint32_t length) { return bfe<T>(a, 0, length); }
HIPPORT_DEVICE Register<uint32_t> bmsk(uint32_t start, uint32_t length) { return bfi<uint32_t>(~0u, 0, start, length); }

}  // namespace ptx
}  // namespace hipport
