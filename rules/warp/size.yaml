id: warp-size
kind: shim
summary: warpSize is 32. HIP's own headers still see the real width, under another name.
reason: >
  CUDA code mixes warpSize with the literal 32, in indexing and in launch sizes. A macro would also
  rename the device property and break AMD's libraries, so this declares a constant.
before-hip: true
code: |
  #if !defined(HIPPORT_NATIVE_WARP)
  #if defined(HIPPORT_HAS_HIP_RUNTIME) || defined(HIPPORT_SECOND)  // Another port's header has read HIP's.
  #include <hip/hip_cooperative_groups.h>
  static constexpr int hipport_warp_size = 32;
  #define warpSize hipport_warp_size
  #else
  #if defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H)
  #error "This header must be read before <hip/hip_runtime.h>: compile with the flags from `hipport flags`"
  #endif
  #include <hip/hip_runtime_api.h>  // First, so that the device property keeps its name.
  // Override: renames `warpSize` in HIP's device headers, so that the project's can be 32.
  #define warpSize hipport_wavefront_size
  #include <hip/hip_runtime.h>
  #include <hip/hip_cooperative_groups.h>
  #undef warpSize
  static constexpr int warpSize = 32;
  #endif
  #endif
needs: [hip-platform]
provides: [warpSize]
examples:
  match:
    - |
      __global__ void rows(int* out) { out[threadIdx.x] = threadIdx.x / warpSize; }
      int lanes(const cudaDeviceProp& properties) { return properties.warpSize; }
  ignore: ["__device__ int lanes(int warp_size) { return warp_size; }"]
---
id: warp-size-property
kind: shim
summary: The device's warpSize property reads 32.
reason: Launch sizes are computed from it, and must agree with the kernel's 32-lane warps.
layer: c
code: |
  static inline hipError_t cudaGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    const hipError_t status = hipGetDeviceProperties(properties, device);
  #if !defined(HIPPORT_NATIVE_WARP)
    if (status == hipSuccess) properties->warpSize = 32;
  #endif
  #if defined(HIPPORT_COMPUTE_CAPABILITY)
    if (status == hipSuccess) properties->major = HIPPORT_COMPUTE_CAPABILITY / 10;
    if (status == hipSuccess) properties->minor = HIPPORT_COMPUTE_CAPABILITY % 10;
  #endif
  #if defined(HIPPORT_SHARED_MEMORY_PER_MULTIPROCESSOR)
    if (status == hipSuccess) properties->sharedMemPerMultiprocessor = properties->maxSharedMemoryPerMultiProcessor;
  #endif
  #if defined(HIPPORT_TEXTURE_LIMITS)
    if (status == hipSuccess) HIPPORT_TEXTURE_LIMITS(properties);
  #endif
  #if defined(HIPPORT_TEXTURE_ALIGNMENT)
    if (status == hipSuccess) properties->textureAlignment = HIPPORT_TEXTURE_ALIGNMENT;
    if (status == hipSuccess) properties->texturePitchAlignment = HIPPORT_TEXTURE_PITCH_ALIGNMENT;
  #endif
    return status;
  }
provides: [cudaGetDeviceProperties]
examples:
  match: ["cudaError_t describe(cudaDeviceProp* p) { return cudaGetDeviceProperties(p, 0); }"]
  ignore: ["cudaError_t count(int* n) { return cudaGetDeviceCount(n); }"]
---
id: warp-size-attribute
kind: shim
summary: The device's warp size attribute reads 32.
reason: Launch sizes are computed from it, and must agree with the kernel's 32-lane warps.
layer: c
code: |
  static inline hipError_t hipport_device_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  #if defined(HIPPORT_TEXTURE_LIMITS)
    const hipError_t status = hipport_texture_attribute(value, attribute, device);
  #else
    const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  #endif
  #if !defined(HIPPORT_NATIVE_WARP)
    if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = 32;
  #endif
  #if defined(HIPPORT_COMPUTE_CAPABILITY)
    if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMajor) *value = HIPPORT_COMPUTE_CAPABILITY / 10;
    if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMinor) *value = HIPPORT_COMPUTE_CAPABILITY % 10;
  #endif
  #if defined(HIPPORT_TEXTURE_ALIGNMENT)
    if (status == hipSuccess && attribute == hipDeviceAttributeTextureAlignment) *value = HIPPORT_TEXTURE_ALIGNMENT;
    if (status == hipSuccess && attribute == hipDeviceAttributeTexturePitchAlignment) *value = HIPPORT_TEXTURE_PITCH_ALIGNMENT;
  #endif
    return status;
  }
provides: [hipport_device_attribute]
examples:
  match: ["cudaError_t lanes(int* n) { return cudaDeviceGetAttribute(n, cudaDevAttrWarpSize, 0); }"]
  ignore: ["cudaError_t count(int* n) { return cudaGetDeviceCount(n); }"]
---
id: device-attribute-query
kind: alias
summary: Attribute queries go through the 32-lane answer.
reason: The runtime API and the driver API share one query in HIP.
names:
  cuDeviceGetAttribute: hipport_device_attribute
  cudaDeviceGetAttribute: hipport_device_attribute
examples:
  match: ["cudaError_t lanes(int* n) { return cudaDeviceGetAttribute(n, cudaDevAttrWarpSize, 0); }"]
  ignore: ["cudaError_t count(int* n) { return cudaGetDeviceCount(n); }"]
