id: ptx-control
kind: rewrite
summary: Special registers, branches, barriers and fences in PTX become C++.
reason: AMD's assembler knows no PTX.
ptx-words:
  {tid: threadIdx, ntid: blockDim, ctaid: blockIdx, nctaid: gridDim, popc: count}
ptx:
  "mov.{u32|s32|b32|u16} $D, %{$REGISTER:tid|ntid|ctaid|nctaid}.{$AXIS:x|y|z}": $D = $REGISTER.$AXIS
  "mov.{u32|s32|b32} $D, %clock": $D = static_cast<uint32_t>(clock64())
  "mov.{u32|s32|b32} $D, %clock_hi": $D = static_cast<uint32_t>(clock64() >> 32)
  "mov.{u64|s64|b64} $D, %clock64": $D = clock64()
  "mov.{u64|s64|b64} $D, %globaltimer": $D = hipport::ptx::nanoseconds()
  "mov.{u32|s32|b32} $D, %globaltimer_lo": $D = static_cast<uint32_t>(hipport::ptx::nanoseconds())
  "mov.{u32|s32|b32} $D, %globaltimer_hi": $D = static_cast<uint32_t>(hipport::ptx::nanoseconds() >> 32)
  "{bar|barrier}{.cta|}.sync{.aligned|} 0": __syncthreads()
  "{bar|barrier}{.cta|}.red.{$OP:popc|and|or}{.aligned|}.{u32|pred} $D, 0, $P": $D = __syncthreads_$OP($P)
  "{membar|fence}{.sc|.acq_rel|.acquire|.release|}.cta": __threadfence_block()
  "{membar|fence}{.sc|.acq_rel|.acquire|.release|}.{gl|gpu|cluster}": __threadfence()
  "{membar|fence}{.sc|.acq_rel|.acquire|.release|}.{sys|proxy.alias}": __threadfence_system()
  "bar.warp.sync $MASK": hipport::syncwarp($MASK)
  "nanosleep.u32 $TIME": hipport::nanosleep($TIME)
  "griddepcontrol.{wait|launch_dependents}": (void)0
  "bra{.uni|} $LABEL": goto $LABEL
  "pragma": (void)0
  "{trap|brkpt}": __builtin_trap()
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a) { asm("membar.gl; mov.u32 %0, %%ctaid.y;" : "=r"(a)); return a; }
      becomes: '__threadfence(), a = blockIdx.y;'
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-empty
kind: rewrite
summary: An empty asm statement keeps its operands in AMD's registers.
reason: The constraints f, d, l and h name NVIDIA's.
ptx:
  "operand.{+|=}{f|d|l|h|r} $X": hipport::ptx::changed($X)
  "operand.{f|d|l|h|r} $X": hipport::ptx::used($X)
examples:
  match:
    - code: |
        __device__ float keep(float x, const double* p) { asm volatile("" : "+f"(x) : "l"(p), "d"(*p)); return x; }
      becomes: hipport::ptx::changed(x)
  ignore:
    - |
      __device__ int keep(int n) { asm volatile("" : "+r"(n)); return n; }
---
id: ptx-empty-helpers
kind: shim
summary: Hide from the optimiser what becomes of a value.
reason: The ptx-empty rule calls these.
code: |
  namespace hipport {
  namespace ptx {
  template <class T> HIPPORT_DEVICE void changed(T& value) { asm volatile("" : "+v"(value) : : "memory"); }
  template <class T> HIPPORT_DEVICE void used(T value) { asm volatile("" : : "v"(value) : "memory"); }
  }  // namespace ptx
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::ptx::changed, hipport::ptx::used]
examples:
  match:
    - |
      __device__ void keep(short n) { asm volatile("" : : "h"(n)); }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-timer-helper
kind: shim
summary: A steady clock in nanoseconds. As on NVIDIA GPUs, only differences of its readings mean anything.
reason: >
  Device code cannot ask for the rate of wall_clock64. LLVM's C library and RCCL both take it to be 25 MHz up to gfx90a,
  and 100 MHz on gfx942. Define HIPPORT_WALL_CLOCK_KHZ if hipDeviceAttributeWallClockRate says otherwise.
code: |
  #if defined(HIPPORT_WALL_CLOCK_KHZ)
  #elif defined(__gfx900__) || defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__)
  #define HIPPORT_WALL_CLOCK_KHZ 25000
  #else
  #define HIPPORT_WALL_CLOCK_KHZ 100000
  #endif
  namespace hipport {
  namespace ptx {
  HIPPORT_DEVICE uint64_t nanoseconds() {
    const uint64_t ticks = wall_clock64(), rate = HIPPORT_WALL_CLOCK_KHZ;
    return 1000000 % rate == 0 ? ticks * (1000000 / rate) : ticks / rate * 1000000 + ticks % rate * 1000000 / rate;
  }
  }  // namespace ptx
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::ptx::nanoseconds]
examples:
  match:
    - |
      __device__ unsigned long long now() { unsigned long long t; asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(t)); return t; }
  ignore: ["__device__ long long now() { return clock64(); }"]
---
id: ptx-macro-helper
kind: shim
summary: Picks the translation for the PTX that macros have assembled.
reason: One asm statement in a macro may stand for several instructions. Text without a translation must not compile.
code: |
  namespace hipport {
  namespace ptx {
  // Where `text` is among the others. Negative if it is not.
  __host__ __device__ constexpr int position(const char*) { return -(1 << 20); }
  template <class... Rest> __host__ __device__ constexpr int position(const char* text, const char* first, Rest... rest) {
    return __builtin_strcmp(text, first) == 0 ? 0 : 1 + position(text, rest...);
  }
  }  // namespace ptx
  }  // namespace hipport
provides: [hipport::ptx::position]
examples:
  match:
    - |
      #define COMBINE(op, a, b) asm(#op ".u32 %0, %0, %1;" : "+r"(a) : "r"(b))
      __device__ unsigned f(unsigned a, unsigned b) {
        COMBINE(add, a, b);
        COMBINE(mul.hi, a, b);
        return a;
      }
  ignore: ["__device__ int plain(int x) { return x; }"]
