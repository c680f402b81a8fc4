id: cublas-api
kind: alias
summary: cuBLAS.
reason: hipBLAS has the same calls, types and constants under its own prefix.
derived:
  table: ../tables/cublas.txt
  cuda-headers: [cublas_v2.h, cublasXt.h]
  separate-headers: [cublas.h]
  declared-in: [cublas_api.h]
  hip-headers: [hipblas/hipblas.h]
  defines: [HIPBLAS_V2]
  prefixes: {cublas: hipblas, CUBLAS_: HIPBLAS_}
  statuses: {cublasStatus_t: hipblasStatus_t}
names:
  CUBLAS_GEMM_DEFAULT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_OP_HERMITAN: HIPBLAS_OP_C
  cublasCgemm3m: hipblasCgemm
  cublasCgemm3mBatched: hipblasCgemmBatched
  cublasCgemm3mStridedBatched: hipblasCgemmStridedBatched
  cublasCgemm3m_64: hipblasCgemm_64
  cublasDataType_t: hipDataType
  cublasGetStatusName: hipblasStatusToString
  cublasGetStatusString: hipblasStatusToString
  cublasZgemm3m: hipblasZgemm
  cublasZgemm3m_64: hipblasZgemm_64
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
names:
  cublasLtMatrixLayoutStruct: hipblasLtMatrixLayoutOpaque_t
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
  declared-in: [cudalibxt.h]
  hip-headers: [hipfft/hipfft.h, hipfft/hipfftXt.h]
  prefixes: {cufft: hipfft, CUFFT_: HIPFFT_, cudaLibXt: hipLibXt, cudaXt: hipXt}
  statuses: {cufftResult_t: hipfftResult}
