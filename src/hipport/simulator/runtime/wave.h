// Runs the lanes of a wavefront in lock-step. Each lane is a fiber.
#pragma once

#include "machine.h"

extern "C" void sim_switch_stack(void** save, void* load);

namespace sim {

inline u64 exec_mask;     // the lanes that run in this step
inline u64 operands[64];  // what they offered
inline u64 lanes_yet_to_run;
inline void* scheduler_stack_pointer;

void start_lane(Lane& lane);
// Returns when the wave is done, waits at a barrier or has had its turn.
void run_wave(Wave& wave);

inline void suspend_lane(u64 position) {
  Lane* suspended = current_lane;
  current_wave->positions[suspended->index] = position;
  if (!lanes_yet_to_run) return sim_switch_stack(&suspended->stack_pointer, scheduler_stack_pointer);
  current_lane = &current_wave->lanes[__builtin_ctzll(lanes_yet_to_run)];
  lanes_yet_to_run &= lanes_yet_to_run - 1;
  sim_switch_stack(&suspended->stack_pointer, current_lane->stack_pointer);
}

// Waits at the lane's site until no lane is further behind. Lanes in deeper calls count as behind.
inline void converge() { suspend_lane(u64(0x7fff - current_lane->depth) << 48 | uintptr_t(current_lane->site)); }

}  // namespace sim
