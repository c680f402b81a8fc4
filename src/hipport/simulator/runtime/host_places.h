// Source lines of the host's code, from its debug information.
#pragma once

#include <string>

namespace sim {

// The return addresses of the calls that led here, innermost first.
void record_callers(void** callers, size_t count);
// The first of them in the user's own source, as "file:line". Empty without debug information or addr2line.
std::string place_of_callers(void* const* callers, size_t count);

}  // namespace sim
