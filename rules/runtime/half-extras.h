// These are templates so that a function of the same name in a later HIP, or in the project, wins.
namespace hipport {
template <class T> struct PairOf;
template <> struct PairOf<__half2> { using Part = __half; };
template <> struct PairOf<__hip_bfloat162> { using Part = __hip_bfloat16; };
template <class T> struct Is16Bits;
template <> struct Is16Bits<__half> { using type = __half; };
template <> struct Is16Bits<__hip_bfloat16> { using type = __hip_bfloat16; };

template <class Pair, class Op> HIPPORT_DEVICE Pair for_both(Pair a, Pair b, Op op) {
  using Part = typename PairOf<Pair>::Part;
  return Pair(Part(op(__low2float(a), __low2float(b))), Part(op(__high2float(a), __high2float(b))));
}
}  // namespace hipport

#define HIPPORT_FOR_PAIRS template <class Pair, class = typename hipport::PairOf<Pair>::Part> HIPPORT_DEVICE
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
#undef HIPPORT_FOR_PAIRS

template <class T> HIPPORT_DEVICE typename hipport::Is16Bits<T>::type __hfma_relu(T a, T b, T c) {
  const T sum = __hfma(a, b, c);
  return __hle(sum, T(0.0f)) ? T(0.0f) : sum;
}
template <class T> HIPPORT_DEVICE typename hipport::Is16Bits<T>::type htanh(T x) { return T(tanhf(float(x))); }
template <class T> HIPPORT_DEVICE typename hipport::Is16Bits<T>::type htanh_approx(T x) { return htanh(x); }

template <class = void> __host__ __device__ inline __half __double2half(double x) {
  return __half(__half_raw{static_cast<_Float16>(x)});
}
template <class = void> __host__ __device__ inline __hip_bfloat162 make_bfloat162(__hip_bfloat16 x, __hip_bfloat16 y) {
  return __hip_bfloat162(x, y);
}
