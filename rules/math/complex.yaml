id: complex-api
kind: alias
summary: Complex numbers.
reason: HIP has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/complex.txt
  cuda-headers: [cuComplex.h]
  hip-headers: [hip/hip_complex.h]
  prefixes: {cuC: hipC, cuFloatComplex: hipFloatComplex, cuDoubleComplex: hipDoubleComplex, make_cu: make_hip}
examples:
  match:
    - code: |
        #include <cuComplex.h>
        __device__ cuFloatComplex turned(cuComplex z) { return cuCmulf(z, make_cuFloatComplex(0, 1)); }
  ignore: ["// cuComplex"]
---
id: complex-header
kind: shim
summary: <cuComplex.h> leads to <hip/hip_complex.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cuComplex.h: hip/hip_complex.h
examples:
  match:
    - code: "#include <cuComplex.h>"
  ignore: ["#include <cuda_runtime.h>"]
