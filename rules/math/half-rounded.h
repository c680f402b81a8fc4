namespace hipport {
namespace detail {

// A float has over twice the digits of either 16-bit type, so rounding through it gives the same result.
HIPPORT_DEVICE __half narrowed(float value, __half) { return __float2half(value); }
HIPPORT_DEVICE __hip_bfloat16 narrowed(float value, __hip_bfloat16) { return __float2bfloat16(value); }
HIPPORT_DEVICE float widened(__half value) { return __half2float(value); }
HIPPORT_DEVICE float widened(__hip_bfloat16 value) { return __bfloat162float(value); }
HIPPORT_DEVICE __half low(__half2 pair) { return __low2half(pair); }
HIPPORT_DEVICE __half high(__half2 pair) { return __high2half(pair); }
HIPPORT_DEVICE __hip_bfloat16 low(__hip_bfloat162 pair) { return pair.x; }
HIPPORT_DEVICE __hip_bfloat16 high(__hip_bfloat162 pair) { return pair.y; }

}  // namespace detail

template <class T> HIPPORT_DEVICE T hadd_rn(T a, T b) {
  return detail::narrowed(fadd_rn(detail::widened(a), detail::widened(b)), a);
}
template <class T> HIPPORT_DEVICE T hsub_rn(T a, T b) {
  return detail::narrowed(fsub_rn(detail::widened(a), detail::widened(b)), a);
}
template <class T> HIPPORT_DEVICE T hmul_rn(T a, T b) {
  return detail::narrowed(fmul_rn(detail::widened(a), detail::widened(b)), a);
}
template <class Pair> HIPPORT_DEVICE Pair hadd2_rn(Pair a, Pair b) {
  return Pair(hadd_rn(detail::low(a), detail::low(b)), hadd_rn(detail::high(a), detail::high(b)));
}
template <class Pair> HIPPORT_DEVICE Pair hsub2_rn(Pair a, Pair b) {
  return Pair(hsub_rn(detail::low(a), detail::low(b)), hsub_rn(detail::high(a), detail::high(b)));
}
template <class Pair> HIPPORT_DEVICE Pair hmul2_rn(Pair a, Pair b) {
  return Pair(hmul_rn(detail::low(a), detail::low(b)), hmul_rn(detail::high(a), detail::high(b)));
}

// The host has no multiply-add for these types.
#define HIPPORT_ON_HOST(name) template <class T> __host__ T name##_rn(T a, T b) { return __##name(a, b); }
HIPPORT_ON_HOST(hadd) HIPPORT_ON_HOST(hsub) HIPPORT_ON_HOST(hmul)
HIPPORT_ON_HOST(hadd2) HIPPORT_ON_HOST(hsub2) HIPPORT_ON_HOST(hmul2)
#undef HIPPORT_ON_HOST

}  // namespace hipport
