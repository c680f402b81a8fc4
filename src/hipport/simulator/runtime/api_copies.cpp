// Copies and fills.
#include <algorithm>

#include "api.h"
#include "regions.h"
#include "report.h"
#include "streams.h"

namespace sim {
namespace {

// Programs often ignore the status, so it is also said aloud.
hipError_t refuse_range(const char* reason) {
  warn("copy-failed", format("a copy or fill fails with hipErrorInvalidValue: %s", reason));
  return fail(hipErrorInvalidValue);
}

hipError_t check_range(const void* address, size_t size, bool must_be_on_device = false) {
  if (!address) return refuse_range("a pointer is null");
  const Region* region = region_at(address);
  if (!region) return must_be_on_device ? refuse_range("the memory is not the device's") : hipSuccess;
  if (region->freed_size) return refuse_range("the memory has been freed");
  return region->holds(address, size) ? hipSuccess : refuse_range("it runs past the end of an allocation");
}

// HIP goes by the pointers, and looks at `kind` only if it knows neither.
hipError_t copy(void* to, const void* from, size_t size, hipMemcpyKind kind = hipMemcpyDefault) {
  ApiLock lock;
  require_no_capture("a synchronous copy");
  if (!size) return hipSuccess;
  if (check_range(to, size) || check_range(from, size)) return last_error;
  if (kind != hipMemcpyDefault && kind != hipMemcpyHostToHost && !region_at(to) && !region_at(from))
    return refuse_range("neither pointer is the device's");
  memmove(to, from, size);
  note_written(to, size);
  return hipSuccess;
}

template <class T>
hipError_t fill(void* to, T value, size_t count) {
  ApiLock lock;
  require_no_capture("a synchronous fill");
  if (!count) return hipSuccess;
  if (check_range(to, count * sizeof value, true)) return last_error;
  std::fill_n(static_cast<T*>(to), count, value);
  note_written(to, count * sizeof value);
  return hipSuccess;
}

// Null, with the last error set, unless the range lies in the variable.
char* within_symbol(const void* host_address, size_t offset, size_t size) {
  ApiLock lock;
  const Symbol* symbol = device_symbol(host_address);
  if (symbol && offset + size <= symbol->size) return static_cast<char*>(symbol->address) + offset;
  if (symbol) {
    refuse_range("it runs past the end of a device variable");
  } else {
    warn("copy-failed", "a copy fails with hipErrorInvalidSymbol: the address is not that of a device variable");
    fail(hipErrorInvalidSymbol);
  }
  return nullptr;
}

char* row_of(const hipPitchedPtr& pitched, hipPos origin, size_t slice) {
  return static_cast<char*>(pitched.ptr) + ((origin.z + slice) * pitched.ysize + origin.y) * pitched.pitch + origin.x;
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind) {
  return copy(to, from, size, kind);
}
hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemcpy, [=] { return copy(to, from, size, kind); }});
}
hipError_t hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind kind, hipStream_t) {
  return copy(to, from, size, kind);
}

hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size) {
  return to_device || from_device ? fail(hipErrorInvalidDevice) : copy(to, from, size);
}
hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t size,
                              hipStream_t stream) {
  return to_device || from_device ? fail(hipErrorInvalidDevice)
                                  : hipMemcpyAsync(to, from, size, hipMemcpyDefault, stream);
}

// The driver-style copies differ in const between HIP's versions, so they are defined by symbol.
#define SIM_DRIVER_COPY(name)                                                                            \
  hipError_t sim_##name(void* to, const void* from, size_t size) asm(#name);                             \
  hipError_t sim_##name(void* to, const void* from, size_t size) { return copy(to, from, size); }        \
  hipError_t sim_##name##Async(void* to, const void* from, size_t size, hipStream_t) asm(#name "Async"); \
  hipError_t sim_##name##Async(void* to, const void* from, size_t size, hipStream_t stream) {            \
    return hipMemcpyAsync(to, from, size, hipMemcpyDefault, stream);                                     \
  }
SIM_DRIVER_COPY(hipMemcpyHtoD)
SIM_DRIVER_COPY(hipMemcpyDtoH)
SIM_DRIVER_COPY(hipMemcpyDtoD)

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                       hipMemcpyKind) {
  if (width > to_pitch || width > from_pitch) return fail(hipErrorInvalidPitchValue);
  for (size_t row = 0; row < height; row++)
    if (copy(static_cast<char*>(to) + row * to_pitch, static_cast<const char*>(from) + row * from_pitch, width))
      return last_error;
  return hipSuccess;
}

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                            hipMemcpyKind kind, hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemcpy,
                        [=] { return hipMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind); }});
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms* box) {
  if (!box || box->srcArray || box->dstArray) return fail(hipErrorInvalidValue);
  for (size_t slice = 0; slice < box->extent.depth; slice++)
    if (hipMemcpy2D(row_of(box->dstPtr, box->dstPos, slice), box->dstPtr.pitch, row_of(box->srcPtr, box->srcPos, slice),
                    box->srcPtr.pitch, box->extent.width, box->extent.height, box->kind))
      return last_error;
  return hipSuccess;
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* box, hipStream_t stream) {
  if (!box) return fail(hipErrorInvalidValue);
  return issue(stream, {hipGraphNodeTypeMemcpy, [box = *box] { return hipMemcpy3D(&box); }});
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset, hipMemcpyKind) {
  char* to = within_symbol(symbol, offset, size);
  return to ? copy(to, from, size) : last_error;
}

hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, hipMemcpyKind) {
  const char* from = within_symbol(symbol, offset, size);
  return from ? copy(to, from, size) : last_error;
}

hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset, hipMemcpyKind kind,
                                  hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemcpy, [=] { return hipMemcpyToSymbol(symbol, from, size, offset, kind); }});
}

hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset, hipMemcpyKind kind,
                                    hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemcpy, [=] { return hipMemcpyFromSymbol(to, symbol, size, offset, kind); }});
}

hipError_t hipMemset(void* to, int value, size_t size) { return fill<char>(to, value, size); }
hipError_t hipMemsetAsync(void* to, int value, size_t size, hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemset, [=] { return hipMemset(to, value, size); }});
}
hipError_t hipMemsetD8(void* to, unsigned char value, size_t count) { return fill(to, value, count); }
hipError_t hipMemsetD16(void* to, unsigned short value, size_t count) { return fill(to, value, count); }
hipError_t hipMemsetD32(void* to, int value, size_t count) { return fill(to, value, count); }
hipError_t hipMemsetD32Async(void* to, int value, size_t count, hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemset, [=] { return fill(to, value, count); }});
}

hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  for (size_t row = 0; row < height; row++)
    if (hipMemset(static_cast<char*>(to) + row * pitch, value, width)) return last_error;
  return hipSuccess;
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemset, [=] { return hipMemset2D(to, pitch, value, width, height); }});
}

hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) {
  for (size_t slice = 0; slice < extent.depth; slice++)
    if (hipMemset2D(row_of(to, {}, slice), to.pitch, value, extent.width, extent.height)) return last_error;
  return hipSuccess;
}

hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream) {
  return issue(stream, {hipGraphNodeTypeMemset, [=] { return hipMemset3D(to, value, extent); }});
}
}
