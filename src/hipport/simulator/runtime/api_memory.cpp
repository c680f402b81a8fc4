// Allocation, and questions about pointers.
#include "api.h"
#include "gpus.h"
#include "regions.h"
#include "streams.h"

namespace sim {
namespace {

constexpr size_t kPitchAlignment = 256;

hipError_t allocate_into(void** pointer, size_t size, Region::Kind kind) {
  ApiLock lock;
  require_allocation_allowed();
  if (!pointer) return fail(hipErrorInvalidValue);
  *pointer = size ? allocate(size, kind) : nullptr;
  return *pointer || !size ? hipSuccess : fail(hipErrorOutOfMemory);
}

const Region* live_region(const void* address) {
  ApiLock lock;
  const Region* region = region_at(address);
  return region && region->size ? region : nullptr;
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipMalloc(void** pointer, size_t size) { return allocate_into(pointer, size, Region::kDevice); }
hipError_t hipMallocAsync(void** pointer, size_t size, hipStream_t stream) {
  require_uncaptured(stream, __func__);
  return hipMalloc(pointer, size);
}
hipError_t hipExtMallocWithFlags(void** pointer, size_t size, unsigned) { return hipMalloc(pointer, size); }
hipError_t hipMallocManaged(void** pointer, size_t size, unsigned) {
  return allocate_into(pointer, size, Region::kManaged);
}
hipError_t hipMallocHost(void** pointer, size_t size) { return allocate_into(pointer, size, Region::kPinned); }
hipError_t hipHostMalloc(void** pointer, size_t size, unsigned) {
  return allocate_into(pointer, size, Region::kPinned);
}
hipError_t hipHostAlloc(void** pointer, size_t size, unsigned) { return allocate_into(pointer, size, Region::kPinned); }

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  if (hipError_t error = answer(pitch, (width + kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment)) return error;
  return hipMalloc(pointer, *pitch * height);
}

hipError_t hipMalloc3D(hipPitchedPtr* pitched, hipExtent extent) {
  if (hipError_t error = answer(pitched, hipPitchedPtr{nullptr, 0, extent.width, extent.height})) return error;
  return hipMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, extent.height * extent.depth);
}

hipError_t hipFree(void* pointer) {
  ApiLock lock;
  if (pointer) require_no_callback("a free");
  require_allocation_allowed();
  return !pointer || release(pointer) ? hipSuccess : fail(hipErrorInvalidValue);
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  require_uncaptured(stream, __func__);
  return hipFree(pointer);
}

hipError_t hipHostFree(void* pointer) { return hipFree(pointer); }
hipError_t hipFreeHost(void* pointer) { return hipFree(pointer); }

hipError_t hipHostRegister(void* pointer, size_t size, unsigned) {
  ApiLock lock;
  if (!pointer || !size) return fail(hipErrorInvalidValue);
  if (live_region(pointer)) return fail(hipErrorHostMemoryAlreadyRegistered);
  add_region(pointer, size, Region::kRegistered);
  return hipSuccess;
}

hipError_t hipHostUnregister(void* pointer) {
  const Region* region = live_region(pointer);
  return region && region->kind == Region::kRegistered ? hipFree(pointer) : fail(hipErrorHostMemoryNotRegistered);
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned) {
  return live_region(on_host) ? answer(on_device, on_host) : fail(hipErrorInvalidValue);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  hipPointerAttribute_t known = {};
  known.type = hipMemoryTypeUnregistered;
  if (const Region* region = live_region(pointer)) {
    const bool on_host = region->kind == Region::kPinned || region->kind == Region::kRegistered;
    known.isManaged = region->kind == Region::kManaged;
    known.type = known.isManaged ? hipMemoryTypeManaged : on_host ? hipMemoryTypeHost : hipMemoryTypeDevice;
    known.devicePointer = const_cast<void*>(pointer);
    known.hostPointer = known.isManaged || on_host ? known.devicePointer : nullptr;
  }
  return answer(attributes, known);
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  ApiLock lock;
  if (free) *free = kDeviceMemory - bytes_allocated();
  if (total) *total = claimed_memory();
  return hipSuccess;
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  static char the_pool;
  return device == 0 ? answer(pool, reinterpret_cast<hipMemPool_t>(&the_pool)) : fail(hipErrorInvalidDevice);
}

// Hints, which change no result.
hipError_t hipMemPoolSetAttribute(hipMemPool_t, hipMemPoolAttr, void*) { return hipSuccess; }
hipError_t hipMemPoolTrimTo(hipMemPool_t, size_t) { return hipSuccess; }
hipError_t hipMemPrefetchAsync(const void*, size_t, int, hipStream_t) { return hipSuccess; }
hipError_t hipMemAdvise(const void*, size_t, hipMemoryAdvise, int) { return hipSuccess; }
hipError_t hipStreamAttachMemAsync(hipStream_t, void*, size_t, unsigned) { return hipSuccess; }
}
