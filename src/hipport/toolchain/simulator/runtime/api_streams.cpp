// Streams and events. Work is done when it is issued, so there is never any to wait for.
#include <chrono>
#include <optional>

#include "api.h"

struct ihipStream_t {
  unsigned flags;
  int priority;
};

struct ihipEvent_t {
  unsigned flags;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

namespace sim {
namespace {

ihipStream_t settings_of(hipStream_t stream) {
  // The null, legacy and per-thread streams are small numbers.
  return uintptr_t(stream) > 2 ? *stream : ihipStream_t{};
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  return answer(stream, new ihipStream_t{flags, priority});
}
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}
hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, 0); }

// Handles are not freed, so that one destroyed twice does not crash the program.
hipError_t hipStreamDestroy(hipStream_t stream) { return stream ? hipSuccess : fail(hipErrorInvalidHandle); }
hipError_t hipEventDestroy(hipEvent_t event) { return event ? hipSuccess : fail(hipErrorInvalidHandle); }

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) { return answer(flags, settings_of(stream).flags); }
hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return answer(priority, settings_of(stream).priority);
}
int hipGetStreamDeviceId(hipStream_t) { return 0; }

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 1;
  if (greatest) *greatest = -1;
  return hipSuccess;
}

// Another host thread may be in a kernel.
hipError_t hipDeviceSynchronize() { return ApiLock(), hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t) { return hipDeviceSynchronize(); }
hipError_t hipStreamQuery(hipStream_t) { return hipDeviceSynchronize(); }
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) { return hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t) { return hipSuccess; }
hipError_t hipEventQuery(hipEvent_t) { return hipSuccess; }

hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus* status) {
  return answer(status, hipStreamCaptureStatusNone);
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned) {
  callback(stream, hipSuccess, data);
  return hipSuccess;
}

hipError_t hipLaunchHostFunc(hipStream_t, hipHostFn_t function, void* data) {
  function(data);
  return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return answer(event, new ihipEvent_t{flags, {}});
}
hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, 0); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
  if (!event) return fail(hipErrorInvalidHandle);
  event->recorded = std::chrono::steady_clock::now();
  return hipSuccess;
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned) {
  return hipEventRecord(event, stream);
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  for (hipEvent_t event : {start, stop})
    if (!event || !event->recorded || event->flags & hipEventDisableTiming) return fail(hipErrorInvalidHandle);
  return answer(milliseconds, std::chrono::duration<float, std::milli>(*stop->recorded - *start->recorded).count());
}

// There is no profiler to mark anything for.
hipError_t hipProfilerStart() { return hipSuccess; }
hipError_t hipProfilerStop() { return hipSuccess; }
void roctxMarkA(const char*) {}
int roctxRangePushA(const char*) { return 0; }
int roctxRangePop() { return 0; }
u64 roctxRangeStartA(const char*) { return 0; }
void roctxRangeStop(u64) {}
}
