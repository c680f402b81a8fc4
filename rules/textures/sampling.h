namespace hipport {
namespace texels {

// A texel as it is stored, or a result with a word for each channel.
struct Words { unsigned word[4]; };
#define HIPPORT_OUTLINED __device__ inline __attribute__((noinline))

HIPPORT_DEVICE Words stored(hipport_handle address, unsigned bytes) {
  if (bytes == 1) return {{load<unsigned char>(address)}};
  if (bytes == 2) return {{load<unsigned short>(address)}};
  if (bytes == 4) return {{load<unsigned>(address)}};
  if (bytes == 8) return {{load<unsigned>(address), load<unsigned>(address + 4)}};
  return {{load<unsigned>(address), load<unsigned>(address + 4), load<unsigned>(address + 8), load<unsigned>(address + 12)}};
}

// An sRGB texture's last channel, if it has several, is a plain alpha.
HIPPORT_DEVICE unsigned kind_of(const hipport_texture& texture, unsigned channel) {
  return texture.kind == hipport_srgb && channel && channel + 1 == texture.channels ? (unsigned)hipport_unorm : texture.kind;
}

// One channel as a whole integer, or as a float's bits.
HIPPORT_DEVICE unsigned widened(const hipport_texture& texture, const Words& texel, unsigned channel) {
  if (texture.bits == 32) return channel < 2 ? (channel ? texel.word[1] : texel.word[0]) : channel == 2 ? texel.word[2] : texel.word[3];
  const unsigned kind = kind_of(texture, channel), spare = 32 - texture.bits;
  const unsigned at_top = (unsigned)(((unsigned long long)texel.word[1] << 32 | texel.word[0]) >> channel * texture.bits) << spare;
  if (kind == hipport_signed || kind == hipport_snorm) return (int)at_top >> spare;
  if (kind == hipport_half) return __builtin_bit_cast(unsigned, (float)__builtin_bit_cast(_Float16, (unsigned short)(at_top >> 16)));
  return kind == hipport_srgb ? from_srgb(at_top >> 24) : at_top >> spare;
}

HIPPORT_DEVICE unsigned unfiltered(const hipport_texture& texture, const Words& texel, unsigned channel) {
  if (channel >= texture.channels) return 0;
  const unsigned kind = kind_of(texture, channel), value = widened(texture, texel, channel);
  if (kind == hipport_unorm) return normalized_sum(value << 8, texture.bits, false);
  if (kind == hipport_snorm) return texture.bits == 8 ? ratio(value, 127) : ratio(value, 32767);
  return value;
}

// A gathered texel goes through the filter alone, which widens a signed byte, flushes a denormal and has one NaN.
HIPPORT_DEVICE unsigned gathered(const hipport_texture& texture, const Words& texel, unsigned channel) {
  if (texture.kind == hipport_snorm) return normalized_sum(widened(texture, texel, channel) << 8, texture.bits, true);
  const unsigned value = unfiltered(texture, texel, channel), size = value & 0x7fffffff;
  if (texture.kind != hipport_float && texture.kind != hipport_half) return value;
  return size < 0x800000 ? value - size : size <= 0x7f800000 ? value : texture.kind == hipport_half ? 0x7fffe000 : 0x7fffffff;
}

// These three serve every format and mode. They are not inlined, which keeps a kernel with many fetches small.
HIPPORT_OUTLINED Words read_texel(hipport_handle object, hipport_handle address) {
  const Words texel = stored(address, texel_bytes(record(object)));
  Words result;
#pragma unroll
  for (unsigned channel = 0; channel < 4; channel++) result.word[channel] = unfiltered(record(object), texel, channel);
  return result;
}

HIPPORT_OUTLINED Words gather(hipport_handle object, float x, float y, unsigned channel) {
  const hipport_texture& texture = record(object);
  const Footprint footprint(texture, 0, {2, x, y, 0, 0}, true);
  const unsigned bytes = texel_bytes(texture);
  Words result = {};
#pragma unroll
  for (int i = 0; i < 4; i++) {
    if (channel >= texture.channels) break;
    const Words texel = stored(footprint.address(i < 2 ? 2 + i : 3 - i, 0, bytes), bytes);
    result.word[i] = gathered(texture, texel, channel);
  }
  return result;
}

HIPPORT_OUTLINED Words filter(hipport_handle object, Place place, int level, int next_weight) {
  const hipport_texture& texture = record(object);
  const unsigned bytes = texel_bytes(texture);
  FloatSum sums[4];
#pragma nounroll
  for (int next = 0; next <= (next_weight != 0); next++) {
    const Footprint footprint(texture, level + next, place, texture.is_linear);
#pragma nounroll
    for (int slice = 0; slice <= (place.axes == 3); slice++) {
      Quad quad;
      Words texel[4];
      footprint.weigh(quad, slice, next ? next_weight : 256 - next_weight);
#pragma unroll
      for (int i = 0; i < 4; i++) texel[i] = stored(footprint.address(i, slice, bytes), bytes);
#pragma unroll
      for (unsigned channel = 0; channel < 4; channel++) {
        if (channel >= texture.channels) break;
        const unsigned kind = kind_of(texture, channel);
        for (int i = 0; i < 4; i++) quad.value[i] = widened(texture, texel[i], channel);
        if (kind == hipport_srgb) sums[channel].add_srgb(quad);
        else if (kind != hipport_unorm && kind != hipport_snorm) sums[channel].add(quad, kind != hipport_float);
        else for (int i = 0; i < 4; i++) sums[channel].total += (int)quad.value[i] * quad.weight[i];
      }
    }
  }
  Words result = {};
#pragma unroll
  for (unsigned channel = 0; channel < 4; channel++) {
    if (channel >= texture.channels) break;
    const unsigned kind = kind_of(texture, channel);
    result.word[channel] = kind == hipport_unorm || kind == hipport_snorm
                               ? normalized_sum((int)sums[channel].total, texture.bits, kind == hipport_snorm)
                               : sums[channel].result(kind != hipport_float);
  }
  return result;
}
#undef HIPPORT_OUTLINED

// A result of type T takes the low bytes of as many channels as it has.
template <class T> HIPPORT_DEVICE T narrowed(const Words& words) {
  T value;
  for (unsigned channel = 0; channel < sizeof(T) / sizeof(Channel<T>); channel++)
    __builtin_memcpy((char*)&value + channel * sizeof(Channel<T>), &words.word[channel], sizeof(Channel<T>));
  return value;
}

template <class T> HIPPORT_DEVICE bool is_stored_as(const hipport_texture& texture) {
  static_assert(sizeof(Channel<T>) <= 4 && sizeof(T) <= 4 * sizeof(Channel<T>), "A texture does not give this type");
  return (texture.kind <= hipport_float) & (texture.bits == 8 * sizeof(Channel<T>)) & (texel_bytes(texture) == sizeof(T));
}

template <class T> HIPPORT_DEVICE T texel_at(hipport_handle object, hipport_handle address) {
  return is_stored_as<T>(record(object)) ? load<T>(address) : narrowed<T>(read_texel(object, address));
}

// The commonest filter: floats, in one level.
template <class T> HIPPORT_DEVICE T filter_floats(const hipport_texture& texture, Place place, int level) {
  constexpr int channels = sizeof(T) / sizeof(Channel<T>);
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
  return narrowed<T>(filter(object, place, level, texture.blends_levels ? detail & 255 : 0));
}

template <class T> HIPPORT_DEVICE T fetch(hipport_handle object, unsigned index) {
  const hipport_image& row = record(object).levels[0];
  if (index >= (unsigned)row.size[0]) return narrowed<T>({});
  return texel_at<T>(object, row.texels + (size_t)index * texel_bytes(record(object)));
}

}  // namespace texels
}  // namespace hipport
