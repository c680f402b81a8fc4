namespace hipport {
namespace ptx {

struct E4m3x2;
struct E5m2x2;

namespace detail {

// Scaled down by Scale, an 8-bit float has the leading bits of a half, less `Spare` bits of its exponent.
template <int Spare, int Scale> struct EightBits {
  using Stored = uint16_t;
  using Value = float;
  static HIPPORT_DEVICE float unpack(uint16_t pair, int lane) {
    const uint32_t bits = pair >> 8 * lane, size = bits & 0x7f;
    return size == 0x7f ? __builtin_nanf("") : Scale * Format<Float16>::unpack((bits & 0x80) << 8 | size << (8 - Spare));
  }
  static HIPPORT_DEVICE uint32_t byte(float value) {
    const uint32_t half = Format<Float16>::pack(value / Scale);
    return value != value ? 0x7f : (half >> 8 & 0x80) | (half >> (8 - Spare) & 0x7f);
  }
  static HIPPORT_DEVICE uint16_t pack(float low, float high) { return byte(high) << 8 | byte(low); }
};
template <> struct Format<E5m2x2> : EightBits<0, 1>, Precision<3, -14> {};
template <> struct Format<E4m3x2> : EightBits<1, 256>, Precision<4, -6> {
  static HIPPORT_DEVICE double most() { return 448; }
};

}  // namespace detail
}  // namespace ptx
}  // namespace hipport
