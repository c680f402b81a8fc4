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
  #include <stdint.h>
  #include <stdio.h>
  HIPPORT_BEGIN_CXX
  #include "cuda_fp16.h"
  #pragma push_macro("CUDART_VERSION")
  #undef CUDART_VERSION  // With it, hipSPARSE declares the calls and enumerators of its build for NVIDIA's GPUs.
  #include <hipsparse/hipsparse.h>
  #pragma pop_macro("CUDART_VERSION")
  HIPPORT_END_CXX
  #define CUSPARSE_H_
  #define CUSPARSEAPI
needs: [cxx-linkage, half-header]
provides: [CUSPARSE_H_, CUSPARSEAPI]
examples:
  match:
    - code: "#include <cusparse.h>"
      compilers: [hipcc]
    - code: |
        #include <cusparse.h>
        cusparseStatus_t empty_columns(cusparseSpMatDescr_t a, int* version) {
          return *version = CUDART_VERSION, cusparseCscSetPointers(a, nullptr, nullptr, nullptr);
        }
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
---
id: cusparse-block-buffers
kind: shim
summary: The conversions to general blocks give the size of their buffer as an int.
reason: hipSPARSE writes a size_t, which would overrun the int.
layer: c
into: cusparse.h
code: |
  static inline hipsparseStatus_t hipport_size_as_int(hipsparseStatus_t status, size_t size, int* result) {
    *result = (int)size;
    return status == HIPSPARSE_STATUS_SUCCESS && size > 0x7fffffff ? HIPSPARSE_STATUS_NOT_SUPPORTED : status;
  }
  #define HIPPORT_BLOCK_BUFFERS(letter, T)                                                                        \
    static inline hipsparseStatus_t cusparse##letter##csr2gebsr_bufferSize(hipsparseHandle_t handle,              \
        hipsparseDirection_t direction, int m, int n, hipsparseMatDescr_t matrix, const T* values,                \
        const int* rows, const int* columns, int block_rows, int block_columns, int* bytes) {                     \
      size_t size = 0;                                                                                            \
      hipsparseStatus_t status = hipsparse##letter##csr2gebsr_bufferSize(                                         \
          handle, direction, m, n, matrix, values, rows, columns, block_rows, block_columns, &size);              \
      return hipport_size_as_int(status, size, bytes);                                                            \
    }                                                                                                             \
    static inline hipsparseStatus_t cusparse##letter##gebsr2gebsc_bufferSize(hipsparseHandle_t handle, int m,     \
        int n, int blocks, const T* values, const int* rows, const int* columns, int block_rows,                  \
        int block_columns, int* bytes) {                                                                          \
      size_t size = 0;                                                                                            \
      hipsparseStatus_t status = hipsparse##letter##gebsr2gebsc_bufferSize(                                       \
          handle, m, n, blocks, values, rows, columns, block_rows, block_columns, &size);                         \
      return hipport_size_as_int(status, size, bytes);                                                            \
    }
  HIPPORT_BLOCK_BUFFERS(S, float)
  HIPPORT_BLOCK_BUFFERS(D, double)
  HIPPORT_BLOCK_BUFFERS(C, hipComplex)
  HIPPORT_BLOCK_BUFFERS(Z, hipDoubleComplex)
  #undef HIPPORT_BLOCK_BUFFERS
provides:
  [cusparseScsr2gebsr_bufferSize, cusparseDcsr2gebsr_bufferSize, cusparseCcsr2gebsr_bufferSize,
   cusparseZcsr2gebsr_bufferSize, cusparseSgebsr2gebsc_bufferSize, cusparseDgebsr2gebsc_bufferSize,
   cusparseCgebsr2gebsc_bufferSize, cusparseZgebsr2gebsc_bufferSize]
examples:
  match:
    - code: |
        #include <cusparse.h>
        cusparseStatus_t block_room(cusparseHandle_t h, const float* v, const int* index, int* bytes) {
          return cusparseSgebsr2gebsc_bufferSize(h, 4, 4, 2, v, index, index, 2, 2, bytes);
        }
      compilers: [hipcc]
  ignore: ["#include <cusparse.h>"]
