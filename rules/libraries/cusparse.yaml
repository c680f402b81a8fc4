id: cusparse-api
kind: alias
summary: cuSPARSE.
reason: hipSPARSE has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cusparse.txt
  cuda-headers: [cusparse.h]
  hip-headers: [hipsparse/hipsparse.h]
  prefixes: {cusparse: hipsparse, CUSPARSE_: HIPSPARSE_}
examples:
  match:
    - code: |
        #include <cusparse.h>
        cusparseStatus_t open(cusparseHandle_t* handle) { return cusparseCreate(handle); }
      compilers: [hipcc]
  ignore: ["// cusparseStatus_t"]
---
id: cusparse-header
kind: shim
summary: <cusparse.h> leads to <hipsparse/hipsparse.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cusparse.h: ""
  cusparse_v2.h: ""
into: cusparse.h
code: |
  #include <hipsparse/hipsparse.h>
  #define CUSPARSEAPI
examples:
  match:
    - code: "#include <cusparse.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
