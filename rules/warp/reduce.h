namespace hipport {
namespace detail {

template <class T, class Op> HIPPORT_DEVICE T reduce_lanes(unsigned mask, T value, T identity, Op op) {
  unsigned members = ballot(mask, 1);
  // The whole wavefront goes one way, which makes the branch a cheap one.
  if (__builtin_amdgcn_ballot_w64(members != ~0u) == 0) {
    for (unsigned bit = 16; bit != 0; bit /= 2) value = op(value, T(word_across(value, bit, 32)));
    return value;
  }
  // All members go round equally often, so the lane that is read is always active.
  T total = identity;
  do {
    total = op(total, T(word_of_lane(value, __builtin_ctz(members))));
  } while (members &= members - 1);
  return total;
}

}  // namespace detail

HIPPORT_DEVICE unsigned reduce_add(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, 0u, [](unsigned a, unsigned b) { return a + b; });
}
HIPPORT_DEVICE int reduce_add(unsigned mask, int value) {
  return static_cast<int>(reduce_add(mask, static_cast<unsigned>(value)));
}
HIPPORT_DEVICE unsigned reduce_min(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, ~0u, [](unsigned a, unsigned b) { return b < a ? b : a; });
}
HIPPORT_DEVICE int reduce_min(unsigned mask, int value) {
  return detail::reduce_lanes(mask, value, __INT_MAX__, [](int a, int b) { return b < a ? b : a; });
}
HIPPORT_DEVICE unsigned reduce_max(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, 0u, [](unsigned a, unsigned b) { return a < b ? b : a; });
}
HIPPORT_DEVICE int reduce_max(unsigned mask, int value) {
  return detail::reduce_lanes(mask, value, ~__INT_MAX__, [](int a, int b) { return a < b ? b : a; });
}
HIPPORT_DEVICE unsigned reduce_and(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, ~0u, [](unsigned a, unsigned b) { return a & b; });
}
HIPPORT_DEVICE unsigned reduce_or(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, 0u, [](unsigned a, unsigned b) { return a | b; });
}
HIPPORT_DEVICE unsigned reduce_xor(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, 0u, [](unsigned a, unsigned b) { return a ^ b; });
}

}  // namespace hipport
