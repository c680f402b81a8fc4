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
