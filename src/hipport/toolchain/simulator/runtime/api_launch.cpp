// Launches, and questions about kernels.
#include <algorithm>

#include "api.h"
#include "grid.h"
#include "report.h"

namespace sim {
namespace {

struct Configuration {
  dim3 grid, block;
  size_t dynamic_shared;
  hipStream_t stream;
};

// A stack, since a launch's arguments may launch other kernels. It has no destructor, to outlive the program's.
constexpr int kMostPendingLaunches = 64;
thread_local Configuration pending_launches[kMostPendingLaunches];
thread_local int pending_count;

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
  if (threads > launch.kernel->size)
    return refuse(hipErrorLaunchFailure, format("a block has %lu threads, and the kernel's launch bounds allow %lu",
                                                threads, launch.kernel->size));
  return hipSuccess;
}

hipError_t launch_kernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared, bool cooperative) {
  ApiLock lock;
  const Launch launch = {&kernel_at(kernel),          arguments, {grid.x, grid.y, grid.z},
                         {block.x, block.y, block.z}, shared,    cooperative};
  current_launch = &launch;
  const hipError_t status = check(launch);
  if (status == hipSuccess) run_grid(launch);
  current_launch = nullptr;
  return status;
}

int blocks_per_compute_unit(int threads, size_t shared) {
  const int by_threads = kThreadsPerComputeUnit / std::max(threads, __sim_wave_size);
  return shared ? std::min<size_t>(by_threads, shared_memory_limit() / shared) : by_threads;
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
  pending_launches[pending_count++ % kMostPendingLaunches] = {grid, block, shared, stream};
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, hipStream_t* stream) {
  if (pending_count == 0) return fail(hipErrorMissingConfiguration);
  const Configuration& last = pending_launches[--pending_count % kMostPendingLaunches];
  *grid = last.grid, *block = last.block, *shared = last.dynamic_shared, *stream = last.stream;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared, hipStream_t) {
  return launch_kernel(kernel, grid, block, arguments, shared, false);
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, unsigned shared,
                                      hipStream_t) {
  return launch_kernel(kernel, grid, block, arguments, shared, true);
}

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  ApiLock lock;
  hipFuncAttributes known = {};
  known.maxThreadsPerBlock = kernel_at(kernel).size;
  known.maxDynamicSharedSizeBytes = shared_memory_limit();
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

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int threads, size_t shared) {
  return answer(blocks, blocks_per_compute_unit(threads, shared));
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*, int threads, size_t shared,
                                                                 unsigned) {
  return answer(blocks, blocks_per_compute_unit(threads, shared));
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel, size_t shared, int limit) {
  ApiLock lock;
  const int most = std::min<int>(kernel_at(kernel).size, limit > 0 ? limit : kMostThreadsPerBlock);
  if (hipError_t error = answer(threads, most)) return error;
  return answer(blocks, kComputeUnits * blocks_per_compute_unit(most, shared));
}
}
