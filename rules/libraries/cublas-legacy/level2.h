// C++ takes these as overloads of hipBLAS's functions. In C they need their own names back.
#if !defined(__cplusplus)
#undef cublasSgemv
#undef cublasDgemv
#undef cublasCgemv
#undef cublasZgemv
#undef cublasSgbmv
#undef cublasDgbmv
#undef cublasCgbmv
#undef cublasZgbmv
#undef cublasStrmv
#undef cublasDtrmv
#undef cublasCtrmv
#undef cublasZtrmv
#undef cublasStrsv
#undef cublasDtrsv
#undef cublasCtrsv
#undef cublasZtrsv
#undef cublasStbmv
#undef cublasDtbmv
#undef cublasCtbmv
#undef cublasZtbmv
#undef cublasStbsv
#undef cublasDtbsv
#undef cublasCtbsv
#undef cublasZtbsv
#undef cublasStpmv
#undef cublasDtpmv
#undef cublasCtpmv
#undef cublasZtpmv
#undef cublasStpsv
#undef cublasDtpsv
#undef cublasCtpsv
#undef cublasZtpsv
#undef cublasSsymv
#undef cublasDsymv
#undef cublasChemv
#undef cublasZhemv
#undef cublasSsbmv
#undef cublasDsbmv
#undef cublasChbmv
#undef cublasZhbmv
#undef cublasSspmv
#undef cublasDspmv
#undef cublasChpmv
#undef cublasZhpmv
#undef cublasSger
#undef cublasDger
#undef cublasCgeru
#undef cublasZgeru
#undef cublasCgerc
#undef cublasZgerc
#undef cublasSsyr
#undef cublasDsyr
#undef cublasCher
#undef cublasZher
#undef cublasSspr
#undef cublasDspr
#undef cublasChpr
#undef cublasZhpr
#undef cublasSsyr2
#undef cublasDsyr2
#undef cublasCher2
#undef cublasZher2
#undef cublasSspr2
#undef cublasDspr2
#undef cublasChpr2
#undef cublasZhpr2
#endif

#define HIPPORT_GEMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char op, int m, int n, T alpha, const T* a, int lda, const T* x, int incx, T beta, \
      T* y, int incy), \
      hipport_op_of(op), m, n, &alpha, a, lda, x, incx, &beta, y, incy)
HIPPORT_GEMV(Sgemv, float)
HIPPORT_GEMV(Dgemv, double)
HIPPORT_GEMV(Cgemv, hipComplex)
HIPPORT_GEMV(Zgemv, hipDoubleComplex)

#define HIPPORT_GBMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char op, int m, int n, int kl, int ku, T alpha, const T* a, int lda, const T* x, \
      int incx, T beta, T* y, int incy), \
      hipport_op_of(op), m, n, kl, ku, &alpha, a, lda, x, incx, &beta, y, incy)
HIPPORT_GBMV(Sgbmv, float)
HIPPORT_GBMV(Dgbmv, double)
HIPPORT_GBMV(Cgbmv, hipComplex)
HIPPORT_GBMV(Zgbmv, hipDoubleComplex)

#define HIPPORT_TRMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, char op, char diag, int n, const T* a, int lda, T* x, int incx), \
      hipport_uplo_of(uplo), hipport_op_of(op), hipport_diag_of(diag), n, a, lda, x, incx)
HIPPORT_TRMV(Strmv, float)
HIPPORT_TRMV(Dtrmv, double)
HIPPORT_TRMV(Ctrmv, hipComplex)
HIPPORT_TRMV(Ztrmv, hipDoubleComplex)
HIPPORT_TRMV(Strsv, float)
HIPPORT_TRMV(Dtrsv, double)
HIPPORT_TRMV(Ctrsv, hipComplex)
HIPPORT_TRMV(Ztrsv, hipDoubleComplex)

#define HIPPORT_TBMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, char op, char diag, int n, int k, const T* a, int lda, T* x, int incx), \
      hipport_uplo_of(uplo), hipport_op_of(op), hipport_diag_of(diag), n, k, a, lda, x, incx)
HIPPORT_TBMV(Stbmv, float)
HIPPORT_TBMV(Dtbmv, double)
HIPPORT_TBMV(Ctbmv, hipComplex)
HIPPORT_TBMV(Ztbmv, hipDoubleComplex)
HIPPORT_TBMV(Stbsv, float)
HIPPORT_TBMV(Dtbsv, double)
HIPPORT_TBMV(Ctbsv, hipComplex)
HIPPORT_TBMV(Ztbsv, hipDoubleComplex)

