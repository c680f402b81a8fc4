namespace hipport {
namespace simd {

#define HIPPORT_PACKED __host__ __device__ inline unsigned

// Applies `op` to each byte or halfword of `a` and `b`, read as a `Part`, and packs the results.
template <class Part, class Op> HIPPORT_PACKED each(unsigned a, unsigned b, Op op) {
  const unsigned bits = 8 * sizeof(Part), mask = (1u << bits) - 1;
  unsigned packed = 0;
  for (unsigned at = 0; at < 32; at += bits) packed |= (unsigned(op(Part(a >> at), Part(b >> at))) & mask) << at;
  return packed;
}
#define HIPPORT_PARTS(name, Part, result) \
  HIPPORT_PACKED name(unsigned a, unsigned b) { return each<Part>(a, b, [](int x, int y) -> int { return result; }); }

#if defined(__HIP_DEVICE_COMPILE__)
// The GPU has instructions for pairs of halfwords. Bytes go through them in two rounds, as the upper halves.
// `kept` clears the lower halves of `b` for an operation that would carry out of them.
template <class Part>
using Pair = typename std::conditional<(Part(-1) < 0), short, unsigned short>::type __attribute__((ext_vector_type(2)));
template <class Part, class Op> HIPPORT_PACKED in_pairs(unsigned a, unsigned b, unsigned kept, Op op) {
  const auto pair = [=](unsigned x, unsigned y) {
    return __builtin_bit_cast(unsigned, op(__builtin_bit_cast(Pair<Part>, x), __builtin_bit_cast(Pair<Part>, y)));
  };
  return sizeof(Part) == 2 ? pair(a, b) : __builtin_amdgcn_perm(pair(a, b & kept), pair(a << 8, b << 8 & kept), 0x07030501);
}
#define HIPPORT_PAIRS(name, Part, result, of_pairs, kept)                                   \
  HIPPORT_PACKED name(unsigned a, unsigned b) {                                             \
    return in_pairs<Part>(a, b, kept, [](Pair<Part> x, Pair<Part> y) { return of_pairs; }); \
  }
HIPPORT_PACKED vsadu2(unsigned a, unsigned b) { return __builtin_amdgcn_sad_u16(a, b, 0); }
HIPPORT_PACKED vsadu4(unsigned a, unsigned b) { return __builtin_amdgcn_sad_u8(a, b, 0); }
HIPPORT_PACKED vhaddu4(unsigned a, unsigned b) { return __builtin_amdgcn_lerp(a, b, 0); }
HIPPORT_PACKED vavgu4(unsigned a, unsigned b) { return __builtin_amdgcn_lerp(a, b, 0x01010101); }
#else
template <class Part> __host__ __device__ inline int saturated(int x) {
  const int count = 1 << 8 * sizeof(Part), lowest = Part(-1) < 0 ? -count / 2 : 0;
  return x < lowest ? lowest : x >= lowest + count ? lowest + count - 1 : x;
}
template <class Part> HIPPORT_PACKED sum_of_differences(unsigned a, unsigned b) {
  unsigned sum = 0;
  each<Part>(a, b, [&](int x, int y) { return sum += x < y ? y - x : x - y; });
  return sum;
}
#define HIPPORT_PAIRS(name, Part, result, of_pairs, kept) HIPPORT_PARTS(name, Part, result)
HIPPORT_PACKED vsadu2(unsigned a, unsigned b) { return sum_of_differences<unsigned short>(a, b); }
HIPPORT_PACKED vsadu4(unsigned a, unsigned b) { return sum_of_differences<unsigned char>(a, b); }
HIPPORT_PARTS(vhaddu4, unsigned char, (x + y) >> 1)
HIPPORT_PARTS(vavgu4, unsigned char, (x + y + 1) >> 1)
#endif
HIPPORT_PACKED vhaddu2(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1 & 0x7fff7fff); }
HIPPORT_PACKED vavgu2(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1 & 0x7fff7fff); }

