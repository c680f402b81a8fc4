#include "unwritten.h"

#include <algorithm>

#include "block_queue.h"
#include "report.h"

namespace sim {
namespace {

constexpr char kUnwritten[] = "uninitialized-read";
// A struct's padding shares this many aligned bytes with a member.
constexpr size_t kWidestAlignment = 16;

bool has_write_on_record(const Region& region, size_t word) {
  if (region.kind != Region::kShared) return region.written[word];
  return current_block->shared[region.slot].history[word].write.stamp >= current_block->started_at;
}

bool is_all_unwritten(const Region& region, const char* contents, size_t begin, size_t end) {
  for (size_t word = begin / 4; 4 * word < std::min(end, region.size); word++)
    if (word_at(contents + 4 * word) != region.fresh_word || has_write_on_record(region, word)) return false;
  return true;
}

}  // namespace

void check_suspect_read(const Region& region, const char* contents, size_t offset, size_t length) {
  const u64 flags = current_lane->site->flags;
  if (!(flags & Site::kOwnSource) || flags & Site::kInAmdLibrary) return;
  const size_t unit = flags & Site::kComputedOn ? 1 : kWidestAlignment;
  const size_t begin = offset / unit * unit, end = (offset + length + unit - 1) / unit * unit;
  if (!is_all_unwritten(region, contents, begin, end) || has_warned_here(kUnwritten)) return;
  await_earlier_blocks();
  if (!is_all_unwritten(region, contents, begin, end)) return;
  const bool is_shared = region.kind == Region::kShared;
  const std::string what = is_shared ? region.name : format("an allocation of %zu bytes", region.size) + origin_of(region);
  warn(kUnwritten, format("read of %zu bytes at offset %zu of %s, which %s has written", length, offset, what.c_str(),
                          is_shared ? "no thread of the block" : "nothing"));
}

}  // namespace sim
