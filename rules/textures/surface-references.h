#define cudaSurfaceType1D hipTextureType1D
#define cudaSurfaceType2D hipTextureType2D
#define cudaSurfaceType3D hipTextureType3D
#define cudaSurfaceType1DLayered hipTextureType1DLayered
#define cudaSurfaceType2DLayered hipTextureType2DLayered
#define cudaSurfaceTypeCubemap hipTextureTypeCubemap
#define cudaSurfaceTypeCubemapLayered hipTextureTypeCubemapLayered

static inline hipError_t cudaBindSurfaceToArray(const struct surfaceReference* reference, hipArray_const_t array,
                                                const hipChannelFormatDesc* format) {
  return (void)format, hipport_bind_array(reference, array, 0);
}

static inline hipError_t cudaGetSurfaceReference(const struct surfaceReference** reference, const void* symbol) {
  if (!reference || !symbol) return hipport_refuse(hipErrorInvalidValue);
  *reference = (const struct surfaceReference*)symbol;
  return hipSuccess;
}

#if defined(__cplusplus)
extern "C++" {
// In device code, a reference stands for the object that is bound to it.
template <class T, int Type = cudaSurfaceType1D>
struct
#if defined(__HIP__)
    __attribute__((device_builtin_surface_type))
#endif
    surface : surfaceReference {
  __device__ operator hipport_handle() const { return (hipport_handle)surfaceObject; }
};

inline hipError_t cudaBindSurfaceToArray(const surfaceReference& reference, hipArray_const_t array,
                                         const hipChannelFormatDesc& format = {}) {
  return cudaBindSurfaceToArray(&reference, array, &format);
}
}
#endif
