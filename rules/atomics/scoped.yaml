id: scoped-atomic
kind: rewrite
summary: The _block and _system atomics keep their scope.
reason: HIP has no _block atomics, and only some of the _system ones.
names:
  atomicAdd_block: hipport::block_atomic::add
  atomicSub_block: hipport::block_atomic::sub
  atomicExch_block: hipport::block_atomic::exchange
  atomicMin_block: hipport::block_atomic::minimum
  atomicMax_block: hipport::block_atomic::maximum
  atomicInc_block: hipport::block_atomic::increment
  atomicDec_block: hipport::block_atomic::decrement
  atomicCAS_block: hipport::block_atomic::compare_exchange
  atomicAnd_block: hipport::block_atomic::bit_and
  atomicOr_block: hipport::block_atomic::bit_or
  atomicXor_block: hipport::block_atomic::bit_xor
  atomicAdd_system: hipport::system_atomic::add
  atomicSub_system: hipport::system_atomic::sub
  atomicExch_system: hipport::system_atomic::exchange
  atomicMin_system: hipport::system_atomic::minimum
  atomicMax_system: hipport::system_atomic::maximum
  atomicInc_system: hipport::system_atomic::increment
  atomicDec_system: hipport::system_atomic::decrement
  atomicCAS_system: hipport::system_atomic::compare_exchange
  atomicAnd_system: hipport::system_atomic::bit_and
  atomicOr_system: hipport::system_atomic::bit_or
  atomicXor_system: hipport::system_atomic::bit_xor
examples:
  match:
    - code: __device__ void count(float* bin) { atomicAdd_block(bin, 1); }
      becomes: hipport::block_atomic::add(bin, 1);
    - code: __device__ unsigned ticket(unsigned* next) { return atomicInc_system(next, 99); }
      becomes: hipport::system_atomic::increment(next, 99)
    - code: |
        __device__ void atomicAdd_block(float3* sum, float3 v) { atomicAdd_block(&sum->x, v.x); }
        __device__ void both(float3* sum, int* n) { atomicAdd_block(sum, *sum), atomicSub_block(n, 1); }
      alone: true
  ignore:
    - __device__ void count(int* bin) { atomicAdd(bin, 1); }
---
id: scoped-atomic-helpers
kind: shim
summary: Relaxed atomics, as in CUDA, with the scope of a block or of the whole system.
reason: The scoped-atomic rule calls these.
file: scoped.h
needs: [device-qualifier]
provides: [hipport::block_atomic, hipport::system_atomic]
examples:
  match: ["__device__ void lower(long long* least, long long v) { atomicMin_system(least, v); }"]
  ignore: ["__device__ void count(int* bin) { atomicAdd(bin, 1); }"]
