namespace hipport {
template <class T> __host__ __device__ inline T flag(bool set) {
  return __builtin_bit_cast(T, static_cast<unsigned short>(!set ? 0 : std::is_same<T, __half>::value ? 0x3c00 : 0x3f80));
}
}  // namespace hipport

// Each is preferred to HIP's function of the same name.
#define HIPPORT_CORRECT(Result, name, ...) __host__ __device__ inline Result name(__VA_ARGS__) HIPPORT_PREFERRED
#define HIPPORT_BOTH_UNORDERED(name)                 \
  HIPPORT_CORRECT(bool, __hb##name##u2, __half2 a, __half2 b) { return __h##name##u(a.x, b.x) && __h##name##u(a.y, b.y); }
#define HIPPORT_NOT_EQUAL(T, Pair)                                                                            \
  HIPPORT_CORRECT(bool, __hne, T a, T b) { return __hlt(a, b) || __hgt(a, b); }                               \
  HIPPORT_CORRECT(Pair, __hne2, Pair a, Pair b) { return Pair(hipport::flag<T>(__hne(a.x, b.x)), hipport::flag<T>(__hne(a.y, b.y))); } \
  HIPPORT_CORRECT(bool, __hbne2, Pair a, Pair b) { return __hne(a.x, b.x) && __hne(a.y, b.y); }               \
  HIPPORT_CORRECT(bool, __hbneu2, Pair a, Pair b) { return __hneu(a.x, b.x) && __hneu(a.y, b.y); }
HIPPORT_NOT_EQUAL(__half, __half2)
HIPPORT_NOT_EQUAL(__hip_bfloat16, __hip_bfloat162)
HIPPORT_BOTH_UNORDERED(eq) HIPPORT_BOTH_UNORDERED(lt) HIPPORT_BOTH_UNORDERED(le)
HIPPORT_BOTH_UNORDERED(gt) HIPPORT_BOTH_UNORDERED(ge)

HIPPORT_CORRECT(__hip_bfloat162, __hgt2, __hip_bfloat162 a, __hip_bfloat162 b) { return __hlt2(b, a); }
HIPPORT_CORRECT(__hip_bfloat162, __hisnan2, __hip_bfloat162 a) {
  return __hip_bfloat162(hipport::flag<__hip_bfloat16>(__hisnan(a.x)), hipport::flag<__hip_bfloat16>(__hisnan(a.y)));
}
#undef HIPPORT_NOT_EQUAL
#undef HIPPORT_BOTH_UNORDERED
#undef HIPPORT_CORRECT
