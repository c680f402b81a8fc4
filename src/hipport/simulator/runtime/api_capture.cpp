// Stream capture.
#include <algorithm>
#include <set>
#include <utility>

#include "report.h"
#include "streams.h"

namespace sim {
namespace {

struct OpenCaptures : std::set<Capture*> {};

thread_local hipStreamCaptureMode mode_of_thread = hipStreamCaptureModeGlobal;
thread_local bool is_in_operation;

[[noreturn]] void refuse_in_capture(const char* what) { not_modelled(format("%s during a stream capture", what)); }

// The null stream waits for all the blocking ones.
bool holds_up_null_stream(const Capture* capture) {
  return std::any_of(capture->streams.begin(), capture->streams.end(),
                     [](hipStream_t stream) { return !(stream->flags & hipStreamNonBlocking); });
}

bool has_all_rejoined(const CapturePoint& end) {
  std::set<hipGraphNode_t> followed(end.last_nodes.begin(), end.last_nodes.end());
  for (const hipGraphNode& node : end.capture->graph->nodes)
    followed.insert(node.dependencies.begin(), node.dependencies.end());
  return followed.size() == end.capture->graph->nodes.size();
}

}  // namespace

hipError_t issue(hipStream_t stream, Operation operation) {
  ApiLock lock;
  if (is_capturing(stream)) {
    auto& [capture, last_nodes] = stream->point;
    last_nodes = {&capture->graph->nodes.emplace_back(hipGraphNode{std::move(operation), last_nodes})};
    return hipSuccess;
  }
  for (const Capture* capture : forever<OpenCaptures>())
    if (!is_created(stream) && holds_up_null_stream(capture)) refuse_in_capture("work in the default stream");
  const bool was_in_operation = std::exchange(is_in_operation, true);
  const bool overlapped = std::exchange(may_overlap, stream || operation.type == hipGraphNodeTypeGraph);
  const hipError_t status = operation.run();
  is_in_operation = was_in_operation, may_overlap = overlapped;
  return status;
}

void require_no_capture(const char* what) {
  ApiLock lock;
  if (!is_in_operation && !forever<OpenCaptures>().empty()) refuse_in_capture(what);
}

void require_allocation_allowed() {
  for (const Capture* capture : forever<OpenCaptures>())
    if (capture->mode != hipStreamCaptureModeRelaxed && mode_of_thread != hipStreamCaptureModeRelaxed)
      refuse_in_capture("allocating or freeing memory");
}

void require_uncaptured(hipStream_t stream, const char* what) {
  ApiLock lock;
  if (is_capturing(stream)) refuse_in_capture(what);
}

void join_capture(hipStream_t stream, const CapturePoint& point) {
  if (!is_created(stream)) refuse_in_capture("work in the default stream");
  if (!is_capturing(stream)) {
    stream->point = {point.capture, {}};
    point.capture->streams.push_back(stream);
  }
  if (stream->point.capture != point.capture) refuse_in_capture("a wait for another capture");
  std::vector<hipGraphNode_t>& last = stream->point.last_nodes;
  for (hipGraphNode_t node : point.last_nodes)
    if (std::find(last.begin(), last.end(), node) == last.end()) last.push_back(node);
}

}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  ApiLock lock;
  static u64 captures;
  if (!is_created(stream)) not_modelled("a capture of the default stream");
  if (is_capturing(stream)) return fail(hipErrorIllegalState);
  stream->point = {new Capture{new ihipGraph, mode, ++captures, {stream}}, {}};
  forever<OpenCaptures>().insert(stream->point.capture);
  return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  ApiLock lock;
  if (!is_capturing(stream)) return fail(hipErrorIllegalState);
  Capture* capture = stream->point.capture;
  if (stream != capture->streams.front() || !has_all_rejoined(stream->point))
    not_modelled("a capture that ends before all its work has rejoined the stream that began it");
  capture->streams.clear();
  forever<OpenCaptures>().erase(capture);
  return answer(graph, capture->graph);
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id) {
  ApiLock lock;
  if (id && is_capturing(stream)) *id = stream->point.capture->id;
  return answer(status, is_capturing(stream) ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamGetCaptureInfo(stream, status, nullptr);
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return mode ? answer(mode, std::exchange(mode_of_thread, *mode)) : fail(hipErrorInvalidValue);
}
}
