id: toolkit-internal
kind: lint
summary: A function that CUDA's headers declare for their own use.
reason: >
  HIP has none of them. The list is that of the headers of CUDA 11.8, 12.9 and 13, and a test holds it to those.
severity: error
names:
  [__cmath_power, __cudaPushCallConfiguration, __dAtomicAdd, __dAtomicAdd_block, __dAtomicAdd_system, __f2AtomicAdd,
   __f2AtomicAdd_block, __f2AtomicAdd_system, __f4AtomicAdd, __f4AtomicAdd_block, __f4AtomicAdd_system, __fAtomicAdd,
   __fAtomicAdd_block, __fAtomicAdd_system, __fAtomicExch, __fAtomicExch_block, __fAtomicExch_system, __fadd2_rd_impl,
   __fadd2_rn_impl, __fadd2_ru_impl, __fadd2_rz_impl, __ffma2_rd_impl, __ffma2_rn_impl, __ffma2_ru_impl,
   __ffma2_rz_impl, __float_simpl_cosf, __float_simpl_sinf, __fmul2_rd_impl, __fmul2_rn_impl, __fmul2_ru_impl,
   __fmul2_rz_impl, __hcos_internal, __hsin_internal, __iAtomicAdd, __iAtomicAdd_block, __iAtomicAdd_system,
   __iAtomicAnd, __iAtomicAnd_block, __iAtomicAnd_system, __iAtomicCAS, __iAtomicCAS_block, __iAtomicCAS_system,
   __iAtomicExch, __iAtomicExch_block, __iAtomicExch_system, __iAtomicMax, __iAtomicMax_block, __iAtomicMax_system,
   __iAtomicMin, __iAtomicMin_block, __iAtomicMin_system, __iAtomicOr, __iAtomicOr_block, __iAtomicOr_system,
   __iAtomicXor, __iAtomicXor_block, __iAtomicXor_system, __illAtomicMax, __illAtomicMax_block, __illAtomicMax_system,
   __illAtomicMin, __illAtomicMin_block, __illAtomicMin_system, __internal_bf16raw_to_float,
   __internal_bfloat162float, __internal_bfloat162int_rz, __internal_bfloat162uint_rz, __internal_cast_u2s,
   __internal_cvt_bfloat16raw_to_e8m0_rn, __internal_cvt_float_to_e8m0_rn, __internal_device_bfloat162float,
   __internal_device_bfloat162ll_rz, __internal_device_bfloat162short_rz, __internal_device_bfloat162ull_rz,
   __internal_device_bfloat162ushort_rz, __internal_device_fast_bf16exp, __internal_device_fast_bf16log2,
   __internal_device_float2_to_half2_rn, __internal_device_hadd, __internal_device_hadd2, __internal_device_hadd2_rn,
   __internal_device_hdiv, __internal_device_heq2, __internal_device_hequ2, __internal_device_hge2,
   __internal_device_hgeu2, __internal_device_hgt2, __internal_device_hgtu2, __internal_device_hisnan,
   __internal_device_hle2, __internal_device_hleu2, __internal_device_hlt2, __internal_device_hltu2,
   __internal_device_hmax, __internal_device_hmin, __internal_device_hmul, __internal_device_hmul2,
   __internal_device_hmul2_rn, __internal_device_hne2, __internal_device_hneg, __internal_device_hneu2,
   __internal_device_hsub, __internal_device_hsub2, __internal_device_hsub2_rn, __internal_device_int2bfloat16_rn,
   __internal_device_ll2bfloat16_rn, __internal_device_tanhf_noftz, __internal_device_uint2bfloat16_rn,
   __internal_device_ull2bfloat16_rn, __internal_double2float_rn, __internal_double_to_float_with_sticky,
   __internal_e8m0_to_bf16, __internal_float2bfloat16, __internal_float2double, __internal_float_as_uint,
   __internal_float_to_bf16raw_ru, __internal_float_to_bf16raw_rz, __internal_float_to_bf16raw_rz_with_sticky,
   __internal_fp8_float_as_uint, __internal_fp8_sanitize_e8m0_rounding, __internal_fp8_sanitize_interpretation,
   __internal_fp8_sanitize_rounding, __internal_fp8_sanitize_saturation, __internal_fp8_uint_as_float,
   __internal_halfraw2_to_float2, __internal_halfraw_to_float, __internal_pack_u16x2_to_u32,
   __internal_pack_u8x2_to_u16, __internal_sin_cos_kernel, __internal_sm80_device_hadd,
   __internal_sm80_device_hadd_rn, __internal_sm80_device_hmul, __internal_sm80_device_hmul_rn,
   __internal_sm80_device_hsub, __internal_sm80_device_hsub_rn, __internal_trig_reduction_kernel,
   __internal_ue5m3_to_bf16, __internal_ue5m3_to_half, __internal_uint_as_float, __llAtomicAnd, __llAtomicAnd_block,
   __llAtomicAnd_system, __llAtomicOr, __llAtomicOr_block, __llAtomicOr_system, __llAtomicXor, __llAtomicXor_block,
   __llAtomicXor_system, __nv_activemask_impl, __nv_bswap16_impl, __nv_bswap32_impl, __nv_bswap64_impl,
   __nv_clusterDimIsSpecifed_impl, __nv_clusterDim_impl, __nv_clusterGridDimInClusters_impl, __nv_clusterIdx_impl,
   __nv_clusterRelativeBlockIdx_impl, __nv_clusterRelativeBlockRank_impl, __nv_clusterSizeInBlocks_impl,
   __nv_cluster_barrier_arrive_impl, __nv_cluster_barrier_arrive_relaxed_impl, __nv_cluster_barrier_wait_impl,
   __nv_cluster_map_shared_rank_impl, __nv_cluster_query_shared_rank_impl, __nv_cvta_constant_to_generic_impl,
   __nv_cvta_generic_to_constant_impl, __nv_cvta_generic_to_global_impl, __nv_cvta_generic_to_local_impl,
   __nv_cvta_generic_to_param_impl, __nv_cvta_generic_to_shared_impl, __nv_cvta_global_to_generic_impl,
   __nv_cvta_local_to_generic_impl, __nv_cvta_param_to_generic_impl, __nv_cvta_shared_to_generic_impl,
   __nv_fshl_clamp_impl, __nv_fshl_wrap_impl, __nv_fshr_clamp_impl, __nv_fshr_wrap_impl, __nv_idp2a_hi_s_s_impl,
   __nv_idp2a_hi_u_u_impl, __nv_idp2a_lo_s_s_impl, __nv_idp2a_lo_u_u_impl, __nv_idp4a_s_s_impl, __nv_idp4a_u_u_impl,
   __nv_isClusterShared_impl, __nv_isConstant_impl, __nv_isGlobal_impl, __nv_isGridConstant_impl, __nv_isLocal_impl,
   __nv_isShared_impl, __nv_ldg_c2_impl, __nv_ldg_c4_impl, __nv_ldg_c_impl, __nv_ldg_d2_impl, __nv_ldg_d_impl,
   __nv_ldg_f2_impl, __nv_ldg_f4_impl, __nv_ldg_f_impl, __nv_ldg_i2_impl, __nv_ldg_i4_impl, __nv_ldg_i_impl,
   __nv_ldg_l_impl, __nv_ldg_ll2_impl, __nv_ldg_ll_impl, __nv_ldg_s2_impl, __nv_ldg_s4_impl, __nv_ldg_s_impl,
   __nv_ldg_sc_impl, __nv_ldg_uc2_impl, __nv_ldg_uc4_impl, __nv_ldg_uc_impl, __nv_ldg_ui2_impl, __nv_ldg_ui4_impl,
   __nv_ldg_ui_impl, __nv_ldg_ul_impl, __nv_ldg_ull2_impl, __nv_ldg_ull_impl, __nv_ldg_us2_impl, __nv_ldg_us4_impl,
   __nv_ldg_us_impl, __nv_threadfence_cluster_impl, __pow_helper, __reduce_add_sync_signed_impl,
   __reduce_add_sync_unsigned_impl, __reduce_and_sync_unsigned_impl, __reduce_max_sync_signed_impl,
   __reduce_max_sync_unsigned_impl, __reduce_min_sync_signed_impl, __reduce_min_sync_unsigned_impl,
   __reduce_or_sync_unsigned_impl, __reduce_xor_sync_unsigned_impl, __u128AtomicCAS, __u128AtomicCAS_block,
   __u128AtomicCAS_system, __u128AtomicExch, __u128AtomicExch_block, __u128AtomicExch_system, __uAtomicAdd,
   __uAtomicAdd_block, __uAtomicAdd_system, __uAtomicAnd, __uAtomicAnd_block, __uAtomicAnd_system, __uAtomicCAS,
   __uAtomicCAS_block, __uAtomicCAS_system, __uAtomicDec, __uAtomicDec_block, __uAtomicDec_system, __uAtomicExch,
   __uAtomicExch_block, __uAtomicExch_system, __uAtomicInc, __uAtomicInc_block, __uAtomicInc_system, __uAtomicMax,
   __uAtomicMax_block, __uAtomicMax_system, __uAtomicMin, __uAtomicMin_block, __uAtomicMin_system, __uAtomicOr,
   __uAtomicOr_block, __uAtomicOr_system, __uAtomicXor, __uAtomicXor_block, __uAtomicXor_system, __ullAtomicAdd,
   __ullAtomicAdd_block, __ullAtomicAdd_system, __ullAtomicAnd, __ullAtomicAnd_block, __ullAtomicAnd_system,
   __ullAtomicCAS, __ullAtomicCAS_block, __ullAtomicCAS_system, __ullAtomicExch, __ullAtomicExch_block,
   __ullAtomicExch_system, __ullAtomicMax, __ullAtomicMax_block, __ullAtomicMax_system, __ullAtomicMin,
   __ullAtomicMin_block, __ullAtomicMin_system, __ullAtomicOr, __ullAtomicOr_block, __ullAtomicOr_system,
   __ullAtomicXor, __ullAtomicXor_block, __ullAtomicXor_system, __usAtomicCAS]
