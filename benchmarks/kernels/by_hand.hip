// The kernels of idioms.cu, written by hand for AMD's GPUs. They are built with -munsafe-fp-atomics.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <rocprim/intrinsics.hpp>
#define KERNEL extern "C" __global__ void
template <bool All, class T> __device__ T sum(T v) {
  using R = rocprim::warp_reduce<T, 32, All>; __shared__ typename R::storage_type s; R().reduce(v, v, s); return v;
}
KERNEL butterfly(float* out, const float* in) { out[threadIdx.x] = sum<true>(in[threadIdx.x]); }
KERNEL down_sum(float* out, const float* in) { float v = sum<false>(in[threadIdx.x]); if (threadIdx.x % 32 == 0) out[threadIdx.x / 32] = v; }
KERNEL scan(int* out, const int* in) {
  using S = rocprim::warp_scan<int, 32>; __shared__ S::storage_type s; int v; S().inclusive_scan(in[threadIdx.x], v, s); out[threadIdx.x] = v;
}
KERNEL broadcast(int* out, const int* in) {
#if defined(__GFX9__)
  out[threadIdx.x] = __builtin_amdgcn_ds_swizzle(in[threadIdx.x], 0);
#else
  out[threadIdx.x] = __builtin_amdgcn_readlane(in[threadIdx.x], 0);
#endif
}
KERNEL compact(int* out, const int* in) {  // the native width
  int v = in[threadIdx.x]; auto kept = __ballot(v > 0);
  if (v > 0) out[(threadIdx.x & ~(warpSize - 1)) + rocprim::masked_bit_count(kept)] = v;
}
KERNEL cg_reduce(float* out, const float* in) { out[threadIdx.x] = sum<true>(in[threadIdx.x]); }
KERNEL reduce_add(int* out, const int* in) { out[threadIdx.x] = sum<true>(in[threadIdx.x]); }
KERNEL match_any(unsigned* out, const int* in) {
  const int v = in[threadIdx.x]; unsigned long long peers;
  for (bool done = false; __any(!done);) if (!done && __builtin_amdgcn_readfirstlane(v) == v) { peers = __ballot(1); done = true; }
  out[threadIdx.x] = peers >> (__lane_id() & 32);
}
KERNEL atomic_float(float* out, const float* in) { atomicAdd(out + threadIdx.x % 4, in[threadIdx.x]); }
KERNEL atomic_double(double* out, const double* in) { atomicAdd(out + threadIdx.x % 4, in[threadIdx.x]); }
KERNEL atomic_half(__half* out, const __half* in) {  // a packed add, with -0 for the neighbour
  const size_t at = size_t(out + threadIdx.x % 4); const __half v = in[threadIdx.x], z = __half(-0.0f);
  unsafeAtomicAdd((__half2*)((char*)(out + threadIdx.x % 4) - (at & 2)), at & 2 ? __half2(z, v) : __half2(v, z));
}
KERNEL atomic_half2(__half2* out, const __half2* in) { unsafeAtomicAdd(out + threadIdx.x % 4, in[threadIdx.x]); }
__device__ inline int dot(int a, int b, int c) {
#if defined(__GFX11__) || defined(__GFX12__)
  return __builtin_amdgcn_sudot4(true, a, true, b, c, false);
#else
  return __builtin_amdgcn_sdot4(a, b, c, false);
#endif
}
KERNEL dp4a(int* out, const int* in) { out[threadIdx.x] = dot(in[threadIdx.x], in[threadIdx.x + 64], 7); }
KERNEL dp4a_x8(int* out, const int* in) {
  int sum = 0;
  for (int k = 0; k < 8; ++k) sum = dot(in[threadIdx.x * 8 + k], in[threadIdx.x * 8 + k + 512], sum);
  out[threadIdx.x] = sum;
}
typedef unsigned short us2 __attribute__((ext_vector_type(2))); typedef short s2 __attribute__((ext_vector_type(2)));
#define AS __builtin_bit_cast
KERNEL vminu4(unsigned* out, const unsigned* in) {
  unsigned a = in[threadIdx.x], b = in[threadIdx.x + 64];
  auto low = [](unsigned x, unsigned y) { return AS(unsigned, __builtin_elementwise_min(AS(us2, x), AS(us2, y))); };
  out[threadIdx.x] = __builtin_amdgcn_perm(low(a, b), low(a << 8 & 0xff00ff00, b << 8 & 0xff00ff00), 0x07030501);
}
KERNEL vsadu4(unsigned* out, const unsigned* in) { out[threadIdx.x] = __builtin_amdgcn_sad_u8(in[threadIdx.x], in[threadIdx.x + 64], 0); }
KERNEL vsubss4(unsigned* out, const unsigned* in) {
  unsigned a = in[threadIdx.x], b = in[threadIdx.x + 64];
  auto sub = [](unsigned x, unsigned y) { return AS(unsigned, __builtin_elementwise_sub_sat(AS(s2, x & 0xff00ff00), AS(s2, y & 0xff00ff00))); };
  out[threadIdx.x] = __builtin_amdgcn_perm(sub(a, b), sub(a << 8, b << 8), 0x07030501);
}
KERNEL vaddss2(s2* out, const s2* in) { out[threadIdx.x] = __builtin_elementwise_add_sat(in[threadIdx.x], in[threadIdx.x + 64]); }
KERNEL rounded(float* out, const float* in) {
#pragma clang fp contract(off)
  float x = in[threadIdx.x]; out[threadIdx.x] = (x * 0.5f + 2.0f) * x + 4.0f;
}
KERNEL fast_math(float* out, const float* in) {
  float x = in[threadIdx.x]; out[threadIdx.x] = __sinf(x) * __builtin_amdgcn_rsqf(1.0f + __expf(-x));
}
