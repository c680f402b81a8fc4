namespace hipport {
namespace ptx {

template <class T> HIPPORT_DEVICE T* at(Register<uint64_t> address, int64_t offset) {
  return reinterpret_cast<T*>(address.value + offset);
}

// The system's scope covers the narrower ones.
template <class T> HIPPORT_DEVICE Register<T> load(T* from, int order) {
  return __hip_atomic_load(from, order, __HIP_MEMORY_SCOPE_SYSTEM);
}
template <class T> HIPPORT_DEVICE void store(T* to, T value, int order) {
  __hip_atomic_store(to, value, order, __HIP_MEMORY_SCOPE_SYSTEM);
}

}  // namespace ptx
}  // namespace hipport
