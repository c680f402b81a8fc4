#include <stdlib.h>

// A reference is bound by making an object and writing its handle to the device's copy of the reference.
// CUDA reads a reference's modes at each launch, so the bindings are listed, and a launch renews those that changed.
#define HIPPORT_BINDS_REFERENCES
typedef struct hipport_binding {
  struct hipport_binding* next;
  const void* reference;
  int device, is_texture_bound;
  hipport_handle object;
  hipResourceDesc resource;
  hipTextureDesc sampling;
} hipport_binding;
typedef struct hipport_binding_list {
  hipport_binding* first;
  char is_locked;
} hipport_binding_list;
__attribute__((weak, visibility("default"))) hipport_binding_list hipport_bindings;

static inline void hipport_lock_bindings(void) {
  while (__atomic_test_and_set(&hipport_bindings.is_locked, __ATOMIC_ACQUIRE)) {}
}

static inline hipError_t hipport_unlock_bindings(hipError_t status) {
  __atomic_clear(&hipport_bindings.is_locked, __ATOMIC_RELEASE);
  return status;
}

// The reference's entry for the current device. NULL if there is no device or no memory.
static inline hipport_binding* hipport_binding_of(const void* reference) {
  int device;
  hipport_binding* binding = hipport_bindings.first;
  if (!reference || hipGetDevice(&device) != hipSuccess) return NULL;
  while (binding && (binding->reference != reference || binding->device != device)) binding = binding->next;
  if (binding || !(binding = (hipport_binding*)calloc(1, sizeof *binding))) return binding;
  binding->next = hipport_bindings.first, binding->reference = reference, binding->device = device;
  __atomic_store_n(&hipport_bindings.first, binding, __ATOMIC_RELEASE);
  return binding;
}

static inline hipTextureDesc hipport_modes_of(const textureReference* reference) {
  hipTextureDesc how;
  memset(&how, 0, sizeof how);
  memcpy(how.addressMode, reference->addressMode, sizeof how.addressMode);
  how.filterMode = reference->filterMode, how.readMode = reference->readMode, how.sRGB = reference->sRGB;
  how.normalizedCoords = reference->normalized, how.maxAnisotropy = reference->maxAnisotropy;
  how.mipmapFilterMode = reference->mipmapFilterMode, how.mipmapLevelBias = reference->mipmapLevelBias;
  how.minMipmapLevelClamp = reference->minMipmapLevelClamp, how.maxMipmapLevelClamp = reference->maxMipmapLevelClamp;
  return how;
}

// Kernels that were launched earlier keep the old binding, so this waits for them.
static inline hipError_t hipport_rebind(hipport_binding* binding, int is_texture) {
  const size_t offset = is_texture ? offsetof(textureReference, textureObject) : offsetof(struct surfaceReference, surfaceObject);
  hipport_handle old = 0, made;
  if (is_texture) binding->sampling = hipport_modes_of((const textureReference*)binding->reference);
  HIPPORT_TRY(hipDeviceSynchronize());
  // A reset of the device frees the old object, and clears the device's copy.
  HIPPORT_TRY(hipMemcpyFromSymbol(&old, binding->reference, sizeof old, offset, hipMemcpyDeviceToHost));
  HIPPORT_TRY(is_texture ? cudaCreateTextureObject(&made, &binding->resource, &binding->sampling, NULL)
                         : cudaCreateSurfaceObject(&made, &binding->resource));
  HIPPORT_TRY(hipMemcpyToSymbol(binding->reference, &made, sizeof made, offset, hipMemcpyHostToDevice));
  if (old != binding->object) old = 0;
  binding->object = made, binding->is_texture_bound = is_texture;
  return hipport_destroy_object(old, is_texture ? hipport_texture_mark : hipport_surface_mark);
}

static inline hipError_t hipport_bind(const void* reference, const hipResourceDesc* resource, int is_texture) {
  hipport_lock_bindings();
  hipport_binding* const binding = hipport_binding_of(reference);
  if (binding) binding->resource = *resource;
  return hipport_unlock_bindings(binding ? hipport_rebind(binding, is_texture) : hipport_refuse(hipErrorInvalidTexture));
}

static inline hipError_t hipport_bind_array(const void* reference, hipArray_const_t array, int is_texture) {
  hipResourceDesc resource;
  memset(&resource, 0, sizeof resource);
  resource.resType = hipResourceTypeArray, resource.res.array.array = (hipArray_t)array;
  return hipport_bind(reference, &resource, is_texture);
}

