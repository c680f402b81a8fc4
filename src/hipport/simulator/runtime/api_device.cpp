// The one device, and its properties.
#include <hip/hip_version.h>

#include <cstdio>
#include <map>

#include "api.h"
#include "regions.h"
#include "report.h"

namespace sim {
namespace {

struct Limits : std::map<hipLimit_t, size_t> {
  Limits() : map{{hipLimitStackSize, 1024}, {hipLimitPrintfFifoSize, 1 << 20}, {hipLimitMallocHeapSize, 8 << 20}} {}
};

unsigned device_flags;

// Only the name, the architecture, the wavefront and the limits of a block follow the real GPU.
hipDeviceProp_t properties() {
  hipDeviceProp_t device = {};
  snprintf(device.name, sizeof device.name, "hipport simulator");
  snprintf(device.gcnArchName, sizeof device.gcnArchName, "%s", __sim_architecture);
  // As in gfx90a and gfx1100: the last two digits are the minor version and the stepping.
  const std::string digits(__sim_architecture + 3, strcspn(__sim_architecture + 3, ":"));
  device.major = std::stoi(digits.substr(0, digits.size() - 2));
  device.minor = digits[digits.size() - 2] - '0';
  device.warpSize = __sim_wave_size;
  device.multiProcessorCount = kComputeUnits;
  device.maxThreadsPerMultiProcessor = kThreadsPerComputeUnit;
  device.maxBlocksPerMultiProcessor = kThreadsPerComputeUnit / __sim_wave_size;
  device.maxThreadsPerBlock = kMostThreadsPerBlock;
  for (int& most : device.maxThreadsDim) most = kMostThreadsPerBlock;
  device.maxGridSize[0] = INT32_MAX;
  device.maxGridSize[1] = device.maxGridSize[2] = 65536;
  device.totalGlobalMem = kDeviceMemory;
  device.totalConstMem = device.memPitch = INT32_MAX;
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin = shared_memory_limit();
  device.sharedMemPerMultiprocessor = device.maxSharedMemoryPerMultiProcessor = shared_memory_limit();
  if (HIP_VERSION_MAJOR < 7) device.sharedMemPerMultiprocessor *= kComputeUnits;  // as HIP 6 has it
  device.regsPerBlock = device.regsPerMultiprocessor = 65536;
  device.clockRate = device.clockInstructionRate = device.memoryClockRate = 1000000;
  device.memoryBusWidth = 256;
  device.l2CacheSize = 4 << 20;
  device.textureAlignment = device.texturePitchAlignment = 256;
  device.canMapHostMemory = device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = 1;
  device.unifiedAddressing = device.managedMemory = device.concurrentManagedAccess = 1;
  device.concurrentKernels = device.deviceOverlap = device.asyncEngineCount = device.streamPrioritiesSupported = 1;
  device.cooperativeLaunch = device.memoryPoolsSupported = 1;
  return device;
}

int attribute_of(const hipDeviceProp_t& device, hipDeviceAttribute_t attribute) {
  switch (attribute) {
#define SIM_ATTRIBUTE(name, member) \
  case hipDeviceAttribute##name: return device.member;
    SIM_ATTRIBUTE(AsicRevision, asicRevision)
    SIM_ATTRIBUTE(AsyncEngineCount, asyncEngineCount)
    SIM_ATTRIBUTE(CanMapHostMemory, canMapHostMemory)
    SIM_ATTRIBUTE(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem)
    SIM_ATTRIBUTE(ClockInstructionRate, clockInstructionRate)
    SIM_ATTRIBUTE(ClockRate, clockRate)
    SIM_ATTRIBUTE(ComputeCapabilityMajor, major)
    SIM_ATTRIBUTE(ComputeCapabilityMinor, minor)
    SIM_ATTRIBUTE(ComputeMode, computeMode)
    SIM_ATTRIBUTE(ConcurrentKernels, concurrentKernels)
    SIM_ATTRIBUTE(ConcurrentManagedAccess, concurrentManagedAccess)
    SIM_ATTRIBUTE(CooperativeLaunch, cooperativeLaunch)
    SIM_ATTRIBUTE(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch)
    SIM_ATTRIBUTE(DeviceOverlap, deviceOverlap)
    SIM_ATTRIBUTE(EccEnabled, ECCEnabled)
    SIM_ATTRIBUTE(HostRegisterSupported, hostRegisterSupported)
    SIM_ATTRIBUTE(Integrated, integrated)
    SIM_ATTRIBUTE(IsMultiGpuBoard, isMultiGpuBoard)
    SIM_ATTRIBUTE(KernelExecTimeout, kernelExecTimeoutEnabled)
    SIM_ATTRIBUTE(L2CacheSize, l2CacheSize)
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
    SIM_ATTRIBUTE(MaxThreadsPerBlock, maxThreadsPerBlock)
    SIM_ATTRIBUTE(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)
    SIM_ATTRIBUTE(MemoryBusWidth, memoryBusWidth)
    SIM_ATTRIBUTE(MemoryClockRate, memoryClockRate)
    SIM_ATTRIBUTE(MemoryPoolsSupported, memoryPoolsSupported)
    SIM_ATTRIBUTE(MultiprocessorCount, multiProcessorCount)
    SIM_ATTRIBUTE(PageableMemoryAccess, pageableMemoryAccess)
    SIM_ATTRIBUTE(PciBusId, pciBusID)
    SIM_ATTRIBUTE(PciDeviceId, pciDeviceID)
    SIM_ATTRIBUTE(PhysicalMultiProcessorCount, multiProcessorCount)
    SIM_ATTRIBUTE(ReservedSharedMemPerBlock, reservedSharedMemPerBlock)
    SIM_ATTRIBUTE(SharedMemPerBlockOptin, sharedMemPerBlockOptin)
    SIM_ATTRIBUTE(SharedMemPerMultiprocessor, sharedMemPerMultiprocessor)
    SIM_ATTRIBUTE(StreamPrioritiesSupported, streamPrioritiesSupported)
    SIM_ATTRIBUTE(TextureAlignment, textureAlignment)
    SIM_ATTRIBUTE(TexturePitchAlignment, texturePitchAlignment)
    SIM_ATTRIBUTE(TotalConstantMemory, totalConstMem)
    SIM_ATTRIBUTE(UnifiedAddressing, unifiedAddressing)
    SIM_ATTRIBUTE(WallClockRate, clockRate)
    SIM_ATTRIBUTE(WarpSize, warpSize)
#undef SIM_ATTRIBUTE
    case hipDeviceAttributeImageSupport: return 0;
    default: not_modelled(format("the device attribute with number %d", int(attribute)));
  }
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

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
  snprintf(text, room, "0000:00:00.0");
  return hipSuccess;
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t) {
  return answer(major, properties().major) ? last_error : answer(minor, properties().minor);
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t) { return answer(bytes, kDeviceMemory); }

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
