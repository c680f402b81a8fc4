namespace hipport {
namespace simd {

// Applies `op` to each byte or halfword of `a` and `b`, read as a `Part`, and packs the results.
template <class Part, class Op> __host__ __device__ inline unsigned each(unsigned a, unsigned b, Op op) {
  const unsigned bits = 8 * sizeof(Part), mask = (1u << bits) - 1;
  unsigned packed = 0;
  for (unsigned at = 0; at < 32; at += bits) packed |= (unsigned(op(Part(a >> at), Part(b >> at))) & mask) << at;
  return packed;
}
template <class Part> __host__ __device__ inline int saturated(int x) {
  const int count = 1 << 8 * sizeof(Part), lowest = Part(-1) < 0 ? -count / 2 : 0;
  return x < lowest ? lowest : x >= lowest + count ? lowest + count - 1 : x;
}
__host__ __device__ inline int magnitude(int x) { return x < 0 ? -x : x; }

#define HIPPORT_PARTS(name, Part, result)                                       \
  __host__ __device__ inline unsigned name(unsigned a, unsigned b) {            \
    return each<Part>(a, b, [](int x, int y) -> int { return result; });        \
  }
#define HIPPORT_TESTS(test, Part, holds) \
  HIPPORT_PARTS(vcmp##test, Part, -int(holds)) HIPPORT_PARTS(vset##test, Part, holds)
#define HIPPORT_BY_SIGN(suffix, Part)                                           \
  HIPPORT_PARTS(vabsdiff##suffix, Part, magnitude(x - y))                       \
  HIPPORT_PARTS(vavg##suffix, Part, (x + y + (x + y >= 0)) >> 1)                \
  HIPPORT_PARTS(vmax##suffix, Part, x < y ? y : x)                              \
  HIPPORT_PARTS(vmin##suffix, Part, x < y ? x : y)                              \
  HIPPORT_TESTS(ge##suffix, Part, x >= y) HIPPORT_TESTS(gt##suffix, Part, x > y) \
  HIPPORT_TESTS(le##suffix, Part, x <= y) HIPPORT_TESTS(lt##suffix, Part, x < y) \
  __host__ __device__ inline unsigned vsad##suffix(unsigned a, unsigned b) {    \
    unsigned sum = 0;                                                           \
    each<Part>(a, b, [&](int x, int y) { return sum += magnitude(x - y); });    \
    return sum;                                                                 \
  }
#define HIPPORT_BY_COUNT(n, Signed, Unsigned)                                   \
  HIPPORT_BY_SIGN(s##n, Signed) HIPPORT_BY_SIGN(u##n, Unsigned)                 \
  HIPPORT_TESTS(eq##n, Unsigned, x == y) HIPPORT_TESTS(ne##n, Unsigned, x != y) \
  HIPPORT_PARTS(vadd##n, Unsigned, x + y) HIPPORT_PARTS(vsub##n, Unsigned, x - y) \
  HIPPORT_PARTS(vaddss##n, Signed, saturated<Signed>(x + y))                    \
  HIPPORT_PARTS(vsubss##n, Signed, saturated<Signed>(x - y))                    \
  HIPPORT_PARTS(vaddus##n, Unsigned, saturated<Unsigned>(x + y))                \
  HIPPORT_PARTS(vsubus##n, Unsigned, saturated<Unsigned>(x - y))                \
  HIPPORT_PARTS(vhaddu##n, Unsigned, (x + y) >> 1)                              \
  __host__ __device__ inline unsigned vneg##n(unsigned a) { return vsub##n(0, a); }       \
  __host__ __device__ inline unsigned vnegss##n(unsigned a) { return vsubss##n(0, a); }   \
  __host__ __device__ inline unsigned vabs##n(unsigned a) { return vabsdiffs##n(a, 0); }  \
  __host__ __device__ inline unsigned vabsss##n(unsigned a) { return vmaxs##n(a, vnegss##n(a)); }

HIPPORT_BY_COUNT(2, short, unsigned short)
HIPPORT_BY_COUNT(4, signed char, unsigned char)

#undef HIPPORT_BY_COUNT
#undef HIPPORT_BY_SIGN
#undef HIPPORT_TESTS
#undef HIPPORT_PARTS

}  // namespace simd
}  // namespace hipport
