// The memory that device code may touch.
#pragma once

#include "machine.h"

namespace sim {

// Never deleted, since sites point at regions.
struct Region {
  enum Kind { kDevice, kManaged, kPinned, kRegistered, kVariable, kShared };
  char* begin;
  size_t size;  // 0 once it is freed
  Kind kind;
  size_t freed_size = 0;
  char* written = nullptr;  // a mark for each 4 bytes; null if all count as written
  u64 block_serial = 0;  // of shared memory: the block whose contents it holds

  bool holds(const void* address, size_t length) const {
    const size_t offset = uintptr_t(address) - uintptr_t(begin);
    return offset < size && length <= size - offset;
  }
};

Region* add_region(void* begin, size_t size, Region::Kind kind);
// The region, freed or not, that `address` lies in. Null if there is none.
Region* region_at(const void* address);
// Null if the device's memory is used up.
void* allocate(size_t size, Region::Kind kind);
// False unless `address` starts a live allocation or registered range.
bool release(void* address);
void release_device_memory();
size_t bytes_allocated();
// Call, under the API's lock, for each range that a copy, a fill or a library writes. Any address will do.
void note_written(const void* address, size_t length);

// Stops the run if a block cannot have this much.
void require_shared_memory(size_t size);
void set_dynamic_shared_size(size_t size);
// Blocks take turns in one copy of each shared variable.
void park_shared_memory(Block& block);
void restore_shared_memory(Block& block);

enum class Access { kRead, kWrite };
void check_unfamiliar_access(Site* site, const void* address, size_t length, Access access);

inline void check_access(Site* site, const void* address, size_t length, Access access) {
  const Region* last = site->last_region;
  if (last && last->holds(address, length) &&
      (last->kind != Region::kShared || last->block_serial == current_block->serial))
    return;
  check_unfamiliar_access(site, address, length, access);
}

}  // namespace sim
