id: async-pageable-lifetime
kind: shim
fix: all-ports
summary: An asynchronous copy to or from pageable memory has finished when the call returns.
reason: >
  CUDA is done with such memory by then, so programs read or free it at once. HIP documents the same, but its source leaves
  the wait to lower layers, and ports to ROCm 7.2 report junk. The fault rests on those reports. Copies of pinned, managed and
  device memory do not wait.
layer: c
triggers: [cudaMemcpyAsync, cuMemcpyAsync]
code: |
  #if defined(__cplusplus)
  #define HIPPORT_BY_DEFAULT(value) = value
  #else
  #define HIPPORT_BY_DEFAULT(value)
  #endif
  static inline int hipport_is_pageable(const void* memory) {
    hipPointerAttribute_t known;
    return memory && hipPointerGetAttributes(&known, memory) == hipSuccess && known.type == hipMemoryTypeUnregistered;
  }
  // `status` is that of a copy which has just been queued.
  static inline hipError_t hipport_finish_copy(hipError_t status, const void* to, const void* from, hipMemcpyKind kind,
                                               hipStream_t stream) {
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;  // The wait must not spoil another stream's capture.
    if (status != hipSuccess || kind == hipMemcpyDeviceToDevice) return status;
    if (kind == hipMemcpyHostToDevice) to = NULL;
    if (kind == hipMemcpyDeviceToHost) from = NULL;
    if (!hipport_is_pageable(to) && !hipport_is_pageable(from)) return status;
    if (hipStreamIsCapturing(stream, &capture) != hipSuccess || capture != hipStreamCaptureStatusNone) return status;
    (void)hipThreadExchangeStreamCaptureMode(&mode);
    status = hipStreamSynchronize(stream);
    (void)hipThreadExchangeStreamCaptureMode(&mode);
    return status;
  }
  static inline hipError_t hipport_copy_async(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                                              hipStream_t stream HIPPORT_BY_DEFAULT(0)) {
    return hipport_finish_copy(hipMemcpyAsync(to, from, bytes, kind, stream), to, from, kind, stream);
  }
  #undef hipMemcpyAsync
  #define hipMemcpyAsync hipport_copy_async
examples:
  match:
    - |
      bool has_settled(const float* on_device, cudaStream_t stream) {
        float change = 0;
        cudaMemcpyAsync(&change, on_device, sizeof change, cudaMemcpyDeviceToHost, stream);
        return change < 1e-3f;
      }
  ignore: ["cudaError_t fetch(float* to, const float* from) { return cudaMemcpy(to, from, 4, cudaMemcpyDeviceToHost); }"]
---
id: pageable-pitched-copies
kind: shim
summary: Copies in two and three dimensions are finished with pageable memory in the same way.
reason: This is part of the async-pageable-lifetime fix, and goes with its switch.
layer: c
needs: [async-pageable-lifetime]
triggers:
  [cudaMemcpy2DAsync, cudaMemcpy3DAsync, cudaMemcpy2DToArrayAsync, cudaMemcpy2DFromArrayAsync, cudaMemcpyToArrayAsync,
   cudaMemcpyFromArrayAsync, cuMemcpyHtoAAsync, cuMemcpyHtoAAsync_v2, cuMemcpyAtoHAsync, cuMemcpyAtoHAsync_v2]
code: |
  static inline hipError_t hipport_copy_2d_async(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
      size_t height, hipMemcpyKind kind, hipStream_t stream HIPPORT_BY_DEFAULT(0)) {
    const hipError_t status = hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream);
    return hipport_finish_copy(status, to, from, kind, stream);
  }
  static inline hipError_t hipport_copy_3d_async(const hipMemcpy3DParms* how, hipStream_t stream HIPPORT_BY_DEFAULT(0)) {
    const hipError_t status = hipMemcpy3DAsync(how, stream);
    return how ? hipport_finish_copy(status, how->dstPtr.ptr, how->srcPtr.ptr, how->kind, stream) : status;
  }
  #undef hipMemcpy2DAsync
  #undef hipMemcpy3DAsync
  #define hipMemcpy2DAsync hipport_copy_2d_async
  #define hipMemcpy3DAsync hipport_copy_3d_async
examples:
  match: ["cudaError_t fetch(const cudaMemcpy3DParms& box) { return cudaMemcpy3DAsync(&box); }"]
  ignore: ["cudaError_t fetch(const cudaMemcpy3DParms& box) { return cudaMemcpy3D(&box); }"]
