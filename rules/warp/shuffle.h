// A lane that only receives may pass a variable that it never set.
#define HIPPORT_MAYBE_UNSET __attribute__((maybe_undef))

namespace hipport {
namespace detail {

// CUDA overloads its shuffles for these types, so a bool, a char or an enum comes back as an int.
__device__ int overload(int);
__device__ unsigned overload(unsigned);
__device__ long overload(long);
__device__ unsigned long overload(unsigned long);
__device__ long long overload(long long);
__device__ unsigned long long overload(unsigned long long);
__device__ float overload(float);
__device__ double overload(double);

// Half and bfloat16 convert to float, but have overloads of their own.
template <class T, class = typename std::enable_if<!(std::is_class<T>::value && sizeof(T) == 2)>::type>
__device__ auto passed_as(T& value, int) -> decltype(detail::overload(value));
template <class T> __device__ T passed_as(T& value, long);
template <class T> using Passed = decltype(detail::passed_as(*static_cast<T*>(nullptr), 0));

// `value` as the given lane of the caller's warp has it.
template <class T> HIPPORT_DEVICE T read_lane(HIPPORT_MAYBE_UNSET T value, unsigned lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
  for (int& word : words) word = __builtin_amdgcn_ds_bpermute((warp_offset() + lane) * 4, word);
  __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}

// The lane that each kind of shuffle reads, in a warp cut into segments of `width` lanes.
HIPPORT_DEVICE unsigned lane_at(unsigned index, unsigned width) {
  return (lane_id() & ~(width - 1)) | (index & (width - 1));
}
HIPPORT_DEVICE unsigned lane_below(unsigned delta, unsigned width) {
  return (lane_id() & (width - 1)) >= (delta & 31) ? lane_id() - (delta & 31) : lane_id();
}
HIPPORT_DEVICE unsigned lane_unless_past_segment(unsigned lane, unsigned width) {
  return lane <= (lane_id() | (width - 1)) ? lane : lane_id();
}
HIPPORT_DEVICE unsigned lane_above(unsigned delta, unsigned width) {
  return lane_unless_past_segment(lane_id() + (delta & 31), width);
}
HIPPORT_DEVICE unsigned lane_across(unsigned bits, unsigned width) {
  return lane_unless_past_segment(lane_id() ^ (bits & 31), width);
}

}  // namespace detail

// The lanes of a wavefront run in step, so a shuffle has no use for its mask.
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl(unsigned, HIPPORT_MAYBE_UNSET T value, int lane, int width = 32) {
  return detail::read_lane<detail::Passed<T>>(value, detail::lane_at(lane, width));
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_up(unsigned, HIPPORT_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return detail::read_lane<detail::Passed<T>>(value, detail::lane_below(delta, width));
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_down(unsigned, HIPPORT_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return detail::read_lane<detail::Passed<T>>(value, detail::lane_above(delta, width));
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_xor(unsigned, HIPPORT_MAYBE_UNSET T value, int bits, int width = 32) {
  return detail::read_lane<detail::Passed<T>>(value, detail::lane_across(bits, width));
}

}  // namespace hipport
