namespace hipport {
namespace ptx {

// The qualifiers that change a result. Without a rounding mode, an instruction rounds to the nearest even.
enum Modifier { ftz, sat, satfinite, relu, keep_nan, xorsign, rz, rm, rp, rna };
struct Float16;
struct Bfloat16;
template <class T> struct Pair;

namespace detail {

constexpr bool has(Modifier) { return false; }
template <class... Rest> constexpr bool has(Modifier wanted, Modifier first, Rest... rest) {
  return wanted == first || has(wanted, rest...);
}

// A format says which register holds it, in which type to compute, and how to get from one to the other.
template <class T> struct Native {
  using Stored = T;
  using Value = T;
  static constexpr int lanes = 1;
  static HIPPORT_DEVICE T unpack(T value, int = 0) { return value; }
  static HIPPORT_DEVICE T pack(T value, T = 0) { return value; }
};
template <int Digits, int LeastExponent> struct Precision {
  static constexpr int digits = Digits, least_exponent = LeastExponent;
  static HIPPORT_DEVICE double least_normal() { return __builtin_ldexp(1.0, LeastExponent); }
  static HIPPORT_DEVICE double most() { return __builtin_ldexp(2 - __builtin_ldexp(1.0, 1 - Digits), 1 - LeastExponent); }
};
template <class T> struct Format : Native<T> {
  static constexpr int digits = 0;
  static HIPPORT_DEVICE double least_normal() { return 0; }
};
template <> struct Format<float> : Native<float>, Precision<24, -126> {};
template <> struct Format<double> : Native<double>, Precision<53, -1022> {};
template <> struct Format<Float16> : Native<float>, Precision<11, -14> {
  using Stored = uint16_t;
  static HIPPORT_DEVICE float unpack(uint16_t bits, int = 0) { return __builtin_bit_cast(_Float16, bits); }
  static HIPPORT_DEVICE uint16_t pack(float value, float = 0) { return __builtin_bit_cast(uint16_t, _Float16(value)); }
};
template <> struct Format<Bfloat16> : Native<float>, Precision<8, -126> {
  using Stored = uint16_t;
  static HIPPORT_DEVICE float unpack(uint16_t bits, int = 0) { return __builtin_bit_cast(float, uint32_t(bits) << 16); }
  static HIPPORT_DEVICE uint16_t pack(float value, float = 0) {
    const uint32_t bits = __builtin_bit_cast(uint32_t, value);
    return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};
template <class T> struct Format<Pair<T>> : Format<T> {
  using Stored = uint32_t;
  using Value = typename Format<T>::Value;
  static constexpr int lanes = 2;
  static HIPPORT_DEVICE Value unpack(uint32_t bits, int lane) { return Format<T>::unpack(uint16_t(bits >> 16 * lane)); }
  static HIPPORT_DEVICE uint32_t pack(Value low, Value high) {
    return joined<uint16_t>(Format<T>::pack(low), Format<T>::pack(high));
  }
};
template <class T> using Value = typename Format<T>::Value;
template <class T> using Operand = Register<typename Format<T>::Stored>;

template <class T> HIPPORT_DEVICE Value<T> flushed(Value<T> x) {
  // A number underflows if it stays below the least normal one when it is rounded to all the type's digits.
  const Value<T> least = Format<T>::least_normal() * (1 - __builtin_ldexp(0.5, -Format<T>::digits));
  return x < least && -x < least ? x * 0 : x;
}

}  // namespace detail

// The number that an instruction reads from a register, or from one half of it.
template <class T, Modifier... M> HIPPORT_DEVICE detail::Value<T> input(detail::Operand<T> a, int lane = 0) {
  const detail::Value<T> x = detail::Format<T>::unpack(a.value, lane);
  return detail::has(ftz, M...) ? detail::flushed<T>(x) : x;
}

// The number that it writes.
template <class T, Modifier... M> HIPPORT_DEVICE detail::Value<T> output(detail::Value<T> x) {
  if (detail::has(sat, M...)) x = x > 0 ? (x < 1 ? x : 1) : 0;
  if (detail::has(relu, M...)) x = x <= 0 ? 0 : x;
  return detail::has(ftz, M...) ? detail::flushed<T>(x) : x;
}

}  // namespace ptx
}  // namespace hipport
