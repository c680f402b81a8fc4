// NVIDIA spreads a product over a warp by quads, which are runs of four lanes.
//
// A line is a row of the left operand or a column of the right one. Lines come in groups of 8, and are cut
// into steps of 4 words. Lane 4q + p has word p of each step, from line q of each group. Of each 8 by 8
// block of the result, it has columns 2p and 2p + 1 of row q.
namespace hipport {
namespace tensor {

HIPPORT_DEVICE unsigned quad() { return lane_id() / 4; }
HIPPORT_DEVICE unsigned place() { return lane_id() % 4; }

template <class T, int N> struct Array {
  T at[N];
};
template <class Word> using Step = Array<Word, 4>;

// An operand as NVIDIA spreads it. Reading it is a shuffle, so all the lanes of the warp must do so together.
template <class Word, int Groups, int Steps> struct Spread {
  Word at[Groups][Steps];

  // `line` counts from the start of `group`, and lies within `Span` groups.
  template <int Span> HIPPORT_DEVICE Word word(int group, unsigned line, int step, unsigned n) const {
    const Word first = detail::read_lane(at[group][step], line % 8 * 4 + n);
    if (Span == 1) return first;
    const Word second = detail::read_lane(at[group + Span - 1][step], line % 8 * 4 + n);
    return line < 8 ? first : second;
  }
  template <int Span> HIPPORT_DEVICE Step<Word> words(int group, unsigned line, int step) const {
    Step<Word> all;
#pragma unroll
    for (int n = 0; n < 4; ++n) all.at[n] = word<Span>(group, line, step, n);
    return all;
  }
  // The same for line quad(), which takes no trip through the shared memory's crossbar.
  HIPPORT_DEVICE Step<Word> quad_words(int group, int step) const {
    const Word own = at[group][step];
    return {{in_quad<0>(own), in_quad<1>(own), in_quad<2>(own), in_quad<3>(own)}};
  }
  template <int N> static HIPPORT_DEVICE uint32_t in_quad(uint32_t own) {
    return __builtin_amdgcn_mov_dpp(int(own), N * 0x55, 0xf, 0xf, true);
  }
  template <int N> static HIPPORT_DEVICE double in_quad(double own) {
    const uint64_t bits = bits_as<uint64_t>(own);
    return bits_as<double>(uint64_t(in_quad<N>(uint32_t(bits >> 32))) << 32 | in_quad<N>(uint32_t(bits)));
  }
};

// Which of a lane's registers holds a step of a group. A left operand alternates between two groups.
constexpr int register_of(bool is_left, int groups, int steps, int group, int step) {
  return is_left && groups > 1 ? (group / 2 * steps + step) * 2 + group % 2 : group * steps + step;
}

template <bool IsLeft, int Groups, int Steps, class Word>
HIPPORT_DEVICE Spread<Word, Groups, Steps> spread(const Word* registers) {
  Spread<Word, Groups, Steps> operand;
#pragma unroll
  for (int n = 0; n < Groups * Steps; ++n)
    operand.at[n / Steps][n % Steps] = registers[register_of(IsLeft, Groups, Steps, n / Steps, n % Steps)];
  return operand;
}

// The portable product of `Rows` by `Columns` groups: a lane gathers the lines that meet in its sums, and multiplies them.
template <class A, class B, int Rows, int Columns, int Steps> struct LaneProduct {
  static constexpr bool kOnMatrixCores = false;
  using Word = typename A::Word;
  using Sums = Array<typename A::Sum, 2 * Rows * Columns>;
  using Left = Array<Step<Word>, Rows * Steps>;
  using Right = Array<Step<Word>, 2 * Columns * Steps>;

  // Where a lane keeps the sum for its line of group `row`, and the `column`th of its columns.
  static constexpr int sum_of(int row, int column) { return (column / 2 * Rows + row) * 2 + column % 2; }

  template <class Source> static HIPPORT_DEVICE Left left(const Source& source) {
    Left rows;
#pragma unroll
    for (int n = 0; n < Rows * Steps; ++n) rows.at[n] = source.quad_words(n / Steps, n % Steps);
    return rows;
  }

  template <class Source> static HIPPORT_DEVICE Right right(const Source& source) {
    Right columns;
#pragma unroll
    for (int n = 0; n < 2 * Columns * Steps; ++n)
      columns.at[n] = source.template words<1>(n / Steps / 2, 2 * place() + n / Steps % 2, n % Steps);
    return columns;
  }

  static HIPPORT_DEVICE void add(Sums& sums, const Left& rows, const Right& columns) {
#pragma unroll
    for (int n = 0; n < 2 * Rows * Columns; ++n) {
      const int row = n % Rows, column = n / Rows;
      typename A::Sum& sum = sums.at[sum_of(row, column)];
#pragma unroll
      for (int k = 0; k < 4 * Steps; ++k)
        sum = dot(A(), B(), rows.at[row * Steps + k / 4].at[k % 4], columns.at[column * Steps + k / 4].at[k % 4], sum);
    }
  }
};

// Matrix cores specialise this for the formats and shapes that they have.
template <class A, class B, int Rows, int Columns, int Steps, class = void>
struct Product : LaneProduct<A, B, Rows, Columns, Steps> {};

template <class Sum> HIPPORT_DEVICE Sum saturated_sum(Sum a, Sum b) { return a + b; }
HIPPORT_DEVICE int saturated_sum(int a, int b) { return __builtin_elementwise_add_sat(a, b); }

// d = left * right + c, where C and D are the formats of the registers `c` and `d`.
template <class P, class D, class C>
HIPPORT_DEVICE void multiply_add(typename D::Word* d, const typename P::Left& left, const typename P::Right& right,
                                 const typename C::Word* c, bool saturate) {
  typename P::Sums sums;
  constexpr int count = sizeof sums.at / sizeof sums.at[0];
#pragma unroll
  for (int n = 0; n < count; ++n) sums.at[n] = saturate ? 0 : C::get(c[n / C::kCount], n % C::kCount);
  P::add(sums, left, right);
#pragma unroll
  for (int n = 0; n < count; ++n) {
    if (saturate) sums.at[n] = saturated_sum(sums.at[n], C::get(c[n / C::kCount], n % C::kCount));
    if (n % D::kCount == 0) d[n / D::kCount] = 0;
    D::put(d[n / D::kCount], n % D::kCount, sums.at[n]);
  }
}

}  // namespace tensor
}  // namespace hipport
