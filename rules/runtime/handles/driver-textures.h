static inline hipError_t cuTexObjectCreate(hipport_handle* object, const HIP_RESOURCE_DESC* source,
    const HIP_TEXTURE_DESC* how, const HIP_RESOURCE_VIEW_DESC* view) {
  return hipTexObjectCreate((hipTextureObject_t*)object, source, how, view);
}
static inline hipError_t cuTexObjectDestroy(hipport_handle object) {
  return hipTexObjectDestroy((hipTextureObject_t)object);
}
static inline hipError_t cuTexObjectGetResourceDesc(HIP_RESOURCE_DESC* source, hipport_handle object) {
  return hipTexObjectGetResourceDesc(source, (hipTextureObject_t)object);
}
static inline hipError_t cuTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* view, hipport_handle object) {
  return hipTexObjectGetResourceViewDesc(view, (hipTextureObject_t)object);
}
static inline hipError_t cuTexObjectGetTextureDesc(HIP_TEXTURE_DESC* how, hipport_handle object) {
  return hipTexObjectGetTextureDesc(how, (hipTextureObject_t)object);
}
