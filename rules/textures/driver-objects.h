static inline hipResourceDesc hipport_runtime_resource(const HIP_RESOURCE_DESC* given) {
  hipResourceDesc made;
  memset(&made, 0, sizeof made);
  made.resType = (hipResourceType)given->resType;
  if (made.resType == hipResourceTypeArray) made.res.array.array = given->res.array.hArray;
  if (made.resType == hipResourceTypeMipmappedArray) made.res.mipmap.mipmap = given->res.mipmap.hMipmappedArray;
  if (made.resType == hipResourceTypeLinear) {
    made.res.linear.devPtr = given->res.linear.devPtr, made.res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    made.res.linear.desc = hipport_runtime_format(given->res.linear.format, given->res.linear.numChannels);
  }
  if (made.resType == hipResourceTypePitch2D) {
    made.res.pitch2D.devPtr = given->res.pitch2D.devPtr, made.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    made.res.pitch2D.width = given->res.pitch2D.width, made.res.pitch2D.height = given->res.pitch2D.height;
    made.res.pitch2D.desc = hipport_runtime_format(given->res.pitch2D.format, given->res.pitch2D.numChannels);
  }
  return made;
}

static inline hipError_t hipport_driver_resource(HIP_RESOURCE_DESC* made, const hipResourceDesc* given) {
  if (!made) return hipport_refuse(hipErrorInvalidValue);
  memset(made, 0, sizeof *made);
  made->resType = (HIPresourcetype)given->resType;
  if (given->resType == hipResourceTypeArray) made->res.array.hArray = given->res.array.array;
  if (given->resType == hipResourceTypeMipmappedArray) made->res.mipmap.hMipmappedArray = given->res.mipmap.mipmap;
  if (given->resType == hipResourceTypeLinear) {
    made->res.linear.devPtr = given->res.linear.devPtr, made->res.linear.sizeInBytes = given->res.linear.sizeInBytes;
    hipport_driver_format(&made->res.linear.format, &made->res.linear.numChannels, given->res.linear.desc);
  }
  if (given->resType == hipResourceTypePitch2D) {
    made->res.pitch2D.devPtr = given->res.pitch2D.devPtr, made->res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
    made->res.pitch2D.width = given->res.pitch2D.width, made->res.pitch2D.height = given->res.pitch2D.height;
    hipport_driver_format(&made->res.pitch2D.format, &made->res.pitch2D.numChannels, given->res.pitch2D.desc);
  }
  return hipSuccess;
}

// The members that the two APIs' descriptions have in common.
#define HIPPORT_COPY_SAMPLING(to, from, AddressMode, FilterMode)                                                    \
  for (int axis = 0; axis < 3; axis++) (to)->addressMode[axis] = (AddressMode)(from)->addressMode[axis];            \
  (to)->filterMode = (FilterMode)(from)->filterMode, (to)->mipmapFilterMode = (FilterMode)(from)->mipmapFilterMode; \
  (to)->maxAnisotropy = (from)->maxAnisotropy, (to)->mipmapLevelBias = (from)->mipmapLevelBias;                     \
  (to)->minMipmapLevelClamp = (from)->minMipmapLevelClamp, (to)->maxMipmapLevelClamp = (from)->maxMipmapLevelClamp; \
  memcpy((to)->borderColor, (from)->borderColor, sizeof (to)->borderColor)

static inline hipError_t cuTexObjectCreate(hipport_handle* object, const HIP_RESOURCE_DESC* source,
                                           const HIP_TEXTURE_DESC* given, const HIP_RESOURCE_VIEW_DESC* given_view) {
  if (!source || !given) return hipport_refuse(hipErrorInvalidValue);
  hipport_texture texture;
  memset(&texture, 0, sizeof texture);
  texture.resource = hipport_runtime_resource(source);
  if (hipport_is_hip_array(&texture.resource))
    return hipTexObjectCreate((hipTextureObject_t*)object, source, given, given_view);
  // The driver's view begins with the same members as the runtime's.
  const struct hipResourceViewDesc* const view = given_view ? &texture.view : NULL;
  if (given_view) memcpy(&texture.view, given_view, sizeof texture.view);
  HIPPORT_TRY(hipport_place_texels(&texture, view));
  hipTextureDesc* const how = &texture.sampling;
  HIPPORT_COPY_SAMPLING(how, given, enum hipTextureAddressMode, enum hipTextureFilterMode);
  // The driver reads narrow integers as floats unless it is told not to.
  const int is_promoted = texture.kind <= hipport_signed && texture.bits < 32 && !(given->flags & HIP_TRSF_READ_AS_INTEGER);
  how->readMode = is_promoted ? hipReadModeNormalizedFloat : hipReadModeElementType;
  how->normalizedCoords = (given->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
  how->sRGB = (given->flags & HIP_TRSF_SRGB) != 0;
  if (texture.kind <= hipport_signed && !is_promoted) how->filterMode = hipFilterModePoint;
  return hipport_new_texture(object, &texture.resource, how, view, 0);
}

static inline hipError_t cuTexObjectGetTextureDesc(HIP_TEXTURE_DESC* made, hipport_handle object) {
  if (!(object & 1)) return hipTexObjectGetTextureDesc(made, (hipTextureObject_t)object);
  const hipport_texture* const texture = (const hipport_texture*)hipport_record((void*)object, hipport_texture_mark);
  if (!made || !texture) return hipport_refuse(hipErrorInvalidValue);
  const hipTextureDesc* const how = &texture->sampling;
  memset(made, 0, sizeof *made);
  HIPPORT_COPY_SAMPLING(made, how, HIPaddress_mode, HIPfilter_mode);
  if (texture->kind <= hipport_signed) made->flags |= HIP_TRSF_READ_AS_INTEGER;
  if (how->normalizedCoords) made->flags |= HIP_TRSF_NORMALIZED_COORDINATES;
  if (how->sRGB) made->flags |= HIP_TRSF_SRGB;
  return hipSuccess;
}
#undef HIPPORT_COPY_SAMPLING

static inline hipError_t cuTexObjectGetResourceDesc(HIP_RESOURCE_DESC* source, hipport_handle object) {
  hipResourceDesc resource;
  HIPPORT_TRY(cudaGetTextureObjectResourceDesc(&resource, object));
  return hipport_driver_resource(source, &resource);
}

static inline hipError_t cuTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* made, hipport_handle object) {
  struct hipResourceViewDesc view;
  if (!made) return hipport_refuse(hipErrorInvalidValue);
  HIPPORT_TRY(cudaGetTextureObjectResourceViewDesc(&view, object));
  memcpy(memset(made, 0, sizeof *made), &view, sizeof view);
  return hipSuccess;
}

static inline hipError_t cuTexObjectDestroy(hipport_handle object) { return cudaDestroyTextureObject(object); }
