namespace hipport {
namespace ptx {
namespace detail {

// Wide enough for any product, so that nothing here overflows.
template <class T> using Wide = typename std::conditional<
    sizeof(T) == 8, typename std::conditional<std::is_signed<T>::value, __int128, unsigned __int128>::type,
    typename std::conditional<std::is_signed<T>::value, int64_t, uint64_t>::type>::type;
template <class T> using Bits = typename std::make_unsigned<T>::type;
template <class T> HIPPORT_DEVICE Bits<T> low_bits(unsigned count) {
  return count >= 8 * sizeof(T) ? Bits<T>(-1) : (Bits<T>(1) << count) - 1;
}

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

// `carry` goes in and comes out.
template <class T> HIPPORT_DEVICE Register<T> add_with_carry(Register<T> a, Register<T> b, bool& carry) {
  const auto sum = detail::Wide<detail::Bits<T>>(detail::Bits<T>(a.value)) + detail::Bits<T>(b.value) + carry;
  carry = sum >> 8 * sizeof(T) != 0;
  return T(sum);
}
template <class T> HIPPORT_DEVICE Register<T> sub_with_borrow(Register<T> a, Register<T> b, bool& borrow) {
  const auto rest = detail::Wide<detail::Bits<T>>(detail::Bits<T>(a.value)) - detail::Bits<T>(b.value) - borrow;
  borrow = rest >> 8 * sizeof(T) != 0;
  return T(rest);
}

template <class T> HIPPORT_DEVICE Register<T> shl(Register<T> a, uint32_t by) {
  return by >= 8 * sizeof(T) ? T(0) : T(uint64_t(a.value) << by);
}
template <class T> HIPPORT_DEVICE Register<T> shr(Register<T> a, uint32_t by) {
  return T(detail::Wide<T>(a.value) >> (by < 8 * sizeof(T) ? by : 8 * sizeof(T)));
}
HIPPORT_DEVICE uint32_t wrap(uint32_t by) { return by & 31; }
HIPPORT_DEVICE uint32_t clamp(uint32_t by) { return by < 32 ? by : 32; }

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

HIPPORT_DEVICE Register<uint32_t> prmt(Register<uint32_t> a, Register<uint32_t> b, uint32_t selectors) {
  uint32_t result = 0;
  for (unsigned byte = 0; byte < 4; ++byte, selectors >>= 4) {
    const int8_t chosen = joined<uint32_t>(a, b) >> 8 * (selectors & 7);
    result |= uint32_t(uint8_t(selectors & 8 ? chosen >> 7 : chosen)) << 8 * byte;
  }
  return result;
}
HIPPORT_DEVICE Register<uint32_t> lop3(Register<uint32_t> a, Register<uint32_t> b, Register<uint32_t> c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    const uint32_t rows = (row & 4 ? a.value : ~a.value) & (row & 2 ? b.value : ~b.value) & (row & 1 ? c.value : ~c.value);
    result |= table >> row & 1 ? rows : 0;
  }
  return result;
}

}  // namespace ptx
}  // namespace hipport
