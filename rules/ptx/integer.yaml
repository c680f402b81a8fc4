id: ptx-integer
kind: rewrite
summary: Integer and bit instructions in PTX become C++.
reason: AMD's assembler knows no PTX.
ptx-words:
  {pred: bool, b16: uint16_t, u16: uint16_t, s16: int16_t, b32: uint32_t, u32: uint32_t, s32: int32_t, b64: uint64_t,
   u64: uint64_t, s64: int64_t, u16x2: uint16_t, s16x2: int16_t, min: minimum, max: maximum, mul.lo: mul_lo,
   mul.hi: mul_hi, mul.wide: mul_wide, and: bit_and, or: bit_or, xor: bit_xor, div: quotient, rem: rest,
   $CARRY: "hipport::ptx::carry()"}
ptx-choices:
  # The types of local registers.
  $REG:
    {pred: bool, b8: uint8_t, u8: uint8_t, s8: int8_t, b16: uint16_t, u16: uint16_t, s16: int16_t, b32: uint32_t,
     u32: uint32_t, s32: int32_t, b64: uint64_t, u64: uint64_t, s64: int64_t, f16: uint16_t, f16x2: uint32_t,
     bf16: uint16_t, bf16x2: uint32_t, f32: float, f64: double}
  $INT: {u16: uint16_t, s16: int16_t, u32: uint32_t, s32: int32_t, u64: uint64_t, s64: int64_t}
  $LONG: {u32: uint32_t, s32: int32_t, u64: uint64_t, s64: int64_t}
  $WORD: {u32: uint32_t, s32: int32_t}
  $BITS: {b16: uint16_t, b32: uint32_t, b64: uint64_t}
  $HALF: {lo: "", hi: " >> 16"}
  $LIMIT: {wrap: wrap, clamp: clamp}
  $SETS:
    {f4e: "0x6543543243213210", b4e: "0x0123701267015670", rc8: "0x3333222211110000", ecl: "0x3333322232113210",
     ecr: "0x3210221011100000", rc16: "0x3232101032321010"}
