id: ptx-integer
kind: rewrite
summary: Integer and bit instructions in PTX become C++.
reason: AMD's assembler knows no PTX. A carry can be followed only within one asm statement.
ptx-words:
  {pred: bool, b8: uint8_t, u8: uint8_t, s8: int8_t, b16: uint16_t, u16: uint16_t, s16: int16_t, b32: uint32_t,
   u32: uint32_t, s32: int32_t, b64: uint64_t, u64: uint64_t, s64: int64_t, f32: float, f64: double,
   min: minimum, max: maximum, mul.lo: mul_lo, mul.hi: mul_hi, mul.wide: mul_wide, and: bit_and, or: bit_or,
   xor: bit_xor, "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
ptx:
  "mov.{$T:b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, $A": $D = hipport::ptx::mov<$T>($A)
  "mov.b64 $D, {$A, $B}": $D = hipport::ptx::mov<uint64_t>(hipport::ptx::joined<uint32_t>($A, $B))
  "mov.b32 $D, {$A, $B}": $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint16_t>($A, $B))
  "mov.b64 {$L, $H}, $A":
    $L = hipport::ptx::mov<uint32_t>(hipport::ptx::read<uint64_t>($A)), $H = hipport::ptx::mov<uint32_t>(hipport::ptx::read<uint64_t>($A) >> 32)
  "mov.b32 {$L, $H}, $A":
    $L = uint16_t(hipport::ptx::read<uint32_t>($A)), $H = uint16_t(hipport::ptx::read<uint32_t>($A) >> 16)
  "{$OP:add|sub|min|max|mul.lo|mul.hi|mul.wide}.{$T:u16|s16|u32|s32|u64|s64} $D, $A, $B":
    $D = hipport::ptx::$OP<$T>($A, $B)
  "{$OP:and|or|xor}.{$T:pred|b16|b32|b64} $D, $A, $B": $D = hipport::ptx::$OP<$T>($A, $B)
  "not.{$T:b16|b32|b64} $D, $A": $D = hipport::ptx::bit_xor<$T>($A, -1)
  "div.{$T:u16|s16|u32|s32|u64|s64} $D, $A, $B": $D = hipport::ptx::mov<$T>(hipport::ptx::read<$T>($A) / hipport::ptx::read<$T>($B))
  "rem.{$T:u16|s16|u32|s32|u64|s64} $D, $A, $B": $D = hipport::ptx::mov<$T>(hipport::ptx::read<$T>($A) % hipport::ptx::read<$T>($B))
  "mul24.lo.s32 $D, $A, $B": $D = __mul24($A, $B)
  "mul24.lo.u32 $D, $A, $B": $D = __umul24($A, $B)
  "not.pred $D, $A": $D = !$A
  "neg.{$T:s16|s32|s64} $D, $A": $D = hipport::ptx::sub<$T>(0, $A)
  "abs.{$T:s16|s32|s64} $D, $A": $D = hipport::ptx::distance<$T>($A, 0)
  "sad.{$T:u16|s16|u32|s32|u64|s64} $D, $A, $B, $C":
    $D = hipport::ptx::add<$T>(hipport::ptx::distance<$T>($A, $B).value, $C)
  "mad.{$OP:lo|hi}.{$T:u16|s16|u32|s32|u64|s64} $D, $A, $B, $C":
    $D = hipport::ptx::add<$T>(hipport::ptx::mul_$OP<$T>($A, $B).value, $C)
  "mad.wide.{$T:u32|s32} $D, $A, $B, $C":
    $D = hipport::ptx::add<uint64_t>(hipport::ptx::mul_wide<$T>($A, $B).value, $C)
  "add.cc.{$T:u32|s32|u64|s64} $D, $A, $B": $CARRY = false, $D = hipport::ptx::add_with_carry<$T>($A, $B, $CARRY)
  "addc.cc.{$T:u32|s32|u64|s64} $D, $A, $B": $D = hipport::ptx::add_with_carry<$T>($A, $B, $CARRY)
  "addc.{$T:u32|s32|u64|s64} $D, $A, $B": $D = hipport::ptx::add<$T>(hipport::ptx::add<$T>($A, $B).value, $CARRY)
  "sub.cc.{$T:u32|s32|u64|s64} $D, $A, $B":
    $BORROW = false, $D = hipport::ptx::sub_with_borrow<$T>($A, $B, $BORROW)
  "subc.cc.{$T:u32|s32|u64|s64} $D, $A, $B": $D = hipport::ptx::sub_with_borrow<$T>($A, $B, $BORROW)
  "subc.{$T:u32|s32|u64|s64} $D, $A, $B":
    $D = hipport::ptx::sub<$T>(hipport::ptx::sub<$T>($A, $B).value, $BORROW)
  "mad.{$OP:lo|hi}.cc.{$T:u32|s32|u64|s64} $D, $A, $B, $C":
    $CARRY = false, $D = hipport::ptx::add_with_carry<$T>(hipport::ptx::mul_$OP<$T>($A, $B), $C, $CARRY)
  "madc.{$OP:lo|hi}.cc.{$T:u32|s32|u64|s64} $D, $A, $B, $C":
    $D = hipport::ptx::add_with_carry<$T>(hipport::ptx::mul_$OP<$T>($A, $B), $C, $CARRY)
  "madc.{$OP:lo|hi}.{$T:u32|s32|u64|s64} $D, $A, $B, $C":
    $D = hipport::ptx::add<$T>(hipport::ptx::add<$T>(hipport::ptx::mul_$OP<$T>($A, $B), $C), $CARRY)
  "{$OP:shl|shr}.{$T:b16|u16|s16|b32|u32|s32|b64|u64|s64} $D, $A, $B": $D = hipport::ptx::$OP<$T>($A, $B)
  "shf.l.{$MODE:wrap|clamp}.b32 $D, $A, $B, $C":
    $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint32_t>($A, $B) << hipport::ptx::$MODE($C) >> 32)
  "shf.r.{$MODE:wrap|clamp}.b32 $D, $A, $B, $C":
    $D = hipport::ptx::mov<uint32_t>(hipport::ptx::joined<uint32_t>($A, $B) >> hipport::ptx::$MODE($C))
  "bfe.{$T:u32|s32|u64|s64} $D, $A, $B, $C": $D = hipport::ptx::bfe<$T>($A, $B, $C)
  "bfi.{$T:b32|b64} $F, $A, $B, $C, $D": $F = hipport::ptx::bfi<$T>($A, $B, $C, $D)
  "bfind.{$T:u32|s32|u64|s64} $D, $A": $D = hipport::ptx::bfind<$T>($A, false)
  "bfind.shiftamt.{$T:u32|s32|u64|s64} $D, $A": $D = hipport::ptx::bfind<$T>($A, true)
  "clz.{$T:b32|b64} $D, $A": $D = hipport::ptx::clz<$T>($A)
  "popc.{$T:b32|b64} $D, $A": $D = __popcll(hipport::ptx::read<$T>($A))
  "brev.b32 $D, $A": $D = __brev(hipport::ptx::read<uint32_t>($A))
  "brev.b64 $D, $A": $D = __brevll(hipport::ptx::read<uint64_t>($A))
  "prmt.b32 $D, $A, $B, $C": $D = hipport::ptx::prmt($A, $B, $C)
  "lop3.b32 $D, $A, $B, $C, $TABLE": $D = hipport::ptx::lop3($A, $B, $C, $TABLE)
  "setp.ne.{$T:f32|f64} $D, $A, $B":
    $D = __builtin_islessgreater(hipport::ptx::read<$T>($A), hipport::ptx::read<$T>($B))
  "setp.{$OP:eq|ne|lt|le|gt|ge}.{$T:b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, $A, $B":
    $D = hipport::ptx::read<$T>($A) $OP hipport::ptx::read<$T>($B)
  "selp.{$T:b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, $A, $B, $C":
    "$D = $C ? hipport::ptx::mov<$T>($A) : hipport::ptx::mov<$T>($B)"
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
      __device__ unsigned f(unsigned a) { asm("addc.u32 %0, %0, 0;" : "+r"(a)); return a; }
