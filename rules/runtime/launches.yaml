id: configured-launch
kind: shim
summary: cudaLaunchKernelEx, with the attributes that a launch on an AMD GPU can honour or do without.
reason: HIP 6 lacks it. A priority, an access window and leave to start early change only speed.
layer: c
needs: [launch-hints]
code: |
  #define cudaLaunchAttributeProgrammaticStreamSerialization ((hipLaunchAttributeID)6)
  typedef struct cudaLaunchAttribute {
    hipLaunchAttributeID id;
    union {
      hipAccessPolicyWindow accessPolicyWindow;
      int cooperative, priority, programmaticStreamSerializationAllowed;
      cudaSynchronizationPolicy syncPolicy;
      cudaLaunchMemSyncDomain memSyncDomain;
      cudaLaunchMemSyncDomainMap memSyncDomainMap;
      unsigned sharedMemCarveout;
    } val;
  } cudaLaunchAttribute;
  typedef struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    hipStream_t stream;
    cudaLaunchAttribute* attrs;
    unsigned numAttrs;
  } cudaLaunchConfig_t;
  static inline hipError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* how, const void* kernel, void** arguments) {
    for (unsigned n = 0; n < how->numAttrs; ++n) {
      if (how->attrs[n].id == hipLaunchAttributeCooperative && how->attrs[n].val.cooperative) {
        return hipLaunchCooperativeKernel(kernel, how->gridDim, how->blockDim, arguments, (unsigned)how->dynamicSmemBytes, how->stream);
      }
    }
    return hipLaunchKernel(kernel, how->gridDim, how->blockDim, arguments, how->dynamicSmemBytes, how->stream);
  }
  #if defined(__cplusplus)
  extern "C++" template <class... Parameters, class... Arguments>
  hipError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* how, void (*kernel)(Parameters...), Arguments&&... arguments) {
    return [&](Parameters... values) {
      void* addresses[] = {(void*)&values..., nullptr};
      return cudaLaunchKernelExC(how, (const void*)kernel, addresses);
    }(static_cast<Arguments&&>(arguments)...);
  }
  #endif
provides:
  [cudaLaunchKernelEx, cudaLaunchKernelExC, cudaLaunchConfig_t, cudaLaunchAttribute,
   cudaLaunchAttributeProgrammaticStreamSerialization]
examples:
  match:
    - |
      __global__ void scale(float*, float) {}
      cudaError_t launch(float* v) {
        cudaLaunchAttribute early;
        early.id = cudaLaunchAttributeProgrammaticStreamSerialization, early.val.programmaticStreamSerializationAllowed = 1;
        cudaLaunchConfig_t how = {};
        how.gridDim = 4, how.blockDim = 64, how.attrs = &early, how.numAttrs = 1;
        return cudaLaunchKernelEx(&how, scale, v, 2);
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: dependent-launch
kind: shim
summary: A kernel never starts before the last one in its stream has ended, so it has nothing to wait for.
reason: HIP has no programmatic dependent launches.
code: |
  HIPPORT_DEVICE void cudaGridDependencySynchronize() {}
  HIPPORT_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}
needs: [device-qualifier]
provides: [cudaGridDependencySynchronize, cudaTriggerProgrammaticLaunchCompletion]
examples:
  match: ["__global__ void second(int* v) { cudaGridDependencySynchronize(); ++*v; }"]
  ignore: ["__global__ void second(int* v) { ++*v; }"]
---
id: capture-info
kind: shim
summary: cudaStreamGetCaptureInfo has the forms of CUDA 11 to 13, with their default arguments.
reason: HIP has a function of another name for the longer ones, and no data about edges.
layer: c++
code: |
  inline hipError_t cudaStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id = 0,
      hipGraph_t* graph = 0, const hipGraphNode_t** last = 0, size_t* count = 0) {
    return hipStreamGetCaptureInfo_v2(stream, status, id, graph, last, count);
  }
  inline hipError_t cudaStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
      hipGraph_t* graph, const hipGraphNode_t** last, const hipGraphEdgeData** data, size_t* count) {
    if (data) *data = nullptr;
    return hipStreamGetCaptureInfo_v2(stream, status, id, graph, last, count);
  }
  inline hipError_t cudaStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* last, size_t count, unsigned flags = 0) {
    return hipStreamUpdateCaptureDependencies(stream, last, count, flags);
  }
  inline hipError_t cudaStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* last, const hipGraphEdgeData*,
                                                        size_t count, unsigned flags = 0) {
    return hipStreamUpdateCaptureDependencies(stream, last, count, flags);
  }
  #define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
provides: [cudaStreamGetCaptureInfo, cudaStreamGetCaptureInfo_v2, cudaStreamUpdateCaptureDependencies]
examples:
  match: ["cudaError_t ask(cudaStream_t s, cudaStreamCaptureStatus* status) { return cudaStreamGetCaptureInfo(s, status); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
