// Streams and events. Work is done when it is issued, so there is never any to wait for.
#include <set>

#include "report.h"
#include "streams.h"

namespace sim {
namespace {

ihipStream_t settings_of(hipStream_t stream) { return is_created(stream) ? *stream : ihipStream_t{}; }

hipError_t wait_for(hipEvent_t event) {
  ApiLock lock;
  if (event && is_open(event->point)) not_modelled("a wait by the host for an event that is being captured");
  return event ? hipSuccess : fail(hipErrorInvalidHandle);
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  return answer(stream, new ihipStream_t{flags, priority, {}});
}
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}
hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, 0); }

// Handles are not freed, so that one which is used afterwards does not crash the program.
hipError_t hipStreamDestroy(hipStream_t stream) { return stream ? hipSuccess : fail(hipErrorInvalidHandle); }
hipError_t hipEventDestroy(hipEvent_t event) {
  ApiLock lock;
  if (!event) return fail(hipErrorInvalidHandle);
  return forever<std::set<hipEvent_t>>().erase(event) ? hipSuccess : hipErrorContextIsDestroyed;
}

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

// These take the lock, since another host thread may be in a kernel.
hipError_t hipDeviceSynchronize() { return require_no_callback(__func__), require_no_capture(__func__), hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t stream) { return require_uncaptured(stream, __func__), hipSuccess; }
hipError_t hipStreamQuery(hipStream_t stream) { return require_uncaptured(stream, __func__), hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t event) { return wait_for(event); }
hipError_t hipEventQuery(hipEvent_t event) { return wait_for(event); }

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  ApiLock lock;
  if (!event) return fail(hipErrorInvalidHandle);
  if (flags) require_uncaptured(stream, "an external event");
  if (is_open(event->point)) join_capture(stream, event->point);
  return hipSuccess;
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned) {
  require_uncaptured(stream, __func__);
  return as_callback([=] { callback(stream, hipSuccess, data); });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
  if (is_capturing(stream)) return issue(stream, host_operation(function, data));
  // Without the lock, for which a thread that the function waits for may be waiting.
  return as_callback([=] { function(data); });
}

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  ApiLock lock;
  return answer(event, *forever<std::set<hipEvent_t>>().insert(new ihipEvent_t{flags, {}, {}}).first);
}
hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, 0); }

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  ApiLock lock;
  if (!event) return fail(hipErrorInvalidHandle);
  event->point = is_capturing(stream) ? stream->point : CapturePoint{};
  event->recorded = std::chrono::steady_clock::now();
  return hipSuccess;
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  if (flags) require_uncaptured(stream, "an external event");
  return hipEventRecord(event, stream);
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  for (hipEvent_t event : {start, stop}) {
    if (!event || !event->recorded || event->flags & hipEventDisableTiming) return fail(hipErrorInvalidHandle);
    if (event->point.capture) not_modelled("the time of an event that was recorded in a stream capture");
  }
  return answer(milliseconds, std::chrono::duration<float, std::milli>(*stop->recorded - *start->recorded).count());
}

// As in HIP.
hipError_t hipProfilerStart() { return fail(hipErrorNotSupported); }
hipError_t hipProfilerStop() { return fail(hipErrorNotSupported); }

// There is no profiler to mark anything for.
void roctxMarkA(const char*) {}
int roctxRangePushA(const char*) { return 0; }
int roctxRangePop() { return 0; }
u64 roctxRangeStartA(const char*) { return 0; }
void roctxRangeStop(u64) {}
}
