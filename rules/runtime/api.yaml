id: runtime-api
kind: alias
summary: The runtime API.
reason: HIP has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/runtime.txt
  cuda-headers: [cuda_runtime.h, cuda_profiler_api.h, cuda_gl_interop.h, cuda_egl_interop.h, cuda_vdpau_interop.h]
  cuda-switches: [__CUDA_API_VERSION_INTERNAL]
  declared-in:
    [cuda_runtime_api.h, cuda_device_runtime_api.h, channel_descriptor.h, device_types.h, driver_*.h, library_types.h,
     surface_types.h, texture_types.h]
  stubs:
    GL/gl.h: typedef unsigned GLuint, GLenum;
    EGL/egl.h: typedef int EGLint;
    EGL/eglext.h: typedef void *EGLImageKHR, *EGLStreamKHR, *EGLSyncKHR;
    vdpau/vdpau.h: typedef unsigned VdpDevice, VdpVideoSurface, VdpOutputSurface; typedef int VdpGetProcAddress();
  hip-headers: [hip/hip_runtime.h, hip/hip_gl_interop.h]
  prefixes:
    cudaDevAttr: hipDeviceAttribute
    cudaJit: hipJitOption
    cuda: hip
    CUDA_R_: HIP_R_
    CUDA_C_: HIP_C_
    CUDA_IPC_: HIP_IPC_
    make_cuda: make_hip
  statuses: {cudaError: hipError_t}
  no-twin: [cudaGetDriverEntryPoint_ptsz, cudaStreamGetCaptureInfo_ptsz, cudaStreamGetCaptureInfo_v2_ptsz]
  private: [MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL]
# Irregular names, and those that CUDA 13 has dropped or changed.
names:
  CUuuid: hipUUID
  cudaConfigureCall: hipConfigureCall
  cudaDevAttrCooperativeMultiDeviceLaunch: hipDeviceAttributeCooperativeMultiDeviceLaunch
  cudaDevAttrGlobalMemoryBusWidth: hipDeviceAttributeMemoryBusWidth
  cudaDevAttrGpuOverlap: hipDeviceAttributeDeviceOverlap
  cudaDevAttrMaxAccessPolicyWindowSize: hipDeviceAttributeAccessPolicyMaxWindowSize
  cudaDevAttrMaxPersistingL2CacheSize: hipDeviceAttributePersistingL2CacheMaxSize
  cudaDevAttrMaxSharedMemoryPerBlockOptin: hipDeviceAttributeSharedMemPerBlockOptin
  cudaDevAttrMaxTexture1DLinearWidth: hipDeviceAttributeMaxTexture1DLinear
  cudaDevAttrReserved94: hipDeviceAttributeCanUseStreamWaitValue
  cudaDevAttrReservedSharedMemoryPerBlock: hipDeviceAttributeReservedSharedMemPerBlock
  cudaDevP2PAttrCudaArrayAccessSupported: hipDevP2PAttrHipArrayAccessSupported
  cudaDeviceAttr: hipDeviceAttribute_t
  cudaDeviceBlockingSync: hipDeviceScheduleBlockingSync
  cudaDeviceProp: hipDeviceProp_t
  cudaDriverEntryPointQueryResult: hipDriverProcAddressQueryResult
  cudaDriverEntryPointSuccess: HIP_GET_PROC_ADDRESS_SUCCESS
  cudaDriverEntryPointSymbolNotFound: HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND
  cudaDriverEntryPointVersionNotSufficent: HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
  cudaErrorCudartUnloading: hipErrorDeinitialized
  cudaErrorDeviceAlreadyInUse: hipErrorContextAlreadyInUse
  cudaErrorDeviceUninitialized: hipErrorInvalidContext
  cudaErrorECCUncorrectable: hipErrorECCNotCorrectable
  cudaErrorInvalidKernelImage: hipErrorInvalidImage
  cudaErrorInvalidPtx: hipErrorInvalidKernelFile
  cudaErrorNoKernelImageForDevice: hipErrorNoBinaryForGpu
  cudaErrorSymbolNotFound: hipErrorNotFound
  cudaErrorUnmapBufferObjectFailed: hipErrorUnmapFailed
  cudaFreeHost: hipHostFree
  cudaGetErrorString: hipGetErrorString
  cudaLaunch: hipLaunchByPtr
  cudaLaunchParams: hipLaunchParams_t
  cudaMemcpy3DBatchAsync: hipport_copy_3d_batch
  cudaMemcpyBatchAsync: hipport_copy_batch
  cudaPointerAttributes: hipPointerAttribute_t
  cudaPreferBinary: hipJitPreferBinary
  cudaPreferPtx: hipJitPreferPTX
  cudaSetupArgument: hipSetupArgument
  cudaThreadExit: hipDeviceReset
  cudaThreadGetCacheConfig: hipDeviceGetCacheConfig
  cudaThreadGetLimit: hipDeviceGetLimit
  cudaThreadSetCacheConfig: hipDeviceSetCacheConfig
  cudaThreadSetLimit: hipDeviceSetLimit
  cudaThreadSynchronize: hipDeviceSynchronize
  cudaUUID_t: hipUUID
