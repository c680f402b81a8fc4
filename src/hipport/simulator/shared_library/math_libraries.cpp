// Leads each call of a math library to its model, which is compiled and loaded when it is first called.
#include <dlfcn.h>

#include <map>

#include "journal.h"
#include "loading.h"
#include "regions.h"
#include "runtime_services.h"
#include "streams.h"

namespace sim::library {
namespace {

thread_local const char* current_call;

using Finder = void* (*)(const char* function);
struct Models : std::map<std::string, Finder> {};

Finder loaded(const char* model) {
  void* library = dlopen(ask_hipport({"model", model})[0].c_str(), RTLD_NOW);
  if (!library) not_modelled(format("%s here: %s", current_call, dlerror()));
  return reinterpret_cast<Finder>(dlsym(library, "sim_find_function"));
}

}  // namespace

void require_device_memory(const char* operand, const void* address, size_t bytes, bool is_output) {
  if (!bytes) return;
  ApiLock lock;
  const Region* region = region_at(address);
  if (!region || !region->holds(address, bytes))
    stop_at_bad_address(format("needs %zu bytes of device memory for %s, which %s", bytes, operand,
                               !region ? "is not device memory" : region->freed_size ? "has been freed" : "has fewer"));
  if (is_output) note_written(address, bytes);
}

bool enqueue(hipStream_t stream, std::function<void()> work) {
  const auto run = [work, call = current_call] {
    return current_call = call, write_to_journal("library", ""), work(), hipSuccess;
  };
  return issue(stream, {hipGraphNodeTypeKernel, run}) == hipSuccess;
}

void run_now(hipStream_t stream, std::function<void()> work) {
  require_uncaptured(stream, format("a result of %s that goes to the host", current_call).c_str());
  enqueue(stream, std::move(work));
}

int refused(int status, const char* reason) {
  ApiLock lock;
  warn("library-failed", format("%s returns the status %d: %s", current_call, status, reason));
  return status;
}

void stop_at_bad_address(const std::string& fault) { stop(kBadAddress, "bad-address", current_call + (' ' + fault)); }
void stop_at_unmodelled(const std::string& form) { not_modelled(current_call + (' ' + form)); }
void stop_for_lack_of(const std::string& cpu_library) {
  stop(kNotModelled, "missing-library", format("to model %s, the simulator needs %s", current_call, cpu_library.c_str()));
}

}  // namespace sim::library

// Each function's stub in stand_in_rocm.py calls this, and jumps to the answer.
extern "C" void* __sim_modelled_function(const char* model, const char* name) {
  using namespace sim::library;
  sim::ApiLock lock;
  current_call = name;
  Finder& find = sim::forever<Models>()[model];
  if (!find) find = loaded(model);
  void* function = find(name);
  if (!function) sim::not_modelled(name);
  return function;
}
