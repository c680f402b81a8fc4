// Where there is texture hardware, a kernel may also be given one of HIP's objects, such as one over an OpenGL image.
#if __HIP_NO_IMAGE_SUPPORT
#define HIPPORT_IF_HIP_IMAGES(...)
#else
#define HIPPORT_IF_HIP_IMAGES(...) __VA_ARGS__
#endif
#define HIPPORT_BARE(...) __VA_ARGS__

namespace hipport {
template <class T> using Texel = typename std::conditional<std::is_same<T, signed char>::value, char, T>::type;

namespace texels {

template <class T, class = void> struct ChannelOf { using type = T; };
template <class T> struct ChannelOf<T, decltype(void(sizeof(T::x)))> { using type = decltype(T::x); };
template <class T> using Channel = typename ChannelOf<T>::type;

// The address spaces tell the compiler that a record does not change, and that texels are in global memory.
HIPPORT_DEVICE const hipport_texture& record(hipport_handle object) {
  return *(const hipport_texture*)(const __attribute__((address_space(4))) void*)(object - 1);
}
template <class T> HIPPORT_DEVICE void* memory(hipport_handle address) {
  return __builtin_assume_aligned((void*)(__attribute__((address_space(1))) void*)address, sizeof(Channel<T>));
}
template <class T> HIPPORT_DEVICE T load(hipport_handle address) {
  T value;
  __builtin_memcpy((void*)&value, memory<T>(address), sizeof value);
  return value;
}

HIPPORT_DEVICE unsigned texel_bytes(const hipport_texture& texture) { return texture.bits / 8 * texture.channels; }
HIPPORT_DEVICE int clamped(int value, int low, int high) { return ::max(::min(value, high), low); }
HIPPORT_DEVICE hipport_handle row_address(const hipport_image& image, unsigned y, unsigned z) {
  return image.texels + z * image.slice_pitch + (size_t)y * image.pitch;
}

}  // namespace texels
}  // namespace hipport
