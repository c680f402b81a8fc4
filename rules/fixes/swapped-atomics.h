#if defined(__HIP_DEVICE_COMPILE__) && !defined(__gfx942__) && !defined(__gfx950__) && !defined(__GFX12__)
// Override: redefines the compiler's atomic builtins, with which HIP's atomics are written.
$TRIED_HIP
namespace hipport {
namespace swapped {

#define HIPPORT_ANYWHERE __attribute__((host, device, always_inline)) inline
// Not in a template, where clang 19 would take the builtin for a host function.
HIPPORT_ANYWHERE bool is_shared(const volatile void* at) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void*)at);
}
#define HIPPORT_SWAPPED(name, native, result)                                                               \
  template <class T, class Operand>                                                                         \
  HIPPORT_ANYWHERE __remove_cv(T) name(T* at, Operand operand, int order, int scope) {                      \
    const __remove_cv(T) value = operand;                                                                   \
    if (is_shared(at)) return native;                                                                       \
    for (__remove_cv(T) old = __hip_atomic_load(at, __ATOMIC_RELAXED, scope);;) {                           \
      const __remove_cv(T) next = result;                                                                   \
      if (next == old && order == __ATOMIC_RELAXED) return old;                                             \
      if (__hip_atomic_compare_exchange_strong(at, &old, next, order, __ATOMIC_RELAXED, scope)) return old; \
    }                                                                                                       \
  }
#define HIPPORT_FETCH(name, result) HIPPORT_SWAPPED(name, __hip_atomic_##name(at, value, order, scope), result)
HIPPORT_FETCH(fetch_min, value < old || old != old ? value : old)
HIPPORT_FETCH(fetch_max, value > old || old != old ? value : old)
HIPPORT_FETCH(fetch_and, old & value)
HIPPORT_FETCH(fetch_or, old | value)
HIPPORT_FETCH(fetch_xor, old ^ value)
HIPPORT_SWAPPED(inc, __builtin_amdgcn_atomic_inc32(at, value, __ATOMIC_SEQ_CST, "workgroup"), old >= value ? 0 : old + 1)
HIPPORT_SWAPPED(dec, __builtin_amdgcn_atomic_dec32(at, value, __ATOMIC_SEQ_CST, "workgroup"), old - 1 >= value ? value : old - 1)
#undef HIPPORT_FETCH
#undef HIPPORT_SWAPPED
#undef HIPPORT_ANYWHERE

}  // namespace swapped
}  // namespace hipport

// HIP's atomics, and those of this header and of ROCm's libraries, are all written with these builtins.
#define __hip_atomic_fetch_min(...) ::hipport::swapped::fetch_min(__VA_ARGS__)
#define __hip_atomic_fetch_max(...) ::hipport::swapped::fetch_max(__VA_ARGS__)
#define __hip_atomic_fetch_and(...) ::hipport::swapped::fetch_and(__VA_ARGS__)
#define __hip_atomic_fetch_or(...) ::hipport::swapped::fetch_or(__VA_ARGS__)
#define __hip_atomic_fetch_xor(...) ::hipport::swapped::fetch_xor(__VA_ARGS__)
#define HIPPORT_SCOPE_NAMED(name) (sizeof(name) == 1 ? __HIP_MEMORY_SCOPE_SYSTEM : __HIP_MEMORY_SCOPE_AGENT)
#define __builtin_amdgcn_atomic_inc32(at, limit, order, scope) ::hipport::swapped::inc(at, limit, order, HIPPORT_SCOPE_NAMED(scope))
#define __builtin_amdgcn_atomic_dec32(at, limit, order, scope) ::hipport::swapped::dec(at, limit, order, HIPPORT_SCOPE_NAMED(scope))
#endif
