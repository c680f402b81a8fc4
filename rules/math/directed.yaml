id: directed-rounding
kind: alias
summary: Arithmetic that rounds down, up or towards zero is emulated exactly.
reason: HIP lacks it, and rounding to nearest instead would break interval bounds.
layer: hip
names:
  __fadd_rd: hipport::rounded::fadd_rd
  __fadd_ru: hipport::rounded::fadd_ru
  __fadd_rz: hipport::rounded::fadd_rz
  __fsub_rd: hipport::rounded::fsub_rd
  __fsub_ru: hipport::rounded::fsub_ru
  __fsub_rz: hipport::rounded::fsub_rz
  __fmul_rd: hipport::rounded::fmul_rd
  __fmul_ru: hipport::rounded::fmul_ru
  __fmul_rz: hipport::rounded::fmul_rz
  __fdiv_rd: hipport::rounded::fdiv_rd
  __fdiv_ru: hipport::rounded::fdiv_ru
  __fdiv_rz: hipport::rounded::fdiv_rz
  __frcp_rd: hipport::rounded::frcp_rd
  __frcp_ru: hipport::rounded::frcp_ru
  __frcp_rz: hipport::rounded::frcp_rz
  __fsqrt_rd: hipport::rounded::fsqrt_rd
  __fsqrt_ru: hipport::rounded::fsqrt_ru
  __fsqrt_rz: hipport::rounded::fsqrt_rz
  __dadd_rd: hipport::rounded::dadd_rd
  __dadd_ru: hipport::rounded::dadd_ru
  __dadd_rz: hipport::rounded::dadd_rz
  __dsub_rd: hipport::rounded::dsub_rd
  __dsub_ru: hipport::rounded::dsub_ru
  __dsub_rz: hipport::rounded::dsub_rz
  __dmul_rd: hipport::rounded::dmul_rd
  __dmul_ru: hipport::rounded::dmul_ru
  __dmul_rz: hipport::rounded::dmul_rz
  __ddiv_rd: hipport::rounded::ddiv_rd
  __ddiv_ru: hipport::rounded::ddiv_ru
  __ddiv_rz: hipport::rounded::ddiv_rz
  __drcp_rd: hipport::rounded::drcp_rd
  __drcp_ru: hipport::rounded::drcp_ru
  __drcp_rz: hipport::rounded::drcp_rz
  __dsqrt_rd: hipport::rounded::dsqrt_rd
  __dsqrt_ru: hipport::rounded::dsqrt_ru
  __dsqrt_rz: hipport::rounded::dsqrt_rz
  __fmaf_rd: hipport::rounded::fmaf_rd
  __fmaf_ru: hipport::rounded::fmaf_ru
  __fmaf_rz: hipport::rounded::fmaf_rz
  __fma_rd: hipport::rounded::fma_rd
  __fma_ru: hipport::rounded::fma_ru
  __fma_rz: hipport::rounded::fma_rz
  __fmaf_ieee_rd: hipport::rounded::fmaf_rd
  __fmaf_ieee_ru: hipport::rounded::fmaf_ru
  __fmaf_ieee_rz: hipport::rounded::fmaf_rz
  __fadd2_rd: hipport::rounded::fadd2_rd
  __fadd2_ru: hipport::rounded::fadd2_ru
  __fadd2_rz: hipport::rounded::fadd2_rz
  __fmul2_rd: hipport::rounded::fmul2_rd
  __fmul2_ru: hipport::rounded::fmul2_ru
  __fmul2_rz: hipport::rounded::fmul2_rz
  __ffma2_rd: hipport::rounded::ffma2_rd
  __ffma2_ru: hipport::rounded::ffma2_ru
  __ffma2_rz: hipport::rounded::ffma2_rz
examples:
  match: ["__device__ double upper(float a, double b) { return __fma_ru(__fmul_rz(a, a), b, __dsqrt_rd(b)); }"]
  ignore: ["__device__ int floor_of(float x) { return __float2int_rd(x); }"]
---
id: directed-rounding-helpers
kind: shim
summary: Arithmetic with directed rounding.
reason: The directed-rounding rule uses these.
file: directed.h
needs: [rn-helpers]
provides: [hipport::rounded]
examples:
  match: ["__device__ double upper(float a, double b) { return __fma_ru(__fmul_rz(a, a), b, __dsqrt_rd(b)); }"]
  ignore: ["__device__ int floor_of(float x) { return __float2int_rd(x); }"]
