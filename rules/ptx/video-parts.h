namespace hipport {
namespace ptx {

// An operand's selector has a digit for each of its `count` parts, which names one of those in a and b.
HIPPORT_DEVICE uint32_t selected(unsigned count, uint32_t a, uint32_t b, uint32_t selector) {
  const unsigned bits = 32 / count;
  uint32_t result = 0;
  for (unsigned at = 0; at < 32; at += bits, selector >>= 4) {
    result |= part<uint32_t>(joined<uint32_t>(a, b) >> bits * (selector & 7), 0, bits) << at;
  }
  return result;
}
HIPPORT_DEVICE Register<uint32_t> merged(uint32_t result, uint32_t rest, uint32_t mask) { return (result & mask) | (rest & ~mask); }

// NVIDIA's GPUs emulate the scalar video instructions, and at the edges not as the ISA says. These follow the GPUs.
template <class T> HIPPORT_DEVICE int64_t limited(int64_t value) {
  const int64_t least = std::is_signed<T>::value ? INT32_MIN : 0;
  return vmax(least, vmin(value, least + UINT32_MAX));
}
// An unsigned result has no upper limit.
template <class T> HIPPORT_DEVICE int64_t saturated(int64_t value, bool wanted) {
  return !wanted ? value : std::is_signed<T>::value ? limited<T>(value) : vmax(value, 0);
}
// A shift keeps 34 bits.
template <class T> HIPPORT_DEVICE int32_t saturated_shift(int64_t value) { return limited<T>(int64_t(uint64_t(value) << 30) >> 30); }
// For an unsigned result, a negative value is the greater.
template <class T> HIPPORT_DEVICE Register<uint32_t> combined(int64_t (*op)(int64_t, int64_t), int64_t value, T c) {
  return uint32_t(op(std::is_signed<T>::value || value >= 0 ? value : int64_t(uint32_t(value)) + UINT32_MAX + 1, c));
}
// A negative value saturates to the top too. The upper half of the result comes from the upper half of the value.
template <class T> HIPPORT_DEVICE Register<uint32_t> inserted(int64_t value, bool saturate, unsigned at, unsigned bits, uint32_t rest) {
  const uint32_t mask = (1u << bits) - 1, most = mask >> std::is_signed<T>::value;
  const uint32_t field = saturate && uint64_t(value) > most ? most : uint32_t(value);
  return merged(at == 16 && bits == 16 ? field : field << at, rest, mask << at);
}

HIPPORT_DEVICE int64_t vshl(int64_t a, uint32_t by) { return int64_t(uint64_t(a) << by); }
HIPPORT_DEVICE int64_t vshr(int64_t a, uint32_t by) { return a >> by; }
template <Relation R> HIPPORT_DEVICE int64_t vset(int64_t a, int64_t b) { return holds(R, a, b); }

// Each sign is 1 or -1. The operands count as signed words, and the result is unsigned only if all types are.
template <class A, class B>
HIPPORT_DEVICE Register<uint32_t> vmad(int product_sign, int32_t a, int32_t b, int c_sign, int32_t c, int extra, int shift, bool saturate) {
  const int64_t sum = int64_t(a) * b * product_sign + int64_t(c) * c_sign + extra;
  if (std::is_signed<A>::value || std::is_signed<B>::value || product_sign < 0 || c_sign < 0) {
    return uint32_t(saturate ? limited<int32_t>(sum >> shift) : sum >> shift);
  }
  return uint32_t(saturate ? limited<uint32_t>(uint64_t(sum) >> shift) : uint64_t(sum) >> shift);
}

}  // namespace ptx
}  // namespace hipport