examples:
  match:
    - |
      cudaError_t upload(float** device, const float* host, size_t bytes, cudaStream_t stream) {
        const cudaError_t status = cudaMalloc(device, bytes);
        return status != cudaSuccess ? status : cudaMemcpyAsync(*device, host, bytes, cudaMemcpyHostToDevice, stream);
      }
    - |
      #define CALL(name, ...) cuda##name(__VA_ARGS__)
      void wait() { CALL(DeviceSynchronize); }
  ignore:
    - "struct cudaTimer { void cudaStart(); };  // cudaMalloc"
---
id: driver-api
kind: alias
summary: The driver API.
reason: HIP has one API for both of CUDA's.
derived:
  table: ../tables/driver.txt
  cuda-headers: [cuda.h, cudaProfiler.h, cudaGL.h, cudaEGL.h, cudaVDPAU.h]
  cuda-switches: [__CUDA_API_VERSION_INTERNAL, CUDA_ENABLE_DEPRECATED]
  stubs:
    GL/gl.h: typedef unsigned GLuint, GLenum;
    EGL/egl.h: typedef int EGLint;
    EGL/eglext.h: typedef void *EGLImageKHR, *EGLStreamKHR, *EGLSyncKHR;
    vdpau/vdpau.h: typedef unsigned VdpDevice, VdpVideoSurface, VdpOutputSurface; typedef int VdpGetProcAddress();
  hip-headers: [hip/hip_runtime.h, hip/hip_gl_interop.h]
  prefixes:
    cu: hipDrv hip
    CUDA_EXT_SEM_: hipExternalSemaphore
    CUDA_: HIP_
    CU_JIT_: hipJitOption
    CU_: HIP_
    CU: HIP
  statuses: {cudaError_enum: hipError_t}
  private: [MAX_PLANES, cl_context_flags, cl_event_flags]
  no-twin:
    [cuCtxCreate_v3, cuMemcpy3DPeer, cuMemcpy3DPeerAsync, cuMemcpyBatchAsync, cuMemcpyBatchAsync_v2,
     cuMemcpy3DBatchAsync, cuMemcpy3DBatchAsync_v2, cuMemcpy3DAsync_v2_ptsz, cuMemcpy3D_v2_ptds, cuMemcpyAsync_ptsz,
     CUDA_MEMSET_NODE_PARAMS_v2, CUDA_MEMSET_NODE_PARAMS_v2_st, cuStreamGetCaptureInfo_ptsz,
     cuStreamGetCaptureInfo_v2_ptsz]
