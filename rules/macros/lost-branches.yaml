id: branch-left-out
kind: lint
builtin: true
summary: A function loses the only branch that does the work.
reason: The branch holds something that HIP cannot compile, and no other branch does the same job.
severity: error
message: the ROCm build leaves this branch out because of `$NAME`, and has nothing in its place
help: Add an `#elif defined(USE_ROCM)` branch in portable code. It may be empty if the code is optional.
examples:
  match:
    - |
      __global__ void squash(float* x) {
      #if __CUDA_ARCH__ >= 750
        asm("tanh.approx.f32 %0, %0; pmevent 1;" : "+f"(*x));
      #endif
      }
  ignore:
    - |
      __global__ void squash(float* x) {
      #if __CUDA_ARCH__ >= 750
        asm("tanh.approx.f32 %0, %0; pmevent 1;" : "+f"(*x));
      #elif defined(USE_ROCM)
        *x = tanhf(*x);
      #endif
      }
---
id: fallback-gives-up
kind: lint
builtin: true
summary: The ROCm build takes a fallback that traps, asserts, throws or prints an error.
reason: It stands in for an sm_80 GPU without PTX, and the code keeps its real work for GPUs that it takes to be newer.
severity: error
message: in the ROCm build $NAME only gives up, where an NVIDIA GPU does the work
help: Add a branch for `defined(USE_ROCM)` that does the work in portable code.
examples:
  match:
    - |
      __global__ void twice(float* v) {
      #if __CUDA_ARCH__ < 900
        __trap();
      #endif
        *v *= 2;
      }
  ignore:
    - |
      __global__ void twice(float* v) {
      #if __CUDA_ARCH__ < 700
        __trap();
      #endif
        *v *= 2;
      }
---
id: fallback-is-empty
kind: lint
builtin: true
summary: The ROCm build takes a fallback that does nothing.
reason: It stands in for an sm_80 GPU without PTX. What is lost may be a hint, such as a prefetch, or the whole result.
severity: warning
message: in the ROCm build $NAME does nothing, where an NVIDIA GPU does some work
help: Add a branch for `defined(USE_ROCM)` in portable code. It may be empty if the work is optional.
examples:
  match:
    - |
      __global__ void twice(float* v) {
      #if __CUDA_ARCH__ < 900
        return;
      #endif
        *v *= 2;
      }
  ignore:
    - |
      __global__ void twice(float* v) {
      #if __CUDA_ARCH__ < 700
        return;
      #endif
        *v *= 2;
      }
---
id: declarations-left-out
kind: lint
builtin: true
summary: Declarations drop out of the ROCm build.
reason: The branch holds something that HIP cannot compile. That is harmless if its users drop out as well.
severity: warning
message: the ROCm build leaves these declarations out because of `$NAME`
help: If the ROCm build needs them, write them in an `#elif defined(USE_ROCM)` branch. If not, add an empty one.
examples:
  match:
    - |
      #if __CUDA_ARCH__ >= 800
      __device__ void commit() { asm volatile("cp.async.bulk.commit_group;"); }
      #endif
  ignore:
    - |
      #if __CUDA_ARCH__ >= 800
      __device__ void commit() { __threadfence(); }
      #endif
---
id: error-directive-reached
kind: lint
builtin: true
summary: The project's own branch for HIP leads the ROCm build into an `#error`.
reason: An `#if` that has a branch for HIP is left alone, and the CUDA code may refuse the macros that this branch defines.
severity: warning
message: this test leads the ROCm build into an `#error`, because of a macro that the project defines differently for HIP
help: Add `defined(USE_ROCM)` to this test or to the one that defines the macro, so that the ROCm build takes nvcc's branch.
examples:
  match:
    - code: |
        #if defined(__NVCC__)
        #define GPU_VENDOR 1
        #elif defined(__HIP__)
        #define GPU_VENDOR 2
        #endif
        #if GPU_VENDOR != 1
        #error "This file needs nvcc."
        #endif
      compilers: [nvcc]
  ignore:
    - |
      #if defined(__NVCC__)
      #define GPU_MAKER 1
      #elif defined(__HIP__)
      #define GPU_MAKER 2
      #endif
      #if GPU_MAKER == 0
      #error "This file needs a GPU compiler."
      #endif
