id: cufft-api
kind: alias
summary: cuFFT.
reason: hipFFT has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cufft.txt
  cuda-headers: [cufft.h, cufftXt.h]
  hip-headers: [hipfft/hipfft.h, hipfft/hipfftXt.h]
  prefixes: {cufft: hipfft, CUFFT_: HIPFFT_, cudaLibXt: hipLibXt, cudaXt: hipXt}
  statuses: {cufftResult_t: hipfftResult}
names:
  CUFFT_INVERSE: HIPFFT_BACKWARD
examples:
  match:
    - code: |
        #include <cufft.h>
        cufftResult plan(cufftHandle* handle) { return cufftPlan1d(handle, 64, CUFFT_C2C, 1); }
      compilers: [hipcc]
  ignore: ["// cufftResult"]
---
id: cufft-header
kind: shim
summary: <cufft.h> leads to <hipfft/hipfft.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cufft.h: ""
  cufftXt.h: hipfft/hipfftXt.h
into: cufft.h
code: |
  #include <hipfft/hipfft.h>
  #define _CUFFT_H_
  #define CUFFT_LICENSE_ERROR ((hipfftResult)15)  // Never returned.
provides: [CUFFT_LICENSE_ERROR]
examples:
  match:
    - code: "#include <cufft.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
