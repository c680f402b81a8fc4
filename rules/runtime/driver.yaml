id: driver-memory-location
kind: shim
summary: The driver's advice and prefetches take an address as an integer, and a device as a number or a location.
reason: HIP's take a pointer and a number.
layer: c
needs: [memory-location, handle-type]
code: |
  #define cuMemAdvise(at, ...) cudaMemAdvise((const void*)(hipport_handle)(at), __VA_ARGS__)
  #define cuMemPrefetchAsync(at, ...) cudaMemPrefetchAsync((const void*)(hipport_handle)(at), __VA_ARGS__)
provides: [cuMemAdvise, cuMemPrefetchAsync]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult fetch(CUdeviceptr at, CUstream stream) { return cuMemPrefetchAsync(at, 64, CUmemLocation{}, 0, stream); }
  ignore: ["#include <cuda.h>"]
---
id: driver-pitched-fill
kind: shim
summary: The driver's fills of pitched memory.
reason: HIP 6 lacks those of 16 and 32 bits, so they are made of one fill for each row.
layer: c
needs: [handle-type]
code: |
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
  #define HIPPORT_FILL_ROWS(bits, Async, ...) return hipMemsetD2D##bits##Async((void*)to, pitch, value, width, __VA_ARGS__)
  #else
  #define HIPPORT_FILL_ROWS(bits, Async, height, ...)                                     \
    hipError_t status = hipSuccess;                                                       \
    for (size_t row = 0; row < height && status == hipSuccess; ++row)                     \
      status = hipMemsetD##bits##Async((void*)(to + row * pitch), value, width, ##__VA_ARGS__); \
    return status
  #endif
  #define HIPPORT_PITCHED_FILL(bits)                                                                                 \
    static inline hipError_t cuMemsetD2D##bits(hipport_handle to, size_t pitch, uint##bits##_t value, size_t width,  \
        size_t height) {                                                                                             \
      HIPPORT_FILL_ROWS(bits, , height);                                                                             \
    }                                                                                                                \
    static inline hipError_t cuMemsetD2D##bits##Async(hipport_handle to, size_t pitch, uint##bits##_t value,         \
        size_t width, size_t height, hipStream_t stream) {                                                           \
      HIPPORT_FILL_ROWS(bits, Async, height, stream);                                                                \
    }
  HIPPORT_PITCHED_FILL(8)
  HIPPORT_PITCHED_FILL(16)
  HIPPORT_PITCHED_FILL(32)
  #undef HIPPORT_PITCHED_FILL
  #undef HIPPORT_FILL_ROWS
provides: [cuMemsetD2D8, cuMemsetD2D16, cuMemsetD2D32, cuMemsetD2D8Async, cuMemsetD2D16Async, cuMemsetD2D32Async]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult clear(CUdeviceptr image, size_t pitch) { return cuMemsetD2D32(image, pitch, 0, 640, 480); }
  ignore: ["#include <cuda.h>"]
---
id: driver-occupancy
kind: shim
summary: The driver's search for a block size takes a function from block size to shared memory.
reason: HIP's takes only a fixed amount. With a function, the block sizes are tried in turn.
layer: c
code: |
  typedef size_t (*CUoccupancyB2DSize)(int block);
  static inline hipError_t cuOccupancyMaxPotentialBlockSize(int* grid, int* block, hipFunction_t kernel,
      CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes, int limit) {
    hipError_t status = hipModuleOccupancyMaxPotentialBlockSize(grid, block, kernel, shared_bytes_for ? 0 : shared_bytes, limit);
    if (status != hipSuccess || !shared_bytes_for) return status;
    int device = 0, processors = 0, size = *block;
    status = hipGetDevice(&device);
    if (status == hipSuccess) status = hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, device);
    for (*grid = *block = 0; size > 0 && status == hipSuccess; size = (size - 1) / 32 * 32) {
      int blocks = 0;
      status = hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, shared_bytes_for(size));
      if (blocks * processors * size > *grid * *block) *grid = blocks * processors, *block = size;
    }
    return status;
  }
  static inline hipError_t cuOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, hipFunction_t kernel,
      CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes, int limit, unsigned flags) {
    return (void)flags, cuOccupancyMaxPotentialBlockSize(grid, block, kernel, shared_bytes_for, shared_bytes, limit);
  }
