id: ptx-memory
kind: rewrite
summary: Loads, stores, atomics and copies in PTX become C++.
reason: AMD's assembler knows no PTX. Cache hints are dropped, but a load that must see fresh data still does.
ptx-words:
  {b8: uint8_t, u8: uint8_t, s8: int8_t, b16: uint16_t, u16: uint16_t, s16: int16_t, b32: uint32_t,
   u32: uint32_t, s32: int32_t, b64: uint64_t, u64: uint64_t, s64: int64_t, f32: float, f64: double,
   relaxed: __ATOMIC_RELAXED, acquire: __ATOMIC_ACQUIRE, release: __ATOMIC_RELEASE,
   "": at, .global: at, .shared: shared_at, ".shared::cta": shared_at, and: bit_and, or: bit_or, xor: bit_xor, min: least, max: most}
ptx:
  "ld{$SPACE:.global|.shared|.shared::cta|}{.ca|.cs|.lu|}{.nc|}{.L1::evict_first|.L1::evict_last|.L1::no_allocate|}{.L2::64B|.L2::128B|.L2::256B|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT]":
    $D = hipport::ptx::mov<$T>(*hipport::ptx::$SPACE<$T>($A, $AT))
  "st{$SPACE:.global|.shared|.shared::cta|}{.wb|.cg|.cs|.wt|.L1::no_allocate|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    "*hipport::ptx::$SPACE<$T>($A, $AT) = hipport::ptx::read<$T>($B)"
  "ld{$SPACE:.global|.shared|.shared::cta|}{.ca|.cs|.lu|}{.nc|}{.L1::evict_first|.L1::evict_last|.L1::no_allocate|}{.L2::64B|.L2::128B|.L2::256B|}.v2.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$X, $Y}, [$A+$AT]":
    $X = hipport::ptx::mov<$T>(hipport::ptx::$SPACE<$T>($A, $AT)[0]), $Y = hipport::ptx::mov<$T>(hipport::ptx::$SPACE<$T>($A, $AT)[1])
  "ld{.volatile|}{$SPACE:.global|.shared|.shared::cta|}{.cg|.cv|}.v2.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$X, $Y}, [$A+$AT]":
    $X = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT) + 0, __ATOMIC_RELAXED), $Y = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT) + 1, __ATOMIC_RELAXED)
  "st{$SPACE:.global|.shared|.shared::cta|}{.wb|.cg|.cs|.wt|.L1::no_allocate|}.v2.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], {$X, $Y}":
    hipport::ptx::$SPACE<$T>($A, $AT)[0] = hipport::ptx::read<$T>($X), hipport::ptx::$SPACE<$T>($A, $AT)[1] = hipport::ptx::read<$T>($Y)
  "ld{$SPACE:.global|.shared|.shared::cta|}{.ca|.cs|.lu|}{.nc|}{.L1::evict_first|.L1::evict_last|.L1::no_allocate|}{.L2::64B|.L2::128B|.L2::256B|}.v4.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$W, $X, $Y, $Z}, [$A+$AT]":
    $W = hipport::ptx::mov<$T>(hipport::ptx::$SPACE<$T>($A, $AT)[0]), $X = hipport::ptx::mov<$T>(hipport::ptx::$SPACE<$T>($A, $AT)[1]), $Y = hipport::ptx::mov<$T>(hipport::ptx::$SPACE<$T>($A, $AT)[2]), $Z = hipport::ptx::mov<$T>(hipport::ptx::$SPACE<$T>($A, $AT)[3])
  "ld{.volatile|}{$SPACE:.global|.shared|.shared::cta|}{.cg|.cv|}.v4.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$W, $X, $Y, $Z}, [$A+$AT]":
    $W = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT) + 0, __ATOMIC_RELAXED), $X = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT) + 1, __ATOMIC_RELAXED), $Y = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT) + 2, __ATOMIC_RELAXED), $Z = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT) + 3, __ATOMIC_RELAXED)
  "st{$SPACE:.global|.shared|.shared::cta|}{.wb|.cg|.cs|.wt|.L1::no_allocate|}.v4.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], {$W, $X, $Y, $Z}":
    hipport::ptx::$SPACE<$T>($A, $AT)[0] = hipport::ptx::read<$T>($W), hipport::ptx::$SPACE<$T>($A, $AT)[1] = hipport::ptx::read<$T>($X), hipport::ptx::$SPACE<$T>($A, $AT)[2] = hipport::ptx::read<$T>($Y), hipport::ptx::$SPACE<$T>($A, $AT)[3] = hipport::ptx::read<$T>($Z)
  "ld{.volatile|}{$SPACE:.global|.shared|.shared::cta|}{.cg|.cv|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT]":
    $D = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT), __ATOMIC_RELAXED)
  "ld.{$ORDER:relaxed|acquire}{.cta|.gpu|.sys}{$SPACE:.global|.shared|.shared::cta|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT]":
    $D = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT), $ORDER)
  "st.volatile{$SPACE:.global|.shared|.shared::cta|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    hipport::ptx::store(hipport::ptx::$SPACE<$T>($A, $AT), hipport::ptx::read<$T>($B), __ATOMIC_RELAXED)
  "st.{$ORDER:relaxed|release}{.cta|.gpu|.sys}{$SPACE:.global|.shared|.shared::cta|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    hipport::ptx::store(hipport::ptx::$SPACE<$T>($A, $AT), hipport::ptx::read<$T>($B), $ORDER)
  "{prefetch|prefetchu}{.global|}{.L1|.L2} [$A+$AT]": "(void)$A"
  "atom{.relaxed|.acquire|.release|.acq_rel|}{.cta|.gpu|.sys|}{$SPACE:.global|.shared|.shared::cta|}.{$OP:add|min|max|and|or|xor|exch}.{$T:b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT], $B":
    $D = hipport::ptx::atomic<$T>::$OP(hipport::ptx::$SPACE<$T>($A, $AT), $B)
  "atom{.relaxed|.acquire|.release|.acq_rel|}{.cta|.gpu|.sys|}{$SPACE:.global|.shared|.shared::cta|}.cas.{$T:b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT], $B, $C":
    $D = hipport::ptx::atomic<$T>::cas(hipport::ptx::$SPACE<$T>($A, $AT), $B, $C)
  "red{.relaxed|.acquire|.release|.acq_rel|}{.cta|.gpu|.sys|}{$SPACE:.global|.shared|.shared::cta|}.{$OP:add|min|max|and|or|xor|exch}.{$T:b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    hipport::ptx::atomic<$T>::$OP(hipport::ptx::$SPACE<$T>($A, $AT), $B)
  "cvta{.to|}.global.u64 $D, $A": $D = hipport::ptx::mov<uint64_t>($A)
  "cvta.to.shared.u64 $D, $A": $D = hipport::ptx::mov<uint64_t>(__cvta_generic_to_shared(hipport::ptx::at<char>($A, 0)))
  "cvta.shared.u64 $D, $A": $D = hipport::ptx::mov<uint64_t>(hipport::ptx::shared_at<char>($A, 0))
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a, const int* p) { asm("ld.global.nc.u32 %0, [%1+4];" : "=r"(a) : "l"(p)); return a; }
      becomes: '*hipport::ptx::at<uint32_t>(p, 4)'
  ignore:
    - |
      __device__ unsigned f(unsigned a) { asm("ld.param.u32 %0, [%0];" : "+r"(a)); return a; }
---
id: ptx-memory-helpers
kind: shim
summary: PTX's addresses, and its ordered loads and stores.
reason: Translated PTX calls these.
file: memory.h
needs: [ptx-register-helpers, address-conversions]
provides:
  [hipport::ptx::at, hipport::ptx::shared_at, hipport::ptx::atomic, hipport::ptx::copy, hipport::ptx::load, hipport::ptx::store]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, int* p) { asm("ld.acquire.gpu.u32 %0, [%1];" : "=r"(a) : "l"(p)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
