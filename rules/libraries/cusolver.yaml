id: cusolver-api
kind: alias
summary: cuSOLVER.
reason: hipSOLVER has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cusolver.txt
  cuda-headers: [cusolverDn.h, cusolverSp.h]
  hip-headers: [hipsolver/hipsolver.h]
  defines: [HIPBLAS_V2]
  prefixes: {cusolver: hipsolver, CUSOLVER_: HIPSOLVER_}
names:
  gesvdjInfo_t: hipsolverGesvdjInfo_t
  syevjInfo_t: hipsolverSyevjInfo_t
examples:
  match:
    - code: |
        #include <cusolverDn.h>
        cusolverStatus_t open(cusolverDnHandle_t* handle) { return cusolverDnCreate(handle); }
      compilers: [hipcc]
  ignore: ["// cusolverStatus_t"]
---
id: cusolver-header
kind: shim
summary: <cusolverDn.h> leads to <hipsolver/hipsolver.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cusolverDn.h: ""
  cusolverSp.h: ""
  cusolver_common.h: ""
into: cusolverDn.h
code: |
  #include "cublas_v2.h"
  #include <hipsolver/hipsolver.h>
  #define CUSOLVER_COMMON_H_
  #define CUSOLVER_STATUS_INVALID_LICENSE ((hipsolverStatus_t)15)  // Never returned.
needs: [cublas-header]
provides: [CUSOLVER_STATUS_INVALID_LICENSE]
examples:
  match:
    - code: "#include <cusolverDn.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
