// The modelled device, and what is running on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

#include "module.h"

namespace sim {

// What the device claims where a whole grid must be resident.
constexpr int kComputeUnits = 4;
constexpr int kThreadsPerComputeUnit = 2048;
constexpr int kMostThreadsPerBlock = 1024;
constexpr int kMostResidentThreads = 16384;
constexpr size_t kDeviceMemory = size_t(4) << 30;
constexpr size_t kLargestSharedMemory = 160 << 10;
constexpr size_t kStackSize = 1 << 20;
constexpr int kRecordedCalls = 8;

inline size_t shared_memory_limit() {
  return strncmp(__sim_architecture, "gfx950", 6) == 0 ? kLargestSharedMemory : 64 << 10;
}

using Triple = std::array<u32, 3>;

inline u64 volume(Triple size) { return u64(size[0]) * size[1] * size[2]; }

struct Lane {
  void* stack_pointer;
  char* stack;  // its lowest address
  const Site* site;
  u32 index;  // in the wavefront
  u32 depth;  // of calls
  Triple thread;
  const Site* calls[kRecordedCalls];
};

struct Wave {
  enum State { kRunnable, kAtBarrier, kAtGridBarrier, kDone };
  static constexpr u64 kExited = ~u64(0);
  u64 positions[64];  // the lanes at the lowest position run next, together
  u64 offers[64];     // each lane's operand of the cross-lane operation that it waits at
  Lane* lanes;
  int lane_count;
  State state;
};

struct SharedVariable {
  Region* region;
  std::vector<char> parked;  // its contents while another block runs
};

struct Block {
  Triple index;
  u64 serial;  // unique in the process
  std::vector<Lane> lanes;
  std::vector<Wave> waves;
  std::vector<SharedVariable> shared;  // those that it has touched
};

struct Launch {
  const Symbol* kernel;
  void** arguments;
  Triple grid, block;
  size_t dynamic_shared;
  bool cooperative;
  bool may_overlap;  // with other kernels, on a GPU
};

// Null outside device code. One kernel runs at a time, under the API's lock.
inline const Launch* current_launch;
inline Block* current_block;
inline Wave* current_wave;
inline Lane* current_lane;

inline u64 clock_ticks;

// Made on first use and never destroyed: a program's own constructors and destructors call HIP.
template <class T>
T& forever() {
  static T& instance = *new T;
  return instance;
}

}  // namespace sim
