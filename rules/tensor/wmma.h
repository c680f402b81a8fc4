#define __CUDA_IMMA__ 1
#define __CUDA_SUBBYTE_IMMA__ 1
#define __CUDA_AMPERE_MMA__ 1

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

template <class T> struct helper_traits;
#define HIPPORT_ELEMENT(T, Storage, Pointee, Name) \
  template <> struct helper_traits<T> {            \
    using element_type = T;                        \
    using storage_element_type = Storage;          \
    using fill_argument_type = Storage;            \
    using pointee = Pointee;                       \
    using format = hipport::tensor::Name;          \
  };
HIPPORT_ELEMENT(__half, __half, __half, Half)
HIPPORT_ELEMENT(__hip_bfloat16, __hip_bfloat16, __hip_bfloat16, Bfloat16)
HIPPORT_ELEMENT(precision::tf32, float, float, Tf32)
HIPPORT_ELEMENT(float, float, float, Float)
HIPPORT_ELEMENT(double, double, double, Double)
HIPPORT_ELEMENT(int, int, int, Int32)
HIPPORT_ELEMENT(signed char, signed char, signed char, Int8)
HIPPORT_ELEMENT(unsigned char, unsigned char, unsigned char, Uint8)
HIPPORT_ELEMENT(experimental::precision::s4, int, void, Int4)
HIPPORT_ELEMENT(experimental::precision::u4, unsigned, void, Uint4)
HIPPORT_ELEMENT(experimental::precision::b1, unsigned, void, Bit<true>)
#undef HIPPORT_ELEMENT

template <class T, int Size, int PackedSize = Size> struct alignas(8) __frag_base {
  enum { num_elements = Size };
  enum { num_storage_elements = PackedSize };
  using element_type = T;
  using storage_element_type = typename helper_traits<T>::storage_element_type;
  storage_element_type x[PackedSize];
};

namespace hipport_detail {
using namespace hipport::tensor;

template <class T> using FormatOf = typename helper_traits<T>::format;
template <class Use, int M, int N, int K, class T> using SideOf = Side<FormatOf<T>, M, N, K, std::is_same<Use, matrix_a>::value>;

// An operand of halves always has 16 elements. Those beyond the lane's share repeat it, and are not multiplied.
template <class T, int Share, int Size = std::is_same<T, __half>::value ? 16 : Share>
using Elements = __frag_base<T, Size, (FormatOf<T>::kCount > 4 ? 1 : Size)>;

template <class Words, class Fragment> HIPPORT_DEVICE Words words_of(const Fragment& f) {
  Words words;
  __builtin_memcpy(&words, static_cast<const void*>(f.x), sizeof words);
  return words;
}
template <class Fragment, class Words> HIPPORT_DEVICE void set_words(Fragment& f, const Words& words) {
#pragma unroll
  for (size_t at = 0; at < sizeof f.x; at += sizeof words) __builtin_memcpy(reinterpret_cast<char*>(f.x) + at, &words, sizeof words);
}

// The base of class fragment, whose products are in the format of `Of`.
template <class T, class Of> struct Operand : Elements<T, Of::kWords * FormatOf<T>::kCount>, Feed<Of> {
  using side = Of;
  HIPPORT_DEVICE typename Of::Gathered gathered_operand() const { return this->operand(words_of<typename Of::Words>(*this)); }
};

template <class P, class D, class C, class Result, class Addend>
HIPPORT_DEVICE void accumulate(Result& d, const typename P::Left& left, const typename P::Right& right, const Addend& c, bool saturate) {
  const auto addend = words_of<Array<typename C::Word, Addend::num_elements / C::kCount>>(c);
  Array<typename D::Word, Result::num_elements / D::kCount> result;
  multiply_add<P, D, C>(result.at, left, right, addend.at, saturate);
  set_words(d, result);
}

template <class A, class B> HIPPORT_DEVICE const A& either(std::true_type, const A& a, const B&) { return a; }
template <class A, class B> HIPPORT_DEVICE const B& either(std::false_type, const A&, const B& b) { return b; }

}  // namespace hipport_detail

