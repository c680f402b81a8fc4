id: ptx-floating-point
kind: rewrite
summary: Floating-point instructions in PTX become C++.
reason: AMD's assembler knows no PTX. An approximate instruction becomes a function that is at least as accurate.
ptx-words:
  {f32: float, f64: double, ex2: exp2f, lg2: log2f, sin: __sinf, cos: __cosf, tanh: tanhf, sqrt: sqrtf,
   rsqrt: rsqrtf}
ptx:
  "{$OP:ex2|lg2|sin|cos|tanh|sqrt|rsqrt}.approx{.ftz|}.f32 $D, $A":
    $D = hipport::ptx::mov<float>(::$OP(hipport::ptx::read<float>($A)))
  "rcp.approx{.ftz|}.f32 $D, $A": $D = hipport::ptx::mov<float>(1 / hipport::ptx::read<float>($A))
  "div.{approx|full}{.ftz|}.f32 $D, $A, $B":
    $D = hipport::ptx::mov<float>(hipport::ptx::read<float>($A) / hipport::ptx::read<float>($B))
  "rcp.approx.ftz.f64 $D, $A": $D = hipport::ptx::mov<double>(1 / hipport::ptx::read<double>($A))
  "rsqrt.approx{.ftz|}.f64 $D, $A": $D = hipport::ptx::mov<double>(::rsqrt(hipport::ptx::read<double>($A)))
  "{$OP:ex2|tanh}.approx.f16 $D, $A": $D = hipport::ptx::to_half(::$OP(hipport::ptx::from_half($A)))
  "{$OP:ex2|tanh}.approx.f16x2 $D, $A":
    $D = hipport::ptx::joined<uint16_t>(hipport::ptx::to_half(::$OP(hipport::ptx::from_half($A))), hipport::ptx::to_half(::$OP(hipport::ptx::from_half($A >> 16))))
  "{fma|mad}.rn.f32 $D, $A, $B, $C":
    $D = hipport::ptx::mov<float>(hipport::fmaf_rn(hipport::ptx::read<float>($A), hipport::ptx::read<float>($B), hipport::ptx::read<float>($C)))
  "{fma|mad}.rn.f64 $D, $A, $B, $C":
    $D = hipport::ptx::mov<double>(hipport::fma_rn(hipport::ptx::read<double>($A), hipport::ptx::read<double>($B), hipport::ptx::read<double>($C)))
  "{$OP:min|max}.{$T:f32|f64} $D, $A, $B":
    $D = hipport::ptx::mov<$T>(::f$OP(hipport::ptx::read<$T>($A), hipport::ptx::read<$T>($B)))
  "abs.{$T:f32|f64} $D, $A": $D = hipport::ptx::mov<$T>(::fabs(hipport::ptx::read<$T>($A)))
  "neg.{$T:f32|f64} $D, $A": $D = hipport::ptx::mov<$T>(-hipport::ptx::read<$T>($A))
  "add{.rn|}.f32 $D, $A, $B":
    $D = hipport::ptx::mov<float>(hipport::fadd_rn(hipport::ptx::read<float>($A), hipport::ptx::read<float>($B)))
  "add{.rn|}.f64 $D, $A, $B":
    $D = hipport::ptx::mov<double>(hipport::dadd_rn(hipport::ptx::read<double>($A), hipport::ptx::read<double>($B)))
  "sub{.rn|}.f32 $D, $A, $B":
    $D = hipport::ptx::mov<float>(hipport::fsub_rn(hipport::ptx::read<float>($A), hipport::ptx::read<float>($B)))
  "sub{.rn|}.f64 $D, $A, $B":
    $D = hipport::ptx::mov<double>(hipport::dsub_rn(hipport::ptx::read<double>($A), hipport::ptx::read<double>($B)))
  "mul{.rn|}.f32 $D, $A, $B":
    $D = hipport::ptx::mov<float>(hipport::fmul_rn(hipport::ptx::read<float>($A), hipport::ptx::read<float>($B)))
  "mul{.rn|}.f64 $D, $A, $B":
    $D = hipport::ptx::mov<double>(hipport::dmul_rn(hipport::ptx::read<double>($A), hipport::ptx::read<double>($B)))
  "div{.rn|}.f32 $D, $A, $B":
    $D = hipport::ptx::mov<float>(hipport::fdiv_rn(hipport::ptx::read<float>($A), hipport::ptx::read<float>($B)))
  "div{.rn|}.f64 $D, $A, $B":
    $D = hipport::ptx::mov<double>(hipport::ddiv_rn(hipport::ptx::read<double>($A), hipport::ptx::read<double>($B)))
examples:
  match:
    - code: |
        __device__ float f(float x) { asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x)); return x; }
      becomes: '::exp2f('
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
