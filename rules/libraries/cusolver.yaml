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
id: cusolver-statuses
kind: shim
summary: The statuses that hipSOLVER never returns.
reason: >
  Programs name them in a `case` that turns a status into text. hipSOLVER's enum has no room for so many, so they are
  plain numbers.
layer: c
into: cusolverDn.h
code: |
  #define CUSOLVER_STATUS_INVALID_WORKSPACE 100u
  #define CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED 101u
  #define CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED 102u
  #define CUSOLVER_STATUS_IRS_INTERNAL_ERROR 103u
  #define CUSOLVER_STATUS_IRS_MATRIX_SINGULAR 104u
  #define CUSOLVER_STATUS_IRS_NOT_SUPPORTED 105u
  #define CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES 106u
  #define CUSOLVER_STATUS_IRS_OUT_OF_RANGE 107u
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID 108u
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER 109u
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC 110u
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE 111u
  #define CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED 112u
provides:
  [CUSOLVER_STATUS_INVALID_WORKSPACE, CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED,
   CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED, CUSOLVER_STATUS_IRS_INTERNAL_ERROR, CUSOLVER_STATUS_IRS_MATRIX_SINGULAR,
   CUSOLVER_STATUS_IRS_NOT_SUPPORTED, CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES,
   CUSOLVER_STATUS_IRS_OUT_OF_RANGE, CUSOLVER_STATUS_IRS_PARAMS_INVALID, CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER,
   CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC, CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE,
   CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED]
examples:
  match:
    - code: |
        #include <cusolverDn.h>
        bool is_singular(cusolverStatus_t status) {
          switch (status) {
            case CUSOLVER_STATUS_IRS_MATRIX_SINGULAR: return true;
            case CUSOLVER_STATUS_INVALID_WORKSPACE: default: return false;
          }
        }
      compilers: [hipcc]
  ignore: ["// CUSOLVER_STATUS_IRS_MATRIX_SINGULAR"]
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
