namespace hipport {
namespace legacy {

HIPPORT_DEVICE unsigned ballot(int predicate) { return hipport::ballot(~0u, predicate); }
HIPPORT_DEVICE int any(int predicate) { return hipport::any(~0u, predicate); }
HIPPORT_DEVICE int all(int predicate) { return hipport::all(~0u, predicate); }

template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl(HIPPORT_MAYBE_UNSET T value, int lane, int width = 32) {
  return hipport::shfl(~0u, value, lane, width);
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_up(HIPPORT_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return hipport::shfl_up(~0u, value, delta, width);
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_down(HIPPORT_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return hipport::shfl_down(~0u, value, delta, width);
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_xor(HIPPORT_MAYBE_UNSET T value, int bits, int width = 32) {
  return hipport::shfl_xor(~0u, value, bits, width);
}

}  // namespace legacy
}  // namespace hipport
