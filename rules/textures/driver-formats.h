static inline hipChannelFormatDesc hipport_runtime_format(hipArray_Format format, unsigned channels) {
  if (format == HIP_AD_FORMAT_HALF || format == HIP_AD_FORMAT_FLOAT)
    return hipport_format(hipChannelFormatKindFloat, format == HIP_AD_FORMAT_HALF ? 16 : 32, channels);
  if (format >= HIP_AD_FORMAT_SIGNED_INT8 && format <= HIP_AD_FORMAT_SIGNED_INT32)
    return hipport_format(hipChannelFormatKindSigned, 8 << (format - HIP_AD_FORMAT_SIGNED_INT8), channels);
  if (format >= HIP_AD_FORMAT_UNSIGNED_INT8 && format <= HIP_AD_FORMAT_UNSIGNED_INT32)
    return hipport_format(hipChannelFormatKindUnsigned, 8 << (format - HIP_AD_FORMAT_UNSIGNED_INT8), channels);
  return hipport_format(hipChannelFormatKindNone, 0, 0);
}

static inline void hipport_driver_format(hipArray_Format* format, unsigned* channels, hipChannelFormatDesc given) {
  const int narrowest = given.f == hipChannelFormatKindSigned ? HIP_AD_FORMAT_SIGNED_INT8 : HIP_AD_FORMAT_UNSIGNED_INT8;
  if (given.f != hipChannelFormatKindFloat) *format = (hipArray_Format)(narrowest + given.x / 16);
  else *format = given.x == 16 ? HIP_AD_FORMAT_HALF : HIP_AD_FORMAT_FLOAT;
  *channels = given.w ? 4 : given.y ? 2 : 1;
}
