namespace hipport {
namespace detail {

// Folding the bits that a float has no room for into its last one avoids rounding twice.
template <class Integer> __host__ __device__ inline __hip_bfloat16 to_bfloat16(Integer value) {
  const unsigned long long bits = static_cast<unsigned long long>(value), size = value < 0 ? 0 - bits : bits;
  const unsigned long long lost = size >> 24 ? (1ull << (40 - __builtin_clzll(size))) - 1 : 0;
  const float exact = static_cast<float>(size & lost ? (size & ~lost) | (lost + 1) : size);
  return __float2bfloat16(value < 0 ? -exact : exact);
}

}  // namespace detail

__host__ __device__ inline __hip_bfloat162 floats2bfloat162_rn(float low, float high) {
  return __hip_bfloat162(__float2bfloat16(low), __float2bfloat16(high));
}
__host__ __device__ inline __hip_bfloat162 float2bfloat162_rn(float x) { return floats2bfloat162_rn(x, x); }
__host__ __device__ inline __hip_bfloat16 float2bfloat16_rn(float x) { return __float2bfloat16(x); }

__host__ __device__ inline __hip_bfloat16 short2bfloat16_rn(short x) { return detail::to_bfloat16(x); }
__host__ __device__ inline __hip_bfloat16 ushort2bfloat16_rn(unsigned short x) { return detail::to_bfloat16(x); }
__host__ __device__ inline __hip_bfloat16 int2bfloat16_rn(int x) { return detail::to_bfloat16(x); }
__host__ __device__ inline __hip_bfloat16 uint2bfloat16_rn(unsigned x) { return detail::to_bfloat16(x); }
__host__ __device__ inline __hip_bfloat16 ll2bfloat16_rn(long long x) { return detail::to_bfloat16(x); }
__host__ __device__ inline __hip_bfloat16 ull2bfloat16_rn(unsigned long long x) { return detail::to_bfloat16(x); }

HIPPORT_DEVICE short bfloat162short_rn(__hip_bfloat16 x) { return detail::nearest<short>(__bfloat162float(x)); }
HIPPORT_DEVICE unsigned short bfloat162ushort_rn(__hip_bfloat16 x) {
  return detail::nearest<unsigned short>(__bfloat162float(x));
}
HIPPORT_DEVICE int bfloat162int_rn(__hip_bfloat16 x) { return detail::nearest<int>(__bfloat162float(x)); }
HIPPORT_DEVICE unsigned bfloat162uint_rn(__hip_bfloat16 x) { return detail::nearest<unsigned>(__bfloat162float(x)); }
HIPPORT_DEVICE long long bfloat162ll_rn(__hip_bfloat16 x) { return detail::nearest<long long>(__bfloat162float(x)); }
HIPPORT_DEVICE unsigned long long bfloat162ull_rn(__hip_bfloat16 x) {
  return detail::nearest<unsigned long long>(__bfloat162float(x));
}

}  // namespace hipport
