// Proves that a kernel cannot go on: its lanes and all memory that they write are back in an earlier state.
#pragma once

#include <list>
#include <set>

#include "machine.h"

namespace sim {

// What is known of the blocks that one thread runs.
struct Watch {
  static constexpr u64 kRoundsBetweenSamples = 8;
  u64 rounds = 0;
  u64 first_watched_round = kRoundsBetweenSamples;
  // Brent's cycle detection: one state is remembered, for twice as long each time.
  u64 remembered = 0, samples_left = 0, patience = 1;
  std::set<std::pair<const void*, u32>> writes;
  // Since the remembered state.
  bool reads_host_memory = false, reads_device_memory = false;
};

inline thread_local Watch* current_watch;
inline thread_local bool is_watching_writes;

void note_write(const void* address, u32 length);
void note_read(const Region& region);
// Call when a block starts or ends, or memory is freed.
void note_progress();
// Call after each round in which every wave has had a turn.
bool is_going_in_circles(const std::list<Block>& resident);
[[noreturn]] void report_deadlock(std::list<Block>& resident, u64 blocks_not_started);

}  // namespace sim