// `signs` has the top bit of each part. Flipping them puts signed parts in the order of unsigned ones.
#define HIPPORT_BY_COUNT(n, Signed, Unsigned, signs)                                                              \
  HIPPORT_PAIRS(vmaxs##n, Signed, x < y ? y : x, __builtin_elementwise_max(x, y), ~0u)                            \
  HIPPORT_PAIRS(vmins##n, Signed, x < y ? x : y, __builtin_elementwise_min(x, y), ~0u)                            \
  HIPPORT_PAIRS(vmaxu##n, Unsigned, x < y ? y : x, __builtin_elementwise_max(x, y), ~0u)                          \
  HIPPORT_PAIRS(vminu##n, Unsigned, x < y ? x : y, __builtin_elementwise_min(x, y), ~0u)                          \
  HIPPORT_PAIRS(vadd##n, Unsigned, x + y, x + y, 0xff00ff00)                                                      \
  HIPPORT_PAIRS(vsub##n, Unsigned, x - y, x - y, 0xff00ff00)                                                      \
  HIPPORT_PARTS(vavgs##n, Signed, (x + y + (x + y >= 0)) >> 1)                                                    \
  HIPPORT_PAIRS(vaddss##n, Signed, saturated<Signed>(x + y), __builtin_elementwise_add_sat(x, y), 0xff00ff00)     \
  HIPPORT_PAIRS(vsubss##n, Signed, saturated<Signed>(x - y), __builtin_elementwise_sub_sat(x, y), 0xff00ff00)     \
  HIPPORT_PAIRS(vaddus##n, Unsigned, saturated<Unsigned>(x + y), __builtin_elementwise_add_sat(x, y), 0xff00ff00) \
  HIPPORT_PAIRS(vsubus##n, Unsigned, saturated<Unsigned>(x - y), __builtin_elementwise_sub_sat(x, y), 0xff00ff00) \
  HIPPORT_PACKED vabsdiffu##n(unsigned a, unsigned b) { return vmaxu##n(a, b) - vminu##n(a, b); }                 \
  HIPPORT_PACKED vabsdiffs##n(unsigned a, unsigned b) { return vabsdiffu##n(a ^ signs, b ^ signs); }              \
  HIPPORT_PACKED vsads##n(unsigned a, unsigned b) { return vsadu##n(a ^ signs, b ^ signs); }                      \
  HIPPORT_PACKED vneg##n(unsigned a) { return vsub##n(0, a); }                                                    \
  HIPPORT_PACKED vnegss##n(unsigned a) { return vsubss##n(0, a); }                                                \
  HIPPORT_PACKED vabs##n(unsigned a) { return vabsdiffs##n(a, 0); }                                               \
  HIPPORT_PACKED vabsss##n(unsigned a) { return vmaxs##n(a, vnegss##n(a)); }

HIPPORT_BY_COUNT(2, short, unsigned short, 0x80008000u)
HIPPORT_BY_COUNT(4, signed char, unsigned char, 0x80808080u)

// 1 in each part where `a` is the greater. Half of x + ~y has its top bit set if x > y.
HIPPORT_PACKED above2(unsigned a, unsigned b) { return vminu2(vsubus2(a, b), 0x00010001); }
HIPPORT_PACKED above4(unsigned a, unsigned b) { return vhaddu4(a, ~b) >> 7 & 0x01010101; }

#define HIPPORT_TEST(test, n, outcome)                                     \
  HIPPORT_PACKED vset##test##n(unsigned a, unsigned b) { return outcome; } \
  HIPPORT_PACKED vcmp##test##n(unsigned a, unsigned b) { return (vset##test##n(a, b) << 32 / n) - vset##test##n(a, b); }
#define HIPPORT_ORDERS(sign, n, ones, bias)                                                                       \
  HIPPORT_TEST(gt##sign, n, above##n(a ^ bias, b ^ bias)) HIPPORT_TEST(le##sign, n, vsetgt##sign##n(a, b) ^ ones) \
  HIPPORT_TEST(lt##sign, n, above##n(b ^ bias, a ^ bias)) HIPPORT_TEST(ge##sign, n, vsetlt##sign##n(a, b) ^ ones)
#define HIPPORT_TESTS(n, ones, signs)                             \
  HIPPORT_ORDERS(u, n, ones, 0) HIPPORT_ORDERS(s, n, ones, signs) \
  HIPPORT_TEST(ne, n, above##n(a ^ b, 0)) HIPPORT_TEST(eq, n, vsetne##n(a, b) ^ ones)

HIPPORT_TESTS(2, 0x00010001u, 0x80008000u)
HIPPORT_TESTS(4, 0x01010101u, 0x80808080u)

#undef HIPPORT_TESTS
#undef HIPPORT_ORDERS
#undef HIPPORT_TEST
#undef HIPPORT_BY_COUNT
#undef HIPPORT_PAIRS
#undef HIPPORT_PARTS
#undef HIPPORT_PACKED

}  // namespace simd
}  // namespace hipport
