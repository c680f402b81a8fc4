id: simd-intrinsics
kind: alias
fills-gap: true
summary: Arithmetic on the bytes or halfwords of a word.
reason: HIP lacks it.
layer: hip
names:
  __vabs2: hipport::simd::vabs2
  __vabs4: hipport::simd::vabs4
  __vabsdiffs2: hipport::simd::vabsdiffs2
  __vabsdiffs4: hipport::simd::vabsdiffs4
  __vabsdiffu2: hipport::simd::vabsdiffu2
  __vabsdiffu4: hipport::simd::vabsdiffu4
  __vabsss2: hipport::simd::vabsss2
  __vabsss4: hipport::simd::vabsss4
  __vadd2: hipport::simd::vadd2
  __vadd4: hipport::simd::vadd4
  __vaddss2: hipport::simd::vaddss2
  __vaddss4: hipport::simd::vaddss4
  __vaddus2: hipport::simd::vaddus2
  __vaddus4: hipport::simd::vaddus4
  __vavgs2: hipport::simd::vavgs2
  __vavgs4: hipport::simd::vavgs4
  __vavgu2: hipport::simd::vavgu2
  __vavgu4: hipport::simd::vavgu4
  __vcmpeq2: hipport::simd::vcmpeq2
  __vcmpeq4: hipport::simd::vcmpeq4
  __vcmpges2: hipport::simd::vcmpges2
  __vcmpges4: hipport::simd::vcmpges4
  __vcmpgeu2: hipport::simd::vcmpgeu2
  __vcmpgeu4: hipport::simd::vcmpgeu4
  __vcmpgts2: hipport::simd::vcmpgts2
  __vcmpgts4: hipport::simd::vcmpgts4
  __vcmpgtu2: hipport::simd::vcmpgtu2
  __vcmpgtu4: hipport::simd::vcmpgtu4
  __vcmples2: hipport::simd::vcmples2
  __vcmples4: hipport::simd::vcmples4
  __vcmpleu2: hipport::simd::vcmpleu2
  __vcmpleu4: hipport::simd::vcmpleu4
  __vcmplts2: hipport::simd::vcmplts2
  __vcmplts4: hipport::simd::vcmplts4
  __vcmpltu2: hipport::simd::vcmpltu2
  __vcmpltu4: hipport::simd::vcmpltu4
  __vcmpne2: hipport::simd::vcmpne2
  __vcmpne4: hipport::simd::vcmpne4
  __vhaddu2: hipport::simd::vhaddu2
  __vhaddu4: hipport::simd::vhaddu4
  __vmaxs2: hipport::simd::vmaxs2
  __vmaxs4: hipport::simd::vmaxs4
  __vmaxu2: hipport::simd::vmaxu2
  __vmaxu4: hipport::simd::vmaxu4
  __vmins2: hipport::simd::vmins2
  __vmins4: hipport::simd::vmins4
  __vminu2: hipport::simd::vminu2
  __vminu4: hipport::simd::vminu4
  __vneg2: hipport::simd::vneg2
  __vneg4: hipport::simd::vneg4
  __vnegss2: hipport::simd::vnegss2
  __vnegss4: hipport::simd::vnegss4
  __vsads2: hipport::simd::vsads2
  __vsads4: hipport::simd::vsads4
  __vsadu2: hipport::simd::vsadu2
  __vsadu4: hipport::simd::vsadu4
  __vseteq2: hipport::simd::vseteq2
  __vseteq4: hipport::simd::vseteq4
  __vsetges2: hipport::simd::vsetges2
  __vsetges4: hipport::simd::vsetges4
  __vsetgeu2: hipport::simd::vsetgeu2
  __vsetgeu4: hipport::simd::vsetgeu4
  __vsetgts2: hipport::simd::vsetgts2
  __vsetgts4: hipport::simd::vsetgts4
  __vsetgtu2: hipport::simd::vsetgtu2
  __vsetgtu4: hipport::simd::vsetgtu4
  __vsetles2: hipport::simd::vsetles2
  __vsetles4: hipport::simd::vsetles4
  __vsetleu2: hipport::simd::vsetleu2
  __vsetleu4: hipport::simd::vsetleu4
  __vsetlts2: hipport::simd::vsetlts2
  __vsetlts4: hipport::simd::vsetlts4
  __vsetltu2: hipport::simd::vsetltu2
  __vsetltu4: hipport::simd::vsetltu4
  __vsetne2: hipport::simd::vsetne2
  __vsetne4: hipport::simd::vsetne4
  __vsub2: hipport::simd::vsub2
  __vsub4: hipport::simd::vsub4
  __vsubss2: hipport::simd::vsubss2
  __vsubss4: hipport::simd::vsubss4
  __vsubus2: hipport::simd::vsubus2
  __vsubus4: hipport::simd::vsubus4
examples:
  match: ["__device__ unsigned change(unsigned a, unsigned gain) { return __vabsdiffu4(__vaddus4(a, gain), a); }"]
  ignore: ["unsigned vadd4(unsigned a, unsigned b);"]
