id: ordered-atomics
kind: shim
summary: The __nv_atomic functions, with their memory orders and scopes.
reason: HIP has the same under other names. A cluster's scope becomes the device's.
file: ordered.h
needs: [device-qualifier]
provides:
  [__NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST,
   __nv_atomic_load, __nv_atomic_load_n, __nv_atomic_store, __nv_atomic_store_n, __nv_atomic_exchange, __nv_atomic_exchange_n,
   __nv_atomic_compare_exchange, __nv_atomic_compare_exchange_n, __nv_atomic_thread_fence,
   __nv_atomic_fetch_add, __nv_atomic_fetch_sub, __nv_atomic_fetch_and, __nv_atomic_fetch_or, __nv_atomic_fetch_xor,
   __nv_atomic_fetch_min, __nv_atomic_fetch_max, __nv_atomic_add, __nv_atomic_sub, __nv_atomic_and, __nv_atomic_or,
   __nv_atomic_xor, __nv_atomic_min, __nv_atomic_max]
examples:
  match:
    - |
      __device__ int publish(int* count, unsigned* flag) {
        __nv_atomic_store_n(flag, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
        return __nv_atomic_fetch_add(count, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
      }
  ignore: ["__device__ int count(int* n) { return atomicAdd(n, 1); }"]
---
id: signed-bit-atomics
kind: shim
summary: atomicAnd, atomicOr and atomicXor on a long long. Templates, so that a later HIP's own win.
reason: HIP has only the unsigned forms.
code: |
  #define HIPPORT_SIGNED(name)                                                                  \
    template <int = 0> HIPPORT_DEVICE long long name(long long* address, long long bits) { \
      return static_cast<long long>(name(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(bits))); \
    }
  HIPPORT_SIGNED(atomicAnd) HIPPORT_SIGNED(atomicOr) HIPPORT_SIGNED(atomicXor)
  #undef HIPPORT_SIGNED
needs: [device-qualifier]
provides: [atomicAnd, atomicOr, atomicXor]
examples:
  match: ["__device__ long long mark(long long* bits) { return atomicOr(bits, 4LL); }"]
  ignore: ["__device__ int count(int* n) { return atomicAdd(n, 1); }"]
