#include "report.h"

#include <cxxabi.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <string_view>

#include "block_queue.h"
#include "journal.h"

namespace sim {
namespace {

constexpr size_t kLongestKernelName = 160;
constexpr size_t kSignalStackSize = 256 << 10;

thread_local bool launches_kernels;

struct Warned : std::set<std::pair<const void*, std::string_view>> {
  std::mutex mutex;
};

int number_from_environment(const char* name) {
  const char* text = getenv(name);
  return text ? atoi(text) : 0;
}

int most_jobs() {
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
  const int wanted = number_from_environment("HIPPORT_JOBS");
  return wanted > 0 ? wanted : cores;
}

std::string kernel_name() {
  const char* mangled = current_launch->kernel->name;
  // A plain name such as `f` would be read as a type.
  char* plain = strncmp(mangled, "_Z", 2) == 0 ? abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr) : nullptr;
  std::string name = plain ? plain : mangled;
  free(plain);
  return name.size() > kLongestKernelName ? name.substr(0, kLongestKernelName) + "..." : name;
}

void print(const char* severity, const char* kind, const std::string& message) {
  fflush(stdout);
  const char* place = current_lane ? place_of(*current_lane) : "hipport";
  fprintf(stderr, "%s: %s %s %s\n", place, severity, kind, message.c_str());
  write_to_journal(severity, format("%s: %s %s %s", place, severity, kind, message.c_str()));
  if (!current_launch) return;
  fprintf(stderr, "  in kernel %s on %s", kernel_name().c_str(), __sim_architecture);
  if (current_lane) {
    const Triple &block = current_block->index, &thread = current_lane->thread;
    fprintf(stderr, ", block (%u,%u,%u), thread (%u,%u,%u)", block[0], block[1], block[2], thread[0], thread[1],
            thread[2]);
  }
  fputc('\n', stderr);
}

const void* warning_place() {
  if (current_lane) return place_of(*current_lane);
  return current_launch ? current_launch->kernel : nullptr;
}

// The handlers call functions that are not safe in one. The process ends either way, and `hipport run`
// kills it if it hangs.
void on_fault(int number, siginfo_t* fault, void*) {
  if (!current_lane || !launches_kernels) {
    fflush(stdout);
    signal(number, SIG_DFL);
    raise(number);
    return;
  }
  if (number == SIGFPE) not_modelled("an integer division by zero, or one that overflows");
  const char* address = static_cast<const char*>(fault->si_addr);
  const char* stack_in_use = current_lane->stack + kStackSize / 2;
  if (address < stack_in_use && address >= current_lane->stack - kStackSize)
    not_modelled(format("a thread with more than %zu KiB of stack", kStackSize >> 10));
  stop(kBadAddress, "bad-address", format("the kernel crashed at or after this place, on address %p", fault->si_addr));
}

void on_alarm(int) {
  stop(kTimeLimit, "time-limit",
       format("still running %s after the time limit; use a smaller input, or raise --timeout",
              current_launch ? "here" : "host code"));
}

__attribute__((constructor(101))) void watch_the_process() {
  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigaction(number, &action, nullptr);
  if (int seconds = number_from_environment("HIPPORT_RUN_TIMEOUT")) {
    signal(SIGALRM, on_alarm);
    alarm(seconds);
  }
}

}  // namespace

Options::Options()
    : strict(number_from_environment("HIPPORT_RUN_STRICT")),
      reverse_waves(number_from_environment("HIPPORT_RUN_REVERSE_WAVES")),
      sanitize(!number_from_environment("HIPPORT_RUN_NO_SANITIZE")),
      fresh_byte(number_from_environment("HIPPORT_RUN_ZERO_FILL") ? 0 : 0xAB),
      jobs(most_jobs()) {}

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char* text = nullptr;
  const int length = vasprintf(&text, pattern, arguments);
  va_end(arguments);
  if (length < 0) return {};
  std::string result(text, length);
  free(text);
  return result;
}

const char* place_of(const Lane& lane) {
  if (lane.site && lane.site->flags & Site::kOwnSource) return lane.site->place;
  for (int depth = std::min<int>(lane.depth, kRecordedCalls); depth-- > 0;)
    if (lane.calls[depth]->flags & Site::kOwnSource) return lane.calls[depth]->place;
  return lane.site && lane.site->place ? lane.site->place : "hipport";
}

void stop(ExitCode code, const char* kind, const std::string& message) {
  if (code != kTimeLimit) await_earlier_blocks();
  print("error", kind, message);
  _exit(code);
}

void not_modelled(const std::string& what) {
  stop(kNotModelled, "not-modelled", "the simulator does not model " + what);
}

bool has_warned_here(const char* kind) {
  std::lock_guard lock(forever<Warned>().mutex);
  return forever<Warned>().count({warning_place(), kind});
}

void warn(const char* kind, const std::string& message, const char* other_place) {
  if (forever<Options>().strict) stop(kStrictWarning, kind, message);
  await_earlier_blocks();
  std::lock_guard lock(forever<Warned>().mutex);
  if (!forever<Warned>().insert({warning_place(), kind}).second) return;
  if (other_place) forever<Warned>().insert({other_place, kind});
  print("warning", kind, message);
}

void prepare_thread_for_faults() {
  if (launches_kernels) return;
  launches_kernels = true;
  const stack_t stack = {malloc(kSignalStackSize), 0, kSignalStackSize};
  sigaltstack(&stack, nullptr);
}

void release_signal_stack() {
  stack_t none = {nullptr, SS_DISABLE, 0}, used;
  sigaltstack(&none, &used);
  free(used.ss_sp);
}

}  // namespace sim

extern "C" {
void __sim_not_modelled(const char* what) { sim::not_modelled(what); }
void __sim_trap() { sim::stop(sim::kTrap, "trap", "the kernel trapped"); }
void __sim_debugtrap() { __sim_trap(); }
}
