HIPPORT_PROCESS_SET(hipport_callback_threads)

typedef struct hipport_callback {
  hipHostFn_t plain;
  hipStreamCallback_t with_status;
  void* data;
} hipport_callback;

static inline void hipport_run_callback(hipStream_t stream, hipError_t status, void* stored) {
  const hipport_callback callback = *(hipport_callback*)stored;
  free(stored);
  hipport_insert(hipport_callback_threads(), (size_t)pthread_self());
  callback.plain ? callback.plain(callback.data) : callback.with_status(stream, status, callback.data);
  hipport_erase(hipport_callback_threads(), (size_t)pthread_self());
}
static inline void hipport_run_host_function(void* stored) { hipport_run_callback(NULL, hipSuccess, stored); }

static inline hipError_t hipport_queue_callback(hipStream_t stream, hipHostFn_t plain, hipStreamCallback_t with_status,
                                                void* data, unsigned flags) {
  hipport_callback* stored = (hipport_callback*)malloc(sizeof *stored);
  hipError_t status;
  if (!stored) return hipErrorOutOfMemory;
  stored->plain = plain, stored->with_status = with_status, stored->data = data;
  status = plain ? hipLaunchHostFunc(stream, hipport_run_host_function, stored)
                 : hipStreamAddCallback(stream, hipport_run_callback, stored, flags);
  if (status != hipSuccess) free(stored);
  return status;
}
static inline hipError_t hipport_add_callback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned flags) {
  return callback ? hipport_queue_callback(stream, NULL, callback, data, flags) : hipErrorInvalidValue;
}
// A graph's node stays as it is, since the program can read and change its function and its data.
static inline hipError_t hipport_launch_host_function(hipStream_t stream, hipHostFn_t function, void* data) {
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  if (!function || hipStreamIsCapturing(stream, &capture) != hipSuccess || capture != hipStreamCaptureStatusNone)
    return hipLaunchHostFunc(stream, function, data);
  return hipport_queue_callback(stream, function, NULL, data, 0);
}

// 2000 is what cudaErrorNotPermitted stands for.
#define HIPPORT_REFUSABLE(call) \
  (hipport_contains(hipport_callback_threads(), (size_t)pthread_self()) ? (hipError_t)2000 : call)
HIPPORT_RELEASING hipError_t hipport_checked_free(void* memory) { return HIPPORT_REFUSABLE(hipFree(memory)); }
HIPPORT_RELEASING hipError_t hipport_checked_host_free(void* memory) { return HIPPORT_REFUSABLE(hipHostFree(memory)); }
static inline hipError_t hipport_checked_device_wait(void) { return HIPPORT_REFUSABLE(hipDeviceSynchronize()); }
static inline hipError_t hipport_checked_stream_wait(hipStream_t stream) { return HIPPORT_REFUSABLE(hipStreamSynchronize(stream)); }
static inline hipError_t hipport_checked_event_wait(hipEvent_t event) { return HIPPORT_REFUSABLE(hipEventSynchronize(event)); }
#undef HIPPORT_REFUSABLE

#undef hipLaunchHostFunc
#undef hipStreamAddCallback
#undef hipStreamSynchronize
#define hipLaunchHostFunc hipport_launch_host_function
#define hipStreamAddCallback hipport_add_callback
#define hipFree hipport_checked_free
#define hipHostFree hipport_checked_host_free
#define hipDeviceSynchronize hipport_checked_device_wait
#define hipStreamSynchronize hipport_checked_stream_wait
#define hipEventSynchronize hipport_checked_event_wait
