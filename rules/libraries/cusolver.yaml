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
  Programs name them in a `case` that turns a status into text. hipSOLVER's enum has no room for so many.
layer: c
into: cusolverDn.h
code: |
  #if defined(__cplusplus)
  // No constant may lie outside an enum's range. This one is a number in a `case`, and a status elsewhere.
  extern "C++" {
  struct hipport_solver_status {
    int number;
    constexpr operator int() const { return number; }
    operator hipsolverStatus_t() const { return static_cast<hipsolverStatus_t>(number); }
  };
  constexpr bool operator==(hipsolverStatus_t a, hipport_solver_status b) { return int(a) == b.number; }
  constexpr bool operator==(hipport_solver_status a, hipsolverStatus_t b) { return a.number == int(b); }
  constexpr bool operator!=(hipsolverStatus_t a, hipport_solver_status b) { return !(a == b); }
  constexpr bool operator!=(hipport_solver_status a, hipsolverStatus_t b) { return !(b == a); }
  }
  #define HIPPORT_SOLVER_STATUS(number) (hipport_solver_status{number})
  #else
  #define HIPPORT_SOLVER_STATUS(number) ((hipsolverStatus_t)number)
  #endif
  #define CUSOLVER_STATUS_INVALID_WORKSPACE HIPPORT_SOLVER_STATUS(100)
  #define CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED HIPPORT_SOLVER_STATUS(101)
  #define CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED HIPPORT_SOLVER_STATUS(102)
  #define CUSOLVER_STATUS_IRS_INTERNAL_ERROR HIPPORT_SOLVER_STATUS(103)
  #define CUSOLVER_STATUS_IRS_MATRIX_SINGULAR HIPPORT_SOLVER_STATUS(104)
  #define CUSOLVER_STATUS_IRS_NOT_SUPPORTED HIPPORT_SOLVER_STATUS(105)
  #define CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES HIPPORT_SOLVER_STATUS(106)
  #define CUSOLVER_STATUS_IRS_OUT_OF_RANGE HIPPORT_SOLVER_STATUS(107)
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID HIPPORT_SOLVER_STATUS(108)
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER HIPPORT_SOLVER_STATUS(109)
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC HIPPORT_SOLVER_STATUS(110)
  #define CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE HIPPORT_SOLVER_STATUS(111)
  #define CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED HIPPORT_SOLVER_STATUS(112)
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
        bool is_singular(cusolverStatus_t status = CUSOLVER_STATUS_IRS_OUT_OF_RANGE) {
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
