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

// Any shuffle can go through the LDS crossbar. The functions after this one are shorter ways for constant
// operands, which the compiler sees once it has unrolled a loop. Every way reads 0 from an inactive lane.
HIPPORT_DEVICE int word_of_lane(int word, unsigned lane) {
  return __builtin_amdgcn_ds_bpermute((warp_offset() + lane) * 4, word);
}

// A move between registers. Lanes outside the chosen rows of 16, or banks of 4 in a row, get `otherwise`.
template <int Control, int Rows = 15, int Banks = 15> HIPPORT_DEVICE int dpp(int word, int otherwise = 0) {
  return __builtin_amdgcn_update_dpp(otherwise, word, Control, Rows, Banks, true);
}

template <int Bit> HIPPORT_DEVICE int flip_lane_bit(int word) {
#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
  if (Bit == 16) return __builtin_amdgcn_permlanex16(word, word, 0x76543210, 0xfedcba98, false, true);
  return dpp<0x160 + Bit>(word);  // row_xmask
#else
  if (Bit == 16) return __builtin_amdgcn_ds_swizzle(word, 16 << 10 | 31);
  if (Bit == 4) return dpp<0x114, 15, 0xa>(word, __builtin_amdgcn_mov_dpp(word, 0x104, 15, 0x5, true));  // row_shr, row_shl
  return dpp<Bit == 8 ? 0x128 : Bit == 2 ? 0x4e : 0xb1>(word);  // row_ror, quad_perm
#endif
}

// All lanes move by Gap. Then the banks at the segment's end, where some lanes keep their word, are done again.
template <bool Up, int Gap> HIPPORT_DEVICE int shift_lanes(int word, unsigned width) {
  constexpr int quad_perm = Gap == 1 ? (Up ? 0x90 : 0xf9) : Gap == 2 ? (Up ? 0x44 : 0xee) : 0xe4;
  constexpr int banks = Gap == 8 ? (Up ? 0x3 : 0xc) : (Up ? 0x1 : 0x8), rows = Up ? 0x5 : 0xa;
  if (width == 16) return dpp<quad_perm, 15, banks>(word, dpp<(Up ? 0x110 : 0x100) + Gap>(word));  // row_shr, row_shl
#if defined(__GFX9__)
  if (Gap == 1) return dpp<quad_perm, rows, banks>(word, dpp<Up ? 0x138 : 0x130>(word));  // wave_shr, wave_shl
#endif
  return dpp<quad_perm, rows, banks>(word, __builtin_amdgcn_ds_swizzle(word, 0xc000 | Up << 10 | Gap << 5));  // rotate
}

HIPPORT_DEVICE int word_at(int word, unsigned index, unsigned width) {
  if (__builtin_constant_p(index) && __builtin_constant_p(width) && width == 32) {
#if defined(__GFX9__)
    if (index == 0) return __builtin_amdgcn_ds_swizzle(word, 0);
    if (index == 31) return __builtin_amdgcn_ds_swizzle(word, 31 << 5);
#else
    if (__builtin_amdgcn_wavefrontsize() == 32) {
      const int theirs = __builtin_amdgcn_readlane(word, index & 31);
      return __builtin_amdgcn_read_exec_lo() >> (index & 31) & 1 ? theirs : 0;
    }
#endif
  }
  return word_of_lane(word, lane_at(index, width));
}
template <bool Up> HIPPORT_DEVICE int word_along(int word, unsigned delta, unsigned width) {
  if (__builtin_constant_p(delta) && __builtin_constant_p(width) && (width == 16 || width == 32)) {
    if (delta == 1) return shift_lanes<Up, 1>(word, width);
    if (delta == 2) return shift_lanes<Up, 2>(word, width);
    if (delta == 4) return shift_lanes<Up, 4>(word, width);
    if (delta == 8) return shift_lanes<Up, 8>(word, width);
    if (delta == 16 && width == 32) return __builtin_amdgcn_ds_swizzle(word, Up ? 15 : 16 << 5 | 15);
  }
  return word_of_lane(word, Up ? lane_below(delta, width) : lane_above(delta, width));
}
HIPPORT_DEVICE int word_across(int word, unsigned bits, unsigned width) {
  if (__builtin_constant_p(bits) && __builtin_constant_p(width) && (bits & (width - 1)) == bits) {
    if (bits == 1) return flip_lane_bit<1>(word);
    if (bits == 2) return flip_lane_bit<2>(word);
    if (bits == 4) return flip_lane_bit<4>(word);
    if (bits == 8) return flip_lane_bit<8>(word);
    if (bits == 16) return flip_lane_bit<16>(word);
  }
  return word_of_lane(word, lane_across(bits, width));
}

template <int (*Move)(int, unsigned, unsigned), class T>
HIPPORT_DEVICE T move_words(HIPPORT_MAYBE_UNSET T value, unsigned operand, unsigned width) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
  for (int& word : words) word = Move(word, operand, width);
  __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}

// `value` as the given lane of the caller's warp has it.
template <class T> HIPPORT_DEVICE T read_lane(HIPPORT_MAYBE_UNSET T value, unsigned lane) {
  return move_words<word_at>(value, lane, 32);
}

}  // namespace detail

// The lanes of a wavefront run in step, so a shuffle has no use for its mask.
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl(unsigned, HIPPORT_MAYBE_UNSET T value, int lane, int width = 32) {
  return detail::move_words<detail::word_at, detail::Passed<T>>(value, lane, width);
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_up(unsigned, HIPPORT_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return detail::move_words<detail::word_along<true>, detail::Passed<T>>(value, delta, width);
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_down(unsigned, HIPPORT_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return detail::move_words<detail::word_along<false>, detail::Passed<T>>(value, delta, width);
}
template <class T>
HIPPORT_DEVICE detail::Passed<T> shfl_xor(unsigned, HIPPORT_MAYBE_UNSET T value, int bits, int width = 32) {
  return detail::move_words<detail::word_across, detail::Passed<T>>(value, bits, width);
}

}  // namespace hipport
