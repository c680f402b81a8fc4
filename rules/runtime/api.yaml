id: runtime-api
kind: alias
summary: The runtime API.
reason: HIP has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/runtime.txt
  cuda-headers: [cuda_runtime.h, cuda_profiler_api.h]
  hip-headers: [hip/hip_runtime.h, hip/hip_gl_interop.h]
  prefixes:
    cudaDevAttr: hipDeviceAttribute
    cuda: hip
    CUDA_R_: HIP_R_
    CUDA_C_: HIP_C_
    CUDA_IPC_: HIP_IPC_
    make_cuda: make_hip
  statuses: {cudaError: hipError_t}
# Irregular names, and those that CUDA 13 has dropped or changed.
names:
  cudaBindTexture: hipBindTexture
  cudaBindTexture2D: hipBindTexture2D
  cudaBindTextureToArray: hipBindTextureToArray
  cudaBindTextureToMipmappedArray: hipBindTextureToMipmappedArray
  cudaConfigureCall: hipConfigureCall
  cudaDevAttrCooperativeMultiDeviceLaunch: hipDeviceAttributeCooperativeMultiDeviceLaunch
  cudaDevAttrGlobalMemoryBusWidth: hipDeviceAttributeMemoryBusWidth
  cudaDevAttrGpuOverlap: hipDeviceAttributeDeviceOverlap
  cudaDevAttrMaxAccessPolicyWindowSize: hipDeviceAttributeAccessPolicyMaxWindowSize
  cudaDevAttrMaxPersistingL2CacheSize: hipDeviceAttributePersistingL2CacheMaxSize
  cudaDevAttrMaxSharedMemoryPerBlockOptin: hipDeviceAttributeSharedMemPerBlockOptin
  cudaDevAttrMaxTexture1DLinearWidth: hipDeviceAttributeMaxTexture1DLinear
  cudaDevAttrReservedSharedMemoryPerBlock: hipDeviceAttributeReservedSharedMemPerBlock
  cudaDeviceAttr: hipDeviceAttribute_t
  cudaDeviceBlockingSync: hipDeviceScheduleBlockingSync
  cudaDeviceProp: hipDeviceProp_t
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
  cudaGLDeviceList: hipGLDeviceList
  cudaGLDeviceListAll: hipGLDeviceListAll
  cudaGLDeviceListCurrentFrame: hipGLDeviceListCurrentFrame
  cudaGLDeviceListNextFrame: hipGLDeviceListNextFrame
  cudaGLGetDevices: hipGLGetDevices
  cudaGetErrorString: hipGetErrorString
  cudaGetTextureAlignmentOffset: hipGetTextureAlignmentOffset
  cudaGetTextureReference: hipGetTextureReference
  cudaGraphicsGLRegisterBuffer: hipGraphicsGLRegisterBuffer
  cudaGraphicsGLRegisterImage: hipGraphicsGLRegisterImage
  cudaLaunchCooperativeKernelMultiDevice: hipLaunchCooperativeKernelMultiDevice
  cudaLaunchParams: hipLaunchParams
  cudaPointerAttributes: hipPointerAttribute_t
  cudaSetupArgument: hipSetupArgument
  cudaThreadExit: hipDeviceReset
  cudaThreadGetCacheConfig: hipDeviceGetCacheConfig
  cudaThreadGetLimit: hipDeviceGetLimit
  cudaThreadSetCacheConfig: hipDeviceSetCacheConfig
  cudaThreadSetLimit: hipDeviceSetLimit
  cudaThreadSynchronize: hipDeviceSynchronize
  cudaUnbindTexture: hipUnbindTexture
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
  cuda-headers: [cuda.h, cudaProfiler.h]
  hip-headers: [hip/hip_runtime.h]
  prefixes:
    cu: hipDrv hip
    CUDA_: HIP_
    CU_: HIP_
    CU: HIP
  statuses: {cudaError_enum: hipError_t}
  no-twin:
    [CUDA_MEMSET_NODE_PARAMS, CUDA_MEMSET_NODE_PARAMS_st, CUDA_MEMSET_NODE_PARAMS_v1, CUDA_MEMSET_NODE_PARAMS_v2,
     CUDA_MEMSET_NODE_PARAMS_v2_st, cuFuncSetAttribute, cuFuncSetCacheConfig, cuFuncSetSharedMemConfig,
     cuMemAdvise, cuMemAdvise_v2]
names:
  CUDA_ERROR_INVALID_VALUE: hipErrorInvalidValue
  CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: hipErrorLaunchOutOfResources
  CUDA_ERROR_NOT_INITIALIZED: hipErrorNotInitialized
  CUDA_SUCCESS: hipSuccess
  CU_CTX_BLOCKING_SYNC: hipDeviceScheduleBlockingSync
  CU_CTX_MAP_HOST: hipDeviceMapHost
  CU_CTX_SCHED_AUTO: hipDeviceScheduleAuto
  CU_CTX_SCHED_BLOCKING_SYNC: hipDeviceScheduleBlockingSync
  CU_CTX_SCHED_SPIN: hipDeviceScheduleSpin
  CU_CTX_SCHED_YIELD: hipDeviceScheduleYield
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
  CU_MEMHOSTALLOC_DEVICEMAP: hipHostMallocMapped
  CU_MEMHOSTALLOC_PORTABLE: hipHostMallocPortable
  CU_MEMHOSTALLOC_WRITECOMBINED: hipHostMallocWriteCombined
  CU_MEMHOSTREGISTER_DEVICEMAP: hipHostRegisterMapped
  CU_MEMHOSTREGISTER_PORTABLE: hipHostRegisterPortable
  CU_MEM_ALLOC_GRANULARITY_MINIMUM: hipMemAllocationGranularityMinimum
  CU_MEM_ALLOC_GRANULARITY_RECOMMENDED: hipMemAllocationGranularityRecommended
  CUcontext: hipCtx_t
  CUctx_st: ihipCtx_t
  CUdevice_P2PAttribute: hipDeviceP2PAttr
  CUevent_st: ihipEvent_t
  CUfunc_st: ihipModuleSymbol_t
  CUmemPool_attribute: hipMemPoolAttr
  CUmem_advise: hipMemoryAdvise
  CUmemoryPool: hipMemPool_t
  CUmod_st: ihipModule_t
  CUresult: hipError_t
  CUstream_st: ihipStream_t
  cuCtxGetLimit: hipDeviceGetLimit
  cuCtxGetStreamPriorityRange: hipDeviceGetStreamPriorityRange
  cuCtxSetLimit: hipDeviceSetLimit
  cuDeviceGetCount: hipGetDeviceCount
  cuEventCreate: hipEventCreateWithFlags
  cuLaunchCooperativeKernel: hipModuleLaunchCooperativeKernel
  cuLaunchKernel: hipModuleLaunchKernel
  cuMemFreeHost: hipHostFree
  cuMemHostAlloc: hipHostAlloc
  cuMemHostGetFlags: hipHostGetFlags
  cuMemHostRegister: hipHostRegister
  cuMemHostUnregister: hipHostUnregister
  cuMemcpy2D: hipMemcpyParam2D
  cuMemcpy2DAsync: hipMemcpyParam2DAsync
  cuOccupancyMaxActiveBlocksPerMultiprocessor: hipModuleOccupancyMaxActiveBlocksPerMultiprocessor
  cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
  cuStreamCreate: hipStreamCreateWithFlags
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
    - code: cudaError_t forget() { return cudaCtxResetPersistingL2Cache(); }
      compilers: [nvcc]
  ignore:
    - "int cudaCtxResetPersistingL2Cache(int) { return 0; }"