names:
  CUDA_ARRAY3D_2DARRAY: hipArrayLayered
  CUDA_ARRAY3D_CUBEMAP: hipArrayCubemap
  CUDA_ARRAY3D_LAYERED: hipArrayLayered
  CUDA_ARRAY3D_SURFACE_LDST: hipArraySurfaceLoadStore
  CUDA_ARRAY3D_TEXTURE_GATHER: hipArrayTextureGather
  CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC: hipCooperativeLaunchMultiDeviceNoPostSync
  CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_PRE_LAUNCH_SYNC: hipCooperativeLaunchMultiDeviceNoPreSync
  CUDA_ERROR_INVALID_VALUE: hipErrorInvalidValue
  CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: hipErrorLaunchOutOfResources
  CUDA_ERROR_NOT_INITIALIZED: hipErrorNotInitialized
  CUDA_LAUNCH_PARAMS: hipFunctionLaunchParams
  CUDA_SUCCESS: hipSuccess
  CU_COMPUTEMODE_EXCLUSIVE: hipComputeModeExclusive
  CU_CTX_BLOCKING_SYNC: hipDeviceScheduleBlockingSync
  CU_CTX_LMEM_RESIZE_TO_MAX: hipDeviceLmemResizeToMax
  CU_CTX_MAP_HOST: hipDeviceMapHost
  CU_CTX_SCHED_AUTO: hipDeviceScheduleAuto
  CU_CTX_SCHED_BLOCKING_SYNC: hipDeviceScheduleBlockingSync
  CU_CTX_SCHED_MASK: hipDeviceScheduleMask
  CU_CTX_SCHED_SPIN: hipDeviceScheduleSpin
  CU_CTX_SCHED_YIELD: hipDeviceScheduleYield
  CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR: hipDeviceAttributeCanUseStreamWaitValue
  CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH: hipDeviceAttributeMemoryBusWidth
  CU_DEVICE_ATTRIBUTE_GPU_OVERLAP: hipDeviceAttributeDeviceOverlap
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH: hipDeviceAttributeMaxTexture1DWidth
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT: hipDeviceAttributeMaxTexture2DHeight
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH: hipDeviceAttributeMaxTexture2DWidth
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH: hipDeviceAttributeMaxTexture3DDepth
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT: hipDeviceAttributeMaxTexture3DHeight
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH: hipDeviceAttributeMaxTexture3DWidth
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: hipDeviceAttributeSharedMemPerBlockOptin
  CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES: hipDeviceAttributeMemoryPoolSupportedHandleTypes
  CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD: hipDeviceAttributeIsMultiGpuBoard
  CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK: hipDeviceAttributeReservedSharedMemPerBlock
  CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED: hipDeviceAttributeVirtualMemoryManagementSupported
  CU_DEVICE_CPU: hipCpuDeviceId
  CU_DEVICE_INVALID: hipInvalidDeviceId
  CU_DEVICE_P2P_ATTRIBUTE_ARRAY_ACCESS_ACCESS_SUPPORTED: hipDevP2PAttrHipArrayAccessSupported
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE: cudaGraphicsMapFlagsNone
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY: cudaGraphicsMapFlagsReadOnly
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD: cudaGraphicsMapFlagsWriteDiscard
  CU_GRAPH_KERNEL_NODE_PORT_LAUNCH_ORDER: hipGraphKernelNodePortLaunchCompletion
  CU_GRAPH_NODE_TYPE_COUNT: hipGraphNodeTypeCount
  CU_JIT_NEW_SM3X_OPT: hipJitOptionSm3xOpt
  CU_JIT_TARGET_FROM_CUCONTEXT: hipJitOptionTargetFromContext
  CU_MEMHOSTALLOC_DEVICEMAP: hipHostMallocMapped
  CU_MEMHOSTALLOC_PORTABLE: hipHostMallocPortable
  CU_MEMHOSTALLOC_WRITECOMBINED: hipHostMallocWriteCombined
  CU_MEMHOSTREGISTER_DEVICEMAP: hipHostRegisterMapped
  CU_MEMHOSTREGISTER_IOMEMORY: hipHostRegisterIoMemory
  CU_MEMHOSTREGISTER_PORTABLE: hipHostRegisterPortable
  CU_MEMHOSTREGISTER_READ_ONLY: hipHostRegisterReadOnly
  CU_MEM_ALLOC_GRANULARITY_MINIMUM: hipMemAllocationGranularityMinimum
  CU_MEM_ALLOC_GRANULARITY_RECOMMENDED: hipMemAllocationGranularityRecommended
  CU_MEM_LOCATION_TYPE_HOST: cudaMemLocationTypeHost
  CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE: HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE
  CU_SHAREDMEM_CARVEOUT_DEFAULT: cudaSharedmemCarveoutDefault
  CU_SHAREDMEM_CARVEOUT_MAX_L1: cudaSharedmemCarveoutMaxL1
  CU_SHAREDMEM_CARVEOUT_MAX_SHARED: cudaSharedmemCarveoutMaxShared
  CU_STREAM_WAIT_VALUE_GEQ: hipStreamWaitValueGte
  CUcontext: hipCtx_t
  CUctx_st: ihipCtx_t
  CUdevice_P2PAttribute: hipDeviceP2PAttr
  CUevent_st: ihipEvent_t
  CUfunc_st: ihipModuleSymbol_t
  CUgraphExecUpdateResultInfo: cudaGraphExecUpdateResultInfo
  CUkernelNodeAttrID_enum: hipLaunchAttributeID
  CUkernelNodeAttrValue_union: hipLaunchAttributeValue
  CUlaunchConfig: HIP_LAUNCH_CONFIG
  CUmemPool_attribute: hipMemPoolAttr
  CUmem_advise: hipMemoryAdvise
  CUmemoryPool: hipMemPool_t
  CUmod_st: ihipModule_t
  CUresult: hipError_t
  CUsharedconfig: hipSharedMemConfig
  CUstream_st: ihipStream_t
  cuCtxGetLimit: hipDeviceGetLimit
  cuCtxGetStreamPriorityRange: hipDeviceGetStreamPriorityRange
  cuCtxSetLimit: hipDeviceSetLimit
  cuDeviceGetCount: hipGetDeviceCount
  cuEventCreate: hipEventCreateWithFlags
  cuGraphAddDependencies: cudaGraphAddDependencies
  cuGraphAddNode: cudaGraphAddNode
  cuGraphExecUpdate: cudaGraphExecUpdate
  cuGraphGetEdges: cudaGraphGetEdges
  cuGraphInstantiate: cudaGraphInstantiate
  cuGraphInstantiateWithFlags: hipGraphInstantiateWithFlags
  cuGraphKernelNodeCopyAttributes: cudaGraphKernelNodeCopyAttributes
  cuGraphNodeGetDependencies: cudaGraphNodeGetDependencies
  cuGraphNodeGetDependentNodes: cudaGraphNodeGetDependentNodes
  cuGraphRemoveDependencies: cudaGraphRemoveDependencies
  cuGraphicsResourceSetMapFlags: cudaGraphicsResourceSetMapFlags
  cuLaunchCooperativeKernel: hipModuleLaunchCooperativeKernel
  cuLaunchCooperativeKernelMultiDevice: hipModuleLaunchCooperativeKernelMultiDevice
  cuLaunchKernel: hipModuleLaunchKernel
  cuMemFreeHost: hipHostFree
  cuMemGetHandleForAddressRange: hipport_range_handle
  cuMemHostAlloc: hipHostAlloc
  cuMemHostGetFlags: hipHostGetFlags
  cuMemHostRegister: hipHostRegister
  cuMemHostUnregister: hipHostUnregister
  cuMemcpy2D: hipMemcpyParam2D
  cuMemcpy2DAsync: hipMemcpyParam2DAsync
  cuOccupancyMaxActiveBlocksPerMultiprocessor: hipModuleOccupancyMaxActiveBlocksPerMultiprocessor
  cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
  cuStreamCreate: hipStreamCreateWithFlags
  cuStreamGetAttribute: cudaStreamGetAttribute
  cuStreamSetAttribute: cudaStreamSetAttribute
  cuStreamUpdateCaptureDependencies: cudaStreamUpdateCaptureDependencies
  cuSurfObjectDestroy: cudaDestroySurfaceObject
  cudaError_enum: hipError_t
  cuuint32_t: uint32_t
  cuuint64_t: uint64_t
