id: cublas-legacy-header
kind: shim
summary: <cublas.h>, the first cuBLAS API, on top of hipBLAS.
reason: >
  Its calls take no handle, take letters for modes and scalars by value, and leave their status for
  cublasGetError. hipBLAS has only the later API.
layer: c
headers:
  cublas.h: ""
into: cublas.h
file: state.h
needs: [cublas-header]
provides:
  [CUBLAS_H_, cublasStatus, cublasInit, cublasShutdown, cublasGetError, cublasAlloc, cublasFree, cublasSetKernelStream]
examples:
  match:
    - code: |
        #include <cublas.h>
        cublasStatus reserve(float** v) { return cublasInit() ? cublasGetError() : cublasAlloc(8, sizeof(float), (void**)v); }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublas-legacy-level1
kind: shim
summary: The calls of <cublas.h> on vectors.
reason: The later API has the same names, so these come in with the hipBLAS functions that those names stand for.
layer: c
into: cublas.h
file: level1.h
provides:
  [hipblasSnrm2, hipblasDnrm2, hipblasScnrm2, hipblasDznrm2, hipblasSasum, hipblasDasum, hipblasScasum, hipblasDzasum,
   hipblasIsamax, hipblasIdamax, hipblasIcamax, hipblasIzamax, hipblasIsamin, hipblasIdamin, hipblasIcamin,
   hipblasIzamin, hipblasSdot, hipblasDdot, hipblasCdotu, hipblasZdotu, hipblasCdotc, hipblasZdotc, hipblasSscal,
   hipblasDscal, hipblasCscal, hipblasZscal, hipblasCsscal, hipblasZdscal, hipblasSaxpy, hipblasDaxpy, hipblasCaxpy,
   hipblasZaxpy, hipblasScopy, hipblasDcopy, hipblasCcopy, hipblasZcopy, hipblasSswap, hipblasDswap, hipblasCswap,
   hipblasZswap, hipblasSrot, hipblasDrot, hipblasCsrot, hipblasZdrot, hipblasCrot, hipblasZrot, hipblasSrotg,
   hipblasDrotg, hipblasCrotg, hipblasZrotg, hipblasSrotm, hipblasDrotm, hipblasSrotmg, hipblasDrotmg]
examples:
  match:
    - code: |
        #include <cublas.h>
        float length(const float* v) { return cublasSnrm2(8, v, 1); }
      compilers: [hipcc]
  ignore: ["#include <cublas.h>"]
---
id: cublas-legacy-level2
kind: shim
summary: The calls of <cublas.h> on a matrix and vectors.
reason: The later API has the same names, so these come in with the hipBLAS functions that those names stand for.
layer: c
into: cublas.h
file: level2.h
provides:
  [hipblasSgemv, hipblasDgemv, hipblasCgemv, hipblasZgemv, hipblasSgbmv, hipblasDgbmv, hipblasCgbmv, hipblasZgbmv,
   hipblasStrmv, hipblasDtrmv, hipblasCtrmv, hipblasZtrmv, hipblasStrsv, hipblasDtrsv, hipblasCtrsv, hipblasZtrsv,
   hipblasStbmv, hipblasDtbmv, hipblasCtbmv, hipblasZtbmv, hipblasStbsv, hipblasDtbsv, hipblasCtbsv, hipblasZtbsv,
   hipblasStpmv, hipblasDtpmv, hipblasCtpmv, hipblasZtpmv, hipblasStpsv, hipblasDtpsv, hipblasCtpsv, hipblasZtpsv,
   hipblasSsymv, hipblasDsymv, hipblasChemv, hipblasZhemv, hipblasSsbmv, hipblasDsbmv, hipblasChbmv, hipblasZhbmv,
   hipblasSspmv, hipblasDspmv, hipblasChpmv, hipblasZhpmv, hipblasSger, hipblasDger, hipblasCgeru, hipblasZgeru,
   hipblasCgerc, hipblasZgerc, hipblasSsyr, hipblasDsyr, hipblasCher, hipblasZher, hipblasSspr, hipblasDspr,
   hipblasChpr, hipblasZhpr, hipblasSsyr2, hipblasDsyr2, hipblasCher2, hipblasZher2, hipblasSspr2, hipblasDspr2,
   hipblasChpr2, hipblasZhpr2]
examples:
  match:
    - code: |
        #include <cublas.h>
        void apply(const float* a, const float* x, float* y) { cublasSgemv('t', 8, 8, 1, a, 8, x, 1, 0, y, 1); }
      compilers: [hipcc]
  ignore: ["#include <cublas.h>"]
---
id: cublas-legacy-level3
kind: shim
summary: The calls of <cublas.h> on matrices.
reason: The later API has the same names, so these come in with the hipBLAS functions that those names stand for.
layer: c
into: cublas.h
file: level3.h
provides:
  [hipblasSgemm, hipblasDgemm, hipblasCgemm, hipblasZgemm, hipblasSsyrk, hipblasDsyrk, hipblasCsyrk, hipblasZsyrk,
   hipblasCherk, hipblasZherk, hipblasSsyr2k, hipblasDsyr2k, hipblasCsyr2k, hipblasZsyr2k, hipblasCher2k,
   hipblasZher2k, hipblasSsymm, hipblasDsymm, hipblasCsymm, hipblasZsymm, hipblasChemm, hipblasZhemm, hipblasStrsm,
   hipblasDtrsm, hipblasCtrsm, hipblasZtrsm, hipblasStrmm, hipblasDtrmm, hipblasCtrmm, hipblasZtrmm]
examples:
  match:
    - code: |
        #include <cublas.h>
        void square(const double* a, double* c) { cublasDgemm('N', 'N', 8, 8, 8, 1, a, 8, a, 8, 0, c, 8); }
      compilers: [hipcc]
  ignore: ["#include <cublas.h>"]
