id: texture-pitch
kind: shim
summary: A texture reads linear memory, rows of any pitch, an array or a view of one.
reason: HIP's textures need rows whose pitch is a multiple of 256 bytes, where CUDA's need one of 32.
layer: c
file: resources.h
needs: [image-records]
examples:
  match: ["cudaError_t release(cudaTextureObject_t texture) { return cudaDestroyTextureObject(texture); }"]
  ignore: ["cudaError_t release(cudaArray_t array) { return cudaFreeArray(array); }"]
---
id: texture-modes
kind: shim
summary: A texture's address, filter and read modes, and its border colour.
reason: The texture-objects rule uses this.
layer: c
file: modes.h
needs: [texture-pitch]
examples:
  match: ["cudaError_t release(cudaTextureObject_t texture) { return cudaDestroyTextureObject(texture); }"]
  ignore: ["cudaError_t release(cudaArray_t array) { return cudaFreeArray(array); }"]
---
id: texture-objects
kind: shim
summary: Texture and surface objects are integers that lead to a description of the texels.
reason: HIP's are pointers, and need texture hardware.
layer: c
file: objects.h
needs: [texture-modes]
provides:
  [cudaCreateTextureObject, cudaDestroyTextureObject, cudaGetTextureObjectResourceDesc,
   cudaGetTextureObjectResourceViewDesc, cudaGetTextureObjectTextureDesc, cudaCreateSurfaceObject,
   cudaDestroySurfaceObject, cudaGetSurfaceObjectResourceDesc]
examples:
  match: ["cudaError_t release(unsigned long long texture) { return cudaDestroyTextureObject(texture); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: driver-texture-objects
kind: shim
summary: The driver's texture objects are the same as the runtime's.
reason: HIP's are pointers, and need texture hardware.
layer: c
file: driver-objects.h
needs: [texture-objects, driver-formats]
provides:
  [cuTexObjectCreate, cuTexObjectDestroy, cuTexObjectGetResourceDesc, cuTexObjectGetResourceViewDesc,
   cuTexObjectGetTextureDesc]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult release(unsigned long long texture) { return cuTexObjectDestroy(texture); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: driver-surface-objects
kind: shim
summary: The driver's surface objects are the same as the runtime's.
reason: HIP has only the runtime's calls.
layer: c
needs: [driver-texture-objects]
code: |
  static inline hipError_t cuSurfObjectCreate(hipport_handle* surface, const HIP_RESOURCE_DESC* source) {
    if (!source) return hipport_refuse(hipErrorInvalidValue);
    const hipResourceDesc resource = hipport_runtime_resource(source);
    return cudaCreateSurfaceObject(surface, &resource);
  }
  static inline hipError_t cuSurfObjectGetResourceDesc(HIP_RESOURCE_DESC* source, hipport_handle surface) {
    hipResourceDesc resource;
    HIPPORT_TRY(cudaGetSurfaceObjectResourceDesc(&resource, surface));
    return hipport_driver_resource(source, &resource);
  }
provides: [cuSurfObjectCreate, cuSurfObjectGetResourceDesc]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult open(CUsurfObject* surface, const CUDA_RESOURCE_DESC* array) { return cuSurfObjectCreate(surface, array); }
  ignore: ["#include <cuda.h>"]
