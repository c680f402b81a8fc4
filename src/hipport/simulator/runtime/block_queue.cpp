#include "block_queue.h"

#include <algorithm>

namespace sim {
namespace {

constexpr size_t kMostDeferredSums = 1 << 18;

}  // namespace

Batch::Batch(BlockQueue& queue) : queue_(queue) { current_batch = this; }

Batch::~Batch() {
  finish();
  current_batch = nullptr;
}

std::optional<u64> Batch::next_block(bool is_idle) {
  if (next_ < end_) return next_++;
  if (is_idle) finish();
  std::lock_guard lock(queue_.mutex);
  if (queue_.dealt == queue_.total) return {};
  next_ = queue_.dealt;
  end_ = queue_.dealt = std::min(queue_.total, next_ + queue_.batch_size);
  if (!first_) queue_.unfinished.insert(*(first_ = next_));
  is_earliest_ = first_ == *queue_.unfinished.begin();
  return next_++;
}

u64 Batch::blocks_not_started() {
  std::lock_guard lock(queue_.mutex);
  return end_ - next_ + queue_.total - queue_.dealt;
}

void Batch::await_earlier_blocks() {
  if (is_earliest_ || !first_) return;
  std::unique_lock lock(queue_.mutex);
  queue_.batch_finished.wait(lock, [&] { return first_ == *queue_.unfinished.begin(); });
  lock.unlock();
  is_earliest_ = true;
  for (const Sum& sum : sums_) {
    if (sum.length == sizeof(float)) *static_cast<float*>(sum.address) += sum.narrow;
    else *static_cast<double*>(sum.address) += sum.wide;
  }
  sums_.clear();
  region_awaiting_sums = nullptr;
}

// The rounding of a sum depends on its order, and a program should print the same each time.
void* Batch::place_for_sum(const Region* region, void* address, u32 length) {
  if (sums_.size() == kMostDeferredSums || (region_awaiting_sums && region_awaiting_sums != region))
    await_earlier_blocks();
  if (is_earliest_) return address;
  region_awaiting_sums = region;
  Sum& sum = sums_.emplace_back(Sum{address, length, {}});
  // Adding to -0 leaves any number as it is.
  if (length == sizeof(float)) return &(sum.narrow = -0.0f);
  return &(sum.wide = -0.0);
}

void Batch::finish() {
  if (!first_) return;
  if (!sums_.empty()) await_earlier_blocks();
  std::lock_guard lock(queue_.mutex);
  queue_.unfinished.erase(*first_);
  first_.reset();
  queue_.batch_finished.notify_all();
}

}  // namespace sim
