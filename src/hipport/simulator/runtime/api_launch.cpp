// Launches, and questions about kernels.
#include <algorithm>
#include <utility>

#include "api.h"
#include "gpus.h"
#include "grid.h"
#include "journal.h"
#include "regions.h"
#include "report.h"
#include "streams.h"

namespace sim {
namespace {

struct Configuration {
  dim3 grid, block;
  size_t dynamic_shared;
  hipStream_t stream;
  Configuration* outer;
};

// A stack, since a launch's arguments may launch other kernels. It has no destructor, to outlive the program's.
thread_local Configuration* pending_launch;

const Symbol& kernel_at(const void* host_address) {
  const Symbol* kernel = device_symbol(host_address);
  if (!kernel)
    stop(kTrap, "missing-kernel",
         "the host code launches a kernel that the device code lacks; look for a condition that hides the kernel, or "
         "the launch of a template, from the device pass");
  return *kernel;
}

// Programs often ignore a launch's status, and then print what was in memory.
hipError_t refuse(hipError_t error, const std::string& reason) {
  warn("launch-failed", format("the launch fails with %s: ", hipGetErrorName(error)) + reason);
  return fail(error);
}

hipError_t check(const Launch& launch) {
  const u64 threads = volume(launch.block);
  if (!threads || !volume(launch.grid)) return refuse(hipErrorInvalidConfiguration, "it has no threads");
  if (threads > kMostThreadsPerBlock)
    return refuse(hipErrorInvalidConfiguration, format("a block has %lu threads", threads));
  for (int axis = 0; axis < 3; axis++)
    if (u64(launch.grid[axis]) * launch.block[axis] > UINT32_MAX)
      return refuse(hipErrorInvalidConfiguration, "HIP allows fewer than 2^32 threads along an axis");
  if (launch.dynamic_shared > shared_memory_limit())
    return refuse(hipErrorInvalidValue, format("it asks for %zu bytes of shared memory, and the GPU has %zu",
                                               launch.dynamic_shared, shared_memory_limit()));
  if (threads > launch.kernel->facts->most_threads)
    return refuse(hipErrorLaunchFailure, format("a block has %lu threads, and the kernel's launch bounds allow %lu",
                                                threads, launch.kernel->facts->most_threads));
  require_shared_memory(launch.kernel->facts->static_shared + launch.dynamic_shared);
  return hipSuccess;
}

hipError_t launch_kernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared, hipStream_t stream,
                         bool cooperative) {
  hipKernelNodeParams parameters = {};
  parameters.func = const_cast<void*>(kernel), parameters.kernelParams = arguments;
  parameters.gridDim = grid, parameters.blockDim = block;
  parameters.sharedMemBytes = std::min<size_t>(shared, UINT32_MAX);
  std::optional<Operation> operation = kernel_operation(parameters, cooperative);
  return operation ? issue(stream, std::move(*operation)) : last_error;
}

hipError_t run(Launch launch, const std::vector<std::string>& arguments) {
  std::vector<void*> pointers;
  for (const std::string& bytes : arguments) pointers.push_back(const_cast<char*>(bytes.data()));
  launch.arguments = pointers.data(), launch.may_overlap = may_overlap;
  current_launch = &launch;
  note_launch(*launch.kernel);
  run_grid(launch);
  current_launch = nullptr;
  return hipSuccess;
}

int blocks_per_compute_unit(const void* kernel, int threads, size_t dynamic_shared) {
  ApiLock lock;
  const size_t shared = kernel_at(kernel).facts->static_shared + dynamic_shared;
  const int by_threads = kThreadsPerComputeUnit / std::max(threads, __sim_wave_size);
  return shared ? std::min<size_t>(by_threads, shared_memory_limit() / shared) : by_threads;
}

}  // namespace

std::optional<Operation> kernel_operation(const hipKernelNodeParams& parameters, bool cooperative) {
  ApiLock lock;
  const dim3 &grid = parameters.gridDim, &block = parameters.blockDim;
  const Launch launch = {&kernel_at(parameters.func),
                         nullptr,
                         {grid.x, grid.y, grid.z},
                         {block.x, block.y, block.z},
                         parameters.sharedMemBytes,
                         cooperative,
                         false};
  const KernelFacts& facts = *launch.kernel->facts;
  current_launch = &launch;
  if (facts.argument_count && !parameters.kernelParams) not_modelled("a kernel's arguments in one buffer");
  const hipError_t status = check(launch);
  current_launch = nullptr;
  if (status != hipSuccess) return {};
  std::vector<std::string> arguments;
  for (u64 i = 0; i < facts.argument_count; i++)
    arguments.emplace_back(static_cast<const char*>(parameters.kernelParams[i]), facts.argument_sizes[i]);
  return Operation{hipGraphNodeTypeKernel, [=] { return run(launch, arguments); }};
}

}  // namespace sim

extern "C" {
using namespace sim;

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
  pending_launch = new Configuration{grid, block, shared, stream, pending_launch};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, hipStream_t* stream) {
  if (!pending_launch) return fail(hipErrorMissingConfiguration);
  const Configuration last = *pending_launch;
  delete std::exchange(pending_launch, last.outer);
  *grid = last.grid, *block = last.block, *shared = last.dynamic_shared, *stream = last.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                           hipStream_t stream) {
  return launch_kernel(kernel, grid, block, arguments, shared, stream, false);
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, unsigned shared,
                                      hipStream_t stream) {
  return launch_kernel(kernel, grid, block, arguments, shared, stream, true);
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  ApiLock lock;
  hipFuncAttributes known = {};
  known.maxThreadsPerBlock = kernel_at(kernel).facts->most_threads;
  known.sharedSizeBytes = kernel_at(kernel).facts->static_shared;
  known.maxDynamicSharedSizeBytes = shared_memory_limit() - known.sharedSizeBytes;
  known.numRegs = 32;
  return answer(attributes, known);
}

hipError_t hipFuncSetAttribute(const void*, hipFuncAttribute attribute, int value) {
  const bool too_much =
      attribute == hipFuncAttributeMaxDynamicSharedMemorySize && size_t(value) > shared_memory_limit();
  return too_much ? fail(hipErrorInvalidValue) : hipSuccess;
}

hipError_t hipFuncSetCacheConfig(const void*, hipFuncCache_t) { return hipSuccess; }
hipError_t hipFuncSetSharedMemConfig(const void*, hipSharedMemConfig) { return hipSuccess; }

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int threads, size_t shared) {
  return answer(blocks, blocks_per_compute_unit(kernel, threads, shared));
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel, int threads,
                                                                 size_t shared, unsigned) {
  return answer(blocks, blocks_per_compute_unit(kernel, threads, shared));
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel, size_t shared, int limit) {
  ApiLock lock;
  const int most = std::min<int>(kernel_at(kernel).facts->most_threads, limit > 0 ? limit : kMostThreadsPerBlock);
  if (hipError_t error = answer(threads, most)) return error;
  return answer(blocks, multiprocessors() * blocks_per_compute_unit(kernel, most, shared));
}
}
