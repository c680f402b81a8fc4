id: cuda-arch-test
kind: rewrite
summary: A test of __CUDA_ARCH__ takes the branch of a recent GPU, unless that branch holds PTX.
reason: >
  HIP never defines __CUDA_ARCH__, so the GPU would run the host's branch or none at all. The macro
  cannot be defined for everyone: other people's headers would take their NVIDIA paths.
neutral: true
gate:
  macros: {__CUDA_ARCH__: 800}
  hip-macro: __HIP_DEVICE_COMPILE__
  newer: [860, 890, 900, 1000, 1200]
  # Nothing but the qualifiers of functions. A lone __device__ may be for a variable that the host has a copy of.
  both-passes: |
    (?= [\s\w\#]* \b__device__\b ) (?= [\s\w\#]* (?: \b__host__\b | inline ) )
    (?: \s | \#\s*define\s+\w+\b | (?: __(?:host|device|global|inline|forceinline|noinline|restrict)__ | inline | static | constexpr ) \b )*
examples:
  match:
    - code: |
        #ifdef __CUDA_ARCH__
        #define ANYWHERE __host__ __device__
        #else
        #define ANYWHERE
        #endif
        ANYWHERE inline int next(int n) { return n + 1; }
        __global__ void step(int* n) { *n = next(*n); }
      becomes: "#if defined(__CUDA_ARCH__) || defined(__HIPCC__)"
    - code: |
        __global__ void twice(float* v) {
        #if __CUDA_ARCH__ >= 530
          *v *= 2;
        #endif
        }
      becomes: "#if __CUDA_ARCH__ >= 530 || defined(__HIP_DEVICE_COMPILE__)"
    - code: |
        __host__ __device__ int bits(unsigned v) {
        #ifdef __CUDA_ARCH__
          return __popc(v);
        #else
          return __builtin_popcount(v);
        #endif
        }
      becomes: "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)"
    - code: |
        #define HAS_FAST_TANH (__CUDA_ARCH__ >= 750)
        __device__ float squash(float x) {
        #if HAS_FAST_TANH
          asm("tanh.approx.f32 %0, %0; pmevent 1;" : "+f"(x));
          return x;
        #else
          return tanhf(x);
        #endif
        }
      becomes: "#if HAS_FAST_TANH && !defined(USE_ROCM)"
  ignore:
    - |
      __device__ float squash(float x) {
      #if __CUDA_ARCH__ >= 750
        asm("tanh.approx.f32 %0, %0; pmevent 1;" : "+f"(x));
        return x;
      #else
        return tanhf(x);
      #endif
      }
    - |
      #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
      __device__ double atomicAdd(double* address, double value);
      #endif
---
id: cuda-compiler-test
kind: rewrite
summary: A test for the CUDA compiler accepts the HIP compiler too.
reason: >
  Without __CUDACC__, qualifier macros turn empty and device code drops out. The macro cannot be
  defined for everyone: rocThrust, for one, stops compiling.
neutral: true
gate:
  macros:
    __CUDACC__: 1
    __NVCC__: 1
    __CUDACC_EXTENDED_LAMBDA__: 1
    __CUDACC_RELAXED_CONSTEXPR__: 1
    __CUDACC_VER_MAJOR__: 12
    __CUDACC_VER_MINOR__: 8
    __CUDA_API_VER_MAJOR__: 12
    __CUDA_API_VER_MINOR__: 8
    __CUDA_ARCH_LIST__: 800
    __CUDACC_DEVICE_ATOMIC_BUILTINS__: 1
    __CUDACC_VER_BUILD__: 0
  hip-macro: __HIPCC__
examples:
  match:
    - code: |
        #ifdef __CUDACC__
        #define BOTH_SIDES __host__ __device__
        #else
        #define BOTH_SIDES
        #endif
      becomes: "#if defined(__CUDACC__) || defined(__HIPCC__)"
    - code: |
        #if __CUDACC_VER_MAJOR__ < 9
        #error "CUDA 9 or later is needed"
        #endif
      becomes: "#if __CUDACC_VER_MAJOR__ < 9 && !defined(__HIPCC__)"
  ignore:
    - |
      #if defined(__CUDACC__)
      #define VENDOR 1
      #elif defined(__HIPCC__)
      #define VENDOR 2
      #endif
---
id: cuda-version-test
kind: rewrite
summary: A test of the CUDA version stays out of a branch that HIP cannot compile.
reason: >
  The header gives the version macros a value, which opens the branches for recent toolkits. One
  with PTX or a missing name in it has to stay shut.
neutral: true
gate:
  macros: {CUDA_VERSION: 12080, CUDART_VERSION: 12080}
examples:
  match:
    - code: |
        __device__ unsigned reversed(unsigned v) {
        #if CUDART_VERSION >= 11000
          asm("brev.b32 %0, %0; pmevent 1;" : "+r"(v));
          return v;
        #else
          return __brev(v);
        #endif
        }
      becomes: "#if CUDART_VERSION >= 11000 && !defined(USE_ROCM)"
  ignore:
    - |
      #if CUDART_VERSION >= 11020
      cudaError_t release(void* p) { return cudaFreeAsync(p, 0); }
      #endif
---
id: cuda-version
kind: shim
summary: The ROCm build stands in for CUDA 12.8.
reason: Left undefined, the version macros read as 0, and code that HIP supports drops out.
layer: c
code: |
  #if !defined(CUDA_VERSION)
  #define CUDA_VERSION 12080
  #endif
provides: [CUDA_VERSION]
examples:
  match: ['static_assert(CUDA_VERSION >= 11020, "memory pools are needed");']
  ignore: ["int cuda_version();"]
---
id: cuda-runtime-version
kind: shim
summary: The ROCm build stands in for the runtime of CUDA 12.8.
reason: Some libraries take this macro for a sign of NVIDIA's toolkit, so it is defined only where it is used.
layer: c
code: |
  #if !defined(CUDART_VERSION)
  #define CUDART_VERSION 12080
  #endif
provides: [CUDART_VERSION]
examples:
  match: ['static_assert(CUDART_VERSION >= 11020, "memory pools are needed");']
  ignore: ["int cuda_version();"]
---
id: cuda-macro-value
kind: rewrite
summary: Outside conditions, the compiler's macros get stand-ins.
reason: In a macro or an expression, no edit to a condition can give them a value.
always-guard: true
names:
  __CUDA_ARCH__: HIPPORT_CUDA_ARCH
  __CUDACC__: __HIPCC__
  __NVCC__: __HIPCC__
  __CUDA_API_VER_MAJOR__: HIPPORT_CUDACC_VER_MAJOR
  __CUDA_API_VER_MINOR__: HIPPORT_CUDACC_VER_MINOR
  __CUDA_ARCH_LIST__: HIPPORT_CUDA_ARCH_LIST
  __CUDACC_VER_MAJOR__: HIPPORT_CUDACC_VER_MAJOR
  __CUDACC_VER_MINOR__: HIPPORT_CUDACC_VER_MINOR
  __CUDACC_VER_BUILD__: HIPPORT_CUDACC_VER_BUILD
examples:
  match:
    - code: |
        #define HAS_HALF (__CUDA_ARCH__ >= 530)
        #define NVCC_VERSION (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
      becomes: "#define HAS_HALF (HIPPORT_CUDA_ARCH >= 530)"
  ignore:
    - |
      #if __CUDA_ARCH__ >= 530
      #define HAS_HALF 1
      #endif
---
id: cuda-macro-stand-ins
kind: shim
summary: The values that the project's own uses of the CUDA compiler's macros see.
reason: The cuda-macro-value rule uses these. Other people's headers do not read them.
code: |
  #if defined(__HIP_DEVICE_COMPILE__)
  #define HIPPORT_CUDA_ARCH 800
  #endif
  #define HIPPORT_CUDACC_VER_MAJOR 12
  #define HIPPORT_CUDACC_VER_MINOR 8
  #define HIPPORT_CUDACC_VER_BUILD 0
  #define HIPPORT_CUDA_ARCH_LIST 800
provides: [HIPPORT_CUDA_ARCH, HIPPORT_CUDA_ARCH_LIST, HIPPORT_CUDACC_VER_MAJOR, HIPPORT_CUDACC_VER_MINOR, HIPPORT_CUDACC_VER_BUILD]
examples:
  match: ["int compiler() { return __CUDACC_VER_MAJOR__; }"]
  ignore: ["int compiler();"]
