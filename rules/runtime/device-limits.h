#include <stddef.h>

enum { hipport_first_limit = 30000 };  // Above all of HIP's attributes, and within their type's range.
#define HIPPORT_LIMIT(member) ((hipDeviceAttribute_t)(hipport_first_limit + offsetof(hipDeviceProp_t, member)))
#define cudaDevAttrClusterLaunch HIPPORT_LIMIT(clusterLaunch)
#define cudaDevAttrDeferredMappingCudaArraySupported HIPPORT_LIMIT(deferredMappingHipArraySupported)
#define cudaDevAttrGPUDirectRDMAFlushWritesOptions HIPPORT_LIMIT(gpuDirectRDMAFlushWritesOptions)
#define cudaDevAttrGPUDirectRDMASupported HIPPORT_LIMIT(gpuDirectRDMASupported)
#define cudaDevAttrGPUDirectRDMAWritesOrdering HIPPORT_LIMIT(gpuDirectRDMAWritesOrdering)
#define cudaDevAttrHostRegisterReadOnlySupported HIPPORT_LIMIT(hostRegisterReadOnlySupported)
#define cudaDevAttrIpcEventSupport HIPPORT_LIMIT(ipcEventSupported)
#define cudaDevAttrMaxSurface1DLayeredLayers HIPPORT_LIMIT(maxSurface1DLayered[1])
#define cudaDevAttrMaxSurface1DLayeredWidth HIPPORT_LIMIT(maxSurface1DLayered[0])
#define cudaDevAttrMaxSurface1DWidth HIPPORT_LIMIT(maxSurface1D)
#define cudaDevAttrMaxSurface2DHeight HIPPORT_LIMIT(maxSurface2D[1])
#define cudaDevAttrMaxSurface2DLayeredHeight HIPPORT_LIMIT(maxSurface2DLayered[1])
#define cudaDevAttrMaxSurface2DLayeredLayers HIPPORT_LIMIT(maxSurface2DLayered[2])
#define cudaDevAttrMaxSurface2DLayeredWidth HIPPORT_LIMIT(maxSurface2DLayered[0])
#define cudaDevAttrMaxSurface2DWidth HIPPORT_LIMIT(maxSurface2D[0])
#define cudaDevAttrMaxSurface3DDepth HIPPORT_LIMIT(maxSurface3D[2])
#define cudaDevAttrMaxSurface3DHeight HIPPORT_LIMIT(maxSurface3D[1])
#define cudaDevAttrMaxSurface3DWidth HIPPORT_LIMIT(maxSurface3D[0])
#define cudaDevAttrMaxSurfaceCubemapLayeredLayers HIPPORT_LIMIT(maxSurfaceCubemapLayered[1])
#define cudaDevAttrMaxSurfaceCubemapLayeredWidth HIPPORT_LIMIT(maxSurfaceCubemapLayered[0])
#define cudaDevAttrMaxSurfaceCubemapWidth HIPPORT_LIMIT(maxSurfaceCubemap)
#define cudaDevAttrMaxTexture1DLayeredLayers HIPPORT_LIMIT(maxTexture1DLayered[1])
#define cudaDevAttrMaxTexture1DLayeredWidth HIPPORT_LIMIT(maxTexture1DLayered[0])
#define cudaDevAttrMaxTexture1DMipmappedWidth HIPPORT_LIMIT(maxTexture1DMipmap)
#define cudaDevAttrMaxTexture2DGatherHeight HIPPORT_LIMIT(maxTexture2DGather[1])
#define cudaDevAttrMaxTexture2DGatherWidth HIPPORT_LIMIT(maxTexture2DGather[0])
#define cudaDevAttrMaxTexture2DLayeredHeight HIPPORT_LIMIT(maxTexture2DLayered[1])
#define cudaDevAttrMaxTexture2DLayeredLayers HIPPORT_LIMIT(maxTexture2DLayered[2])
#define cudaDevAttrMaxTexture2DLayeredWidth HIPPORT_LIMIT(maxTexture2DLayered[0])
#define cudaDevAttrMaxTexture2DLinearHeight HIPPORT_LIMIT(maxTexture2DLinear[1])
#define cudaDevAttrMaxTexture2DLinearPitch HIPPORT_LIMIT(maxTexture2DLinear[2])
#define cudaDevAttrMaxTexture2DLinearWidth HIPPORT_LIMIT(maxTexture2DLinear[0])
#define cudaDevAttrMaxTexture2DMipmappedHeight HIPPORT_LIMIT(maxTexture2DMipmap[1])
#define cudaDevAttrMaxTexture2DMipmappedWidth HIPPORT_LIMIT(maxTexture2DMipmap[0])
#define cudaDevAttrMaxTexture3DDepthAlt HIPPORT_LIMIT(maxTexture3DAlt[2])
#define cudaDevAttrMaxTexture3DHeightAlt HIPPORT_LIMIT(maxTexture3DAlt[1])
#define cudaDevAttrMaxTexture3DWidthAlt HIPPORT_LIMIT(maxTexture3DAlt[0])
#define cudaDevAttrMaxTextureCubemapLayeredLayers HIPPORT_LIMIT(maxTextureCubemapLayered[1])
#define cudaDevAttrMaxTextureCubemapLayeredWidth HIPPORT_LIMIT(maxTextureCubemapLayered[0])
#define cudaDevAttrMaxTextureCubemapWidth HIPPORT_LIMIT(maxTextureCubemap)
#define cudaDevAttrSparseCudaArraySupported HIPPORT_LIMIT(sparseHipArraySupported)
#define cudaDevAttrTimelineSemaphoreInteropSupported HIPPORT_LIMIT(timelineSemaphoreInteropSupported)

static inline hipError_t hipport_attribute_or_limit(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  const size_t offset = (size_t)((int)attribute - hipport_first_limit);
  if (offset > sizeof properties - sizeof *value || !value) return hipport_device_attribute(value, attribute, device);
  const hipError_t status = hipGetDeviceProperties(&properties, device);
#if defined(HIPPORT_TEXTURE_LIMITS)
  if (status == hipSuccess) HIPPORT_TEXTURE_LIMITS(&properties);
#endif
  if (status == hipSuccess) memcpy(value, (const char*)&properties + offset, sizeof *value);
  return status;
}
#define hipport_device_attribute hipport_attribute_or_limit
