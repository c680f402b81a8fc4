id: turn-helpers
kind: shim
summary: What the macros for locks are made of.
reason: The turn-macros rule uses these.
file: turns.h
needs: [device-qualifier]
examples:
  match: ["__device__ void pass_through(int* lock) { while (atomicExch(lock, 1)) {} atomicExch(lock, 0); }"]
  ignore: ["__device__ int swap_in(int* cell) { return atomicExch(cell, 1); }"]
---
id: turn-macros
kind: shim
summary: The lanes of a wavefront run in step, so they must not wait for each other's locks. Each of these heads a statement.
reason: The fixes of lane-spinlock and warp-spinlock use these. In host code they do nothing.
layer: c++
code: |
  #if defined(__HIP_DEVICE_COMPILE__)
  #define HIPPORT_RECONVERGE if (const ::hipport::Reconverge hipport_join{false}) {} else
  #define HIPPORT_IN_TURN(lanes)                                                             \
    for (::hipport::Turns<lanes> hipport_turns; hipport_turns.waiting; hipport_turns.pass()) \
      if (const ::hipport::Reconverge hipport_join{!hipport_turns.is_mine()}) {} else
  #else
  #define HIPPORT_RECONVERGE
  #define HIPPORT_IN_TURN(lanes)
  #endif
  #define HIPPORT_LANES_IN_TURN HIPPORT_IN_TURN(1)
  #define HIPPORT_WARPS_IN_TURN HIPPORT_IN_TURN(32)
needs: [turn-helpers]
provides: [HIPPORT_LANES_IN_TURN, HIPPORT_WARPS_IN_TURN, HIPPORT_RECONVERGE]
examples:
  match:
    - |
      __device__ void count(int* lock, volatile int* total) {
        while (atomicExch(lock, 1)) {}
        *total = *total + 1;
        atomicExch(lock, 0);
      }
  ignore: ["__device__ void count(int* total) { atomicAdd(total, 1); }"]
---
id: step-barrier
kind: shim
summary: Keeps the compiler from moving memory accesses between the steps of warp-synchronous code. It costs no instruction.
reason: The fixes of warp-synchronous and temp-storage-reuse use this. It is a macro so that host code may hold it too.
layer: c++
code: |
  #if defined(__HIP_DEVICE_COMPILE__)
  #define HIPPORT_SYNCWARP() ::hipport::syncwarp()
  #else
  #define HIPPORT_SYNCWARP() ((void)0)
  #endif
needs: [syncwarp-helper]
provides: [HIPPORT_SYNCWARP]
examples:
  match:
    - |
      __device__ void fold(volatile int* cells, int lane) {
        cells[lane] += cells[lane + 2];
        cells[lane] += cells[lane + 1];
      }
  ignore: ["__device__ void wait() { __syncwarp(); }"]
