id: ptx-conversion
kind: rewrite
summary: Conversions in PTX become C++.
reason: AMD's assembler knows no PTX.
ptx-words:
  {u8: uint8_t, s8: int8_t, u16: uint16_t, s16: int16_t, f32: float, f64: double, rni: roundeven, rzi: trunc,
   rmi: floor, rpi: ceil, e4m3x2: hipport::ptx::E4m3x2, e5m2x2: hipport::ptx::E5m2x2,
   u4: "false, 4", s4: "true, 4", u2: "false, 2", s2: "true, 2"}
ptx-choices:
  $INT: {u8: uint8_t, s8: int8_t, u16: uint16_t, s16: int16_t, u32: uint32_t, s32: int32_t, u64: uint64_t, s64: int64_t}
  $REAL: {f16: hipport::ptx::Float16, bf16: hipport::ptx::Bfloat16, f32: float, f64: double}
  $PAIR: {f16x2: hipport::ptx::Pair<hipport::ptx::Float16>, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>}
  $ROUND: {"": "", .rn: "", .rz: ", hipport::ptx::rz", .rm: ", hipport::ptx::rm", .rp: ", hipport::ptx::rp", .rna: ", hipport::ptx::rna"}
  $NEAR: {.rn: "", .rz: ", hipport::ptx::rz"}
  $WHOLE: {rni: "", rzi: ", hipport::ptx::rz", rmi: ", hipport::ptx::rm", rpi: ", hipport::ptx::rp"}
  $FTZ: {.ftz: ", hipport::ptx::ftz", "": ""}
  $SAT: {.sat: ", hipport::ptx::sat", "": ""}
  $RELU: {.relu: ", hipport::ptx::relu", "": ""}
  $FINITE: {.satfinite: ", hipport::ptx::satfinite", "": ""}
