static inline int hipport_is_memory(const hipResourceDesc* resource) {
  return resource->resType == hipResourceTypeLinear || resource->resType == hipResourceTypePitch2D;
}

static inline const void* hipport_resource_array(const hipResourceDesc* resource) {
  if (resource->resType == hipResourceTypeArray) return resource->res.array.array;
  return resource->resType == hipResourceTypeMipmappedArray ? resource->res.mipmap.mipmap : NULL;
}

static inline int hipport_place_in_memory(hipport_texture* texture, hipChannelFormatDesc* format) {
  const hipResourceDesc* const resource = &texture->resource;
  const int is_row = resource->resType == hipResourceTypeLinear;
  *format = is_row ? resource->res.linear.desc : resource->res.pitch2D.desc;
  const size_t texel = hipport_larger(hipport_texel_bytes(*format), 1);
  const size_t address = (size_t)(is_row ? resource->res.linear.devPtr : resource->res.pitch2D.devPtr);
  const size_t width = is_row ? resource->res.linear.sizeInBytes / texel : resource->res.pitch2D.width;
  const size_t height = is_row ? 1 : resource->res.pitch2D.height, pitch = is_row ? 0 : resource->res.pitch2D.pitchInBytes;
  const hipport_image image = {address, 0, (unsigned)pitch, {(int)width, (int)height, 1},
                               hipport_fraction_bits(hipport_larger(width, height))};
  texture->levels[0] = image, texture->level_count = 1;
  const int fits = is_row ? width <= 1u << 30 : width <= 131072 && height <= 65536 && pitch == image.pitch;
  return address && address % texel == 0 && pitch % texel == 0 && fits;
}

// `view` may choose some of the array's levels and layers, and another format of the same size.
static inline int hipport_place_in_array(hipport_texture* texture, hipChannelFormatDesc* format,
                                         const hipport_array* array, const struct hipResourceViewDesc* view) {
  const int is_mipmapped = array->mark == hipport_mipmap_mark;
  const unsigned count = is_mipmapped ? array->levels : 1, faces = array->flags & hipArrayCubemap ? 6 : 1;
  const unsigned first = view && is_mipmapped ? view->firstMipmapLevel : 0;
  const unsigned last = view && is_mipmapped ? view->lastMipmapLevel : count - 1;
  if (first > last || last >= count) return 0;
  for (unsigned level = first; level <= last; level++) {
    hipport_image image = array[is_mipmapped ? 1 + level : 0].image;
    if (view && array->flags & hipArrayLayered) {
      if (view->firstLayer > view->lastLayer || view->lastLayer >= (unsigned)image.size[2] / faces) return 0;
      image.texels += view->firstLayer * faces * image.slice_pitch;
      image.size[2] = (int)((view->lastLayer - view->firstLayer + 1) * faces);
    }
    texture->levels[texture->level_count++] = image;
  }
  *format = array->format;
  if (!view) return 1;
  // The formats come in rows of one, two and four channels: six rows of integers, then halves, then floats.
  const unsigned number = (unsigned)view->format - hipResViewFormatUnsignedChar1, row = number / 3;
  if (row > 7) return 0;
  *format = row > 5 ? hipport_format(hipChannelFormatKindFloat, 16 << (row - 6), 1u << number % 3)
                    : hipport_format(row % 2 ? hipChannelFormatKindSigned : hipChannelFormatKindUnsigned, 8 << row / 2,
                                     1u << number % 3);
  return hipport_texel_bytes(*format) == hipport_texel_bytes(array->format);
}

static inline void hipport_set_format(hipport_texture* texture, hipChannelFormatDesc format) {
  texture->bits = (unsigned)format.x, texture->channels = format.w ? 4 : format.y ? 2 : 1;
  if (format.f == hipChannelFormatKindFloat) texture->kind = format.x == 16 ? hipport_half : hipport_float;
  else texture->kind = format.f == hipChannelFormatKindSigned ? hipport_signed : hipport_unsigned;
}

// Says where the texels of the texture's resource are, and what their format is.
static inline hipError_t hipport_place_texels(hipport_texture* texture, const struct hipResourceViewDesc* view) {
  const void* const handle = hipport_resource_array(&texture->resource);
  const hipport_array* const array = texture->resource.resType == hipResourceTypeArray
                                         ? hipport_array_of((hipArray_const_t)handle)
                                         : (const hipport_array*)hipport_record(handle, hipport_mipmap_mark);
  hipChannelFormatDesc format;
  const int is_placed = hipport_is_memory(&texture->resource) ? hipport_place_in_memory(texture, &format)
                                                              : array && hipport_place_in_array(texture, &format, array, view);
  if (!is_placed) return hipport_refuse(hipErrorInvalidValue);
  if (!hipport_texel_bytes(format)) return hipport_refuse(hipErrorInvalidChannelDescriptor);
  hipport_set_format(texture, format);
  return hipSuccess;
}
