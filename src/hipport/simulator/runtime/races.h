// Finds accesses to shared memory by two threads that nothing puts in order.
//
// A block's clock ticks at each synchronisation. Each word remembers when it was last written, and first and last read
// since the barrier. An access is ordered after all from before the barrier, after its own wavefront's from before that
// last synchronised, and after what another wavefront has released through a fence and an atomic.
#pragma once

#include <algorithm>

#include "regions.h"

namespace sim {

void check_read_after_write(const Region& region, const WordHistory& word, u64 stamp);
void check_write_after_access(const Region& region, WordHistory& word, const char* contents, u64 stamp);
// A write that changes nothing is no race, so one is judged only when it has been made.
void judge_racing_writes();

void release_earlier_accesses(bool is_its_own_fence);
void acquire_released_accesses();

inline u64 own_stamp() { return current_wave->synchronised_at | current_lane->number << Touch::kThreadShift; }

inline void record_read(WordHistory& word, Touch read) {
  word.reads[word.reads[0].stamp >= current_block->barrier_at] = read;
}

// Calls `visit` with the number of each word that the range touches, and the stamp of this lane's access to it.
template <class Visit>
__attribute__((always_inline)) inline void for_each_word(size_t offset, size_t length, Visit visit) {
  const u64 stamp = own_stamp();
  if (length == 4 && offset % 4 == 0) return visit(offset / 4, stamp | Touch::kBytes);
  for (size_t at = offset, end = offset + length; at < end; at = (at | 3) + 1)
    visit(at / 4, stamp | (((1 << std::min<size_t>(end - at, 4)) - 1) << at % 4 & Touch::kBytes));
}

__attribute__((always_inline)) inline void note_shared_read(const Site* site, const Region& region, SharedCopy& copy,
                                                            size_t offset, size_t length) {
  const u64 barrier = current_block->barrier_at;
  for_each_word(offset, length, [&](size_t number, u64 stamp) __attribute__((always_inline)) {
    WordHistory& word = copy.history[number];
    if (word.write.stamp >= barrier) check_read_after_write(region, word, stamp);
    record_read(word, {stamp, site});
  });
}

inline void note_shared_write(const Site* site, const Region& region, SharedCopy& copy, size_t offset, size_t length) {
  if (!current_block->racing_writes.empty()) judge_racing_writes();
  const u64 barrier = current_block->barrier_at;
  for_each_word(offset, length, [&](size_t number, u64 stamp) {
    WordHistory& word = copy.history[number];
    if (std::max(word.write.stamp, word.reads[0].stamp) >= barrier)
      check_write_after_access(region, word, &copy.contents[4 * number], stamp);
    // Atomics do not race with each other, so the plain write before them is kept for the later ones to meet.
    if (site->flags & Site::kSignals && word.write.stamp >= barrier && !(word.write.site->flags & Site::kSignals))
      record_read(word, word.write);
    word.write = {stamp, site};
  });
}

}  // namespace sim
