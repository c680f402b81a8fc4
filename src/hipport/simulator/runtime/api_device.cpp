// The one device, and its properties.
#include <hip/hip_version.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "api.h"
#include "gpus.h"
#include "regions.h"
#include "report.h"

namespace sim {
namespace {

struct Limits : std::map<hipLimit_t, size_t> {
  Limits() : map{{hipLimitStackSize, 1024}, {hipLimitPrintfFifoSize, 1 << 20}, {hipLimitMallocHeapSize, 8 << 20}} {}
};

unsigned device_flags;

bool has_grid_barrier;

// HIP leaves the limits of cubemaps, gathers and pitched textures at 0 on every GPU.
void add_texture_limits(hipDeviceProp_t& device) {
  const auto set = [](int* texture, int* surface, std::initializer_list<int> limits) {
    std::copy(limits.begin(), limits.end(), texture), std::copy(limits.begin(), limits.end(), surface);
  };
  constexpr int kSide = 16384, kLayers = 8192;
  set(&device.maxTexture1D, &device.maxSurface1D, {kSide});
  set(device.maxTexture2D, device.maxSurface2D, {kSide, kSide});
  set(device.maxTexture3D, device.maxSurface3D, {kSide, kSide, kLayers});
  set(device.maxTexture1DLayered, device.maxSurface1DLayered, {kSide, kLayers});
  set(device.maxTexture2DLayered, device.maxSurface2DLayered, {kSide, kSide, kLayers});
  device.maxTexture1DLinear = device.maxTexture1DMipmap = INT32_MAX;
}

hipDeviceProp_t properties() {
  const Gpu& gpu = named_gpu();
  hipDeviceProp_t device = {};
  snprintf(device.name, sizeof device.name, "hipport simulator of an AMD %s", gpu.product);
  memcpy(device.uuid.bytes, "hipport-simulate", sizeof device.uuid.bytes);
  snprintf(device.gcnArchName, sizeof device.gcnArchName, "%s", __sim_architecture);
  // As in gfx90a and gfx1100: the last two digits are the minor version and the stepping.
  const std::string digits(__sim_architecture + 3, strcspn(__sim_architecture + 3, ":"));
  device.major = std::stoi(digits.substr(0, digits.size() - 2));
  device.minor = digits[digits.size() - 2] - '0';
  device.warpSize = __sim_wave_size;
  device.multiProcessorCount = multiprocessors();
  device.maxThreadsPerMultiProcessor = kThreadsPerComputeUnit;
  device.maxBlocksPerMultiProcessor = kThreadsPerComputeUnit / __sim_wave_size;
  device.maxThreadsPerBlock = kMostThreadsPerBlock;
  for (int& most : device.maxThreadsDim) most = kMostThreadsPerBlock;
  device.maxGridSize[0] = INT32_MAX;
  device.maxGridSize[1] = device.maxGridSize[2] = 65536;
  device.totalGlobalMem = claimed_memory();
  device.totalConstMem = device.memPitch = INT32_MAX;
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin = shared_memory_limit();
  device.sharedMemPerMultiprocessor = device.maxSharedMemoryPerMultiProcessor = shared_memory_limit();
  if (HIP_VERSION_MAJOR < 7) device.sharedMemPerMultiprocessor *= multiprocessors();  // as HIP 6 has it
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.clockRate = gpu.clock_mhz * 1000;
  device.memoryClockRate = gpu.memory_clock_mhz * 1000;
  device.clockInstructionRate = 1000000;
  device.memoryBusWidth = gpu.bus_bits;
  device.l2CacheSize = device.persistingL2CacheMaxSize = gpu.l2_mib << 20;
  device.globalL1CacheSupported = device.localL1CacheSupported = device.isLargeBar = 1;
  device.ECCEnabled = device.major == 9;
  device.pciBusID = 3;
  device.textureAlignment = device.texturePitchAlignment = device.surfaceAlignment = 256;
  if (gpu.has_textures) add_texture_limits(device);
  hipDeviceArch_t& has = device.arch;
  has.hasGlobalInt32Atomics = has.hasSharedInt32Atomics = has.hasGlobalInt64Atomics = has.hasSharedInt64Atomics = 1;
  has.hasGlobalFloatAtomicExch = has.hasSharedFloatAtomicExch = has.hasFloatAtomicAdd = has.hasDoubles = 1;
  has.hasWarpVote = has.hasWarpBallot = has.hasWarpShuffle = has.hasThreadFenceSystem = has.has3dGrid = 1;
  device.canMapHostMemory = device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = 1;
  device.unifiedAddressing = device.managedMemory = device.concurrentManagedAccess = 1;
  device.concurrentKernels = device.deviceOverlap = device.asyncEngineCount = device.streamPrioritiesSupported = 1;
  device.cooperativeLaunch = device.cooperativeMultiDeviceLaunch = device.memoryPoolsSupported = 1;
  device.cooperativeMultiDeviceUnmatchedFunc = device.cooperativeMultiDeviceUnmatchedGridDim = 1;
  device.cooperativeMultiDeviceUnmatchedBlockDim = device.cooperativeMultiDeviceUnmatchedSharedMem = 1;
  device.hostNativeAtomicSupported = device.ipcEventSupported = 1;
  return device;
}

int attribute_of(const hipDeviceProp_t& device, hipDeviceAttribute_t attribute) {
  switch (attribute) {
#define SIM_ATTRIBUTE(name, member) \
  case hipDeviceAttribute##name: return device.member;
    SIM_ATTRIBUTE(AccessPolicyMaxWindowSize, accessPolicyMaxWindowSize)
    SIM_ATTRIBUTE(AsicRevision, asicRevision)
    SIM_ATTRIBUTE(AsyncEngineCount, asyncEngineCount)
    SIM_ATTRIBUTE(CanMapHostMemory, canMapHostMemory)
    SIM_ATTRIBUTE(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem)
    SIM_ATTRIBUTE(ClockInstructionRate, clockInstructionRate)
    SIM_ATTRIBUTE(ClockRate, clockRate)
    SIM_ATTRIBUTE(ComputeCapabilityMajor, major)
    SIM_ATTRIBUTE(ComputeCapabilityMinor, minor)
    SIM_ATTRIBUTE(ComputeMode, computeMode)
    SIM_ATTRIBUTE(ComputePreemptionSupported, computePreemptionSupported)
    SIM_ATTRIBUTE(ConcurrentKernels, concurrentKernels)
    SIM_ATTRIBUTE(ConcurrentManagedAccess, concurrentManagedAccess)
    SIM_ATTRIBUTE(CooperativeLaunch, cooperativeLaunch)
    SIM_ATTRIBUTE(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch)
    SIM_ATTRIBUTE(CooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedBlockDim)
    SIM_ATTRIBUTE(CooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedFunc)
    SIM_ATTRIBUTE(CooperativeMultiDeviceUnmatchedGridDim, cooperativeMultiDeviceUnmatchedGridDim)
    SIM_ATTRIBUTE(CooperativeMultiDeviceUnmatchedSharedMem, cooperativeMultiDeviceUnmatchedSharedMem)
    SIM_ATTRIBUTE(DeviceOverlap, deviceOverlap)
    SIM_ATTRIBUTE(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost)
    SIM_ATTRIBUTE(EccEnabled, ECCEnabled)
    SIM_ATTRIBUTE(GlobalL1CacheSupported, globalL1CacheSupported)
    SIM_ATTRIBUTE(HostNativeAtomicSupported, hostNativeAtomicSupported)
    SIM_ATTRIBUTE(HostRegisterSupported, hostRegisterSupported)
    SIM_ATTRIBUTE(Integrated, integrated)
    SIM_ATTRIBUTE(IsLargeBar, isLargeBar)
    SIM_ATTRIBUTE(IsMultiGpuBoard, isMultiGpuBoard)
    SIM_ATTRIBUTE(KernelExecTimeout, kernelExecTimeoutEnabled)
    SIM_ATTRIBUTE(L2CacheSize, l2CacheSize)
    SIM_ATTRIBUTE(LocalL1CacheSupported, localL1CacheSupported)
    SIM_ATTRIBUTE(LuidDeviceNodeMask, luidDeviceNodeMask)
    SIM_ATTRIBUTE(ManagedMemory, managedMemory)
    SIM_ATTRIBUTE(MaxBlockDimX, maxThreadsDim[0])
    SIM_ATTRIBUTE(MaxBlockDimY, maxThreadsDim[1])
    SIM_ATTRIBUTE(MaxBlockDimZ, maxThreadsDim[2])
    SIM_ATTRIBUTE(MaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor)
    SIM_ATTRIBUTE(MaxGridDimX, maxGridSize[0])
    SIM_ATTRIBUTE(MaxGridDimY, maxGridSize[1])
    SIM_ATTRIBUTE(MaxGridDimZ, maxGridSize[2])
    SIM_ATTRIBUTE(MaxPitch, memPitch)
    SIM_ATTRIBUTE(MaxRegistersPerBlock, regsPerBlock)
    SIM_ATTRIBUTE(MaxRegistersPerMultiprocessor, regsPerMultiprocessor)
    SIM_ATTRIBUTE(MaxSharedMemoryPerBlock, sharedMemPerBlock)
    SIM_ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor)
    SIM_ATTRIBUTE(MaxSurface1D, maxSurface1D)
    SIM_ATTRIBUTE(MaxSurface1DLayered, maxSurface1DLayered[0])
    SIM_ATTRIBUTE(MaxSurface2D, maxSurface2D[0])
    SIM_ATTRIBUTE(MaxSurface2DLayered, maxSurface2DLayered[0])
    SIM_ATTRIBUTE(MaxSurface3D, maxSurface3D[0])
    SIM_ATTRIBUTE(MaxSurfaceCubemap, maxSurfaceCubemap)
    SIM_ATTRIBUTE(MaxSurfaceCubemapLayered, maxSurfaceCubemapLayered[0])
    SIM_ATTRIBUTE(MaxTexture1DLayered, maxTexture1DLayered[0])
    SIM_ATTRIBUTE(MaxTexture1DLinear, maxTexture1DLinear)
    SIM_ATTRIBUTE(MaxTexture1DMipmap, maxTexture1DMipmap)
    SIM_ATTRIBUTE(MaxTexture1DWidth, maxTexture1D)
    SIM_ATTRIBUTE(MaxTexture2DGather, maxTexture2DGather[0])
    SIM_ATTRIBUTE(MaxTexture2DHeight, maxTexture2D[1])
    SIM_ATTRIBUTE(MaxTexture2DLayered, maxTexture2DLayered[0])
    SIM_ATTRIBUTE(MaxTexture2DLinear, maxTexture2DLinear[0])
    SIM_ATTRIBUTE(MaxTexture2DMipmap, maxTexture2DMipmap[0])
    SIM_ATTRIBUTE(MaxTexture2DWidth, maxTexture2D[0])
    SIM_ATTRIBUTE(MaxTexture3DAlt, maxTexture3DAlt[0])
    SIM_ATTRIBUTE(MaxTexture3DDepth, maxTexture3D[2])
    SIM_ATTRIBUTE(MaxTexture3DHeight, maxTexture3D[1])
    SIM_ATTRIBUTE(MaxTexture3DWidth, maxTexture3D[0])
    SIM_ATTRIBUTE(MaxTextureCubemap, maxTextureCubemap)
    SIM_ATTRIBUTE(MaxTextureCubemapLayered, maxTextureCubemapLayered[0])
    SIM_ATTRIBUTE(MaxThreadsDim, maxThreadsDim[0])
    SIM_ATTRIBUTE(MaxThreadsPerBlock, maxThreadsPerBlock)
    SIM_ATTRIBUTE(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)
    SIM_ATTRIBUTE(MemoryBusWidth, memoryBusWidth)
    SIM_ATTRIBUTE(MemoryClockRate, memoryClockRate)
    SIM_ATTRIBUTE(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes)
    SIM_ATTRIBUTE(MemoryPoolsSupported, memoryPoolsSupported)
    SIM_ATTRIBUTE(MultiGpuBoardGroupID, multiGpuBoardGroupID)
    SIM_ATTRIBUTE(MultiprocessorCount, multiProcessorCount)
    SIM_ATTRIBUTE(PageableMemoryAccess, pageableMemoryAccess)
    SIM_ATTRIBUTE(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables)
    SIM_ATTRIBUTE(PciBusId, pciBusID)
    SIM_ATTRIBUTE(PciDeviceId, pciDeviceID)
    SIM_ATTRIBUTE(PersistingL2CacheMaxSize, persistingL2CacheMaxSize)
    SIM_ATTRIBUTE(PhysicalMultiProcessorCount, multiProcessorCount)
    SIM_ATTRIBUTE(ReservedSharedMemPerBlock, reservedSharedMemPerBlock)
    SIM_ATTRIBUTE(SharedMemPerBlockOptin, sharedMemPerBlockOptin)
    SIM_ATTRIBUTE(SharedMemPerMultiprocessor, sharedMemPerMultiprocessor)
    SIM_ATTRIBUTE(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio)
    SIM_ATTRIBUTE(StreamPrioritiesSupported, streamPrioritiesSupported)
    SIM_ATTRIBUTE(SurfaceAlignment, surfaceAlignment)
    SIM_ATTRIBUTE(TccDriver, tccDriver)
    SIM_ATTRIBUTE(TextureAlignment, textureAlignment)
    SIM_ATTRIBUTE(TexturePitchAlignment, texturePitchAlignment)
    SIM_ATTRIBUTE(TotalConstantMemory, totalConstMem)
    SIM_ATTRIBUTE(UnifiedAddressing, unifiedAddressing)
    SIM_ATTRIBUTE(WarpSize, warpSize)
#undef SIM_ATTRIBUTE
    case hipDeviceAttributeWallClockRate: return named_gpu().wall_clock_mhz * 1000;
    case hipDeviceAttributeTotalGlobalMem: return INT32_MAX;
    case hipDeviceAttributeFineGrainSupport:
    case hipDeviceAttributeCanUseStreamWaitValue:
    case hipDeviceAttributeVirtualMemoryManagementSupported: return 1;
    // The simulator has no texture hardware, and this makes the port use its textures in software.
    case hipDeviceAttributeImageSupport: return 0;
    // HIP 7 spells this one's name anew.
    case hipDeviceAttributePciDeviceId + 1: return device.pciDomainID;
#if HIP_VERSION_MAJOR >= 7
    case hipDeviceAttributeNumberOfXccs: return named_gpu().dies;
#endif
    default: not_modelled(format("the device attribute with number %d", int(attribute)));
  }
}

}  // namespace