---
id: ptx-register-helpers
kind: shim
summary: A PTX register holds bits, which each instruction reads as its own type.
reason: Translated PTX calls these.
file: registers.h
needs: [device-qualifier]
provides:
  [hipport::ptx::joined, hipport::ptx::mov, hipport::ptx::read]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, float x) { asm("mov.b32 %0, %1;" : "=r"(a) : "f"(x)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-integer-helpers
kind: shim
summary: PTX's integer instructions.
reason: Translated PTX calls these.
file: integer.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::add, hipport::ptx::sub, hipport::ptx::mul_lo, hipport::ptx::mul_hi, hipport::ptx::mul_wide,
   hipport::ptx::minimum, hipport::ptx::maximum, hipport::ptx::distance, hipport::ptx::bit_and, hipport::ptx::bit_or,
   hipport::ptx::bit_xor, hipport::ptx::add_with_carry, hipport::ptx::bfe, hipport::ptx::bfi, hipport::ptx::bfind, hipport::ptx::clamp,
   hipport::ptx::clz, hipport::ptx::lop3, hipport::ptx::prmt, hipport::ptx::shl,
   hipport::ptx::shr, hipport::ptx::sub_with_borrow, hipport::ptx::wrap]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a) { asm("bfe.u32 %0, %0, 4, 8;" : "+r"(a)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
