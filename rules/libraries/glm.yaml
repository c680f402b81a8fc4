id: glm
kind: shim
summary: A GLM that knows nothing of HIP is read as if by nvcc.
reason: Only then does it mark its functions for the device. Bundled code is never edited.
headers:
  glm/*: ""
wraps: true
needs: [driver-header]
code: |
  #if defined(__HIP__) && !defined(__CUDACC__)
  #define __CUDACC__
  #pragma push_macro("CUDA_VERSION")
  #undef CUDA_VERSION
  #define CUDA_VERSION 8000
  #include_next <$HEADER>
  #pragma pop_macro("CUDA_VERSION")
  #undef __CUDACC__
  #else
  #include_next <$HEADER>
  #endif
examples:
  match:
    - code: |
        #include <glm/glm.hpp>
        __global__ void normalise(glm::vec3* v) { *v = glm::normalize(*v); }
      compilers: [hipcc]
  ignore: ["#include <gl/gl.h>"]
