id: ptx-memory
kind: rewrite
summary: Loads and stores of global memory in PTX become C++.
reason: AMD's assembler knows no PTX. Cache hints are dropped, but a load that must see fresh data still does.
ptx-words:
  {b8: uint8_t, u8: uint8_t, s8: int8_t, b16: uint16_t, u16: uint16_t, s16: int16_t, b32: uint32_t,
   u32: uint32_t, s32: int32_t, b64: uint64_t, u64: uint64_t, s64: int64_t, f32: float, f64: double,
   relaxed: __ATOMIC_RELAXED, acquire: __ATOMIC_ACQUIRE, release: __ATOMIC_RELEASE}
ptx:
  "ld{.global|}{.ca|.cs|.lu|}{.nc|}{.L1::evict_first|.L1::evict_last|.L1::no_allocate|}{.L2::64B|.L2::128B|.L2::256B|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT]":
    $D = hipport::ptx::mov<$T>(*hipport::ptx::at<$T>($A, $AT))
  "st{.global|}{.wb|.cg|.cs|.wt|.L1::no_allocate|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    "*hipport::ptx::at<$T>($A, $AT) = hipport::ptx::read<$T>($B)"
  "ld{.global|}{.ca|.cs|.lu|}{.nc|}{.L1::evict_first|.L1::evict_last|.L1::no_allocate|}{.L2::64B|.L2::128B|.L2::256B|}.v2.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$X, $Y}, [$A+$AT]":
    $X = hipport::ptx::mov<$T>(hipport::ptx::at<$T>($A, $AT)[0]), $Y = hipport::ptx::mov<$T>(hipport::ptx::at<$T>($A, $AT)[1])
  "{ld.cg|ld.cv|ld.global.cg|ld.global.cv|ld.volatile|ld.volatile.global}.v2.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$X, $Y}, [$A+$AT]":
    $X = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT) + 0, __ATOMIC_RELAXED), $Y = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT) + 1, __ATOMIC_RELAXED)
  "st{.global|}{.wb|.cg|.cs|.wt|.L1::no_allocate|}.v2.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], {$X, $Y}":
    hipport::ptx::at<$T>($A, $AT)[0] = hipport::ptx::read<$T>($X), hipport::ptx::at<$T>($A, $AT)[1] = hipport::ptx::read<$T>($Y)
  "ld{.global|}{.ca|.cs|.lu|}{.nc|}{.L1::evict_first|.L1::evict_last|.L1::no_allocate|}{.L2::64B|.L2::128B|.L2::256B|}.v4.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$W, $X, $Y, $Z}, [$A+$AT]":
    $W = hipport::ptx::mov<$T>(hipport::ptx::at<$T>($A, $AT)[0]), $X = hipport::ptx::mov<$T>(hipport::ptx::at<$T>($A, $AT)[1]), $Y = hipport::ptx::mov<$T>(hipport::ptx::at<$T>($A, $AT)[2]), $Z = hipport::ptx::mov<$T>(hipport::ptx::at<$T>($A, $AT)[3])
  "{ld.cg|ld.cv|ld.global.cg|ld.global.cv|ld.volatile|ld.volatile.global}.v4.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} {$W, $X, $Y, $Z}, [$A+$AT]":
    $W = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT) + 0, __ATOMIC_RELAXED), $X = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT) + 1, __ATOMIC_RELAXED), $Y = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT) + 2, __ATOMIC_RELAXED), $Z = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT) + 3, __ATOMIC_RELAXED)
  "st{.global|}{.wb|.cg|.cs|.wt|.L1::no_allocate|}.v4.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], {$W, $X, $Y, $Z}":
    hipport::ptx::at<$T>($A, $AT)[0] = hipport::ptx::read<$T>($W), hipport::ptx::at<$T>($A, $AT)[1] = hipport::ptx::read<$T>($X), hipport::ptx::at<$T>($A, $AT)[2] = hipport::ptx::read<$T>($Y), hipport::ptx::at<$T>($A, $AT)[3] = hipport::ptx::read<$T>($Z)
  "ld{.volatile|}{.global|}{.cg|.cv|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT]":
    $D = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT), __ATOMIC_RELAXED)
  "ld.{$ORDER:relaxed|acquire}{.cta|.gpu|.sys}{.global|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} $D, [$A+$AT]":
    $D = hipport::ptx::load(hipport::ptx::at<$T>($A, $AT), $ORDER)
  "st.volatile{.global|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    hipport::ptx::store(hipport::ptx::at<$T>($A, $AT), hipport::ptx::read<$T>($B), __ATOMIC_RELAXED)
  "st.{$ORDER:relaxed|release}{.cta|.gpu|.sys}{.global|}.{$T:b8|u8|s8|b16|u16|s16|b32|u32|s32|b64|u64|s64|f32|f64} [$A+$AT], $B":
    hipport::ptx::store(hipport::ptx::at<$T>($A, $AT), hipport::ptx::read<$T>($B), $ORDER)
  "{prefetch|prefetchu}{.global|}{.L1|.L2} [$A+$AT]": "(void)$A"
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a, const int* p) { asm("ld.global.nc.u32 %0, [%1+4];" : "=r"(a) : "l"(p)); return a; }
      becomes: '*hipport::ptx::at<uint32_t>(p, 4)'
  ignore:
    - |
      __device__ unsigned f(unsigned a) { asm("ld.shared.u32 %0, [%0];" : "+r"(a)); return a; }
---
id: ptx-memory-helpers
kind: shim
summary: PTX's addresses, and its ordered loads and stores.
reason: Translated PTX calls these.
file: memory.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::at, hipport::ptx::load, hipport::ptx::store]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, int* p) { asm("ld.acquire.gpu.u32 %0, [%1];" : "=r"(a) : "l"(p)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
