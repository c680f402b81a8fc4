// Apart from the runtime's other sources, since a static program cannot open a library.
#include <dlfcn.h>
#include <unistd.h>

#include "report.h"

extern "C" void __sim_open_module(const char* path) {
  if (!dlopen(path, RTLD_NOW)) sim::not_modelled(sim::format("this module: %s", dlerror()));
  unlink(path);
}
