id: forms-by-count
kind: shim
summary: In C, a call's form is chosen by the number of its arguments.
reason: Some calls changed their parameters between CUDA's releases, and C has no overloads.
layer: c-only
code: |
  #define HIPPORT_ELEVENTH(a, b, c, d, e, f, g, h, i, j, k, ...) k
  #define HIPPORT_BY_COUNT(most, short_form, long_form, ...) \
    __builtin_choose_expr(HIPPORT_ELEVENTH(__VA_ARGS__, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0) > most, long_form, short_form)(__VA_ARGS__)
examples:
  match: ["CUresult open(CUcontext* context, CUdevice device) { return cuCtxCreate(context, NULL, 0, device); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: context-creation-for-c
kind: shim
summary: In C too, cuCtxCreate has the form of CUDA 13.
reason: C has no overloads.
layer: c-only
code: |
  static inline hipError_t hipport_create_context(hipCtx_t* context, const void* parameters, unsigned flags, hipDevice_t device) {
    return (void)parameters, cuCtxCreate(context, flags, device);
  }
  #define cuCtxCreate(...) HIPPORT_BY_COUNT(3, cuCtxCreate, hipport_create_context, __VA_ARGS__)
needs: [forms-by-count, context-creation]
provides: [cuCtxCreate]
examples:
  match: ["CUresult open(CUcontext* context, CUdevice device) { return cuCtxCreate(context, NULL, 0, device); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: memory-location-for-c
kind: shim
summary: In C too, advice and prefetches take CUDA 13's location.
reason: C has no overloads.
layer: c-only
code: |
  static inline hipError_t hipport_advise_at(const void* memory, size_t bytes, hipMemoryAdvise advice, hipMemLocation place) {
    return cudaMemAdvise(memory, bytes, advice, place.type == hipMemLocationTypeDevice ? place.id : hipCpuDeviceId);
  }
  static inline hipError_t hipport_prefetch_to(const void* memory, size_t bytes, hipMemLocation place, unsigned flags,
                                               hipStream_t stream) {
    (void)flags;
    return cudaMemPrefetchAsync(memory, bytes, place.type == hipMemLocationTypeDevice ? place.id : hipCpuDeviceId, stream);
  }
  #define cudaMemAdvise(memory, bytes, advice, ...) \
    (__extension__ _Generic((__VA_ARGS__), hipMemLocation: hipport_advise_at, default: cudaMemAdvise))(memory, bytes, advice, __VA_ARGS__)
  #define hipMemPrefetchAsync(...) HIPPORT_BY_COUNT(4, hipMemPrefetchAsync, hipport_prefetch_to, __VA_ARGS__)
needs: [forms-by-count, memory-location]
provides: [cudaMemAdvise, cudaMemPrefetchAsync]
examples:
  match: ["cudaError_t fetch(void* p, cudaMemLocation at) { return cudaMemPrefetchAsync(p, 8, at, 0, 0); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: graph-edges-for-c
kind: shim
summary: In C too, the calls on edges have the forms of CUDA 13.
reason: Those take data about each edge, which HIP lacks. Every edge is a full dependency, which is always safe.
layer: c-only
code: |
  #define HIPPORT_EDGE_CALL(name)                                                                                  \
    static inline hipError_t hipport_##name(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to, \
                                            const hipGraphEdgeData* data, size_t count) {                          \
      return (void)data, hip##name(graph, from, to, count);                                                        \
    }
  #define HIPPORT_NODE_CALL(name)                                                                                  \
    static inline hipError_t hipport_##name(hipGraphNode_t node, hipGraphNode_t* others, hipGraphEdgeData* data,   \
                                            size_t* count) {                                                       \
      if (data && count) memset(data, 0, *count * sizeof *data);                                                   \
      return hip##name(node, others, count);                                                                       \
    }
  HIPPORT_EDGE_CALL(GraphAddDependencies)
  HIPPORT_EDGE_CALL(GraphRemoveDependencies)
  HIPPORT_NODE_CALL(GraphNodeGetDependencies)
  HIPPORT_NODE_CALL(GraphNodeGetDependentNodes)
  #undef HIPPORT_EDGE_CALL
  #undef HIPPORT_NODE_CALL
  static inline hipError_t hipport_GraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to,
                                                 hipGraphEdgeData* data, size_t* count) {
    if (data && count) memset(data, 0, *count * sizeof *data);
    return hipGraphGetEdges(graph, from, to, count);
  }
  static inline hipError_t hipport_GraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                const hipGraphEdgeData* data, size_t count, hipGraphNodeParams* parameters) {
    return (void)data, hipGraphAddNode(node, graph, after, count, parameters);
  }
  #define hipGraphAddDependencies(...) HIPPORT_BY_COUNT(4, hipGraphAddDependencies, hipport_GraphAddDependencies, __VA_ARGS__)
  #define hipGraphRemoveDependencies(...) \
    HIPPORT_BY_COUNT(4, hipGraphRemoveDependencies, hipport_GraphRemoveDependencies, __VA_ARGS__)
  #define hipGraphNodeGetDependencies(...) \
    HIPPORT_BY_COUNT(3, hipGraphNodeGetDependencies, hipport_GraphNodeGetDependencies, __VA_ARGS__)
  #define hipGraphNodeGetDependentNodes(...) \
    HIPPORT_BY_COUNT(3, hipGraphNodeGetDependentNodes, hipport_GraphNodeGetDependentNodes, __VA_ARGS__)
  #define hipGraphGetEdges(...) HIPPORT_BY_COUNT(4, hipGraphGetEdges, hipport_GraphGetEdges, __VA_ARGS__)
  #define hipGraphAddNode(...) HIPPORT_BY_COUNT(5, hipGraphAddNode, hipport_GraphAddNode, __VA_ARGS__)
