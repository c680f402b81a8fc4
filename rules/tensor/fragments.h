// What nvcuda::wmma is built on.
namespace hipport {
namespace tensor {

// An operand in memory, which is read as a Spread is. `stride` counts elements. If the operand lies
// `Across`, the stride leads from one element of a line to the next, and otherwise from line to line.
template <class F, bool Across> struct Stored {
  using Word = typename F::Word;
  const void* start;
  unsigned stride;

  template <int Span> HIPPORT_DEVICE Word word(int group, unsigned line, int step, unsigned n) const {
    constexpr int size = Across ? sizeof(Word) / F::kCount : sizeof(Word), parts = sizeof(Word) / size;
    const size_t at = 8 * group + line, k = 4 * step + n;
    struct __attribute__((aligned(size), may_alias)) Part { char bytes[size]; };
    Array<Part, parts> found;
#pragma unroll
    for (int part = 0; part < parts; ++part)
      found.at[part] = static_cast<const Part*>(start)[Across ? (k * parts + part) * stride + at : at * (stride / F::kCount) + k];
    return bits_as<Word>(found);
  }
  template <int Span> HIPPORT_DEVICE Step<Word> words(int group, unsigned line, int step) const {
    if (Across) return {{word<Span>(group, line, step, 0), word<Span>(group, line, step, 1), word<Span>(group, line, step, 2), word<Span>(group, line, step, 3)}};
    typedef Word Four __attribute__((ext_vector_type(4), aligned(16), may_alias));
    const Word* first = static_cast<const Word*>(start) + size_t(8 * group + line) * (stride / F::kCount);
    return bits_as<Step<Word>>(*reinterpret_cast<const Four*>(first + 4 * step));
  }
  HIPPORT_DEVICE Step<Word> quad_words(int group, int step) const { return words<1>(group, quad(), step); }
};

// A shape of wmma, as a product whose left operand is the taller one. So 8 by 32 is computed transposed.
template <int M, int N> struct Shape {
  static constexpr bool kTransposed = N > M;
  static constexpr int kRows = (kTransposed ? N : M) / 8, kColumns = (kTransposed ? M : N) / 8;

  // The index in memory of element n of this lane's accumulator.
  static HIPPORT_DEVICE size_t index(int n, unsigned stride, bool by_rows) {
    const size_t row = n / 2 % kRows * 8 + quad(), column = n / 2 / kRows * 8 + 2 * place() + n % 2;
    return by_rows != kTransposed ? row * stride + column : column * stride + row;
  }
};

// Matrix A or B of a product in format F.
template <class F, int M, int N, int K, bool IsA> struct Side {
  using S = Shape<M, N>;
  using Word = typename F::Word;
  static constexpr bool kIsLeft = IsA != S::kTransposed;
  static constexpr int kGroups = (IsA ? M : N) / 8, kSteps = K / 4 / F::kCount, kWords = kGroups * kSteps;
  using P = Product<F, F, S::kRows, S::kColumns, kSteps>;
  using Words = Array<Word, kWords>;
  using Gathered = typename std::conditional<kIsLeft, typename P::Left, typename P::Right>::type;

  template <class Source> static HIPPORT_DEVICE Gathered gather(const Source& source, std::true_type) { return P::left(source); }
  template <class Source> static HIPPORT_DEVICE Gathered gather(const Source& source, std::false_type) { return P::right(source); }
  template <class Source> static HIPPORT_DEVICE Gathered gather(const Source& source) {
    return gather(source, std::integral_constant<bool, kIsLeft>());
  }
  static HIPPORT_DEVICE Gathered shuffle(const Words& own) { return gather(spread<kIsLeft, kGroups, kSteps>(own.at)); }

  template <class Source> static HIPPORT_DEVICE Words own_words(const Source& source) {
    Words own;
#pragma unroll
    for (int n = 0; n < kWords; ++n)
      own.at[register_of(kIsLeft, kGroups, kSteps, n / kSteps, n % kSteps)] = source.template word<1>(n / kSteps, quad(), n % kSteps, place());
    return own;
  }
};

// Gives a product its operand, from the words in a fragment's `x`.
template <class Of, bool = Of::P::kOnMatrixCores> struct Feed {
  template <class Source> HIPPORT_DEVICE void note_load(const Source&, const typename Of::Words&) {}
  HIPPORT_DEVICE typename Of::Gathered operand(const typename Of::Words& own) const { return Of::shuffle(own); }
};

// For matrix cores, a load also reads the operand as they want it. That copy is used only where the
// compiler can prove that `x` is still what was loaded. It then drops whichever loads are not needed.
template <class Of> struct Feed<Of, true> {
  typename Of::Words loaded = {};
  typename Of::Gathered gathered = {};

  template <class Source> HIPPORT_DEVICE void note_load(const Source& source, const typename Of::Words& own) {
    loaded = own;
    gathered = Of::gather(source);
  }
  HIPPORT_DEVICE typename Of::Gathered operand(const typename Of::Words& own) const {
    uint32_t changed = 0;
#pragma unroll
    for (int n = 0; n < Of::kWords; ++n) changed |= own.at[n] ^ loaded.at[n];
    if (__builtin_constant_p(changed) && !changed) return gathered;
    return Of::shuffle(own);
  }
};

}  // namespace tensor
}  // namespace hipport
