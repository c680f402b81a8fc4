id: pinned-allocation
kind: shim
summary: cudaMallocHost takes a typed pointer and flags.
reason: HIP's function of the like name takes neither, and is deprecated.
layer: c
code: |
  static inline hipError_t cudaMallocHost(void** pointer, size_t bytes) { return hipHostMalloc(pointer, bytes, 0); }
  #if defined(__cplusplus)
  extern "C++" template <class T> hipError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
    return hipHostMalloc((void**)pointer, bytes, flags);
  }
  #endif
provides: [cudaMallocHost]
examples:
  match: ["cudaError_t pin(float** p, void** q) { cudaMallocHost(q, 4); return cudaMallocHost(p, 64); }"]
  ignore: ["cudaError_t allocate(float** p) { return cudaMalloc(p, 64); }"]
---
id: mapped-pointer
kind: shim
summary: cudaHostGetDevicePointer takes a typed pointer.
reason: HIP's takes only void**.
layer: c
code: |
  static inline hipError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
    return hipHostGetDevicePointer(device, host, flags);
  }
  #if defined(__cplusplus)
  extern "C++" template <class T> hipError_t cudaHostGetDevicePointer(T** device, void* host, unsigned flags) {
    return hipHostGetDevicePointer((void**)device, host, flags);
  }
  #endif
provides: [cudaHostGetDevicePointer]
examples:
  match: ["cudaError_t map(float** device, float* host) { return cudaHostGetDevicePointer(device, host, 0); }"]
  ignore: ["cudaError_t allocate(float** p) { return cudaMalloc(p, 64); }"]
---
id: event-creation
kind: shim
summary: cudaEventCreate takes flags too.
reason: HIP has a function of another name for that.
layer: c
code: |
  static inline hipError_t cudaEventCreate(hipEvent_t* event) { return hipEventCreate(event); }
  #if defined(__cplusplus)
  extern "C++" inline hipError_t cudaEventCreate(hipEvent_t* event, unsigned flags) {
    return hipEventCreateWithFlags(event, flags);
  }
  #endif
provides: [cudaEventCreate]
examples:
  match: ["cudaError_t mark(cudaEvent_t* e) { cudaEventCreate(e); return cudaEventCreate(e, cudaEventDisableTiming); }"]
  ignore: ["cudaError_t unmark(cudaEvent_t e) { return cudaEventDestroy(e); }"]
---
id: kernel-argument
kind: shim
summary: These calls take a kernel as it is, with no cast.
reason: HIP's take only const void*.
layer: c
code: |
  #if defined(__cplusplus)
  extern "C++" {
  template <class Kernel> hipError_t cudaFuncSetAttribute(Kernel* kernel, hipFuncAttribute attribute, int value) {
    return hipFuncSetAttribute((const void*)kernel, attribute, value);
  }
  template <class Kernel> hipError_t cudaFuncSetCacheConfig(Kernel* kernel, hipFuncCache_t config) {
    return hipFuncSetCacheConfig((const void*)kernel, config);
  }
  template <class Kernel> hipError_t cudaFuncSetSharedMemConfig(Kernel* kernel, hipSharedMemConfig config) {
    return hipFuncSetSharedMemConfig((const void*)kernel, config);
  }
  template <class Kernel>
  hipError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes = 0,
                              hipStream_t stream = 0) {
    return hipLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream);
  }
  template <class Kernel>
  hipError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                         size_t shared_bytes = 0, hipStream_t stream = 0) {
    return hipLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, (unsigned)shared_bytes, stream);
  }
  }
  #else
  #define cudaFuncSetAttribute hipFuncSetAttribute
  #define cudaFuncSetCacheConfig hipFuncSetCacheConfig
  #define cudaFuncSetSharedMemConfig hipFuncSetSharedMemConfig
  #define cudaLaunchKernel hipLaunchKernel
  #define cudaLaunchCooperativeKernel hipLaunchCooperativeKernel
  #endif
provides:
  [cudaFuncSetAttribute, cudaFuncSetCacheConfig, cudaFuncSetSharedMemConfig, cudaLaunchKernel,
   cudaLaunchCooperativeKernel]
