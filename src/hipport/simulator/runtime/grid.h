// Runs the blocks of a launch.
#pragma once

#include "machine.h"

namespace sim {

void run_grid(const Launch& launch);

}  // namespace sim
