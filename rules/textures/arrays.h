static inline int hipport_is_array_shape(hipExtent size, unsigned flags) {
  const size_t longest = size.depth ? 32768 : 131072;
  if (!size.width || size.width > longest || size.height > longest || size.depth > 32768) return 0;
  if (flags & hipArrayCubemap)
    return size.width == size.height && (flags & hipArrayLayered ? size.depth && size.depth % 6 == 0 : size.depth == 6);
  return flags & hipArrayLayered ? size.depth != 0 : size.height || !size.depth;
}

static inline size_t hipport_halved(size_t side) { return side > 1 ? side / 2 : side; }

// The first record stands for the whole. If `levels` is not zero, one for each level follows it.
static inline hipError_t hipport_new_array(void** handle, const hipChannelFormatDesc* format, hipExtent size,
                                           unsigned levels, unsigned flags) {
  if (!handle || !format || !hipport_is_array_shape(size, flags)) return hipport_refuse(hipErrorInvalidValue);
  if (!hipport_texel_bytes(*format)) return hipport_refuse(hipErrorInvalidChannelDescriptor);
  const int has_layers = (flags & (hipArrayLayered | hipArrayCubemap)) != 0;
  hipport_array records[1 + hipport_most_levels];
  memset(records, 0, sizeof records);
  size_t bytes = 0, longest = 2;
  unsigned count = 0;
  while (count < hipport_larger(levels, 1) && longest > 1) {
    hipport_array* const level = &records[++count];
    hipport_image* const image = &level->image;
    const size_t row = size.width * hipport_texel_bytes(*format);
    longest = hipport_larger(hipport_larger(size.width, size.height), has_layers ? 0 : size.depth);
    level->mark = hipport_level_mark, level->flags = flags, level->format = *format, level->extent = size;
    image->size[0] = (int)size.width;
    image->size[1] = (int)hipport_larger(size.height, 1);
    image->size[2] = (int)hipport_larger(size.depth, 1);
    image->fraction_bits = hipport_fraction_bits(longest);
    // The rows of a plain 2D array are padded, so that texture hardware can read them too.
    image->pitch = (unsigned)(size.height && !size.depth && !levels ? (row + 255) / 256 * 256 : row);
    image->slice_pitch = image->pitch * (size_t)image->size[1];
    image->texels = bytes;
    bytes += (image->slice_pitch * (size_t)image->size[2] + 15) / 16 * 16;
    size.width = hipport_halved(size.width), size.height = hipport_halved(size.height);
    if (!has_layers) size.depth = hipport_halved(size.depth);
  }
  void* texels;
  HIPPORT_TRY(hipMalloc(&texels, bytes));
  for (unsigned level = 1; level <= count; level++) records[level].image.texels += (size_t)texels;
  records[0] = records[1];
  records[0].mark = levels ? hipport_mipmap_mark : hipport_array_mark, records[0].levels = count;
  const hipError_t status = hipport_new_record(handle, records, sizeof *records * (levels ? 1 + count : 1));
  if (status != hipSuccess) (void)hipFree(texels);
  return status;
}

static inline hipError_t hipport_delete_array(void* handle, unsigned mark) {
  hipport_array* const array = (hipport_array*)hipport_record(handle, mark);
  if (!array) return handle ? hipport_refuse(hipErrorInvalidValue) : hipSuccess;
  HIPPORT_TRY(hipFree((void*)array->image.texels));
  return hipHostFree(array);
}

static inline hipError_t hipport_malloc_3d_array(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent size,
                                                 unsigned flags HIPPORT_DEFAULT(0)) {
  if (hipport_makes_hip_images()) return hipMalloc3DArray(array, format, size, flags);
  return hipport_new_array((void**)array, format, size, 0, flags);
}

static inline hipError_t hipport_malloc_array(hipArray_t* array, const hipChannelFormatDesc* format, size_t width,
                                              size_t height HIPPORT_DEFAULT(0), unsigned flags HIPPORT_DEFAULT(0)) {
  const hipExtent size = {width, height, 0};
  if (hipport_makes_hip_images()) return hipMallocArray(array, format, width, height, flags);
  return hipport_new_array((void**)array, format, size, 0, flags);
}

static inline hipError_t hipport_malloc_mipmap(hipMipmappedArray_t* mipmap, const hipChannelFormatDesc* format,
                                               hipExtent size, unsigned levels, unsigned flags HIPPORT_DEFAULT(0)) {
  if (hipport_makes_hip_images()) return hipMallocMipmappedArray(mipmap, format, size, levels, flags);
  return hipport_new_array((void**)mipmap, format, size, levels ? levels : 1, flags);
}

static inline hipError_t hipport_free_array(hipArray_t array) {
  return array && !hipport_is_own(array) ? hipFreeArray(array) : hipport_delete_array(array, hipport_array_mark);
}

static inline hipError_t hipport_free_mipmap(hipMipmappedArray_t mipmap) {
  if (mipmap && !hipport_is_own(mipmap)) return hipFreeMipmappedArray(mipmap);
  return hipport_delete_array(mipmap, hipport_mipmap_mark);
}

static inline hipError_t hipport_mipmap_level(hipArray_t* array, hipMipmappedArray_const_t mipmap, unsigned level) {
  if (!hipport_is_own(mipmap)) return hipGetMipmappedArrayLevel(array, mipmap, level);
  hipport_array* const whole = (hipport_array*)hipport_record(mipmap, hipport_mipmap_mark);
  if (!array || !whole || level >= whole->levels) return hipport_refuse(hipErrorInvalidValue);
  *array = (hipArray_t)((size_t)(whole + 1 + level) + 1);
  return hipSuccess;
}

static inline hipError_t hipport_array_info(hipChannelFormatDesc* format, hipExtent* size, unsigned* flags,
                                            hipArray_const_t handle) {
  if (!hipport_is_own(handle)) return hipArrayGetInfo(format, size, flags, (hipArray_t)handle);
  const hipport_array* const array = hipport_array_of(handle);
  if (!array) return hipport_refuse(hipErrorInvalidHandle);
  if (format) *format = array->format;
  if (size) *size = array->extent;
  if (flags) *flags = array->flags;
  return hipSuccess;
}

static inline hipError_t hipport_array_format(hipChannelFormatDesc* format, hipArray_const_t array) {
  return hipport_is_own(array) ? hipport_array_info(format, NULL, NULL, array) : hipGetChannelDesc(format, array);
}

#define hipMallocArray hipport_malloc_array
#define hipMalloc3DArray hipport_malloc_3d_array
#define hipMallocMipmappedArray hipport_malloc_mipmap
#define hipFreeArray hipport_free_array
#define hipFreeMipmappedArray hipport_free_mipmap
#define hipGetMipmappedArrayLevel hipport_mipmap_level
#define hipArrayGetInfo hipport_array_info
#define hipGetChannelDesc hipport_array_format
