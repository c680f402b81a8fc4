// C++ takes these as overloads of hipBLAS's functions. In C they need their own names back.
#if !defined(__cplusplus)
#undef cublasSnrm2
#undef cublasDnrm2
#undef cublasScnrm2
#undef cublasDznrm2
#undef cublasSasum
#undef cublasDasum
#undef cublasScasum
#undef cublasDzasum
#undef cublasIsamax
#undef cublasIdamax
#undef cublasIcamax
#undef cublasIzamax
#undef cublasIsamin
#undef cublasIdamin
#undef cublasIcamin
#undef cublasIzamin
#undef cublasSdot
#undef cublasDdot
#undef cublasCdotu
#undef cublasZdotu
#undef cublasCdotc
#undef cublasZdotc
#undef cublasSscal
#undef cublasDscal
#undef cublasCscal
#undef cublasZscal
#undef cublasCsscal
#undef cublasZdscal
#undef cublasSaxpy
#undef cublasDaxpy
#undef cublasCaxpy
#undef cublasZaxpy
#undef cublasScopy
#undef cublasDcopy
#undef cublasCcopy
#undef cublasZcopy
#undef cublasSswap
#undef cublasDswap
#undef cublasCswap
#undef cublasZswap
#undef cublasSrot
#undef cublasDrot
#undef cublasCsrot
#undef cublasZdrot
#undef cublasCrot
#undef cublasZrot
#undef cublasSrotg
#undef cublasDrotg
#undef cublasCrotg
#undef cublasZrotg
#undef cublasSrotm
#undef cublasDrotm
#undef cublasSrotmg
#undef cublasDrotmg
#endif

#define HIPPORT_NORM(name, T, R) \
  HIPPORT_LEGACY_VALUE(R, name, (int n, const T* x, int incx), n, x, incx)
HIPPORT_NORM(Snrm2, float, float)
HIPPORT_NORM(Dnrm2, double, double)
HIPPORT_NORM(Scnrm2, hipComplex, float)
HIPPORT_NORM(Dznrm2, hipDoubleComplex, double)
HIPPORT_NORM(Sasum, float, float)
HIPPORT_NORM(Dasum, double, double)
HIPPORT_NORM(Scasum, hipComplex, float)
HIPPORT_NORM(Dzasum, hipDoubleComplex, double)

#define HIPPORT_INDEX(name, T) \
  HIPPORT_LEGACY_VALUE(int, name, (int n, const T* x, int incx), n, x, incx)
HIPPORT_INDEX(Isamax, float)
HIPPORT_INDEX(Idamax, double)
HIPPORT_INDEX(Icamax, hipComplex)
HIPPORT_INDEX(Izamax, hipDoubleComplex)
HIPPORT_INDEX(Isamin, float)
HIPPORT_INDEX(Idamin, double)
HIPPORT_INDEX(Icamin, hipComplex)
HIPPORT_INDEX(Izamin, hipDoubleComplex)

#define HIPPORT_DOT(name, T) \
  HIPPORT_LEGACY_VALUE(T, name, (int n, const T* x, int incx, const T* y, int incy), n, x, incx, y, incy)
HIPPORT_DOT(Sdot, float)
HIPPORT_DOT(Ddot, double)
HIPPORT_DOT(Cdotu, hipComplex)
HIPPORT_DOT(Zdotu, hipDoubleComplex)
HIPPORT_DOT(Cdotc, hipComplex)
HIPPORT_DOT(Zdotc, hipDoubleComplex)

#define HIPPORT_SCAL(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (int n, R alpha, T* x, int incx), n, &alpha, x, incx)
HIPPORT_SCAL(Sscal, float, float)
HIPPORT_SCAL(Dscal, double, double)
HIPPORT_SCAL(Cscal, hipComplex, hipComplex)
HIPPORT_SCAL(Zscal, hipDoubleComplex, hipDoubleComplex)
HIPPORT_SCAL(Csscal, hipComplex, float)
HIPPORT_SCAL(Zdscal, hipDoubleComplex, double)

#define HIPPORT_AXPY(name, T) \
  HIPPORT_LEGACY_CALL(name, (int n, T alpha, const T* x, int incx, T* y, int incy), n, &alpha, x, incx, y, incy)
HIPPORT_AXPY(Saxpy, float)
HIPPORT_AXPY(Daxpy, double)
HIPPORT_AXPY(Caxpy, hipComplex)
HIPPORT_AXPY(Zaxpy, hipDoubleComplex)

#define HIPPORT_COPY(name, T) \
  HIPPORT_LEGACY_CALL(name, (int n, const T* x, int incx, T* y, int incy), n, x, incx, y, incy)
HIPPORT_COPY(Scopy, float)
HIPPORT_COPY(Dcopy, double)
HIPPORT_COPY(Ccopy, hipComplex)
HIPPORT_COPY(Zcopy, hipDoubleComplex)

#define HIPPORT_SWAP(name, T) \
  HIPPORT_LEGACY_CALL(name, (int n, T* x, int incx, T* y, int incy), n, x, incx, y, incy)
HIPPORT_SWAP(Sswap, float)
HIPPORT_SWAP(Dswap, double)
HIPPORT_SWAP(Cswap, hipComplex)
HIPPORT_SWAP(Zswap, hipDoubleComplex)

#define HIPPORT_ROT(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (int n, T* x, int incx, T* y, int incy, R cosine, R sine), \
      n, x, incx, y, incy, &cosine, &sine)
HIPPORT_ROT(Srot, float, float)
HIPPORT_ROT(Drot, double, double)
HIPPORT_ROT(Csrot, hipComplex, float)
HIPPORT_ROT(Zdrot, hipDoubleComplex, double)

#define HIPPORT_COMPLEX_ROT(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (int n, T* x, int incx, T* y, int incy, R cosine, T sine), \
      n, x, incx, y, incy, &cosine, &sine)
HIPPORT_COMPLEX_ROT(Crot, hipComplex, float)
HIPPORT_COMPLEX_ROT(Zrot, hipDoubleComplex, double)

#define HIPPORT_ROTG(name, T) \
  HIPPORT_LEGACY_CALL(name, (T* a, T* b, T* cosine, T* sine), a, b, cosine, sine)
HIPPORT_ROTG(Srotg, float)
HIPPORT_ROTG(Drotg, double)

#define HIPPORT_COMPLEX_ROTG(name, T, R) \
  HIPPORT_LEGACY_CALL(name, (T* a, T b, R* cosine, T* sine), a, &b, cosine, sine)
HIPPORT_COMPLEX_ROTG(Crotg, hipComplex, float)
HIPPORT_COMPLEX_ROTG(Zrotg, hipDoubleComplex, double)

#define HIPPORT_ROTM(name, T) \
  HIPPORT_LEGACY_CALL(name, (int n, T* x, int incx, T* y, int incy, const T* matrix), n, x, incx, y, incy, matrix)
HIPPORT_ROTM(Srotm, float)
HIPPORT_ROTM(Drotm, double)

#define HIPPORT_ROTMG(name, T) \
  HIPPORT_LEGACY_CALL(name, (T* d1, T* d2, T* x1, const T* y1, T* matrix), d1, d2, x1, y1, matrix)
HIPPORT_ROTMG(Srotmg, float)
HIPPORT_ROTMG(Drotmg, double)
