namespace hipport {

template <int Scope> struct ScopedAtomic {
  // The address alone decides the type, so that the value converts as it does in CUDA.
  template <class T> using Number = typename std::enable_if<std::is_arithmetic<T>::value, T>::type;

  template <class T> static HIPPORT_DEVICE Number<T> add(T* address, Number<T> value) {
    return __hip_atomic_fetch_add(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> sub(T* address, Number<T> value) {
    return __hip_atomic_fetch_sub(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> exchange(T* address, Number<T> value) {
    return __hip_atomic_exchange(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> minimum(T* address, Number<T> value) {
    return __hip_atomic_fetch_min(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> maximum(T* address, Number<T> value) {
    return __hip_atomic_fetch_max(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> bit_and(T* address, Number<T> value) {
    return __hip_atomic_fetch_and(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> bit_or(T* address, Number<T> value) {
    return __hip_atomic_fetch_or(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> bit_xor(T* address, Number<T> value) {
    return __hip_atomic_fetch_xor(address, value, __ATOMIC_RELAXED, Scope);
  }
  template <class T> static HIPPORT_DEVICE Number<T> compare_exchange(T* address, Number<T> seen, Number<T> value) {
    __hip_atomic_compare_exchange_strong(address, &seen, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, Scope);
    return seen;
  }

  static HIPPORT_DEVICE unsigned increment(unsigned* address, unsigned limit) {
    return Scope == __HIP_MEMORY_SCOPE_SYSTEM
               ? __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "")
               : __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "workgroup");
  }
  static HIPPORT_DEVICE unsigned decrement(unsigned* address, unsigned limit) {
    return Scope == __HIP_MEMORY_SCOPE_SYSTEM
               ? __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "")
               : __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "workgroup");
  }

  // CUDA too adds each element on its own.
  static HIPPORT_DEVICE float2 add(float2* address, float2 value) {
    float* elements = reinterpret_cast<float*>(address);
    return make_float2(add(elements, value.x), add(elements + 1, value.y));
  }
  static HIPPORT_DEVICE float4 add(float4* address, float4 value) {
    float* elements = reinterpret_cast<float*>(address);
    return make_float4(add(elements, value.x), add(elements + 1, value.y), add(elements + 2, value.z),
                       add(elements + 3, value.w));
  }
};

using block_atomic = ScopedAtomic<__HIP_MEMORY_SCOPE_WORKGROUP>;
using system_atomic = ScopedAtomic<__HIP_MEMORY_SCOPE_SYSTEM>;

}  // namespace hipport
