#include "wave.h"

#include <algorithm>
#include <utility>

#include "races.h"
#include "report.h"

// Ends with a jump, since the processor would mispredict a return into another fiber.
asm(R"(
  .pushsection .text
sim_switch_stack:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  pop %rax
  jmp *%rax
__x86_return_thunk:
  pop %r11
  jmp *%r11
  .popsection
)");

namespace sim {
namespace {

constexpr u32 kLapsPerStep = 32;
constexpr int kSavedRegisters = 6;

// The lowest position, and the lanes at it. Those that the wavefront lacks count as exited.
std::pair<u64, u64> furthest_behind(const Wave& wave) {
  using Four = int64_t __attribute__((ext_vector_type(4)));
  using Signs = double __attribute__((vector_size(32)));
  const Four* positions = reinterpret_cast<const Four*>(wave.positions);
  const int count = (wave.lane_count + 3) / 4;
  Four least = positions[0];
  for (int i = 1; i < count; i++) least = __builtin_elementwise_min(least, positions[i]);
  const int64_t lowest = __builtin_reduce_min(least);
  u64 mask = 0;
  for (int i = count; i-- > 0;) mask = mask << 4 | __builtin_ia32_movmskpd256(__builtin_bit_cast(Signs, positions[i] == lowest));
  return {lowest, mask};
}

// A kernel ends in __sim_exit.
void lane_main() { reinterpret_cast<void (*)(void**)>(current_launch->kernel->address)(current_launch->arguments); }

}  // namespace

void start_lane(Lane& lane) {
  // Staggered, or the tops of all stacks would compete for one set of the cache.
  void** top = reinterpret_cast<void**>(lane.stack + kStackSize - lane.index * 64);
  top[-2] = reinterpret_cast<void*>(lane_main);
  lane.stack_pointer = top - 2 - kSavedRegisters;
  lane.site = nullptr;
  lane.depth = lane.laps = 0;
}

int run_wave(Wave& wave) {
  u64 offered[64];
  current_wave = &wave, operands = offered;
  int step = 0;
  for (; step < kStepsPerTurn && wave.state == Wave::kRunnable; step++) {
    const auto [lowest, mask] = furthest_behind(wave);
    if (lowest == Wave::kExited) {
      wave.state = Wave::kDone;
      break;
    }
    // A barrier counts wavefronts, not lanes.
    if (lowest & Wave::kForTheBlock && !std::exchange(wave.may_pass_barrier, false)) {
      wave.state = Wave::kAtBarrier;
      break;
    }
    if (lowest & Wave::kToSynchronise) {
      wave.synchronised_at = current_block->tick();
      memcpy(offered, wave.offers, sizeof offered);
    }
    exec_mask = mask;
    lanes_yet_to_run = mask & (mask - 1);
    current_lane = &wave.lanes[__builtin_ctzll(mask)];
    sim_switch_stack(&scheduler_stack_pointer, current_lane->stack_pointer);
    if (!current_block->racing_writes.empty()) judge_racing_writes();
  }
  return step;
}

}  // namespace sim

// The calls that instrument.py inserts.
extern "C" {
using namespace sim;

void __sim_at(Site* site) { current_lane->site = site; }

void __sim_step(Site* site) { wait_at(site); }
void __sim_exit() { suspend_lane(Wave::kExited); }

// At the head of a loop in which lanes cannot observe each other. One that never ends must still let others run.
void __sim_lap(Site* site) {
  if (current_wave->positions[current_lane->index] == position_at(site) && ++current_lane->laps < kLapsPerStep) return;
  current_lane->laps = 0;
  wait_at(site);
}

SIM_WAITS void __sim_enter(Site* site) {
  wait_at(site);
  if (current_lane->depth < kRecordedCalls) current_lane->calls[current_lane->depth] = site;
  current_lane->depth++;
}

void __sim_unreachable(Site* site) {
  __sim_at(site);
  stop(kTrap, "unreachable",
       "the kernel does something undefined that the optimiser took as impossible; look for a function that ends "
       "without returning its value");
}

void __sim_leave() { current_lane->depth--; }
void __sim_copy_argument(void* to, const void* from, u64 length) { memcpy(to, from, length); }

SIM_WAITS void __sim_fence(Site* site) {
  wait_at(site, Wave::kToSynchronise);
  current_wave->fenced_at = current_wave->synchronised_at;
}

void __sim_s_barrier() { wait_at(current_lane->site, Wave::kForTheBlock); }
// The lanes go on to their next site, and touch no memory before it.
void __sim_grid_sync() { current_wave->state = Wave::kAtGridBarrier; }
void __sim_wave_barrier() { converge(); }
void __sim_s_waitcnt(u32) {}
void __sim_s_sleep(u32) {}
void __sim_s_setprio(u32) {}
void __sim_sched_barrier(u32) {}
}