examples:
  match:
    - |
      __global__ void stage(float*) {}
      cudaError_t launch(void** arguments) {
        cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
        cudaFuncSetCacheConfig((const void*)stage, cudaFuncCachePreferShared);
        cudaLaunchCooperativeKernel((void*)stage, 1, 32, arguments);
        return cudaLaunchKernel(stage, 1, 32, arguments);
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: kernel-attributes
kind: shim
summary: cudaFuncGetAttributes takes a kernel as it is, and gives the device's compute capability as the kernel's versions.
reason: HIP's takes only const void*. The compute-capability fix says what the capability is.
layer: c
code: |
  static inline hipError_t cudaFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
    const hipError_t status = hipFuncGetAttributes(attributes, kernel);
  #if defined(HIPPORT_COMPUTE_CAPABILITY)
    if (status == hipSuccess) attributes->ptxVersion = attributes->binaryVersion = HIPPORT_COMPUTE_CAPABILITY;
  #endif
    return status;
  }
  #if defined(__cplusplus)
  extern "C++" template <class Kernel> hipError_t cudaFuncGetAttributes(hipFuncAttributes* attributes, Kernel* kernel) {
    return cudaFuncGetAttributes(attributes, (const void*)kernel);
  }
  #endif
provides: [cudaFuncGetAttributes]
examples:
  match:
    - |
      __global__ void stage(float*) {}
      cudaError_t describe(cudaFuncAttributes* facts) { return cudaFuncGetAttributes(facts, stage); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: symbol-copy
kind: shim
summary: Asynchronous copies to and from a symbol have CUDA's default arguments.
reason: HIP's want the offset and the direction spelled out.
layer: c++
code: |
  template <class T>
  hipError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                                     hipMemcpyKind kind = hipMemcpyHostToDevice, hipStream_t stream = 0) {
    return hipMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream);
  }
  template <class T>
  hipError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                       hipMemcpyKind kind = hipMemcpyDeviceToHost, hipStream_t stream = 0) {
    return hipMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream);
  }
provides: [cudaMemcpyToSymbolAsync, cudaMemcpyFromSymbolAsync]
examples:
  match:
    - |
      __constant__ float weights[4];
      cudaError_t upload(const float* w) { return cudaMemcpyToSymbolAsync(weights, w, sizeof weights); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: graph-instantiation
kind: shim
summary: cudaGraphInstantiate has the forms of CUDA 11 and of CUDA 12.
reason: HIP has a function of another name for the newer one.
layer: c++
code: |
  inline hipError_t cudaGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags = 0) {
    return hipGraphInstantiateWithFlags(executable, graph, flags);
  }
  inline hipError_t cudaGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* failed_node,
                                         char* log, size_t log_bytes) {
    return hipGraphInstantiate(executable, graph, failed_node, log, log_bytes);
  }
provides: [cudaGraphInstantiate]
examples:
  match: ["cudaError_t build(cudaGraphExec_t* e, cudaGraph_t g) { return cudaGraphInstantiate(e, g, 0); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: memory-location
kind: shim
summary: Advice and prefetches name their device as a number, or as CUDA 13's location.
reason: HIP's take only the number.
layer: c
code: |
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
  #define cudaMemLocationTypeHost hipMemLocationTypeHost
  #else
  #define cudaMemLocationTypeHost hipMemLocationTypeInvalid
  #endif
  static inline hipError_t cudaMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice, int device) {
    return hipMemAdvise(memory, bytes, advice, device);
  }
  #if defined(__cplusplus)
  extern "C++" {
  inline int hipport_device_at(hipMemLocation place) {
    return place.type == hipMemLocationTypeDevice ? place.id : hipCpuDeviceId;
  }
  inline hipError_t cudaMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice, hipMemLocation place) {
    return hipMemAdvise(memory, bytes, advice, hipport_device_at(place));
  }
  inline hipError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, int device, hipStream_t stream = 0) {
    return hipMemPrefetchAsync(memory, bytes, device, stream);
  }
  inline hipError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, hipMemLocation place, unsigned /* flags */,
                                         hipStream_t stream = 0) {
    return hipMemPrefetchAsync(memory, bytes, hipport_device_at(place), stream);
  }
  }
  #else
  #define cudaMemPrefetchAsync hipMemPrefetchAsync
  #endif
