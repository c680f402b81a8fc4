// The calls that instrument.py puts before each access to memory. Each returns the address to use.
//
// A shared variable has one address in all blocks, as on a GPU. Nothing is stored there: a block has a copy of its own.
#include "block_queue.h"
#include "deadlock.h"
#include "races.h"
#include "unwritten.h"
#include "wave.h"

namespace sim {
namespace {

// Null for the lane's stack, and for a read out of bounds that a GPU would survive.
__attribute__((always_inline)) inline Region* region_for(Site* site, const char* address, u32 length) {
  current_lane->site = site;
  Region* last = site->last_region.load(std::memory_order_relaxed);
  return last && last->holds(address, length) ? last : find_unfamiliar_region(site, address, length);
}

__attribute__((noinline)) char* read_with_all_checks(Site* site, char* address, u32 length) {
  Region* found = region_for(site, address, length);
  if (!found) return unchecked_contents(address, length);
  Region& region = *found;
  const size_t offset = address - region.begin;
  if (region.kind == Region::kShared) {
    SharedCopy& copy = copy_of(region);
    if (copy.history && !(site->flags & Site::kDiscarded)) {
      check_was_written(site, region, copy.contents.get(), offset, length);
      note_shared_read(site, region, copy, offset, length);
    }
    return &copy.contents[offset];
  }
  if (&region == region_awaiting_sums) await_earlier_blocks();
  if (region.written) check_was_written(site, region, region.begin, offset, length);
  if (is_watching_writes) note_read(region);
  return address;
}

inline char* write_to(const Site* site, Region& region, char* address, u32 length) {
  const size_t offset = address - region.begin;
  if (region.kind == Region::kShared) {
    SharedCopy& copy = copy_of(region);
    if (copy.history) note_shared_write(site, region, copy, offset, length);
    address = &copy.contents[offset];
  } else {
    if (&region == region_awaiting_sums && !(site->flags & Site::kAddsReal)) await_earlier_blocks();
    region.mark_written(offset, length);
  }
  if (is_watching_writes) note_write(address, length);
  return address;
}

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

void* __sim_read_constant(Site* site, char* address, u32 length) { return region_for(site, address, length), address; }

// Most of a kernel's time goes here, so the reads that leave nothing to look into return without a call.
void* __sim_read(Site* site, char* address, u32 length) {
  const Region* region = site->last_region.load(std::memory_order_relaxed);
  if (!region || !region->holds(address, length)) return read_with_all_checks(site, address, length);
  const size_t offset = address - region->begin;
  if (region->kind != Region::kShared) {
    const bool is_plain = region != region_awaiting_sums && !is_watching_writes &&
                          !(region->written && looks_fresh(*region, region->begin, offset));
    return is_plain ? address : read_with_all_checks(site, address, length);
  }
  const Block& block = *current_block;
  const SharedCopy& copy = block.shared[region->slot];
  if (copy.block_serial != block.serial) return read_with_all_checks(site, address, length);
  if (!copy.history) return &copy.contents[offset];
  WordHistory& word = copy.history[offset / 4];
  if (length != 4 || offset % 4 || word.write.stamp >= block.barrier_at || site->flags & Site::kDiscarded ||
      looks_fresh(*region, copy.contents.get(), offset))
    return read_with_all_checks(site, address, length);
  record_read(word, {own_stamp() | Touch::kBytes, site});
  return &copy.contents[offset];
}

void* __sim_write(Site* site, char* address, u32 length) {
  Region* region = region_for(site, address, length);
  return region ? write_to(site, *region, address, length) : address;
}

// An atomic or volatile access, through which threads may synchronise.
void* __sim_signal(Site* site, char* address, u32 length) {
  const u64 flags = site->flags;
  if (flags & Site::kReads && flags & Site::kSignals) acquire_released_accesses();
  if (!(flags & Site::kWrites)) return __sim_read(site, address, length);
  Region* region = region_for(site, address, length);
  if (!region) return address;
  const size_t offset = address - region->begin;
  if (region->kind == Region::kShared) {
    const SharedCopy& copy = copy_of(*region);
    if (copy.history) check_was_written(site, *region, copy.contents.get(), offset, length);
  } else {
    if (flags & Site::kShowsOrder) await_earlier_blocks();
    if (region->written) check_was_written(site, *region, region->begin, offset, length);
  }
  address = write_to(site, *region, address, length);
  release_earlier_accesses(flags & Site::kReleases);
  const bool may_wait = flags & Site::kAddsReal && region->kind != Region::kShared;
  return may_wait ? current_batch->place_for_sum(region, address, length) : address;
}

// As with a scalar, all lanes load before any stores.
void __sim_copy(Site* reading, Site* writing, char* to, char* from, u32 length) {
  char held[256];
  const bool fits = length <= sizeof held;
  wait_at(reading);
  const void* source = __sim_read(reading, from, length);
  if (fits) source = memcpy(held, source, length);
  wait_at(writing);
  memmove(__sim_write(writing, to, length), source, length);
}
}
