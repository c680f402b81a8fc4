namespace hipport {
// Upwards from orders 0 and 1, which is stable for Y, and for J as long as the order is below x.
HIPPORT_DEVICE double bessel_upwards(int n, double x, double before, double last) {
  for (int k = 1; k < n && !__builtin_isinf(last); ++k) {
    const double next = 2.0 * k / x * last - before;
    before = last, last = next;
  }
  return n < 0 ? __builtin_nan("") : n ? last : before;
}

// Downwards from far above the order, as the ratios J(k) / J(k - 1), which cannot overflow.
HIPPORT_DEVICE double bessel_downwards(int n, double x) {
  double ratio = 0, product = 1;
  for (long long k = n + 16 + static_cast<long long>(__builtin_sqrt(64.0 * n)); k > 0; --k) {
    ratio = x / (2 * k - x * ratio);
    if (k <= n && k > 1) product *= ratio;
  }
  // Of orders 0 and 1, the one that is further from a zero gives the scale.
  return product * (__builtin_fabs(ratio) < 1 ? ratio * j0(x) : j1(x));
}
}  // namespace hipport

HIPPORT_DEVICE double jn(int n, double x) HIPPORT_PREFERRED {
  return n > 1 && __builtin_fabs(x) < n ? hipport::bessel_downwards(n, x) : hipport::bessel_upwards(n, x, j0(x), j1(x));
}
HIPPORT_DEVICE double yn(int n, double x) HIPPORT_PREFERRED { return hipport::bessel_upwards(n, x, y0(x), y1(x)); }
HIPPORT_DEVICE float jnf(int n, float x) HIPPORT_PREFERRED { return static_cast<float>(jn(n, double(x))); }
HIPPORT_DEVICE float ynf(int n, float x) HIPPORT_PREFERRED { return static_cast<float>(yn(n, double(x))); }