needs: [forms-by-count]
provides:
  [hipGraphAddDependencies, hipGraphRemoveDependencies, hipGraphNodeGetDependencies, hipGraphNodeGetDependentNodes,
   hipGraphGetEdges, hipGraphAddNode]
examples:
  match: ["cudaError_t order(cudaGraph_t g, cudaGraphNode_t* n) { return cudaGraphAddDependencies(g, n, n + 1, NULL, 1); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: capture-for-c
kind: shim
summary: In C too, the calls on a stream's capture have the forms of CUDA 13.
reason: Those take data about each edge, which HIP lacks.
layer: c-only
code: |
  static inline hipError_t hipport_capture_info(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
      hipGraph_t* graph, const hipGraphNode_t** last, const hipGraphEdgeData** data, size_t* count) {
    if (data) *data = NULL;
    return hipStreamGetCaptureInfo_v2(stream, status, id, graph, last, count);
  }
  static inline hipError_t hipport_update_capture(hipStream_t stream, hipGraphNode_t* after, const hipGraphEdgeData* data,
                                                  size_t count, unsigned flags) {
    return (void)data, hipStreamUpdateCaptureDependencies(stream, after, count, flags);
  }
  #if !defined(hipStreamGetCaptureInfo_v2)  // HIP renames it for a default stream in each thread.
  #define hipStreamGetCaptureInfo_v2(...) HIPPORT_BY_COUNT(6, hipStreamGetCaptureInfo_v2, hipport_capture_info, __VA_ARGS__)
  #endif
  #define hipStreamUpdateCaptureDependencies(...) \
    HIPPORT_BY_COUNT(4, hipStreamUpdateCaptureDependencies, hipport_update_capture, __VA_ARGS__)
needs: [forms-by-count]
provides: [hipStreamGetCaptureInfo_v2, hipStreamUpdateCaptureDependencies]
examples:
  match: ["cudaError_t go_on(cudaStream_t s, cudaGraphNode_t* n) { return cudaStreamUpdateCaptureDependencies(s, n, NULL, 1, 0); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
