// What the parts of the model of hipBLAS share. The system's CBLAS does the arithmetic.
#pragma once

#include <dlfcn.h>
#include <hipblas/hipblas.h>

#include <algorithm>
#include <complex>

#include "journal.h"
#include "regions.h"
#include "streams.h"

namespace sim::blas {

using Status = hipblasStatus_t;
using Complex = std::complex<float>;
using DoubleComplex = std::complex<double>;

// hipBLAS numbers its operations, triangles, diagonals and sides as CBLAS does.
constexpr int kColumnMajor = 102, kPlain = HIPBLAS_OP_N;

struct Handle {
  hipStream_t stream = nullptr;
  int pointer_mode = HIPBLAS_POINTER_MODE_HOST, math_mode = HIPBLAS_DEFAULT_MATH, atomics_mode = HIPBLAS_ATOMICS_ALLOWED;
};

template <class T>
using Real = decltype(std::abs(T()));
template <class T>
constexpr bool kIsComplex = !std::is_same_v<T, Real<T>>;
template <class T>
constexpr char kLetter = kIsComplex<T> ? (sizeof(T) == 8 ? 'c' : 'z') : (sizeof(T) == 4 ? 's' : 'd');

inline void* symbol_in(void* library, const std::string& name) { return library ? dlsym(library, name.c_str()) : nullptr; }

inline void* cblas_library() {
  static void* library = [] {
    if (const char* named = getenv("HIPPORT_BLAS")) return dlopen(named, RTLD_NOW);
    for (const char* each : {"libopenblas.so.0", "libflexiblas.so.3", "libcblas.so.3", "libblas.so.3"})
      if (void* found = dlopen(each, RTLD_NOW)) return found;
    return static_cast<void*>(nullptr);
  }();
  return library;
}

inline void* cblas_function(const std::string& name) {
  void* function = symbol_in(cblas_library(), "cblas_" + name);
  if (!function) not_modelled("hipBLAS without a CBLAS library; install OpenBLAS, or name one in HIPPORT_BLAS");
  return function;
}

// CBLAS takes a complex number by its address.
template <class T>
auto passed(const T& value) { return value; }
template <class T>
auto passed(const std::complex<T>& value) { return &value; }

template <class Result = void, class... Arguments>
Result cblas(const std::string& name, const Arguments&... arguments) {
  return reinterpret_cast<Result (*)(decltype(passed(arguments))...)>(cblas_function(name))(passed(arguments)...);
}

template <class T>
std::string typed(const char* name) { return kLetter<T> + std::string(name); }

// Programs often ignore the status.
inline Status refused(const char* call, Status status, const char* reason) {
  ApiLock lock;
  warn("blas-failed", format("hipBLAS refuses a call of %s: %s", call, reason));
  return status;
}

#define SIM_REQUIRE(call, condition) \
  if (!(condition)) return refused(call, HIPBLAS_STATUS_INVALID_VALUE, "it needs " #condition)
#define SIM_REQUIRE_ENUM(call, value, first, last) \
  if (value < first || value > last) return refused(call, HIPBLAS_STATUS_INVALID_ENUM, #value " is out of range")
#define SIM_REQUIRE_OPERATION(call, value) SIM_REQUIRE_ENUM(call, value, HIPBLAS_OP_N, HIPBLAS_OP_C)
#define SIM_REQUIRE_HANDLE(call) \
  if (!handle) return refused(call, HIPBLAS_STATUS_NOT_INITIALIZED, "the handle is null")

// Stops the run where the library's kernel would leave device memory. An operand that is not const counts as written.
template <class T>
T* on_device(const char* call, const char* operand, T* address, size_t count) {
  const Region* region = region_at(address);
  if (count && !(region && region->holds(address, count * sizeof(T))))
    stop(kBadAddress, "bad-address",
         format("%s needs %zu bytes of device memory for %s, which %s", call, count * sizeof(T), operand,
                !region ? "is not device memory" : region->freed_size ? "has been freed" : "has fewer"));
  if constexpr (!std::is_const_v<T>) note_written(address, count * sizeof(T));
  return address;
}

template <class T>
T* matrix(const char* call, const char* operand, T* address, int rows, int columns, int leading) {
  return on_device(call, operand, address, rows && columns ? size_t(columns - 1) * leading + rows : 0);
}

template <class T>
T* vector(const char* call, const char* operand, T* address, int length, int step) {
  return matrix(call, operand, address, 1, length, std::abs(step));
}

// One on the host is read at the call, and one on the device when the work is done.
template <class T>
struct Scalar {
  Scalar(const Handle* handle, const T* given)
      : address(handle->pointer_mode == HIPBLAS_POINTER_MODE_DEVICE ? given : nullptr), value(address ? T() : *given) {}
  T operator()(const char* call) const { return address ? *on_device(call, "a scalar", address, 1) : value; }
  const T* address;
  T value;
};

template <class Work>
Status enqueue(const Handle* handle, Work work) {
  const auto run = [=] { return write_to_journal("library", ""), work(), hipSuccess; };
  return issue(handle->stream, {hipGraphNodeTypeKernel, run}) ? HIPBLAS_STATUS_INTERNAL_ERROR : HIPBLAS_STATUS_SUCCESS;
}

}  // namespace sim::blas

// By symbol, since hipBLAS's versions declare these with different types, and rename some by macros.
#define SIM_EXPORT(name, ...)                                                                     \
  extern "C" void* sim_find_##name() { return reinterpret_cast<void*>(&sim::blas::__VA_ARGS__); } \
  void sim_export_##name() __asm__("hipblas" #name) __attribute__((ifunc("sim_find_" #name)));
// Before ROCm 7, the forms with cuBLAS's types have a suffix.
#define SIM_EXPORT_COMPLEX(name, ...) SIM_EXPORT(name, __VA_ARGS__) SIM_EXPORT(name##_v2, __VA_ARGS__)
#define SIM_EXPORT_REALS(name, function) SIM_EXPORT(S##name, function<float>) SIM_EXPORT(D##name, function<double>)
#define SIM_EXPORT_ALL(name, function)                         \
  SIM_EXPORT_REALS(name, function)                             \
  SIM_EXPORT_COMPLEX(C##name, function<sim::blas::Complex>) \
  SIM_EXPORT_COMPLEX(Z##name, function<sim::blas::DoubleComplex>)