---
id: simd-helpers
kind: shim
summary: Packed arithmetic, with its saturation, signs and all-ones comparisons.
reason: The simd-intrinsics rule uses these.
file: simd.h
needs: [device-qualifier]
provides: [hipport::simd]
examples:
  match: ["__device__ unsigned change(unsigned a, unsigned gain) { return __vabsdiffu4(__vaddus4(a, gain), a); }"]
  ignore: ["unsigned vadd4(unsigned a, unsigned b);"]
---
id: dot-intrinsics
kind: alias
fills-gap: true
summary: Dot products of packed integers.
reason: HIP lacks them.
layer: hip
names:
  __dp4a: hipport::dot::dp4a
  __dp2a_lo: hipport::dot::dp2a_lo
  __dp2a_hi: hipport::dot::dp2a_hi
examples:
  match: ["__device__ int dot(char4 a, int b) { return __dp4a(a, a, __dp2a_hi(b, b, 0)); }"]
  ignore: ["int dp4a(int a, int b);"]
---
id: dot-helpers
kind: shim
summary: Dot products of bytes and halfwords.
reason: The dot-intrinsics rule uses these.
file: dot.h
needs: [device-qualifier]
provides: [hipport::dot]
examples:
  match: ["__device__ int dot(char4 a, int b) { return __dp4a(a, a, __dp2a_hi(b, b, 0)); }"]
  ignore: ["int dp4a(int a, int b);"]
---
id: dpx-intrinsics
kind: alias
fills-gap: true
summary: The fused minima and maxima for dynamic programming.
reason: HIP lacks them.
layer: hip
names:
  __viaddmax_s16x2: hipport::dpx::viaddmax_s16x2
  __viaddmax_s16x2_relu: hipport::dpx::viaddmax_s16x2_relu
  __viaddmax_s32: hipport::dpx::viaddmax_s32
  __viaddmax_s32_relu: hipport::dpx::viaddmax_s32_relu
  __viaddmax_u16x2: hipport::dpx::viaddmax_u16x2
  __viaddmax_u32: hipport::dpx::viaddmax_u32
  __viaddmin_s16x2: hipport::dpx::viaddmin_s16x2
  __viaddmin_s16x2_relu: hipport::dpx::viaddmin_s16x2_relu
  __viaddmin_s32: hipport::dpx::viaddmin_s32
  __viaddmin_s32_relu: hipport::dpx::viaddmin_s32_relu
  __viaddmin_u16x2: hipport::dpx::viaddmin_u16x2
  __viaddmin_u32: hipport::dpx::viaddmin_u32
  __vibmax_s16x2: hipport::dpx::vibmax_s16x2
  __vibmax_s32: hipport::dpx::vibmax_s32
  __vibmax_u16x2: hipport::dpx::vibmax_u16x2
  __vibmax_u32: hipport::dpx::vibmax_u32
  __vibmin_s16x2: hipport::dpx::vibmin_s16x2
  __vibmin_s32: hipport::dpx::vibmin_s32
  __vibmin_u16x2: hipport::dpx::vibmin_u16x2
  __vibmin_u32: hipport::dpx::vibmin_u32
  __vimax3_s16x2: hipport::dpx::vimax3_s16x2
  __vimax3_s16x2_relu: hipport::dpx::vimax3_s16x2_relu
  __vimax3_s32: hipport::dpx::vimax3_s32
  __vimax3_s32_relu: hipport::dpx::vimax3_s32_relu
  __vimax3_u16x2: hipport::dpx::vimax3_u16x2
  __vimax3_u32: hipport::dpx::vimax3_u32
  __vimax_s16x2_relu: hipport::dpx::vimax_s16x2_relu
  __vimax_s32_relu: hipport::dpx::vimax_s32_relu
  __vimin3_s16x2: hipport::dpx::vimin3_s16x2
  __vimin3_s16x2_relu: hipport::dpx::vimin3_s16x2_relu
  __vimin3_s32: hipport::dpx::vimin3_s32
  __vimin3_s32_relu: hipport::dpx::vimin3_s32_relu
  __vimin3_u16x2: hipport::dpx::vimin3_u16x2
  __vimin3_u32: hipport::dpx::vimin3_u32
  __vimin_s16x2_relu: hipport::dpx::vimin_s16x2_relu
  __vimin_s32_relu: hipport::dpx::vimin_s32_relu
examples:
  match: ["__device__ int score(int a, int gap, int b) { return __viaddmax_s32_relu(a, gap, b); }"]
  ignore: ["int vimax3(int a, int b, int c);"]
---
id: dpx-helpers
kind: shim
summary: Minima and maxima of three values, or of a sum and a value.
reason: The dpx-intrinsics rule uses these.
file: dynamic-programming.h
provides: [hipport::dpx]
examples:
  match: ["__device__ int score(int a, int gap, int b) { return __viaddmax_s32_relu(a, gap, b); }"]
  ignore: ["int vimax3(int a, int b, int c);"]
