id: to-integer
kind: alias
summary: Rounding to an integer clamps values that are out of range, as in CUDA.
reason: HIP's functions cast, which is undefined for a NaN or a value that does not fit.
layer: hip
names:
  __float2int_rn: hipport::float2int_rn
  __float2int_rz: hipport::float2int_rz
  __float2int_rd: hipport::float2int_rd
  __float2int_ru: hipport::float2int_ru
  __float2uint_rn: hipport::float2uint_rn
  __float2uint_rz: hipport::float2uint_rz
  __float2uint_rd: hipport::float2uint_rd
  __float2uint_ru: hipport::float2uint_ru
  __float2ll_rn: hipport::float2ll_rn
  __float2ll_rz: hipport::float2ll_rz
  __float2ll_rd: hipport::float2ll_rd
  __float2ll_ru: hipport::float2ll_ru
  __float2ull_rn: hipport::float2ull_rn
  __float2ull_rz: hipport::float2ull_rz
  __float2ull_rd: hipport::float2ull_rd
  __float2ull_ru: hipport::float2ull_ru
  __double2int_rn: hipport::double2int_rn
  __double2int_rz: hipport::double2int_rz
  __double2int_rd: hipport::double2int_rd
  __double2int_ru: hipport::double2int_ru
  __double2uint_rn: hipport::double2uint_rn
  __double2uint_rz: hipport::double2uint_rz
  __double2uint_rd: hipport::double2uint_rd
  __double2uint_ru: hipport::double2uint_ru
  __double2ll_rn: hipport::double2ll_rn
  __double2ll_rz: hipport::double2ll_rz
  __double2ll_rd: hipport::double2ll_rd
  __double2ll_ru: hipport::double2ll_ru
  __double2ull_rn: hipport::double2ull_rn
  __double2ull_rz: hipport::double2ull_rz
  __double2ull_rd: hipport::double2ull_rd
  __double2ull_ru: hipport::double2ull_ru
examples:
  match: ["__device__ long long cell(float x, double y) { return __float2int_rn(x) + __double2ll_rn(y); }"]
  ignore: ["__device__ float real(int n) { return __int2float_rn(n); }"]
---
id: to-integer-helpers
kind: shim
summary: Round to an integer, in each direction.
reason: The to-integer rule uses these.
file: to-integer.h
needs: [device-qualifier]
provides:
  [hipport::float2int_rn, hipport::float2int_rz, hipport::float2int_rd, hipport::float2int_ru, hipport::float2uint_rn,
   hipport::float2uint_rz, hipport::float2uint_rd, hipport::float2uint_ru, hipport::float2ll_rn, hipport::float2ll_rz,
   hipport::float2ll_rd, hipport::float2ll_ru, hipport::float2ull_rn, hipport::float2ull_rz, hipport::float2ull_rd,
   hipport::float2ull_ru, hipport::double2int_rn, hipport::double2int_rz, hipport::double2int_rd,
   hipport::double2int_ru, hipport::double2uint_rn, hipport::double2uint_rz, hipport::double2uint_rd,
   hipport::double2uint_ru, hipport::double2ll_rn, hipport::double2ll_rz, hipport::double2ll_rd, hipport::double2ll_ru,
   hipport::double2ull_rn, hipport::double2ull_rz, hipport::double2ull_rd, hipport::double2ull_ru]
examples:
  match: ["__device__ unsigned cell(float x) { return __float2uint_rn(x); }"]
  ignore: ["__device__ float real(int n) { return __int2float_rn(n); }"]
---
id: rn-half-to-integer
kind: alias
summary: A half rounds to the nearest integer.
reason: HIP's functions of these names cut the fraction off instead.
layer: hip
names:
  __half2short_rn: hipport::half2short_rn
  __half2ushort_rn: hipport::half2ushort_rn
  __half2int_rn: hipport::half2int_rn
  __half2uint_rn: hipport::half2uint_rn
  __half2ll_rn: hipport::half2ll_rn
  __half2ull_rn: hipport::half2ull_rn
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ int cell(__half x) { return __half2int_rn(x); }
  ignore: ["__device__ int cell(float x) { return __float2int_rn(x); }"]
---
id: half-to-integer-helpers
kind: shim
summary: Round a half to the nearest integer.
reason: The rn-half-to-integer rule uses these.
file: half-conversions.h
needs: [half-headers-first, to-integer-helpers]
provides:
  [hipport::half2short_rn, hipport::half2ushort_rn, hipport::half2int_rn, hipport::half2uint_rn,
   hipport::half2ll_rn, hipport::half2ull_rn]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ short cell(__half x) { return __half2short_rn(x); }
  ignore: ["__device__ int cell(float x) { return __float2int_rn(x); }"]
---
id: rn-bfloat16-conversions
kind: alias
fills-gap: true
summary: The round-to-nearest conversions of bfloat16.
reason: HIP lacks them.
layer: hip
names:
  __float2bfloat16_rn: hipport::float2bfloat16_rn
  __float2bfloat162_rn: hipport::float2bfloat162_rn
  __floats2bfloat162_rn: hipport::floats2bfloat162_rn
  __short2bfloat16_rn: hipport::short2bfloat16_rn
  __ushort2bfloat16_rn: hipport::ushort2bfloat16_rn
  __int2bfloat16_rn: hipport::int2bfloat16_rn
  __uint2bfloat16_rn: hipport::uint2bfloat16_rn
  __ll2bfloat16_rn: hipport::ll2bfloat16_rn
  __ull2bfloat16_rn: hipport::ull2bfloat16_rn
  __bfloat162short_rn: hipport::bfloat162short_rn
  __bfloat162ushort_rn: hipport::bfloat162ushort_rn
  __bfloat162int_rn: hipport::bfloat162int_rn
  __bfloat162uint_rn: hipport::bfloat162uint_rn
  __bfloat162ll_rn: hipport::bfloat162ll_rn
  __bfloat162ull_rn: hipport::bfloat162ull_rn
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ __nv_bfloat16 halved(int n) { return __float2bfloat16_rn(0.5f * __bfloat162int_rn(__int2bfloat16_rn(n))); }
  ignore: ["__device__ int cell(float x) { return __float2int_rn(x); }"]
---
id: bfloat16-conversion-helpers
kind: shim
summary: Convert to and from bfloat16, rounding once.
reason: The rn-bfloat16-conversions rule uses these.
file: bfloat16-conversions.h
needs: [half-headers-first, to-integer-helpers]
provides:
  [hipport::float2bfloat16_rn, hipport::float2bfloat162_rn, hipport::floats2bfloat162_rn,
   hipport::short2bfloat16_rn, hipport::ushort2bfloat16_rn, hipport::int2bfloat16_rn, hipport::uint2bfloat16_rn,
   hipport::ll2bfloat16_rn, hipport::ull2bfloat16_rn, hipport::bfloat162short_rn, hipport::bfloat162ushort_rn,
   hipport::bfloat162int_rn, hipport::bfloat162uint_rn, hipport::bfloat162ll_rn, hipport::bfloat162ull_rn]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ __nv_bfloat162 both(float x) { return __floats2bfloat162_rn(x, -x); }
  ignore: ["__device__ int cell(float x) { return __float2int_rn(x); }"]
