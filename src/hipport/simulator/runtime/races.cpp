#include "races.h"

#include <utility>

#include "report.h"

namespace sim {
namespace {

constexpr char kRace[] = "shared-race";
constexpr u32 kCudaWarp = 32;

u32 thread_of(u64 stamp) { return stamp >> Touch::kThreadShift & (kMostThreadsPerBlock - 1); }

bool is_in_own_warp(u32 thread) { return thread / kCudaWarp == current_lane->number / kCudaWarp; }

bool races_with(const Touch& earlier, u64 stamp) {
  if (earlier.stamp < current_block->barrier_at || !(earlier.stamp & stamp & Touch::kBytes)) return false;
  const u32 thread = thread_of(earlier.stamp), wave = thread / __sim_wave_size;
  if (thread == current_lane->number) return false;
  const u64 first = earlier.site->flags, second = current_lane->site->flags;
  const u64 both = first & second, either = first | second, deliberate = Site::kSignals | Site::kVolatile;
  if (!(both & Site::kOwnSource)) return false;
  // `volatile` makes a flag sound, and so it does for data within a warp, which runs in lock-step on an AMD GPU.
  if (first & deliberate && second & deliberate && (either & Site::kSignals || is_in_own_warp(thread))) return false;
  // A loop round a compare-and-swap starts with a plain read, as a guess.
  if (either & Site::kComparesAndSwaps && !(both & Site::kWrites)) return false;
  if (wave != current_lane->number / __sim_wave_size) return earlier.stamp >= current_wave->acquired[wave];
  // AMD's libraries know that a wavefront runs in lock-step.
  return earlier.stamp >= current_wave->synchronised_at && !(either & Site::kInAmdLibrary);
}

const char* access_at(const Site* site) { return site->flags & Site::kWrites ? "write" : "read"; }

void report_race(const Region& region, const Touch& earlier) {
  if (has_warned_here(kRace)) return;
  const Lane& other = current_block->lanes[thread_of(earlier.stamp)];
  const char* missing = is_in_own_warp(other.number) ? "the same warp; no __syncwarp" : "another warp; no barrier";
  const std::string message =
      format("this %s of %s races with the %s at %s by thread (%u,%u,%u) of %s lies between them",
             access_at(current_lane->site), region.name, access_at(earlier.site), earlier.site->place, other.thread[0],
             other.thread[1], other.thread[2], missing);
  warn(kRace, message, earlier.site->place);
}

}  // namespace

void check_read_after_write(const Region& region, const WordHistory& word, u64 stamp) {
  if (!races_with(word.write, stamp)) return;
  judge_racing_writes();
  if (!(word.write.stamp & Touch::kAgreed)) report_race(region, word.write);
}

void check_write_after_access(const Region& region, WordHistory& word, const char* contents, u64 stamp) {
  for (const Touch& earlier : {word.write, word.reads[0], word.reads[1]}) {
    if (!races_with(earlier, stamp)) continue;
    current_block->racing_writes.push_back({&region, &word, contents, word_at(contents), current_lane, earlier});
    return;
  }
}

void judge_racing_writes() {
  for (const RacingWrite& write : current_block->racing_writes) {
    if (word_at(write.contents) == write.before) {
      write.word->write.stamp |= Touch::kAgreed;
      continue;
    }
    // The lane has gone on since.
    Lane* const running = std::exchange(current_lane, write.lane);
    const Site* const reached = std::exchange(write.lane->site, write.word->write.site);
    report_race(*write.region, write.earlier);
    write.lane->site = reached, current_lane = running;
  }
  current_block->racing_writes.clear();
}

// All of a block's atomics count as one flag. That can hide a race, but it never invents one.
void release_earlier_accesses(bool is_its_own_fence) {
  Block& block = *current_block;
  Wave& wave = *current_wave;
  if (is_its_own_fence) wave.fenced_at = wave.synchronised_at = block.tick();
  u64& released = block.released[current_lane->number / __sim_wave_size];
  if (wave.fenced_at <= std::max(released, block.barrier_at)) return;
  released = wave.fenced_at;
  block.releases++;
}

void acquire_released_accesses() {
  if (std::exchange(current_wave->releases_seen, current_block->releases) != current_block->releases)
    current_wave->acquired = current_block->released;
}

}  // namespace sim
