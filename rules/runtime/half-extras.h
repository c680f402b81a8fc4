// These are templates so that a function of the same name in a later HIP, or in the project, wins.
namespace hipport {
template <class T> struct PairOf;
template <> struct PairOf<__half2> { using Part = __half; };
template <> struct PairOf<__hip_bfloat162> { using Part = __hip_bfloat16; };
template <class T> struct Is16Bits;
template <> struct Is16Bits<__half> { using type = __half; };
template <> struct Is16Bits<__hip_bfloat16> { using type = __hip_bfloat16; };

template <class Pair, class Op> __host__ __device__ inline Pair for_both(Pair a, Pair b, Op op) {
  using Part = typename PairOf<Pair>::Part;
  return Pair(Part(op(__low2float(a), __low2float(b))), Part(op(__high2float(a), __high2float(b))));
}
__host__ __device__ inline __hip_bfloat162 twice(__hip_bfloat16 x) { return __hip_bfloat162(x, x); }
__host__ __device__ inline float unit(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }
}  // namespace hipport

#define HIPPORT_FOR_PAIRS template <class Pair, class = typename hipport::PairOf<Pair>::Part> __host__ __device__ inline
#define HIPPORT_MASK(name, holds)                                                        \
  HIPPORT_FOR_PAIRS unsigned __h##name##2_mask(Pair a, Pair b) {                         \
    const auto test = [](float x, float y) { return holds; };                            \
    return 0xffffu * test(__low2float(a), __low2float(b)) | 0xffff0000u * test(__high2float(a), __high2float(b)); \
  }
HIPPORT_MASK(eq, x == y) HIPPORT_MASK(equ, !(x < y || x > y))
HIPPORT_MASK(ne, x < y || x > y) HIPPORT_MASK(neu, x != y)
HIPPORT_MASK(lt, x < y) HIPPORT_MASK(ltu, !(x >= y))
HIPPORT_MASK(le, x <= y) HIPPORT_MASK(leu, !(x > y))
HIPPORT_MASK(gt, x > y) HIPPORT_MASK(gtu, !(x <= y))
HIPPORT_MASK(ge, x >= y) HIPPORT_MASK(geu, !(x < y))
#undef HIPPORT_MASK

HIPPORT_FOR_PAIRS Pair __hmax2(Pair a, Pair b) {
  return hipport::for_both(a, b, [](float x, float y) { return x != x || y > x || (x == y && signbit(x)) ? y : x; });
}
HIPPORT_FOR_PAIRS Pair __hmin2(Pair a, Pair b) {
  return hipport::for_both(a, b, [](float x, float y) { return x != x || y < x || (x == y && signbit(y)) ? y : x; });
}
HIPPORT_FOR_PAIRS Pair __hmax2_nan(Pair a, Pair b) {
  return hipport::for_both(a, b, [](float x, float y) { return y != y || y > x || (x == y && signbit(x)) ? y : x; });
}
HIPPORT_FOR_PAIRS Pair __hmin2_nan(Pair a, Pair b) {
  return hipport::for_both(a, b, [](float x, float y) { return y != y || y < x || (x == y && signbit(y)) ? y : x; });
}
HIPPORT_FOR_PAIRS Pair __hfma2_relu(Pair a, Pair b, Pair c) {
  return hipport::for_both(__hfma2(a, b, c), a, [](float x, float) { return x <= 0 ? 0.0f : x; });
}
HIPPORT_FOR_PAIRS Pair h2tanh(Pair a) { return hipport::for_both(a, a, [](float x, float) { return tanhf(x); }); }
HIPPORT_FOR_PAIRS Pair h2tanh_approx(Pair a) { return h2tanh(a); }
HIPPORT_FOR_PAIRS Pair __hcmadd(Pair a, Pair b, Pair c) {
  return Pair(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

// HIP has the following for half alone.
#define HIPPORT_UNORDERED(name, holds) \
  HIPPORT_FOR_PAIRS Pair __h##name##u2(Pair a, Pair b) { return hipport::for_both(a, b, [](float x, float y) { return float(holds); }); }
HIPPORT_UNORDERED(eq, !(x < y || x > y)) HIPPORT_UNORDERED(ne, x != y) HIPPORT_UNORDERED(lt, !(x >= y))
HIPPORT_UNORDERED(le, !(x > y)) HIPPORT_UNORDERED(gt, !(x <= y)) HIPPORT_UNORDERED(ge, !(x < y))
#undef HIPPORT_UNORDERED
#define HIPPORT_FOR_ONE template <class T, class = typename hipport::Is16Bits<T>::type> __host__ __device__ inline
#define HIPPORT_SATURATING(name)                                                                               \
  template <class T, class... Rest, class = typename hipport::Is16Bits<T>::type>                               \
  __host__ __device__ inline T __h##name##_sat(T a, Rest... rest) { return T(hipport::unit(__h##name(a, rest...))); } \
  template <class Pair, class... Rest, class = typename hipport::PairOf<Pair>::Part>                           \
  __host__ __device__ inline Pair __h##name##2_sat(Pair a, Rest... rest) { return Pair(__h##name##_sat(a.x, rest.x...), __h##name##_sat(a.y, rest.y...)); }
HIPPORT_SATURATING(add) HIPPORT_SATURATING(sub) HIPPORT_SATURATING(mul) HIPPORT_SATURATING(fma)
#undef HIPPORT_SATURATING
HIPPORT_FOR_ONE T __hmax_nan(T a, T b) { return __hmax2_nan(hipport::twice(a), hipport::twice(b)).x; }
HIPPORT_FOR_ONE T __hmin_nan(T a, T b) { return __hmin2_nan(hipport::twice(a), hipport::twice(b)).x; }
#undef HIPPORT_FOR_ONE
#undef HIPPORT_FOR_PAIRS

template <class T> HIPPORT_DEVICE typename hipport::Is16Bits<T>::type __hfma_relu(T a, T b, T c) {
  const T sum = __hfma(a, b, c);
  return __hle(sum, T(0.0f)) ? T(0.0f) : sum;
}
template <class T> HIPPORT_DEVICE typename hipport::Is16Bits<T>::type htanh(T x) { return T(tanhf(float(x))); }
template <class T> HIPPORT_DEVICE typename hipport::Is16Bits<T>::type htanh_approx(T x) { return htanh(x); }

template <int = 0> __host__ __device__ inline __half __double2half(double x) {
  return __half(__half_raw{static_cast<_Float16>(x)});
}
template <int = 0> __host__ __device__ inline __hip_bfloat162 make_bfloat162(__hip_bfloat16 x, __hip_bfloat16 y) {
  return __hip_bfloat162(x, y);
}
