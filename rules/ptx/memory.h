namespace hipport {
namespace ptx {

template <class T> HIPPORT_DEVICE T* at(Register<uint64_t> address, int64_t offset) {
  return reinterpret_cast<T*>(address.value + offset);
}

template <class T> HIPPORT_DEVICE T* shared_at(Register<uint32_t> address, int32_t offset) {
  return static_cast<T*>(__cvta_shared_to_generic(address.value + offset));
}

// The last operand is how many bytes to read, or a predicate that says to read none.
template <class Count> HIPPORT_DEVICE void copy(char* to, const char* from, unsigned bytes, Count count) {
  const unsigned wanted = std::is_same<Count, bool>::value ? (count ? 0 : bytes) : unsigned(count);
  if (bytes == 16 && wanted == 16) __builtin_memcpy(__builtin_assume_aligned(to, 16), __builtin_assume_aligned(from, 16), 16);
  else if (wanted == bytes) __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), bytes);
  else if (wanted == 0) __builtin_memset(__builtin_assume_aligned(to, 4), 0, bytes);
  else for (unsigned n = 0; n < bytes; ++n) to[n] = n < wanted ? from[n] : 0;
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
