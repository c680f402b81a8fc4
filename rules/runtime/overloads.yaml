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
  #define cudaHostGetDevicePointer(device, host, flags) hipHostGetDevicePointer((void**)(device), host, flags)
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
  template <class Kernel> hipError_t cudaFuncGetAttributes(hipFuncAttributes* attributes, Kernel* kernel) {
    return hipFuncGetAttributes(attributes, (const void*)kernel);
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
  #define cudaFuncGetAttributes hipFuncGetAttributes
  #define cudaFuncSetCacheConfig hipFuncSetCacheConfig
  #define cudaFuncSetSharedMemConfig hipFuncSetSharedMemConfig
  #define cudaLaunchKernel hipLaunchKernel
  #define cudaLaunchCooperativeKernel hipLaunchCooperativeKernel
  #endif
provides:
  [cudaFuncSetAttribute, cudaFuncGetAttributes, cudaFuncSetCacheConfig, cudaFuncSetSharedMemConfig, cudaLaunchKernel,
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
