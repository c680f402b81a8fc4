#include "deadlock.h"

#include <algorithm>
#include <string_view>

#include "regions.h"
#include "report.h"

namespace sim {
namespace {

constexpr size_t kMostWatchedWrites = 4096;

void mix(u64& hash, const void* bytes, size_t length) {
  hash = hash * 0x9e3779b97f4a7c15 + std::hash<std::string_view>()({static_cast<const char*>(bytes), length});
}

u64 state_of(const std::list<Block>& resident) {
  u64 hash = clock_ticks;
  for (const auto& [address, length] : current_watch->writes) mix(hash, address, length);
  for (const Block& block : resident) {
    for (const Wave& wave : block.waves) {
      mix(hash, &wave.state, sizeof wave.state);
      for (int i = 0; i < wave.lane_count; i++) {
        if (wave.positions[i] == Wave::kExited) continue;
        const char* in_use = static_cast<const char*>(wave.lanes[i].stack_pointer);
        mix(hash, in_use, wave.lanes[i].stack + kStackSize - in_use);
      }
    }
  }
  return hash;
}

std::string who_is_held_up(const Wave& wave, u64 spinning) {
  for (int i = 0; i < wave.lane_count; i++)
    if (wave.positions[i] != spinning && wave.positions[i] != Wave::kExited)
      return format(
          "lane %d of the same wavefront cannot go on from %s until this loop ends: on an AMD GPU the lanes of "
          "a wavefront do not run independently",
          i, place_of(wave.lanes[i]));
  return "no other thread of the kernel changes what it waits for";
}

// What a GPU would run beside these blocks, and which could end their wait. Empty if there is nothing.
std::string possible_rescue(u64 blocks_not_started) {
  const Watch& watch = *current_watch;
  if (blocks_not_started) return format("%lu more blocks, which have no room to start here", blocks_not_started);
  if (watch.reads_host_memory) return "the host";
  return watch.reads_device_memory && current_launch->may_overlap ? "another stream" : "";
}

}  // namespace

void note_write(const void* address, u32 length) {
  Watch& watch = *current_watch;
  watch.writes.insert({address, length});
  if (watch.writes.size() < kMostWatchedWrites) return;
  // The kernel is at work. Watching is slow, so look again much later.
  const u64 rounds = watch.rounds;
  note_progress();
  watch.rounds = rounds;
  watch.first_watched_round = 4 * rounds;
}

void note_read(const Region& region) {
  const bool is_only_on_device = region.kind == Region::kDevice || region.kind == Region::kVariable;
  (is_only_on_device ? current_watch->reads_device_memory : current_watch->reads_host_memory) = true;
}

void note_progress() {
  if (current_watch->rounds) *current_watch = {};
  is_watching_writes = false;
}

bool is_going_in_circles(const std::list<Block>& resident) {
  Watch& watch = *current_watch;
  if (++watch.rounds < watch.first_watched_round || watch.rounds % Watch::kRoundsBetweenSamples) return false;
  const u64 state = state_of(resident);
  if (is_watching_writes && state == watch.remembered) return true;
  is_watching_writes = true;
  if (watch.samples_left-- == 0) {
    watch.remembered = state;
    watch.reads_host_memory = watch.reads_device_memory = false;
    watch.samples_left = watch.patience *= 2;
  }
  return false;
}

void report_deadlock(std::list<Block>& resident, u64 blocks_not_started) {
  current_lane = nullptr;
  for (Block& block : resident)
    for (Wave& wave : block.waves) {
      const u64* lowest = std::min_element(wave.positions, wave.positions + wave.lane_count);
      if (wave.state != Wave::kRunnable || *lowest == Wave::kExited) continue;
      current_block = &block;
      current_lane = &wave.lanes[lowest - wave.positions];
      const std::string why = who_is_held_up(wave, *lowest), rescue = possible_rescue(blocks_not_started);
      if (!rescue.empty()) not_modelled("a wait for " + rescue + ". If this loop is not one, it never ends: " + why);
      stop(kDeadlock, "deadlock", "this loop never ends, and " + why);
    }
  stop(kDeadlock, "deadlock", "every wavefront waits at a barrier that the others never reach");
}

}  // namespace sim
