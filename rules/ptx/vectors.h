#include <initializer_list>

namespace hipport {
namespace ptx {

// PTX requires a vector to be aligned to its size, which lets it move in one instruction.
template <class T, class... Registers> HIPPORT_DEVICE void load_vector(T* from, Registers&... to) {
  T values[sizeof...(to)], *next = values;
  __builtin_memcpy(values, __builtin_assume_aligned(from, sizeof values), sizeof values);
  (void)std::initializer_list<int>{(to = mov<T>(*next++), 0)...};
}
template <class T, class... Registers> HIPPORT_DEVICE void store_vector(T* to, Registers... from) {
  const T values[] = {read<T>(from)...};
  __builtin_memcpy(__builtin_assume_aligned(to, sizeof values), values, sizeof values);
}

// An ordered access to a vector is one to each element.
template <class T, class... Registers> HIPPORT_DEVICE void load_each(T* from, int order, Registers&... to) {
  (void)std::initializer_list<int>{(to = load(from++, order), 0)...};
}
template <class T, class... Registers> HIPPORT_DEVICE void store_each(T* to, int order, Registers... from) {
  (void)std::initializer_list<int>{(store(to++, read<T>(from), order), 0)...};
}

}  // namespace ptx
}  // namespace hipport