provides: [cudaMemAdvise, cudaMemPrefetchAsync, cudaMemLocationTypeHost]
examples:
  match:
    - |
      cudaError_t bring_home(float* v) {
        const cudaMemLocation home = {cudaMemLocationTypeHost, 0};
        cudaMemAdvise(v, 64, cudaMemAdviseSetPreferredLocation, home);
        return cudaMemPrefetchAsync(v, 64, home, 0);
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: graph-update
kind: shim
summary: cudaGraphExecUpdate has the forms of CUDA 11 and of CUDA 12.
reason: HIP has only the older one.
layer: c
code: |
  typedef struct cudaGraphExecUpdateResultInfo {
    hipGraphExecUpdateResult result;
    hipGraphNode_t errorNode, errorFromNode;
  } cudaGraphExecUpdateResultInfo;
  static inline hipError_t cudaGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                               cudaGraphExecUpdateResultInfo* info) {
    info->errorFromNode = NULL;
    return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
  }
  #if defined(__cplusplus)
  extern "C++" inline hipError_t cudaGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                                     hipGraphNode_t* failed_node, hipGraphExecUpdateResult* result) {
    hipGraphNode_t unwanted;  // HIP refuses a null pointer.
    return hipGraphExecUpdate(executable, graph, failed_node ? failed_node : &unwanted, result);
  }
  #endif
provides: [cudaGraphExecUpdate, cudaGraphExecUpdateResultInfo]
examples:
  match:
    - "cudaError_t renew(cudaGraphExec_t e, cudaGraph_t g, cudaGraphExecUpdateResultInfo* i) { return cudaGraphExecUpdate(e, g, i); }"
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: stream-attachment
kind: shim
summary: cudaStreamAttachMemAsync has CUDA's default arguments.
reason: HIP's wants the length and the flags spelled out.
layer: c++
code: |
  inline hipError_t cudaStreamAttachMemAsync(hipStream_t stream, void* memory, size_t bytes = 0,
                                             unsigned flags = hipMemAttachSingle) {
    return hipStreamAttachMemAsync(stream, memory, bytes, flags);
  }
