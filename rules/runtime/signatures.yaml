id: context-creation
kind: shim
summary: cuCtxCreate has the forms of CUDA 12 and of CUDA 13.
reason: HIP has only the older one. The newer one's parameters are for features that HIP lacks.
layer: c
code: |
  static inline hipError_t cuCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device) {
    return hipCtxCreate(context, flags, device);
  }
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
reason: CUDA 13's take data about each edge, which HIP lacks. Every edge is a full dependency, which is always safe.
layer: c++
code: |
  #define HIPPORT_EDGE_CALL(name)                                                                                    \
    inline hipError_t cuda##name(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count) { \
      return hip##name(graph, from, to, count);                                                                      \
    }                                                                                                                \
    inline hipError_t cuda##name(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,             \
                                 const hipGraphEdgeData*, size_t count) {                                            \
      return hip##name(graph, from, to, count);                                                                      \
    }
  HIPPORT_EDGE_CALL(GraphAddDependencies)
  HIPPORT_EDGE_CALL(GraphRemoveDependencies)
  #undef HIPPORT_EDGE_CALL

  inline hipError_t cudaGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count) {
    return hipGraphGetEdges(graph, from, to, count);
  }
  inline hipError_t cudaGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, hipGraphEdgeData* data,
                                      size_t* count) {
    if (data && count) memset(data, 0, *count * sizeof *data);
    return hipGraphGetEdges(graph, from, to, count);
  }

  inline hipError_t cudaGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                     hipGraphNodeParams* parameters) {
    return hipGraphAddNode(node, graph, after, count, parameters);
  }
  inline hipError_t cudaGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     const hipGraphEdgeData*, size_t count, hipGraphNodeParams* parameters) {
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
  inline hipError_t cudaGraphCreate(hipGraph_t* graph, unsigned flags = 0) { return hipGraphCreate(graph, flags); }
  inline hipError_t cudaLaunchCooperativeKernelMultiDevice(hipLaunchParams* launches, unsigned count, unsigned flags = 0) {
    return hipLaunchCooperativeKernelMultiDevice(launches, (int)count, flags);
  }
  inline hipError_t cudaSignalExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
      const hipExternalSemaphoreSignalParams* parameters, unsigned count, hipStream_t stream = 0) {
    return hipSignalExternalSemaphoresAsync(semaphores, parameters, count, stream);
  }
  inline hipError_t cudaWaitExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
      const hipExternalSemaphoreWaitParams* parameters, unsigned count, hipStream_t stream = 0) {
    return hipWaitExternalSemaphoresAsync(semaphores, parameters, count, stream);
  }
provides:
  [cudaGraphCreate, cudaGraphInstantiateWithFlags, cudaSignalExternalSemaphoresAsync, cudaWaitExternalSemaphoresAsync,
   cudaLaunchCooperativeKernelMultiDevice]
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
---
id: node-edges
kind: shim
summary: The calls on a node's edges have the forms of CUDA 12 and of CUDA 13.
reason: CUDA 13's take data about each edge, which HIP lacks. Every edge is a full dependency, which is always safe.
layer: c++
code: |
  #define HIPPORT_NODE_CALL(name)                                                                                \
    inline hipError_t cuda##name(hipGraphNode_t node, hipGraphNode_t* others, size_t* count) {                   \
      return hip##name(node, others, count);                                                                     \
    }                                                                                                            \
    inline hipError_t cuda##name(hipGraphNode_t node, hipGraphNode_t* others, hipGraphEdgeData* data,            \
                                 size_t* count) {                                                                \
      if (data && count) memset(data, 0, *count * sizeof *data);                                                 \
      return hip##name(node, others, count);                                                                     \
    }
  HIPPORT_NODE_CALL(GraphNodeGetDependencies)
  HIPPORT_NODE_CALL(GraphNodeGetDependentNodes)
  #undef HIPPORT_NODE_CALL
