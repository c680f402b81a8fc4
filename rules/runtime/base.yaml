id: hip-platform
kind: shim
summary: HIP's headers want to be told the platform. Only hipcc does that unasked.
reason: A host compiler reads this header too.
layer: c
before-hip: true
code: |
  #if !defined(__HIP_PLATFORM_AMD__)
  #define __HIP_PLATFORM_AMD__
  #endif
  #if defined(HIPPORT_NATIVE_WARP) && !defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
  #define HIP_ENABLE_WARP_SYNC_BUILTINS
  #endif
  #include <hip/hip_version.h>
  #if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR < 604
  #error "This port needs HIP 6.4 or later"
  #endif
examples:
  match: ["#include <cuda_runtime.h>"]
---
id: hip-runtime
kind: shim
summary: The runtime, and the C headers that nvcc makes visible without an include.
reason: >
  Without them clang finds only the device overloads of memcpy, isnan and the like. HIP also marks its
  error type as not to be discarded, and calls as deprecated that CUDA keeps. Either would fail -Werror.
layer: c
code: |
  #if defined(__cplusplus)
  extern "C++" {
  #include <limits.h>
  #include <math.h>
  #include <time.h>
  #include <array>
  #include <type_traits>
  #endif
  #include <string.h>
  // Override: turns off `nodiscard` and `deprecated` in HIP's runtime header, since CUDA's has neither.
  #pragma push_macro("nodiscard")
  #pragma push_macro("deprecated")
  #undef nodiscard
  #undef deprecated
  #define nodiscard maybe_unused
  #define deprecated(message)
  #include <hip/hip_runtime_api.h>
  #pragma pop_macro("deprecated")
  #pragma pop_macro("nodiscard")
  #if defined(__cplusplus)
  #include <hip/hip_runtime.h>
  }
  #else
  #include <hip/library_types.h>
  #endif
  #if !defined(__HIP__)
  #undef __noinline__  // As in CUDA. GCC's own library has an attribute of this name.
  #endif
needs: [hip-platform]
headers:
  builtin_types.h: ""
  channel_descriptor.h: ""
  common_functions.h: ""
  crt/host_defines.h: ""
  crt/device_functions.h: ""
  crt/math_functions.h: ""
  cuda_device_runtime_api.h: ""
  cuda_profiler_api.h: ""
  cuda_runtime.h: ""
  cuda_runtime_api.h: ""
  cuda_surface_types.h: ""
  cuda_texture_types.h: ""
  cudaProfiler.h: ""
  device_atomic_functions.h: ""
  device_double_functions.h: ""
  device_functions.h: ""
  device_launch_parameters.h: ""
  device_types.h: ""
  driver_functions.h: ""
  driver_types.h: ""
  host_config.h: ""
  host_defines.h: ""
  library_types.h: ""
  math_functions.h: ""
  sm_20_atomic_functions.h: ""
  sm_20_intrinsics.h: ""
  sm_30_intrinsics.h: ""
  sm_32_atomic_functions.h: ""
  sm_32_intrinsics.h: ""
  sm_35_atomic_functions.h: ""
  sm_35_intrinsics.h: ""
  sm_60_atomic_functions.h: ""
  sm_61_intrinsics.h: ""
  surface_functions.h: ""
  surface_indirect_functions.h: ""
  surface_types.h: ""
  texture_fetch_functions.h: ""
  texture_indirect_functions.h: ""
  texture_types.h: ""
  vector_functions.h: ""
  vector_types.h: ""
examples:
  match:
    - |
      #include <cuda_runtime.h>
      #include <device_launch_parameters.h>
      #include <vector_functions.h>
      bool prepare(float* to, const float* from) { return !isnan(*static_cast<float*>(memcpy(to, from, 4))); }
---
id: device-qualifier
kind: shim
summary: The helpers are always inlined.
reason: A cross-lane operation then costs no call, even in a debug build.
code: |
  #define HIPPORT_DEVICE __device__ inline __attribute__((always_inline))
provides: [HIPPORT_DEVICE]
examples:
  match: ["__device__ void wait() { __syncwarp(); }"]
  ignore: ["__device__ void wait() { __syncthreads(); }"]
---
id: toolkit-include-guards
kind: shim
summary: The toolkit's include guards, which the project tests to see whether the runtime is there.
reason: Error-checking helpers are often declared only behind them.
layer: c
code: |
  #define __CUDA_RUNTIME_H__
  #define __CUDA_RUNTIME_API_H__
  #define __DRIVER_TYPES_H__
  #define __VECTOR_TYPES_H__
provides: [__CUDA_RUNTIME_H__, __CUDA_RUNTIME_API_H__, __DRIVER_TYPES_H__, __VECTOR_TYPES_H__]
examples:
  match:
    - |
      #ifdef __DRIVER_TYPES_H__
      const char* describe(cudaError_t status) { return cudaGetErrorName(status); }
      #endif
      const char* success = describe(cudaSuccess);
  ignore: ["#include <driver_types.h>"]
---
id: calling-conventions
kind: shim
summary: The toolkit's markers for callbacks and kernel parameters, which HIP does without.
reason: They change nothing in how the code behaves.
layer: c
code: |
  #define CUDART_CB
  #define CUDARTAPI
  #define CUDARTAPI_CDECL
  #define __nv_pure__
  #define __local_maxnreg__(registers)
  #define CUDA_CB
  #define CUDAAPI
  #if !defined(__grid_constant__)
  #define __grid_constant__
  #endif
  #if !defined(__inline_hint__)
  #define __inline_hint__
  #endif
  #if !defined(__align__)
  #define __align__(bytes) __attribute__((aligned(bytes)))
  #endif
  #if !defined(__builtin_align__)
  #define __builtin_align__(bytes) __attribute__((aligned(bytes)))
  #endif
provides:
  [CUDART_CB, CUDARTAPI, CUDARTAPI_CDECL, CUDA_CB, CUDAAPI, __grid_constant__, __inline_hint__, __nv_pure__,
   __local_maxnreg__, __align__, __builtin_align__]
examples:
  match:
    - |
      void CUDART_CB done(void*);
      struct __builtin_align__(16) Plane { float a, b, c, d; };
      __global__ void cut(const __grid_constant__ Plane plane) {}
  ignore: ["void done(void*);"]
---
id: gl-interop-header
kind: shim
summary: <cuda_gl_interop.h> and <cudaGL.h> lead to <hip/hip_gl_interop.h>, and bring in OpenGL's header.
reason: The graphics-resource calls are the same. A compute-only card gives no GL context.
layer: c
headers:
  cuda_gl_interop.h: ""
  cudaGL.h: ""
into: cuda_gl_interop.h
code: |
  #if __has_include(<GL/gl.h>)
  #include <GL/gl.h>
  #endif
  #include <hip/hip_gl_interop.h>
examples:
  match:
    - code: |
        #include <cuda_gl_interop.h>
        cudaError_t share(cudaGraphicsResource_t* r, GLuint image) {
          return cudaGraphicsGLRegisterImage(r, image, GL_TEXTURE_2D, 0);
        }
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: driver-header
kind: shim
summary: <cuda.h> leads to the same header as the runtime.
reason: HIP has one API for both of CUDA's. It is a shim of its own so that others can ask for the file.
layer: c
headers:
  cuda.h: ""
into: cuda.h
examples:
  match: ["#include <cuda.h>"]
  ignore: ["#include <cuda_runtime.h>"]
