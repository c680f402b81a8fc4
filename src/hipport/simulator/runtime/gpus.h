// What each GPU says of itself. The figures are from AMD's data sheets, for one product of each architecture.
#pragma once

#include "machine.h"

namespace sim {

struct Gpu {
  const char *architecture, *product;  // the first may be a family's prefix
  int multiprocessors;                 // HIP counts pairs of compute units on 32-lane GPUs
  int memory_gib, clock_mhz, memory_clock_mhz, bus_bits, l2_mib, wall_clock_mhz, dies;
  bool has_textures;
};

inline const Gpu& named_gpu() {
  static constexpr Gpu kGpus[] = {
      {"gfx908", "Instinct MI100", 120, 32, 1502, 1200, 4096, 8, 25, 1, true},
      {"gfx94", "Instinct MI300X", 304, 192, 2100, 1300, 8192, 4, 100, 8, false},
      {"gfx95", "Instinct MI355X", 256, 288, 2400, 2000, 8192, 4, 100, 8, false},
      {"gfx10", "Radeon RX 6900 XT", 40, 16, 2250, 1000, 256, 4, 100, 1, true},
      {"gfx11", "Radeon RX 7900 XTX", 48, 24, 2500, 1250, 384, 6, 100, 1, true},
      {"gfx1", "Radeon RX 9070 XT", 32, 16, 2970, 1258, 256, 8, 100, 1, true},
      {"", "Instinct MI210", 104, 64, 1700, 1600, 4096, 8, 25, 1, true}};
  const Gpu* gpu = kGpus;
  while (strncmp(__sim_architecture, gpu->architecture, strlen(gpu->architecture))) gpu++;
  return *gpu;
}

inline size_t claimed_memory() { return size_t(named_gpu().memory_gib) << 30; }

// The named GPU's, unless the user asks for another number or the program has a barrier for a whole grid.
int multiprocessors();

}  // namespace sim
