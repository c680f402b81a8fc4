id: stream-id
kind: shim
summary: A stream's id. Before HIP 7.1 it is the handle, so a new stream may get the id of a destroyed one.
reason: Projects key per-stream caches on it.
layer: c
code: |
  #include <errno.h>  // Its address tells threads apart.
  static inline hipError_t hipport_stream_id(hipStream_t stream, unsigned long long* id) {
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 701
    return hipStreamGetId(stream, id);
  #else
    // These three handles stand for one stream on each device, or in each thread.
    int device = 0;
    if (!id) return hipErrorInvalidValue;
    *id = (unsigned long long)stream;
    if (stream && stream != hipStreamLegacy && stream != hipStreamPerThread) return hipSuccess;
    const hipError_t status = hipGetDevice(&device);
    *id = (unsigned long long)(device + 1) << 56 | (stream == hipStreamPerThread ? (unsigned long long)&errno : 0);
    return status;
  #endif
  }
provides: [hipport_stream_id]
examples:
  match: ["cudaError_t identify(cudaStream_t s, unsigned long long* id) { return cudaStreamGetId(s, id); }"]
  ignore: ["cudaError_t wait(cudaStream_t s) { return cudaStreamSynchronize(s); }"]
---
id: stream-id-query
kind: alias
summary: Both APIs ask for a stream's id in the same way.
reason: HIP has one API for both of CUDA's.
names:
  cuStreamGetId: hipport_stream_id
  cudaStreamGetId: hipport_stream_id
examples:
  match: ["cudaError_t identify(cudaStream_t s, unsigned long long* id) { return cudaStreamGetId(s, id); }"]
  ignore: ["cudaError_t wait(cudaStream_t s) { return cudaStreamSynchronize(s); }"]