template <class Use, int M, int N, int K, class T, class Layout = void>
class fragment : public hipport_detail::Operand<T, hipport_detail::SideOf<Use, M, N, K, T>> {};
template <int M, int N, int K, class T> class fragment<accumulator, M, N, K, T> : public __frag_base<T, M * N / 32> {};

template <class T, int Size>
HIPPORT_DEVICE void fill_fragment(__frag_base<T, Size, Size>& f, const typename helper_traits<T>::fill_argument_type& value) {
  const auto copy = value;
#pragma unroll
  for (int n = 0; n < Size; ++n) f.x[n] = copy;
}
template <class T, int Size, class = typename std::enable_if<(Size > 1)>::type>
HIPPORT_DEVICE void fill_fragment(__frag_base<T, Size, 1>& f, const typename helper_traits<T>::fill_argument_type& value) {
  constexpr unsigned mask = (1u << 32 / Size) - 1;
  f.x[0] = (value & mask) * (~0u / mask);
}

// CUDA's loads and stores wait for the whole warp, so they see what its other lanes wrote.
template <class Use, int M, int N, int K, class T, class Layout>
HIPPORT_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& f, const typename helper_traits<T>::pointee* from, unsigned ldm) {
  constexpr bool across = std::is_same<Use, matrix_a>::value != std::is_same<Layout, row_major>::value;
  const hipport::tensor::Stored<hipport_detail::FormatOf<T>, across> source = {from, ldm};
  hipport::syncwarp();
  const auto own = hipport_detail::SideOf<Use, M, N, K, T>::own_words(source);
  hipport_detail::set_words(f, own);
  f.note_load(source, own);
  hipport::syncwarp();
}

template <int M, int N, int K, class T>
HIPPORT_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T>& f, const typename helper_traits<T>::pointee* from, unsigned ldm, layout_t layout) {
  hipport::syncwarp();
#pragma unroll
  for (int n = 0; n < M * N / 32; ++n) f.x[n] = from[hipport::tensor::Shape<M, N>::index(n, ldm, layout == mem_row_major)];
  hipport::syncwarp();
}

template <int M, int N, int K, class T>
HIPPORT_DEVICE void store_matrix_sync(typename helper_traits<T>::pointee* to, const fragment<accumulator, M, N, K, T>& f, unsigned ldm, layout_t layout) {
  hipport::syncwarp();
#pragma unroll
  for (int n = 0; n < M * N / 32; ++n) to[hipport::tensor::Shape<M, N>::index(n, ldm, layout == mem_row_major)] = f.x[n];
  hipport::syncwarp();
}

// CUDA has `satf` for integers only.
template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
HIPPORT_DEVICE void mma_sync(fragment<accumulator, M, N, K, D>& d, const fragment<matrix_a, M, N, K, T, LayoutA>& a,
                             const fragment<matrix_b, M, N, K, T, LayoutB>& b, const fragment<accumulator, M, N, K, C>& c,
                             typename std::conditional<std::is_same<C, int>::value, bool, std::false_type>::type satf = {}) {
  using namespace hipport_detail;
  using A = SideOf<matrix_a, M, N, K, T>;
  const std::integral_constant<bool, A::kIsLeft> a_is_left = {};
  accumulate<typename A::P, FormatOf<D>, FormatOf<C>>(d, either(a_is_left, a, b).gathered_operand(), either(a_is_left, b, a).gathered_operand(), c, satf);
}

HIPPORT_DEVICE void bmma_sync(fragment<accumulator, 8, 8, 128, int>& d, const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
                              const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
                              const fragment<accumulator, 8, 8, 128, int>& c, experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                              experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  using namespace hipport_detail;
  if (operation == experimental::bmmaBitOpXOR) return mma_sync(d, a, b, c);
  accumulate<Product<Bit<false>, Bit<false>, 1, 1, 1>, Int32, Int32>(d, a.gathered_operand(), b.gathered_operand(), c, false);
}

// Rounds to nearest, and ties away from zero.
HIPPORT_DEVICE float __float_to_tf32(float value) {
  const uint32_t bits = hipport::tensor::bits_as<uint32_t>(value);
  return hipport::tensor::bits_as<float>((value == value ? bits + 0x1000 : 0x7fffffff) & 0xffffe000u);
}

}  // namespace wmma
}  // namespace nvcuda
