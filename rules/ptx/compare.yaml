id: ptx-comparison
kind: rewrite
summary: Comparisons and selections in PTX become C++.
reason: AMD's assembler knows no PTX.
ptx-words:
  {b16: uint16_t, b32: uint32_t, b64: uint64_t, u16: uint16_t, s16: int16_t, u32: uint32_t, s32: int32_t, u64: uint64_t, s64: int64_t,
   f32: float, f64: double, f16: hipport::ptx::Float16, bf16: hipport::ptx::Bfloat16,
   "eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
ptx-choices:
  $NATIVE:
    {b16: uint16_t, b32: uint32_t, b64: uint64_t, u16: uint16_t, s16: int16_t, u32: uint32_t, s32: int32_t, u64: uint64_t, s64: int64_t,
     f32: float, f64: double}
  $T:
    {b16: uint16_t, b32: uint32_t, b64: uint64_t, u16: uint16_t, s16: int16_t, u32: uint32_t, s32: int32_t, u64: uint64_t, s64: int64_t,
     f32: float, f64: double, f16: hipport::ptx::Float16, bf16: hipport::ptx::Bfloat16}
  $PAIR: {f16x2: hipport::ptx::Pair<hipport::ptx::Float16>, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>}
  $TRUTHS:
    {f16x2: hipport::ptx::Pair<hipport::ptx::Float16>, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>,
     u32: hipport::ptx::Pair<int16_t>, s32: hipport::ptx::Pair<int16_t>}
  $IS:
    {eq: eq, ne: ne, lt: lt, le: le, gt: gt, ge: ge, lo: lt, ls: le, hi: gt, hs: ge,
     equ: equ, neu: neu, ltu: ltu, leu: leu, gtu: gtu, geu: geu, num: num, nan: nan}
  $WITH: {and: "&&", or: "||", xor: "!="}
  # The masks of __builtin_isfpclass. To NVIDIA GPUs a zero is normal.
  $CLASS: {finite: "0x1f8", infinite: "0x204", number: "0x3fc", notanumber: "0x3", normal: "0x168", subnormal: "0x90"}
  $FTZ: {.ftz: ", hipport::ptx::ftz", "": ""}
ptx:
  "setp.{$OP:eq|lt|le|gt|ge}.$NATIVE $P, $A, $B": $P = hipport::ptx::read<$NATIVE>($A) $OP hipport::ptx::read<$NATIVE>($B)
  "setp.ne.{$U:b16|b32|b64|u16|s16|u32|s32|u64|s64} $P, $A, $B": $P = hipport::ptx::read<$U>($A) != hipport::ptx::read<$U>($B)
  "setp.$IS$FTZ.$T $P, $A, $B": $P = hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B)
  "setp.$IS.$WITH$FTZ.$T $P, $A, $B, $C": $P = hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B) $WITH $C
  "setp.$IS$FTZ.$T $P|$Q, $A, $B": $P = hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B), $Q = !$P
  "setp.$IS.$WITH$FTZ.$T $P|$Q, $A, $B, $C": >-
    $P = hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B) $WITH $C,
    $Q = !hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B) $WITH $C
  "setp.$IS$FTZ.$PAIR $P|$Q, $A, $B": >-
    $P = hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 0),
    $Q = hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 1)
  "setp.$IS.$WITH$FTZ.$PAIR $P|$Q, $A, $B, $C": >-
    $P = hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 0) $WITH $C,
    $Q = hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 1) $WITH $C
  "set.$IS$FTZ.{$TO:u16|s16|u32|s32|f16|bf16|f32}.$T $D, $A, $B":
    $D = hipport::ptx::truth<$TO>(hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B))
  "set.$IS.$WITH$FTZ.{$TO:u16|s16|u32|s32|f16|bf16|f32}.$T $D, $A, $B, $C":
    $D = hipport::ptx::truth<$TO>(hipport::ptx::compare<$T$FTZ>(hipport::ptx::Relation::$IS, $A, $B) $WITH $C)
  "set.$IS$FTZ.$TRUTHS.$PAIR $D, $A, $B": >-
    $D = hipport::ptx::truth<$TRUTHS>(hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 0),
    hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 1))
  "set.$IS.$WITH$FTZ.$TRUTHS.$PAIR $D, $A, $B, $C": >-
    $D = hipport::ptx::truth<$TRUTHS>(hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 0) $WITH $C,
    hipport::ptx::compare<$PAIR$FTZ>(hipport::ptx::Relation::$IS, $A, $B, 1) $WITH $C)
  "testp.$CLASS.{$REAL:f32|f64} $P, $A": $P = __builtin_isfpclass(hipport::ptx::read<$REAL>($A), $CLASS)
  "selp.$NATIVE $D, $A, $B, $C": "$D = $C ? hipport::ptx::mov<$NATIVE>($A) : hipport::ptx::mov<$NATIVE>($B)"
  "slct.$NATIVE.{$BY:s32|f32} $D, $A, $B, $C":
    "$D = hipport::ptx::read<$BY>($C) >= 0 ? hipport::ptx::mov<$NATIVE>($A) : hipport::ptx::mov<$NATIVE>($B)"
  "slct.ftz.$NATIVE.f32 $D, $A, $B, $C":
    "$D = hipport::ptx::input<float, hipport::ptx::ftz>($C) >= 0 ? hipport::ptx::mov<$NATIVE>($A) : hipport::ptx::mov<$NATIVE>($B)"
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a, unsigned b) { asm("slct.u32.s32 %0, %0, 7, %1;" : "+r"(a) : "r"(b)); return a; }
      becomes: '(b) >= 0 ?'
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-comparison-helpers
kind: shim
summary: PTX's comparisons.
reason: Translated PTX calls these.
file: compare.h
needs: [ptx-format-helpers]
provides:
  [hipport::ptx::Relation, hipport::ptx::compare, hipport::ptx::holds, hipport::ptx::truth]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("set.ltu.u32.f16x2 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
