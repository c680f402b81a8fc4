namespace hipport {
namespace tensor {

// Every float of 8 bits is exactly some half, so a register of them is multiplied as two registers of halves.
struct E5m2 : Format<uint32_t, 4, float> {
  static HIPPORT_DEVICE uint32_t as_halves(uint32_t high_bytes) { return high_bytes; }
};
struct E4m3 : Format<uint32_t, 4, float> {
  static HIPPORT_DEVICE uint32_t as_halves(uint32_t high_bytes) {
    typedef _Float16 Pair __attribute__((ext_vector_type(2)));
    const uint32_t sizes = high_bytes >> 1 & 0x3f803f80u, nans = (sizes + 0x00800080u) & 0x40004000u;
    return bits_as<uint32_t>(bits_as<Pair>((high_bytes & 0x80008000u) | sizes | nans) * _Float16(256));
  }
};

template <class F, class = void> struct Multiplied {
  using As = F;
  static constexpr int kWords = 1;
  static HIPPORT_DEVICE typename F::Word word(typename F::Word whole, int) { return whole; }
};
template <class F> struct Multiplied<F, decltype(void(&F::as_halves))> {
  using As = Half;
  static constexpr int kWords = 2;
  static HIPPORT_DEVICE uint32_t word(uint32_t whole, int n) { return F::as_halves(whole << 8 * n & 0xff00ff00u); }
};

template <class F, int N> using Registers = const ptx::Register<typename F::Word> (&)[N];

template <class F, int Groups, int N>
HIPPORT_DEVICE Spread<typename F::Word, Groups, N / Groups * Multiplied<F>::kWords> operand(Registers<F, N> registers) {
  constexpr int parts = Multiplied<F>::kWords;
  Spread<typename F::Word, Groups, N / Groups * parts> words;
#pragma unroll
  for (int n = 0; n < N * parts; ++n)
    words.at[n / parts % Groups][n / parts / Groups * parts + n % parts] = Multiplied<F>::word(registers[n / parts].value, n % parts);
  return words;
}

// mma.sync, with its types in PTX's order. The shape follows from the numbers of registers.
template <class D, class A, class B, class C, bool Saturate = false, int NA, int NB, int NC, class... Outputs>
HIPPORT_DEVICE void mma(Registers<A, NA> a, Registers<B, NB> b, Registers<C, NC> c, Outputs&... d) {
  using P = Product<typename Multiplied<A>::As, typename Multiplied<B>::As, NA / NB, 1, NB * Multiplied<B>::kWords>;
  typename C::Word addend[NC];
  typename D::Word result[sizeof...(d)];
#pragma unroll
  for (int n = 0; n < NC; ++n) addend[n] = c[n].value;
  multiply_add<P, D, C>(result, P::left(operand<A, NA / NB>(a)), P::right(operand<B, 1>(b)), addend, Saturate);
  tensor::assign(result, d...);
}
template <class Sum, class Factor, int NA, int NB, int NC, class... Outputs>
HIPPORT_DEVICE void mma(Registers<Factor, NA> a, Registers<Factor, NB> b, Registers<Sum, NC> c, Outputs&... d) {
  mma<Sum, Factor, Factor, Sum>(a, b, c, d...);
}

// In m8n8k4 for halves, each of quads 0 to 3 and the quad that is 16 lanes higher have a product of their own.
// This is element k of a line of such an operand. A lane holds a whole line, or else one element of four lines.
template <bool WholeLines> HIPPORT_DEVICE float paired_element(Registers<Half, 2> registers, unsigned line, int k) {
  const unsigned lane = line / 4 * 16 + quad() % 4 * 4 + (WholeLines ? line % 4 : k), n = WholeLines ? k : line % 4;
  const uint32_t low = detail::read_lane(registers[0].value, lane), high = detail::read_lane(registers[1].value, lane);
  return Half::get(n < 2 ? low : high, n % 2);
}

template <class D, class C, bool RowsOfA, bool ColumnsOfB, int NC, class... Outputs>
HIPPORT_DEVICE void mma_in_quad_pairs(Registers<Half, 2> a, Registers<Half, 2> b, Registers<C, NC> c, Outputs&... d) {
#pragma clang fp contract(off)
  typename D::Word result[sizeof...(d)] = {};
#pragma unroll
  for (int n = 0; n < 8; ++n) {
    // Halves lie along one row. Floats alternate between two rows, and between two pairs of columns.
    const bool halves = D::kCount == 2;
    const unsigned row = halves ? place() : (place() & 1) + (n & 2), column = halves ? n : (n & 5) + (place() & 2);
    float sum = C::get(c[n / C::kCount].value, n % C::kCount);
    if (C::kCount > D::kCount) {
      const int pair = (n & 4) / 2 % NC;
      const auto low = detail::read_lane(c[pair].value, quad() * 4 + row), high = detail::read_lane(c[pair + 1].value, quad() * 4 + row);
      sum = C::get(place() & 2 ? high : low, n % 2);
    }
#pragma unroll
    for (int k = 0; k < 4; ++k)
      sum = __builtin_fmaf(paired_element<RowsOfA>(a, quad() / 4 * 4 + row, k), paired_element<ColumnsOfB>(b, column, k), sum);
    D::put(result[n / D::kCount], n % D::kCount, sum);
  }
  tensor::assign(result, d...);
}

}  // namespace tensor
}  // namespace hipport