examples:
  match:
    - |
      #include <cuda.h>
      bool first_device(CUdevice* device) { return cuInit(0) == CUDA_SUCCESS && cuDeviceGet(device, 0) == CUDA_SUCCESS; }
  ignore: ["int cuCount(int CU_MINE);"]
---
id: library-property
kind: rewrite
summary: The parts of a library's version have HIP's names where they are asked for.
reason: Many projects have a MAJOR_VERSION of their own, so the header cannot define it.
names:
  MAJOR_VERSION: HIP_LIBRARY_MAJOR_VERSION
  MINOR_VERSION: HIP_LIBRARY_MINOR_VERSION
  PATCH_LEVEL: HIP_LIBRARY_PATCH_LEVEL
always-guard: true
where:
  inside: ["$FUNCTION($IT, $$$)", "$TYPE $_ = $IT", "$TYPE $_{$IT}", "$TYPE $_($IT)"]
  $FUNCTION: cu[a-z]+GetProperty
  $TYPE: {is-type: [libraryPropertyType, libraryPropertyType_t]}
examples:
  match:
    - code: libraryPropertyType part = MINOR_VERSION;
      becomes: libraryPropertyType part = HIP_LIBRARY_MINOR_VERSION;
    - code: |
        #include <cufft.h>
        cufftResult release(int* major) { return cufftGetProperty(MAJOR_VERSION, major); }
      becomes: cufftGetProperty(HIP_LIBRARY_MAJOR_VERSION, major)
      compilers: [hipcc]
  ignore: ["int part = MINOR_VERSION;"]
