static inline hipError_t cudaCreateTextureObject(hipport_handle* object, const hipResourceDesc* source,
    const hipTextureDesc* how, const struct hipResourceViewDesc* view) {
  return hipCreateTextureObject((hipTextureObject_t*)object, source, how, view);
}
static inline hipError_t cudaDestroyTextureObject(hipport_handle object) {
  return hipDestroyTextureObject((hipTextureObject_t)object);
}
static inline hipError_t cudaGetTextureObjectResourceDesc(hipResourceDesc* source, hipport_handle object) {
  return hipGetTextureObjectResourceDesc(source, (hipTextureObject_t)object);
}
static inline hipError_t cudaGetTextureObjectResourceViewDesc(struct hipResourceViewDesc* view, hipport_handle object)
    {
  return hipGetTextureObjectResourceViewDesc(view, (hipTextureObject_t)object);
}
static inline hipError_t cudaGetTextureObjectTextureDesc(hipTextureDesc* how, hipport_handle object) {
  return hipGetTextureObjectTextureDesc(how, (hipTextureObject_t)object);
}
static inline hipError_t cudaCreateSurfaceObject(hipport_handle* object, const hipResourceDesc* source) {
  return hipCreateSurfaceObject((hipSurfaceObject_t*)object, source);
}
static inline hipError_t cudaDestroySurfaceObject(hipport_handle object) {
  return hipDestroySurfaceObject((hipSurfaceObject_t)object);
}
