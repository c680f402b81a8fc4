namespace hipport {
namespace detail {

template <class T, class Op> HIPPORT_DEVICE T reduce_lanes(unsigned mask, T value, Op op) {
  const unsigned members = ballot(mask, 1) | lanemask_eq();
  if (members == ~0u) {
    for (unsigned bit = 16; bit != 0; bit /= 2) value = op(value, read_lane(value, lane_id() ^ bit));
    return value;
  }
  // All members go round equally often, so the lane that is read is always active.
  T total = read_lane(value, __builtin_ctz(members));
  for (unsigned rest = members & (members - 1); rest != 0; rest &= rest - 1) {
    total = op(total, read_lane(value, __builtin_ctz(rest)));
  }
  return total;
}

}  // namespace detail

HIPPORT_DEVICE unsigned reduce_add(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, [](unsigned a, unsigned b) { return a + b; });
}
HIPPORT_DEVICE int reduce_add(unsigned mask, int value) {
  return static_cast<int>(reduce_add(mask, static_cast<unsigned>(value)));
}
HIPPORT_DEVICE unsigned reduce_min(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, [](unsigned a, unsigned b) { return b < a ? b : a; });
}
HIPPORT_DEVICE int reduce_min(unsigned mask, int value) {
  return detail::reduce_lanes(mask, value, [](int a, int b) { return b < a ? b : a; });
}
HIPPORT_DEVICE unsigned reduce_max(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, [](unsigned a, unsigned b) { return a < b ? b : a; });
}
HIPPORT_DEVICE int reduce_max(unsigned mask, int value) {
  return detail::reduce_lanes(mask, value, [](int a, int b) { return a < b ? b : a; });
}
HIPPORT_DEVICE unsigned reduce_and(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, [](unsigned a, unsigned b) { return a & b; });
}
HIPPORT_DEVICE unsigned reduce_or(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, [](unsigned a, unsigned b) { return a | b; });
}
HIPPORT_DEVICE unsigned reduce_xor(unsigned mask, unsigned value) {
  return detail::reduce_lanes(mask, value, [](unsigned a, unsigned b) { return a ^ b; });
}

}  // namespace hipport
