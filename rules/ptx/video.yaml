id: ptx-video
kind: rewrite
summary: Video instructions in PTX become C++.
reason: AMD's assembler knows no PTX. Forms that select bytes are reported instead.
ptx-words:
  {u32: uint32_t, s32: int32_t}
ptx:
  "{$OP:vadd|vsub|vabsdiff|vmin|vmax}.{$TD:u32|s32}.{$TA:u32|s32}.{$TB:u32|s32} $D, $A, $B":
    $D = $TD(hipport::ptx::$OP($TA($A), $TB($B)))
  "{$OP:vadd|vsub|vabsdiff|vmin|vmax}.{$TD:u32|s32}.{$TA:u32|s32}.{$TB:u32|s32}.sat $D, $A, $B":
    $D = hipport::ptx::cvt_sat<$TD, int64_t>(hipport::ptx::$OP($TA($A), $TB($B)))
  "{$OP:vadd|vsub|vabsdiff|vmin|vmax}.{$TD:u32|s32}.{$TA:u32|s32}.{$TB:u32|s32}.add $D, $A, $B, $C":
    $D = $TD(hipport::ptx::$OP($TA($A), $TB($B)) + $TD($C))
  "{$OP:vadd|vsub|vabsdiff|vmin|vmax|vavrg}{$N:2|4}.{$TD:u32|s32}.{$TA:u32|s32}.{$TB:u32|s32} $D, $A, $B, $C":
    $D = hipport::ptx::packed<$TD, $TA, $TB>(hipport::ptx::$OP, $N, $A, $B, false)
  "{$OP:vadd|vsub|vabsdiff|vmin|vmax|vavrg}{$N:2|4}.{$TD:u32|s32}.{$TA:u32|s32}.{$TB:u32|s32}.sat $D, $A, $B, $C":
    $D = hipport::ptx::packed<$TD, $TA, $TB>(hipport::ptx::$OP, $N, $A, $B, true)
  "{$OP:vadd|vsub|vabsdiff|vmin|vmax|vavrg}{$N:2|4}.{$TD:u32|s32}.{$TA:u32|s32}.{$TB:u32|s32}.add $D, $A, $B, $C":
    $D = hipport::ptx::summed<$TA, $TB>(hipport::ptx::$OP, $N, $A, $B, $C)
  "dp4a.u32.u32 $D, $A, $B, $C": $D = hipport::dot::dp4a(uint32_t($A), uint32_t($B), uint32_t($C))
  "dp4a.s32.s32 $D, $A, $B, $C": $D = hipport::dot::dp4a(int32_t($A), int32_t($B), int32_t($C))
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a, unsigned b) { asm("vabsdiff4.u32.u32.u32.add %0, %0, %1, %1;" : "+r"(a) : "r"(b)); return a; }
      becomes: 'hipport::ptx::summed'
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-video-helpers
kind: shim
summary: PTX's video instructions.
reason: Translated PTX calls these.
file: video.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::packed, hipport::ptx::part, hipport::ptx::summed, hipport::ptx::vabsdiff, hipport::ptx::vadd,
   hipport::ptx::vavrg, hipport::ptx::vmax, hipport::ptx::vmin, hipport::ptx::vsub]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a) { asm("vmin.u32.u32.u32 %0, %0, 7;" : "+r"(a)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
