id: directed-conversions
kind: alias
summary: Conversions of half and bfloat16 round in the direction that they name.
reason: >
  HIP lacks those of bfloat16. Those of half cut fractions off and round integers to nearest, whatever their name,
  and on the host floats too.
layer: hip
names:
  __bfloat162char_rz: hipport::directed16::bfloat162char_rz
  __bfloat162int_rd: hipport::directed16::bfloat162int_rd
  __bfloat162int_ru: hipport::directed16::bfloat162int_ru
  __bfloat162int_rz: hipport::directed16::bfloat162int_rz
  __bfloat162ll_rd: hipport::directed16::bfloat162ll_rd
  __bfloat162ll_ru: hipport::directed16::bfloat162ll_ru
  __bfloat162ll_rz: hipport::directed16::bfloat162ll_rz
  __bfloat162short_rd: hipport::directed16::bfloat162short_rd
  __bfloat162short_ru: hipport::directed16::bfloat162short_ru
  __bfloat162short_rz: hipport::directed16::bfloat162short_rz
  __bfloat162uchar_rz: hipport::directed16::bfloat162uchar_rz
  __bfloat162uint_rd: hipport::directed16::bfloat162uint_rd
  __bfloat162uint_ru: hipport::directed16::bfloat162uint_ru
  __bfloat162uint_rz: hipport::directed16::bfloat162uint_rz
  __bfloat162ull_rd: hipport::directed16::bfloat162ull_rd
  __bfloat162ull_ru: hipport::directed16::bfloat162ull_ru
  __bfloat162ull_rz: hipport::directed16::bfloat162ull_rz
  __bfloat162ushort_rd: hipport::directed16::bfloat162ushort_rd
  __bfloat162ushort_ru: hipport::directed16::bfloat162ushort_ru
  __bfloat162ushort_rz: hipport::directed16::bfloat162ushort_rz
  __float2bfloat16_rd: hipport::directed16::float2bfloat16_rd
  __float2bfloat16_ru: hipport::directed16::float2bfloat16_ru
  __float2bfloat16_rz: hipport::directed16::float2bfloat16_rz
  __float2half_rd: hipport::directed16::float2half_rd
  __float2half_ru: hipport::directed16::float2half_ru
  __float2half_rz: hipport::directed16::float2half_rz
  __half2char_rz: hipport::directed16::half2char_rz
  __half2int_rd: hipport::directed16::half2int_rd
  __half2int_ru: hipport::directed16::half2int_ru
  __half2int_rz: hipport::directed16::half2int_rz
  __half2ll_rd: hipport::directed16::half2ll_rd
  __half2ll_ru: hipport::directed16::half2ll_ru
  __half2ll_rz: hipport::directed16::half2ll_rz
  __half2short_rd: hipport::directed16::half2short_rd
  __half2short_ru: hipport::directed16::half2short_ru
  __half2short_rz: hipport::directed16::half2short_rz
  __half2uchar_rz: hipport::directed16::half2uchar_rz
  __half2uint_rd: hipport::directed16::half2uint_rd
  __half2uint_ru: hipport::directed16::half2uint_ru
  __half2uint_rz: hipport::directed16::half2uint_rz
  __half2ull_rd: hipport::directed16::half2ull_rd
  __half2ull_ru: hipport::directed16::half2ull_ru
  __half2ull_rz: hipport::directed16::half2ull_rz
  __half2ushort_rd: hipport::directed16::half2ushort_rd
  __half2ushort_ru: hipport::directed16::half2ushort_ru
  __half2ushort_rz: hipport::directed16::half2ushort_rz
  __int2bfloat16_rd: hipport::directed16::int2bfloat16_rd
  __int2bfloat16_ru: hipport::directed16::int2bfloat16_ru
  __int2bfloat16_rz: hipport::directed16::int2bfloat16_rz
  __int2half_rd: hipport::directed16::int2half_rd
  __int2half_ru: hipport::directed16::int2half_ru
  __int2half_rz: hipport::directed16::int2half_rz
  __ll2bfloat16_rd: hipport::directed16::ll2bfloat16_rd
  __ll2bfloat16_ru: hipport::directed16::ll2bfloat16_ru
  __ll2bfloat16_rz: hipport::directed16::ll2bfloat16_rz
  __ll2half_rd: hipport::directed16::ll2half_rd
  __ll2half_ru: hipport::directed16::ll2half_ru
  __ll2half_rz: hipport::directed16::ll2half_rz
  __short2bfloat16_rd: hipport::directed16::short2bfloat16_rd
  __short2bfloat16_ru: hipport::directed16::short2bfloat16_ru
  __short2bfloat16_rz: hipport::directed16::short2bfloat16_rz
  __short2half_rd: hipport::directed16::short2half_rd
  __short2half_ru: hipport::directed16::short2half_ru
  __short2half_rz: hipport::directed16::short2half_rz
  __uint2bfloat16_rd: hipport::directed16::uint2bfloat16_rd
  __uint2bfloat16_ru: hipport::directed16::uint2bfloat16_ru
  __uint2bfloat16_rz: hipport::directed16::uint2bfloat16_rz
  __uint2half_rd: hipport::directed16::uint2half_rd
  __uint2half_ru: hipport::directed16::uint2half_ru
  __uint2half_rz: hipport::directed16::uint2half_rz
  __ull2bfloat16_rd: hipport::directed16::ull2bfloat16_rd
  __ull2bfloat16_ru: hipport::directed16::ull2bfloat16_ru
  __ull2bfloat16_rz: hipport::directed16::ull2bfloat16_rz
  __ull2half_rd: hipport::directed16::ull2half_rd
  __ull2half_ru: hipport::directed16::ull2half_ru
  __ull2half_rz: hipport::directed16::ull2half_rz
  __ushort2bfloat16_rd: hipport::directed16::ushort2bfloat16_rd
  __ushort2bfloat16_ru: hipport::directed16::ushort2bfloat16_ru
  __ushort2bfloat16_rz: hipport::directed16::ushort2bfloat16_rz
  __ushort2half_rd: hipport::directed16::ushort2half_rd
  __ushort2half_ru: hipport::directed16::ushort2half_ru
  __ushort2half_rz: hipport::directed16::ushort2half_rz
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ int below(__half x, float y) { return __half2int_rd(x) + __bfloat162int_rz(__float2bfloat16_rd(y)); }
  ignore: ["__device__ int below(float x) { return __float2int_rd(x); }"]
---
id: directed-conversion-helpers
kind: shim
summary: Convert to and from half and bfloat16, rounding down, up or towards zero.
reason: The directed-conversions rule uses these.
file: directed-conversions.h
needs: [half-headers-first, to-integer-helpers]
provides: [hipport::directed16]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ __half above(int n) { return __int2half_ru(n); }
  ignore: ["__device__ int below(float x) { return __float2int_rd(x); }"]
