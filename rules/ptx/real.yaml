id: ptx-floating-point
kind: rewrite
summary: Floating-point instructions in PTX become C++.
reason: AMD's assembler knows no PTX. An approximate instruction becomes a function that is at least as accurate.
ptx-words:
  {f32: float, f64: double, ex2: exp2f, lg2: log2f, sin: __sinf, cos: __cosf, tanh: tanhf, sqrt: sqrtf,
   rsqrt: rsqrtf, abs: magnitude, neg: negated, min: lesser, max: greater}
ptx-choices:
  $FTZ: {.ftz: ", hipport::ptx::ftz", "": ""}
  $SAT: {.sat: ", hipport::ptx::sat", "": ""}
  $NAN: {.NaN: ", hipport::ptx::keep_nan", "": ""}
  $SIGN: {.xorsign.abs: ", hipport::ptx::xorsign", "": ""}
  $BINARY: {add: add, sub: sub, mul: mul, div: div}
  $PRODUCT: {mul: mul, div: div}
  $UNARY: {rcp: rcp, sqrt: sqrt}
  $WAY: {rz: rz, rm: rd, rp: ru}
  $T:
    {f32: float, f64: double, f16: hipport::ptx::Float16, f16x2: hipport::ptx::Pair<hipport::ptx::Float16>,
     bf16: hipport::ptx::Bfloat16, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>}
  $NARROW:
    {f32: float, f16: hipport::ptx::Float16, f16x2: hipport::ptx::Pair<hipport::ptx::Float16>,
     bf16: hipport::ptx::Bfloat16, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>}
