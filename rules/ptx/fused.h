namespace hipport {
namespace ptx {

// A multiply-add of 16-bit floats, as a float that rounds to 16 bits as the exact result would.
template <class T> HIPPORT_DEVICE float fused(float a, float b, float c) {
  const float result = fmaf_rn(a, b, c);
  const uint32_t bits = __builtin_bit_cast(uint32_t, result);
  // Rounding twice goes wrong only if the first lands on a tie, and a tie has few digits.
  if (bits & ((1u << (23 - detail::Format<T>::digits)) - 1)) return result;
  const double product = double(a) * b, sum = dadd_rn(product, c), part = dsub_rn(sum, product);
  const double lost = dadd_rn(dsub_rn(product, dsub_rn(sum, part)), dsub_rn(c, part)), excess = (sum - result) + lost;
  const double outwards = __builtin_signbit(result) ? -excess : excess;
  return __builtin_bit_cast(float, bits + (outwards > 0) - (outwards < 0));
}

}  // namespace ptx
}  // namespace hipport