---
id: host-branch-on-gpu
kind: lint
builtin: true
summary: The GPU runs a branch that was written for the host.
reason: Every device branch holds something that HIP cannot compile. The host's may be just as good, or a stub.
severity: warning
message: because of `$NAME`, AMD GPUs run the host's branch here
help: Check that it gives the same answers on a GPU. To settle it, add an `#elif defined(USE_ROCM)` branch.
examples:
  match:
    - |
      __host__ __device__ unsigned high_word(unsigned a, unsigned b) {
      #ifdef __CUDA_ARCH__
        asm("mul.hi.u32 %0, %0, %1; pmevent 1;" : "+r"(a) : "r"(b));
        return a;
      #else
        return 1ull * a * b >> 32;
      #endif
      }
  ignore:
    - |
      __host__ __device__ unsigned high_word(unsigned a, unsigned b) {
      #ifdef __CUDA_ARCH__
        return __umulhi(a, b);
      #else
        return 1ull * a * b >> 32;
      #endif
      }
---
id: branch-needs-newer-cuda
kind: lint
builtin: true
summary: A function loses a branch that asks for a newer CUDA than the ROCm build stands in for.
reason: An older NVIDIA toolkit would lose it too, so it may be optional.
severity: warning
message: the ROCm build stands in for CUDA 12.8, so it leaves this branch out and has nothing in its place
help: If the code is needed and portable, add `|| defined(USE_ROCM)` to the condition.
examples:
  match:
    - |
      __global__ void twice(float* v) {
      #if CUDART_VERSION >= 13000
        *v *= 2;
      #endif
      }
  ignore:
    - |
      __global__ void twice(float* v) {
      #if CUDART_VERSION >= 11000
        *v *= 2;
      #endif
      }
---
id: bundled-name-missing
kind: lint
builtin: true
summary: Included third-party code uses a name from the CUDA toolkit that HIP has no equivalent of.
reason: Such code is not checked line by line, and the build would stop there.
severity: warning
message: this bundled code uses `$NAME`, which HIP has no equivalent of
help: Use a version of the library that supports HIP, or list it in the `include` setting to see every such place.
---
id: bundled-code-unported
kind: lint
builtin: true
summary: Bundled code tests for CUDA and knows nothing of HIP.
reason: Bundled code is not edited, so its device code drops out, or the GPU runs its host branches.
severity: warning
message: this bundled code tests `$NAME`, which the ROCm build leaves undefined
help: Update it to a release that supports HIP, or have it ported too by listing it under the `include` setting.
---
id: bundled-thrust
kind: lint
builtin: true
summary: The project has a copy of NVIDIA's Thrust or CCCL.
reason: That copy has no HIP back end. On the include path, it hides rocThrust.
severity: warning
message: "`$NAME` is a copy of NVIDIA's Thrust, which does not compile for AMD GPUs"
help: >
  Keep it off the include path of the ROCm build, which then finds rocThrust. To clear this warning, list the
  folder under the `exclude` setting.
---
id: older-branch-taken
kind: lint
builtin: true
summary: The ROCm build takes the branch for an older CUDA.
reason: The newer branch uses something that HIP lacks. The older one may do less.
severity: note
message: because of `$NAME`, the ROCm build takes the branch for an older CUDA here
help: Check that it does what you need. To settle it, add an `#elif defined(USE_ROCM)` branch.
examples:
  match:
    - |
      void forget() {
      #if CUDART_VERSION >= 11000
        cudaDeviceFlushGPUDirectRDMAWrites({}, {});
      #else
        cudaDeviceSynchronize();
      #endif
      }
  ignore:
    - |
      #if CUDART_VERSION >= 11000
      void forget();
      #endif
