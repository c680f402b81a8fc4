namespace hipport {
namespace groups {

HIPPORT_DEVICE coalesced_group binary_partition(const coalesced_group& parent, bool side) {
  const unsigned ones = hipport::ballot(parent.lanes(), side), zeros = hipport::ballot(parent.lanes(), !side);
  if (ones == 0 || zeros == 0) return coalesced_group(ones | zeros);
  return coalesced_group(side ? ones : zeros, side, 2);
}

HIPPORT_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, bool label) {
  return binary_partition(parent, label);
}

// The groups are numbered in the order of their first lanes.
template <class Label> HIPPORT_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  const unsigned peers = hipport::match_any(parent.lanes(), label), leader = peers & (0u - peers);
  const unsigned leaders = hipport::ballot(parent.lanes(), leader == lanemask_eq());
  return coalesced_group(peers, __popc(leaders & (leader - 1)), __popc(leaders));
}

}  // namespace groups
}  // namespace hipport
