#if !defined(__HIP__)
// The types have the names, layouts and calling conventions of HIP's, so that host files link with HIP files.
#define HIPPORT_HOST_TYPES(T, Pair, Layout)                                                                       \
  struct alignas(2) T {                                                                                           \
    T() = default;                                                                                                \
    constexpr T(const T##_raw& raw) : __x(raw.x) {}                                                               \
    template <class Number, class = decltype(hipport::exact(Number())), class = typename std::enable_if<!std::is_class<Number>::value>::type> \
    T(Number n) : __x(hipport::host::narrow<Layout>(hipport::exact(n))) {}                                       \
    template <class Other, class = typename hipport::host::Traits<Other>::Two> explicit T(Other x) : T(float(x)) {} \
    operator float() const { return hipport::host::widen<Layout>(__x); }                                          \
    operator T##_raw() const { return {__x}; }                                                                    \
                                                                                                                  \
   protected:                                                                                                     \
    unsigned short __x;                                                                                           \
  };                                                                                                              \
  struct alignas(4) Pair {                                                                                        \
    T x, y;                                                                                                       \
    Pair() = default;                                                                                             \
    constexpr Pair(const T& low, const T& high) : x(low), y(high) {}                                              \
    constexpr Pair(const Pair##_raw& raw) : x(T##_raw{raw.x}), y(T##_raw{raw.y}) {}                               \
    HIPPORT_COPYING_##Pair                                                                                        \
    operator Pair##_raw() const { return {T##_raw(x).x, T##_raw(y).x}; }                                          \
  };
#define HIPPORT_COPYING___half2
#define HIPPORT_COPYING___hip_bfloat162                                        \
  __hip_bfloat162(const __hip_bfloat162& other) : x(other.x), y(other.y) {} \
  __hip_bfloat162& operator=(const __hip_bfloat162&) = default;

struct __hip_bfloat16;
struct __hip_bfloat162;

namespace hipport {
namespace host {
template <class T> struct Traits {};
template <> struct Traits<__half> { using Two = __half2; using Layout = Format<5, 10>; };
template <> struct Traits<__hip_bfloat16> { using Two = __hip_bfloat162; using Layout = Format<8, 7>; };
template <> struct Traits<__half2> { using One = __half; };
template <> struct Traits<__hip_bfloat162> { using One = __hip_bfloat16; };

template <class Layout> constexpr unsigned infinity() { return Layout::sign - (1u << Layout::fraction_bits); }
template <class Layout, class Real> unsigned short narrow(Real x, Rounding way = Rounding::nearest) {
  if (x != x) return 0x7fff;
  const bool overflows = way == Rounding::nearest || way == (x < 0 ? Rounding::down : Rounding::up) || __builtin_isinf(x);
  const unsigned size = Layout::encode(x, way), limit = infinity<Layout>() - !overflows;
  return static_cast<unsigned short>((__builtin_signbit(x) ? 0x8000 : 0) | (size < limit ? size : limit));
}
template <class Layout> float widen(unsigned bits) {
  const unsigned size = bits & 0x7fff;
  const float x = size < infinity<Layout>() ? Layout::decode(size) : size == infinity<Layout>() ? __builtin_inff() : __builtin_nanf("");
  return bits & 0x8000 ? -x : x;
}
template <class T, class Number> T rounded(Number n, Rounding way = Rounding::nearest) {
  return same_bits<T>(narrow<typename Traits<T>::Layout>(exact(n), way));
}
inline float unit(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }
}  // namespace host
}  // namespace hipport

// The functions are templates, so that one of the same name in the project, or in a header of HIP's, wins.
#define HIPPORT_PLAIN template <int = 0>
#define HIPPORT_ROUNDING(T, name, From, from)                                                                     \
  HIPPORT_PLAIN T __##from##2##name##_rn(From x) { return hipport::host::rounded<T>(x); }                         \
  HIPPORT_PLAIN T __##from##2##name##_rz(From x) { return hipport::host::rounded<T>(x, hipport::Rounding::towards_zero); } \
  HIPPORT_PLAIN T __##from##2##name##_rd(From x) { return hipport::host::rounded<T>(x, hipport::Rounding::down); } \
  HIPPORT_PLAIN T __##from##2##name##_ru(From x) { return hipport::host::rounded<T>(x, hipport::Rounding::up); }
#define HIPPORT_TRUNCATING(T, name, To, to) \
  HIPPORT_PLAIN To __##name##2##to##_rz(T x) { return hipport::truncated<To>(x); }
#define HIPPORT_BOTH_WAYS(...) HIPPORT_ROUNDING(__VA_ARGS__) HIPPORT_TRUNCATING(__VA_ARGS__)
#define HIPPORT_HOST_CONVERSIONS(T, Pair, name)                                                                   \
  HIPPORT_ROUNDING(T, name, float, float)                                                                         \
  HIPPORT_TRUNCATING(T, name, signed char, char) HIPPORT_TRUNCATING(T, name, unsigned char, uchar)                \
  HIPPORT_BOTH_WAYS(T, name, short, short) HIPPORT_BOTH_WAYS(T, name, unsigned short, ushort)                     \
  HIPPORT_BOTH_WAYS(T, name, int, int) HIPPORT_BOTH_WAYS(T, name, unsigned, uint)                                 \
  HIPPORT_BOTH_WAYS(T, name, long long, ll) HIPPORT_BOTH_WAYS(T, name, unsigned long long, ull)                   \
  HIPPORT_PLAIN T __float2##name(float x) { return hipport::host::rounded<T>(x); }                                \
  HIPPORT_PLAIN T __double2##name(double x) { return hipport::host::rounded<T>(x); }                              \
  HIPPORT_PLAIN float __##name##2float(T x) { return x; }                                                         \
  HIPPORT_PLAIN short __##name##_as_short(T x) { return hipport::same_bits<short>(x); }                           \
  HIPPORT_PLAIN unsigned short __##name##_as_ushort(T x) { return hipport::same_bits<unsigned short>(x); }        \
  HIPPORT_PLAIN T __short_as_##name(short bits) { return hipport::same_bits<T>(bits); }                           \
  HIPPORT_PLAIN T __ushort_as_##name(unsigned short bits) { return hipport::same_bits<T>(bits); }                 \
  HIPPORT_PLAIN Pair make_##name##2(T x, T y) { return Pair(x, y); }                                              \
  HIPPORT_PLAIN Pair __halves2##name##2(T x, T y) { return Pair(x, y); }                                          \
  HIPPORT_PLAIN Pair __##name##2##name##2(T x) { return Pair(x, x); }                                             \
  HIPPORT_PLAIN Pair __float2##name##2_rn(float x) { return Pair(x, x); }                                         \
  HIPPORT_PLAIN Pair __floats2##name##2_rn(float x, float y) { return Pair(x, y); }                               \
  HIPPORT_PLAIN Pair __float22##name##2_rn(float2 v) { return Pair(v.x, v.y); }                                   \
  HIPPORT_PLAIN float2 __##name##22float2(Pair a) { return make_float2(a.x, a.y); }                               \
  HIPPORT_PLAIN float __low2float(Pair a) { return a.x; }                                                         \
  HIPPORT_PLAIN float __high2float(Pair a) { return a.y; }                                                        \
  HIPPORT_PLAIN T __low2##name(Pair a) { return a.x; }                                                            \
  HIPPORT_PLAIN T __high2##name(Pair a) { return a.y; }                                                           \
  HIPPORT_PLAIN Pair __low2##name##2(Pair a) { return Pair(a.x, a.x); }                                           \
  HIPPORT_PLAIN Pair __high2##name##2(Pair a) { return Pair(a.y, a.y); }                                          \
  HIPPORT_PLAIN Pair __lows2##name##2(Pair a, Pair b) { return Pair(a.x, b.x); }                                  \
  HIPPORT_PLAIN Pair __highs2##name##2(Pair a, Pair b) { return Pair(a.y, b.y); }                                 \
  HIPPORT_PLAIN Pair __lowhigh2highlow(Pair a) { return Pair(a.y, a.x); }

// A float has over twice the digits of either type, so rounding through it gives the same result.
#define HIPPORT_ARITHMETIC(T, Pair, one, two, result)                            \
  HIPPORT_PLAIN T one(T a, T b) { const float x = a, y = b; return T(result); } \
  HIPPORT_PLAIN Pair two(Pair a, Pair b) { return Pair(one(a.x, b.x), one(a.y, b.y)); }
#define HIPPORT_OPERATION(T, Pair, name, sign)                                   \
  HIPPORT_ARITHMETIC(T, Pair, __##name, __##name##2, x sign y)                   \
  HIPPORT_ARITHMETIC(T, Pair, __##name##_rn, __##name##2_rn, x sign y)           \
  namespace hipport { HIPPORT_ARITHMETIC(T, Pair, name##_rn, name##2_rn, x sign y) } \
  HIPPORT_ARITHMETIC(T, Pair, __##name##_sat, __##name##2_sat, hipport::host::unit(x sign y))
#define HIPPORT_COMPARISON(T, Pair, name, holds)                                                                  \
  HIPPORT_PLAIN bool __h##name(T a, T b) { const float x = a, y = b; return holds; }                              \
  HIPPORT_PLAIN bool __hb##name##2(Pair a, Pair b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }         \
  HIPPORT_PLAIN Pair __h##name##2(Pair a, Pair b) { return Pair(float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))); } \
  HIPPORT_PLAIN unsigned __h##name##2_mask(Pair a, Pair b) { return 0xffffu * __h##name(a.x, b.x) | 0xffff0000u * __h##name(a.y, b.y); }
#define HIPPORT_HOST_FUNCTIONS(T, Pair)                                                                           \
  HIPPORT_OPERATION(T, Pair, hadd, +) HIPPORT_OPERATION(T, Pair, hsub, -) HIPPORT_OPERATION(T, Pair, hmul, *)       \
  HIPPORT_ARITHMETIC(T, Pair, __hdiv, __h2div, x / y)                                                             \
  HIPPORT_ARITHMETIC(T, Pair, __hmax, __hmax2, x != x || y > x || (x == y && __builtin_signbit(x)) ? y : x)       \
  HIPPORT_ARITHMETIC(T, Pair, __hmin, __hmin2, x != x || y < x || (x == y && __builtin_signbit(y)) ? y : x)       \
  HIPPORT_ARITHMETIC(T, Pair, __hmax_nan, __hmax2_nan, y != y || y > x || (x == y && __builtin_signbit(x)) ? y : x) \
  HIPPORT_ARITHMETIC(T, Pair, __hmin_nan, __hmin2_nan, y != y || y < x || (x == y && __builtin_signbit(y)) ? y : x) \
  HIPPORT_COMPARISON(T, Pair, eq, x == y) HIPPORT_COMPARISON(T, Pair, equ, !(x < y || x > y))                     \
  HIPPORT_COMPARISON(T, Pair, ne, x < y || x > y) HIPPORT_COMPARISON(T, Pair, neu, x != y)                        \
  HIPPORT_COMPARISON(T, Pair, lt, x < y) HIPPORT_COMPARISON(T, Pair, ltu, !(x >= y))                              \
  HIPPORT_COMPARISON(T, Pair, le, x <= y) HIPPORT_COMPARISON(T, Pair, leu, !(x > y))                              \
  HIPPORT_COMPARISON(T, Pair, gt, x > y) HIPPORT_COMPARISON(T, Pair, gtu, !(x <= y))                              \
  HIPPORT_COMPARISON(T, Pair, ge, x >= y) HIPPORT_COMPARISON(T, Pair, geu, !(x < y))                              \
  HIPPORT_PLAIN T __hneg(T a) { return T(-float(a)); }                                                            \
  HIPPORT_PLAIN T __habs(T a) { return T(__builtin_fabsf(a)); }                                                   \
  HIPPORT_PLAIN bool __hisnan(T a) { return __builtin_isnan(float(a)); }                                          \
  HIPPORT_PLAIN int __hisinf(T a) { return __builtin_isinf(float(a)) ? (float(a) < 0 ? -1 : 1) : 0; }             \
  HIPPORT_PLAIN Pair __hneg2(Pair a) { return Pair(__hneg(a.x), __hneg(a.y)); }                                   \
  HIPPORT_PLAIN Pair __habs2(Pair a) { return Pair(__habs(a.x), __habs(a.y)); }                                   \
  HIPPORT_PLAIN Pair __hisnan2(Pair a) { return Pair(float(__hisnan(a.x)), float(__hisnan(a.y))); }

// Operands of two types are left to the operators of float.
#define HIPPORT_FOR_ONE template <class T, class = typename hipport::host::Traits<T>::Two>
#define HIPPORT_FOR_TWO template <class Pair, class T = typename hipport::host::Traits<Pair>::One, int = 0>
#define HIPPORT_OPERATOR(sign)                                                                                    \
  HIPPORT_FOR_ONE T operator sign(const T& a, const T& b) { return T(float(a) sign float(b)); }                   \
  HIPPORT_FOR_TWO Pair operator sign(const Pair& a, const Pair& b) { return Pair(a.x sign b.x, a.y sign b.y); }   \
  HIPPORT_FOR_ONE T& operator sign##=(T& a, const typename std::decay<T>::type& b) { return a = a sign b; }       \
  HIPPORT_FOR_TWO Pair& operator sign##=(Pair& a, const Pair& b) { return a = a sign b; }
#define HIPPORT_STEP(sign, twice)                                                                                 \
  HIPPORT_FOR_ONE T operator sign(const T& a) { return T(sign float(a)); }                                        \
  HIPPORT_FOR_TWO Pair operator sign(const Pair& a) { return Pair(sign a.x, sign a.y); }                          \
  HIPPORT_FOR_ONE T& operator twice(T& a) { return a = T(float(a) sign 1); }                                      \
  HIPPORT_FOR_TWO Pair& operator twice(Pair& a) { return twice a.x, twice a.y, a; }                               \
  HIPPORT_FOR_ONE T operator twice(T& a, int) { const T old = a; return twice a, old; }                           \
  HIPPORT_FOR_TWO Pair operator twice(Pair& a, int) { const Pair old = a; return twice a, old; }
#define HIPPORT_RELATION(sign) \
  HIPPORT_FOR_TWO bool operator sign(const Pair& a, const Pair& b) { return float(a.x) sign float(b.x) && float(a.y) sign float(b.y); }
HIPPORT_OPERATOR(+) HIPPORT_OPERATOR(-) HIPPORT_OPERATOR(*) HIPPORT_OPERATOR(/) HIPPORT_STEP(+, ++) HIPPORT_STEP(-, --)
HIPPORT_RELATION(==) HIPPORT_RELATION(!=) HIPPORT_RELATION(<) HIPPORT_RELATION(<=) HIPPORT_RELATION(>) HIPPORT_RELATION(>=)
#undef HIPPORT_RELATION
#undef HIPPORT_STEP
#undef HIPPORT_OPERATOR
#undef HIPPORT_FOR_TWO
#undef HIPPORT_FOR_ONE

#if !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H)
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
struct __half_raw { unsigned short x; };
struct __half2_raw { unsigned short x, y; };
HIPPORT_HOST_TYPES(__half, __half2, hipport::host::Traits<__half>::Layout)
#endif
HIPPORT_HOST_CONVERSIONS(__half, __half2, half)
HIPPORT_HOST_FUNCTIONS(__half, __half2)
#endif
