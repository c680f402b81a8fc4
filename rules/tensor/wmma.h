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

template <class T, int size, int packed_size = size> struct alignas(8) __frag_base {
  enum { num_elements = size };
  enum { num_storage_elements = packed_size };
  using element_type = T;
  using storage_element_type = typename helper_traits<T>::storage_element_type;
  storage_element_type x[packed_size];
};

// An operand of halves always has 16 elements. Those beyond the lane's share repeat it, and are not multiplied.
template <class T, class Role, int packed = Role::Elements::kCount,
          int size = std::is_same<T, __half>::value ? 16 : Role::kWords * packed>
struct __operand : __frag_base<T, size, (packed > 4 ? 1 : size)>, hipport::tensor::Feed<Role> {};

template <class Use, int m, int n, int k, class T, class Layout = void>
class fragment : public __operand<T, hipport::tensor::Side<typename helper_traits<T>::format, m, n, k, std::is_same<Use, matrix_a>::value>> {};
template <int m, int n, int k, class T> class fragment<accumulator, m, n, k, T> : public __frag_base<T, m * n / 32> {};

template <class T, int size>
HIPPORT_DEVICE void fill_fragment(__frag_base<T, size, size>& f, const typename helper_traits<T>::fill_argument_type& value) {
  const auto copy = value;
  hipport::tensor::unrolled<size>([&](int i) { f.x[i] = copy; });
}
template <class T, int size, class = typename std::enable_if<(size > 1)>::type>
HIPPORT_DEVICE void fill_fragment(__frag_base<T, size, 1>& f, const typename helper_traits<T>::fill_argument_type& value) {
  constexpr unsigned mask = (1u << 32 / size) - 1;
  f.x[0] = (value & mask) * (~0u / mask);
}

// CUDA's loads and stores wait for the whole warp, so they are ordered with what its other lanes read and write.
template <class Use, int m, int n, int k, class T, class Layout>
HIPPORT_DEVICE void load_matrix_sync(fragment<Use, m, n, k, T, Layout>& f, const typename helper_traits<T>::pointee* from,
                                     unsigned ldm) {
  hipport::syncwarp();
  hipport::tensor::load_operand<std::is_same<Use, matrix_a>::value == std::is_same<Layout, row_major>::value>(f, from, ldm);
  hipport::syncwarp();
}

template <int m, int n, int k, class T>
HIPPORT_DEVICE void load_matrix_sync(fragment<accumulator, m, n, k, T>& f, const typename helper_traits<T>::pointee* from,
                                     unsigned ldm, layout_t layout) {
  hipport::syncwarp();
  hipport::tensor::unrolled<m * n / 32>([&](int i) {
    f.x[i] = from[hipport::tensor::Shape<m, n>::index(i, ldm, layout == mem_row_major)];
  });
  hipport::syncwarp();
}

template <int m, int n, int k, class T>
HIPPORT_DEVICE void store_matrix_sync(typename helper_traits<T>::pointee* to, const fragment<accumulator, m, n, k, T>& f,
                                      unsigned ldm, layout_t layout) {
  hipport::syncwarp();
  hipport::tensor::unrolled<m * n / 32>([&](int i) {
    to[hipport::tensor::Shape<m, n>::index(i, ldm, layout == mem_row_major)] = f.x[i];
  });
  hipport::syncwarp();
}

// CUDA has `satf` for integers only.
template <int m, int n, int k, class Result, class T, class LayoutA, class LayoutB, class Addend>
HIPPORT_DEVICE void mma_sync(
    fragment<accumulator, m, n, k, Result>& d, const fragment<matrix_a, m, n, k, T, LayoutA>& a,
    const fragment<matrix_b, m, n, k, T, LayoutB>& b, const fragment<accumulator, m, n, k, Addend>& c,
    typename std::conditional<std::is_same<Addend, int>::value, bool, std::false_type>::type satf = {}) {
  using Role = typename fragment<matrix_a, m, n, k, T, LayoutA>::Role;
  hipport::tensor::accumulate<typename Role::Multiplier, typename helper_traits<Result>::format, typename helper_traits<Addend>::format>(
      d, a, b, c, satf, std::integral_constant<bool, Role::kIsLeft>());
}

HIPPORT_DEVICE void bmma_sync(fragment<accumulator, 8, 8, 128, int>& d,
                              const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
                              const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
                              const fragment<accumulator, 8, 8, 128, int>& c,
                              experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                              experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  namespace tensor = hipport::tensor;
  if (operation == experimental::bmmaBitOpXOR) return mma_sync(d, a, b, c);
  using WithAnd = tensor::Product<tensor::Bit<false>, tensor::Bit<false>, 1, 1, 1>;
  tensor::accumulate<WithAnd, tensor::Int32, tensor::Int32>(d, a, b, c, false, std::true_type());
}

// Rounds to nearest, and ties away from zero.
HIPPORT_DEVICE float __float_to_tf32(float value) {
  const uint32_t bits = hipport::tensor::bits_as<uint32_t>(value);
  return hipport::tensor::bits_as<float>((value == value ? bits + 0x1000 : 0x7fffffff) & 0xffffe000u);
}

}  // namespace wmma
}  // namespace nvcuda
