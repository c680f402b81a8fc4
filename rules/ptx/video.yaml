id: ptx-video
kind: rewrite
summary: Video instructions in PTX become C++.
reason: AMD's assembler knows no PTX.
ptx-choices:
  $OP: {vadd: vadd, vsub: vsub, vabsdiff: vabsdiff, vmin: vmin, vmax: vmax}
  $LANES: {vadd: vadd, vsub: vsub, vabsdiff: vabsdiff, vmin: vmin, vmax: vmax, vavrg: vavrg}
  $SUM: {vadd: vadd, vsub: vsub}
  $SHIFT: {vshl: vshl, vshr: vshr}
  $LIMIT: {clamp: clamp, wrap: wrap}
  $THEN: {add: vadd, min: vmin, max: vmax}
  $IS: {eq: eq, ne: ne, lt: lt, le: le, gt: gt, ge: ge}
  $TD: &word {u32: uint32_t, s32: int32_t}
  $TA: *word
  $TB: *word
  $SAT: {.sat: "true", "": "false"}
  $PLUS: {.po: "1", "": "0"}
  $SCALE: {.shr7: "7", .shr15: "15", "": "0"}
  $NA: &sign {"-": "-1", "": "1"}
  $NB: *sign
  $NC: *sign
  # Where a part starts, and how many bits it has.
  $AS: &part {"": "0, 32", .b0: "0, 8", .b1: "8, 8", .b2: "16, 8", .b3: "24, 8", .h0: "0, 16", .h1: "16, 16"}
  $BS: *part
  $DS: {.b0: "0, 8", .b1: "8, 8", .b2: "16, 8", .b3: "24, 8", .h0: "0, 16", .h1: "16, 16"}
  $AH: {".h#": "0x#", "": "0x10"}
  $BH: {".h#": "0x#", "": "0x32"}
  $AB: {".b#": "0x#", "": "0x3210"}
  $BB: {".b#": "0x#", "": "0x7654"}
  $MASK2: {.h0: "0x0000ffff", .h1: "0xffff0000", .h10: "0xffffffff", "": "0xffffffff"}
  $MASK4:
    {.b0: "0x000000ff", .b1: "0x0000ff00", .b10: "0x0000ffff", .b2: "0x00ff0000",
     .b20: "0x00ff00ff", .b21: "0x00ffff00", .b210: "0x00ffffff", .b3: "0xff000000",
     .b30: "0xff0000ff", .b31: "0xff00ff00", .b310: "0xff00ffff", .b32: "0xffff0000",
     .b320: "0xffff00ff", .b321: "0xffffff00", .b3210: "0xffffffff", "": "0xffffffff"}