message: "`$NAME` is internal to CUDA's headers, and does not exist in HIP"
help: Call the documented function that it serves, such as `atomicAdd` for `__iAtomicAdd`.
examples:
  match:
    - code: __device__ int ticket(int* next) { return __iAtomicAdd(next, 1); }
      compilers: []
  ignore:
    - __device__ int __iAtomicAdd(int* n, int v) { return atomicAdd(n, v); }
    - __device__ int ticket(int* next) { return __internal_ticket(next); }
---
id: long-double-test
kind: lint
summary: Device code classifies a long double.
reason: HIP has these functions for the host alone. On a GPU a long double is a double.
severity: error
names: [__finitel, __isinfl, __isnanl, __signbitl]
where:
  in-function: [__global__, __device__]
message: "`$NAME` does not exist in HIP's device code"
help: Convert the number to a double, and call `isfinite`, `isinf`, `isnan` or `signbit`.
examples:
  match:
    - code: __device__ bool is_lost(double x) { return __isnanl(x); }
      compilers: []
  ignore: ["bool is_lost(long double x) { return __isnanl(x); }"]
---
id: old-vote-missing
kind: lint
summary: A warp vote that is spelled without its underscores.
reason: >
  HIP lacks the short names. Vector libraries have functions of the same names, so a call whose argument holds
  another call or a qualified name is taken for one of theirs.