provides: [cudaGraphNodeGetDependencies, cudaGraphNodeGetDependentNodes]
examples:
  match: ["cudaError_t count(cudaGraphNode_t n, size_t* k) { return cudaGraphNodeGetDependencies(n, nullptr, nullptr, k); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: constant-parameters
kind: shim
summary: These calls take their parameters as const.
reason: HIP declares the same inputs without const.
layer: c
code: |
  #define cudaGraphExecMemcpyNodeSetParams(executable, node, parameters) \
    hipGraphExecMemcpyNodeSetParams(executable, node, (hipMemcpy3DParms*)(parameters))
  #define cuGraphBatchMemOpNodeSetParams(node, parameters) \
    hipGraphBatchMemOpNodeSetParams(node, (hipBatchMemOpNodeParams*)(parameters))
provides: [cudaGraphExecMemcpyNodeSetParams, cuGraphBatchMemOpNodeSetParams]
examples:
  match:
    - |
      #include <cuda.h>
      bool renew(cudaGraphExec_t e, cudaGraphNode_t n, const cudaMemcpy3DParms* copy, const CUDA_BATCH_MEM_OP_NODE_PARAMS* batch) {
        return cudaGraphExecMemcpyNodeSetParams(e, n, copy) || cuGraphBatchMemOpNodeSetParams(n, batch);
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: block-size-search
kind: shim
summary: The search for a kernel's best block size takes the kernel as it is, in any C++ file.
reason: HIP declares these forms only for files that are compiled as HIP.
layer: c++
code: |
  template <class Kernel>
  hipError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel, size_t shared_bytes = 0, int limit = 0) {
    return hipOccupancyMaxPotentialBlockSize(grid, block, (const void*)kernel, shared_bytes, limit);
  }
  template <class Kernel>
  hipError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, Kernel kernel, size_t shared_bytes = 0,
                                                         int limit = 0, unsigned /* flags */ = 0) {
    return cudaOccupancyMaxPotentialBlockSize(grid, block, kernel, shared_bytes, limit);
  }
provides: [cudaOccupancyMaxPotentialBlockSize, cudaOccupancyMaxPotentialBlockSizeWithFlags]
examples:
  match:
    - |
      __global__ void step(float*) {}
      cudaError_t fit(int* grid, int* block) { return cudaOccupancyMaxPotentialBlockSizeWithFlags(grid, block, step); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: typedefs-for-c
kind: shim
summary: In C, these types can be named without `enum` or `struct`, as CUDA's can.
reason: HIP has only their tags, or declares them only for C++.
layer: c-only
code: |
  typedef enum hipComputeMode hipComputeMode;
  typedef enum hipFlushGPUDirectRDMAWritesOptions hipFlushGPUDirectRDMAWritesOptions;
  typedef enum hipGPUDirectRDMAWritesOrdering hipGPUDirectRDMAWritesOrdering;
  typedef enum hipGraphDebugDotFlags hipGraphDebugDotFlags;
  typedef enum hipLimit_t hipLimit_t;
  typedef struct textureReference* hipTexRef;
provides:
  [hipComputeMode, hipFlushGPUDirectRDMAWritesOptions, hipGPUDirectRDMAWritesOrdering, hipGraphDebugDotFlags,
   hipLimit_t, hipTexRef]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult ask(size_t* bytes, CUlimit which) { return cuCtxGetLimit(bytes, which); }
  ignore: ["#include <cuda.h>"]
---
id: calls-from-c
kind: alias
summary: In C, the calls that have overloads in C++ lead straight to HIP's.
reason: The shims with their default arguments and other forms are C++.
layer: c-only
names:
  cudaGLSetGLDevice: hipSetDevice
  cudaGraphAddDependencies: hipGraphAddDependencies
  cudaGraphAddNode: hipGraphAddNode
  cudaGraphCreate: hipGraphCreate
  cudaGraphGetEdges: hipGraphGetEdges
  cudaGraphInstantiate: hipGraphInstantiateWithFlags
  cudaGraphInstantiateWithFlags: hipGraphInstantiateWithFlags
  cudaGraphNodeGetDependencies: hipGraphNodeGetDependencies
  cudaGraphNodeGetDependentNodes: hipGraphNodeGetDependentNodes
  cudaGraphRemoveDependencies: hipGraphRemoveDependencies
  cudaLaunchCooperativeKernelMultiDevice: hipLaunchCooperativeKernelMultiDevice
  cudaMemcpyFromSymbolAsync: hipMemcpyFromSymbolAsync
  cudaMemcpyToSymbolAsync: hipMemcpyToSymbolAsync
  cudaSignalExternalSemaphoresAsync: hipSignalExternalSemaphoresAsync
  cudaStreamAttachMemAsync: hipStreamAttachMemAsync
  cudaStreamGetCaptureInfo: hipStreamGetCaptureInfo_v2
  cudaStreamGetCaptureInfo_v2: hipStreamGetCaptureInfo_v2
  cudaStreamUpdateCaptureDependencies: hipStreamUpdateCaptureDependencies
  cudaWaitExternalSemaphoresAsync: hipWaitExternalSemaphoresAsync
examples:
  match: ["cudaError_t build(cudaGraphExec_t* e, cudaGraph_t g) { return cudaGraphInstantiate(e, g, 0); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
