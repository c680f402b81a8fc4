namespace hipport {
namespace ptx {

// The strongest order and the widest scope serve for all.
template <class T> struct atomic {
#define HIPPORT_UPDATE(name, builtin)                                            \
  static HIPPORT_DEVICE Register<T> name(T* address, Register<T> operand) {      \
    return builtin(address, operand.value, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_SYSTEM); \
  }
  HIPPORT_UPDATE(add, __hip_atomic_fetch_add) HIPPORT_UPDATE(exch, __hip_atomic_exchange)
  HIPPORT_UPDATE(least, __hip_atomic_fetch_min) HIPPORT_UPDATE(most, __hip_atomic_fetch_max)
  HIPPORT_UPDATE(bit_and, __hip_atomic_fetch_and) HIPPORT_UPDATE(bit_or, __hip_atomic_fetch_or)
  HIPPORT_UPDATE(bit_xor, __hip_atomic_fetch_xor)
#undef HIPPORT_UPDATE
  static HIPPORT_DEVICE Register<T> cas(T* address, Register<T> seen, Register<T> operand) {
    __hip_atomic_compare_exchange_strong(address, &seen.value, operand.value, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
    return seen;
  }
  static HIPPORT_DEVICE Register<T> inc(T* address, T most) { return __builtin_amdgcn_atomic_inc32(address, most, __ATOMIC_ACQ_REL, ""); }
  static HIPPORT_DEVICE Register<T> dec(T* address, T most) { return __builtin_amdgcn_atomic_dec32(address, most, __ATOMIC_ACQ_REL, ""); }
};

}  // namespace ptx
}  // namespace hipport
