id: ptx-memory
kind: rewrite
summary: Loads, stores and atomics in PTX become C++.
reason: AMD's assembler knows no PTX. Cache hints are dropped, but a load that must see fresh data still does.
ptx-words:
  {relaxed: __ATOMIC_RELAXED, acquire: __ATOMIC_ACQUIRE, release: __ATOMIC_RELEASE,
   and: bit_and, or: bit_or, xor: bit_xor, min: least, max: most}
ptx-choices:
  $T:
    {b8: uint8_t, u8: uint8_t, s8: int8_t, b16: uint16_t, u16: uint16_t, s16: int16_t, b32: uint32_t,
     u32: uint32_t, s32: int32_t, b64: uint64_t, u64: uint64_t, s64: int64_t, f32: float, f64: double}
  $HALF:
    {f16: hipport::ptx::Float16, f16x2: hipport::ptx::Pair<hipport::ptx::Float16>,
     bf16: hipport::ptx::Bfloat16, bf16x2: hipport::ptx::Pair<hipport::ptx::Bfloat16>}
  $SPACE: {"": at, .global: at, .shared: shared_at, ".shared::cta": shared_at}
  $STEP: {inc: inc, dec: dec}
  # These are dropped. The strongest order and the widest scope serve for all.
  $ORDER: {"": "", .relaxed: "", .acquire: "", .release: "", .acq_rel: ""}
  $SCOPE: {"": "", .cta: "", .cluster: "", .gpu: "", .sys: ""}
  $L1:
    {"": "", ".L1::evict_normal": "", ".L1::evict_unchanged": "", ".L1::evict_first": "", ".L1::evict_last": "",
     ".L1::no_allocate": ""}
  $L2: {"": "", ".L2::cache_hint": "", ".L2::evict_normal": "", ".L2::evict_first": "", ".L2::evict_last": ""}
  $AHEAD: {"": "", ".L2::64B": "", ".L2::128B": "", ".L2::256B": ""}
  $FRESH: {.volatile: "", .cg: "", .cv: "", .volatile.cg: "", .volatile.cv: "", .cg.nc: ""}