provides: [cuOccupancyMaxPotentialBlockSize, cuOccupancyMaxPotentialBlockSizeWithFlags, CUoccupancyB2DSize]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult fit(CUfunction f, int* grid, int* block) { return cuOccupancyMaxPotentialBlockSize(grid, block, f, nullptr, 0, 0); }
  ignore: ["#include <cuda.h>"]
---
id: driver-capture-info
kind: shim
summary: cuStreamGetCaptureInfo has the forms of CUDA 11 to 13.
reason: Its id is another 64-bit type than HIP's, and HIP has no data about edges.
layer: c
code: |
  static inline hipError_t cuStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, uint64_t* id,
      hipGraph_t* graph, const hipGraphNode_t** last, size_t* count) {
    unsigned long long found = 0;
    const hipError_t result = hipStreamGetCaptureInfo_v2(stream, status, &found, graph, last, count);
    if (id) *id = found;
    return result;
  }
  #if defined(__cplusplus)
  extern "C++" {
  inline hipError_t cuStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, uint64_t* id) {
    return cuStreamGetCaptureInfo(stream, status, id, nullptr, nullptr, nullptr);
  }
  inline hipError_t cuStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, uint64_t* id,
      hipGraph_t* graph, const hipGraphNode_t** last, const hipGraphEdgeData** data, size_t* count) {
    if (data) *data = nullptr;
    return cuStreamGetCaptureInfo(stream, status, id, graph, last, count);
  }
  }
  #endif
provides: [cuStreamGetCaptureInfo]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult ask(CUstream s, CUstreamCaptureStatus* status) { return cuStreamGetCaptureInfo(s, status, 0, 0, 0, nullptr, 0); }
  ignore: ["#include <cuda.h>"]
---
id: driver-node-parameters
kind: shim
summary: The driver's parameters for any kind of graph node can be declared without a value.
reason: HIP's struct has a union with a dim3 in it, and so has no default constructor.
layer: c
code: |
  #if defined(__cplusplus)
  struct CUgraphNodeParams : hipGraphNodeParams {
    CUgraphNodeParams(hipGraphNodeType kind = hipGraphNodeTypeKernel) : hipGraphNodeParams{} { type = kind; }
  };
  #else
  #define CUgraphNodeParams hipGraphNodeParams
  #endif
provides: [CUgraphNodeParams]
examples:
  match:
    - |
      #include <cuda.h>
      int kind() { CUgraphNodeParams node; node.type = CU_GRAPH_NODE_TYPE_EMPTY; return node.type; }
  ignore: ["#include <cuda.h>"]
---
id: driver-fill-node
kind: shim
summary: The driver's parameters for a node that fills memory have CUDA's members, in CUDA's order.
reason: HIP 7 dropped its struct for them. The runtime's has another order, and a pointer for the address.
layer: c
needs: [handle-type]
code: |
  typedef struct CUDA_MEMSET_NODE_PARAMS {
    hipport_handle dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;
  } CUDA_MEMSET_NODE_PARAMS;
  static inline hipMemsetParams hipport_fill_of(const CUDA_MEMSET_NODE_PARAMS* how) {
    const hipMemsetParams fill = {(void*)how->dst, how->elementSize, how->height, how->pitch, how->value, how->width};
    return fill;
  }
  static inline hipError_t cuGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
      size_t count, const CUDA_MEMSET_NODE_PARAMS* how, hipCtx_t context) {
    const hipMemsetParams fill = hipport_fill_of(how);
    return (void)context, hipGraphAddMemsetNode(node, graph, after, count, &fill);
  }
  static inline hipError_t cuGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
      const CUDA_MEMSET_NODE_PARAMS* how, hipCtx_t context) {
    const hipMemsetParams fill = hipport_fill_of(how);
    return (void)context, hipGraphExecMemsetNodeSetParams(executable, node, &fill);
  }
  static inline hipError_t cuGraphMemsetNodeSetParams(hipGraphNode_t node, const CUDA_MEMSET_NODE_PARAMS* how) {
    const hipMemsetParams fill = hipport_fill_of(how);
    return hipGraphMemsetNodeSetParams(node, &fill);
  }
  static inline hipError_t cuGraphMemsetNodeGetParams(hipGraphNode_t node, CUDA_MEMSET_NODE_PARAMS* how) {
    hipMemsetParams fill;
    const hipError_t status = hipGraphMemsetNodeGetParams(node, &fill);
    if (status != hipSuccess) return status;
    how->dst = (hipport_handle)fill.dst, how->pitch = fill.pitch, how->value = fill.value;
    how->elementSize = fill.elementSize, how->width = fill.width, how->height = fill.height;
    return status;
  }
