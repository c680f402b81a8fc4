// Asks hipport to compile for the running program. loading.py answers.
#pragma once

#include <string>
#include <vector>

namespace sim {

using Texts = std::vector<std::string>;

// Stops the run if there is no answer.
Texts ask_hipport(const Texts& request);

}  // namespace sim

// The command that answers, where the simulator is a shared library. Elsewhere HIPPORT_RUN_LOADER has it.
extern "C" __attribute__((weak)) const char __sim_loader[];
// Then a module is a shared library too, which this opens.
extern "C" __attribute__((weak)) void __sim_open_module(const char* path);
