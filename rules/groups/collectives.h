namespace hipport {
namespace groups {

template <class T> struct plus { HIPPORT_DEVICE T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { HIPPORT_DEVICE T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { HIPPORT_DEVICE T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { HIPPORT_DEVICE T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { HIPPORT_DEVICE T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { HIPPORT_DEVICE T operator()(T a, T b) const { return a ^ b; } };

// Within a warp, operands meet in the order that CUDA uses, so floating-point sums round the same.
namespace detail {

HIPPORT_DEVICE thread_block_tile<32> this_warp() { return tiled_partition<32>(thread_block()); }

template <class Group, class T, class Op> HIPPORT_DEVICE T scan_of(const Group& group, T value, Op& op) {
  for (unsigned gap = 1; gap < group.size(); gap *= 2) {
    T earlier = group.shfl_up(value, gap);
    if (gap <= group.thread_rank()) value = op(value, earlier);
  }
  return value;
}

template <unsigned Size, class T, class Op> HIPPORT_DEVICE T total_of(const LaneTile<Size>& tile, T value, Op& op) {
  for (unsigned bit = Size / 2; bit != 0; bit /= 2) {
    T other = tile.shfl_xor(value, bit);
    value = op(value, other);
  }
  return value;
}
template <class T, class Op> HIPPORT_DEVICE T total_of(const coalesced_group& group, T value, Op& op) {
  if (group.size() == 32) return total_of(this_warp(), value, op);
  return group.shfl(scan_of(group, value, op), group.size() - 1);
}
template <unsigned Size, class T, class Op> HIPPORT_DEVICE T total_of(const WarpTile<Size>& tile, T value, Op& op) {
  tile.for_each_warp(total_of(this_warp(), value, op), 0,
                     [&](unsigned warp, T theirs) { value = warp == 0 ? theirs : T(op(value, theirs)); });
  return value;
}

// The inclusive scan; `before` becomes the exclusive one in every thread but the first.
template <class Group, class T, class Op>
HIPPORT_DEVICE T scans_of(const Group& group, T value, Op& op, T& before, std::true_type /* one warp */) {
  value = scan_of(group, value, op);
  before = group.shfl_up(value, 1);
  return value;
}
template <class Group, class T, class Op>
HIPPORT_DEVICE T scans_of(const Group& tile, T value, Op& op, T& before, std::false_type) {
  value = scans_of(this_warp(), value, op, before, std::true_type());
  const unsigned own_warp = tile.thread_rank() / 32;
  T carried = value;
  tile.for_each_warp(value, 31, [&](unsigned warp, T theirs) {
    if (warp < own_warp) carried = warp == 0 ? theirs : T(op(carried, theirs));
  });
  if (own_warp == 0) return value;
  before = lane_id() == 0 ? carried : T(op(before, carried));
  return op(value, carried);
}

}  // namespace detail

template <class Group, class T, class Op>
HIPPORT_DEVICE T reduce(const Group& group, T value, Op&& op) {
  return detail::total_of(group, value, op);
}

template <class Group, class T, class Op = plus<T>>
HIPPORT_DEVICE T inclusive_scan(const Group& group, T value, Op&& op = Op()) {
  T before = value;
  return detail::scans_of(group, value, op, before, std::is_base_of<coalesced_group, Group>());
}

template <class Group, class T, class Op = plus<T>>
HIPPORT_DEVICE T exclusive_scan(const Group& group, T value, Op&& op = Op()) {
  T before = value;
  detail::scans_of(group, value, op, before, std::is_base_of<coalesced_group, Group>());
  return group.thread_rank() == 0 ? T{} : before;
}

}  // namespace groups
}  // namespace hipport
