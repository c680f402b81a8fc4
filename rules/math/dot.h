// __has_builtin does not tell which GPUs have an instruction. From gfx11 on, sudot4 takes this one's place.
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || \
    defined(__gfx1030__) || defined(__gfx1031__) || defined(__gfx1032__)
#define HIPPORT_HAS_SDOT4
#endif

namespace hipport {
namespace dot {

// Adds to `sum` the products of the parts of `a` with as many bytes of `b`.
template <class Part, class Byte> HIPPORT_DEVICE unsigned products(unsigned a, unsigned b, unsigned sum) {
  for (unsigned n = 0; n < 4 / sizeof(Part); ++n) sum += int(Part(a >> 8 * sizeof(Part) * n)) * int(Byte(b >> 8 * n));
  return sum;
}
template <class Vector> HIPPORT_DEVICE unsigned word(Vector v) {
  unsigned bits;
  __builtin_memcpy(&bits, &v, sizeof bits);
  return bits;
}

HIPPORT_DEVICE int dp4a(int a, int b, int c) {
#if defined(__GFX11__) || defined(__gfx1200__) || defined(__gfx1201__)
  return __builtin_amdgcn_sudot4(true, a, true, b, c, false);
#elif defined(HIPPORT_HAS_SDOT4)
  return __builtin_amdgcn_sdot4(a, b, c, false);
#else
  return products<signed char, signed char>(a, b, c);
#endif
}
HIPPORT_DEVICE unsigned dp4a(unsigned a, unsigned b, unsigned c) {
#if defined(__GFX11__) || defined(__gfx1200__) || defined(__gfx1201__) || defined(HIPPORT_HAS_SDOT4)
  return __builtin_amdgcn_udot4(a, b, c, false);
#else
  return products<unsigned char, unsigned char>(a, b, c);
#endif
}
HIPPORT_DEVICE int dp4a(char4 a, char4 b, int c) { return dp4a(int(word(a)), int(word(b)), c); }
HIPPORT_DEVICE unsigned dp4a(uchar4 a, uchar4 b, unsigned c) { return dp4a(word(a), word(b), c); }

HIPPORT_DEVICE int dp2a_lo(int a, int b, int c) { return products<short, signed char>(a, b, c); }
HIPPORT_DEVICE unsigned dp2a_lo(unsigned a, unsigned b, unsigned c) {
  return products<unsigned short, unsigned char>(a, b, c);
}
HIPPORT_DEVICE int dp2a_lo(short2 a, char4 b, int c) { return dp2a_lo(int(word(a)), int(word(b)), c); }
HIPPORT_DEVICE unsigned dp2a_lo(ushort2 a, uchar4 b, unsigned c) { return dp2a_lo(word(a), word(b), c); }

HIPPORT_DEVICE int dp2a_hi(int a, int b, int c) { return dp2a_lo(a, b >> 16, c); }
HIPPORT_DEVICE unsigned dp2a_hi(unsigned a, unsigned b, unsigned c) { return dp2a_lo(a, b >> 16, c); }
HIPPORT_DEVICE int dp2a_hi(short2 a, char4 b, int c) { return dp2a_hi(int(word(a)), int(word(b)), c); }
HIPPORT_DEVICE unsigned dp2a_hi(ushort2 a, uchar4 b, unsigned c) { return dp2a_hi(word(a), word(b), c); }

}  // namespace dot
}  // namespace hipport
