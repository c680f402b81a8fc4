namespace hipport {
namespace tensor {

template <class T, int N> struct Array {
  T at[N];
};
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
template <class To, class From> HIPPORT_DEVICE To bits_as(From from) { return __builtin_bit_cast(To, from); }

template <class T, T... N> struct Unrolled {
  template <class Body>
  static HIPPORT_DEVICE __attribute__((flatten)) auto results(const Body& body) -> Array<decltype(body(0)), sizeof...(N)> {
    return {{body(N)...}};
  }
  template <class Body> static HIPPORT_DEVICE __attribute__((flatten)) void run(const Body& body) {
    const bool in_order[] = {(body(N), true)...};
    (void)in_order;
  }
};

// These call `body` with 0 to N - 1. Real loops would look so large to the compiler that it would not unroll
// the caller's loops around them, and would then keep the caller's arrays in memory.
// A body must not capture a variable that its function returns: clang 21 gives it a wrong address.
template <int N, class Body> HIPPORT_DEVICE auto array_of(const Body& body) -> Array<decltype(body(0)), N> {
  return __make_integer_seq<Unrolled, int, N>::results(body);
}
template <int N, class Body> HIPPORT_DEVICE void unrolled(const Body& body) { __make_integer_seq<Unrolled, int, N>::run(body); }

// A quad is a run of four lanes. Lane 4q + p has place p in quad q.
HIPPORT_DEVICE unsigned quad() { return lane_id() / 4; }
HIPPORT_DEVICE unsigned place() { return lane_id() % 4; }

// `own` as the given lane of the caller's warp has it.
template <class Word> HIPPORT_DEVICE Word in_lane(Word own, unsigned lane) {
  const auto parts = bits_as<Array<int, sizeof own / 4>>(own);
  return bits_as<Word>(array_of<sizeof own / 4>([&](int n) {
    return __builtin_amdgcn_ds_bpermute((warp_offset() + lane) * 4, parts.at[n]);
  }));
}

// The four lanes of each quad read its places A, B, C and D, which is cheaper.
template <int A, int B, int C, int D, class Word> HIPPORT_DEVICE Word in_quad(Word own) {
  const auto parts = bits_as<Array<int, sizeof own / 4>>(own);
  return bits_as<Word>(array_of<sizeof own / 4>([&](int n) {
    return __builtin_amdgcn_mov_dpp(parts.at[n], A | B << 2 | C << 4 | D << 6, 15, 15, true);
  }));
}

}  // namespace tensor
}  // namespace hipport
