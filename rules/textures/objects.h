// For what HIP may refuse while the port can do without: a refusal must not become the program's last error.
static inline hipport_handle hipport_try_hip_texture(const hipResourceDesc* resource, const hipTextureDesc* how) {
  const hipError_t earlier = hipPeekAtLastError();
  hipTextureObject_t object;
  if (hipCreateTextureObject(&object, resource, how, NULL) == hipSuccess) return (hipport_handle)object;
  if (earlier == hipSuccess) (void)hipGetLastError();
  return 0;
}

// Texture hardware, where there is any, does the bilinear filtering of bytes in 2D.
static inline hipport_handle hipport_hardware_filter(const hipport_texture* texture) {
#if defined(HIPPORT_HARDWARE_FILTER)
  const hipport_image* const image = texture->levels;
  const size_t row = (size_t)image->size[0] * texture->channels;
  const int is_flat = texture->resource.resType != hipResourceTypeMipmappedArray && image->size[1] > 1 && image->size[2] == 1;
  const int is_aligned = image->texels % 256 == 0 && image->pitch == (row + 255) / 256 * 256;
  const int has_border = texture->address_mode[0] == hipAddressModeBorder || texture->address_mode[1] == hipAddressModeBorder;
  if (texture->kind != hipport_unorm || texture->bits != 8 || !texture->is_linear || !is_flat || !is_aligned || has_border ||
      !hipport_has_texture_hardware())
    return 0;
  hipResourceDesc rows;
  hipTextureDesc how;
  memset(&rows, 0, sizeof rows), memset(&how, 0, sizeof how);
  rows.resType = hipResourceTypePitch2D;
  rows.res.pitch2D.devPtr = (void*)image->texels, rows.res.pitch2D.pitchInBytes = image->pitch;
  rows.res.pitch2D.width = (size_t)image->size[0], rows.res.pitch2D.height = (size_t)image->size[1];
  rows.res.pitch2D.desc = hipport_format(hipChannelFormatKindUnsigned, 8, texture->channels);
  how.addressMode[0] = (enum hipTextureAddressMode)texture->address_mode[0];
  how.addressMode[1] = how.addressMode[2] = (enum hipTextureAddressMode)texture->address_mode[1];
  how.filterMode = hipFilterModeLinear, how.readMode = hipReadModeNormalizedFloat;
  how.normalizedCoords = texture->is_normalized;
  return hipport_try_hip_texture(&rows, &how);
#else
  return (void)texture, 0;
#endif
}

static inline int hipport_is_hip_array(const hipResourceDesc* resource) {
  return hipport_resource_array(resource) && !hipport_is_own(hipport_resource_array(resource));
}

static inline hipError_t hipport_new_texture(hipport_handle* object, const hipResourceDesc* resource, const hipTextureDesc* how,
                                             const struct hipResourceViewDesc* view, int is_runtimes) {
  if (!object || !resource || !how) return hipport_refuse(hipErrorInvalidValue);
  if (hipport_is_hip_array(resource)) return hipCreateTextureObject((hipTextureObject_t*)object, resource, how, view);
  if (hipport_is_memory(resource) && hipport_makes_hip_images() && (*object = hipport_try_hip_texture(resource, how)) != 0)
    return hipSuccess;
  hipport_texture texture;
  memset(&texture, 0, sizeof texture);
  texture.mark = hipport_texture_mark, texture.resource = *resource, texture.sampling = *how;
  if (view) texture.view = *view;
  HIPPORT_TRY(hipport_place_texels(&texture, view));
  HIPPORT_TRY(hipport_set_modes(&texture, is_runtimes));
  texture.hardware = hipport_hardware_filter(&texture);
  void* handle;
  HIPPORT_TRY(hipport_new_record(&handle, &texture, sizeof texture));
  *object = (hipport_handle)handle;
  return hipSuccess;
}

static inline hipError_t cudaCreateTextureObject(hipport_handle* object, const hipResourceDesc* resource,
                                                 const hipTextureDesc* how, const struct hipResourceViewDesc* view) {
  return hipport_new_texture(object, resource, how, view, 1);
}

