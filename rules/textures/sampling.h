namespace hipport {
namespace texels {

// A result, with a word for each channel.
struct Words { unsigned word[4]; };

// An sRGB texture's last channel, if it has several, is a plain alpha.
HIPPORT_DEVICE unsigned kind_of(const hipport_texture& texture, unsigned channel) {
  return texture.kind == hipport_srgb && channel && channel + 1 == texture.channels ? (unsigned)hipport_unorm : texture.kind;
}

// The low `bits` of `stored`, as a whole integer.
HIPPORT_DEVICE int extended(unsigned stored, unsigned bits, bool is_signed) {
  stored <<= 32 - bits;
  return is_signed ? (int)stored >> (32 - bits) : stored >> (32 - bits);
}

// One channel of the texel at `address`, as a whole integer or as a float's bits.
HIPPORT_DEVICE unsigned widened(const hipport_texture& texture, hipport_handle address, unsigned channel) {
  if (texture.bits == 32) return load<unsigned>(address + 4 * channel);
  const unsigned kind = kind_of(texture, channel);
  const unsigned short stored = texture.bits == 8 ? load<unsigned char>(address + channel) : load<unsigned short>(address + 2 * channel);
  if (kind == hipport_half) return __builtin_bit_cast(unsigned, (float)__builtin_bit_cast(_Float16, stored));
  return kind == hipport_srgb ? from_srgb(stored) : extended(stored, texture.bits, kind == hipport_signed || kind == hipport_snorm);
}

// The functions that serve every format are not inlined, which keeps a kernel with many fetches small. They do little
// at a time, since a kernel needs as many registers as the largest function that it may call.
#define HIPPORT_OUTLINED __device__ inline __attribute__((noinline))

// A gathered texel goes through the filter alone, which widens a signed byte, flushes a denormal and has one NaN.
HIPPORT_OUTLINED unsigned read_channel(hipport_handle object, hipport_handle address, unsigned channel, bool is_gathered) {
  const hipport_texture& texture = record(object);
  if (channel >= texture.channels) return 0;
  const unsigned kind = kind_of(texture, channel), value = widened(texture, address, channel), size = value & 0x7fffffff;
  if (kind == hipport_snorm && texture.bits == 8 && !is_gathered) return ratio(value, 127);
  if (kind == hipport_unorm || kind == hipport_snorm) return normalized_sum(value << 8, texture.bits, kind == hipport_snorm);
  if (!is_gathered || kind <= hipport_signed) return value;
  return size < 0x800000 ? value - size : size <= 0x7f800000 ? value : kind == hipport_half ? 0x7fffe000 : 0x7fffffff;
}

// A fetch reads a quad in each of one or two slices, in each of one or two levels. `step` counts them.
HIPPORT_DEVICE int steps(Place place, int detail) { return (place.axes == 3 ? 2 : 1) * (detail & 255 ? 2 : 1); }
HIPPORT_DEVICE void find_quad(Quad& quad, hipport_handle (&address)[4], const hipport_texture& texture, Place place, int detail,
                              int step) {
  const int slice = place.axes == 3 ? step & 1 : 0, next = place.axes == 3 ? step >> 1 : step;
  const Footprint footprint(texture, (detail >> 8) + next, place, texture.is_linear);
  footprint.weigh(quad, slice, next ? detail & 255 : 256 - (detail & 255));
  for (int i = 0; i < 4; i++) address[i] = footprint.address(i, slice, texel_bytes(texture));
}

HIPPORT_OUTLINED FloatSum add_channel(FloatSum sum, hipport_handle object, Place place, int detail, int step, unsigned channel) {
  const hipport_texture& texture = record(object);
  Quad quad;
  hipport_handle address[4];
  find_quad(quad, address, texture, place, detail, step);
  for (int i = 0; i < 4; i++) quad.value[i] = widened(texture, address[i], channel);
  if (texture.kind == hipport_srgb) sum.add_srgb(quad);
  else sum.add(quad, texture.kind == hipport_half);
  return sum;
}

HIPPORT_OUTLINED Words add_integers(Words sums, hipport_handle object, Place place, int detail, int step) {
  const hipport_texture& texture = record(object);
  const unsigned bytes = texel_bytes(texture), bits = texture.bits;
  Quad quad;
  hipport_handle address[4];
  unsigned long long texel[4];
  find_quad(quad, address, texture, place, detail, step);
  if (bytes == 1) for (int i = 0; i < 4; i++) texel[i] = load<unsigned char>(address[i]);
  else if (bytes == 2) for (int i = 0; i < 4; i++) texel[i] = load<unsigned short>(address[i]);
  else if (bytes == 4) for (int i = 0; i < 4; i++) texel[i] = load<unsigned>(address[i]);
  else for (int i = 0; i < 4; i++) texel[i] = load<unsigned long long>(address[i]);
  for (int channel = 0; channel < 4; channel++)
    for (int i = 0; i < 4; i++)
      sums.word[channel] += extended(texel[i] >> channel * bits, bits, texture.kind == hipport_snorm) * quad.weight[i];
  return sums;
}

HIPPORT_OUTLINED unsigned rounded(FloatSum sum, bool is_half) { return sum.result(is_half); }
#undef HIPPORT_OUTLINED

HIPPORT_DEVICE Words gather(hipport_handle object, float x, float y, unsigned channel) {
  const Footprint footprint(record(object), 0, {2, x, y, 0, 0}, true);
  Words result;
#pragma unroll
  for (int i = 0; i < 4; i++)
    result.word[i] = read_channel(object, footprint.address(i < 2 ? 2 + i : 3 - i, 0, texel_bytes(record(object))), channel, true);
  return result;
}

template <class T> constexpr unsigned channels_of() { return sizeof(T) / sizeof(Channel<T>); }

// A result of type T takes the low bytes of as many channels as it has.
template <class T> HIPPORT_DEVICE T narrowed(const Words& words) {
  T value;
  for (unsigned channel = 0; channel < channels_of<T>(); channel++)
    __builtin_memcpy((char*)&value + channel * sizeof(Channel<T>), &words.word[channel], sizeof(Channel<T>));
  return value;
}

template <class T> HIPPORT_DEVICE bool is_stored_as(const hipport_texture& texture) {
  static_assert(sizeof(Channel<T>) <= 4 && sizeof(T) <= 4 * sizeof(Channel<T>), "A texture does not give this type");
  return (texture.kind <= hipport_float) & (texture.bits == 8 * sizeof(Channel<T>)) & (texel_bytes(texture) == sizeof(T));
}

template <class T> HIPPORT_DEVICE T texel_at(hipport_handle object, hipport_handle address) {
  if (is_stored_as<T>(record(object))) return load<T>(address);
  Words result;
#pragma unroll
  for (unsigned channel = 0; channel < channels_of<T>(); channel++) result.word[channel] = read_channel(object, address, channel, false);
  return narrowed<T>(result);
}

// The commonest filter: floats, in one level.
template <class T> HIPPORT_DEVICE T filter_floats(const hipport_texture& texture, Place place, int level) {
  constexpr int channels = channels_of<T>();
  const Footprint footprint(texture, level, place, true);
  FloatSum sums[channels];
#pragma unroll
  for (int slice = 0; slice < 2; slice++) {
    if (slice && place.axes < 3) break;
    Quad quad;
    footprint.weigh(quad, slice, 256);
#pragma unroll
    for (int channel = 0; channel < channels; channel++) {
      for (int i = 0; i < 4; i++) quad.value[i] = load<unsigned>(footprint.address(i, slice, sizeof(T)) + 4 * channel);
      sums[channel].add(quad, false);
    }
  }
  Words result;
  for (int channel = 0; channel < channels; channel++) result.word[channel] = sums[channel].result(false);
  return narrowed<T>(result);
}

template <class T> HIPPORT_DEVICE T filter_any(hipport_handle object, Place place, int detail) {
  const hipport_texture& texture = record(object);
  Words result = {};
#pragma nounroll
  for (int step = 0; texture.kind >= hipport_unorm && step < steps(place, detail); step++)
    result = add_integers(result, object, place, detail, step);
#pragma unroll
  for (unsigned channel = 0; channel < channels_of<T>(); channel++) {
    const unsigned kind = kind_of(texture, channel);
    if (kind == hipport_unorm || kind == hipport_snorm) {
      result.word[channel] = normalized_sum(result.word[channel], texture.bits, kind == hipport_snorm);
    } else if (channel < texture.channels) {
      FloatSum sum;
#pragma nounroll
      for (int step = 0; step < steps(place, detail); step++) sum = add_channel(sum, object, place, detail, step, channel);
      result.word[channel] = rounded(sum, kind != hipport_float);
    }
  }
  return narrowed<T>(result);
}

template <class T> HIPPORT_DEVICE T sample(hipport_handle object, Place place, int detail) {
  const hipport_texture& texture = record(object);
#if defined(HIPPORT_HARDWARE_FILTER) && !__HIP_NO_IMAGE_SUPPORT
  if (std::is_same<Channel<T>, float>::value && place.axes == 2 && texture.hardware && sizeof(T) == 4 * texture.channels)
    return ::tex2D<Texel<T>>((hipTextureObject_t)texture.hardware, place.x, place.y);
#endif
  detail = clamped(clamped(detail, texture.lowest_level, texture.highest_level), 0, (texture.level_count - 1) << 8);
  const int level = (detail + (texture.blends_levels ? 0 : 128)) >> 8;
  if (!(texture.is_linear | texture.blends_levels))
    return texel_at<T>(object, Footprint(texture, level, place, false).address(0, 0, texel_bytes(texture)));
  if (std::is_same<Channel<T>, float>::value && is_stored_as<T>(texture) && !texture.blends_levels)
    return filter_floats<T>(texture, place, level);
  return filter_any<T>(object, place, texture.blends_levels ? detail : level << 8);
}

template <class T> HIPPORT_DEVICE T fetch(hipport_handle object, unsigned index) {
  const hipport_image& row = record(object).levels[0];
  if (index >= (unsigned)row.size[0]) return narrowed<T>({});
  return texel_at<T>(object, row.texels + (size_t)index * texel_bytes(record(object)));
}

}  // namespace texels
}  // namespace hipport
