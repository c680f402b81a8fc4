namespace hipport {
namespace ptx {

// The video instructions widen their operands, so only saturation or the final cut can lose anything.
HIPPORT_DEVICE int64_t vadd(int64_t a, int64_t b) { return a + b; }
HIPPORT_DEVICE int64_t vsub(int64_t a, int64_t b) { return a - b; }
HIPPORT_DEVICE int64_t vabsdiff(int64_t a, int64_t b) { return a < b ? b - a : a - b; }
HIPPORT_DEVICE int64_t vmin(int64_t a, int64_t b) { return a < b ? a : b; }
HIPPORT_DEVICE int64_t vmax(int64_t a, int64_t b) { return a < b ? b : a; }
HIPPORT_DEVICE int64_t vavrg(int64_t a, int64_t b) { return (a + b + (a + b >= 0)) >> 1; }

template <class T> HIPPORT_DEVICE int64_t part(uint32_t word, unsigned at, unsigned bits) {
  return T(word << (32 - bits - at)) >> (32 - bits);
}
template <class D, class A, class B>
HIPPORT_DEVICE uint32_t packed(int64_t (*op)(int64_t, int64_t), unsigned count, uint32_t a, uint32_t b, bool saturate) {
  const unsigned bits = 32 / count;
  const int64_t least = std::is_signed<D>::value ? -(1 << (bits - 1)) : 0, most = least + (1 << bits) - 1;
  uint32_t result = 0;
  for (unsigned at = 0; at < 32; at += bits) {
    const int64_t exact = op(part<A>(a, at, bits), part<B>(b, at, bits));
    result |= (uint32_t(saturate ? vmax(least, vmin(exact, most)) : exact) & ((1u << bits) - 1)) << at;
  }
  return result;
}
template <class A, class B>
HIPPORT_DEVICE uint32_t summed(int64_t (*op)(int64_t, int64_t), unsigned count, uint32_t a, uint32_t b, uint32_t sum, uint32_t mask = ~0u) {
  const unsigned bits = 32 / count;
  for (unsigned at = 0; at < 32; at += bits) sum += mask >> at & 1 ? op(part<A>(a, at, bits), part<B>(b, at, bits)) : 0;
  return sum;
}

}  // namespace ptx
}  // namespace hipport
