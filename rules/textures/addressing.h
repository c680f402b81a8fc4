namespace hipport {
namespace texels {

// Where a fetch looks. `axes` says how many of the coordinates count.
struct Place {
  int axes;
  float x, y, z;
  unsigned layer;
};

// The two texels around a coordinate, and the second one's weight in 256ths. An index of -1 is the border.
struct Span {
  int index[2], weight;
};

// A coordinate in 512ths of a texel, rounded down. A NaN counts as zero.
HIPPORT_DEVICE int position(const hipport_texture& texture, const hipport_image& image, int axis, float at) {
  const int mode = texture.address_mode[axis], bits = image.fraction_bits;
  at = __builtin_fabsf(at) >= __FLT_MIN__ ? at : 0;
  if (!texture.is_normalized) return (int)__builtin_floorf(__builtin_fminf(__builtin_fmaxf(at, -2), 1 << 21) * 512);
  const bool repeats = mode == hipAddressModeWrap || mode == hipAddressModeMirror;
  if (repeats) at = __builtin_fabsf(at) < 1 << 24 ? at - 2 * __builtin_truncf(at * 0.5f) : 0;
  int fixed = (int)__builtin_floorf(__builtin_ldexpf(__builtin_fminf(__builtin_fmaxf(at, -2), 2), bits));
  if (repeats) fixed &= ((mode == hipAddressModeMirror ? 2 : 1) << bits) - 1;
  return (int)((long long)fixed * image.size[axis] >> (bits - 9));
}

// `index` is at most one texel outside the period of a mode that repeats.
HIPPORT_DEVICE int addressed(int index, int size, int mode) {
  if (mode == hipAddressModeBorder) return (unsigned)index < (unsigned)size ? index : -1;
  if (mode == hipAddressModeWrap) return index < 0 ? size - 1 : index < size ? index : 0;
  return clamped(mode == hipAddressModeMirror && index >= size ? 2 * size - 1 - index : index, 0, size - 1);
}

HIPPORT_DEVICE Span span(const hipport_texture& texture, const hipport_image& image, int axis, float at, bool is_linear) {
  const int mode = texture.address_mode[axis], size = image.size[axis], fine = position(texture, image, axis, at);
  const int start = is_linear ? ((fine + 1) >> 1) - 128 : (fine >> 1) & ~255, first = start >> 8;
  const bool is_clamped = mode == hipAddressModeClamp && (unsigned)first >= (unsigned)size - 1;
  return {{addressed(first, size, mode), addressed(first + is_linear, size, mode)}, is_clamped ? 0 : start & 255};
}

// The texels that a fetch reads in one level.
struct Footprint {
  const hipport_texture& texture;
  const hipport_image& image;
  Span x, y, z;

  HIPPORT_DEVICE Footprint(const hipport_texture& from, int level, Place place, bool is_linear)
      : texture(from), image(from.levels[level]) {
    const int layer = (int)::min(place.layer, (unsigned)image.size[2] - 1);
    x = span(texture, image, 0, place.x, is_linear);
    y = place.axes > 1 ? span(texture, image, 1, place.y, is_linear) : Span{{0, 0}, 0};
    z = place.axes > 2 ? span(texture, image, 2, place.z, is_linear) : Span{{layer, layer}, 0};
  }

  // `corner` counts along the first row, and then along the second.
  HIPPORT_DEVICE hipport_handle address(int corner, int slice, unsigned bytes) const {
    const int column = x.index[corner & 1], row = y.index[corner >> 1], depth = slice ? z.index[1] : z.index[0];
    return (column | row | depth) < 0 ? (hipport_handle)texture.border : row_address(image, row, depth) + (size_t)column * bytes;
  }

  HIPPORT_DEVICE void weigh(Quad& quad, int slice, int whole) const {
    const int behind = (whole * z.weight + 127) >> 8, share = slice ? behind : whole - behind;
    share_weight(quad.weight, share, x.weight, y.weight);
    for (int i = 0; i < 4; i++) quad.is_reached[i] = (!(i & 1) || x.weight) && (i < 2 || y.weight) && share;
  }
};

// A direction's two coordinates on a face of a cube, and its length along that face's axis.
HIPPORT_DEVICE float3 on_face(unsigned face, float x, float y, float z) {
  const float sign = face & 1 ? -1.0f : 1.0f;
  return face < 2 ? make_float3(-sign * z, -y, sign * x)
                  : face < 4 ? make_float3(x, sign * z, sign * y) : make_float3(sign * x, -y, sign * z);
}

HIPPORT_DEVICE unsigned face_of(float x, float y, float z) {
  const float along_x = __builtin_fabsf(x), along_y = __builtin_fabsf(y), along_z = __builtin_fabsf(z);
  return along_z >= along_x && along_z >= along_y ? 4 + (z < 0) : along_y >= along_x ? 2 + (y < 0) : x < 0;
}

HIPPORT_DEVICE Place on_cube(const hipport_texture& texture, float x, float y, float z, unsigned layer) {
  const unsigned face = face_of(x, y, z), last = texture.levels[0].size[2] / 6 - 1;
  const float3 at = on_face(face, x, y, z);
  const float scale = at.z > 0 ? 0.5f / at.z : 0;
  return {2, __builtin_fmaf(at.x, scale, 0.5f), __builtin_fmaf(at.y, scale, 0.5f), 0, ::min(layer, last) * 6 + face};
}

// Levels of detail are in 256ths.
HIPPORT_DEVICE int given_level(const hipport_texture& texture, float level) {
  return (level == level ? (int)(__builtin_fminf(__builtin_fmaxf(level, -64), 64) * 256) : 0) + texture.level_bias;
}

HIPPORT_DEVICE float to_ten_bits(float value) { return __builtin_bit_cast(float, __builtin_bit_cast(unsigned, value) & ~0x3fffu); }

// NVIDIA's estimate of a vector's length.
HIPPORT_DEVICE float rough_length(float x, float y, float z) {
  x = to_ten_bits(__builtin_fabsf(x)), y = to_ten_bits(__builtin_fabsf(y)), z = to_ten_bits(__builtin_fabsf(z));
  const float high = __builtin_fmaxf(x, y), low = __builtin_fminf(x, y);
  return __builtin_fmaxf(high, z) + __builtin_fmaxf(low, __builtin_fminf(high, z)) * (11.0f / 32) + __builtin_fminf(low, z) / 4;
}

// The level follows the longest of the two gradients and their diagonals, in texels.
HIPPORT_DEVICE int gradient_level(const hipport_texture& texture, float3 a, float3 b, bool with_diagonals = true) {
  const int* size = texture.levels[0].size;
  a = make_float3(to_ten_bits(a.x * size[0]), to_ten_bits(a.y * size[1]), to_ten_bits(a.z * size[2]));
  b = make_float3(to_ten_bits(b.x * size[0]), to_ten_bits(b.y * size[1]), to_ten_bits(b.z * size[2]));
  const float side = __builtin_fmaxf(rough_length(a.x, a.y, a.z), rough_length(b.x, b.y, b.z));
  const float diagonal = __builtin_fmaxf(rough_length(a.x + b.x, a.y + b.y, a.z + b.z), rough_length(a.x - b.x, a.y - b.y, a.z - b.z));
  const float length = __builtin_fminf(__builtin_fmaxf(__builtin_fmaxf(side, with_diagonals ? diagonal * (11.0f / 16) : 0), 1e-18f), 1e18f);
  const float coarse = __builtin_bit_cast(float, (__builtin_bit_cast(unsigned, length) & ~0x7fffu) | 0x4000);
  return (int)__builtin_floorf(__builtin_log2f(coarse) * 256 + 0.5f) + texture.level_bias;
}

// In 3D, NVIDIA's GPUs find a gradient by taking the step, and read the coarsest level at a huge coordinate.
HIPPORT_DEVICE float step_taken(float at, float step) {
  return at != at ? 0 : __builtin_fabsf(at) > 1e18f ? 1e18f : (at + step) - at;
}
HIPPORT_DEVICE float3 volume_gradient(float x, float y, float z, float4 step) {
  return make_float3(step_taken(x, step.x), step_taken(y, step.y), step_taken(z, step.z));
}

// How far a step moves a direction on its face. Beyond an edge, the next face is unfolded.
HIPPORT_DEVICE float3 cube_gradient(float x, float y, float z, float4 step) {
  const unsigned face = face_of(x, y, z);
  const float3 from = on_face(face, x, y, z), to = on_face(face, x + step.x, y + step.y, z + step.z);
  const float across = __builtin_fabsf(to.x), down = __builtin_fabsf(to.y);
  const float scale = 1 / __builtin_fmaxf(__builtin_fmaxf(across, down), __builtin_fabsf(to.z)), beyond = 1 - to.z * scale;
  const float u = to.x * scale + (across >= down ? __builtin_copysignf(beyond, to.x) : 0);
  const float v = to.y * scale + (across >= down ? 0 : __builtin_copysignf(beyond, to.y));
  return make_float3((u - from.x / from.z) / 2, (v - from.y / from.z) / 2, 0);
}

HIPPORT_DEVICE int cube_level(const hipport_texture& texture, float x, float y, float z, float4 a, float4 b) {
  const unsigned face = face_of(x, y, z);
  const bool stays = face_of(x + a.x, y + a.y, z + a.z) == face && face_of(x + b.x, y + b.y, z + b.z) == face;
  return gradient_level(texture, cube_gradient(x, y, z, a), cube_gradient(x, y, z, b), stays);
}

}  // namespace texels
}  // namespace hipport
