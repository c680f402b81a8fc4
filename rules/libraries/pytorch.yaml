id: pytorch-warp-size
kind: shim
summary: PyTorch's warp size is 32 too, so that its helpers and the project's code agree.
reason: >
  On ROCm, C10_WARP_SIZE and at::cuda::warp_size() are the wavefront's width, while WARP_SHFL and its
  kin default to warpSize. Block reductions in PyTorch's headers use both.
warp-model: true
layer: c++
code: |
  #if !defined(HIPPORT_NATIVE_WARP) && __has_include(<c10/macros/Macros.h>)
  #include <c10/macros/Macros.h>
  #undef C10_WARP_SIZE
  #undef C10_WARP_SIZE_LOWER_BOUND
  #undef C10_WARP_SIZE_UPPER_BOUND
  #define C10_WARP_SIZE 32
  #define C10_WARP_SIZE_LOWER_BOUND 32
  #define C10_WARP_SIZE_UPPER_BOUND 32
  namespace at {
  namespace cuda {
  TORCH_CUDA_CPP_API inline int hipport_warp_size() { return 32; }
  }  // namespace cuda
  }  // namespace at
  // Anything else of this name is renamed alike, and keeps its meaning.
  #define warp_size hipport_warp_size
  #endif
needs: [warp-size, pytorch-context]
provides:
  [at::cuda, at::native, at::Tensor, c10::cuda, torch::Tensor, C10_WARP_SIZE, WARP_SHFL, WARP_SHFL_DOWN, WARP_SHFL_UP,
   WARP_SHFL_XOR, WARP_BALLOT, TORCH_CHECK, AT_CUDA_CHECK, C10_CUDA_CHECK, C10_CUDA_KERNEL_LAUNCH_CHECK]
examples:
  match:
    - code: "__device__ int warp() { return threadIdx.x / C10_WARP_SIZE; }"
      compilers: []
  ignore: ["__device__ int warp() { return threadIdx.x / 32; }"]
---
id: pytorch-device-properties
kind: shim
summary: The warpSize among PyTorch's device properties reads 32.
reason: Launch sizes are computed from it, and must agree with the kernel's 32-lane warps.
warp-model: true
layer: c++
code: |
  #if !defined(HIPPORT_NATIVE_WARP) && __has_include(<c10/core/Device.h>)
  #include <c10/core/Device.h>
  #include <map>
  #include <mutex>
  namespace at {
  namespace cuda {
  TORCH_CUDA_CPP_API hipDeviceProp_t* getCurrentDeviceProperties();
  TORCH_CUDA_CPP_API hipDeviceProp_t* getDeviceProperties(c10::DeviceIndex device);

  // PyTorch's own kernels go on reading the originals.
  inline hipDeviceProp_t* hipport_with_32_lanes(const hipDeviceProp_t* original) {
    static std::mutex lock;
    static std::map<const hipDeviceProp_t*, hipDeviceProp_t> copies;
    const std::lock_guard<std::mutex> held(lock);
    const auto copy = copies.emplace(original, *original);
    if (copy.second) copy.first->second.warpSize = 32;
  #if defined(HIPPORT_COMPUTE_CAPABILITY)
    if (copy.second) copy.first->second.major = HIPPORT_COMPUTE_CAPABILITY / 10;
    if (copy.second) copy.first->second.minor = HIPPORT_COMPUTE_CAPABILITY % 10;
  #endif
  #if defined(HIPPORT_SHARED_MEMORY_PER_MULTIPROCESSOR)
    if (copy.second) copy.first->second.sharedMemPerMultiprocessor = original->maxSharedMemoryPerMultiProcessor;
  #endif
    return &copy.first->second;
  }
  TORCH_CUDA_CPP_API inline hipDeviceProp_t* hipport_current_device_properties() {
    return hipport_with_32_lanes(getCurrentDeviceProperties());
  }
  TORCH_CUDA_CPP_API inline hipDeviceProp_t* hipport_device_properties(c10::DeviceIndex device) {
    return hipport_with_32_lanes(getDeviceProperties(device));
  }
  }  // namespace cuda
  }  // namespace at
  #define getCurrentDeviceProperties hipport_current_device_properties
  #define getDeviceProperties hipport_device_properties
  #endif
provides: [getCurrentDeviceProperties, at::cuda::getDeviceProperties]
examples:
  match:
    - code: "int lanes() { return at::cuda::getCurrentDeviceProperties()->warpSize; }"
      compilers: []
  ignore: ["int lanes(const cudaDeviceProp& properties) { return properties.warpSize; }"]
---
id: pytorch-warp-helpers
kind: shim
summary: PyTorch's ballot among the caller's 32 lanes.
reason: The pytorch-warp-calls rule calls this.
code: |
  namespace hipport {

  HIPPORT_DEVICE unsigned warp_ballot(int predicate, unsigned mask = ~0u) { return ballot(mask, predicate); }

  }  // namespace hipport
needs: [vote-helpers]
provides: [hipport::warp_ballot]
examples:
  match:
    - code: |
        #include <ATen/cuda/DeviceUtils.cuh>
        __device__ unsigned voters(int p) { return WARP_BALLOT(p); }
      compilers: []
  ignore: ["__device__ unsigned voters(int p) { return __ballot_sync(~0u, p); }"]
---
id: pytorch-warp-calls
kind: rewrite
summary: PyTorch's ballot, active mask and warp barrier mean what they do in CUDA.
reason: On ROCm its WARP_BALLOT spans 64 lanes, its ACTIVE_MASK is a constant, and its WARP_SYNC does nothing.
warp-model: true
names:
  WARP_BALLOT: hipport::warp_ballot
  ACTIVE_MASK: hipport::activemask
  WARP_SYNC: hipport::syncwarp
always-guard: true
examples:
  match:
    - code: |
        #include <ATen/cuda/DeviceUtils.cuh>
        __device__ unsigned voters(int p) { return WARP_BALLOT(p); }
      becomes: return hipport::warp_ballot(p);
      compilers: []
  ignore:
    - |
      #define WARP_SYNC() __syncthreads()
      __device__ void wait() { WARP_SYNC(); }
---
id: pytorch-wavefront-header
kind: lint
summary: A PyTorch header whose device code is written for the whole wavefront.
reason: Its lane numbers and ballots span 64 lanes on ROCm, while the port's warps have 32.
warp-model: true
includes: [ATen/cuda/AsmUtils.cuh, ATen/cuda/ScanUtils.cuh, ATen/native/cuda/SortingRadixSelect.cuh]
severity: warning
message: the lane helpers in `$NAME` span the 64-lane wavefront, where this file's warps have 32
help: Use `__ballot_sync` and `threadIdx` in their place, or list the extension's files under `native-warp`.
examples:
  match:
    - code: "#include <ATen/cuda/ScanUtils.cuh>"
      compilers: []
  ignore: ["#include <ATen/cuda/CUDAContext.h>"]
---
id: pytorch-context
kind: shim
summary: PyTorch's headers do not see the stand-in CUDART_VERSION.
reason: They take it to mean that NVIDIA's solver library is there.
layer: c++
code: |
  #if defined(CUDART_VERSION) && __has_include(<ATen/hip/HIPContextLight.h>)
  #pragma push_macro("CUDART_VERSION")
  #undef CUDART_VERSION
  #include <ATen/hip/HIPContextLight.h>
  #pragma pop_macro("CUDART_VERSION")
  #endif
examples:
  match:
    - code: "void check() { TORCH_CHECK(CUDART_VERSION >= 11000); }"
      compilers: []
  ignore: ["static_assert(CUDART_VERSION >= 11000);"]
