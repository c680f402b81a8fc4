#include "journal.h"

#include <cxxabi.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "report.h"

namespace sim {
namespace {

struct LaunchedKernels : std::set<const Symbol*> {};

// Without this, a program left by an earlier build would run with the other GPU's wavefront.
__attribute__((constructor(101))) void require_the_named_gpu() {
  const char* named = getenv("HIPPORT_SIMULATE_ARCH");
  if (named && strcmp(named, __sim_architecture))
    stop(kNotModelled, "other-gpu",
         format("this program was built for a simulated %s, not %s; clean its build", __sim_architecture, named));
  write_to_journal("start", "");
}

// A static kernel's name may end in a hash of its file's path.
std::string plain_name(const char* symbol) {
  const std::string name(symbol, strcspn(symbol, "."));
  char* plain = name.rfind("_Z", 0) == 0 ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr;
  const std::string result = plain ? plain : name;
  return free(plain), result;
}

}  // namespace

// Each line is one write, since many programs may share the file and any may end without warning.
void write_to_journal(const char* kind, std::string text) {
  static const char* path = getenv("HIPPORT_SIMULATE_JOURNAL");
  const int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
  if (file < 0) return;
  std::replace(text.begin(), text.end(), '\n', ' ');
  const std::string line = std::string(kind) + ' ' + text + '\n';
  write(file, line.data(), line.size());
  close(file);
}

void note_launch(const Symbol& kernel) {
  write_to_journal("launch", forever<LaunchedKernels>().insert(&kernel).second ? plain_name(kernel.name) : "");
}

}  // namespace sim
