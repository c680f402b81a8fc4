// A program that CMake runs to ask about the GPU gets this header, on a machine that has no GPU.
// It is told of one GPU with compute capability 8.0, as by the stand-in for nvidia-smi.
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#if __has_include(<hip/hip_runtime_api.h>)
#include <hip/hip_runtime_api.h>
#include <string.h>

// The linker takes these before the runtime library's.
#define HIPPORT_ANSWER __attribute__((weak)) hipError_t

HIPPORT_ANSWER hipInit(unsigned flags) { return (void)flags, hipSuccess; }
HIPPORT_ANSWER hipGetLastError(void) { return hipSuccess; }
HIPPORT_ANSWER hipDeviceReset(void) { return hipSuccess; }
HIPPORT_ANSWER hipGetDeviceCount(int* count) { return *count = 1, hipSuccess; }
HIPPORT_ANSWER hipGetDevice(int* device) { return *device = 0, hipSuccess; }
HIPPORT_ANSWER hipSetDevice(int device) { return device == 0 ? hipSuccess : hipErrorInvalidDevice; }
HIPPORT_ANSWER hipDeviceGet(hipDevice_t* device, int number) { return *device = number, hipSetDevice(number); }
HIPPORT_ANSWER hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
  return *major = 8, *minor = 0, hipSetDevice(device);
}

HIPPORT_ANSWER hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  memset(properties, 0, sizeof *properties);
  strcpy(properties->name, "AMD GPU");
  properties->warpSize = 32;
  properties->maxThreadsPerBlock = 1024;
  properties->sharedMemPerBlock = 48 << 10;
  properties->multiProcessorCount = 64;
  properties->totalGlobalMem = (size_t)8 << 30;
  return hipDeviceComputeCapability(&properties->major, &properties->minor, device);
}

HIPPORT_ANSWER hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  int other;
  if (attribute == hipDeviceAttributeComputeCapabilityMajor) return hipDeviceComputeCapability(value, &other, device);
  if (attribute == hipDeviceAttributeComputeCapabilityMinor) return hipDeviceComputeCapability(&other, value, device);
  return hipErrorNoDevice;
}

#undef HIPPORT_ANSWER
#endif
