id: texture-limits
kind: shim
summary: The device reports the limits of the port's textures and surfaces, which are an H100's.
reason: HIP reports those of the texture hardware, and none where there is none. A program then skips its work.
layer: c
file: limits.h
triggers:
  [cudaMallocArray, cudaMalloc3DArray, cudaMallocMipmappedArray, cudaCreateTextureObject, cudaCreateTextureObject_v2,
   cudaCreateSurfaceObject, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray, cudaBindTextureToMipmappedArray,
   cudaBindSurfaceToArray, cuArrayCreate, cuArrayCreate_v2, cuArray3DCreate, cuArray3DCreate_v2, cuMipmappedArrayCreate,
   cuTexObjectCreate, cuSurfObjectCreate, maxSurface1D, maxSurface1DLayered, maxSurface2D, maxSurface2DLayered,
   maxSurface3D, maxSurfaceCubemap, maxSurfaceCubemapLayered, maxTexture1D, maxTexture1DLayered, maxTexture1DLinear,
   maxTexture1DMipmap, maxTexture2D, maxTexture2DGather, maxTexture2DLayered, maxTexture2DLinear, maxTexture2DMipmap,
   maxTexture3D, maxTexture3DAlt, maxTextureCubemap, maxTextureCubemapLayered]
only-with:
  [cudaGetDeviceProperties, cudaGetDeviceProperties_v2, cudaDeviceGetAttribute, cuDeviceGetAttribute]
examples:
  match: ["int widest(cudaDeviceProp* gpu) { return cudaGetDeviceProperties(gpu, 0) ? 0 : gpu->maxTexture2D[0]; }"]
  ignore: ["int lanes(cudaDeviceProp* gpu) { return cudaGetDeviceProperties(gpu, 0) ? 0 : gpu->warpSize; }"]
---
id: linear-texture-limit
kind: shim
summary: The most texels that a texture over linear memory may have.
reason: HIP 6 lacks the call, and HIP 7 answers for the texture hardware.
layer: c
needs: [texture-limits]
code: |
  static inline hipError_t hipport_longest_texture(size_t* texels, int device) {
    int limit = 0;
    const hipError_t status = hipport_texture_attribute(texels ? &limit : NULL, hipDeviceAttributeMaxTexture1DLinear, device);
    if (status == hipSuccess) *texels = (size_t)limit;
    return status;
  }
  #define cudaDeviceGetTexture1DLinearMaxWidth(texels, format, device) ((void)(format), hipport_longest_texture(texels, device))
  #define cuDeviceGetTexture1DLinearMaxWidth(texels, format, channels, device) \
    ((void)(format), (void)(channels), hipport_longest_texture(texels, device))
provides: [cudaDeviceGetTexture1DLinearMaxWidth, cuDeviceGetTexture1DLinearMaxWidth]
examples:
  match: ["cudaError_t longest(size_t* n, cudaChannelFormatDesc* f) { return cudaDeviceGetTexture1DLinearMaxWidth(n, f, 0); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
