id: curand-api
kind: alias
summary: cuRAND.
reason: hipRAND has the same calls, types and constants under its own prefix. Its sequences may differ.
derived:
  table: ../tables/curand.txt
  cuda-headers: [curand.h, curand_kernel.h]
  hip-headers: [hiprand/hiprand.h, hiprand/hiprand_kernel.h]
  prefixes: {curand: hiprand, CURAND_: HIPRAND_}
examples:
  match:
    - code: |
        #include <curand.h>
        curandStatus_t fill(curandGenerator_t source, float* v) { return curandGenerateUniform(source, v, 8); }
      compilers: [hipcc]
  ignore: ["// curandStatus_t"]
---
id: curand-header
kind: shim
summary: <curand.h> leads to <hiprand/hiprand.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  curand.h: ""
  curand_kernel.h: hiprand/hiprand_kernel.h
into: curand.h
code: |
  #include <hiprand/hiprand.h>
  #define CURAND_H_
examples:
  match:
    - code: "#include <curand.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
