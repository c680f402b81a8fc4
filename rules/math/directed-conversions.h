namespace hipport {
namespace directed16 {

enum Direction { rz, rd, ru };
__host__ __device__ inline float widened(__half x) { return __half2float(x); }
__host__ __device__ inline float widened(__hip_bfloat16 x) { return __bfloat162float(x); }
__host__ __device__ inline void round_into(__half& result, float x) { result = __float2half(x); }
__host__ __device__ inline void round_into(__hip_bfloat16& result, float x) { result = __float2bfloat16(x); }

template <class Integer> __host__ __device__ inline Integer to_integer(float x, Direction way) {
  return detail::nearest<Integer>(way == rz ? __builtin_truncf(x) : way == rd ? __builtin_floorf(x) : __builtin_ceilf(x));
}

// Rounds to nearest, and steps to the neighbour if that went the wrong way.
template <class T> __host__ __device__ inline T from_float(float x, Direction way) {
  T result;
  round_into(result, x);
  const float size = __builtin_fabsf(x), rounded = __builtin_fabsf(widened(result));
  const bool outwards = way == (x < 0 ? rd : ru);
  const int step = outwards ? rounded < size : -(rounded > size);
  return __builtin_bit_cast(T, static_cast<unsigned short>(__builtin_bit_cast(unsigned short, result) + step));
}

#define HIPPORT_DIRECTED(T, name, Integer, integer, way)                                                                       \
  __host__ __device__ inline Integer name##2##integer##_##way(T x) { return to_integer<Integer>(widened(x), way); }            \
  __host__ __device__ inline T integer##2##name##_##way(Integer n) { return from_float<T>(detail::rounded_to_odd(n), way); }
#define HIPPORT_EACH_WAY(...) HIPPORT_DIRECTED(__VA_ARGS__, rz) HIPPORT_DIRECTED(__VA_ARGS__, rd) HIPPORT_DIRECTED(__VA_ARGS__, ru)
#define HIPPORT_EACH_INTEGER(...)                                                                      \
  HIPPORT_DIRECTED(__VA_ARGS__, signed char, char, rz) HIPPORT_DIRECTED(__VA_ARGS__, unsigned char, uchar, rz) \
  HIPPORT_EACH_WAY(__VA_ARGS__, short, short) HIPPORT_EACH_WAY(__VA_ARGS__, unsigned short, ushort)    \
  HIPPORT_EACH_WAY(__VA_ARGS__, int, int) HIPPORT_EACH_WAY(__VA_ARGS__, unsigned, uint)                \
  HIPPORT_EACH_WAY(__VA_ARGS__, long long, ll) HIPPORT_EACH_WAY(__VA_ARGS__, unsigned long long, ull)
HIPPORT_EACH_INTEGER(__half, half)
HIPPORT_EACH_INTEGER(__hip_bfloat16, bfloat16)
#undef HIPPORT_EACH_INTEGER
#undef HIPPORT_EACH_WAY
#undef HIPPORT_DIRECTED

__host__ __device__ inline __half float2half_rz(float x) { return from_float<__half>(x, rz); }
__host__ __device__ inline __half float2half_rd(float x) { return from_float<__half>(x, rd); }
__host__ __device__ inline __half float2half_ru(float x) { return from_float<__half>(x, ru); }
__host__ __device__ inline __hip_bfloat16 float2bfloat16_rz(float x) { return from_float<__hip_bfloat16>(x, rz); }
__host__ __device__ inline __hip_bfloat16 float2bfloat16_rd(float x) { return from_float<__hip_bfloat16>(x, rd); }
__host__ __device__ inline __hip_bfloat16 float2bfloat16_ru(float x) { return from_float<__hip_bfloat16>(x, ru); }

}  // namespace directed16
}  // namespace hipport