provides:
  [CUDA_MEMSET_NODE_PARAMS, cuGraphAddMemsetNode, cuGraphExecMemsetNodeSetParams, cuGraphMemsetNodeSetParams,
   cuGraphMemsetNodeGetParams]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult clear(CUgraphNode* node, CUgraph graph, CUdeviceptr at) {
        const CUDA_MEMSET_NODE_PARAMS how = {at, 0, 0, 4, 64, 1};
        return cuGraphAddMemsetNode(node, graph, nullptr, 0, &how, nullptr);
      }
  ignore: ["#include <cuda.h>"]
---
id: driver-texture-modes
kind: shim
summary: The calls on a texture reference take the driver's enums for its modes.
reason: HIP's take the runtime's enums, which have the same values.
layer: c
code: |
  #define cuTexRefSetAddressMode(texture, axis, mode) hipTexRefSetAddressMode(texture, axis, (enum hipTextureAddressMode)(mode))
  #define cuTexRefSetFilterMode(texture, mode) hipTexRefSetFilterMode(texture, (enum hipTextureFilterMode)(mode))
  #define cuTexRefSetMipmapFilterMode(texture, mode) hipTexRefSetMipmapFilterMode(texture, (enum hipTextureFilterMode)(mode))
  #define cuTexRefGetAddressMode(mode, texture, axis) hipTexRefGetAddressMode((enum hipTextureAddressMode*)(mode), texture, axis)
  #define cuTexRefGetFilterMode(mode, texture) hipTexRefGetFilterMode((enum hipTextureFilterMode*)(mode), texture)
  #define cuTexRefGetMipmapFilterMode(mode, texture) hipTexRefGetMipmapFilterMode((enum hipTextureFilterMode*)(mode), texture)
provides:
  [cuTexRefSetAddressMode, cuTexRefSetFilterMode, cuTexRefSetMipmapFilterMode, cuTexRefGetAddressMode,
   cuTexRefGetFilterMode, cuTexRefGetMipmapFilterMode]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult sharpen(CUtexref texture) { return cuTexRefSetFilterMode(texture, CU_TR_FILTER_MODE_POINT); }
  ignore: ["#include <cuda.h>"]
---
id: driver-graph-flags
kind: shim
summary: The driver hands back an executable graph's flags as a uint64_t.
reason: HIP has another 64-bit type there.
layer: c
code: |
  static inline hipError_t cuGraphExecGetFlags(hipGraphExec_t executable, uint64_t* flags) {
    unsigned long long found = 0;
    const hipError_t status = hipGraphExecGetFlags(executable, flags ? &found : NULL);
    if (flags) *flags = found;
    return status;
  }
provides: [cuGraphExecGetFlags]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult ask(CUgraphExec executable, cuuint64_t* flags) { return cuGraphExecGetFlags(executable, flags); }
  ignore: ["#include <cuda.h>"]
---
id: context-calls
kind: shim
summary: Waiting for a context, and reading or setting its flags, act on the device.
reason: >
  In HIP's source these calls for a context always fail, so `cuCtxSynchronize` would not wait. A HIP context is its device,
  and the calls for a device succeed.
