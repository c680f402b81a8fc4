id: ptx-conversion
kind: rewrite
summary: Conversions in PTX become C++.
reason: AMD's assembler knows no PTX.
ptx-words:
  {u8: uint8_t, s8: int8_t, u16: uint16_t, s16: int16_t, u32: uint32_t, s32: int32_t, u64: uint64_t,
   s64: int64_t, f32: float, f64: double, rni: roundeven, rzi: trunc, rmi: floor, rpi: ceil}
ptx:
  "cvt.{$TO:u8|s8|u16|s16|u32|s32|u64|s64}.{$FROM:u8|s8|u16|s16|u32|s32|u64|s64} $D, $A":
    $D = hipport::ptx::cvt<$TO, $FROM>($A)
  "cvt.sat.{$TO:u8|s8|u16|s16|u32|s32|u64|s64}.{$FROM:u8|s8|u16|s16|u32|s32|u64|s64} $D, $A":
    $D = hipport::ptx::cvt_sat<$TO, $FROM>($A)
  "cvt.{$MODE:rni|rzi|rmi|rpi}{.sat|}.{$TO:u8|s8|u16|s16|u32|s32|u64|s64}.{$FROM:f32|f64} $D, $A":
    $D = hipport::ptx::cvt_whole<$TO>(__builtin_elementwise_$MODE(hipport::ptx::read<$FROM>($A)))
  "cvt.{$MODE:rni|rzi|rmi|rpi}.f32.f32 $D, $A":
    $D = hipport::ptx::mov<float>(__builtin_elementwise_$MODE(hipport::ptx::read<float>($A)))
  "cvt.rn.{$TO:f32|f64}.{$FROM:u8|s8|u16|s16|u32|s32|u64|s64|f64} $D, $A": $D = hipport::ptx::cvt<$TO, $FROM>($A)
  "cvt.f64.f32 $D, $A": $D = hipport::ptx::cvt<double, float>($A)
  "cvt.sat.f32.f32 $D, $A": $D = hipport::ptx::mov<float>(hipport::saturatef(hipport::ptx::read<float>($A)))
  "cvt.rn.f16.f32 $D, $A": $D = hipport::ptx::to_half($A)
  "cvt.f32.f16 $D, $A": $D = hipport::ptx::mov<float>(hipport::ptx::from_half($A))
  "cvt.rn.f16x2.f32 $D, $A, $B":
    $D = hipport::ptx::joined<uint16_t>(hipport::ptx::to_half($B), hipport::ptx::to_half($A))
  "cvt.pack.sat.{$TO:u16|s16}.s32 $D, $A, $B": $D = hipport::ptx::cvt_pack<$TO>($A, $B, 0)
  "cvt.pack.sat.{$TO:u8|s8}.s32.b32 $D, $A, $B, $C": $D = hipport::ptx::cvt_pack<$TO>($A, $B, $C)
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
   hipport::ptx::from_half, hipport::ptx::to_half]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a) { asm("cvt.sat.u8.u32 %0, %0;" : "+r"(a)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