---
id: no-hip-twin
kind: lint
builtin: true
summary: A name from the CUDA toolkit that HIP has no equivalent of.
reason: The name tables come from the vendors' headers, and list such names too.
severity: error
message: "`$NAME` has no equivalent in HIP"
help: Put this use under `#if !defined(USE_ROCM)` and give the ROCm build another way, or supply the name in a rule.
examples:
  match:
    - code: cudaError_t flush(cudaFlushGPUDirectRDMAWritesTarget from, cudaFlushGPUDirectRDMAWritesScope to) { return cudaDeviceFlushGPUDirectRDMAWrites(from, to); }
      compilers: [nvcc]
  ignore:
    - "int cudaDeviceFlushGPUDirectRDMAWrites(int) { return 0; }"
---
id: needs-newer-rocm
kind: lint
builtin: true
summary: A name whose HIP equivalent is in ROCm 7.2, but not in 6.4.
reason: The name is ported. On ROCm 6.4 the build stops where it is used.
severity: warning
where:
  not: {inside: "$IT::$_"}
message: "`$NAME` is ported for ROCm 7.2, but 6.4 has no equivalent"
help: Build with ROCm 7.2 or later, and list this rule under the `ignore` setting if all your users do.
examples:
  match:
    - code: cudaError_t unload(cudaLibrary_t library) { return cudaLibraryUnload(library); }
      compilers: [nvcc]
    - code: |
        #include <cuda.h>
        int policy(const CUlaunchAttributeValue& value) { return value.syncPolicy; }
      compilers: [nvcc]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: removed-from-rocm
kind: lint
builtin: true
summary: A name whose HIP equivalent is in ROCm 6.4, but no longer in 7.2.
reason: The name is ported for ROCm 6.4. On later versions the build stops where it is used.
severity: error
where:
  not: {inside: "$IT::$_"}
message: "`$NAME` has no equivalent in HIP after ROCm 6.4"
help: Put this use under `#if !defined(USE_ROCM)` and give the ROCm build another way, or supply the name in a rule.
