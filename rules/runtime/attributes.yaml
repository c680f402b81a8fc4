id: device-limits
kind: shim
summary: The attributes that HIP has only as a device's properties.
reason: >
  HIP has no attribute for these, or one for several of them, such as a surface's width and height.
  Each gets a number of its own, which says where the property is.
layer: c
file: device-limits.h
needs: [warp-size-attribute]
provides:
  [cudaDevAttrClusterLaunch, cudaDevAttrDeferredMappingCudaArraySupported, cudaDevAttrGPUDirectRDMAFlushWritesOptions,
   cudaDevAttrGPUDirectRDMASupported, cudaDevAttrGPUDirectRDMAWritesOrdering,
   cudaDevAttrHostRegisterReadOnlySupported, cudaDevAttrIpcEventSupport, cudaDevAttrMaxSurface1DLayeredLayers,
   cudaDevAttrMaxSurface1DLayeredWidth, cudaDevAttrMaxSurface1DWidth, cudaDevAttrMaxSurface2DHeight,
   cudaDevAttrMaxSurface2DLayeredHeight, cudaDevAttrMaxSurface2DLayeredLayers, cudaDevAttrMaxSurface2DLayeredWidth,
   cudaDevAttrMaxSurface2DWidth, cudaDevAttrMaxSurface3DDepth, cudaDevAttrMaxSurface3DHeight,
   cudaDevAttrMaxSurface3DWidth, cudaDevAttrMaxSurfaceCubemapLayeredLayers, cudaDevAttrMaxSurfaceCubemapLayeredWidth,
   cudaDevAttrMaxSurfaceCubemapWidth, cudaDevAttrMaxTexture1DLayeredLayers, cudaDevAttrMaxTexture1DLayeredWidth,
   cudaDevAttrMaxTexture1DMipmappedWidth, cudaDevAttrMaxTexture2DGatherHeight, cudaDevAttrMaxTexture2DGatherWidth,
   cudaDevAttrMaxTexture2DLayeredHeight, cudaDevAttrMaxTexture2DLayeredLayers, cudaDevAttrMaxTexture2DLayeredWidth,
   cudaDevAttrMaxTexture2DLinearHeight, cudaDevAttrMaxTexture2DLinearPitch, cudaDevAttrMaxTexture2DLinearWidth,
   cudaDevAttrMaxTexture2DMipmappedHeight, cudaDevAttrMaxTexture2DMipmappedWidth, cudaDevAttrMaxTexture3DDepthAlt,
   cudaDevAttrMaxTexture3DHeightAlt, cudaDevAttrMaxTexture3DWidthAlt, cudaDevAttrMaxTextureCubemapLayeredLayers,
   cudaDevAttrMaxTextureCubemapLayeredWidth, cudaDevAttrMaxTextureCubemapWidth, cudaDevAttrSparseCudaArraySupported,
   cudaDevAttrTimelineSemaphoreInteropSupported]
examples:
  match: ["cudaError_t tallest(int* rows) { return cudaDeviceGetAttribute(rows, cudaDevAttrMaxSurface2DHeight, 0); }"]
  ignore: ["cudaError_t lanes(int* n) { return cudaDeviceGetAttribute(n, cudaDevAttrWarpSize, 0); }"]
---
id: stream-attributes
kind: shim
summary: A stream's access window is accepted and has no effect.
reason: The window changes only speed. HIP 6 has no attributes of streams, and HIP 7 refuses this one.
layer: c
code: |
  static inline hipError_t cudaStreamSetAttribute(hipStream_t stream, hipLaunchAttributeID id,
                                                  const hipLaunchAttributeValue* value) {
    if (id == hipLaunchAttributeAccessPolicyWindow) return hipSuccess;
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
    return hipStreamSetAttribute(stream, id, value);
  #else
    return (void)stream, (void)value, hipErrorInvalidValue;
  #endif
  }
  static inline hipError_t cudaStreamGetAttribute(hipStream_t stream, hipLaunchAttributeID id,
                                                  hipLaunchAttributeValue* value) {
    if (id == hipLaunchAttributePriority) return hipStreamGetPriority(stream, &value->priority);
    if (id == hipLaunchAttributeAccessPolicyWindow) return memset(value, 0, sizeof *value), hipSuccess;
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
    return hipStreamGetAttribute(stream, id, value);
  #else
    return hipErrorInvalidValue;
  #endif
  }
provides: [cudaStreamSetAttribute, cudaStreamGetAttribute]
examples:
  match:
    - |
      cudaError_t keep_in_cache(cudaStream_t stream, const cudaStreamAttrValue* window) {
        return cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, window);
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: node-attribute-copy
kind: shim
summary: A copy of a kernel node's attributes names its destination first.
reason: HIP's call takes the same two types with the source first, so it would copy the wrong way.
layer: c
code: |
  static inline hipError_t cudaGraphKernelNodeCopyAttributes(hipGraphNode_t to, hipGraphNode_t from) {
    return hipGraphKernelNodeCopyAttributes(from, to);
  }
provides: [cudaGraphKernelNodeCopyAttributes]
examples:
  match: ["cudaError_t copy(cudaGraphNode_t to, cudaGraphNode_t from) { return cudaGraphKernelNodeCopyAttributes(to, from); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: function-hints
kind: shim
summary: The hints on a module function's cache and shared memory banks are dropped.
reason: They change only speed. HIP's calls of the like names take a kernel's address, and not a module's function.
layer: c
code: |
  #define cuFuncSetCacheConfig(function, config) ((void)(function), (void)(config), hipSuccess)
  #define cuFuncSetSharedMemConfig cuFuncSetCacheConfig
  // On AMD GPUs a kernel may use all the shared memory without asking first.
  static inline hipError_t cuFuncSetAttribute(hipFunction_t function, hipFunction_attribute attribute, int value) {
    int device = 0, most = 0;
    (void)function;
    if (attribute == HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) return hipSuccess;
    if (hipGetDevice(&device) == hipSuccess)
      (void)hipDeviceGetAttribute(&most, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
    return attribute == HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value <= most ? hipSuccess
                                                                                          : hipErrorInvalidValue;
  }
provides: [cuFuncSetAttribute, cuFuncSetCacheConfig, cuFuncSetSharedMemConfig]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult tune(CUfunction kernel) { return cuFuncSetCacheConfig(kernel, CU_FUNC_CACHE_PREFER_L1); }
  ignore: ["#include <cuda.h>"]
---
id: graph-drawing-flag
kind: shim
summary: The flag that has a drawing of a graph use the runtime's type names is accepted.
reason: HIP has one set of names, and leaves this bit unused.
layer: c
code: |
  #define CU_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES ((enum hipGraphDebugDotFlags)2)
provides: [CU_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult draw(CUgraph graph) { return cuGraphDebugDotPrint(graph, "a.dot", CU_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES); }
  ignore: ["#include <cuda.h>"]
