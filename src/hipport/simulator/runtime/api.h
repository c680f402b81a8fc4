// What the parts of the HIP host API share. All work is done at once, in the order in which it is issued.
#pragma once

#include <hip/hip_runtime_api.h>

#include <mutex>
#include <string>

#include "machine.h"

namespace sim {

// Held by every call that touches the device.
struct ApiLock : std::lock_guard<std::recursive_mutex> {
  ApiLock() : lock_guard(forever<std::recursive_mutex>()) {}
};

inline thread_local hipError_t last_error = hipSuccess;

inline hipError_t fail(hipError_t error) { return last_error = error; }

template <class T, class Value>
hipError_t answer(T* destination, Value value) {
  if (!destination) return fail(hipErrorInvalidValue);
  *destination = value;
  return hipSuccess;
}

// The device's side of a kernel or variable, by the address that stands for it on the host. Null if unknown.
const Symbol* device_symbol(const void* host_address);
// By its name in the module with that id, or in any of the program's own if the id is empty. Null if unknown.
const Symbol* module_symbol(const std::string& id, const char* name);

}  // namespace sim
