namespace hipport {
namespace ptx {
namespace detail {

// Wide enough for any product, so that nothing here overflows.
template <class T> using Wide = typename std::conditional<
    sizeof(T) == 8, typename std::conditional<std::is_signed<T>::value, __int128, unsigned __int128>::type,
    typename std::conditional<std::is_signed<T>::value, int64_t, uint64_t>::type>::type;
template <class T> using Bits = typename std::make_unsigned<T>::type;

}  // namespace detail

#define HIPPORT_BINARY(name, Result, result)                                         \
  template <class T> HIPPORT_DEVICE Register<Result> name(Register<T> first, Register<T> second) { \
    const detail::Wide<T> a = first.value, b = second.value;                         \
    return Result(result);                                                           \
  }
HIPPORT_BINARY(add, T, a + b)
HIPPORT_BINARY(sub, T, a - b)
HIPPORT_BINARY(mul_lo, T, a * b)
HIPPORT_BINARY(mul_hi, T, a * b >> 8 * sizeof(T))
HIPPORT_BINARY(mul_wide, detail::Wide<T>, a * b)
HIPPORT_BINARY(minimum, T, a < b ? a : b)
HIPPORT_BINARY(maximum, T, a < b ? b : a)
HIPPORT_BINARY(distance, T, a < b ? b - a : a - b)
HIPPORT_BINARY(bit_and, T, a & b)
HIPPORT_BINARY(bit_or, T, a | b)
HIPPORT_BINARY(bit_xor, T, a ^ b)
#undef HIPPORT_BINARY

template <class T> HIPPORT_DEVICE Register<T> shl(Register<T> a, uint32_t by) {
  return by >= 8 * sizeof(T) ? T(0) : T(uint64_t(a.value) << by);
}
template <class T> HIPPORT_DEVICE Register<T> shr(Register<T> a, uint32_t by) {
  return T(detail::Wide<T>(a.value) >> (by < 8 * sizeof(T) ? by : 8 * sizeof(T)));
}
HIPPORT_DEVICE uint32_t wrap(uint32_t by) { return by & 31; }
HIPPORT_DEVICE uint32_t clamp(uint32_t by) { return by < 32 ? by : 32; }

}  // namespace ptx
}  // namespace hipport