static inline hipError_t hipport_renew_bindings(void) {
  int device;
  hipError_t status = hipSuccess;
  if (!__atomic_load_n(&hipport_bindings.first, __ATOMIC_ACQUIRE)) return status;
  HIPPORT_TRY(hipGetDevice(&device));
  hipport_lock_bindings();
  for (hipport_binding* binding = hipport_bindings.first; binding && status == hipSuccess; binding = binding->next) {
    if (binding->device != device || !binding->is_texture_bound) continue;
    const hipTextureDesc now = hipport_modes_of((const textureReference*)binding->reference);
    const void* const array = hipport_resource_array(&binding->resource);
    // A program may free an array, and set the modes for the next one, without unbinding.
    if (memcmp(&now, &binding->sampling, sizeof now) != 0 &&
        (!hipport_is_own(array) || hipport_array_of((hipArray_const_t)array) || hipport_record(array, hipport_mipmap_mark)))
      status = hipport_rebind(binding, 1);
  }
  return hipport_unlock_bindings(status);
}

// Any address will do, so the offset that the program must add to its fetches is always zero.
static inline hipError_t cudaGetTextureAlignmentOffset(size_t* offset, const textureReference* reference) {
  if (offset) *offset = 0;
  return reference ? hipSuccess : hipport_refuse(hipErrorInvalidTexture);
}

static inline hipError_t cudaBindTexture(size_t* offset, const textureReference* reference, const void* memory,
                                         const hipChannelFormatDesc* format, size_t bytes HIPPORT_DEFAULT(~0u)) {
  hipResourceDesc resource;
  if (!format) return hipport_refuse(hipErrorInvalidValue);
  const size_t most = (size_t)hipport_texel_bytes(*format) << 30;
  memset(&resource, 0, sizeof resource);
  resource.resType = hipResourceTypeLinear, resource.res.linear.devPtr = (void*)memory, resource.res.linear.desc = *format;
  resource.res.linear.sizeInBytes = bytes == ~0u && bytes > most ? most : bytes;
  HIPPORT_TRY(cudaGetTextureAlignmentOffset(offset, reference));
  return hipport_bind(reference, &resource, 1);
}

static inline hipError_t cudaBindTexture2D(size_t* offset, const textureReference* reference, const void* memory,
                                           const hipChannelFormatDesc* format, size_t width, size_t height, size_t pitch) {
  hipResourceDesc resource;
  if (!format) return hipport_refuse(hipErrorInvalidValue);
  memset(&resource, 0, sizeof resource);
  resource.resType = hipResourceTypePitch2D, resource.res.pitch2D.devPtr = (void*)memory, resource.res.pitch2D.desc = *format;
  resource.res.pitch2D.width = width, resource.res.pitch2D.height = height, resource.res.pitch2D.pitchInBytes = pitch;
  HIPPORT_TRY(cudaGetTextureAlignmentOffset(offset, reference));
  return hipport_bind(reference, &resource, 1);
}

// An array has its own format.
static inline hipError_t cudaBindTextureToArray(const textureReference* reference, hipArray_const_t array,
                                                const hipChannelFormatDesc* format) {
  return (void)format, hipport_bind_array(reference, array, 1);
}

static inline hipError_t cudaBindTextureToMipmappedArray(const textureReference* reference, hipMipmappedArray_const_t mipmap,
                                                         const hipChannelFormatDesc* format) {
  hipResourceDesc resource;
  memset(&resource, 0, sizeof resource);
  resource.resType = hipResourceTypeMipmappedArray, resource.res.mipmap.mipmap = (hipMipmappedArray_t)mipmap;
  return (void)format, hipport_bind(reference, &resource, 1);
}

// The object stays until the next binding, since kernels that read it may still be running.
static inline hipError_t cudaUnbindTexture(const textureReference* reference) {
  hipport_lock_bindings();
  hipport_binding* const binding = hipport_binding_of(reference);
  if (binding) binding->is_texture_bound = 0;
  return hipport_unlock_bindings(binding ? hipSuccess : hipport_refuse(hipErrorInvalidTexture));
}

static inline hipError_t cudaGetTextureReference(const textureReference** reference, const void* symbol) {
  if (!reference || !symbol) return hipport_refuse(hipErrorInvalidTexture);
  *reference = (const textureReference*)symbol;
  return hipSuccess;
}

#if defined(__cplusplus)
extern "C++" {
inline hipError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* memory,
                                  const hipChannelFormatDesc& format, size_t bytes = ~0u) {
  return cudaBindTexture(offset, &reference, memory, &format, bytes);
}
inline hipError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* memory, size_t bytes = ~0u) {
  return cudaBindTexture(offset, &reference, memory, &reference.channelDesc, bytes);
}
inline hipError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* memory,
                                    const hipChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}
inline hipError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* memory, size_t width,
                                    size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &reference.channelDesc, width, height, pitch);
}
inline hipError_t cudaBindTextureToArray(const textureReference& reference, hipArray_const_t array,
                                         const hipChannelFormatDesc& format = {}) {
  return cudaBindTextureToArray(&reference, array, &format);
}
inline hipError_t cudaBindTextureToMipmappedArray(const textureReference& reference, hipMipmappedArray_const_t mipmap,
                                                  const hipChannelFormatDesc& format = {}) {
  return cudaBindTextureToMipmappedArray(&reference, mipmap, &format);
}
inline hipError_t cudaUnbindTexture(const textureReference& reference) { return cudaUnbindTexture(&reference); }
}
#endif
