// What the port's software textures ask of HIP. The simulated device has no texture hardware.
#include "api.h"

namespace sim {
namespace {

// The driver names host and device memory in different members, and lets a pitch or a height of zero mean a tight one.
hipPitchedPtr driver_end(hipMemoryType type, const void* host, void* device, size_t pitch, size_t rows, hipExtent box) {
  return {type == hipMemoryTypeHost ? const_cast<void*>(host) : device, pitch ? pitch : box.width, box.width,
          rows ? rows : box.height};
}

hipMemcpy3DParms runtime_box(const HIP_MEMCPY3D& given) {
  const hipExtent size = {given.WidthInBytes, given.Height, given.Depth};
  return {given.srcMemoryType == hipMemoryTypeArray ? given.srcArray : nullptr,
          {given.srcXInBytes, given.srcY, given.srcZ},
          driver_end(given.srcMemoryType, given.srcHost, given.srcDevice, given.srcPitch, given.srcHeight, size),
          given.dstMemoryType == hipMemoryTypeArray ? given.dstArray : nullptr,
          {given.dstXInBytes, given.dstY, given.dstZ},
          driver_end(given.dstMemoryType, given.dstHost, given.dstDevice, given.dstPitch, given.dstHeight, size),
          size,
          hipMemcpyDefault};
}

HIP_MEMCPY3D one_slice(const hip_Memcpy2D& c) {
  return {c.srcXInBytes, c.srcY, 0, 0, c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, 0,
          c.dstXInBytes, c.dstY, 0, 0, c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, 0,
          c.WidthInBytes, c.Height, 1};
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) { return {x, y, z, w, kind}; }

hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* given, hipStream_t stream) {
  if (!given) return fail(hipErrorInvalidValue);
  const hipMemcpy3DParms box = runtime_box(*given);
  return hipMemcpy3DAsync(&box, stream);
}

hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D* given) {
  if (!given) return fail(hipErrorInvalidValue);
  const hipMemcpy3DParms box = runtime_box(*given);
  return hipMemcpy3D(&box);
}

hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D* given, hipStream_t stream) {
  if (!given) return fail(hipErrorInvalidValue);
  const HIP_MEMCPY3D box = one_slice(*given);
  return hipDrvMemcpy3DAsync(&box, stream);
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D* given) {
  if (!given) return fail(hipErrorInvalidValue);
  const HIP_MEMCPY3D box = one_slice(*given);
  return hipDrvMemcpy3D(&box);
}

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* given) { return hipMemcpyParam2D(given); }
}
