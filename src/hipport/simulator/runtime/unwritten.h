// Finds reads of memory that nothing has written.
//
// Such a word has no write on record, and also still holds what new memory is filled with. The second test is the
// quick one, and it covers what the host writes to managed and pinned memory.
#pragma once

#include "regions.h"

namespace sim {

// `contents` is where the region's bytes lie for this block.
void check_suspect_read(const Region& region, const char* contents, size_t offset, size_t length);

inline bool looks_fresh(const Region& region, const char* contents, size_t offset) {
  return word_at(contents + offset / 4 * 4) == region.fresh_word;
}

inline void check_was_written(const Site* site, const Region& region, const char* contents, size_t offset,
                              size_t length) {
  if (looks_fresh(region, contents, offset) && site->flags & (Site::kComputedOn | Site::kCopied))
    check_suspect_read(region, contents, offset, length);
}

}  // namespace sim
