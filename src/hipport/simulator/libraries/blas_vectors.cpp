// Level 1 of hipBLAS.
#include "blas.h"

namespace sim::library {

template <class T>
Status axpy(Handle* handle, int n, const T* alpha, const T* x, int incx, T* y, int incy) {
  SIM_REQUIRE_HANDLE();
  if (n <= 0) return kSuccess;
  SIM_REQUIRE(alpha && x && y);
  return handle->enqueue([=, alpha = handle->scalar(alpha)] {
    cblas(typed<T>("axpy"), n, alpha(), vector("x", x, n, incx), incx, vector("y", y, n, incy), incy);
  });
}

template <class T, bool by_real = false, class Factor = std::conditional_t<by_real, Real<T>, T>>
Status scal(Handle* handle, int n, const Factor* alpha, T* x, int incx) {
  SIM_REQUIRE_HANDLE();
  if (n <= 0 || incx <= 0) return kSuccess;
  SIM_REQUIRE(alpha && x);
  return handle->enqueue(
      [=, alpha = handle->scalar(alpha)] { cblas(typed<T>("scal"), n, T(alpha()), vector("x", x, n, incx), incx); });
}

template <class T, bool swaps>
Status copy(Handle* handle, int n, std::conditional_t<swaps, T, const T>* x, int incx, T* y, int incy) {
  SIM_REQUIRE_HANDLE();
  if (n <= 0) return kSuccess;
  SIM_REQUIRE(x && y);
  return handle->enqueue(
      [=] { cblas(typed<T>(swaps ? "swap" : "copy"), n, vector("x", x, n, incx), incx, vector("y", y, n, incy), incy); });
}

template <class T, bool real_sine = false, class Sine = std::conditional_t<real_sine, Real<T>, T>>
Status rot(Handle* handle, int n, T* x, int incx, T* y, int incy, const Real<T>* c, const Sine* s) {
  SIM_REQUIRE_HANDLE();
  if (n <= 0) return kSuccess;
  SIM_REQUIRE(x && y && c && s);
  return handle->enqueue([=, c = handle->scalar(c), s = handle->scalar(s)] {
    lapack<T>("rot", n, vector("x", x, n, incx), incx, vector("y", y, n, incy), incy, c(), T(s()));
  });
}

template <class T>
Status rotg(Handle* handle, T* a, T* b, T* c, T* s) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(a && b && c && s);
  return handle->enqueue_for_result([=, count = handle->scalars_on_device] {
    cblas(typed<T>("rotg"), on_device("a", a, count), on_device("b", b, count), on_device("c", c, count), on_device("s", s, count));
  });
}

template <class Result, class Work>
Status reduce(Handle* handle, bool is_empty, Result* result, Work work) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(result != nullptr);
  return handle->enqueue_for_result(
      [=, count = handle->scalars_on_device] { *on_device("the result", result, count) = is_empty ? Result() : work(); });
}

template <class T, bool conjugates = false>
Status dot(Handle* handle, int n, const T* x, int incx, const T* y, int incy, T* result) {
  SIM_REQUIRE(n <= 0 || (x && y));
  return reduce(handle, n <= 0, result, [=] {
    vector("x", x, n, incx), vector("y", y, n, incy);
    if constexpr (!kIsComplex<T>) return cblas<T>(typed<T>("dot"), n, x, incx, y, incy);
    T sum;
    return cblas(typed<T>(conjugates ? "dotc_sub" : "dotu_sub"), n, x, incx, y, incy, &sum), sum;
  });
}

template <class T, bool is_euclidean>
Status norm(Handle* handle, int n, const T* x, int incx, Real<T>* result) {
  SIM_REQUIRE(n <= 0 || incx <= 0 || x);
  const std::string name = typed<T>(is_euclidean ? "nrm2" : "asum");
  return reduce(handle, n <= 0 || incx <= 0, result,
                [=] { return cblas<Real<T>>(kIsComplex<T> ? typed<Real<T>>(name) : name, n, vector("x", x, n, incx), incx); });
}

// Counted from 1. Standard CBLAS cannot find the least.
template <class T, class Index, bool greatest>
Status extreme(Handle* handle, int n, const T* x, int incx, Index* result) {
  SIM_REQUIRE(n <= 0 || incx <= 0 || x);
  return reduce(handle, n <= 0 || incx <= 0, result, [=]() -> Index {
    vector("x", x, n, incx);
    if (greatest) return 1 + cblas<int>('i' + typed<T>("amax"), n, x, incx);
    std::vector<Real<T>> sizes(n);
    for (size_t i = 0; i < n; i++) sizes[i] = std::abs(std::real(x[i * incx])) + std::abs(std::imag(x[i * incx]));
    return 1 + std::min_element(sizes.begin(), sizes.end()) - sizes.begin();
  });
}

// The Ex forms work on wide copies. A negative step goes through the vector backwards.
struct AnyVector {
  AnyVector(const char* operand, int type, const void* address, int n, int step)
      : elements{operand, type, address, size_t(std::max(n, 0)), 1, size_t(std::abs(step))}, direction(step < 0 ? -1 : 1) {}
  std::vector<DoubleComplex> read() const { return elements.read<DoubleComplex>(); }
  Strided elements;
  int direction;
};