ptx:
  "{ld|ldu}{.weak|}$SPACE{.ca|.cs|.lu|}{.nc|}$L1$L2$AHEAD.$T $D, [$A+$AT], $POLICY?":
    $D = hipport::ptx::mov<$T>(*hipport::ptx::$SPACE<$T>($A, $AT))
  "{ld|ldu}{.weak|}$SPACE{.ca|.cs|.lu|}{.nc|}$L1$L2$AHEAD.{v2|v4|v8}.$T {$$$D}, [$A+$AT], $POLICY?":
    hipport::ptx::load_vector(hipport::ptx::$SPACE<$T>($A, $AT), $$$D)
  "ld{.weak|}$SPACE$FRESH$L2$AHEAD.$T $D, [$A+$AT], $POLICY?":
    $D = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT), __ATOMIC_RELAXED)
  "ld{.weak|}$SPACE$FRESH$L2$AHEAD.{v2|v4|v8}.$T {$$$D}, [$A+$AT], $POLICY?":
    hipport::ptx::load_each(hipport::ptx::$SPACE<$T>($A, $AT), __ATOMIC_RELAXED, $$$D)
  "ld{.mmio|}.{$WHEN:relaxed|acquire}$SCOPE$SPACE$L1$L2$AHEAD.$T $D, [$A+$AT], $POLICY?":
    $D = hipport::ptx::load(hipport::ptx::$SPACE<$T>($A, $AT), $WHEN)
  "ld.{$WHEN:relaxed|acquire}$SCOPE$SPACE$L1$L2$AHEAD.{v2|v4|v8}.$T {$$$D}, [$A+$AT], $POLICY?":
    hipport::ptx::load_each(hipport::ptx::$SPACE<$T>($A, $AT), $WHEN, $$$D)

  "st{.weak|}$SPACE{.wb|.cg|.cs|.wt|}$L1$L2.$T [$A+$AT], $B, $POLICY?":
    "*hipport::ptx::$SPACE<$T>($A, $AT) = hipport::ptx::read<$T>($B)"
  "st{.weak|}$SPACE{.wb|.cg|.cs|.wt|}$L1$L2.{v2|v4|v8}.$T [$A+$AT], {$$$B}, $POLICY?":
    hipport::ptx::store_vector(hipport::ptx::$SPACE<$T>($A, $AT), $$$B)
  "st.volatile$SPACE.$T [$A+$AT], $B":
    hipport::ptx::store(hipport::ptx::$SPACE<$T>($A, $AT), hipport::ptx::read<$T>($B), __ATOMIC_RELAXED)
  "st.volatile$SPACE.{v2|v4|v8}.$T [$A+$AT], {$$$B}":
    hipport::ptx::store_each(hipport::ptx::$SPACE<$T>($A, $AT), __ATOMIC_RELAXED, $$$B)
  "st{.mmio|}.{$WHEN:relaxed|release}$SCOPE$SPACE$L1$L2.$T [$A+$AT], $B, $POLICY?":
    hipport::ptx::store(hipport::ptx::$SPACE<$T>($A, $AT), hipport::ptx::read<$T>($B), $WHEN)
  "st.{$WHEN:relaxed|release}$SCOPE$SPACE$L1$L2.{v2|v4|v8}.$T [$A+$AT], {$$$B}, $POLICY?":
    hipport::ptx::store_each(hipport::ptx::$SPACE<$T>($A, $AT), $WHEN, $$$B)

  "atom$ORDER$SCOPE$SPACE.{$OP:add|min|max|and|or|xor|exch}$L2.$T $D, [$A+$AT], $B, $POLICY?":
    $D = hipport::ptx::atomic<$T>::$OP(hipport::ptx::$SPACE<$T>($A, $AT), $B)
  "red$ORDER$SCOPE$SPACE.{$OP:add|min|max|and|or|xor}$L2.$T [$A+$AT], $B, $POLICY?":
    hipport::ptx::atomic<$T>::$OP(hipport::ptx::$SPACE<$T>($A, $AT), $B)
  "atom$ORDER$SCOPE$SPACE.cas.$T $D, [$A+$AT], $B, $C":
    $D = hipport::ptx::atomic<$T>::cas(hipport::ptx::$SPACE<$T>($A, $AT), $B, $C)
  "atom$ORDER$SCOPE$SPACE.$STEP$L2.u32 $D, [$A+$AT], $B, $POLICY?":
    $D = hipport::ptx::atomic<uint32_t>::$STEP(hipport::ptx::$SPACE<uint32_t>($A, $AT), $B)
  "red$ORDER$SCOPE$SPACE.$STEP$L2.u32 [$A+$AT], $B, $POLICY?":
    hipport::ptx::atomic<uint32_t>::$STEP(hipport::ptx::$SPACE<uint32_t>($A, $AT), $B)
  "atom$ORDER$SCOPE$SPACE.add.noftz$L2.$HALF $D, [$A+$AT], $B, $POLICY?":
    $D = hipport::ptx::atomic_sum<$HALF>(hipport::ptx::$SPACE<char>($A, $AT), $B)
  "red$ORDER$SCOPE$SPACE.add.noftz$L2.$HALF [$A+$AT], $B, $POLICY?":
    hipport::ptx::atomic_sum<$HALF>(hipport::ptx::$SPACE<char>($A, $AT), $B)

  "{prefetch|prefetchu}{.global|.local|}{.L1|.L2|.L2::evict_last|.L2::evict_normal} [$A+$AT]": "(void)$A"
  "{applypriority|discard}{.global|}{.L2|.L2::evict_normal} [$A+$AT], $BYTES": "(void)$A"
  "cvta{.to|}.global.u64 $D, $A": $D = hipport::ptx::mov<uint64_t>($A)
  "cvta.to.shared{::cta|}.u64 $D, $A":
    $D = hipport::ptx::mov<uint64_t>(__cvta_generic_to_shared(hipport::ptx::at<char>($A, 0)))
  "cvta.shared{::cta|}.u64 $D, $A": $D = hipport::ptx::mov<uint64_t>(hipport::ptx::shared_at<char>($A, 0))
  "isspacep.shared{::cta|} $P, $A": $P = __isShared(hipport::ptx::at<char>($A, 0))
  "isspacep.global $P, $A": $P = __isGlobal(hipport::ptx::at<char>($A, 0))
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
  [hipport::ptx::at, hipport::ptx::shared_at, hipport::ptx::copy, hipport::ptx::load, hipport::ptx::store]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, int* p) { asm("ld.acquire.gpu.u32 %0, [%1];" : "=r"(a) : "l"(p)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-vector-helpers
kind: shim
summary: PTX's loads and stores of several registers.
reason: Translated PTX calls these.
file: vectors.h
needs: [ptx-memory-helpers]
provides:
  [hipport::ptx::load_each, hipport::ptx::load_vector, hipport::ptx::store_each, hipport::ptx::store_vector]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, int* p) { asm("ld.cg.global.v2.u32 {%0, _}, [%1];" : "+r"(a) : "l"(p)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-atomic-helpers
kind: shim
summary: PTX's atomic instructions.
reason: Translated PTX calls these.
file: atomic.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::atomic]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, int* p) { asm("atom.global.inc.u32 %0, [%1], 7;" : "+r"(a) : "l"(p)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-half-atomic-helper
kind: shim
summary: An atomic sum of 16-bit floats.
reason: Translated PTX calls these.
code: |
  namespace hipport {
  namespace ptx {
  template <class T> HIPPORT_DEVICE detail::Operand<T> atomic_sum(char* address, detail::Operand<T> operand) {
    using Bits = typename detail::Format<T>::Stored;
    Bits* const bits = reinterpret_cast<Bits*>(address);
    Bits seen = load(bits, __ATOMIC_RELAXED).value, expected;
    do {
      expected = seen;
      seen = atomic<Bits>::cas(bits, expected, apply<T>(fadd_rn, expected, operand)).value;
    } while (seen != expected);
    return seen;
  }
  }  // namespace ptx
  }  // namespace hipport
needs: [ptx-atomic-helpers, ptx-memory-helpers, ptx-floating-point-helpers, rn-helpers]
provides:
  [hipport::ptx::atomic_sum]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, int* p) { asm("atom.add.noftz.f16x2 %0, [%1], %0;" : "+r"(a) : "l"(p)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
