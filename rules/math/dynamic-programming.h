namespace hipport {
namespace dpx {

// Applies `op` to the parts of three words, whole or in halves. Sums wrap, as they do in CUDA.
template <class Part, class Op> __host__ __device__ inline unsigned each(unsigned a, unsigned b, unsigned c, Op op) {
  const unsigned bits = 8 * sizeof(Part), mask = ~0u >> (32 - bits);
  unsigned packed = 0;
  for (unsigned at = 0; at < 32; at += bits) {
    packed |= (unsigned(op(Part(a >> at), Part(b >> at), Part(c >> at))) & mask) << at;
  }
  return packed;
}
template <class T> __host__ __device__ inline T pick_max(T a, T b) { return a < b ? b : a; }
template <class T> __host__ __device__ inline T pick_min(T a, T b) { return a < b ? a : b; }

#define HIPPORT_TERNARY(name, Word, Part, result)                                                                   \
  __host__ __device__ inline Word name(Word a, Word b, Word c) {                                                    \
    return each<Part>(a, b, c, [](Part x, Part y, Part z) { return result; });                                      \
  }
#define HIPPORT_ANY_SIGN(op, suffix, Word, Part)                                                                    \
  HIPPORT_TERNARY(vi##op##3_##suffix, Word, Part, pick_##op(pick_##op(x, y), z))                                    \
  HIPPORT_TERNARY(viadd##op##_##suffix, Word, Part, pick_##op((Part)(0u + x + y)   , z))
#define HIPPORT_SIGNED(op, suffix, Word, Part)                                                                      \
  HIPPORT_ANY_SIGN(op, suffix, Word, Part)                                                                          \
  HIPPORT_TERNARY(vi##op##3_##suffix##_relu, Word, Part, pick_max(pick_##op(pick_##op(x, y), z), (Part)0))          \
  HIPPORT_TERNARY(viadd##op##_##suffix##_relu, Word, Part, pick_max(pick_##op((Part)(0u + x + y)   , z), (Part)0))  \
  __host__ __device__ inline Word vi##op##_##suffix##_relu(Word a, Word b) { return vi##op##3_##suffix##_relu(a, b, b); }
#define HIPPORT_WITH_WINNER(op, sign, Word, Half)                                                                   \
  __host__ __device__ inline Word vib##op##_##sign##32(Word a, Word b, bool* first) {                               \
    return *first = pick_##op(a, b) == a, pick_##op(a, b);                                                          \
  }                                                                                                                 \
  __host__ __device__ inline unsigned vib##op##_##sign##16x2(unsigned a, unsigned b, bool* high, bool* low) {       \
    const unsigned winners = vi##op##3_##sign##16x2(a, b, b);                                                       \
    return *high = (Half)(winners >> 16) == (Half)(a >> 16), *low = (Half)winners == (Half)a, winners;                \
  }
#define HIPPORT_DPX(op)                                                                                             \
  HIPPORT_SIGNED(op, s32, int, int) HIPPORT_SIGNED(op, s16x2, unsigned, short)                                      \
  HIPPORT_ANY_SIGN(op, u32, unsigned, unsigned) HIPPORT_ANY_SIGN(op, u16x2, unsigned, unsigned short)               \
  HIPPORT_WITH_WINNER(op, s, int, short) HIPPORT_WITH_WINNER(op, u, unsigned, unsigned short)

HIPPORT_DPX(max)
HIPPORT_DPX(min)

#undef HIPPORT_DPX
#undef HIPPORT_WITH_WINNER
#undef HIPPORT_SIGNED
#undef HIPPORT_ANY_SIGN
#undef HIPPORT_TERNARY

}  // namespace dpx
}  // namespace hipport