#define SIM_REQUIRE_EXECUTION(type)                                                                              \
  if (execution != (type == HIP_R_16F || type == HIP_R_16BF ? HIP_R_32F : type) && !(type == HIP_R_16F && execution == type)) \
  return refused(kNotSupported, "it cannot work on this type with that execution type")

Status axpy_ex(Handle* handle, int n, const void* alpha, int alpha_type, const void* x, int x_type, int incx, void* y, int y_type,
               int incy, int execution) {
  SIM_REQUIRE_HANDLE();
  SIM_REFUSE_UNLESS(kNotSupported, x_type == y_type && (alpha_type == x_type || alpha_type == execution));
  SIM_REQUIRE_EXECUTION(x_type);
  if (n <= 0) return kSuccess;
  SIM_REQUIRE(alpha && x && y);
  const AnyVector from("x", x_type, x, n, incx), to("y", y_type, y, n, incy);
  return handle->enqueue([=, alpha = AnyScalar(handle->scalars_on_device, alpha_type, alpha)] {
    auto sums = to.read();
    cblas("zaxpy", n, alpha(), from.read().data(), from.direction, sums.data(), to.direction);
    to.elements.write(sums);
  });
}

Status scal_ex(Handle* handle, int n, const void* alpha, int alpha_type, void* x, int x_type, int incx, int execution) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE_EXECUTION(x_type);
  if (n <= 0 || incx <= 0) return kSuccess;
  SIM_REQUIRE(alpha && x);
  const AnyVector both("x", x_type, x, n, incx);
  return handle->enqueue([=, alpha = AnyScalar(handle->scalars_on_device, alpha_type, alpha)] {
    auto values = both.read();
    cblas("zscal", n, alpha(), values.data(), 1);
    both.elements.write(values);
  });
}

template <bool conjugates>
Status dot_ex(Handle* handle, int n, const void* x, int x_type, int incx, const void* y, int y_type, int incy, void* result,
              int result_type, int execution) {
  SIM_REQUIRE_HANDLE();
  SIM_REFUSE_UNLESS(kNotSupported, x_type == y_type);
  if (x_type != HIP_R_32F || result_type != HIP_R_64F || execution != HIP_R_64F) {
    SIM_REFUSE_UNLESS(kNotSupported, result_type == x_type);
    SIM_REQUIRE_EXECUTION(x_type);
  }
  SIM_REQUIRE(result && (n <= 0 || (x && y)));
  const AnyVector left("x", x_type, x, n, incx), right("y", y_type, y, n, incy);
  return handle->enqueue_for_result([=, to_device = handle->scalars_on_device] {
    DoubleComplex sum;
    cblas(conjugates ? "zdotc_sub" : "zdotu_sub", n, left.read().data(), left.direction, right.read().data(), right.direction, &sum);
    put_result(to_device, result_type, result, sum);
  });
}

Status nrm2_ex(Handle* handle, int n, const void* x, int x_type, int incx, void* result, int result_type, int execution) {
  SIM_REQUIRE_HANDLE();
  const int real_type = x_type == HIP_C_32F ? HIP_R_32F : x_type == HIP_C_64F ? HIP_R_64F : x_type;
  SIM_REFUSE_UNLESS(kNotSupported, result_type == real_type && execution == (real_type == HIP_R_64F ? HIP_R_64F : HIP_R_32F));
  n = incx > 0 ? n : 0;
  SIM_REQUIRE(result && (n <= 0 || x));
  return handle->enqueue_for_result([=, to_device = handle->scalars_on_device] {
    put_result(to_device, result_type, result, cblas<double>("dznrm2", n, AnyVector("x", x_type, x, n, incx).read().data(), 1));
  });
}

SIM_PROVIDES(vectors) {
  provide("?axpy", SIM_ALL(axpy));
  provide("Sscal Dscal Cscal Zscal Csscal Zdscal", SIM_ALL(scal), SIM_COMPLEXES(scal, true));
  provide("?copy", SIM_ALL(copy, false));
  provide("?swap", SIM_ALL(copy, true));
  provide("Srot Drot Crot Zrot Csrot Zdrot", SIM_ALL(rot), SIM_COMPLEXES(rot, true));
  provide("Srotg Drotg", SIM_REALS(rotg));
  provide("Sdot Ddot Cdotu Zdotu Cdotc Zdotc", SIM_ALL(dot), SIM_COMPLEXES(dot, true));
  provide("Snrm2 Dnrm2 Scnrm2 Dznrm2", SIM_ALL(norm, true));
  provide("Sasum Dasum Scasum Dzasum", SIM_ALL(norm, false));
  provide("Isamax Idamax Icamax Izamax", SIM_ALL(extreme, int, true));
  provide("Isamin Idamin Icamin Izamin", SIM_ALL(extreme, int, false));
  provide("Isamax_64 Idamax_64 Icamax_64 Izamax_64", SIM_ALL(extreme, int64_t, true));
  provide("Isamin_64 Idamin_64 Icamin_64 Izamin_64", SIM_ALL(extreme, int64_t, false));
  provide("AxpyEx ScalEx DotEx DotcEx Nrm2Ex", axpy_ex, scal_ex, dot_ex<false>, dot_ex<true>, nrm2_ex);
}

}  // namespace sim::library
