enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED, __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST,
};
enum {
  __NV_THREAD_SCOPE_THREAD = __HIP_MEMORY_SCOPE_SINGLETHREAD, __NV_THREAD_SCOPE_BLOCK = __HIP_MEMORY_SCOPE_WORKGROUP,
  __NV_THREAD_SCOPE_CLUSTER = __HIP_MEMORY_SCOPE_AGENT, __NV_THREAD_SCOPE_DEVICE = __HIP_MEMORY_SCOPE_AGENT,
  __NV_THREAD_SCOPE_SYSTEM = __HIP_MEMORY_SCOPE_SYSTEM,
};

#define HIPPORT_ORDERED template <class T, class V = T> HIPPORT_DEVICE
#define HIPPORT_SCOPE int scope = __NV_THREAD_SCOPE_SYSTEM
#define HIPPORT_UPDATE(name)                                                                            \
  HIPPORT_ORDERED T __nv_atomic_fetch_##name(T* at, V value, int order, HIPPORT_SCOPE) {                \
    return __hip_atomic_fetch_##name(at, T(value), order, scope);                                       \
  }                                                                                                     \
  HIPPORT_ORDERED void __nv_atomic_##name(T* at, V value, int order, HIPPORT_SCOPE) {                   \
    __hip_atomic_fetch_##name(at, T(value), order, scope);                                              \
  }
HIPPORT_UPDATE(add) HIPPORT_UPDATE(sub) HIPPORT_UPDATE(and) HIPPORT_UPDATE(or) HIPPORT_UPDATE(xor)
HIPPORT_UPDATE(min) HIPPORT_UPDATE(max)

HIPPORT_ORDERED T __nv_atomic_load_n(const T* at, int order, HIPPORT_SCOPE) { return __hip_atomic_load(at, order, scope); }
HIPPORT_ORDERED void __nv_atomic_load(const T* at, T* into, int order, HIPPORT_SCOPE) { *into = __hip_atomic_load(at, order, scope); }
HIPPORT_ORDERED void __nv_atomic_store_n(T* at, V value, int order, HIPPORT_SCOPE) { __hip_atomic_store(at, T(value), order, scope); }
HIPPORT_ORDERED void __nv_atomic_store(T* at, V* value, int order, HIPPORT_SCOPE) { __hip_atomic_store(at, *value, order, scope); }
HIPPORT_ORDERED T __nv_atomic_exchange_n(T* at, V value, int order, HIPPORT_SCOPE) {
  return __hip_atomic_exchange(at, T(value), order, scope);
}
HIPPORT_ORDERED void __nv_atomic_exchange(T* at, V* value, T* old, int order, HIPPORT_SCOPE) {
  *old = __hip_atomic_exchange(at, *value, order, scope);
}
HIPPORT_ORDERED bool __nv_atomic_compare_exchange_n(T* at, T* seen, V value, bool, int order, int on_failure, HIPPORT_SCOPE) {
  return __hip_atomic_compare_exchange_strong(at, seen, T(value), order, on_failure, scope);
}
HIPPORT_ORDERED bool __nv_atomic_compare_exchange(T* at, T* seen, V* value, bool, int order, int on_failure, HIPPORT_SCOPE) {
  return __hip_atomic_compare_exchange_strong(at, seen, *value, order, on_failure, scope);
}
HIPPORT_DEVICE void __nv_atomic_thread_fence(int, HIPPORT_SCOPE) {
  if (scope == __NV_THREAD_SCOPE_SYSTEM) __threadfence_system();
  else if (scope == __NV_THREAD_SCOPE_DEVICE) __threadfence();
  else __threadfence_block();
}
#undef HIPPORT_UPDATE
#undef HIPPORT_SCOPE
#undef HIPPORT_ORDERED
