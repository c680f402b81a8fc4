namespace hipport {
namespace detail {

// Values are compared as bits, so a NaN matches itself.
template <class T> HIPPORT_DEVICE unsigned long long bits_of(T value) {
  const Passed<T> passed = value;
  static_assert(sizeof passed <= 8, "a match takes values of at most 64 bits");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &passed, sizeof passed);
  return bits;
}

}  // namespace detail

template <class T> HIPPORT_DEVICE unsigned match_any(unsigned mask, T value) {
  const unsigned long long bits = detail::bits_of(value);
  unsigned peers = 0;
  // One round for each distinct value. All the warp's active lanes take part in every round.
  for (unsigned unmatched = activemask(); unmatched != 0;) {
    const bool same = bits == detail::read_lane(bits, __builtin_ctz(unmatched));
    const unsigned group = ballot(~0u, same);
    if (same) peers = group;
    unmatched &= ~group;
  }
  return peers & mask;
}

template <class T> HIPPORT_DEVICE unsigned match_all(unsigned mask, T value, int* all_same) {
  const unsigned long long bits = detail::bits_of(value);
  const unsigned members = ballot(mask, 1) | lanemask_eq();
  *all_same = all(members, bits == detail::read_lane(bits, __builtin_ctz(members)));
  return *all_same ? members : 0;
}

}  // namespace hipport
