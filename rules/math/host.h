namespace hipport {
namespace host {

inline double rsqrt(double x) { return 1 / __builtin_sqrt(x); }
inline double rcbrt(double x) { return 1 / __builtin_cbrt(x); }
inline double normcdf(double x) { return double(__builtin_erfcl(-x * 0.70710678118654752440L) / 2); }

// The argument is reduced exactly, so that whole and half turns give exact results.
inline double sinpi(double x) {
  const double turn = __builtin_remainder(x, 2), size = __builtin_fabs(turn);
  return __builtin_copysign(__builtin_sin(3.1415926535897932 * (size > 0.5 ? 1 - size : size)), turn);
}
inline double cospi(double x) { return sinpi(0.5 - __builtin_fabs(__builtin_remainder(x, 2))); }

// The root in [0, 30] of a rising function, by bisection over the bit patterns of doubles.
template <class Function> double root_of(Function excess) {
  unsigned long long low = 0, high = __builtin_bit_cast(unsigned long long, 30.0);
  while (low < high) {
    const unsigned long long middle = low + (high - low) / 2;
    if (excess(__builtin_bit_cast(double, middle)) < 0) low = middle + 1; else high = middle;
  }
  return __builtin_bit_cast(double, low);
}
inline double erfcinv(double y);
inline double erfinv(double y) {
  if (y < 0) return -erfinv(-y);
  return y <= 0.5 ? root_of([=](double x) { return __builtin_erf(x) - y; }) : erfcinv(1 - y);
}
inline double erfcinv(double y) {
  if (!(y > 0)) return y == 0 ? __builtin_inf() : __builtin_nan("");
  return y >= 0.5 ? erfinv(1 - y) : root_of([=](double x) { return y - __builtin_erfcl(x); });
}
// Past 25 the product would overflow, and the first terms of the asymptotic series are enough.
inline double erfcx(double x) {
  if (!(x > 25)) return double(__builtin_expl((long double)x * x) * __builtin_erfcl(x));
  double sum = 1;
  for (int k = 13; k > 0; k -= 2) sum = 1 - sum * k / 2 / x / x;
  return sum * 0.56418958354775629 / x;
}
inline double normcdfinv(double p) { return -1.4142135623730950 * erfcinv(2 * p); }

}  // namespace host
}  // namespace hipport

#define HIPPORT_ON_HOST(name)                                                                   \
  template <int = 0> __host__ double name(double x) { return hipport::host::name(x); }    \
  template <int = 0> __host__ float name(float x) { return float(hipport::host::name(x)); } \
  template <int = 0> __host__ float name##f(float x) { return float(hipport::host::name(x)); }
HIPPORT_ON_HOST(rsqrt)
HIPPORT_ON_HOST(rcbrt)
HIPPORT_ON_HOST(sinpi)
HIPPORT_ON_HOST(cospi)
HIPPORT_ON_HOST(normcdf)
HIPPORT_ON_HOST(normcdfinv)
HIPPORT_ON_HOST(erfinv)
HIPPORT_ON_HOST(erfcinv)
HIPPORT_ON_HOST(erfcx)
#undef HIPPORT_ON_HOST

template <int = 0> __host__ void sincospi(double x, double* s, double* c) {
  *s = hipport::host::sinpi(x), *c = hipport::host::cospi(x);
}
template <int = 0> __host__ void sincospif(float x, float* s, float* c) {
  *s = float(hipport::host::sinpi(x)), *c = float(hipport::host::cospi(x));
}
