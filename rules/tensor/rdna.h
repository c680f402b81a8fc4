// These builtins exist only where a wavefront has 32 lanes, and so is one warp.
#if !defined(HIPPORT_PORTABLE_TENSOR_CORES) && defined(__HIP_DEVICE_COMPILE__)
#if (defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx12_generic__)) && \
    __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
// The two halves of a wavefront each hold half of every line. The upper one gets results 8 to 15.
#define HIPPORT_WMMA(name) __builtin_amdgcn_wmma_##name##_w32_gfx12
#define HIPPORT_WMMA_SPLITS_LINES true
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
// Both halves of a wavefront hold whole lines. The upper one gets the results with odd numbers.
#define HIPPORT_WMMA(name) __builtin_amdgcn_wmma_##name##_w32
#define HIPPORT_WMMA_SPLITS_LINES false
#endif
#endif

#if defined(HIPPORT_WMMA)
namespace hipport {
namespace tensor {

constexpr int kWordsOfStep = HIPPORT_WMMA_SPLITS_LINES ? 2 : 4;
template <int Steps> using Depth = Array<uint32_t, Steps * kWordsOfStep>;

// Lanes i and i + 16 supply line i of each operand. They get the products of their `own` line with all that are offered.
HIPPORT_DEVICE Vector<float, 8> wmma(Half, Half, Depth<2> offered, Depth<2> own, Vector<float, 8> sums) {
  using Line = Vector<_Float16, 4 * kWordsOfStep>;
  return HIPPORT_WMMA(f32_16x16x16_f16)(bits_as<Line>(offered), bits_as<Line>(own), sums);
}
HIPPORT_DEVICE Vector<float, 8> wmma(Bfloat16, Bfloat16, Depth<2> offered, Depth<2> own, Vector<float, 8> sums) {
  using Line = Vector<short, 4 * kWordsOfStep>;
  return HIPPORT_WMMA(f32_16x16x16_bf16)(bits_as<Line>(offered), bits_as<Line>(own), sums);
}
template <bool SignedOffers, bool SignedOwn>
HIPPORT_DEVICE Vector<int, 8> wmma(Integer<8, SignedOffers>, Integer<8, SignedOwn>, Depth<1> offered, Depth<1> own, Vector<int, 8> sums) {
  using Line = Vector<int, kWordsOfStep>;
  return HIPPORT_WMMA(i32_16x16x16_iu8)(SignedOffers, bits_as<Line>(offered), SignedOwn, bits_as<Line>(own), sums, false);
}

HIPPORT_DEVICE float wrapped_sum(float a, float b) { return a + b; }
HIPPORT_DEVICE int wrapped_sum(int a, int b) { return uint32_t(a) + uint32_t(b); }

template <class A, class B, int Rows, int Columns, int Steps>
struct Product<A, B, Rows, Columns, Steps,
               typename std::enable_if<(Rows > 1) && (A::kCount == 2 || A::kCount == 4) && Steps * A::kCount % 4 == 0>::type> {
  static constexpr bool kOnMatrixCores = true;
  static constexpr int kStepsAtOnce = 4 / A::kCount, kRounds = Steps / kStepsAtOnce;
  using Portable = LaneProduct<A, B, Rows, Columns, Steps>;
  using Sums = typename Portable::Sums;
  using Right = Array<Depth<kStepsAtOnce>, kRounds>;
  using Left = Array<Right, Rows / 2>;

  template <int Span, class Source> static HIPPORT_DEVICE Right lines(const Source& source, int group, unsigned line) {
    return bits_as<Right>(array_of<Steps>([&](int step) {
#if HIPPORT_WMMA_SPLITS_LINES
      return array_of<2>([&](int n) { return source.template word<Span>(group, line, step, lane_id() / 16 * 2 + n); });
#else
      return source.template words<Span>(group, line, step);
#endif
    }));
  }

  template <class Source> static HIPPORT_DEVICE Left left(const Source& source) {
    return array_of<Rows / 2>([&](int tile) { return lines<2>(source, 2 * tile, lane_id() % 16); });
  }

  // The columns are offered in such an order that result 4g + n of half h is for column 4h + n of group g.
  template <class Source> static HIPPORT_DEVICE Right right(const Source& source) {
    const unsigned i = lane_id() % 16;
    const unsigned half = HIPPORT_WMMA_SPLITS_LINES ? i / 8 : i % 2, result = HIPPORT_WMMA_SPLITS_LINES ? i % 8 : i / 2;
    return lines<Columns>(source, 0, result / 4 % Columns * 8 + half * 4 + result % 4);
  }

  static HIPPORT_DEVICE void add(Sums& sums, const Left& rows, const Right& columns) {
    // A lane has four results of one row, and wants two from each of two rows. Each shuffle carries one of both kinds.
    const bool in_second_group = lane_id() % 16 >= 8, is_odd = place() % 2;
    const unsigned source = place() / 2 * 16 + place() % 2 * 8 + quad();
    unrolled<Rows / 2>([&](int tile) {
      Vector<typename A::Sum, 8> results = {};
      unrolled<kRounds>([&](int round) {
        results = wmma(B(), A(), columns.at[round], rows.at[tile].at[round], results);
      });
      unrolled<2 * Columns>([&](int column) {
        const auto for_even = results[column / 2 * 4 + column % 2], for_odd = results[column / 2 * 4 + column % 2 + 2];
        const auto first = in_lane(in_second_group ? for_odd : for_even, source);
        const auto second = in_lane(in_second_group ? for_even : for_odd, source ^ 8);
        auto &upper = sums.at[Portable::sum_of(2 * tile, column)], &lower = sums.at[Portable::sum_of(2 * tile + 1, column)];
        upper = wrapped_sum(upper, is_odd ? second : first);
        lower = wrapped_sum(lower, is_odd ? first : second);
      });
    });
  }
};

}  // namespace tensor
}  // namespace hipport
#undef HIPPORT_WMMA
#undef HIPPORT_WMMA_SPLITS_LINES
#endif
