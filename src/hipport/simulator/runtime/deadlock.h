// Proves that a kernel cannot go on: its lanes and all memory that they write are back in an earlier state.
#pragma once

#include <list>

#include "machine.h"

namespace sim {

inline bool is_watching_writes;

void note_write(const void* address, u32 length);
void note_read(const Region* region);
// Call when a block starts or ends, or memory is freed.
void note_progress();
// Call after each round in which every wave has had a turn.
bool is_going_in_circles(const std::list<Block>& resident);
[[noreturn]] void report_deadlock(std::list<Block>& resident, u64 blocks_not_started);

}  // namespace sim
