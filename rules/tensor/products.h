// How NVIDIA spreads a product over a warp.
//
// A line is a row of the left operand or a column of the right one. Lines come in groups of 8, and are cut
// into steps of 4 words. Lane 4q + p has word p of each step, from line q of each group. Of each 8 by 8
// block of the result, it has columns 2p and 2p + 1 of row q.
namespace hipport {
namespace tensor {

template <class Word> using Step = Array<Word, 4>;

// An operand in the warp's registers. Reading more than a lane's own words takes all the lanes together.
// A left operand's registers alternate between two groups. A right one's go through one group at a time.
template <class Word, int Groups, int Steps, bool IsLeft> struct Spread {
  using Words = Array<Word, Groups * Steps>;
  Words registers;

  static constexpr int kAlternating = IsLeft && Groups > 1 ? 2 : 1;
  static constexpr int group_in(int n) { return n / (kAlternating * Steps) * kAlternating + n % kAlternating; }
  static constexpr int step_in(int n) { return n / kAlternating % Steps; }
  HIPPORT_DEVICE Word own(int group, int step) const {
    return registers.at[(group / kAlternating * Steps + step) * kAlternating + group % kAlternating];
  }

  // `line` counts from the start of `group`, and lies within `Span` groups, which is 1 or 2.
  template <int Span> HIPPORT_DEVICE Word word(int group, unsigned line, int step, unsigned n) const {
    const auto found = array_of<Span>([&](int next) { return in_lane(own(group + next, step), line % 8 * 4 + n); });
    const Word first = found.at[0], last = found.at[Span - 1];
    return line < 8 ? first : last;
  }
  template <int Span> HIPPORT_DEVICE Step<Word> words(int group, unsigned line, int step) const {
    return array_of<4>([&](int n) { return word<Span>(group, line, step, n); });
  }

  // The row of this lane's sums, and the first or second of their columns.
  HIPPORT_DEVICE Step<Word> row(int group, int step) const {
    const Word w = own(group, step);
    return {{in_quad<0, 0, 0, 0>(w), in_quad<1, 1, 1, 1>(w), in_quad<2, 2, 2, 2>(w), in_quad<3, 3, 3, 3>(w)}};
  }
  HIPPORT_DEVICE Step<Word> column(int group, int which, int step) const {
    return words<1>(group, 2 * place() + which, step);
  }
};

// The portable product of `Rows` by `Columns` groups. A lane gathers the lines that meet in its sums, and multiplies them.
template <class A, class B, int Rows, int Columns, int Steps> struct LaneProduct {
  static constexpr bool kOnMatrixCores = false;
  static constexpr int kSums = 2 * Rows * Columns;
  using Sums = Array<typename A::Sum, kSums>;
  using Left = Array<Step<typename A::Word>, Rows * Steps>;
  using Right = Array<Step<typename A::Word>, 2 * Columns * Steps>;

  // Where a lane keeps the sum for its row of group `row` and the `column`th of its columns.
  static constexpr int sum_of(int row, int column) { return (column / 2 * Rows + row) * 2 + column % 2; }

  template <class Source> static HIPPORT_DEVICE Left left(const Source& source) {
    return array_of<Rows * Steps>([&](int n) { return source.row(n / Steps, n % Steps); });
  }
  template <class Source> static HIPPORT_DEVICE Right right(const Source& source) {
    return array_of<2 * Columns * Steps>([&](int n) { return source.column(n / Steps / 2, n / Steps % 2, n % Steps); });
  }

  static HIPPORT_DEVICE void add(Sums& sums, const Left& rows, const Right& columns) {
    unrolled<kSums>([&](int n) {
      const int row = n % Rows, column = n / Rows;
      typename A::Sum& sum = sums.at[sum_of(row, column)];
      unrolled<4 * Steps>([&](int k) {
        sum = dot(A(), B(), rows.at[row * Steps + k / 4].at[k % 4], columns.at[column * Steps + k / 4].at[k % 4], sum);
      });
    });
  }
};

// Matrix cores specialise this for the formats and shapes that they have.
template <class A, class B, int Rows, int Columns, int Steps, class = void>
struct Product : LaneProduct<A, B, Rows, Columns, Steps> {};

template <class Sum> HIPPORT_DEVICE Sum saturated_sum(Sum a, Sum b) { return a + b; }
HIPPORT_DEVICE int saturated_sum(int a, int b) { return __builtin_elementwise_add_sat(a, b); }

// left * right + c, where `c` has format C and the result has format D.
template <class P, class D, class C, class Left, class Right, int N>
HIPPORT_DEVICE Array<typename D::Word, N * C::kCount / D::kCount> multiply_add(
    const Left& left, const Right& right, const Array<typename C::Word, N>& c, bool saturate) {
  constexpr int count = N * C::kCount;
  const auto addends = array_of<count>([&](int n) { return C::get(c.at[n / C::kCount], n % C::kCount); });
  auto sums = array_of<count>([&](int n) { return saturate ? 0 : addends.at[n]; });
  P::add(sums, left, right);
  if (saturate) unrolled<count>([&](int n) { sums.at[n] = saturated_sum(sums.at[n], addends.at[n]); });
  return array_of<count / D::kCount>([&](int n) { return D::packed(&sums.at[n * D::kCount]); });
}

}  // namespace tensor
}  // namespace hipport
