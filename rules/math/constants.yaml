id: math-constants-api
kind: alias
summary: Mathematical constants.
reason: HIP has the same constants under its own prefix.
derived:
  table: ../tables/math-constants.txt
  cuda-headers: [math_constants.h]
  hip-headers: [hip/hip_math_constants.h]
  prefixes: {CUDART_: HIP_}
examples:
  match:
    - code: |
        #include <math_constants.h>
        __device__ float radians(float degrees) { return degrees < 0 ? CUDART_INF_F : degrees * CUDART_PI_F / 180; }
  ignore: ["// CUDART_PI_F"]
---
id: math-constants-header
kind: shim
summary: <math_constants.h> leads to <hip/hip_math_constants.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  math_constants.h: hip/hip_math_constants.h
examples:
  match:
    - code: "#include <math_constants.h>"
  ignore: ["#include <cuda_runtime.h>"]