// A surface over one of HIP's arrays still gets a record, which has the size that the boundary modes need.
static inline hipError_t hipport_share_surface(hipport_texture* surface) {
  hipChannelFormatDesc format;
  hipExtent size;
  unsigned flags;
  hipSurfaceObject_t object;
  HIPPORT_TRY(hipArrayGetInfo(&format, &size, &flags, surface->resource.res.array.array));
  HIPPORT_TRY(hipCreateSurfaceObject(&object, &surface->resource));
  hipport_set_format(surface, format);
  surface->levels[0].size[0] = (int)size.width;
  surface->levels[0].size[1] = (int)hipport_larger(size.height, 1);
  surface->levels[0].size[2] = (int)hipport_larger(size.depth, 1);
  surface->hardware = (hipport_handle)object;
  return hipSuccess;
}

static inline hipError_t cudaCreateSurfaceObject(hipport_handle* object, const hipResourceDesc* resource) {
  if (!object || !resource || resource->resType != hipResourceTypeArray) return hipport_refuse(hipErrorInvalidValue);
  const int is_hips = hipport_is_hip_array(resource);
  if (is_hips && HIPPORT_PREFERS_HIP_IMAGES) return hipCreateSurfaceObject((hipSurfaceObject_t*)object, resource);
  hipport_texture surface;
  memset(&surface, 0, sizeof surface);
  surface.mark = hipport_surface_mark, surface.resource = *resource;
  HIPPORT_TRY(is_hips ? hipport_share_surface(&surface) : hipport_place_texels(&surface, NULL));
  void* handle;
  HIPPORT_TRY(hipport_new_record(&handle, &surface, sizeof surface));
  *object = (hipport_handle)handle;
  return hipSuccess;
}

// As in CUDA, destroying an object that is not live succeeds. Freeing the record waits for the kernels that may read it.
static inline hipError_t hipport_destroy_object(hipport_handle object, unsigned mark) {
  hipport_texture* const record = (hipport_texture*)hipport_record((void*)object, mark);
  const hipport_handle hardware = record ? record->hardware : object & 1 ? 0 : object;
  if (record) HIPPORT_TRY(hipHostFree(record));
  if (!hardware) return hipSuccess;
  return mark == hipport_texture_mark ? hipDestroyTextureObject((hipTextureObject_t)hardware)
                                      : hipDestroySurfaceObject((hipSurfaceObject_t)hardware);
}
static inline hipError_t cudaDestroyTextureObject(hipport_handle object) {
  return hipport_destroy_object(object, hipport_texture_mark);
}
static inline hipError_t cudaDestroySurfaceObject(hipport_handle object) {
  return hipport_destroy_object(object, hipport_surface_mark);
}

static inline hipError_t hipport_read_record(void* to, hipport_handle object, unsigned mark, size_t offset, size_t bytes) {
  const char* const record = (const char*)hipport_record((void*)object, mark);
  if (!to || !record) return hipport_refuse(hipErrorInvalidValue);
  memcpy(to, record + offset, bytes);
  return hipSuccess;
}
static inline hipError_t cudaGetTextureObjectResourceDesc(hipResourceDesc* resource, hipport_handle object) {
  if (!(object & 1)) return hipGetTextureObjectResourceDesc(resource, (hipTextureObject_t)object);
  return hipport_read_record(resource, object, hipport_texture_mark, offsetof(hipport_texture, resource), sizeof *resource);
}
static inline hipError_t cudaGetTextureObjectTextureDesc(hipTextureDesc* how, hipport_handle object) {
  if (!(object & 1)) return hipGetTextureObjectTextureDesc(how, (hipTextureObject_t)object);
  return hipport_read_record(how, object, hipport_texture_mark, offsetof(hipport_texture, sampling), sizeof *how);
}
static inline hipError_t cudaGetTextureObjectResourceViewDesc(struct hipResourceViewDesc* view, hipport_handle object) {
  if (!(object & 1)) return hipGetTextureObjectResourceViewDesc(view, (hipTextureObject_t)object);
  return hipport_read_record(view, object, hipport_texture_mark, offsetof(hipport_texture, view), sizeof *view);
}
static inline hipError_t cudaGetSurfaceObjectResourceDesc(hipResourceDesc* resource, hipport_handle object) {
  return hipport_read_record(resource, object, hipport_surface_mark, offsetof(hipport_texture, resource), sizeof *resource);
}
