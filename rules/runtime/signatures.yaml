id: driver-upload
kind: shim
summary: Uploads take a pointer to const.
reason: HIP 6 declares the source without const.
layer: c
code: |
  #define cuMemcpyHtoD(to, from, bytes) hipMemcpyHtoD(to, (void*)(from), bytes)
  #define cuMemcpyHtoDAsync(to, from, bytes, stream) hipMemcpyHtoDAsync(to, (void*)(from), bytes, stream)
provides: [cuMemcpyHtoD, cuMemcpyHtoDAsync]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult upload(CUdeviceptr to, const float* from) { return cuMemcpyHtoD(to, from, 4); }
  ignore: ["#include <cuda.h>"]
---
id: context-creation
kind: shim
summary: cuCtxCreate has the forms of CUDA 12 and of CUDA 13.
reason: HIP has only the older one. The newer one's parameters are for features that HIP lacks.
layer: c
code: |
  #pragma GCC diagnostic push
  #pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  static inline hipError_t cuCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device) {
    return hipCtxCreate(context, flags, device);
  }
  #pragma GCC diagnostic pop
  #if defined(__cplusplus)
  extern "C++" {
  struct CUctxCreateParams {};
  inline hipError_t cuCtxCreate(hipCtx_t* context, CUctxCreateParams*, unsigned flags, hipDevice_t device) {
    return cuCtxCreate(context, flags, device);
  }
  }
  #endif
provides: [cuCtxCreate, CUctxCreateParams]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult open(CUcontext* context, CUdevice device) { return cuCtxCreate(context, nullptr, 0, device); }
  ignore: ["#include <cuda.h>"]
---
id: graph-edges
kind: shim
summary: The calls on a graph's edges have the forms of CUDA 12 and of CUDA 13.
reason: CUDA 13's take data about each edge, which HIP lacks. Only a null pointer is accepted for that.
layer: c++
code: |
  #define HIPPORT_EDGE_CALL(name, Edges, Count)                                                             \
    inline hipError_t cuda##name(hipGraph_t graph, Edges from, Edges to, Count count) {                     \
      return hip##name(graph, from, to, count);                                                             \
    }                                                                                                       \
    inline hipError_t cuda##name(hipGraph_t graph, Edges from, Edges to, decltype(nullptr), Count count) {  \
      return hip##name(graph, from, to, count);                                                             \
    }
  HIPPORT_EDGE_CALL(GraphAddDependencies, const hipGraphNode_t*, size_t)
  HIPPORT_EDGE_CALL(GraphRemoveDependencies, const hipGraphNode_t*, size_t)
  HIPPORT_EDGE_CALL(GraphGetEdges, hipGraphNode_t*, size_t*)
  #undef HIPPORT_EDGE_CALL

  inline hipError_t cudaGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                     hipGraphNodeParams* parameters) {
    return hipGraphAddNode(node, graph, after, count, parameters);
  }
  inline hipError_t cudaGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     decltype(nullptr), size_t count, hipGraphNodeParams* parameters) {
    return hipGraphAddNode(node, graph, after, count, parameters);
  }
provides: [cudaGraphAddDependencies, cudaGraphRemoveDependencies, cudaGraphGetEdges, cudaGraphAddNode]
examples:
  match:
    - "cudaError_t order(cudaGraph_t g, cudaGraphNode_t* n) { return cudaGraphAddDependencies(g, n, n + 1, NULL, 1); }"
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: default-arguments
kind: shim
summary: These calls have CUDA's default arguments.
reason: HIP's want every argument spelled out.
layer: c++
code: |
  inline hipError_t cudaGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                                  unsigned long long flags = 0) {
    return hipGraphInstantiateWithFlags(executable, graph, flags);
  }
  inline hipError_t cudaSignalExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
      const hipExternalSemaphoreSignalParams* parameters, unsigned count, hipStream_t stream = 0) {
    return hipSignalExternalSemaphoresAsync(semaphores, parameters, count, stream);
  }
  inline hipError_t cudaWaitExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
      const hipExternalSemaphoreWaitParams* parameters, unsigned count, hipStream_t stream = 0) {
    return hipWaitExternalSemaphoresAsync(semaphores, parameters, count, stream);
  }
provides: [cudaGraphInstantiateWithFlags, cudaSignalExternalSemaphoresAsync, cudaWaitExternalSemaphoresAsync]
examples:
  match: ["cudaError_t build(cudaGraphExec_t* e, cudaGraph_t g) { return cudaGraphInstantiateWithFlags(e, g); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: allocation-handle-types
kind: shim
summary: The member of an allocation's properties that names its handle types.
reason: HIP 6 spells it in the singular.
layer: c
hip: {below: 7.0}
code: |
  #define requestedHandleTypes requestedHandleType
provides: [requestedHandleTypes]
examples:
  match:
    - |
      #include <cuda.h>
      void share(CUmemAllocationProp* p) { p->requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR; }
  ignore: ["#include <cuda.h>"]