---
id: pageable-symbol-copies
kind: shim
summary: Copies to and from a symbol are finished with pageable memory in the same way.
reason: This is part of the async-pageable-lifetime fix, and goes with its switch.
layer: c
needs: [async-pageable-lifetime]
triggers: [cudaMemcpyToSymbolAsync, cudaMemcpyFromSymbolAsync]
code: |
  #define HIPPORT_SYMBOL_COPIES(head, Symbol)                                                                            \
    head hipError_t hipport_to_symbol_async(Symbol symbol, const void* from, size_t bytes, size_t offset,                \
                                            hipMemcpyKind kind, hipStream_t stream HIPPORT_BY_DEFAULT(0)) {              \
      return hipport_finish_copy(hipMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream), NULL, from, kind, stream); \
    }                                                                                                                    \
    head hipError_t hipport_from_symbol_async(void* to, Symbol symbol, size_t bytes, size_t offset, hipMemcpyKind kind,  \
                                              hipStream_t stream HIPPORT_BY_DEFAULT(0)) {                                \
      return hipport_finish_copy(hipMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream), to, NULL, kind, stream); \
    }
  HIPPORT_SYMBOL_COPIES(static inline, const void*)
  #if defined(__cplusplus)
  HIPPORT_SYMBOL_COPIES(extern "C++" template <class T>, const T&)
  #endif
  #undef HIPPORT_SYMBOL_COPIES
  #undef hipMemcpyToSymbolAsync
  #undef hipMemcpyFromSymbolAsync
  #define hipMemcpyToSymbolAsync hipport_to_symbol_async
  #define hipMemcpyFromSymbolAsync hipport_from_symbol_async
examples:
  match:
    - |
      __device__ int found;
      int count() { int n = 0; cudaMemcpyFromSymbolAsync(&n, found, sizeof n); return n; }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: pageable-driver-copies
kind: shim
summary: The driver's copies are finished with pageable memory in the same way.
reason: This is part of the async-pageable-lifetime fix, and goes with its switch.
layer: c
needs: [async-pageable-lifetime]
triggers:
  [cuMemcpyHtoDAsync, cuMemcpyHtoDAsync_v2, cuMemcpyDtoHAsync, cuMemcpyDtoHAsync_v2, cuMemcpy2DAsync, cuMemcpy2DAsync_v2,
   cuMemcpy3DAsync, cuMemcpy3DAsync_v2]
code: |
  #define HIPPORT_BOX_COPY(name, Box, copy)                                                                  \
    static inline hipError_t name(const Box* how, hipStream_t stream) {                                      \
      const hipError_t status = copy(how, stream);                                                           \
      if (status != hipSuccess) return status;                                                               \
      return hipport_finish_copy(status, how->dstMemoryType == hipMemoryTypeHost ? how->dstHost : NULL,      \
          how->srcMemoryType == hipMemoryTypeHost ? how->srcHost : NULL, hipMemcpyDefault, stream);          \
    }
  HIPPORT_BOX_COPY(hipport_driver_2d_async, hip_Memcpy2D, hipMemcpyParam2DAsync)
  HIPPORT_BOX_COPY(hipport_driver_3d_async, HIP_MEMCPY3D, hipDrvMemcpy3DAsync)
  #undef HIPPORT_BOX_COPY
  static inline hipError_t hipport_upload_async(void* to, const void* from, size_t bytes, hipStream_t stream) {
    return hipport_finish_copy(hipMemcpyHtoDAsync(to, (void*)from, bytes, stream), to, from, hipMemcpyHostToDevice, stream);
  }
  static inline hipError_t hipport_download_async(void* to, void* from, size_t bytes, hipStream_t stream) {
    return hipport_finish_copy(hipMemcpyDtoHAsync(to, from, bytes, stream), to, from, hipMemcpyDeviceToHost, stream);
  }
  #define hipMemcpyParam2DAsync hipport_driver_2d_async
  #define hipDrvMemcpy3DAsync hipport_driver_3d_async
  #define hipMemcpyHtoDAsync hipport_upload_async
  #define hipMemcpyDtoHAsync hipport_download_async
examples:
  match:
    - |
      #include <cuda.h>
      CUresult upload(CUdeviceptr to, float value, CUstream stream) { return cuMemcpyHtoDAsync(to, &value, 4, stream); }
  ignore: ["#include <cuda.h>"]