ptx:
  "$OP.$TD.$TA.$TB $D, $A, $B": $D = $TD(hipport::ptx::$OP($TA($A), $TB($B)))
  "$OP.$TD.$TA.$TB $D, $A$AS, $B$BS": $D = $TD(hipport::ptx::$OP(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)))
  "{$OP:$LANES}{$N:2|4}.$TD.$TA.$TB$SAT $D, $A, $B, $C": $D = hipport::ptx::packed<$TD, $TA, $TB>(hipport::ptx::$OP, $N, $A, $B, $SAT)
  "{$OP:$LANES}{$N:2|4}.$TD.$TA.$TB.add $D, $A, $B, $C": $D = hipport::ptx::summed<$TA, $TB>(hipport::ptx::$OP, $N, $A, $B, $C)

  "{$OP:$SUM}.$TD.$TA.$TB$SAT.$THEN $D, $A$AS, $B$BS, $C":
    $D = hipport::ptx::combined<$TD>(hipport::ptx::$THEN, int32_t(hipport::ptx::saturated<$TD>(hipport::ptx::$OP(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)), $SAT)), $C)
  "$OP.$TD.$TA.$TB$SAT $D, $A$AS, $B$BS":
    $D = $TD(hipport::ptx::saturated<$TD>(hipport::ptx::$OP(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)), $SAT))
  "$OP.$TD.$TA.$TB$SAT.$THEN $D, $A$AS, $B$BS, $C":
    $D = hipport::ptx::combined<$TD>(hipport::ptx::$THEN, hipport::ptx::saturated<$TD>(hipport::ptx::$OP(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)), $SAT), $C)
  "$OP.$TD.$TA.$TB$SAT $D$DS, $A$AS, $B$BS, $C":
    $D = hipport::ptx::inserted<$TD>(hipport::ptx::$OP(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)), $SAT, $DS, $C)
  "$SHIFT.$TD.$TA.$TB.$LIMIT $D, $A$AS, $B$BS":
    $D = $TD(hipport::ptx::$SHIFT(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::$LIMIT(hipport::ptx::part<$TB>($B, $BS))))
  "$SHIFT.$TD.$TA.$TB.$LIMIT.$THEN $D, $A$AS, $B$BS, $C":
    $D = hipport::ptx::combined<$TD>(hipport::ptx::$THEN, hipport::ptx::$SHIFT(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::$LIMIT(hipport::ptx::part<$TB>($B, $BS))), $C)
  "$SHIFT.$TD.$TA.$TB.$LIMIT $D$DS, $A$AS, $B$BS, $C":
    $D = hipport::ptx::inserted<$TD>(hipport::ptx::$SHIFT(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::$LIMIT(hipport::ptx::part<$TB>($B, $BS))), false, $DS, $C)
  "$SHIFT.$TD.$TA.$TB.sat.$LIMIT $D, $A$AS, $B$BS":
    $D = $TD(hipport::ptx::saturated_shift<$TD>(hipport::ptx::$SHIFT(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::$LIMIT(hipport::ptx::part<$TB>($B, $BS)))))
  "$SHIFT.$TD.$TA.$TB.sat.$LIMIT.$THEN $D, $A$AS, $B$BS, $C":
    $D = hipport::ptx::combined<$TD>(hipport::ptx::$THEN, hipport::ptx::saturated_shift<$TD>(hipport::ptx::$SHIFT(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::$LIMIT(hipport::ptx::part<$TB>($B, $BS)))), $C)
  "$SHIFT.$TD.$TA.$TB.sat.$LIMIT $D$DS, $A$AS, $B$BS, $C":
    $D = hipport::ptx::inserted<$TD>(hipport::ptx::saturated_shift<$TD>(hipport::ptx::$SHIFT(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::$LIMIT(hipport::ptx::part<$TB>($B, $BS)))), false, $DS, $C)
  "vset.$TA.$TB.$IS $D, $A$AS, $B$BS":
    $D = $TA(hipport::ptx::vset<hipport::ptx::Relation::$IS>(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)))
  "vset.$TA.$TB.$IS.$THEN $D, $A$AS, $B$BS, $C":
    $D = hipport::ptx::combined<$TA>(hipport::ptx::$THEN, hipport::ptx::vset<hipport::ptx::Relation::$IS>(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)), $C)
  "vset.$TA.$TB.$IS $D$DS, $A$AS, $B$BS, $C":
    $D = hipport::ptx::inserted<$TA>(hipport::ptx::vset<hipport::ptx::Relation::$IS>(hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS)), false, $DS, $C)
  "vmad.$TD.$TA.$TB$PLUS$SAT$SCALE $D, $NA$A$AS, $NB$B$BS, $NC$C": >-
    $D = hipport::ptx::vmad<$TA, $TB>($NA * $NB, hipport::ptx::part<$TA>($A, $AS), hipport::ptx::part<$TB>($B, $BS),
    $NC, $C, $PLUS, $SCALE, $SAT)

  "{$OP:$LANES}2.$TD.$TA.$TB$SAT $D$MASK2, $A$AH, $B$BH, $C": >-
    $D = hipport::ptx::merged(hipport::ptx::packed<$TD, $TA, $TB>(hipport::ptx::$OP, 2,
    hipport::ptx::selected(2, $A, $B, $AH), hipport::ptx::selected(2, $A, $B, $BH), $SAT), $C, $MASK2)
  "{$OP:$LANES}2.$TD.$TA.$TB.add $D$MASK2, $A$AH, $B$BH, $C": >-
    $D = hipport::ptx::summed<$TA, $TB>(hipport::ptx::$OP, 2,
    hipport::ptx::selected(2, $A, $B, $AH), hipport::ptx::selected(2, $A, $B, $BH), $C, $MASK2)
  "vset2.$TA.$TB.$IS $D$MASK2, $A$AH, $B$BH, $C": >-
    $D = hipport::ptx::merged(hipport::ptx::packed<uint32_t, $TA, $TB>(hipport::ptx::vset<hipport::ptx::Relation::$IS>, 2,
    hipport::ptx::selected(2, $A, $B, $AH), hipport::ptx::selected(2, $A, $B, $BH), false), $C, $MASK2)
  "vset2.$TA.$TB.$IS.add $D$MASK2, $A$AH, $B$BH, $C": >-
    $D = hipport::ptx::summed<$TA, $TB>(hipport::ptx::vset<hipport::ptx::Relation::$IS>, 2,
    hipport::ptx::selected(2, $A, $B, $AH), hipport::ptx::selected(2, $A, $B, $BH), $C, $MASK2)
  "{$OP:$LANES}4.$TD.$TA.$TB$SAT $D$MASK4, $A$AB, $B$BB, $C": >-
    $D = hipport::ptx::merged(hipport::ptx::packed<$TD, $TA, $TB>(hipport::ptx::$OP, 4,
    hipport::ptx::selected(4, $A, $B, $AB), hipport::ptx::selected(4, $A, $B, $BB), $SAT), $C, $MASK4)
  "{$OP:$LANES}4.$TD.$TA.$TB.add $D$MASK4, $A$AB, $B$BB, $C": >-
    $D = hipport::ptx::summed<$TA, $TB>(hipport::ptx::$OP, 4,
    hipport::ptx::selected(4, $A, $B, $AB), hipport::ptx::selected(4, $A, $B, $BB), $C, $MASK4)
  "vset4.$TA.$TB.$IS $D$MASK4, $A$AB, $B$BB, $C": >-
    $D = hipport::ptx::merged(hipport::ptx::packed<uint32_t, $TA, $TB>(hipport::ptx::vset<hipport::ptx::Relation::$IS>, 4,
    hipport::ptx::selected(4, $A, $B, $AB), hipport::ptx::selected(4, $A, $B, $BB), false), $C, $MASK4)
  "vset4.$TA.$TB.$IS.add $D$MASK4, $A$AB, $B$BB, $C": >-
    $D = hipport::ptx::summed<$TA, $TB>(hipport::ptx::vset<hipport::ptx::Relation::$IS>, 4,
    hipport::ptx::selected(4, $A, $B, $AB), hipport::ptx::selected(4, $A, $B, $BB), $C, $MASK4)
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
  [hipport::ptx::part, hipport::ptx::summed, hipport::ptx::vabsdiff, hipport::ptx::vadd,
   hipport::ptx::vavrg, hipport::ptx::vmax, hipport::ptx::vmin, hipport::ptx::vsub]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a) { asm("vmin.u32.u32.u32 %0, %0, 7;" : "+r"(a)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-video-part-helpers
kind: shim
summary: The video instructions that select, merge, shift, compare or multiply.
reason: Translated PTX calls these.
file: video-parts.h
needs: [ptx-video-helpers, ptx-comparison-helpers]
provides:
  [hipport::ptx::combined, hipport::ptx::saturated_shift,
   hipport::ptx::inserted, hipport::ptx::merged, hipport::ptx::saturated, hipport::ptx::selected, hipport::ptx::vmad,
   hipport::ptx::vset, hipport::ptx::vshl, hipport::ptx::vshr]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("vadd.u32.u32.u32.sat %0.b1, %0, %1.h0, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
