namespace hipport {
namespace detail {

// Hides where a value came from, so that no compiler flag can fuse the operations on either side.
template <class T> HIPPORT_DEVICE T unfused(T value) {
  auto bits = __builtin_bit_cast(typename std::conditional<sizeof(T) == 4, uint32_t, uint64_t>::type, value);
  asm("" : "+v"(bits));
  return __builtin_bit_cast(T, bits);
}

}  // namespace detail

HIPPORT_DEVICE float fadd_rn(float a, float b) { return detail::unfused(detail::unfused(a) + detail::unfused(b)); }
HIPPORT_DEVICE float fsub_rn(float a, float b) { return detail::unfused(detail::unfused(a) - detail::unfused(b)); }
HIPPORT_DEVICE float fmul_rn(float a, float b) { return detail::unfused(a * b); }
HIPPORT_DEVICE float fmaf_rn(float a, float b, float c) { return detail::unfused(__builtin_fmaf(a, b, c)); }

HIPPORT_DEVICE double dadd_rn(double a, double b) { return detail::unfused(detail::unfused(a) + detail::unfused(b)); }
HIPPORT_DEVICE double dsub_rn(double a, double b) { return detail::unfused(detail::unfused(a) - detail::unfused(b)); }
HIPPORT_DEVICE double dmul_rn(double a, double b) { return detail::unfused(a * b); }
HIPPORT_DEVICE double fma_rn(double a, double b, double c) { return detail::unfused(__builtin_fma(a, b, c)); }

// A division by a power of two becomes a product, which could be fused in turn.
HIPPORT_DEVICE double ddiv_rn(double a, double b) { return detail::unfused(a / b); }
#if defined(HIPPORT_APPROXIMATE_DIVISION)  // Fast math. A double has digits enough to be rounded twice.
HIPPORT_DEVICE float fdiv_rn(float a, float b) { return detail::unfused(static_cast<float>(ddiv_rn(a, b))); }
#else
HIPPORT_DEVICE float fdiv_rn(float a, float b) { return detail::unfused(a / b); }
#endif
HIPPORT_DEVICE float frcp_rn(float x) { return fdiv_rn(1.0f, x); }
HIPPORT_DEVICE double drcp_rn(double x) { return ddiv_rn(1.0, x); }

// Unlike HIP's __fsqrt_rn, the compiler's square root corrects the hardware's estimate.
HIPPORT_DEVICE double dsqrt_rn(double x) { return detail::unfused(__builtin_sqrt(x)); }
#if defined(HIPPORT_APPROXIMATE_DIVISION)
HIPPORT_DEVICE float fsqrt_rn(float x) { return detail::unfused(static_cast<float>(dsqrt_rn(x))); }
#else
HIPPORT_DEVICE float fsqrt_rn(float x) { return detail::unfused(__builtin_sqrtf(x)); }
#endif
HIPPORT_DEVICE float frsqrt_rn(float x) { return static_cast<float>(drcp_rn(dsqrt_rn(x))); }

HIPPORT_DEVICE float2 fadd2_rn(float2 a, float2 b) { return make_float2(fadd_rn(a.x, b.x), fadd_rn(a.y, b.y)); }
HIPPORT_DEVICE float2 fmul2_rn(float2 a, float2 b) { return make_float2(fmul_rn(a.x, b.x), fmul_rn(a.y, b.y)); }
HIPPORT_DEVICE float2 ffma2_rn(float2 a, float2 b, float2 c) {
  return make_float2(fmaf_rn(a.x, b.x, c.x), fmaf_rn(a.y, b.y, c.y));
}

}  // namespace hipport
