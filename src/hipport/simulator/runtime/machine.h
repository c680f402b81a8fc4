// The modelled device, and what is running on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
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
  u32 number;  // in the block
  u32 laps;    // of loops, since it last let other lanes run in one
  Triple thread;
  const Site* calls[kRecordedCalls];
};

// A time for each wavefront of a block.
using WaveTimes = std::array<u64, kMostThreadsPerBlock / 32>;

struct Wave {
  enum State { kRunnable, kAtBarrier, kAtGridBarrier, kDone };
  // The low bits of a position, beside the address of its site.
  enum Wait : u64 { kForItsTurn = 0, kToSynchronise = 1, kForTheBlock = 2 };
  static constexpr u64 kExited = INT64_MAX;
  alignas(32) u64 positions[64];  // the lanes at the lowest position run next, together
  u64 offers[64];                 // each lane's operand of the cross-lane operation that it waits at
  Lane* lanes;
  int lane_count;
  State state;
  bool may_pass_barrier;
  u64 synchronised_at, fenced_at, releases_seen;
  WaveTimes acquired;  // the other wavefronts' accesses before these times are ordered before its own
};

// An access to a word of shared memory. Its stamp is the time, and in the low bits the thread and the bytes.
struct Touch {
  static constexpr u64 kBytes = 15, kThreadShift = 5, kTick = 1 << 16;
  static constexpr u64 kAgreed = 16;  // another thread wrote the same value
  u64 stamp;
  const Site* site;
};

struct WordHistory {
  Touch write, reads[2];
};

struct RacingWrite {
  const Region* region;
  WordHistory* word;
  const char* contents;
  u32 before;
  Lane* lane;
  Touch earlier;
};

// A block's copy of a shared variable.
struct SharedCopy {
  u64 block_serial = 0;  // of the last block that touched it
  std::unique_ptr<char[]> contents;
  std::unique_ptr<WordHistory[]> history;  // null if the checks are off
};

// One block after another uses this, and the clock runs on, so that nothing has to be cleared between them.
struct Block {
  Triple index;
  u64 serial;  // unique in the process
  std::vector<Lane> lanes;
  std::vector<Wave> waves;
  std::vector<SharedCopy> shared;  // by the slots of their regions
  size_t static_shared_in_use;
  u64 clock, started_at, barrier_at, releases;
  WaveTimes released;
  std::vector<RacingWrite> racing_writes;

  u64 tick() { return clock += Touch::kTick; }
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
// The runtime's thread-local variables must stay small: a library that Python loads has about 1 KiB for quick ones.
inline thread_local Block* current_block;
inline thread_local Wave* current_wave;
inline thread_local Lane* current_lane;

inline u64 clock_ticks;

// Made on first use and never destroyed: a program's own constructors and destructors call HIP.
template <class T>
T& forever() {
  static T& instance = *new T;
  return instance;
}

}  // namespace sim