layer: c
code: |
  static inline hipError_t hipport_set_context_flags(hipDevice_t device, unsigned flags) {
    int current = 0;
    hipError_t status = hipGetDevice(&current);
    if (status == hipSuccess) status = hipSetDevice(device);
    if (status != hipSuccess) return status;
    status = hipSetDeviceFlags(flags);
    (void)hipSetDevice(current);
    return status;
  }
  // These have names of their own, since a table of functions may hold the runtime's calls beside them.
  static inline hipError_t hipport_wait_for_context(void) { return hipDeviceSynchronize(); }
  static inline hipError_t hipport_context_flags(unsigned* flags) { return hipGetDeviceFlags(flags); }
  #define cuCtxSynchronize hipport_wait_for_context
  #define cuCtxGetFlags hipport_context_flags
  #define cuDevicePrimaryCtxSetFlags hipport_set_context_flags
  #define cuDevicePrimaryCtxSetFlags_v2 hipport_set_context_flags
provides: [cuCtxSynchronize, cuCtxGetFlags, cuDevicePrimaryCtxSetFlags, cuDevicePrimaryCtxSetFlags_v2]
examples:
  match:
    - |
      #include <cuda.h>
      bool wait_quietly(CUdevice device, unsigned* flags) {
        return !cuDevicePrimaryCtxSetFlags(device, CU_CTX_SCHED_BLOCKING_SYNC) && !cuCtxGetFlags(flags) && !cuCtxSynchronize();
      }
    - |
      #include <cuda.h>
      #include <cuda_runtime.h>
      struct Waits { CUresult (*cuCtxSynchronize)(); cudaError_t (*cudaDeviceSynchronize)(); };
  ignore: ["#include <cuda.h>"]
---
id: members-merged
kind: lint
builtin: true
summary: Two members of a class are named after functions or constants for which HIP has one name.
reason: The header renames both, so the class then has the same member twice.
severity: error
message: "`$NAME` gets the same name in the ROCm build as an earlier member of this class"
help: Rename one of the two members.
examples:
  match:
    - code: |
        #include <cuda.h>
        #include <cuda_runtime.h>
        struct Limits { decltype(&::cuCtxSetLimit) cuCtxSetLimit; decltype(&::cudaDeviceSetLimit) cudaDeviceSetLimit; };
      compilers: [nvcc]
  ignore:
    - |
      #include <cuda.h>
      #include <cuda_runtime.h>
      struct Setters { decltype(&::cuCtxSetLimit) of_driver; decltype(&::cudaDeviceSetLimit) cudaDeviceSetLimit; };
---
id: context-version
kind: shim
summary: A context has CUDA's API version.
reason: In HIP's source the call always fails, and HIP 6 declares the version as an int.
layer: c
code: |
  static inline hipError_t hipport_context_version(hipCtx_t context, unsigned* version) {
    (void)context;
    if (!version) return hipErrorInvalidValue;
    *version = 3020;  // CUDA's contexts have had this version since 3.2.
    return hipSuccess;
  }
  #define cuCtxGetApiVersion hipport_context_version
provides: [cuCtxGetApiVersion]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult ask(CUcontext context, unsigned* version) { return cuCtxGetApiVersion(context, version); }
  ignore: ["#include <cuda.h>"]
---
id: sparse-array-mapping
kind: lint
summary: The program maps memory into a sparse array.
reason: HIP declares the call, and its header says that it always answers that it is not supported.
severity: warning
names: [cuMemMapArrayAsync]
where: {not: {own-name: true}}
message: "`cuMemMapArrayAsync` compiles, but always fails on AMD GPUs"
help: In the ROCm build, allocate the whole array.
examples:
  match:
    - |
      #include <cuda.h>
      CUresult map_tiles(CUarrayMapInfo* tiles, unsigned count) { return cuMemMapArrayAsync(tiles, count, NULL); }
    - |
      #include <cuda.h>
      auto* const map_later = &cuMemMapArrayAsync;
  ignore: ["#include <cuda.h>"]
---
id: driver-range-handle
kind: shim
summary: The call that exports a range of memory takes its address as an integer.
reason: HIP's takes a pointer.
layer: c
hip: {from: 7.2}
code: |
  #define hipport_range_handle(handle, at, ...) hipMemGetHandleForAddressRange(handle, (void*)(at), __VA_ARGS__)
