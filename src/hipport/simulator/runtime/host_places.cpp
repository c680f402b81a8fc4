#include "host_places.h"

#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include <filesystem>
#include <sstream>

#include "report.h"

namespace sim {
namespace {

struct CodeAddress {
  uintptr_t address;  // in `file`, once that is known
  std::string file;
};

CodeAddress in_its_file(void* return_address) {
  CodeAddress code{uintptr_t(return_address) - 1, ""};
  const auto look_in = [](dl_phdr_info* object, size_t, void* data) -> int {
    CodeAddress& code = *static_cast<CodeAddress*>(data);
    for (const auto* each = object->dlpi_phdr; each < object->dlpi_phdr + object->dlpi_phnum; each++) {
      if (each->p_type != PT_LOAD || code.address - object->dlpi_addr - each->p_vaddr >= each->p_memsz) continue;
      code = {code.address - object->dlpi_addr, *object->dlpi_name ? object->dlpi_name : format("/proc/%d/exe", getpid())};
      return true;
    }
    return false;
  };
  dl_iterate_phdr(look_in, &code);
  return code;
}

// The place of the address, and of each call that it was inlined at, a line each.
std::string ask_addr2line(const CodeAddress& code) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return "";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const std::string address = format("%#lx", code.address);
  const char* arguments[] = {"addr2line", "-i", "-e", code.file.c_str(), address.c_str(), nullptr};
  pid_t child;
  const bool started = !posix_spawnp(&child, arguments[0], &actions, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::string answer;
  char part[1024];
  for (ssize_t size; (size = read(ends[0], part, sizeof part)) > 0;) answer.append(part, size);
  close(ends[0]);
  if (started) waitpid(child, nullptr, 0);
  return answer;
}

bool is_own_place(const std::string& place) {
  for (const char* foreign : {"?", "/usr/include/", "/include/hip/", "/include/c++/", "/thrust/", "/hip_compat/"})
    if (place.find(foreign) != place.npos) return false;
  return true;
}

}  // namespace

__attribute__((noinline)) void record_callers(void** callers, size_t count) {
  struct Rest {
    void **next, **end;
  } rest{callers, callers + count};
  const auto record = [](_Unwind_Context* frame, void* data) {
    Rest& rest = *static_cast<Rest*>(data);
    *rest.next++ = reinterpret_cast<void*>(_Unwind_GetIP(frame));
    return rest.next == rest.end ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(record, &rest);
}

std::string place_of_callers(void* const* callers, size_t count) {
  std::error_code ignored;
  const std::string here = std::filesystem::current_path(ignored).string() + "/";
  for (void* const* each = callers; each < callers + count && *each; each++) {
    std::istringstream places(ask_addr2line(in_its_file(*each)));
    for (std::string place; std::getline(places, place);) {
      if (!is_own_place(place)) continue;
      place = std::filesystem::path(place.substr(0, place.find(" (discriminator"))).lexically_normal();
      return place.compare(0, here.size(), here) ? place : place.substr(here.size());
    }
  }
  return "";
}

}  // namespace sim
