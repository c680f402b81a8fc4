// Status codes.
#include <utility>

#include "api.h"
#include "report.h"

namespace sim {
namespace {

struct ErrorText {
  const char *name, *description;
};

// The errors that the simulator gives, and those that programs and libraries commonly make up themselves.
ErrorText text_of(hipError_t error) {
  switch (error) {
#define SIM_ERROR(name, description) \
  case name: return {#name, description};
    SIM_ERROR(hipSuccess, "no error")
    SIM_ERROR(hipErrorGraphExecUpdateFailure, "the graph cannot be updated in this way")
    SIM_ERROR(hipErrorHostMemoryAlreadyRegistered, "the host memory is already registered")
    SIM_ERROR(hipErrorHostMemoryNotRegistered, "the host memory is not registered")
    SIM_ERROR(hipErrorIllegalState, "the operation is not allowed in the present state")
    SIM_ERROR(hipErrorInvalidConfiguration, "invalid configuration argument")
    SIM_ERROR(hipErrorInvalidDevice, "invalid device ordinal")
    SIM_ERROR(hipErrorInvalidDevicePointer, "invalid device pointer")
    SIM_ERROR(hipErrorInvalidHandle, "invalid resource handle")
    SIM_ERROR(hipErrorInvalidPitchValue, "invalid pitch argument")
    SIM_ERROR(hipErrorInvalidSymbol, "invalid device symbol")
    SIM_ERROR(hipErrorInvalidValue, "invalid argument")
    SIM_ERROR(hipErrorLaunchFailure, "unspecified launch failure")
    SIM_ERROR(hipErrorMissingConfiguration, "the kernel was called without a configuration")
    SIM_ERROR(hipErrorNoDevice, "there is no device")
    SIM_ERROR(hipErrorNotReady, "device not ready")
    SIM_ERROR(hipErrorNotSupported, "operation not supported")
    SIM_ERROR(hipErrorOutOfMemory, "out of memory")
    SIM_ERROR(hipErrorUnknown, "unknown error")
    SIM_ERROR(hipErrorUnsupportedLimit, "the limit is not supported")
#undef SIM_ERROR
    default: not_modelled(format("the name and text of error %d", int(error)));
  }
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

hipError_t hipPeekAtLastError() { return last_error; }
hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
hipError_t hipExtGetLastError() { return hipGetLastError(); }
const char* hipGetErrorName(hipError_t error) { return text_of(error).name; }
const char* hipGetErrorString(hipError_t error) { return text_of(error).description; }
}