provides: [hipport_range_handle]
examples:
  match:
    - code: |
        #include <cuda.h>
        CUresult share(int* file, CUdeviceptr at) {
          return cuMemGetHandleForAddressRange(file, at, 4096, CU_MEM_RANGE_HANDLE_TYPE_DMA_BUF_FD, 0);
        }
      compilers: [nvcc]
  ignore: ["#include <cuda.h>"]
---
id: driver-entry-points
kind: shim
summary: cuGetProcAddress has the form of CUDA 11 too.
reason: HIP has only the later one, which also says why a name was not found.
layer: c++
code: |
  inline hipError_t hipGetProcAddress(const char* name, void** call, int version, uint64_t flags) {
    return hipGetProcAddress(name, call, version, flags, nullptr);
  }
provides: [hipGetProcAddress]
examples:
  match:
    - code: |
        #include <cuda.h>
        CUresult find(void** call) { return cuGetProcAddress("cuInit", call, 11030, 0); }
      compilers: [hipcc]
  ignore: ["#include <cuda.h>"]
---
id: runtime-entry-points
kind: shim
summary: The runtime looks up a call by its name as the driver does.
reason: HIP 6 has only the driver's way. The entry-point-lookup rule says that the name must be HIP's.
layer: c
code: |
  #define cudaEnableDefault 0
  #define cudaEnableLegacyStream 1
  #define cudaEnablePerThreadDefaultStream 2
  static inline hipError_t cudaGetDriverEntryPoint(const char* name, void** call, unsigned long long flags,
                                                   hipDriverProcAddressQueryResult* result) {
    return hipGetProcAddress(name, call, HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR, flags, result);
  }
  #if defined(__cplusplus)
  extern "C++" inline hipError_t cudaGetDriverEntryPoint(const char* name, void** call, unsigned long long flags) {
    return cudaGetDriverEntryPoint(name, call, flags, nullptr);
  }
  #endif
provides: [cudaGetDriverEntryPoint, cudaEnableDefault, cudaEnableLegacyStream, cudaEnablePerThreadDefaultStream]
examples:
  match:
    - code: 'cudaError_t find(void** call) { return cudaGetDriverEntryPoint("cuInit", call, cudaEnableDefault); }'
      compilers: [hipcc]
  ignore: ["#include <cuda.h>"]
---
id: entry-point-lookup
kind: lint
summary: A call of the driver is looked up by its name.
reason: The name is text, so it is not ported, and HIP knows only its own names and version numbers.
severity: error
names: [cuGetProcAddress, cuGetProcAddress_v2, cudaGetDriverEntryPoint]
where:
  inside: $IT($$$)
message: "`$NAME` finds only HIP's names in the ROCm build"
help: Call the function directly in the ROCm build. HIP has no separate driver library to load.
examples:
  match:
    - code: |
        #include <cuda.h>
        CUresult find(void** call) { return cuGetProcAddress("cuInit", call, 12000, 0, nullptr); }
  ignore: ["#include <cuda.h>"]
---
id: driver-member-missing
kind: lint
summary: A member of the driver's parameters for a context or a graph node that is for a feature which HIP lacks.
reason: The header supplies these two structs, so the name tables cannot compare them with HIP's.
severity: error
typed:
  [CUctxCreateParams, CUctxCreateParams*, CUctxCreateParams_st, CUctxCreateParams_st*, CUgraphNodeParams,
   CUgraphNodeParams*, CUgraphNodeParams_st, CUgraphNodeParams_st*]
find: |
  \s* (?:\.|->) \s*
  (?: cigParams | execAffinityParams | numExecAffinityParams
    | asBytes | conditional | fabricCpyBatch | memOp | memcpyBatch ) \b
message: "`$NAME` is a member that HIP's struct does not have"
help: Put this use under `#if !defined(USE_ROCM)`, and give the ROCm build another way if it needs one.
examples:
  match:
    - code: |
        #include <cuda.h>
        void repeat(CUgraphNodeParams& node) { node.conditional.size = 1; }
      compilers: [nvcc]
  ignore: ["void clear(CUgraphNodeParams& node) { node.type = CU_GRAPH_NODE_TYPE_EMPTY; }"]
