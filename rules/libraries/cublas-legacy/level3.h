// C++ takes these as overloads of hipBLAS's functions. In C they need their own names back.
#if !defined(__cplusplus)
#undef cublasSgemm
#undef cublasDgemm
#undef cublasCgemm
#undef cublasZgemm
#undef cublasSsyrk
#undef cublasDsyrk
#undef cublasCsyrk
#undef cublasZsyrk
#undef cublasCherk
#undef cublasZherk
#undef cublasSsyr2k
#undef cublasDsyr2k
#undef cublasCsyr2k
#undef cublasZsyr2k
#undef cublasCher2k
#undef cublasZher2k
#undef cublasSsymm
#undef cublasDsymm
#undef cublasCsymm
#undef cublasZsymm
#undef cublasChemm
#undef cublasZhemm
#undef cublasStrsm
#undef cublasDtrsm
#undef cublasCtrsm
#undef cublasZtrsm
#undef cublasStrmm
#undef cublasDtrmm
#undef cublasCtrmm
#undef cublasZtrmm
#endif

#define HIPPORT_GEMM(name, T) \
  HIPPORT_LEGACY_CALL(name, (char op_a, char op_b, int m, int n, int k, T alpha, const T* a, int lda, const T* b, \
      int ldb, T beta, T* c, int ldc), \
      hipport_op_of(op_a), hipport_op_of(op_b), m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)
HIPPORT_GEMM(Sgemm, float)
HIPPORT_GEMM(Dgemm, double)
HIPPORT_GEMM(Cgemm, hipComplex)
HIPPORT_GEMM(Zgemm, hipDoubleComplex)

#define HIPPORT_SYRK(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (char uplo, char op, int n, int k, R alpha, const T* a, int lda, R beta, T* c, int ldc), \
      hipport_uplo_of(uplo), hipport_op_of(op), n, k, &alpha, a, lda, &beta, c, ldc)
HIPPORT_SYRK(Ssyrk, float, float)
HIPPORT_SYRK(Dsyrk, double, double)
HIPPORT_SYRK(Csyrk, hipComplex, hipComplex)
HIPPORT_SYRK(Zsyrk, hipDoubleComplex, hipDoubleComplex)
HIPPORT_SYRK(Cherk, hipComplex, float)
HIPPORT_SYRK(Zherk, hipDoubleComplex, double)

#define HIPPORT_SYR2K(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (char uplo, char op, int n, int k, T alpha, const T* a, int lda, const T* b, int ldb, \
      R beta, T* c, int ldc), \
      hipport_uplo_of(uplo), hipport_op_of(op), n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)
HIPPORT_SYR2K(Ssyr2k, float, float)
HIPPORT_SYR2K(Dsyr2k, double, double)
HIPPORT_SYR2K(Csyr2k, hipComplex, hipComplex)
HIPPORT_SYR2K(Zsyr2k, hipDoubleComplex, hipDoubleComplex)
HIPPORT_SYR2K(Cher2k, hipComplex, float)
HIPPORT_SYR2K(Zher2k, hipDoubleComplex, double)

#define HIPPORT_SYMM(name, T) \
  HIPPORT_LEGACY_CALL(name, (char side, char uplo, int m, int n, T alpha, const T* a, int lda, const T* b, int ldb, \
      T beta, T* c, int ldc), \
      hipport_side_of(side), hipport_uplo_of(uplo), m, n, &alpha, a, lda, b, ldb, &beta, c, ldc)
HIPPORT_SYMM(Ssymm, float)
HIPPORT_SYMM(Dsymm, double)
HIPPORT_SYMM(Csymm, hipComplex)
HIPPORT_SYMM(Zsymm, hipDoubleComplex)
HIPPORT_SYMM(Chemm, hipComplex)
HIPPORT_SYMM(Zhemm, hipDoubleComplex)

#define HIPPORT_TRSM(name, T) \
  HIPPORT_LEGACY_CALL(name, (char side, char uplo, char op, char diag, int m, int n, T alpha, const T* a, int lda, \
      T* b, int ldb), \
      hipport_side_of(side), hipport_uplo_of(uplo), hipport_op_of(op), hipport_diag_of(diag), m, n, &alpha, a, lda, \
      b, ldb)
HIPPORT_TRSM(Strsm, float)
HIPPORT_TRSM(Dtrsm, double)
HIPPORT_TRSM(Ctrsm, hipComplex)
HIPPORT_TRSM(Ztrsm, hipDoubleComplex)

#define HIPPORT_TRMM(name, T) \
  HIPPORT_LEGACY_CALL(name, (char side, char uplo, char op, char diag, int m, int n, T alpha, const T* a, int lda, \
      T* b, int ldb), \
      hipport_side_of(side), hipport_uplo_of(uplo), hipport_op_of(op), hipport_diag_of(diag), m, n, &alpha, a, lda, \
      b, ldb, b, ldb)
HIPPORT_TRMM(Strmm, float)
HIPPORT_TRMM(Dtrmm, double)
HIPPORT_TRMM(Ctrmm, hipComplex)
HIPPORT_TRMM(Ztrmm, hipDoubleComplex)