ptx:
  "{$OP:$PRODUCT}{.rn|}.ftz$SAT.f32 $D, $A, $B": $D = hipport::ptx::apply_product<float, hipport::ptx::ftz$SAT>(hipport::f$OP_rn, $A, $B)
  "{$OP:$PRODUCT}.$WAY.ftz$SAT.f32 $D, $A, $B":
    $D = hipport::ptx::apply_product<float, hipport::ptx::ftz$SAT>(hipport::rounded::f$OP_$WAY, $A, $B)
  "{fma|mad}.rn.ftz$SAT.f32 $D, $A, $B, $C": $D = hipport::ptx::apply_product<float, hipport::ptx::ftz$SAT>(hipport::fmaf_rn, $A, $B, $C)
  "{fma|mad}.$WAY.ftz$SAT.f32 $D, $A, $B, $C":
    $D = hipport::ptx::apply_product<float, hipport::ptx::ftz$SAT>(hipport::rounded::fmaf_$WAY, $A, $B, $C)
  "rcp.$WAY.ftz.f32 $D, $A": $D = hipport::ptx::apply_product<float, hipport::ptx::ftz>(hipport::rounded::fdiv_$WAY, 1.0f, $A)

  "$BINARY{.rn|}$FTZ$SAT.$NARROW $D, $A, $B": $D = hipport::ptx::apply<$NARROW$FTZ$SAT>(hipport::f$BINARY_rn, $A, $B)
  "$BINARY{.rn|}.f64 $D, $A, $B": $D = hipport::ptx::apply<double>(hipport::d$BINARY_rn, $A, $B)
  "$BINARY.$WAY$FTZ$SAT.f32 $D, $A, $B": $D = hipport::ptx::apply<float$FTZ$SAT>(hipport::rounded::f$BINARY_$WAY, $A, $B)
  "$BINARY.$WAY.f64 $D, $A, $B": $D = hipport::ptx::apply<double>(hipport::rounded::d$BINARY_$WAY, $A, $B)
  "{fma|mad}.rn$SAT.f32 $D, $A, $B, $C": $D = hipport::ptx::apply<float$SAT>(hipport::fmaf_rn, $A, $B, $C)
  "{fma|mad}.rn.f64 $D, $A, $B, $C": $D = hipport::ptx::apply<double>(hipport::fma_rn, $A, $B, $C)
  "{fma|mad}.$WAY$SAT.f32 $D, $A, $B, $C": $D = hipport::ptx::apply<float$SAT>(hipport::rounded::fmaf_$WAY, $A, $B, $C)
  "{fma|mad}.$WAY.f64 $D, $A, $B, $C": $D = hipport::ptx::apply<double>(hipport::rounded::fma_$WAY, $A, $B, $C)
  "$UNARY.rn$FTZ.f32 $D, $A": $D = hipport::ptx::apply<float$FTZ>(hipport::f$UNARY_rn, $A)
  "$UNARY.rn$FTZ.f64 $D, $A": $D = hipport::ptx::apply<double>(hipport::d$UNARY_rn, $A)
  "$UNARY.$WAY$FTZ.f32 $D, $A": $D = hipport::ptx::apply<float$FTZ>(hipport::rounded::f$UNARY_$WAY, $A)
  "$UNARY.$WAY$FTZ.f64 $D, $A": $D = hipport::ptx::apply<double>(hipport::rounded::d$UNARY_$WAY, $A)
  "{$OP:abs|neg}$FTZ.$T $D, $A": $D = hipport::ptx::apply<$T$FTZ>(hipport::ptx::$OP, $A)
  "{$OP:min|max}$FTZ$NAN$SIGN.$T $D, $A, $B": $D = hipport::ptx::$OP<$T$FTZ$NAN$SIGN>($A, $B)
  "copysign.{$REAL:f32|f64} $D, $A, $B":
    $D = hipport::ptx::mov<$REAL>(__builtin_elementwise_copysign(hipport::ptx::read<$REAL>($B), hipport::ptx::read<$REAL>($A)))

  "ex2.approx.ftz.f32 $D, $A": $D = hipport::ptx::mov<float>(__builtin_amdgcn_exp2f(hipport::ptx::read<float>($A)))
  "{$OP:ex2|lg2|sin|cos|tanh|sqrt|rsqrt}.approx$FTZ.$NARROW $D, $A": $D = hipport::ptx::apply<$NARROW$FTZ>(::$OP, $A)
  "rcp.approx$FTZ.{$REAL:f32|f64} $D, $A": $D = hipport::ptx::apply<$REAL$FTZ>(hipport::ptx::reciprocal, $A)
  "rsqrt.approx$FTZ.f64 $D, $A": $D = hipport::ptx::apply<double$FTZ>(::rsqrt, $A)
  "div.{approx|full}$FTZ.f32 $D, $A, $B": $D = hipport::ptx::apply<float$FTZ>(hipport::ptx::ratio, $A, $B)
examples:
  match:
    - code: |
        __device__ float f(float x) { asm("ex2.approx.f32 %0, %0;" : "+f"(x)); return x; }
      becomes: '(::exp2f, x)'
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-format-helpers
kind: shim
summary: PTX's floating-point types, and the qualifiers that change a result.
reason: Translated PTX calls these.
file: formats.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::Bfloat16, hipport::ptx::Float16, hipport::ptx::Pair, hipport::ptx::input, hipport::ptx::output]
examples:
  match:
    - |
      __device__ float f(float x, float y) { asm("slct.ftz.f32.f32 %0, %0, %1, %1;" : "+f"(x) : "f"(y)); return x; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-floating-point-helpers
kind: shim
summary: PTX's floating-point instructions.
reason: Translated PTX calls these.
file: real.h
needs: [ptx-format-helpers]
provides:
  [hipport::ptx::apply, hipport::ptx::apply_product,
   hipport::ptx::greater, hipport::ptx::lesser, hipport::ptx::magnitude, hipport::ptx::negated,
   hipport::ptx::ratio, hipport::ptx::reciprocal]
examples:
  match:
    - |
      __device__ float f(float x, float y) { asm("min.NaN.f32 %0, %0, %1;" : "+f"(x) : "f"(y)); return x; }
  ignore: ["__device__ int plain(int x) { return x; }"]
