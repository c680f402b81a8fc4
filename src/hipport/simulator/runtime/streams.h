// Streams, events and graphs, and the one way in which work gets into them.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>

#include "api.h"
#include "report.h"

namespace sim {

struct Operation {
  hipGraphNodeType type;
  std::function<hipError_t()> run;
};

struct Capture {
  hipGraph_t graph;
  hipStreamCaptureMode mode;
  u64 id;
  std::vector<hipStream_t> streams;  // the first one began it
};

// How far a stream had got in a capture.
struct CapturePoint {
  Capture* capture = nullptr;
  std::vector<hipGraphNode_t> last_nodes;
};

}  // namespace sim

struct ihipStream_t {
  unsigned flags;
  int priority;
  sim::CapturePoint point;
};

struct ihipEvent_t {
  unsigned flags;
  std::optional<std::chrono::steady_clock::time_point> recorded;
  sim::CapturePoint point;
};

struct hipGraphNode {
  sim::Operation operation;
  std::vector<hipGraphNode_t> dependencies;
};

struct ihipGraph {
  std::deque<hipGraphNode> nodes;
};

namespace sim {

// The null, legacy and per-thread streams are small numbers.
inline bool is_created(hipStream_t stream) { return uintptr_t(stream) > 2; }
inline bool is_open(const CapturePoint& point) { return point.capture && !point.capture->streams.empty(); }
inline bool is_capturing(hipStream_t stream) { return is_created(stream) && is_open(stream->point); }

// Set while an operation runs whose stream or graph would let other kernels run beside it.
inline thread_local bool may_overlap;

// Runs the operation now, or adds it to the graph that the stream is capturing.
hipError_t issue(hipStream_t stream, Operation operation);
// What HIP does with a call that a capture forbids depends on its version, so these stop the run.
void require_no_capture(const char* what);
void require_allocation_allowed();
void require_uncaptured(hipStream_t stream, const char* what);
// Lets `stream` go on from `point` too.
void join_capture(hipStream_t stream, const CapturePoint& point);

inline thread_local int open_callbacks;

template <class Work>
hipError_t as_callback(Work work) {
  return ++open_callbacks, work(), --open_callbacks, hipSuccess;
}

// For a call that waits for every stream.
inline void require_no_callback(const char* call) {
  if (open_callbacks)
    stop(kDeadlock, "deadlock", format("%s in a stream's callback waits for the stream, which waits for the callback", call));
}

inline Operation host_operation(hipHostFn_t function, void* data) {
  return {hipGraphNodeTypeHost, [=] { return as_callback([=] { function(data); }); }};
}

// With a copy of the arguments. Nothing, with the last error set, if such a launch would fail.
std::optional<Operation> kernel_operation(const hipKernelNodeParams& parameters, bool cooperative = false);

}  // namespace sim