int multiprocessors() {
  const char* asked = getenv("HIPPORT_COMPUTE_UNITS");
  if (asked && atoi(asked) > 0) return atoi(asked);
  // A grid that is sized to fill the GPU must fit into the simulator all at once.
  return has_grid_barrier ? kComputeUnits : named_gpu().multiprocessors;
}

}  // namespace sim

extern "C" {
using namespace sim;

void __sim_note_grid_barrier() { has_grid_barrier = true; }

hipError_t hipInit(unsigned) { return hipSuccess; }
hipError_t hipDeviceReset() { return ApiLock(), release_device_memory(), hipSuccess; }
hipError_t hipGetDeviceCount(int* count) { return answer(count, 1); }
hipError_t hipGetDevice(int* device) { return answer(device, 0); }
hipError_t hipSetDevice(int device) { return device == 0 ? hipSuccess : fail(hipErrorInvalidDevice); }
hipError_t hipChooseDevice(int* device, const hipDeviceProp_t*) { return answer(device, 0); }
hipError_t hipDeviceCanAccessPeer(int* can, int, int) { return answer(can, 0); }
hipError_t hipDriverGetVersion(int* version) { return answer(version, HIP_VERSION); }
hipError_t hipRuntimeGetVersion(int* version) { return answer(version, HIP_VERSION); }
hipError_t hipSetDeviceFlags(unsigned flags) { return answer(&device_flags, flags); }
hipError_t hipGetDeviceFlags(unsigned* flags) { return answer(flags, device_flags); }
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t) { return hipSuccess; }
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) { return answer(config, hipFuncCachePreferNone); }
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig) { return hipSuccess; }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* destination, int device) {
  return device == 0 ? answer(destination, properties()) : fail(hipErrorInvalidDevice);
}

hipError_t hipDeviceGet(hipDevice_t* handle, int device) {
  return device == 0 ? answer(handle, 0) : fail(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetName(char* name, int room, hipDevice_t) {
  snprintf(name, room, "%s", properties().name);
  return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char* text, int room, int device) {
  if (device != 0) return fail(hipErrorInvalidDevice);
  snprintf(text, room, "0000:03:00.0");
  return hipSuccess;
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t) {
  return answer(major, properties().major) ? last_error : answer(minor, properties().minor);
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t) { return answer(bytes, claimed_memory()); }

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return device == 0 ? answer(uuid, properties().uuid) : fail(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return device == 0 ? answer(value, attribute_of(properties(), attribute)) : fail(hipErrorInvalidDevice);
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  ApiLock lock;
  return forever<Limits>().count(limit) ? answer(value, forever<Limits>()[limit]) : fail(hipErrorUnsupportedLimit);
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  ApiLock lock;
  return forever<Limits>().count(limit) ? answer(&forever<Limits>()[limit], value) : fail(hipErrorUnsupportedLimit);
}
}
