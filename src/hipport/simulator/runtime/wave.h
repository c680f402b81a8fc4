// Runs the lanes of a wavefront in lock-step. Each lane is a fiber.
#pragma once

#include "machine.h"

extern "C" void sim_switch_stack(void** save, void* load);

// For a function that device code calls, and that waits. It returns into another fiber than the one that called last,
// which the processor predicts for a jump but not for a return.
#define SIM_WAITS __attribute__((function_return("thunk-extern"), flatten))

namespace sim {

constexpr int kStepsPerTurn = 2000;

inline thread_local u64 exec_mask;        // the lanes that run in this step
inline thread_local const u64* operands;  // what they offered
inline thread_local u64 lanes_yet_to_run;
inline thread_local void* scheduler_stack_pointer;

void start_lane(Lane& lane);
// Returns when the wave is done, waits at a barrier or has had its turn, with the number of its steps.
int run_wave(Wave& wave);

inline void suspend_lane(u64 position) {
  Lane* suspended = current_lane;
  current_wave->positions[suspended->index] = position;
  if (!lanes_yet_to_run) return sim_switch_stack(&suspended->stack_pointer, scheduler_stack_pointer);
  current_lane = &current_wave->lanes[__builtin_ctzll(lanes_yet_to_run)];
  lanes_yet_to_run &= lanes_yet_to_run - 1;
  sim_switch_stack(&suspended->stack_pointer, current_lane->stack_pointer);
}

// Lanes in deeper calls count as behind.
inline u64 position_at(const Site* site) { return u64(0x7ffe - current_lane->depth) << 48 | uintptr_t(site); }

// Waits until no lane is further behind.
inline void wait_at(const Site* site, Wave::Wait purpose = Wave::kForItsTurn) {
  current_lane->site = site;
  suspend_lane(position_at(site) | purpose);
}

// Waits at the lane's site, for an operation that synchronises the wavefront.
inline void converge() { wait_at(current_lane->site, Wave::kToSynchronise); }

}  // namespace sim
