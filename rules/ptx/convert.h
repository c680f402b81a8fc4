#include <limits>

namespace hipport {
namespace ptx {

template <class To, class From> HIPPORT_DEVICE Register<To> cvt(Register<From> a) { return To(a.value); }

template <class To, class From> HIPPORT_DEVICE Register<To> cvt_sat(Register<From> a) {
  const __int128 value = a.value, least = (std::numeric_limits<To>::min)(), most = (std::numeric_limits<To>::max)();
  return To(value < least ? least : value > most ? most : value);
}

// `whole` has been rounded already.
template <class To, class From> HIPPORT_DEVICE Register<To> cvt_whole(From whole) {
  return hipport::detail::nearest<To>(whole);
}

// The two values go in below what is left of `rest`.
template <class To> HIPPORT_DEVICE Register<uint32_t> cvt_pack(int32_t high, int32_t low, uint32_t rest) {
  using Bits = typename std::make_unsigned<To>::type;
  const uint64_t upper = uint64_t(rest) << 8 * sizeof(To) | Bits(cvt_sat<To, int32_t>(high).value);
  return uint32_t(upper << 8 * sizeof(To) | Bits(cvt_sat<To, int32_t>(low).value));
}
template <bool Signed, int Bits> HIPPORT_DEVICE Register<uint32_t> cvt_pack_bits(int32_t high, int32_t low, uint32_t rest) {
  const int32_t mask = (1 << Bits) - 1, least = Signed ? -(1 << (Bits - 1)) : 0, most = least + mask;
  const auto field = [=](int32_t n) { return (n < least ? least : n > most ? most : n) & mask; };
  return (rest << Bits | field(high)) << Bits | field(low);
}

HIPPORT_DEVICE uint16_t to_half(Register<float> a) { return __builtin_bit_cast(uint16_t, _Float16(a.value)); }
HIPPORT_DEVICE float from_half(uint16_t bits) { return __builtin_bit_cast(_Float16, bits); }

}  // namespace ptx
}  // namespace hipport