names:
  CUFFT_INVERSE: HIPFFT_BACKWARD
  LIB_FORMAT_CUFFT: HIPLIB_FORMAT_HIPFFT
  LIB_FORMAT_UNDEFINED: HIPLIB_FORMAT_UNDEFINED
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
  cuda-headers: [curand.h, curand_kernel.h, curand_mtgp32_host.h]
  hip-headers: [hiprand/hiprand.h, hiprand/hiprand_kernel.h, hiprand/hiprand_mtgp32_host.h]
  prefixes: {curand: hiprand, CURAND_: HIPRAND_}
  private: [EXTRA_FLAG_LOG_NORMAL, EXTRA_FLAG_NORMAL, GCC_UNUSED_PARAMETER, ini_func1, ini_func2, non_zero]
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
  cuda-headers: [cusolverDn.h, cusolverSp.h, cusolverRf.h, cusolverMg.h, cusolverSp_LOWLEVEL_PREVIEW.h]
  declared-in: [cusolver_common.h]
  hip-headers: [hipsolver/hipsolver.h]
  defines: [HIPBLAS_V2]
  prefixes: {cusolver: hipsolver, CUSOLVER_: HIPSOLVER_, CUSOLVERDN_: HIPSOLVERDN_, CUSOLVERRF_: HIPSOLVERRF_}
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
# Irregular names, and those that CUDA 11 dropped.
names:
  CUSPARSE_HYB_PARTITION_AUTO: HIPSPARSE_HYB_PARTITION_AUTO
  CUSPARSE_HYB_PARTITION_MAX: HIPSPARSE_HYB_PARTITION_MAX
  CUSPARSE_HYB_PARTITION_USER: HIPSPARSE_HYB_PARTITION_USER
  CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC: HIPSPARSE_SPGEMM_CSR_ALG_DETERMINISTIC
  CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC: HIPSPARSE_SPGEMM_CSR_ALG_NONDETERMINISTIC
  cusparseCcsr2csc: hipsparseCcsr2csc
  cusparseCcsr2hyb: hipsparseCcsr2hyb
  cusparseCcsrgeam: hipsparseCcsrgeam
  cusparseCcsrgemm: hipsparseCcsrgemm
  cusparseCcsrmm: hipsparseCcsrmm
  cusparseCcsrmm2: hipsparseCcsrmm2
  cusparseCcsrmv: hipsparseCcsrmv
  cusparseCdotci: hipsparseCdotci
  cusparseCdoti: hipsparseCdoti
  cusparseChyb2csr: hipsparseChyb2csr
  cusparseChybmv: hipsparseChybmv
  cusparseCreateHybMat: hipsparseCreateHybMat
  cusparseDcsr2csc: hipsparseDcsr2csc
  cusparseDcsr2hyb: hipsparseDcsr2hyb
  cusparseDcsrgeam: hipsparseDcsrgeam
  cusparseDcsrgemm: hipsparseDcsrgemm
  cusparseDcsrmm: hipsparseDcsrmm
  cusparseDcsrmm2: hipsparseDcsrmm2
  cusparseDcsrmv: hipsparseDcsrmv
  cusparseDdoti: hipsparseDdoti
  cusparseDestroyHybMat: hipsparseDestroyHybMat
  cusparseDhyb2csr: hipsparseDhyb2csr
  cusparseDhybmv: hipsparseDhybmv
  cusparseHybMat_t: hipsparseHybMat_t
  cusparseHybPartition_t: hipsparseHybPartition_t
  cusparseScsr2csc: hipsparseScsr2csc
  cusparseScsr2hyb: hipsparseScsr2hyb
  cusparseScsrgeam: hipsparseScsrgeam
  cusparseScsrgemm: hipsparseScsrgemm
  cusparseScsrmm: hipsparseScsrmm
  cusparseScsrmm2: hipsparseScsrmm2
  cusparseScsrmv: hipsparseScsrmv
  cusparseSdoti: hipsparseSdoti
  cusparseShyb2csr: hipsparseShyb2csr
  cusparseShybmv: hipsparseShybmv
  cusparseXcsrgeamNnz: hipsparseXcsrgeamNnz
  cusparseXcsrgemmNnz: hipsparseXcsrgemmNnz
  cusparseZcsr2csc: hipsparseZcsr2csc
  cusparseZcsr2hyb: hipsparseZcsr2hyb
  cusparseZcsrgeam: hipsparseZcsrgeam
  cusparseZcsrgemm: hipsparseZcsrgemm
  cusparseZcsrmm: hipsparseZcsrmm
  cusparseZcsrmm2: hipsparseZcsrmm2
  cusparseZcsrmv: hipsparseZcsrmv
  cusparseZdotci: hipsparseZdotci
  cusparseZdoti: hipsparseZdoti
  cusparseZhyb2csr: hipsparseZhyb2csr
  cusparseZhybmv: hipsparseZhybmv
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
  statuses: {nvrtcResult: hiprtcResult}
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
---
id: nvtx-api
kind: alias
summary: NVTX.
reason: The nvtx rule supplies most of it. The table lists the other names, so that they are reported.
derived:
  table: ../tables/nvtx.txt
  cuda-headers: [nvtx3/nvToolsExt.h, nvtx3/nvToolsExtCuda.h, nvtx3/nvToolsExtCudaRt.h]
  hip-headers: [hip/hip_runtime_api.h]
  # No name is spelled differently. Only those in the three headers count, not their implementation.
  prefixes: {nvtxResource: nvtxResource, NVTX_RESOURCE: NVTX_RESOURCE}
examples:
  match:
    - |
      #include <nvtx3/nvToolsExt.h>
      nvtxEventAttributes_v2 event;
  ignore: ["// nvtxEventAttributes_v2"]
---
id: cusparse-triangular-solve
kind: shim
summary: cusparseSpSM_solve takes no buffer.
reason: hipSPARSE's call has a parameter for one, but uses the buffer that the analysis was given, as cuSPARSE does.
layer: c
code: |
  #define cusparseSpSM_solve(...) hipsparseSpSM_solve(__VA_ARGS__, NULL)
provides: [cusparseSpSM_solve]
examples:
  match:
    - code: |
        #include <cusparse.h>
        cusparseStatus_t solve(cusparseHandle_t sparse, const float* scale, cusparseSpMatDescr_t a, cusparseDnMatDescr_t b,
                               cusparseSpSMDescr_t analysis) {
          const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
          return cusparseSpSM_solve(sparse, plain, plain, scale, a, b, b, CUDA_R_32F, CUSPARSE_SPSM_ALG_DEFAULT, analysis);
        }
      compilers: [hipcc]
  ignore: ["#include <cusparse.h>"]
