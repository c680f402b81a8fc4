// The host pass takes this branch too, so that no GPU's fragments are larger than the host thinks.
#if !defined(HIPPORT_PORTABLE_TENSOR_CORES) && (defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || \
                                                defined(__gfx9_4_generic__) || !defined(__HIP_DEVICE_COMPILE__))
namespace hipport {
namespace tensor {

// The 4x4x4 instructions work on each quad by itself. Element i of a lane's result gains the products of what
// lane i of its quad offers with what the lane itself has. So the sums come out where NVIDIA has them.
HIPPORT_DEVICE Vector<float, 4> mfma(Half, Step<uint32_t> offered, Step<uint32_t> own, Vector<float, 4> sums) {
  const auto a = bits_as<Array<Vector<_Float16, 4>, 2>>(offered), b = bits_as<Array<Vector<_Float16, 4>, 2>>(own);
  unrolled<2>([&](int n) { sums = __builtin_amdgcn_mfma_f32_4x4x4f16(a.at[n], b.at[n], sums, 0, 0, 0); });
  return sums;
}
HIPPORT_DEVICE Vector<float, 4> mfma(Bfloat16, Step<uint32_t> offered, Step<uint32_t> own, Vector<float, 4> sums) {
  const auto a = bits_as<Array<Vector<short, 4>, 2>>(offered), b = bits_as<Array<Vector<short, 4>, 2>>(own);
  unrolled<2>([&](int n) { sums = __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(a.at[n], b.at[n], sums, 0, 0, 0); });
  return sums;
}

// Whether MFMA would keep this lane's share of an operand. On gfx90a it takes subnormal halves as zero.
template <class F, int Groups, int Steps, class Source> HIPPORT_DEVICE bool suits_mfma(const Source& source) {
#if defined(__gfx90a__)
  // Doubling drops the sign, and subtracting one makes zero the largest.
  Vector<uint16_t, 2> least = uint16_t(0xffff);
  unrolled<Groups * Steps>([&](int n) {
    const auto pair = bits_as<Vector<uint16_t, 2>>(source.own(n / Steps, n % Steps));
    least = __builtin_elementwise_min(least, pair * uint16_t(2) - uint16_t(1));
  });
  return !std::is_same<F, Half>::value || (least[0] >= 0x7ff && least[1] >= 0x7ff);
#else
  return (void)source, true;
#endif
}

// Bytes are left out, since MFMA in this layout would take as many instructions as their portable product.
template <class F, int Rows, int Columns, int Steps>
struct Product<F, F, Rows, Columns, Steps, typename std::enable_if<(Rows > 1) && F::kCount == 2>::type> {
  static constexpr bool kOnMatrixCores = true;
  using Portable = LaneProduct<F, F, Rows, Columns, Steps>;
  using Sums = typename Portable::Sums;
  template <class Lines> struct Checked {
    Lines lines;
    bool suits;
  };
  using Left = Checked<typename Portable::Left>;
  using Right = Checked<typename Portable::Right>;
  // Lane p of a quad offers the quad's row of group p.
  using Offers = Array<Step<uint32_t>, Steps>;

  template <class Source> static HIPPORT_DEVICE Left left(const Source& source) {
    return {Portable::left(source), suits_mfma<F, Rows, Steps>(source)};
  }
  template <class Source> static HIPPORT_DEVICE Right right(const Source& source) {
    return {Portable::right(source), suits_mfma<F, Columns, Steps>(source)};
  }
  // Two groups in registers become offers with fewer moves than it takes to give each lane both rows.
  static HIPPORT_DEVICE Checked<Offers> left(const Spread<uint32_t, 2, Steps, true>& source) {
    const Offers offers = array_of<Steps>([&](int step) -> Step<uint32_t> {
      const uint32_t upper = source.own(0, step), lower = source.own(1, step);
      const uint32_t swapped = in_quad<1, 0, 3, 2>(place() % 2 ? upper : lower);
      const uint32_t even = place() % 2 ? swapped : upper, odd = place() % 2 ? lower : swapped;
      return {{even, odd, in_quad<2, 3, 2, 3>(even), in_quad<2, 3, 2, 3>(odd)}};
    });
    return {offers, suits_mfma<F, 2, Steps>(source)};
  }

  static HIPPORT_DEVICE Offers offers_of(const Offers& offers) { return offers; }
  static HIPPORT_DEVICE Offers offers_of(const typename Portable::Left& rows) {
    return bits_as<Offers>(array_of<4 * Steps>([&](int k) -> uint32_t {
      uint32_t offer = 0;
      unrolled<Rows>([&](int row) {
        const uint32_t word = rows.at[row * Steps + k / 4].at[k % 4];
        if (row == 0 || int(place() % Rows) == row) offer = word;
      });
      return offer;
    }));
  }

  static HIPPORT_DEVICE typename Portable::Left rows_of(const typename Portable::Left& rows) { return rows; }
  static HIPPORT_DEVICE typename Portable::Left rows_of(const Offers& offers) {
    return bits_as<typename Portable::Left>(Array<Offers, 2>{{in_quad<0, 0, 0, 0>(offers), in_quad<1, 1, 1, 1>(offers)}});
  }

  template <class Lines> static HIPPORT_DEVICE void add(Sums& sums, const Checked<Lines>& left, const Right& right) {
    const Offers offers = offers_of(left.lines);
    // MFMA writes the registers of all 64 lanes, even if one of the two warps is elsewhere and so does not vote.
    if (__builtin_expect(~__builtin_amdgcn_ballot_w64(left.suits & right.suits) != 0, 0)) {
      Portable::add(sums, rows_of(left.lines), right.lines);
      // Otherwise the compiler pairs up the sums, for which it must first widen all the factors into more registers.
      unrolled<2 * Rows * Columns>([&](int n) { asm("" : "+v"(sums.at[n])); });
      return;
    }
    unrolled<2 * Columns>([&](int column) {
      Vector<float, 4> four = {};
      unrolled<Rows>([&](int row) { four[row] = sums.at[Portable::sum_of(row, column)]; });
      // With two rows, half of the result is not used.
      if (Rows == 2) four = __builtin_shufflevector(four, four, 0, 1, -1, -1);
      unrolled<Steps>([&](int step) {
        four = mfma(F(), offers.at[step], right.lines.at[column * Steps + step], four);
      });
      unrolled<Rows>([&](int row) { sums.at[Portable::sum_of(row, column)] = four[row]; });
    });
  }
};

}  // namespace tensor
}  // namespace hipport
#endif
