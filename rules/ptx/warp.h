namespace hipport {
namespace ptx {

enum class Shuffle { up, down, bfly, idx };

// `bounds` has the segment mask in its second byte and the limiting lane in its first.
HIPPORT_DEVICE Register<uint32_t> shfl(Shuffle mode, Register<uint32_t> a, uint32_t b, uint32_t bounds, bool* in_range = nullptr) {
  const int lane = lane_id(), by = b & 31, segment = bounds >> 8 & 31;
  const int limit = (lane & segment) | (bounds & 31 & ~segment);
  const int source = mode == Shuffle::up     ? lane - by
                     : mode == Shuffle::down ? lane + by
                     : mode == Shuffle::bfly ? lane ^ by
                                             : (lane & segment) | (by & ~segment);
  const bool valid = mode == Shuffle::up ? source >= limit : source <= limit;
  if (in_range) *in_range = valid;
  // With these bounds it is one of CUDA's intrinsics, which have shorter ways for constant operands.
  const int width = 32 - segment;
  if (__builtin_constant_p(bounds) && (width & (width - 1)) == 0 && (bounds & 31) == (mode == Shuffle::up ? 0 : 31)) {
    return mode == Shuffle::up     ? hipport::shfl_up(~0u, a.value, by, width)
           : mode == Shuffle::down ? hipport::shfl_down(~0u, a.value, by, width)
           : mode == Shuffle::bfly ? hipport::shfl_xor(~0u, a.value, by, width)
                                   : hipport::shfl(~0u, a.value, by, width);
  }
  return hipport::detail::read_lane(a.value, valid ? source : lane);
}

}  // namespace ptx
}  // namespace hipport
