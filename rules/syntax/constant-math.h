#if __cplusplus >= 201402L
namespace hipport {
namespace constant {
namespace wide {

// The sum of two doubles, of which `low` holds what `high` has no room for.
struct Real {
  double high, low;
  constexpr Real(double high = 0, double low = 0) : high(high), low(low) {}
};
constexpr Real kLog2(0.6931471805599453, 2.3190468138462996e-17), kPi(3.141592653589793, 1.2246467991473532e-16);

constexpr Real exact_sum(double a, double b) { return {a + b, (a - (a + b - (a + b - a))) + (b - (a + b - a))}; }
constexpr double upper_half(double x) { return x * 134217729 - (x * 134217729 - x); }
constexpr Real operator+(Real a, Real b) {
  const Real sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + a.low + b.low);
}
constexpr Real operator-(Real a, Real b) { return a + Real(-b.high, -b.low); }
constexpr Real operator*(Real a, Real b) {
  const double x = upper_half(a.high), y = upper_half(b.high), product = a.high * b.high;
  const double lost = x * y - product + x * (b.high - y) + (a.high - x) * y + (a.high - x) * (b.high - y);
  return exact_sum(product, lost + a.high * b.low + a.low * b.high);
}
constexpr Real operator/(Real a, Real b) { return exact_sum(a.high / b.high, (a - b * (a.high / b.high)).high / b.high); }

// Not constexpr, so an argument outside a function's domain is an error at compile time.
__host__ __device__ inline double outside_domain() { return __builtin_nan(""); }

constexpr double fabs(double x) { return x < 0 ? -x : x; }
constexpr double floor(double x) { return fabs(x) < 1e18 ? double((long long)x - (double((long long)x) > x)) : x; }
constexpr double ceil(double x) { return -floor(-x); }
constexpr double round(double x) { return x < 0 ? -round(-x) : floor(x) + (x - floor(x) >= 0.5); }

// The terms x^n / n! from `first` on, taking every `step`th, each with `sign` times the last one's sign.
constexpr Real series(Real x, int first, int step, int sign) {
  Real term = first ? x : 1, sum = term;
  for (int n = first + 1; n < 50; ++n) {
    term = term * x / n;
    if ((n - first) % step == 0) term = term * sign, sum = sum + term;
  }
  return sum;
}
constexpr Real exp(Real x) {
  int doublings = int(round(x.high / kLog2.high));
  Real power = series(x - kLog2 * doublings, 0, 1, 1);
  for (; doublings > 0; --doublings) power = {power.high * 2, power.low * 2};
  for (; doublings < 0; ++doublings) power = {power.high / 2, power.low / 2};
  return power;
}
constexpr Real log(Real x) {
  if (!(x.high > 0)) return outside_domain();
  int doublings = 0;
  for (; x.high > 1.5; ++doublings) x = {x.high / 2, x.low / 2};
  for (; x.high < 0.75; --doublings) x = {x.high * 2, x.low * 2};
  Real y = x - 1;
  for (int n = 0; n < 6; ++n) y = y + (x / exp(y) - 1);
  return y + kLog2 * doublings;
}
constexpr Real log2(Real x) { return log(x) / kLog2; }
constexpr Real log10(Real x) { return log(x) / log(10); }
constexpr Real pow(double x, double y) {
  if (y == 0 || (x == 0 && y > 0)) return y == 0;
  return x < 0 && floor(y) == y ? pow(-x, y) * (floor(y / 2) == y / 2 ? 1 : -1) : exp(log(x) * y);
}
constexpr Real sqrt(Real x) { return x.high == 0 ? x : exp(log(x) * 0.5); }
constexpr Real within_a_turn(Real x) { return x - kPi * (2 * round(x.high / (2 * kPi.high))); }
constexpr Real sin(Real x) { return series(within_a_turn(x), 1, 2, -1); }
constexpr Real cos(Real x) { return series(within_a_turn(x), 0, 2, -1); }
constexpr Real atan(Real x) {
  if (fabs(x.high) > 1) return kPi * (x.high < 0 ? -0.5 : 0.5) - atan(1 / x);
  Real angle = x;
  for (int n = 0; n < 7; ++n) angle = angle - cos(angle) * (sin(angle) - x * cos(angle));
  return angle;
}
constexpr Real acos(Real x) { return x.high == -1 ? kPi : 2 * atan(sqrt((1 - x) / (1 + x))); }

}  // namespace wide

#define HIPPORT_CONSTANT(name)                                                                                     \
  template <class... T> constexpr float name##f(T... x) { return float(wide::Real(wide::name(double(float(x))...)).high); } \
  template <class... T> constexpr double name(T... x) { return wide::Real(wide::name(double(x)...)).high; }
#define HIPPORT_CONSTANT_OF_ONE(name) HIPPORT_CONSTANT(name) constexpr float name(float x) { return name##f(x); }
HIPPORT_CONSTANT_OF_ONE(sqrt) HIPPORT_CONSTANT_OF_ONE(exp) HIPPORT_CONSTANT_OF_ONE(log) HIPPORT_CONSTANT_OF_ONE(log2)
HIPPORT_CONSTANT_OF_ONE(log10) HIPPORT_CONSTANT_OF_ONE(sin) HIPPORT_CONSTANT_OF_ONE(cos) HIPPORT_CONSTANT_OF_ONE(atan)
HIPPORT_CONSTANT_OF_ONE(acos) HIPPORT_CONSTANT_OF_ONE(floor) HIPPORT_CONSTANT_OF_ONE(ceil) HIPPORT_CONSTANT_OF_ONE(round)
HIPPORT_CONSTANT_OF_ONE(fabs) HIPPORT_CONSTANT(pow)
constexpr float pow(float x, float y) { return powf(x, y); }
#undef HIPPORT_CONSTANT_OF_ONE
#undef HIPPORT_CONSTANT

}  // namespace constant
}  // namespace hipport
#endif
