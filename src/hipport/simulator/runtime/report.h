// Tells the user what went wrong, and where.
#pragma once

#include <string>

#include "machine.h"

namespace sim {

// docs/verifying.md lists these.
enum ExitCode {
  kStrictWarning = 122,
  kDeadlock = 123,
  kTimeLimit = 124,
  kNotModelled = 125,
  kTrap = 134,
  kBadAddress = 139
};

// The options of `hipport run`, which arrive in the environment.
struct Options {
  Options();
  bool strict, reverse_waves, sanitize;
  unsigned char fresh_byte;  // what new memory holds
  int jobs;                  // the most threads that run blocks
};

std::string format(const char* pattern, ...) __attribute__((format(printf, 1, 2)));
// The innermost place in the user's own source that `lane` has reached.
const char* place_of(const Lane& lane);
[[noreturn]] void stop(ExitCode code, const char* kind, const std::string& message);
[[noreturn]] void not_modelled(const std::string& what);
// Says it once for each place, and goes on unless the run is strict.
// It counts as said for `other_place` too.
void warn(const char* kind, const std::string& message, const char* other_place = nullptr);
bool has_warned_here(const char* kind);
// Lets this thread report a crash even when a lane has overrun its stack.
void prepare_thread_for_faults();
// Call before a thread that was prepared ends.
void release_signal_stack();

}  // namespace sim