provides: [cudaStreamAttachMemAsync]
examples:
  match: ["cudaError_t attach(cudaStream_t stream, float* v) { return cudaStreamAttachMemAsync(stream, v); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: find-first-set
kind: shim
summary: __ffs and __ffsll take any integer.
reason: HIP has a signed and an unsigned overload of each, so a call with another type is ambiguous.
code: |
  template <class T> HIPPORT_DEVICE int __ffs(T bits) { return __builtin_ffs(static_cast<int>(bits)); }
  template <class T> HIPPORT_DEVICE int __ffsll(T bits) { return __builtin_ffsll(static_cast<long long>(bits)); }
needs: [device-qualifier]
provides: [__ffs, __ffsll]
examples:
  match: ["__device__ int lowest(unsigned long bits) { return __ffsll(bits) + __ffs(bits); }"]
  ignore: ["__device__ int count(unsigned bits) { return __popc(bits); }"]
---
id: old-gl-interop
kind: shim
summary: The buffer-object calls from before CUDA 3 work through graphics resources.
reason: HIP has only the newer calls.
layer: c++
into: cuda_gl_interop.h
code: |
  #include <map>
  #include <mutex>

  namespace hipport {
  inline hipGraphicsResource_t& gl_resource(unsigned buffer) {
    static std::mutex lock;
    static std::map<unsigned, hipGraphicsResource_t> resources;
    const std::lock_guard<std::mutex> held(lock);
    return resources[buffer];
  }
  }  // namespace hipport

  inline hipError_t cudaGLSetGLDevice(int device) { return hipSetDevice(device); }
  inline hipError_t cudaGLRegisterBufferObject(unsigned buffer) {
    return hipGraphicsGLRegisterBuffer(&hipport::gl_resource(buffer), buffer, hipGraphicsRegisterFlagsNone);
  }
  inline hipError_t cudaGLUnregisterBufferObject(unsigned buffer) {
    return hipGraphicsUnregisterResource(hipport::gl_resource(buffer));
  }
  inline hipError_t cudaGLMapBufferObjectAsync(void** memory, unsigned buffer, hipStream_t stream) {
    size_t bytes;
    const hipError_t status = hipGraphicsMapResources(1, &hipport::gl_resource(buffer), stream);
    return status == hipSuccess ? hipGraphicsResourceGetMappedPointer(memory, &bytes, hipport::gl_resource(buffer)) : status;
  }
  inline hipError_t cudaGLUnmapBufferObjectAsync(unsigned buffer, hipStream_t stream) {
    return hipGraphicsUnmapResources(1, &hipport::gl_resource(buffer), stream);
  }
  inline hipError_t cudaGLMapBufferObject(void** memory, unsigned buffer) { return cudaGLMapBufferObjectAsync(memory, buffer, 0); }
  inline hipError_t cudaGLUnmapBufferObject(unsigned buffer) { return cudaGLUnmapBufferObjectAsync(buffer, 0); }
provides:
  [cudaGLSetGLDevice, cudaGLRegisterBufferObject, cudaGLUnregisterBufferObject, cudaGLMapBufferObject,
   cudaGLMapBufferObjectAsync, cudaGLUnmapBufferObject, cudaGLUnmapBufferObjectAsync]
examples:
  match:
    - code: |
        #include <cuda_gl_interop.h>
        void draw(void** v, unsigned buffer) { cudaGLMapBufferObject(v, buffer), cudaGLUnmapBufferObject(buffer); }
      compilers: [hipcc]
  ignore: ["#include <cuda_gl_interop.h>"]
---
id: map-flags
kind: shim
summary: The hints on how a mapped graphics resource is used are dropped.
reason: HIP has no call for them, and they change only speed.
layer: c
code: |
  #define cudaGraphicsMapFlagsNone 0
  #define cudaGraphicsMapFlagsReadOnly 1
  #define cudaGraphicsMapFlagsWriteDiscard 2
  #define cudaGraphicsResourceSetMapFlags(resource, flags) ((void)(resource), (void)(flags), hipSuccess)
provides:
  [cudaGraphicsMapFlagsNone, cudaGraphicsMapFlagsReadOnly, cudaGraphicsMapFlagsWriteDiscard,
   cudaGraphicsResourceSetMapFlags]
examples:
  match:
    - "cudaError_t hint(struct cudaGraphicsResource* r) { return cudaGraphicsResourceSetMapFlags(r, cudaGraphicsMapFlagsReadOnly); }"
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: carveout-hints
kind: shim
summary: The named shares of shared memory, in per cent.
reason: HIP takes the attribute, as a hint, but does not name its values.
layer: c
code: |
  enum { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1 = 0, cudaSharedmemCarveoutMaxShared = 100 };
provides: [cudaSharedmemCarveoutDefault, cudaSharedmemCarveoutMaxL1, cudaSharedmemCarveoutMaxShared]
examples:
  match: ["int share() { return cudaSharedmemCarveoutMaxShared; }"]
  ignore: ["int share();"]
---
id: device-error-string
kind: shim
summary: cudaGetErrorString can be named in device code.
reason: Error-checking helpers are often compiled for the device too, where HIP has no such function.
code: |
  template <int = 0> __device__ const char* hipGetErrorString(hipError_t status) {
    return status == hipSuccess ? "no error" : "runtime error";
  }
provides: [cudaGetErrorString]
examples:
  match: ["__host__ __device__ const char* describe(cudaError_t status) { return cudaGetErrorString(status); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: runtime-call-on-device
kind: lint
summary: Device code calls the runtime.
reason: HIP has no device runtime.
severity: error
names:
  [cudaMalloc, cudaFree, cudaMemcpyAsync, cudaMemsetAsync, cudaDeviceSynchronize, cudaGetLastError, cudaPeekAtLastError,
   cudaStreamCreateWithFlags, cudaStreamDestroy, cudaEventCreateWithFlags, cudaEventRecord, cudaGetDevice]
where:
  inside: function
  in-function: [__global__, __device__]
  not:
    in-function: [__host__]
message: "`$NAME` cannot be called from device code on AMD GPUs"
help: Make the call from the host in the ROCm build. On the device, `malloc` and `free` exist.
examples:
  match:
    - code: __global__ void grow(void** p) { cudaMalloc(p, 64); }
      compilers: []
  ignore: ["void grow(void** p) { cudaMalloc(p, 64); }"]
