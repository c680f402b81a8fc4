// The memory that device code may touch.
#pragma once

#include <string>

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
  u32 fresh_word = 0;       // what it held when it was new
  u32 slot = 0;             // of shared memory: its place in a block's list
  const char* name = nullptr;  // of shared memory
  std::array<void*, 10> callers = {};  // of the call that allocated it

  bool holds(const void* address, size_t length) const {
    const size_t offset = uintptr_t(address) - uintptr_t(begin);
    return offset < size && length <= size - offset;
  }

  void mark_written(size_t offset, size_t length) {
    if (!written) return;
    // Threads share the marks, so one that is set is left alone.
    for (size_t word = offset / 4; 4 * word < offset + length; word++)
      if (!written[word]) written[word] = 1;
  }
};

inline u32 word_at(const char* address) {
  u32 word;
  memcpy(&word, address, sizeof word);
  return word;
}

Region* add_region(void* begin, size_t size, Region::Kind kind);
void add_shared_variable(const Symbol& variable);
// The region, freed or not, that `address` lies in. Null if there is none.
Region* region_at(const void* address);
// Null if the device's memory is used up.
void* allocate(size_t size, Region::Kind kind);
// False unless `address` starts a live allocation or registered range.
bool release(void* address);
void release_device_memory();
size_t bytes_allocated();
// As in " (made at main.cu:12)", or empty if that is not known.
std::string origin_of(const Region& allocation);
// Call, under the API's lock, for each range that a copy, a fill or a library writes. Any address will do.
void note_written(const void* address, size_t length);

// Stops the run if a block cannot have this much.
void require_shared_memory(size_t size);
void set_dynamic_shared_size(size_t size);
size_t shared_variable_count();
void claim_shared(const Region& region, SharedCopy& copy);

inline SharedCopy& copy_of(const Region& shared) {
  SharedCopy& copy = current_block->shared[shared.slot];
  if (copy.block_serial != current_block->serial) claim_shared(shared, copy);
  return copy;
}

// For an access that is not where the site's last one was. Reports a bad one, and returns null if the run goes on.
Region* find_unfamiliar_region(Site* site, const char* address, size_t length);
// Where the bytes lie that this block sees at `address`.
char* unchecked_contents(const char* address, size_t length);

}  // namespace sim
