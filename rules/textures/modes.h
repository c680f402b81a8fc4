static inline double hipport_clamped(double value, double low, double high) {
  return value > high ? high : value < low ? low : value >= low ? value : 0;
}

// The nearest sRGB byte. Whole powers stand in for the exponent 2.4, so that C programs need no math library.
static inline unsigned hipport_srgb_byte(double linear) {
  unsigned byte = 0;
  for (; byte < 255; byte++) {
    const double edge = (byte + 0.5) / 255, base = (edge + 0.055) / 1.055, cube = base * base * base;
    if (edge <= 0.04045 ? linear < edge / 12.92 : linear * linear * linear * linear * linear < cube * cube * cube * cube) break;
  }
  return byte;
}

// One channel of the border colour in the texture's format, rounded as NVIDIA's GPUs round it.
static inline unsigned hipport_border_channel(const hipport_texture* texture, unsigned channel, float colour) {
  unsigned word;
  memcpy(&word, &colour, sizeof word);
  if (texture->kind == hipport_half) {
    const unsigned sign = word >> 16 & 0x8000, size = word & 0x7fffffff;
    if (size >= 0x7f800000) return sign | (size > 0x7f800000 ? 0x7fff : 0x7c00);
    if (size >= 0x47800000) return sign | 0x7bff;
    return sign | (size >= 0x38800000 ? (size - 0x38000000) >> 13 : (unsigned)((sign ? -colour : colour) * 16777216));
  }
  if (texture->kind < hipport_unorm) return word;
  const int is_signed = texture->kind == hipport_snorm;
  const double value = hipport_clamped(colour, -is_signed, 1);
  if (texture->kind == hipport_srgb && channel < hipport_larger(texture->channels - 1, 1)) return hipport_srgb_byte(value);
  const unsigned bits = texture->bits - (unsigned)is_signed, fixed = (unsigned)((value < 0 ? -value : value) * (16u << bits));
  const unsigned size = (fixed - (fixed >> bits) + 7) >> 4;
  return value < 0 ? 0 - size : size;
}

static inline int hipport_in_256ths(float levels) { return (int)(hipport_clamped(levels, -32, 32) * 256); }

// Works out how the texture is sampled, once its texels are placed.
static inline hipError_t hipport_set_modes(hipport_texture* texture, int is_runtimes) {
  const hipTextureDesc* const how = &texture->sampling;
  const int is_array = texture->resource.resType == hipResourceTypeArray;
  const int is_mipmapped = texture->resource.resType == hipResourceTypeMipmappedArray;
  const hipport_array* const array = (const hipport_array*)((size_t)hipport_resource_array(&texture->resource) - 1);
  const int is_cubemap = (is_array || is_mipmapped) && array->flags & hipArrayCubemap;
  const int is_narrow = texture->kind <= hipport_signed && texture->bits < 32;
  // CUDA's runtime goes by the array's own format, so a view of wider texels as narrow integers always gives floats.
  const int is_narrowed = is_narrow && (is_array || is_mipmapped) && (array->format.x == 32 || array->format.f == hipChannelFormatKindFloat);
  if (how->readMode == hipReadModeNormalizedFloat || (is_narrowed && is_runtimes)) {
    if (!is_narrow) return hipport_refuse(hipErrorInvalidValue);
    if (texture->kind == hipport_signed) texture->kind = hipport_snorm;
    else texture->kind = how->sRGB && texture->bits == 8 ? hipport_srgb : hipport_unorm;
  }
  texture->is_linear = how->filterMode == hipFilterModeLinear;
  if (texture->is_linear && texture->kind <= hipport_signed) return hipport_refuse(hipErrorInvalidValue);
  texture->is_normalized = how->normalizedCoords || texture->level_count > 1 || is_cubemap;
  for (int axis = 0; axis < 3; axis++) {
    const int mode = (int)how->addressMode[axis], repeats = mode == hipAddressModeWrap || mode == hipAddressModeMirror;
    texture->address_mode[axis] = repeats && !how->normalizedCoords && !is_cubemap ? (int)hipAddressModeClamp : mode;
    if (!texture->levels[0].size[axis]) texture->address_mode[axis] = hipAddressModeBorder;
  }
  for (unsigned channel = 0; channel < texture->channels; channel++) {
    const unsigned value = hipport_border_channel(texture, channel, how->borderColor[channel]), at = channel * texture->bits;
    texture->border[at / 32] |= (value & ~0u >> (32 - texture->bits)) << at % 32;
  }
  if (is_mipmapped) {
    texture->blends_levels = how->mipmapFilterMode == hipFilterModeLinear && texture->kind > hipport_signed;
    texture->level_bias = hipport_in_256ths(how->mipmapLevelBias);
    texture->lowest_level = hipport_in_256ths(how->minMipmapLevelClamp);
    texture->highest_level = hipport_in_256ths(how->maxMipmapLevelClamp);
  }
  return hipSuccess;
}
