// All that the models of the math libraries ask of the simulator. shared_library/math_libraries.cpp has it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <string>

namespace sim::library {

// Stops the run unless the bytes are device memory. An operand that the call writes is an output.
void require_device_memory(const char* operand, const void* address, size_t bytes, bool is_output);
// Runs the work now, or adds it to the graph that the stream is capturing. False if the stream refuses it.
bool enqueue(hipStream_t stream, std::function<void()> work);
// For work whose result the host reads at once, which no graph can hold.
void run_now(hipStream_t stream, std::function<void()> work);
// Warns, since programs often ignore the status, and returns that.
int refused(int status, const char* reason);

// Each of these puts the name of the call in its message.
[[noreturn]] void stop_at_bad_address(const std::string& fault);
[[noreturn]] void stop_at_unmodelled(const std::string& form);
[[noreturn]] void stop_for_lack_of(const std::string& cpu_library);

}  // namespace sim::library
