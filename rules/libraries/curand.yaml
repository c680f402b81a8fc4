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
