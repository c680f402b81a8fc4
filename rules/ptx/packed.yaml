id: ptx-packed
kind: rewrite
summary: PTX on packed bytes and on pairs of 16-bit floats becomes C++.
reason: AMD's assembler knows no PTX.
ptx-words:
  {s32: int8_t, u32: uint8_t, add: "+", sub: "-", mul: "*"}
ptx-choices:
  $FTZ: {.ftz: ", hipport::ptx::ftz", "": ""}
  $LIMIT: {.sat: ", hipport::ptx::sat", .relu: ", hipport::ptx::relu", "": ""}
  $SHORT: {s32: int16_t, u32: uint16_t}
  $BYTES: {lo: "", hi: " >> 16"}
  $T:
    {f16: hipport::ptx::Float16, f16x2: hipport::ptx::Pair<hipport::ptx::Float16>,
     bf16: hipport::ptx::Bfloat16, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>}
ptx:
  "dp4a.{$L:s32|u32}.{$R:s32|u32} $D, $A, $B, $C": $D = hipport::dot::products<$L, $R>($A, $B, $C)
  "dp2a.$BYTES.$SHORT.{$R:s32|u32} $D, $A, $B, $C":
    $D = hipport::dot::products<$SHORT, $R>($A, hipport::ptx::read<uint32_t>($B)$BYTES, $C)
  # AMD GPUs have these instructions too. The other forms compute in 32 bits.
  "{$OP:add|sub|mul}{.rn|}.{f16|f16x2} $D, $A, $B": $D = hipport::ptx::packed(hipport::ptx::halves($A) $OP hipport::ptx::halves($B))
  "fma.rn.{f16|f16x2} $D, $A, $B, $C":
    $D = hipport::ptx::packed(__builtin_elementwise_fma(hipport::ptx::halves($A), hipport::ptx::halves($B), hipport::ptx::halves($C)))
  "fma.rn$FTZ$LIMIT.$T $D, $A, $B, $C": $D = hipport::ptx::apply<$T$FTZ$LIMIT>(hipport::ptx::fused<$T>, $A, $B, $C)
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a, unsigned b) { asm("sub.f16x2 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
      becomes: hipport::ptx::halves(a) - hipport::ptx::halves(b)
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-packed-helpers
kind: shim
summary: A register as two halves, and a float as a bfloat16.
reason: Translated PTX calls these.
code: |
  namespace hipport {
  namespace ptx {
  using Halves = _Float16 __attribute__((ext_vector_type(2)));
  HIPPORT_DEVICE Halves halves(Register<uint32_t> a) { return __builtin_bit_cast(Halves, a.value); }
  HIPPORT_DEVICE uint32_t packed(Halves pair) {
    uint32_t bits = __builtin_bit_cast(uint32_t, pair);
    asm("" : "+v"(bits));  // Keeps the next instruction from being fused with this one.
    return bits;
  }
  HIPPORT_DEVICE uint16_t to_bfloat16(Register<float> a) {
    const uint32_t bits = __builtin_bit_cast(uint32_t, a.value);
    return a.value != a.value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  }  // namespace ptx
  }  // namespace hipport
needs: [ptx-register-helpers]
provides: [hipport::ptx::halves, hipport::ptx::packed, hipport::ptx::to_bfloat16]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, float x) { asm("cvt.rn.bf16x2.f32 %0, %1, %1;" : "=r"(a) : "f"(x)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-fused-helper
kind: shim
summary: A multiply-add of 16-bit floats that rounds once.
reason: Translated PTX calls these.
file: fused.h
needs: [ptx-format-helpers, rn-helpers]
provides:
  [hipport::ptx::fused]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("fma.rn.bf16x2 %0, %0, %1, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