ptx:
  # The common conversions, which need few helpers and few instructions.
  "cvt.{$TO:$INT}.$INT $D, $A": $D = hipport::ptx::cvt<$TO, $INT>($A)
  "cvt.sat.{$TO:$INT}.$INT $D, $A": $D = hipport::ptx::cvt_sat<$TO, $INT>($A)
  "cvt.{$MODE:rni|rzi|rmi|rpi}{.sat|}.$INT.{$FROM:f32|f64} $D, $A":
    $D = hipport::ptx::cvt_whole<$INT>(__builtin_elementwise_$MODE(hipport::ptx::read<$FROM>($A)))
  "cvt.{$MODE:rni|rzi|rmi|rpi}.f32.f32 $D, $A":
    $D = hipport::ptx::mov<float>(__builtin_elementwise_$MODE(hipport::ptx::read<float>($A)))
  "cvt.rn.{$TO:f32|f64}.$INT $D, $A": $D = hipport::ptx::cvt<$TO, $INT>($A)
  "cvt.rn.f32.f64 $D, $A": $D = hipport::ptx::cvt<float, double>($A)
  "cvt.f64.f32 $D, $A": $D = hipport::ptx::cvt<double, float>($A)
  "cvt.sat.f32.f32 $D, $A": $D = hipport::ptx::mov<float>(hipport::saturatef(hipport::ptx::read<float>($A)))
  "cvt.rn.f16.f32 $D, $A": $D = hipport::ptx::to_half($A)
  "cvt.f32.f16 $D, $A": $D = hipport::ptx::mov<float>(hipport::ptx::from_half($A))
  "cvt.rn.f16x2.f32 $D, $A, $B":
    $D = hipport::ptx::joined<uint16_t>(hipport::ptx::to_half($B), hipport::ptx::to_half($A))
  "cvt.rn.bf16.f32 $D, $A": $D = hipport::ptx::to_bfloat16($A)
  "cvt.rn.bf16x2.f32 $D, $A, $B":
    $D = hipport::ptx::joined<uint16_t>(hipport::ptx::to_bfloat16($B), hipport::ptx::to_bfloat16($A))
  "cvt.f32.bf16 $D, $A": $D = hipport::ptx::mov<float>(uint32_t(hipport::ptx::read<uint16_t>($A)) << 16)
  "cvt.pack.sat.{$TO:u16|s16}.s32 $D, $A, $B": $D = hipport::ptx::cvt_pack<$TO>($A, $B, 0)
  "cvt.pack.sat.{$TO:u8|s8}.s32.b32 $D, $A, $B, $C": $D = hipport::ptx::cvt_pack<$TO>($A, $B, $C)
  "cvt.pack.sat.{$TO:u4|s4|u2|s2}.s32.b32 $D, $A, $B, $C": $D = hipport::ptx::cvt_pack_bits<$TO>($A, $B, $C)

  "cvt.$WHOLE$FTZ{.sat|}.$INT.$REAL $D, $A": $D = hipport::ptx::cvt_whole<$INT>(hipport::ptx::whole<$REAL$WHOLE$FTZ>($A))
  "cvt.$WHOLE$FTZ$SAT.{$TO:$REAL}.$REAL $D, $A":
    $D = hipport::ptx::cvt_real<$TO, double$SAT>(double(hipport::ptx::whole<$REAL$WHOLE$FTZ>($A)))
  "cvt$ROUND$FTZ$SAT.$REAL.$INT $D, $A": $D = hipport::ptx::cvt_real<$REAL, $INT$ROUND$SAT>($A)
  "cvt$ROUND$FTZ$SAT$RELU$FINITE.{$TO:$REAL}.$REAL $D, $A":
    $D = hipport::ptx::cvt_real<$TO, $REAL$ROUND$FTZ$SAT$RELU$FINITE>($A)
  "cvt$ROUND$RELU$FINITE.tf32.f32 $D, $A":
    $D = hipport::ptx::cvt_real<hipport::ptx::TensorFloat32, float$ROUND$RELU$FINITE>($A)
  "cvt{$WAY:$NEAR}$RELU$FINITE.$PAIR.f32 $D, $A, $B": $D = hipport::ptx::cvt_pair<$PAIR$WAY$RELU$FINITE>($A, $B)
  "cvt.rn.satfinite$RELU.{$TO:e4m3x2|e5m2x2}.f32 $D, $A, $B":
    $D = hipport::ptx::cvt_pair<$TO, hipport::ptx::satfinite$RELU>($A, $B)
  "cvt.rn.satfinite$RELU.{$TO:e4m3x2|e5m2x2}.f16x2 $D, $A": >-
    $D = hipport::ptx::cvt_pair<$TO, hipport::ptx::satfinite$RELU>(hipport::ptx::from_half(hipport::ptx::read<uint32_t>($A) >> 16),
    hipport::ptx::from_half(hipport::ptx::read<uint32_t>($A)))
  "cvt.rn$RELU.f16x2.{$FROM:e4m3x2|e5m2x2} $D, $A": >-
    $D = hipport::ptx::cvt_pair<hipport::ptx::Pair<hipport::ptx::Float16>$RELU>(hipport::ptx::input<$FROM>($A, 1),
    hipport::ptx::input<$FROM>($A, 0))
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a, float x) { asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(a) : "f"(x)); return a; }
      becomes: 'hipport::ptx::cvt_whole<uint8_t>'
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-conversion-helpers
kind: shim
summary: PTX's conversions.
reason: Translated PTX calls these.
file: convert.h
needs: [ptx-register-helpers, to-integer-helpers]
provides:
  [hipport::ptx::cvt, hipport::ptx::cvt_pack, hipport::ptx::cvt_sat, hipport::ptx::cvt_whole,
   hipport::ptx::cvt_pack_bits, hipport::ptx::from_half, hipport::ptx::to_half]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a) { asm("cvt.sat.u8.u32 %0, %0;" : "+r"(a)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-rounding-helpers
kind: shim
summary: PTX's conversions with a rounding mode or a limit.
reason: Translated PTX calls these.
file: rounding.h
needs: [ptx-format-helpers]
provides:
  [hipport::ptx::TensorFloat32, hipport::ptx::cvt_pair, hipport::ptx::cvt_real, hipport::ptx::whole]
examples:
  match:
    - |
      __device__ float f(float x, float y) { asm("cvt.rz.f32.s32 %0, 16777217;" : "+f"(x) : "f"(y)); return x; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-eight-bit-helpers
kind: shim
summary: PTX's pairs of 8-bit floats.
reason: Translated PTX calls these.
file: eight-bit.h
needs: [ptx-rounding-helpers]
provides:
  [hipport::ptx::E4m3x2, hipport::ptx::E5m2x2]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, short b) { asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(a) : "h"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
