// Deals the blocks of a launch out to threads, so that all that can be seen of their order is as on one thread.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <set>

#include "machine.h"

namespace sim {

struct BlockQueue {
  const u64 total, batch_size;
  u64 dealt = 0;
  std::set<u64> unfinished;  // the first block of each batch that a thread has
  std::mutex mutex;
  std::condition_variable batch_finished;
};

// The successive blocks that this thread runs.
class Batch {
 public:
  explicit Batch(BlockQueue& queue);
  ~Batch();
  // `is_idle` says that the thread has finished all blocks that it was given.
  std::optional<u64> next_block(bool is_idle);
  u64 blocks_not_started();
  bool is_earliest() const { return is_earliest_; }
  void await_earlier_blocks();
  // Where an atomic addition to a float or double should go: to `address`, or to a cell that is added to it later.
  void* place_for_sum(const Region* region, void* address, u32 length);

 private:
  struct Sum {
    void* address;
    u32 length;
    union {
      float narrow;
      double wide;
    };
  };

  void finish();

  BlockQueue& queue_;
  std::optional<u64> first_;
  u64 next_ = 0, end_ = 0;
  bool is_earliest_ = false;
  std::deque<Sum> sums_;
};

inline thread_local Batch* current_batch;
// The allocation that lacks this thread's deferred sums. Any other access to it must await the earlier blocks.
inline thread_local const Region* region_awaiting_sums;

// Call before printing, reporting or whatever else shows the order of blocks.
inline void await_earlier_blocks() {
  if (current_batch) current_batch->await_earlier_blocks();
}

}  // namespace sim
