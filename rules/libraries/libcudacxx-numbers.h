#if !__has_include(<hip/std/version>)
#define HIPPORT_ANYWHERE __host__ __device__ constexpr

namespace cuda {
namespace std {

#if __cplusplus < 202002L
template <class T> HIPPORT_ANYWHERE int countl_one(T x) { return countl_zero(T(~x)); }
template <class T> HIPPORT_ANYWHERE int countr_one(T x) { return countr_zero(T(~x)); }
template <class T> HIPPORT_ANYWHERE T rotl(T x, int by) {
  return T(x << (unsigned(by) % (8 * sizeof x)) | x >> (-unsigned(by) % (8 * sizeof x)));
}
template <class T> HIPPORT_ANYWHERE T rotr(T x, int by) { return rotl(x, int(-unsigned(by) % (8 * sizeof x))); }

namespace numbers {
#define HIPPORT_NUMBER(name, value) template <class T> constexpr T name##_v = T(value); constexpr double name = value;
HIPPORT_NUMBER(e, 2.718281828459045235) HIPPORT_NUMBER(log2e, 1.442695040888963407)
HIPPORT_NUMBER(log10e, 0.434294481903251828) HIPPORT_NUMBER(pi, 3.141592653589793238)
HIPPORT_NUMBER(inv_pi, 0.318309886183790672) HIPPORT_NUMBER(inv_sqrtpi, 0.564189583547756287)
HIPPORT_NUMBER(ln2, 0.693147180559945309) HIPPORT_NUMBER(ln10, 2.302585092994045684)
HIPPORT_NUMBER(sqrt2, 1.414213562373095049) HIPPORT_NUMBER(sqrt3, 1.732050807568877294)
HIPPORT_NUMBER(inv_sqrt3, 0.577350269189625765) HIPPORT_NUMBER(egamma, 0.577215664901532861)
HIPPORT_NUMBER(phi, 1.618033988749894848)
#undef HIPPORT_NUMBER
}  // namespace numbers
#endif
#if __cplusplus <= 202002L
template <class T> HIPPORT_ANYWHERE underlying_type_t<T> to_underlying(T x) { return underlying_type_t<T>(x); }
[[noreturn]] __host__ __device__ inline void unreachable() { __builtin_unreachable(); }
#endif

}  // namespace std

template <class T> HIPPORT_ANYWHERE int ilog2(T x) { return int(std::bit_width(std::make_unsigned_t<T>(x))) - 1; }
template <class T> HIPPORT_ANYWHERE int ceil_ilog2(T x) { return int(std::bit_width(std::make_unsigned_t<T>(x - 1))); }
template <class T> HIPPORT_ANYWHERE bool is_power_of_two(T x) { return std::has_single_bit(std::make_unsigned_t<T>(x)); }
template <class T> HIPPORT_ANYWHERE T next_power_of_two(T x) { return T(std::bit_ceil(std::make_unsigned_t<T>(x))); }
template <class T> HIPPORT_ANYWHERE T prev_power_of_two(T x) { return T(std::bit_floor(std::make_unsigned_t<T>(x))); }

}  // namespace cuda

#undef HIPPORT_ANYWHERE
#endif
