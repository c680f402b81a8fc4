// Graphs. A launch runs the nodes one at a time, and takes the oldest of those that are ready.
#include <algorithm>
#include <map>
#include <set>

#include "report.h"
#include "streams.h"

namespace sim {

struct Step {
  hipGraphNode_t node;  // only its name: the graph may be gone
  Operation operation;
  std::set<size_t> dependencies;  // by their age in the graph
};

}  // namespace sim

struct hipGraphExec {
  std::vector<sim::Step> steps;
};

namespace sim {
namespace {

// Nothing if the graph has a cycle, or depends on another's nodes.
std::optional<std::vector<Step>> steps_of(hipGraph_t graph) {
  if (!graph) return {};
  std::map<hipGraphNode_t, size_t> ages;
  for (hipGraphNode& node : graph->nodes) ages.emplace(&node, ages.size());
  std::vector<Step> steps, ordered;
  std::vector<std::vector<size_t>> followers(ages.size());
  std::vector<size_t> awaited;
  std::set<size_t> ready;
  for (hipGraphNode& node : graph->nodes) {
    Step& step = steps.emplace_back(Step{&node, node.operation, {}});
    for (hipGraphNode_t earlier : node.dependencies) {
      if (!ages.count(earlier)) return {};
      if (step.dependencies.insert(ages[earlier]).second) followers[ages[earlier]].push_back(ages[&node]);
    }
    awaited.push_back(step.dependencies.size());
    if (step.dependencies.empty()) ready.insert(ages[&node]);
  }
  while (!ready.empty()) {
    const size_t next = ready.extract(ready.begin()).value();
    ordered.push_back(std::move(steps[next]));
    for (size_t follower : followers[next])
      if (--awaited[follower] == 0) ready.insert(follower);
  }
  if (ordered.size() < steps.size()) return {};
  return ordered;
}

Operation graph_operation(std::vector<Step> steps) {
  return {hipGraphNodeTypeGraph, [steps = std::move(steps)] {
            for (const Step& step : steps)
              if (hipError_t error = step.operation.run()) return error;
            return hipSuccess;
          }};
}

hipError_t add_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                    Operation operation) {
  ApiLock lock;
  if (!node || !graph || (count && !after)) return fail(hipErrorInvalidValue);
  return answer(node, &graph->nodes.emplace_back(hipGraphNode{std::move(operation), {after, after + count}}));
}

hipError_t fill_rows(const hipMemsetParams& fill) {
  for (size_t row = 0; row < fill.height; row++) {
    void* to = static_cast<char*>(fill.dst) + row * fill.pitch;
    if (hipError_t error = fill.elementSize == 4   ? hipMemsetD32(to, fill.value, fill.width)
                           : fill.elementSize == 2 ? hipMemsetD16(to, fill.value, fill.width)
                                                   : hipMemsetD8(to, fill.value, fill.width))
      return error;
  }
  return hipSuccess;
}

hipError_t replace_kernel(Operation* operation, const hipKernelNodeParams* parameters) {
  if (!operation || !parameters || operation->type != hipGraphNodeTypeKernel) return fail(hipErrorInvalidValue);
  const std::optional<Operation> launch = kernel_operation(*parameters);
  return launch ? answer(operation, *launch) : last_error;
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned) { return answer(graph, new ihipGraph); }

// The handles stay, as those of streams do.
hipError_t hipGraphDestroy(hipGraph_t graph) { return answer(graph, ihipGraph{}); }
hipError_t hipGraphExecDestroy(hipGraphExec_t executable) { return answer(executable, hipGraphExec{}); }

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
  if (!steps_of(graph)) return fail(hipErrorInvalidValue);
  hipGraph_t copy = new ihipGraph(*graph);
  std::map<hipGraphNode_t, hipGraphNode_t> twins;
  for (size_t i = 0; i < graph->nodes.size(); i++) twins[&graph->nodes[i]] = &copy->nodes[i];
  for (hipGraphNode& node : copy->nodes)
    for (hipGraphNode_t& earlier : node.dependencies) earlier = twins[earlier];
  return answer(clone, copy);
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count) {
  return add_node(node, graph, after, count, {hipGraphNodeTypeEmpty, [] { return hipSuccess; }});
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipKernelNodeParams* parameters) {
  Operation launch = {hipGraphNodeTypeKernel, {}};
  if (hipError_t error = replace_kernel(&launch, parameters)) return error;
  return add_node(node, graph, after, count, launch);
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipMemcpy3DParms* parameters) {
  if (!parameters) return fail(hipErrorInvalidValue);
  return add_node(node, graph, after, count,
                  {hipGraphNodeTypeMemcpy, [box = *parameters] { return hipMemcpy3D(&box); }});
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                   void* to, const void* from, size_t size, hipMemcpyKind kind) {
  return add_node(node, graph, after, count, {hipGraphNodeTypeMemcpy, [=] { return hipMemcpy(to, from, size, kind); }});
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipMemsetParams* fill) {
  if (!fill || !fill->width || !fill->height || !fill->elementSize || 4 % fill->elementSize)
    return fail(hipErrorInvalidValue);
  return add_node(node, graph, after, count, {hipGraphNodeTypeMemset, [fill = *fill] { return fill_rows(fill); }});
}

hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                               const hipHostNodeParams* call) {
  if (!call || !call->fn) return fail(hipErrorInvalidValue);
  return add_node(node, graph, after, count, host_operation(call->fn, call->userData));
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                     hipGraph_t child) {
  const auto steps = steps_of(child);
  return steps ? add_node(node, graph, after, count, graph_operation(*steps)) : fail(hipErrorInvalidValue);
}

hipError_t hipGraphAddDependencies(hipGraph_t, const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count) {
  if (count && (!from || !to)) return fail(hipErrorInvalidValue);
  for (size_t i = 0; i < count; i++) to[i]->dependencies.push_back(from[i]);
  return hipSuccess;
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  if (!graph || !count) return fail(hipErrorInvalidValue);
  for (size_t i = 0; nodes && i < *count; i++) nodes[i] = i < graph->nodes.size() ? &graph->nodes[i] : nullptr;
  return answer(count, nodes ? std::min(*count, graph->nodes.size()) : graph->nodes.size());
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return node ? answer(type, node->operation.type) : fail(hipErrorInvalidValue);
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* parameters) {
  return replace_kernel(node ? &node->operation : nullptr, parameters);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long) {
  const auto steps = steps_of(graph);
  return steps ? answer(executable, new hipGraphExec{*steps}) : fail(hipErrorInvalidValue);
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t*, char*, size_t) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* parameters) {
  if (executable)
    for (Step& step : executable->steps)
      if (step.node == node) return replace_kernel(&step.operation, parameters);
  return fail(hipErrorInvalidValue);
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* culprit,
                              hipGraphExecUpdateResult* result) {
  const auto steps = steps_of(graph);
  if (!executable || !steps || !culprit || !result) return fail(hipErrorInvalidValue);
  const auto refuse = [&](hipGraphNode_t node, hipGraphExecUpdateResult reason) {
    *culprit = node, *result = reason;
    return fail(hipErrorGraphExecUpdateFailure);
  };
  if (steps->size() != executable->steps.size()) return refuse(nullptr, hipGraphExecUpdateErrorTopologyChanged);
  for (size_t i = 0; i < steps->size(); i++) {
    const Step &before = executable->steps[i], &after = (*steps)[i];
    if (before.dependencies != after.dependencies) return refuse(after.node, hipGraphExecUpdateErrorTopologyChanged);
    if (before.operation.type != after.operation.type)
      return refuse(after.node, hipGraphExecUpdateErrorNodeTypeChanged);
  }
  for (size_t i = 0; i < steps->size(); i++) executable->steps[i].operation = (*steps)[i].operation;
  return answer(result, hipGraphExecUpdateSuccess);
}

hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t) {
  return executable ? hipSuccess : fail(hipErrorInvalidValue);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return executable ? issue(stream, graph_operation(executable->steps)) : fail(hipErrorInvalidValue);
}
}