#define HIPPORT_TPMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, char op, char diag, int n, const T* a, T* x, int incx), \
      hipport_uplo_of(uplo), hipport_op_of(op), hipport_diag_of(diag), n, a, x, incx)
HIPPORT_TPMV(Stpmv, float)
HIPPORT_TPMV(Dtpmv, double)
HIPPORT_TPMV(Ctpmv, hipComplex)
HIPPORT_TPMV(Ztpmv, hipDoubleComplex)
HIPPORT_TPMV(Stpsv, float)
HIPPORT_TPMV(Dtpsv, double)
HIPPORT_TPMV(Ctpsv, hipComplex)
HIPPORT_TPMV(Ztpsv, hipDoubleComplex)

#define HIPPORT_SYMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, T alpha, const T* a, int lda, const T* x, int incx, T beta, T* y, \
      int incy), \
      hipport_uplo_of(uplo), n, &alpha, a, lda, x, incx, &beta, y, incy)
HIPPORT_SYMV(Ssymv, float)
HIPPORT_SYMV(Dsymv, double)
HIPPORT_SYMV(Chemv, hipComplex)
HIPPORT_SYMV(Zhemv, hipDoubleComplex)

#define HIPPORT_SBMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, int k, T alpha, const T* a, int lda, const T* x, int incx, T beta, \
      T* y, int incy), \
      hipport_uplo_of(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, incy)
HIPPORT_SBMV(Ssbmv, float)
HIPPORT_SBMV(Dsbmv, double)
HIPPORT_SBMV(Chbmv, hipComplex)
HIPPORT_SBMV(Zhbmv, hipDoubleComplex)

#define HIPPORT_SPMV(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, T alpha, const T* a, const T* x, int incx, T beta, T* y, int incy), \
      hipport_uplo_of(uplo), n, &alpha, a, x, incx, &beta, y, incy)
HIPPORT_SPMV(Sspmv, float)
HIPPORT_SPMV(Dspmv, double)
HIPPORT_SPMV(Chpmv, hipComplex)
HIPPORT_SPMV(Zhpmv, hipDoubleComplex)

#define HIPPORT_GER(name, T) \
  HIPPORT_LEGACY_CALL(name, (int m, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a, int lda), \
      m, n, &alpha, x, incx, y, incy, a, lda)
HIPPORT_GER(Sger, float)
HIPPORT_GER(Dger, double)
HIPPORT_GER(Cgeru, hipComplex)
HIPPORT_GER(Zgeru, hipDoubleComplex)
HIPPORT_GER(Cgerc, hipComplex)
HIPPORT_GER(Zgerc, hipDoubleComplex)

#define HIPPORT_SYR(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, R alpha, const T* x, int incx, T* a, int lda), \
      hipport_uplo_of(uplo), n, &alpha, x, incx, a, lda)
HIPPORT_SYR(Ssyr, float, float)
HIPPORT_SYR(Dsyr, double, double)
HIPPORT_SYR(Cher, hipComplex, float)
HIPPORT_SYR(Zher, hipDoubleComplex, double)

#define HIPPORT_SPR(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, R alpha, const T* x, int incx, T* a), \
      hipport_uplo_of(uplo), n, &alpha, x, incx, a)
HIPPORT_SPR(Sspr, float, float)
HIPPORT_SPR(Dspr, double, double)
HIPPORT_SPR(Chpr, hipComplex, float)
HIPPORT_SPR(Zhpr, hipDoubleComplex, double)

#define HIPPORT_SYR2(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a, int lda), \
      hipport_uplo_of(uplo), n, &alpha, x, incx, y, incy, a, lda)
HIPPORT_SYR2(Ssyr2, float)
HIPPORT_SYR2(Dsyr2, double)
HIPPORT_SYR2(Cher2, hipComplex)
HIPPORT_SYR2(Zher2, hipDoubleComplex)

#define HIPPORT_SPR2(name, T) \
  HIPPORT_LEGACY_CALL(name, (char uplo, int n, T alpha, const T* x, int incx, const T* y, int incy, T* a), \
      hipport_uplo_of(uplo), n, &alpha, x, incx, y, incy, a)
HIPPORT_SPR2(Sspr2, float)
HIPPORT_SPR2(Dspr2, double)
HIPPORT_SPR2(Chpr2, hipComplex)
HIPPORT_SPR2(Zhpr2, hipDoubleComplex)
