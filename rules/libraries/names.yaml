id: cublas-api
kind: alias
summary: cuBLAS.
reason: hipBLAS has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cublas.txt
  cuda-headers: [cublas_v2.h]
  hip-headers: [hipblas/hipblas.h]
  defines: [HIPBLAS_V2]
  prefixes: {cublas: hipblas, CUBLAS_: HIPBLAS_}
  statuses: {cublasStatus_t: hipblasStatus_t}
names:
  CUBLAS_GEMM_DEFAULT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_OP_HERMITAN: HIPBLAS_OP_C
  cublasDataType_t: hipDataType
  cublasGetStatusName: hipblasStatusToString
  cublasGetStatusString: hipblasStatusToString
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasStatus_t scale(cublasHandle_t blas, const float* k, float* v) { return cublasSscal(blas, 8, k, v, 1); }
      compilers: [hipcc]
  ignore: ["// cublasStatus_t"]
---
id: cublaslt-api
kind: alias
summary: cuBLASLt.
reason: hipBLASLt has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cublaslt.txt
  cuda-headers: [cublasLt.h]
  hip-headers: [hipblaslt/hipblaslt.h]
  defines: [HIPBLAS_V2]
  prefixes: {cublasLt: hipblasLt, CUBLASLT_: HIPBLASLT_}
examples:
  match:
    - code: |
        #include <cublasLt.h>
        cublasStatus_t open(cublasLtHandle_t* handle) { return cublasLtCreate(handle); }
      compilers: [hipcc]
  ignore: ["// cublasStatus_t"]
---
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
id: curand-api
kind: alias
summary: cuRAND.
reason: hipRAND has the same calls, types and constants under its own prefix. Its sequences may differ.
derived:
  table: ../tables/curand.txt
  cuda-headers: [curand.h, curand_kernel.h]
  hip-headers: [hiprand/hiprand.h, hiprand/hiprand_kernel.h]
  prefixes: {curand: hiprand, CURAND_: HIPRAND_}
examples:
  match:
    - code: |
        #include <curand.h>
        curandStatus_t fill(curandGenerator_t source, float* v) { return curandGenerateUniform(source, v, 8); }
      compilers: [hipcc]
  ignore: ["// curandStatus_t"]
---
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
id: nvrtc-api
kind: alias
summary: NVRTC.
reason: hipRTC has the same calls. What it hands back in place of PTX is a code object, which modules load.
derived:
  table: ../tables/nvrtc.txt
  cuda-headers: [nvrtc.h]
  hip-headers: [hip/hiprtc.h]
  prefixes: {nvrtc: hiprtc, NVRTC_: HIPRTC_}
names:
  nvrtcGetCUBIN: hiprtcGetCode
  nvrtcGetCUBINSize: hiprtcGetCodeSize
  nvrtcGetPTX: hiprtcGetCode
  nvrtcGetPTXSize: hiprtcGetCodeSize
examples:
  match:
    - code: |
        #include <nvrtc.h>
        bool build(nvrtcProgram program) { return nvrtcCompileProgram(program, 0, nullptr) == NVRTC_SUCCESS; }
      compilers: [hipcc]
  ignore: ["// nvrtcProgram"]
