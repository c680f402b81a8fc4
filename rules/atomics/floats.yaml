id: hardware-float-atomics
kind: shim
summary: atomicAdd on floating-point numbers is one instruction on gfx90a and gfx11, and works only on device memory.
reason: >
  AMD documents that these GPUs lose such a sum in managed or pinned memory, so HIP uses a loop of compare-and-swap.
  List this rule under the `enable` setting if all that your kernels add to comes from cudaMalloc or the like.
optional: true
before-hip: true
needs: [hip-platform]
code: |
  #if (defined(__gfx90a__) || defined(__GFX11__)) && !defined(__AMDGCN_UNSAFE_FP_ATOMICS__)
  #define __AMDGCN_UNSAFE_FP_ATOMICS__ 1
  #endif
examples:
  match: ["__device__ void gather(float* sum, double* total) { atomicAdd(sum, 1.0f), atomicAdd(total, 1.0); }"]
---
id: device-memory-atomics
kind: shim
fix: new-ports
summary: A program with no managed or pinned memory gets hardware-float-atomics without asking.
reason: >
  All its memory is then the device's. A library does not get it, because its callers choose the memory. `convert`
  notes HIPPORT_WHOLE_PROGRAM in the manifest of a project that has a `main` and builds no library.
triggers: [atomicAdd]
only-with: [HIPPORT_WHOLE_PROGRAM]
not-with:
  [cudaMallocManaged, cuMemAllocManaged, __managed__, universal_vector, cudaMallocHost, cudaHostAlloc, cudaHostRegister,
   cuMemAllocHost, cuMemHostAlloc, cuMemHostRegister, cudaDeviceEnablePeerAccess, cuCtxEnablePeerAccess,
   cudaIpcOpenMemHandle, atomicAdd_system, hipport::system_atomic]
before-hip: true
needs: [hardware-float-atomics]
code: "// This program has only device memory."
examples:
  match: ["#define HIPPORT_WHOLE_PROGRAM\n__device__ void gather(float* sum) { atomicAdd(sum, 1.0f); }"]
  ignore: ["__device__ void gather(float* sum) { atomicAdd(sum, 1.0f); }"]
---
id: host-memory-float-atomics
kind: shim
fix: all-ports
summary: Atomic sums of floating-point numbers work on managed, pinned and another GPU's memory, in a project that has any.
reason: >
  From clang 20 on, the compiler takes all memory to be the device's unless it is told otherwise. HIP 7 tells it so only
  for its own atomicAdd, and HIP 6 not at all. gfx942, gfx950 and gfx12 keep their instructions, which work on all memory.
triggers:
  [cudaMallocManaged, cuMemAllocManaged, __managed__, universal_vector, cudaMallocHost, cudaHostAlloc, cudaHostRegister,
   cuMemAllocHost, cuMemHostAlloc, cuMemHostRegister, cudaDeviceEnablePeerAccess, cuCtxEnablePeerAccess,
   cudaIpcOpenMemHandle, atomicAdd_system, hipport::system_atomic, cudaHostGetDevicePointer, cuMemHostGetDevicePointer,
   cuIpcOpenMemHandle, cudaMemPoolImportPointer, cudaMemPoolSetAccess, cudaMemAdvise, cudaMemPrefetchAsync]
before-hip: true
needs: [hip-platform]
code: |
  #if defined(__HIP_DEVICE_COMPILE__) && __has_extension(clang_atomic_attributes) && !defined(__AMDGCN_UNSAFE_FP_ATOMICS__)
  namespace hipport {
  template <class T, class Operand>
  __attribute__((host, device, always_inline)) inline __remove_cv(T) add_anywhere(T* at, Operand value, int order, int scope) {
    [[clang::atomic(fine_grained_memory, remote_memory)]] { return __hip_atomic_fetch_add(at, value, order, scope); }
  }
  }  // namespace hipport
  #define __hip_atomic_fetch_add(...) ::hipport::add_anywhere(__VA_ARGS__)
  #endif
examples:
  match:
    - |
      __global__ void add_up(const double* in, double* sum) { atomicAdd(sum, in[threadIdx.x]); }
      double* total(const double* in) {
        double* sum;
        cudaMallocHost(&sum, sizeof(double));
        *sum = 0;
        add_up<<<1, 64>>>(in, sum);
        return sum;
      }
  ignore: ["__global__ void add_up(const double* in, double* sum) { atomicAdd(sum, in[threadIdx.x]); }"]
