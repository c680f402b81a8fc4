namespace hipport {
namespace tensor {

// An operand in memory, which is read as a Spread is. `stride` counts the elements from one line to the next.
// CUDA asks that each line start at a multiple of 16 bytes.
template <class F> struct StoredAlong {
  using Word = typename F::Word;
  const char* start;
  unsigned stride;

  HIPPORT_DEVICE const Word* first_of(int group, unsigned line, int step) const {
    return reinterpret_cast<const Word*>(start) + size_t(8 * group + line) * (stride / F::kCount) + 4 * step;
  }
  template <int Span> HIPPORT_DEVICE Word word(int group, unsigned line, int step, unsigned n) const {
    typedef Word One __attribute__((may_alias));
    return static_cast<const One*>(first_of(group, line, step))[n];
  }
  template <int Span> HIPPORT_DEVICE Step<Word> words(int group, unsigned line, int step) const {
    typedef Word Four __attribute__((ext_vector_type(4), aligned(16), may_alias));
    return bits_as<Step<Word>>(*reinterpret_cast<const Four*>(first_of(group, line, step)));
  }
  HIPPORT_DEVICE Word own(int group, int step) const { return word<1>(group, quad(), step, place()); }
  HIPPORT_DEVICE Step<Word> row(int group, int step) const { return words<1>(group, quad(), step); }
  HIPPORT_DEVICE Step<Word> column(int group, int which, int step) const {
    return words<1>(group, 2 * place() + which, step);
  }
};

// One whose `stride` leads from one element of a line to the next.
template <class F> struct StoredAcross {
  using Word = typename F::Word;
  const char* start;
  unsigned stride;

  // Word k of one of `Run` lines that lie side by side. Each load brings an element of them all.
  template <int Run> HIPPORT_DEVICE Word across(unsigned first_line, int which, unsigned k) const {
    constexpr int size = sizeof(Word) / F::kCount;
    struct __attribute__((aligned(size * Run), may_alias)) Elements {
      Array<char, size> at[Run];
    };
    return bits_as<Word>(array_of<F::kCount>([&](int n) -> Array<char, size> {
      const Elements all = *reinterpret_cast<const Elements*>(start + (size_t(k * F::kCount + n) * stride + first_line) * size);
      return all.at[which];
    }));
  }
  template <int Span> HIPPORT_DEVICE Word word(int group, unsigned line, int step, unsigned n) const {
    return across<1>(8 * group + line, 0, 4 * step + n);
  }
  template <int Span> HIPPORT_DEVICE Step<Word> words(int group, unsigned line, int step) const {
    return array_of<4>([&](int n) { return word<Span>(group, line, step, n); });
  }
  HIPPORT_DEVICE Word own(int group, int step) const { return word<1>(group, quad(), step, place()); }
  HIPPORT_DEVICE Step<Word> row(int group, int step) const { return words<1>(group, quad(), step); }
  HIPPORT_DEVICE Step<Word> column(int group, int which, int step) const {
    return array_of<4>([&](int n) { return across<2>(8 * group + 2 * place(), which, 4 * step + n); });
  }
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
  static constexpr bool kIsLeft = IsA != Shape<M, N>::kTransposed;
  static constexpr int kGroups = (IsA ? M : N) / 8, kSteps = K / 4 / F::kCount, kWords = kGroups * kSteps;
  using Multiplier = Product<F, F, Shape<M, N>::kRows, Shape<M, N>::kColumns, kSteps>;
  using Elements = F;
  using InRegisters = Spread<typename F::Word, kGroups, kSteps, kIsLeft>;
  using Words = typename InRegisters::Words;
  using Gathered = typename std::conditional<kIsLeft, typename Multiplier::Left, typename Multiplier::Right>::type;

  template <class Source> static HIPPORT_DEVICE Gathered gather(const Source& source, std::true_type) {
    return Multiplier::template left<Source>(source);
  }
  template <class Source> static HIPPORT_DEVICE Gathered gather(const Source& source, std::false_type) {
    return Multiplier::right(source);
  }
  template <class Source> static HIPPORT_DEVICE Gathered gather(const Source& source) {
    return gather(source, std::integral_constant<bool, kIsLeft>());
  }
  template <class Source> static HIPPORT_DEVICE Words own_words(const Source& source) {
    return array_of<kWords>([&](int n) { return source.own(InRegisters::group_in(n), InRegisters::step_in(n)); });
  }
};

// Gives a product its operand, from the words in a fragment's `x`.
template <class Of, bool = Of::Multiplier::kOnMatrixCores> struct Feed {
  using Role = Of;
  template <class Source> HIPPORT_DEVICE void note_load(const Source&, const typename Of::Words&) {}
  HIPPORT_DEVICE typename Of::Gathered operand(const typename Of::Words& own) const {
    return Of::gather(typename Of::InRegisters{own});
  }
};

// For matrix cores, a load also reads the operand as they want it. That copy is used only where the
// compiler can prove that `x` is still what was loaded. It then drops whichever loads are not needed.
template <class Of> struct Feed<Of, true> {
  using Role = Of;
  typename Of::Words loaded = {};
  typename Of::Gathered gathered = {};

  template <class Source> HIPPORT_DEVICE void note_load(const Source& source, const typename Of::Words& own) {
    loaded = own;
    gathered = Of::gather(source);
  }
  HIPPORT_DEVICE typename Of::Gathered operand(const typename Of::Words& own) const {
    uint32_t changed = 0;
    unrolled<Of::kWords>([&](int n) { changed |= own.at[n] ^ loaded.at[n]; });
    if (__builtin_constant_p(changed) && !changed) return gathered;
    return Of::gather(typename Of::InRegisters{own});
  }
};

template <class Words> HIPPORT_DEVICE Words words_of(const void* x) {
  Words words;
  __builtin_memcpy(&words, x, sizeof words);
  return words;
}

// The words repeat until `x` is full.
template <class Element, int Count, class Words> HIPPORT_DEVICE void set_words(Element (&x)[Count], const Words& words) {
  unrolled<sizeof(x) / (sizeof words)>([&](int n) {
    __builtin_memcpy(reinterpret_cast<char*>(x) + n * sizeof words, &words, sizeof words);
  });
}

template <bool Along, class Fragment> HIPPORT_DEVICE void load_operand(Fragment& f, const void* from, unsigned stride) {
  using F = typename Fragment::Role::Elements;
  const typename std::conditional<Along, StoredAlong<F>, StoredAcross<F>>::type source = {static_cast<const char*>(from), stride};
  const auto own = Fragment::Role::own_words(source);
  tensor::set_words(f.x, own);
  f.note_load(source, own);
}

// d = a * b + c, as product P. The last argument tells whether `a` is its left operand.
template <class P, class D, class C, class Result, class A, class B, class Addend>
HIPPORT_DEVICE void accumulate(Result& d, const A& a, const B& b, const Addend& c, bool saturate, std::true_type) {
  const auto left = a.operand(words_of<typename A::Role::Words>(a.x));
  const auto right = b.operand(words_of<typename B::Role::Words>(b.x));
  const auto addends = words_of<Array<typename C::Word, Addend::num_elements / C::kCount>>(c.x);
  tensor::set_words(d.x, multiply_add<P, D, C>(left, right, addends, saturate));
}
template <class P, class D, class C, class Result, class A, class B, class Addend>
HIPPORT_DEVICE void accumulate(Result& d, const A& a, const B& b, const Addend& c, bool saturate, std::false_type) {
  tensor::accumulate<P, D, C>(d, b, a, c, saturate, std::true_type());
}

}  // namespace tensor
}  // namespace hipport
