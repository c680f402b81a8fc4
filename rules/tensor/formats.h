namespace hipport {
namespace tensor {

// A register is a Word of kCount elements. Products of them add up to a Sum.
template <class WordType, int Count, class SumType> struct Format {
  using Word = WordType;
  using Sum = SumType;
  static constexpr int kCount = Count;
};

// `get` reads one element of a word. A format that holds results can also make a word of them.
struct Half : Format<uint32_t, 2, float> {
  static HIPPORT_DEVICE float get(Word word, int n) { return bits_as<_Float16>(uint16_t(word >> 16 * n)); }
  static HIPPORT_DEVICE Word packed(const float* sums) {
    return bits_as<Word>(Vector<_Float16, 2>{_Float16(sums[0]), _Float16(sums[1])});
  }
};
struct Bfloat16 : Format<uint32_t, 2, float> {
  static HIPPORT_DEVICE float get(Word word, int n) { return bits_as<float>(word >> 16 * n << 16); }
};
struct Tf32 : Format<uint32_t, 1, float> {
  static HIPPORT_DEVICE float get(Word word, int) { return bits_as<float>(word & 0xffffe000u); }
};
template <class T> struct WholeWord : Format<T, 1, T> {
  static HIPPORT_DEVICE T get(T word, int) { return word; }
  static HIPPORT_DEVICE T packed(const T* sums) { return *sums; }
};
using Float = WholeWord<float>;
using Double = WholeWord<double>;
using Int32 = WholeWord<int>;

template <int Bits, bool Signed> struct Integer : Format<uint32_t, 32 / Bits, int> {
  static HIPPORT_DEVICE int get(uint32_t word, int n) {
    const uint32_t at_top = word << (32 - Bits * (n + 1));
    return Signed ? int(at_top) >> (32 - Bits) : int(at_top >> (32 - Bits));
  }
};
using Int8 = Integer<8, true>;
using Uint8 = Integer<8, false>;
using Int4 = Integer<4, true>;
using Uint4 = Integer<4, false>;

// Single bits, for which a product is an exclusive or, or an and.
template <bool Xor> struct Bit : Format<uint32_t, 32, int> {};

// Each overload adds the products of two words' elements to `sum`.
// AMD's dot instructions for halves are avoided, since on some GPUs they take subnormal numbers as zero.
template <class Real> HIPPORT_DEVICE float dot(Real, Real, uint32_t a, uint32_t b, float sum) {
#pragma clang fp contract(off)
  unrolled<Real::kCount>([&](int n) { sum = __builtin_fmaf(Real::get(a, n), Real::get(b, n), sum); });
  return sum;
}
HIPPORT_DEVICE double dot(Double, Double, double a, double b, double sum) { return __builtin_fma(a, b, sum); }

template <bool Xor> HIPPORT_DEVICE int dot(Bit<Xor>, Bit<Xor>, uint32_t a, uint32_t b, int sum) {
  return uint32_t(sum) + __builtin_popcount(Xor ? a ^ b : a & b);
}

template <int Bits, bool SignedA, bool SignedB>
HIPPORT_DEVICE int dot(Integer<Bits, SignedA> left, Integer<Bits, SignedB> right, uint32_t a, uint32_t b, int sum) {
#if __has_builtin(__builtin_amdgcn_sudot4)
  if (Bits == 8) return __builtin_amdgcn_sudot4(SignedA, a, SignedB, b, sum, false);
  if (Bits == 4) return __builtin_amdgcn_sudot8(SignedA, a, SignedB, b, sum, false);
#elif __has_builtin(__builtin_amdgcn_sdot4)
  if (SignedA && SignedB) return Bits == 8 ? __builtin_amdgcn_sdot4(a, b, sum, false) : __builtin_amdgcn_sdot8(a, b, sum, false);
  if (!SignedA && !SignedB) return Bits == 8 ? __builtin_amdgcn_udot4(a, b, sum, false) : __builtin_amdgcn_udot8(a, b, sum, false);
#endif
  unrolled<32 / Bits>([&](int n) { sum = uint32_t(sum) + left.get(a, n) * right.get(b, n); });
  return sum;
}

}  // namespace tensor
}  // namespace hipport
