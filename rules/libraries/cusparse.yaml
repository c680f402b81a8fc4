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
---
id: cusparse-constant-result
kind: shim
summary: cusparseSpVV_bufferSize takes its result as a pointer to const.
reason: hipSPARSE declares it without const, and does not write to it.
layer: c
into: cusparse.h
code: |
  static inline hipsparseStatus_t cusparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t operation,
      hipsparseConstSpVecDescr_t x, hipsparseConstDnVecDescr_t y, const void* result, hipDataType type, size_t* bytes) {
    return hipsparseSpVV_bufferSize(handle, operation, x, y, (void*)result, type, bytes);
  }
provides: [cusparseSpVV_bufferSize]
examples:
  match:
    - code: |
        #include <cusparse.h>
        cusparseStatus_t room(cusparseHandle_t h, cusparseSpVecDescr_t x, cusparseDnVecDescr_t y, const float* dot, size_t* n) {
          return cusparseSpVV_bufferSize(h, CUSPARSE_OPERATION_NON_TRANSPOSE, x, y, dot, CUDA_R_32F, n);
        }
      compilers: [hipcc]
  ignore: ["#include <cusparse.h>"]