severity: error
names: [all, any, ballot]
where:
  undeclared: true
  in-function: [__global__, __device__]
  inside: $IT($CONDITION)
  $CONDITION: (?s) (?! .* (?:\w \s* \( | ::) ) .+
message: "`$NAME` does not exist in HIP"
help: Call `__all_sync`, `__any_sync` or `__ballot_sync`.
examples:
  match:
    - code: __device__ bool is_busy(int left) { return any(left > 0); }
      compilers: []
  ignore:
    - __device__ bool is_outside(glm::vec3 p) { return any(glm::lessThan(p, glm::vec3(0))); }
    - __device__ bool any(int3 v); __device__ bool is_set(int3 v) { return any(v); }
---
id: fma-with-mode
kind: lint
summary: fma is given a direction of rounding as its fourth argument.
reason: HIP's takes three.
severity: error
names: [fma]
where:
  inside: $IT($$$, $MODE)
  $MODE: [cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf]
message: HIP has no `fma` that takes a direction of rounding
help: Call `__fma_rn`, `__fma_rz`, `__fma_ru` or `__fma_rd`.
examples:
  match:
    - code: __device__ double upper(double a, double b) { return fma(a, a, b, cudaRoundPosInf); }
      compilers: []
  ignore: ["__device__ double near(double a, double b) { return fma(a, a, b); }"]
