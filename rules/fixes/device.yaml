id: compute-capability
kind: shim
fix: new-ports
summary: The device reports compute capability 8.0, which is what conditions on __CUDA_ARCH__ are told.
reason: >
  HIP reports the digits of the GPU's name, such as 9.4 for gfx942 and 11.0 for gfx1100. Host code then chooses kernels and
  sizes for a GPU that the device code was not compiled as.
layer: c
before-hip: true
triggers:
  [cudaGetDeviceProperties, cudaDevAttrComputeCapabilityMajor, cudaDevAttrComputeCapabilityMinor, cudaFuncGetAttributes,
   CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, cuDeviceComputeCapability,
   cuFuncGetAttribute, getCurrentDeviceProperties, at::cuda::getDeviceProperties]
replaces: [capability-dispatch]
code: |
  #define HIPPORT_COMPUTE_CAPABILITY 80
examples:
  match: ["int generation() { cudaDeviceProp gpu; cudaGetDeviceProperties(&gpu, 0); return gpu.major; }"]
  ignore: ["cudaError_t count(int* n) { return cudaGetDeviceCount(n); }"]
---
id: driver-capability
kind: shim
summary: The driver's questions about compute capability get the same answer as the runtime's.
reason: The compute-capability fix says what that answer is.
layer: c
code: |
  static inline hipError_t cuDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
    const hipError_t status = hipDeviceComputeCapability(major, minor, device);
  #if defined(HIPPORT_COMPUTE_CAPABILITY)
    if (status == hipSuccess) *major = HIPPORT_COMPUTE_CAPABILITY / 10, *minor = HIPPORT_COMPUTE_CAPABILITY % 10;
  #endif
    return status;
  }
  static inline hipError_t cuFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t kernel) {
    const hipError_t status = hipFuncGetAttribute(value, attribute, kernel);
  #if defined(HIPPORT_COMPUTE_CAPABILITY)
    const int is_version = attribute == HIP_FUNC_ATTRIBUTE_PTX_VERSION || attribute == HIP_FUNC_ATTRIBUTE_BINARY_VERSION;
    if (status == hipSuccess && is_version) *value = HIPPORT_COMPUTE_CAPABILITY;
  #endif
    return status;
  }
provides: [cuDeviceComputeCapability, cuFuncGetAttribute]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult built_for(int* sm, CUfunction kernel) { return cuFuncGetAttribute(sm, CU_FUNC_ATTRIBUTE_BINARY_VERSION, kernel); }
  ignore: ["#include <cuda.h>"]
---
id: shared-memory-per-multiprocessor
kind: shim
fix: new-ports
summary: The property sharedMemPerMultiprocessor is the shared memory of one multiprocessor.
reason: HIP's source long multiplied it by the number of compute units. Another of HIP's properties has CUDA's meaning.
layer: c
before-hip: true
triggers: [sharedMemPerMultiprocessor]
code: |
  #define HIPPORT_SHARED_MEMORY_PER_MULTIPROCESSOR
examples:
  match: ["size_t blocks_that_fit(const cudaDeviceProp& gpu, size_t each) { return gpu.sharedMemPerMultiprocessor / each; }"]
  ignore: ["size_t most(const cudaDeviceProp& gpu) { return gpu.sharedMemPerBlock; }"]
---
id: profiler-status
kind: shim
fix: all-ports
summary: Starting and stopping the profiler succeeds and does nothing.
reason: CUDA's calls succeed when no profiler is attached. In HIP's source they answer that they are not supported.
layer: c
triggers: [cudaProfilerStart, cudaProfilerStop, cuProfilerStart, cuProfilerStop]
code: |
  static inline hipError_t hipport_profiler_mark(void) { return hipSuccess; }
  #define hipProfilerStart hipport_profiler_mark
  #define hipProfilerStop hipport_profiler_mark
examples:
  match:
    - |
      #include <cuda_profiler_api.h>
      bool begin_measuring() { return cudaProfilerStart() == cudaSuccess; }
  ignore: ["#include <cuda_profiler_api.h>"]
---
id: ptx-multiprocessor
kind: rewrite
summary: "%smid is the number of the compute unit."
reason: AMD's assembler knows no PTX. The smid-index fix keeps the number below the multiprocessor count.
ptx:
  "mov.{u32|s32|b32} $D, %smid": $D = hipport::ptx::smid()
examples:
  match:
    - code: |
        __device__ unsigned multiprocessor() {
          unsigned id;
          asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
          return id;
        }
      becomes: id = hipport::ptx::smid()
  ignore: ['__device__ int next(int smid) { return smid + 1; }  // %smid']
---
id: multiprocessor-helper
kind: shim
summary: The number of the compute unit that a thread runs on.
reason: Translated PTX calls this.
needs: [device-qualifier]
code: |
  namespace hipport {
  namespace ptx {
  #if defined(HIPPORT_DENSE_SMID)
  HIPPORT_DEVICE unsigned smid() { return dense_smid(); }
  #else
  HIPPORT_DEVICE unsigned smid() { return __smid(); }
  #endif
  }  // namespace ptx
  }  // namespace hipport
provides: [hipport::ptx::smid]
examples:
  match: ['__device__ void find(unsigned& id) { asm volatile("mov.u32 %0, %%smid;" : "=r"(id)); }']
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: smid-index
kind: shim
fix: all-ports
summary: Compute units are numbered from 0 with no gaps, in the order in which they first ask.
reason: >
  HIP's __smid packs fields of a hardware register, so its numbers have gaps and overrun a pool that has one entry for each
  multiprocessor. Without relocatable device code, each source file has a numbering of its own.
needs: [device-qualifier]
triggers: [hipport::ptx::smid]
code: |
  #define HIPPORT_DENSE_SMID
  namespace hipport {
  __device__ inline unsigned dense_smid() {
    // Both hold a number plus one. Every thread of a unit ends at the same entry, so none has to wait.
    static unsigned unit_with_number[1024], number_of_unit[1024];
    const unsigned unit = __smid() % 1024;
    unsigned number = __hip_atomic_load(&number_of_unit[unit], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    if (number) return number - 1;
    for (unsigned owner; (owner = atomicCAS(&unit_with_number[number], 0, unit + 1)) && owner != unit + 1;) ++number;
    __hip_atomic_store(&number_of_unit[unit], number + 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return number;
  }
  }  // namespace hipport
examples:
  match:
    - |
      __device__ int* own_entry(int* pool) {
        unsigned id;
        asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
        return pool + id;
      }
  ignore: ["__device__ int* own_entry(int* pool) { return pool + blockIdx.x; }"]
