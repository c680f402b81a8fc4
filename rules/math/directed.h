namespace hipport {
namespace detail {

// AMD GPUs have no rounding mode for a single instruction. So each operation rounds to nearest,
// finds on which side the exact result lies, and steps to the neighbour if the mode asks for that.
enum class Round { down, up, to_zero };

template <class T> HIPPORT_DEVICE bool is_ordinary(T x) { return x != 0 && __builtin_isfinite(x); }
template <class T> HIPPORT_DEVICE T fused(T a, T b, T c) { return unfused(__builtin_elementwise_fma(a, b, c)); }
template <class T> HIPPORT_DEVICE T plus(T a, T b) { return unfused(unfused(a) + unfused(b)); }
HIPPORT_DEVICE float split(float x, int& exponent) { return __builtin_frexpf(x, &exponent); }
HIPPORT_DEVICE double split(double x, int& exponent) { return __builtin_frexp(x, &exponent); }
HIPPORT_DEVICE float scaled(float x, int exponent) { return __builtin_ldexpf(x, exponent); }
HIPPORT_DEVICE double scaled(double x, int exponent) { return __builtin_ldexp(x, exponent); }
HIPPORT_DEVICE float stepped(float x, int by) { return __int_as_float(__float_as_int(x) + by); }
HIPPORT_DEVICE double stepped(double x, int by) { return __longlong_as_double(__double_as_longlong(x) + by); }

// `excess` has the sign of the exact result less `nearest`.
template <Round mode, class T> HIPPORT_DEVICE T directed(T nearest, T excess) {
  const bool negative = __builtin_signbit(nearest);
  const bool outwards = negative ? excess < 0 : excess > 0, inwards = negative ? excess > 0 : excess < 0;
  const bool away_from_zero = mode == (negative ? Round::down : Round::up);
  return stepped(nearest, away_from_zero ? int(outwards) : -int(inwards));
}

// What rounding took from a + b.
template <class T> HIPPORT_DEVICE T sum_error(T a, T b, T sum) {
  return __builtin_elementwise_abs(a) < __builtin_elementwise_abs(b) ? plus(a, plus(b, -sum)) : plus(b, plus(a, -sum));
}

template <Round mode, class T> HIPPORT_DEVICE T add(T a, T b) {
  const T sum = plus(a, b);
  if (sum == 0) return mode == Round::down ? -plus(-a, -b) : sum;  // Rounding down, x - x is -0.
  return __builtin_isfinite(a) && __builtin_isfinite(b) ? directed<mode>(sum, sum_error(a, b, sum)) : sum;
}

// Errors are worked out on the fractions alone, where they cannot underflow.
template <Round mode, class T> HIPPORT_DEVICE T multiply(T a, T b) {
  const T product = unfused(a * b);
  if (!is_ordinary(a) || !is_ordinary(b)) return product;
  int ea, eb;
  const T fa = split(a, ea), fb = split(b, eb);
  return directed<mode>(product, fused(fa, fb, -scaled(product, -ea - eb)));
}

template <Round mode, class T> HIPPORT_DEVICE T divide(T a, T b) {
  const T quotient = sizeof(T) == 4 ? T(fdiv_rn(a, b)) : T(ddiv_rn(a, b));
  if (!is_ordinary(a) || !is_ordinary(b)) return quotient;
  int ea, eb;
  const T fa = split(a, ea), fb = split(b, eb), remainder = fused(-scaled(quotient, eb - ea), fb, fa);
  return directed<mode>(quotient, b < 0 ? -remainder : remainder);
}

template <Round mode, class T> HIPPORT_DEVICE T square_root(T x) {
  const T root = sizeof(T) == 4 ? T(fsqrt_rn(x)) : T(dsqrt_rn(x));
  if (!is_ordinary(root)) return root;
  int exponent;
  const T fraction = split(root, exponent);
  return directed<mode>(root, fused(-fraction, fraction, scaled(x, -2 * exponent)));
}

template <Round mode, class T> HIPPORT_DEVICE T multiply_add(T a, T b, T c) {
  const T result = fused(a, b, c);
  if (!__builtin_isfinite(a) || !__builtin_isfinite(b) || !__builtin_isfinite(c)) return result;
  if (a == 0 || b == 0) return add<mode>(unfused(a * b), c);
  if (c == 0) return multiply<mode>(a, b);
  if (!__builtin_isfinite(result)) return directed<mode>(result, -result);
  int ea, eb, ec;
  const T fa = split(a, ea), fb = split(b, eb), fc = split(c, ec), high = unfused(fa * fb);
  const int gap = ec - ea - eb, far = sizeof(T) == 4 ? 60 : 120;
  if (gap > far) return directed<mode>(result, high);
  // An exact sum, kept as parts that do not overlap. The largest one has its sign.
  T parts[4] = {fused(fa, fb, -high), high, scaled(fc, gap < -far ? -far : gap), -scaled(result, -ea - eb)};
  for (int next = 2; next < 4; ++next) {
    for (int part = 0; part < next; ++part) {
      const T sum = plus(parts[part], parts[next]);
      parts[part] = sum_error(parts[part], parts[next], sum);
      parts[next] = sum;
    }
  }
  const T excess = parts[3] != 0 ? parts[3] : parts[2] != 0 ? parts[2] : parts[1] != 0 ? parts[1] : parts[0];
  return result == 0 && excess == 0 && mode == Round::down ? -T(0) : directed<mode>(result, excess);
}

}  // namespace detail

#define HIPPORT_DIRECTED(T, prefix, fma, suffix, mode)                                                      \
  HIPPORT_DEVICE T prefix##add_##suffix(T a, T b) { return detail::add<detail::Round::mode>(a, b); }       \
  HIPPORT_DEVICE T prefix##sub_##suffix(T a, T b) { return detail::add<detail::Round::mode>(a, -b); }      \
  HIPPORT_DEVICE T prefix##mul_##suffix(T a, T b) { return detail::multiply<detail::Round::mode>(a, b); }  \
  HIPPORT_DEVICE T prefix##div_##suffix(T a, T b) { return detail::divide<detail::Round::mode>(a, b); }    \
  HIPPORT_DEVICE T prefix##rcp_##suffix(T x) { return detail::divide<detail::Round::mode>(T(1), x); }      \
  HIPPORT_DEVICE T prefix##sqrt_##suffix(T x) { return detail::square_root<detail::Round::mode>(x); }      \
  HIPPORT_DEVICE T fma##_##suffix(T a, T b, T c) { return detail::multiply_add<detail::Round::mode>(a, b, c); }
#define HIPPORT_DIRECTED_PAIRS(way)                                                                                       \
  HIPPORT_DEVICE float2 fadd2_##way(float2 a, float2 b) { return make_float2(fadd_##way(a.x, b.x), fadd_##way(a.y, b.y)); } \
  HIPPORT_DEVICE float2 fmul2_##way(float2 a, float2 b) { return make_float2(fmul_##way(a.x, b.x), fmul_##way(a.y, b.y)); } \
  HIPPORT_DEVICE float2 ffma2_##way(float2 a, float2 b, float2 c) {                                                       \
    return make_float2(fmaf_##way(a.x, b.x, c.x), fmaf_##way(a.y, b.y, c.y));                                             \
  }

namespace rounded {
HIPPORT_DIRECTED(float, f, fmaf, rd, down)
HIPPORT_DIRECTED(float, f, fmaf, ru, up)
HIPPORT_DIRECTED(float, f, fmaf, rz, to_zero)
HIPPORT_DIRECTED(double, d, fma, rd, down)
HIPPORT_DIRECTED(double, d, fma, ru, up)
HIPPORT_DIRECTED(double, d, fma, rz, to_zero)
HIPPORT_DIRECTED_PAIRS(rd)
HIPPORT_DIRECTED_PAIRS(ru)
HIPPORT_DIRECTED_PAIRS(rz)
}  // namespace rounded

#undef HIPPORT_DIRECTED_PAIRS
#undef HIPPORT_DIRECTED

}  // namespace hipport
