// What the parts of the model of hipBLAS share.
#pragma once

#include <hip/hip_version.h>
#include <hipblas-common/hipblas-common.h>

#include "dense.h"

namespace sim::library {

constexpr Status kInvalidEnum = HIPBLAS_STATUS_INVALID_ENUM, kNotSupported = HIPBLAS_STATUS_NOT_SUPPORTED;

struct Handle {
  hipStream_t stream = nullptr;
  int scalars_on_device = 0, math_mode = 0, atomics_allowed = 1;

  template <class T>
  Scalar<T> scalar(const T* given) const { return {bool(scalars_on_device), given}; }
  Status enqueue(std::function<void()> work) const {
    return library::enqueue(stream, std::move(work)) ? kSuccess : HIPBLAS_STATUS_INTERNAL_ERROR;
  }
  // For work whose result goes where the pointer mode says.
  Status enqueue_for_result(std::function<void()> work) const {
    return scalars_on_device ? enqueue(std::move(work)) : (run_now(stream, std::move(work)), kSuccess);
  }
};

// A batch is a device array of pointers, or operands at a fixed distance.
struct Operand {
  const void* address;
  int leading;
  int64_t stride = 0;
  bool is_listed = false;

  template <class T>
  T* at(const char* name, int index, int rows, int columns) const {
    return matrix(name, is_listed ? listed((T* const*)address, index) : (T*)address + index * stride, rows, columns, std::abs(leading));
  }
};

}  // namespace sim::library