ptx:
  "mov.$REG $D, $A": $D = hipport::ptx::mov<$REG>($A)
  "mov.b64 $D, {$A, $B}": $D = hipport::ptx::mov<uint64_t>(hipport::ptx::joined<uint32_t>($A, $B))
  "mov.b32 $D, {$A, $B}": $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint16_t>($A, $B))
  "mov.b16 $D, {$A, $B}": $D = hipport::ptx::mov<uint16_t>(hipport::ptx::joined<uint8_t>($A, $B))
  "mov.b64 $D, {$W, $X, $Y, $Z}":
    $D = hipport::ptx::mov<uint64_t>(hipport::ptx::joined<uint16_t>($W, $X) | hipport::ptx::joined<uint16_t>($Y, $Z) << 32)
  "mov.b32 $D, {$W, $X, $Y, $Z}":
    $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint8_t>($W, $X) | hipport::ptx::joined<uint8_t>($Y, $Z) << 16)
  "mov.b64 {$L, $H}, $A":
    $L = hipport::ptx::mov<uint32_t>(hipport::ptx::read<uint64_t>($A)), $H = hipport::ptx::mov<uint32_t>(hipport::ptx::read<uint64_t>($A) >> 32)
  "mov.b32 {$L, $H}, $A":
    $L = uint16_t(hipport::ptx::read<uint32_t>($A)), $H = uint16_t(hipport::ptx::read<uint32_t>($A) >> 16)
  "mov.b16 {$L, $H}, $A":
    $L = uint8_t(hipport::ptx::read<uint16_t>($A)), $H = uint8_t(hipport::ptx::read<uint16_t>($A) >> 8)
  "mov.b64 {$W, $X, $Y, $Z}, $A": >-
    $W = uint16_t(hipport::ptx::read<uint64_t>($A)), $X = uint16_t(hipport::ptx::read<uint64_t>($A) >> 16),
    $Y = uint16_t(hipport::ptx::read<uint64_t>($A) >> 32), $Z = uint16_t(hipport::ptx::read<uint64_t>($A) >> 48)
  "mov.b32 {$W, $X, $Y, $Z}, $A": >-
    $W = uint8_t(hipport::ptx::read<uint32_t>($A)), $X = uint8_t(hipport::ptx::read<uint32_t>($A) >> 8),
    $Y = uint8_t(hipport::ptx::read<uint32_t>($A) >> 16), $Z = uint8_t(hipport::ptx::read<uint32_t>($A) >> 24)

  "{$OP:add|sub|min|max|mul.lo|mul.hi|mul.wide|div|rem}.$INT $D, $A, $B": $D = hipport::ptx::$OP<$INT>($A, $B)
  "{$OP:add|sub}.sat.s32 $D, $A, $B":
    $D = __builtin_elementwise_$OP_sat(hipport::ptx::read<int32_t>($A), hipport::ptx::read<int32_t>($B))
  "{$OP:min|max}.relu.s32 $D, $A, $B": $D = hipport::ptx::maximum<int32_t>(hipport::ptx::$OP<int32_t>($A, $B), 0)
  "{$OP:add|min|max}.{$T:u16x2|s16x2} $D, $A, $B": $D = hipport::ptx::on_halves(hipport::ptx::$OP<$T>, $A, $B)
  "{$OP:min|max}.relu.s16x2 $D, $A, $B":
    $D = hipport::ptx::on_halves(hipport::ptx::maximum<int16_t>, hipport::ptx::on_halves(hipport::ptx::$OP<int16_t>, $A, $B), 0)
  "neg.{$T:s16|s32|s64} $D, $A": $D = hipport::ptx::sub<$T>(0, $A)
  "abs.{$T:s16|s32|s64} $D, $A": $D = hipport::ptx::distance<$T>($A, 0)
  "sad.$INT $D, $A, $B, $C": $D = hipport::ptx::add<$INT>(hipport::ptx::distance<$INT>($A, $B).value, $C)
  "mad.{$OP:lo|hi}.$INT $D, $A, $B, $C": $D = hipport::ptx::add<$INT>(hipport::ptx::mul_$OP<$INT>($A, $B).value, $C)
  "mad.wide.$WORD $D, $A, $B, $C": $D = hipport::ptx::add<uint64_t>(hipport::ptx::mul_wide<$WORD>($A, $B).value, $C)
  "mad.wide.{$T:u16|s16} $D, $A, $B, $C": $D = hipport::ptx::add<uint32_t>(hipport::ptx::mul_wide<$T>($A, $B).value, $C)
  "mad.hi.sat.s32 $D, $A, $B, $C":
    $D = __builtin_elementwise_add_sat(hipport::ptx::mul_hi<int32_t>($A, $B).value, hipport::ptx::read<int32_t>($C))
  "mul24.$HALF.$WORD $D, $A, $B": $D = hipport::ptx::mov<$WORD>(hipport::ptx::mul24<$WORD>($A, $B)$HALF)
  "mad24.$HALF.$WORD $D, $A, $B, $C": $D = hipport::ptx::add<$WORD>(hipport::ptx::mul24<$WORD>($A, $B)$HALF, $C)
  "mad24.hi.sat.s32 $D, $A, $B, $C":
    $D = __builtin_elementwise_add_sat(int32_t(hipport::ptx::mul24<int32_t>($A, $B) >> 16), hipport::ptx::read<int32_t>($C))

  "add.cc.$LONG $D, $A, $B": $CARRY = false, $D = hipport::ptx::add_with_carry<$LONG>($A, $B, $CARRY)
  "sub.cc.$LONG $D, $A, $B": $CARRY = true, $D = hipport::ptx::sub_with_carry<$LONG>($A, $B, $CARRY)
  "{$OP:add|sub}c.cc.$LONG $D, $A, $B": $D = hipport::ptx::$OP_with_carry<$LONG>($A, $B, $CARRY)
  "addc.$LONG $D, $A, $B": $D = hipport::ptx::add<$LONG>(hipport::ptx::add<$LONG>($A, $B).value, $CARRY)
  "subc.$LONG $D, $A, $B": $D = hipport::ptx::sub<$LONG>(hipport::ptx::sub<$LONG>($A, $B).value, !$CARRY)
  "mad.{$OP:lo|hi}.cc.$LONG $D, $A, $B, $C":
    $CARRY = false, $D = hipport::ptx::add_with_carry<$LONG>(hipport::ptx::mul_$OP<$LONG>($A, $B), $C, $CARRY)
  "madc.{$OP:lo|hi}.cc.$LONG $D, $A, $B, $C":
    $D = hipport::ptx::add_with_carry<$LONG>(hipport::ptx::mul_$OP<$LONG>($A, $B), $C, $CARRY)
  "madc.{$OP:lo|hi}.$LONG $D, $A, $B, $C":
    $D = hipport::ptx::add<$LONG>(hipport::ptx::add<$LONG>(hipport::ptx::mul_$OP<$LONG>($A, $B), $C), $CARRY)

  "{$OP:and|or|xor}.{$T:pred|b16|b32|b64} $D, $A, $B": $D = hipport::ptx::$OP<$T>($A, $B)
  "not.$BITS $D, $A": $D = hipport::ptx::bit_xor<$BITS>($A, -1)
  "not.pred $D, $A": $D = !$A
  "cnot.$BITS $D, $A": $D = !hipport::ptx::read<$BITS>($A)
  "{$OP:shl|shr}.{$T:b16|u16|s16|b32|u32|s32|b64|u64|s64} $D, $A, $B": $D = hipport::ptx::$OP<$T>($A, $B)
  "shf.l.$LIMIT.b32 $D, $A, $B, $C":
    $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint32_t>($A, $B) << hipport::ptx::$LIMIT($C) >> 32)
  "shf.r.$LIMIT.b32 $D, $A, $B, $C":
    $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint32_t>($A, $B) >> hipport::ptx::$LIMIT($C))
  "bfe.$LONG $D, $A, $B, $C": $D = hipport::ptx::bfe<$LONG>($A, $B, $C)
  "bfi.{$T:b32|b64} $F, $A, $B, $C, $D": $F = hipport::ptx::bfi<$T>($A, $B, $C, $D)
  "szext.$LIMIT.$WORD $D, $A, $B": $D = hipport::ptx::szext<$WORD>($A, hipport::ptx::$LIMIT($B))
  "bmsk.$LIMIT.b32 $D, $A, $B": $D = hipport::ptx::bmsk(hipport::ptx::$LIMIT($A), hipport::ptx::$LIMIT($B))
  "bfind.$LONG $D, $A": $D = hipport::ptx::bfind<$LONG>($A, false)
  "bfind.shiftamt.$LONG $D, $A": $D = hipport::ptx::bfind<$LONG>($A, true)
  "fns.b32 $D, $MASK, $BASE, $OFFSET": $D = hipport::fns($MASK, $BASE, $OFFSET)
  "clz.{$T:b32|b64} $D, $A": $D = hipport::ptx::clz<$T>($A)
  "popc.{$T:b32|b64} $D, $A": $D = __popcll(hipport::ptx::read<$T>($A))
  "brev.b32 $D, $A": $D = __brev(hipport::ptx::read<uint32_t>($A))
  "brev.b64 $D, $A": $D = __brevll(hipport::ptx::read<uint64_t>($A))
  "prmt.b32 $D, $A, $B, $C": $D = hipport::ptx::prmt($A, $B, $C)
  "prmt.b32.$SETS $D, $A, $B, $C": $D = hipport::ptx::prmt($A, $B, hipport::ptx::selectors($SETS, $C))
  "lop3.b32 $D, $A, $B, $C, $TABLE": $D = hipport::ptx::lop3($A, $B, $C, $TABLE)
  "lop3.{$OP:and|or}.b32 $D|$P, $A, $B, $C, $TABLE, $Q":
    $D = hipport::ptx::lop3($A, $B, $C, $TABLE), $P = hipport::ptx::$OP<bool>(hipport::ptx::read<uint32_t>($D) != 0, $Q)
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a) { asm("bfe.u32 %0, %0, 4, 8;" : "+r"(a)); return a; }
      becomes: 'a = hipport::ptx::bfe<uint32_t>(a, 4, 8);'
    - code: |
        __device__ void add(unsigned* sum, unsigned low) {
          asm("add.cc.u32 %0, %0, %2; addc.u32 %1, %1, 0;" : "+r"(sum[0]), "+r"(sum[1]) : "r"(low));
        }
  ignore:
    - |
      __device__ unsigned f(unsigned a) { asm("mov.u32 %0, %%pm0;" : "+r"(a)); return a; }
