namespace hipport {
namespace tensor {

// Every float of 8 bits is exactly some half, so a register of them is multiplied as two registers of halves.
struct E5m2 : Format<uint32_t, 4, float> {
  static HIPPORT_DEVICE uint32_t as_halves(uint32_t high_bytes) { return high_bytes; }
};
struct E4m3 : Format<uint32_t, 4, float> {
  static HIPPORT_DEVICE uint32_t as_halves(uint32_t high_bytes) {
    const uint32_t sizes = high_bytes >> 1 & 0x3f803f80u, nans = (sizes + 0x00800080u) & 0x40004000u;
    return bits_as<uint32_t>(bits_as<Vector<_Float16, 2>>((high_bytes & 0x80008000u) | sizes | nans) * _Float16(256));
  }
};

template <class F, class = void> struct Multiplied {
  using As = F;
  static constexpr int kParts = 1;
  static HIPPORT_DEVICE typename F::Word part(typename F::Word whole, int) { return whole; }
};
template <class F> struct Multiplied<F, decltype(void(&F::as_halves))> {
  using As = Half;
  static constexpr int kParts = 2;
  static HIPPORT_DEVICE uint32_t part(uint32_t whole, int n) { return F::as_halves(whole << 8 * n & 0xff00ff00u); }
};

template <class F, int N> using Registers = const ptx::Register<typename F::Word> (&)[N];

template <class F, int Groups, bool IsLeft, int N>
HIPPORT_DEVICE Spread<typename F::Word, Groups, N / Groups * Multiplied<F>::kParts, IsLeft> operand(Registers<F, N> registers) {
  return {array_of<N * Multiplied<F>::kParts>([&](int n) { return Multiplied<F>::part(registers[n % N].value, n / N); })};
}

// mma.sync, with its types in PTX's order. The shape follows from the numbers of registers.
template <class D, class A, class B, class C, bool Saturate = false, int NA, int NB, int NC, class... Outputs>
HIPPORT_DEVICE void mma(Registers<A, NA> a, Registers<B, NB> b, Registers<C, NC> c, Outputs&... d) {
  using P = Product<typename Multiplied<A>::As, typename Multiplied<B>::As, NA / NB, 1, NB * Multiplied<B>::kParts>;
  const auto left = P::left(operand<A, NA / NB, true>(a));
  const auto right = P::right(operand<B, 1, false>(b));
  const auto addends = array_of<NC>([&](int n) { return c[n].value; });
  tensor::assign(multiply_add<P, D, C>(left, right, addends, Saturate).at, d...);
}
template <class Sum, class Factor, int NA, int NB, int NC, class... Outputs>
HIPPORT_DEVICE void mma(Registers<Factor, NA> a, Registers<Factor, NB> b, Registers<Sum, NC> c, Outputs&... d) {
  mma<Sum, Factor, Factor, Sum>(a, b, c, d...);
}

// In m8n8k4 for halves, each of quads 0 to 3 and the quad that is 16 lanes higher have a product of their own.
// This is element k of a line of such an operand. A lane holds a whole line, or else one element of four lines.
template <bool WholeLines> HIPPORT_DEVICE float paired_element(Registers<Half, 2> registers, unsigned line, int k) {
  const unsigned lane = line / 4 * 16 + quad() % 4 * 4 + (WholeLines ? line % 4 : k), n = WholeLines ? k : line % 4;
  const uint32_t low = in_lane(registers[0].value, lane), high = in_lane(registers[1].value, lane);
  return Half::get(n < 2 ? low : high, n % 2);
}

template <class D, class C, bool RowsOfA, bool ColumnsOfB, int NC, class... Outputs>
HIPPORT_DEVICE void mma_in_quad_pairs(Registers<Half, 2> a, Registers<Half, 2> b, Registers<C, NC> c, Outputs&... d) {
  const auto sums = array_of<8>([&](int n) -> float {
#pragma clang fp contract(off)
    // A lane's halves lie along one row. Its floats alternate between two rows, and between two pairs of columns.
    const bool halves = D::kCount == 2;
    const unsigned row = halves ? place() : (place() & 1) + (n & 2), column = halves ? n : (n & 5) + (place() & 2);
    float sum = C::get(c[n / C::kCount].value, n % C::kCount);
    if (C::kCount > D::kCount) {
      const auto low = in_lane(c[n / 4 * 2].value, quad() * 4 + row), high = in_lane(c[n / 4 * 2 + 1].value, quad() * 4 + row);
      sum = C::get(place() & 2 ? high : low, n % 2);
    }
    unrolled<4>([&](int k) {
      sum = __builtin_fmaf(paired_element<RowsOfA>(a, quad() / 4 * 4 + row, k), paired_element<ColumnsOfB>(b, column, k), sum);
    });
    return sum;
  });
  tensor::assign(array_of<8 / D::kCount>([&](int n) { return D::packed(&sums.at[n * D::kCount]); }).at, d...);
}

}  // namespace tensor
}  // namespace hipport
