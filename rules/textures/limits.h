// HIP's own limits stand where its own textures are used.
#if defined(HIPPORT_SOFTWARE_TEXTURES) && !defined(HIPPORT_HARDWARE_TEXTURES)
#define HIPPORT_KEEPS_LIMITS(properties) 0
#else
#define HIPPORT_KEEPS_LIMITS(properties) ((properties)->maxTexture2D[0] > 0)
#endif
#define HIPPORT_SET_LIMIT(member, ...) \
  do { const int limit[] = {__VA_ARGS__}; memcpy(&properties->member, limit, sizeof properties->member); } while (0)
static inline void hipport_texture_limits(hipDeviceProp_t* properties) {
  if (!properties->textureAlignment) properties->textureAlignment = 256;
  if (!properties->texturePitchAlignment) properties->texturePitchAlignment = 256;
  if (!properties->surfaceAlignment) properties->surfaceAlignment = 256;
  if (HIPPORT_KEEPS_LIMITS(properties)) {
    // HIP has pitched textures and gathers, and gives 0 as their limits.
    const int width = properties->maxTexture2D[0], height = properties->maxTexture2D[1];
    if (!properties->maxTexture2DLinear[0]) HIPPORT_SET_LIMIT(maxTexture2DLinear, width, height, 16 * width);
    if (!properties->maxTexture2DGather[0]) HIPPORT_SET_LIMIT(maxTexture2DGather, width, height);
    return;
  }
  HIPPORT_SET_LIMIT(maxTexture1D, 131072);
  HIPPORT_SET_LIMIT(maxTexture1DMipmap, 32768);
  HIPPORT_SET_LIMIT(maxTexture1DLinear, 1 << 30);
  HIPPORT_SET_LIMIT(maxTexture2D, 131072, 65536);
  HIPPORT_SET_LIMIT(maxTexture2DMipmap, 32768, 32768);
  HIPPORT_SET_LIMIT(maxTexture2DLinear, 131072, 65000, 2097120);
  HIPPORT_SET_LIMIT(maxTexture2DGather, 32768, 32768);
  HIPPORT_SET_LIMIT(maxTexture3D, 16384, 16384, 16384);
  HIPPORT_SET_LIMIT(maxTexture3DAlt, 8192, 8192, 32768);
  HIPPORT_SET_LIMIT(maxTextureCubemap, 32768);
  HIPPORT_SET_LIMIT(maxTexture1DLayered, 32768, 2048);
  HIPPORT_SET_LIMIT(maxTexture2DLayered, 32768, 32768, 2048);
  HIPPORT_SET_LIMIT(maxTextureCubemapLayered, 32768, 2046);
  HIPPORT_SET_LIMIT(maxSurface1D, 32768);
  HIPPORT_SET_LIMIT(maxSurface2D, 131072, 65536);
  HIPPORT_SET_LIMIT(maxSurface3D, 16384, 16384, 16384);
  HIPPORT_SET_LIMIT(maxSurface1DLayered, 32768, 2048);
  HIPPORT_SET_LIMIT(maxSurface2DLayered, 32768, 32768, 2048);
  HIPPORT_SET_LIMIT(maxSurfaceCubemap, 32768);
  HIPPORT_SET_LIMIT(maxSurfaceCubemapLayered, 32768, 2046);
}
#undef HIPPORT_SET_LIMIT
#undef HIPPORT_KEEPS_LIMITS
#define HIPPORT_TEXTURE_LIMITS hipport_texture_limits

// HIP's own attributes for these limits. The others are read from the properties already.
static inline hipError_t hipport_texture_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t all;
  const int* limit;
  switch (attribute) {
    case hipDeviceAttributeMaxTexture1DWidth: limit = &all.maxTexture1D; break;
    case hipDeviceAttributeMaxTexture1DLinear: limit = &all.maxTexture1DLinear; break;
    case hipDeviceAttributeMaxTexture2DWidth: limit = all.maxTexture2D; break;
    case hipDeviceAttributeMaxTexture2DHeight: limit = all.maxTexture2D + 1; break;
    case hipDeviceAttributeMaxTexture3DWidth: limit = all.maxTexture3D; break;
    case hipDeviceAttributeMaxTexture3DHeight: limit = all.maxTexture3D + 1; break;
    case hipDeviceAttributeMaxTexture3DDepth: limit = all.maxTexture3D + 2; break;
    default: limit = NULL;
  }
  const int is_alignment = attribute == hipDeviceAttributeTextureAlignment || attribute == hipDeviceAttributeTexturePitchAlignment ||
                           attribute == hipDeviceAttributeSurfaceAlignment;
  if (!value || !(limit || is_alignment)) return hipDeviceGetAttribute(value, attribute, device);
  const hipError_t status = hipGetDeviceProperties(&all, device);
  if (status != hipSuccess) return status;
  hipport_texture_limits(&all);
  *value = limit ? *limit
           : (int)(attribute == hipDeviceAttributeTextureAlignment ? all.textureAlignment
                   : attribute == hipDeviceAttributeSurfaceAlignment ? all.surfaceAlignment : all.texturePitchAlignment);
  return hipSuccess;
}
