#include "wave.h"

#include <algorithm>

#include "deadlock.h"
#include "regions.h"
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
  .popsection
)");

namespace sim {
namespace {

constexpr int kStepsPerTurn = 2000;
constexpr int kSavedRegisters = 6;

void lane_main() {
  reinterpret_cast<void (*)(void**)>(current_launch->kernel->address)(current_launch->arguments);
  suspend_lane(Wave::kExited);
}

}  // namespace

void start_lane(Lane& lane) {
  // Staggered, or the tops of all stacks would compete for one set of the cache.
  void** top = reinterpret_cast<void**>(lane.stack + kStackSize - lane.index * 192);
  top[-2] = reinterpret_cast<void*>(lane_main);
  lane.stack_pointer = top - 2 - kSavedRegisters;
  lane.site = nullptr;
  lane.depth = 0;
}

void run_wave(Wave& wave) {
  current_wave = &wave;
  for (int step = 0; step < kStepsPerTurn && wave.state == Wave::kRunnable; step++) {
    u64 lowest = Wave::kExited;
    for (int i = 0; i < wave.lane_count; i++) lowest = std::min(lowest, wave.positions[i]);
    if (lowest == Wave::kExited) {
      wave.state = Wave::kDone;
      break;
    }
    u64 mask = 0;
    for (int i = 0; i < wave.lane_count; i++) mask |= u64(wave.positions[i] == lowest) << i;
    memcpy(operands, wave.offers, sizeof operands);
    exec_mask = mask;
    lanes_yet_to_run = mask & (mask - 1);
    current_lane = &wave.lanes[__builtin_ctzll(mask)];
    sim_switch_stack(&scheduler_stack_pointer, current_lane->stack_pointer);
  }
}

}  // namespace sim

// The calls that instrument.py inserts.
extern "C" {
using namespace sim;

void __sim_at(Site* site) { current_lane->site = site; }

void __sim_step(Site* site) {
  __sim_at(site);
  converge();
}

void __sim_enter(Site* site) {
  __sim_step(site);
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

void __sim_read_constant(Site* site, const void* address, u32 length) {
  __sim_at(site);
  check_access(site, address, length, Access::kRead);
}

void __sim_read(Site* site, const void* address, u32 length) {
  __sim_read_constant(site, address, length);
  if (is_watching_writes) note_read(site->last_region);
  converge();
}

void __sim_write(Site* site, const void* address, u32 length) {
  __sim_at(site);
  check_access(site, address, length, Access::kWrite);
  if (is_watching_writes) note_write(address, length);
  converge();
}

// As with a scalar, all lanes load before any stores.
void __sim_copy(Site* reading, Site* writing, void* to, const void* from, u32 length) {
  char held[256];
  const bool fits = length <= sizeof held;
  __sim_read(reading, from, length);
  if (fits) memcpy(held, from, length);
  __sim_write(writing, to, length);
  memmove(to, fits ? held : from, length);
}

// A barrier counts wavefronts, not lanes. The lanes go on to their next site, and touch no memory before it.
void __sim_s_barrier() {
  converge();
  current_wave->state = Wave::kAtBarrier;
}

void __sim_grid_sync() { current_wave->state = Wave::kAtGridBarrier; }
void __sim_wave_barrier() { converge(); }
void __sim_s_waitcnt(u32) {}
void __sim_s_sleep(u32) {}
void __sim_s_setprio(u32) {}
void __sim_sched_barrier(u32) {}
}
