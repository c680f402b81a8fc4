id: handle-declaration
kind: rewrite
summary: A project's own declaration of a CUDA handle names HIP's struct.
reason: >
  Public headers declare `struct CUstream_st` to avoid including the toolkit. A host file that reads
  only those never sees the generated header, and would disagree with the rest about the type.
names:
  CUctx_st: ihipCtx_t
  CUevent_st: ihipEvent_t
  CUfunc_st: ihipModuleSymbol_t
  CUgraph_st: ihipGraph
  CUgraphExec_st: hipGraphExec
  CUgraphNode_st: hipGraphNode
  CUmemPoolHandle_st: ihipMemPoolHandle_t
  CUmod_st: ihipModule_t
  CUstream_st: ihipStream_t
always-guard: true
examples:
  match:
    - code: |
        typedef struct CUstream_st* CUstream;
        cudaError_t wait(CUstream stream) { return cudaStreamSynchronize(stream); }
      becomes: typedef struct ihipStream_t* CUstream;
  ignore: ["cudaError_t wait(cudaStream_t stream) { return cudaStreamSynchronize(stream); }"]
---
id: array-handle-declaration
kind: rewrite
summary: A project's own declaration of cudaArray_t names HIP's struct.
reason: A host file that reads only that declaration would disagree with the rest about the type.
pattern: typedef struct $TAG* $$$;
parts: [$TAG]
where:
  $TAG: [cudaArray]
replace: hipArray
examples:
  match:
    - code: |
        typedef struct cudaArray* cudaArray_t;
        cudaError_t release(cudaArray_t array) { return cudaFreeArray(array); }
      becomes: typedef struct hipArray* cudaArray_t;
  ignore: ["cudaError_t release(cudaArray* array) { return cudaFreeArray(array); }"]
