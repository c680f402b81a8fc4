namespace hipport {
namespace detail {

template <class Integer> __host__ __device__ inline __hip_bfloat16 to_bfloat16(Integer value) {
  return __float2bfloat16(rounded_to_odd(value));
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
