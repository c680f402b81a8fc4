id: persisting-cache
kind: shim
summary: Resetting the lines that persist in the L2 cache succeeds and does nothing.
reason: No lines persist on AMD GPUs, and the call changes only speed.
layer: c
code: |
  static inline hipError_t cudaCtxResetPersistingL2Cache(void) { return hipSuccess; }
  #define cuCtxResetPersistingL2Cache cudaCtxResetPersistingL2Cache
provides: [cudaCtxResetPersistingL2Cache, cuCtxResetPersistingL2Cache]
examples:
  match: ["cudaError_t forget() { return cudaCtxResetPersistingL2Cache(); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: cache-limits
kind: shim
summary: The limits that tune the L2 cache can be set, to no effect. They read as 0.
reason: They change only speed, and CUDA is free to ignore them too. HIP refuses a limit that it does not know.
layer: c
code: |
  #define cudaLimitMaxL2FetchGranularity ((enum hipLimit_t)5)
  #define cudaLimitPersistingL2CacheSize ((enum hipLimit_t)6)
  #define CU_LIMIT_MAX_L2_FETCH_GRANULARITY cudaLimitMaxL2FetchGranularity
  #define CU_LIMIT_PERSISTING_L2_CACHE_SIZE cudaLimitPersistingL2CacheSize
  static inline int hipport_is_cache_limit(int limit) { return limit == 5 || limit == 6; }
  static inline hipError_t hipport_set_limit(enum hipLimit_t limit, size_t value) {
    return hipport_is_cache_limit(limit) ? hipSuccess : hipDeviceSetLimit(limit, value);
  }
  static inline hipError_t hipport_get_limit(size_t* value, enum hipLimit_t limit) {
    return value && hipport_is_cache_limit(limit) ? (*value = 0, hipSuccess) : hipDeviceGetLimit(value, limit);
  }
  #define hipDeviceSetLimit hipport_set_limit
  #define hipDeviceGetLimit hipport_get_limit
provides:
  [cudaLimitMaxL2FetchGranularity, cudaLimitPersistingL2CacheSize, CU_LIMIT_MAX_L2_FETCH_GRANULARITY,
   CU_LIMIT_PERSISTING_L2_CACHE_SIZE]
examples:
  match: ["cudaError_t set_aside(size_t bytes) { return cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, bytes); }"]
  ignore: ["cudaError_t deepen(size_t bytes) { return cudaDeviceSetLimit(cudaLimitStackSize, bytes); }"]
---
id: context-cache-hints
kind: shim
summary: A context's hints on its cache and its shared memory banks are those of the device.
reason: HIP's calls for a context answer that they are not supported, and those for a device succeed.
layer: c
code: |
  #define cuCtxSetCacheConfig hipDeviceSetCacheConfig
  #define cuCtxGetCacheConfig hipDeviceGetCacheConfig
  #define cuCtxSetSharedMemConfig hipDeviceSetSharedMemConfig
  #define cuCtxGetSharedMemConfig hipDeviceGetSharedMemConfig
provides: [cuCtxSetCacheConfig, cuCtxGetCacheConfig, cuCtxSetSharedMemConfig, cuCtxGetSharedMemConfig]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult tune() { return cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1); }
  ignore: ["#include <cuda.h>"]
---
id: launch-hints
kind: shim
summary: A launch can name a way to wait, a memory synchronisation domain and a share of shared memory.
reason: They change only speed. HIP 6 lacks all these names, and HIP 7 lacks the last two.
layer: c
code: |
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
  #define HIPPORT_LAUNCH_HINT(name) hip##name
  #else
  #define HIPPORT_LAUNCH_HINT(name) hipport_##name
  typedef enum {
    hipport_SyncPolicyAuto = 1, hipport_SyncPolicySpin, hipport_SyncPolicyYield, hipport_SyncPolicyBlockingSync
  } hipport_SynchronizationPolicy;
  typedef enum { hipport_LaunchMemSyncDomainDefault, hipport_LaunchMemSyncDomainRemote } hipport_LaunchMemSyncDomain;
  typedef struct hipport_LaunchMemSyncDomainMap { unsigned char default_, remote; } hipport_LaunchMemSyncDomainMap;
  #endif
  #define cudaSynchronizationPolicy HIPPORT_LAUNCH_HINT(SynchronizationPolicy)
  #define cudaSyncPolicyAuto HIPPORT_LAUNCH_HINT(SyncPolicyAuto)
  #define cudaSyncPolicySpin HIPPORT_LAUNCH_HINT(SyncPolicySpin)
  #define cudaSyncPolicyYield HIPPORT_LAUNCH_HINT(SyncPolicyYield)
  #define cudaSyncPolicyBlockingSync HIPPORT_LAUNCH_HINT(SyncPolicyBlockingSync)
  #define cudaLaunchMemSyncDomain HIPPORT_LAUNCH_HINT(LaunchMemSyncDomain)
  #define cudaLaunchMemSyncDomainDefault HIPPORT_LAUNCH_HINT(LaunchMemSyncDomainDefault)
  #define cudaLaunchMemSyncDomainRemote HIPPORT_LAUNCH_HINT(LaunchMemSyncDomainRemote)
  #define cudaLaunchMemSyncDomainMap HIPPORT_LAUNCH_HINT(LaunchMemSyncDomainMap)
  #define cudaLaunchAttributeSynchronizationPolicy ((hipLaunchAttributeID)3)
  #define cudaLaunchAttributeMemSyncDomainMap ((hipLaunchAttributeID)9)
  #define cudaLaunchAttributeMemSyncDomain ((hipLaunchAttributeID)10)
  #define cudaLaunchAttributePreferredSharedMemoryCarveout ((hipLaunchAttributeID)14)
  #define cudaLaunchAttributeIgnore ((hipLaunchAttributeID)0)
provides:
  [cudaSynchronizationPolicy, cudaSyncPolicyAuto, cudaSyncPolicySpin, cudaSyncPolicyYield, cudaSyncPolicyBlockingSync,
   cudaLaunchMemSyncDomain, cudaLaunchMemSyncDomainDefault, cudaLaunchMemSyncDomainRemote, cudaLaunchMemSyncDomainMap,
   cudaLaunchAttributeSynchronizationPolicy, cudaLaunchAttributeMemSyncDomainMap, cudaLaunchAttributeMemSyncDomain,
   cudaLaunchAttributePreferredSharedMemoryCarveout, cudaLaunchAttributeIgnore]
examples:
  match:
    - |
      void hint(cudaLaunchAttribute* hints) {
        hints[0].id = cudaLaunchAttributeSynchronizationPolicy, hints[0].val.syncPolicy = cudaSyncPolicyYield;
        hints[1].id = cudaLaunchAttributeMemSyncDomain, hints[1].val.memSyncDomain = cudaLaunchMemSyncDomainRemote;
        hints[2].id = cudaLaunchAttributeMemSyncDomainMap, hints[2].val.memSyncDomainMap.remote = 1;
        hints[3].id = cudaLaunchAttributePreferredSharedMemoryCarveout, hints[3].val.sharedMemCarveout = 50;
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
