id: cusolver-header
kind: shim
summary: <cusolverDn.h> and <cusolverRf.h> lead to <hipsolver/hipsolver.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cusolverDn.h: ""
  cusolverRf.h: ""
  cusolver_common.h: ""
into: cusolverDn.h
code: |
  #include <inttypes.h>
  #include <stdio.h>
  #include "cublas_v2.h"
  HIPPORT_BEGIN_CXX
  #include <hipsolver/hipsolver.h>
  HIPPORT_END_CXX
  typedef int cusolver_int_t;
  #define CUSOLVER_COMMON_H_
  #define CUSOLVERDN_H_
  #define CUSOLVERAPI
  #define CUSOLVER_STATUS_INVALID_LICENSE ((hipsolverStatus_t)15)  // Never returned.
needs: [cublas-header]
provides: [cusolver_int_t, CUSOLVER_COMMON_H_, CUSOLVERDN_H_, CUSOLVERAPI, CUSOLVER_STATUS_INVALID_LICENSE]
examples:
  match:
    - code: |
        #include <cusolverDn.h>
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: cusolver-sparse-header
kind: shim
summary: <cusolverSp.h> leads to hipSOLVER and hipSPARSE.
reason: Its calls take cuSPARSE's descriptors, so it includes <cusparse.h>.
layer: c
headers:
  cusolverSp.h: ""
into: cusolverSp.h
code: |
  #include "cusparse.h"
  #include "cusolverDn.h"
  #define CUSOLVERSP_H_
needs: [cusolver-header, cusparse-header]
provides: [CUSOLVERSP_H_]
examples:
  match:
    - code: |
        #include <cusolverSp.h>
        cusparseStatus_t describe_system(cusparseMatDescr_t* matrix) { return cusparseCreateMatDescr(matrix); }
      compilers: [hipcc]
  ignore: ["#include <cusolverDn.h>"]
