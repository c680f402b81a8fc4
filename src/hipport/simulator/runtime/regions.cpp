#include "regions.h"

#include <sys/mman.h>

#include <algorithm>
#include <map>
#include <utility>

#include "deadlock.h"
#include "host_places.h"
#include "report.h"

extern "C" {
// The second half keeps other variables out of reach of an overrun.
alignas(256) char __sim_dynamic_shared[2 * sim::kLargestSharedMemory];
}

namespace sim {
namespace {

constexpr size_t kPage = 4096;
// retarget.py leaves this much unused after each shared variable.
constexpr size_t kSharedGap = 64 << 10;
// A read that starts in a shared variable may end this far behind it.
constexpr size_t kSharedTail = 256;
// Unlike the other fill, this is nothing that the host's memset could write.
constexpr u32 kFreshHostWord = 0xABADC0DE;

struct Regions : std::map<const char*, Region*> {};

size_t allocated;
u32 shared_variables = 1;  // slot 0 is the dynamic one

// An unused page lies on either side of each allocation, so that an overrun cannot land in another.
size_t mapped_size(size_t size) { return (size + kPage - 1) / kPage * kPage + 2 * kPage; }

u32 fresh_device_word() { return forever<Options>().fresh_byte * 0x01010101u; }

Region* add_shared_region(void* begin, size_t size, const char* name, u32 slot) {
  Region* region = add_region(begin, size, Region::kShared);
  region->name = name, region->slot = slot, region->fresh_word = fresh_device_word();
  return region;
}

Region& dynamic_shared() {
  static Region* region = add_shared_region(__sim_dynamic_shared, 0, "dynamic shared memory", 0);
  return *region;
}

// How far outside a region a read may go without a fault on a GPU, as far as the simulator allows it.
size_t slack(const Region& region) {
  switch (region.kind) {
    case Region::kRegistered: return 0;
    case Region::kVariable: return 64;
    case Region::kShared: return kSharedGap / 2;
    default: return kPage;
  }
}

size_t distance(const Region& region, const char* address) {
  const char* end = region.begin + region.size;
  return address < region.begin ? region.begin - address : address > end ? address - end : 0;
}

const Region* narrowly_missed(const char* address) {
  const Regions& regions = forever<Regions>();
  const auto above = regions.upper_bound(address);
  const Region* nearest = nullptr;
  for (auto each : {above == regions.begin() ? regions.end() : std::prev(above), above}) {
    if (each == regions.end() || each->second->freed_size) continue;
    const size_t gap = distance(*each->second, address);
    if (gap < slack(*each->second) && (!nearest || gap < distance(*nearest, address))) nearest = each->second;
  }
  return nearest;
}

bool is_on_own_stack(const void* address) { return uintptr_t(address) - uintptr_t(current_lane->stack) < kStackSize; }

const char* noun(const Region& region) {
  if (&region == &dynamic_shared()) return "dynamic shared memory";
  return region.kind == Region::kShared     ? "a shared variable"
         : region.kind == Region::kVariable ? "a device variable"
                                            : "an allocation";
}

void report_bad_access(const char* address, size_t length, bool is_read) {
  const Region* inside = region_at(address);
  const Region* missed = narrowly_missed(address);
  const bool survivable = missed && is_read;
  if (survivable && has_warned_here("read-out-of-bounds")) return;
  const std::string what = format("%s of %zu bytes", is_read ? "read" : "write", length);
  if (inside && inside->freed_size) stop(kBadAddress, "bad-address", what + " in memory that has been freed");
  if (missed) {
    const std::string message =
        what + format(" at offset %td of %s of %zu bytes", address - missed->begin, noun(*missed), missed->size) +
        (missed->slot ? format(", %s", missed->name) : origin_of(*missed));
    return survivable ? warn("read-out-of-bounds", message) : stop(kBadAddress, "bad-address", message);
  }
  if (uintptr_t(address) < kPage) stop(kBadAddress, "bad-address", what + " through a null pointer");
  stop(kBadAddress, "bad-address",
       what + format(" at %p, which is not device memory: a host pointer, or far out of bounds", address));
}

}  // namespace

void require_shared_memory(size_t size) {
  if (size > shared_memory_limit())
    stop(kBadAddress, "too-much-shared-memory",
         format("the block uses %zu bytes of shared memory, and the GPU has %zu", size, shared_memory_limit()));
}

Region* add_region(void* begin, size_t size, Region::Kind kind) {
  char* start = static_cast<char*>(begin);
  return forever<Regions>()[start] = new Region{start, size, kind};
}

void add_shared_variable(const Symbol& variable) {
  add_shared_region(variable.address, variable.size, variable.name, shared_variables++);
}

Region* region_at(const void* address) {
  const Regions& regions = forever<Regions>();
  const auto above = regions.upper_bound(static_cast<const char*>(address));
  if (above == regions.begin()) return nullptr;
  Region* region = std::prev(above)->second;
  return size_t(static_cast<const char*>(address) - region->begin) < region->size + region->freed_size ? region
                                                                                                       : nullptr;
}

void* allocate(size_t size, Region::Kind kind) {
  if (size > kDeviceMemory * 1024) return nullptr;
  // A real GPU may have this much, so the program is not told that it is out of memory.
  if (allocated + size > kDeviceMemory)
    not_modelled(format("more than %zu GiB of device memory; use a smaller input", kDeviceMemory >> 30));
  void* mapping = mmap(nullptr, mapped_size(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) not_modelled("more device memory than this machine has; use a smaller input");
  char* begin = static_cast<char*>(mapping) + kPage;
  Region* region = add_region(begin, size, kind);
  region->fresh_word = kind != Region::kDevice && fresh_device_word() ? kFreshHostWord : fresh_device_word();
  if (region->fresh_word) std::fill_n(reinterpret_cast<u32*>(begin), (size + 3) / 4, region->fresh_word);
  // A zero that the host wrote looks like a new one.
  if (forever<Options>().sanitize && (kind == Region::kDevice || region->fresh_word))
    region->written = static_cast<char*>(calloc(size / 4 + 1, 1));
  if (!current_lane) record_callers(region->callers.data(), region->callers.size());
  allocated += size;
  return begin;
}

bool release(void* address) {
  Region* region = region_at(address);
  if (!region || region->begin != address || region->freed_size || region->kind > Region::kRegistered) return false;
  if (region->kind == Region::kRegistered) {
    forever<Regions>().erase(region->begin);
  } else {
    // The addresses stay reserved, so that a later use is recognised.
    mmap(region->begin - kPage, mapped_size(region->size), PROT_NONE,
         MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0);
    allocated -= region->size;
    region->freed_size = region->size;
  }
  region->size = 0;
  free(std::exchange(region->written, nullptr));
  return true;
}

void release_device_memory() {
  for (const auto& [begin, region] : forever<Regions>())
    if (region->kind == Region::kDevice) release(region->begin);
}

size_t bytes_allocated() { return allocated; }

std::string origin_of(const Region& allocation) {
  const std::string place = place_of_callers(allocation.callers.data(), allocation.callers.size());
  return place.empty() ? "" : " (made at " + place + ")";
}

void note_written(const void* address, size_t length) {
  Region* region = region_at(address);
  if (!length || !region || !region->written || !region->holds(address, length)) return;
  if (length == region->size) return free(std::exchange(region->written, nullptr));
  const size_t offset = static_cast<const char*>(address) - region->begin;
  memset(region->written + offset / 4, 1, (offset + length + 3) / 4 - offset / 4);
}

void set_dynamic_shared_size(size_t size) { dynamic_shared().size = size; }

size_t shared_variable_count() { return shared_variables; }

void claim_shared(const Region& region, SharedCopy& copy) {
  if (region.slot) current_block->static_shared_in_use += region.size;
  require_shared_memory(current_block->static_shared_in_use + dynamic_shared().size);
  if (!copy.contents) {
    copy.contents.reset(new char[region.size + kSharedTail]());
    if (forever<Options>().sanitize) copy.history.reset(new WordHistory[region.size / 4 + 1]());
  }
  memset(copy.contents.get(), forever<Options>().fresh_byte, region.size + 3);
  copy.block_serial = current_block->serial;
}

Region* find_unfamiliar_region(Site* site, const char* address, size_t length) {
  if (length == 0 || is_on_own_stack(address)) return nullptr;
  Region* region = region_at(address);
  if (!region || !region->holds(address, length))
    return report_bad_access(address, length, !(site->flags & Site::kWrites)), nullptr;
  site->last_region.store(region, std::memory_order_relaxed);
  return region;
}

char* unchecked_contents(const char* address, size_t length) {
  const Region* region = is_on_own_stack(address) ? nullptr : region_at(address);
  if (!region || region->kind != Region::kShared || length > kSharedTail) return const_cast<char*>(address);
  return &copy_of(*region).contents[address - region->begin];
}

}  // namespace sim

extern "C" {
bool __sim_is_shared(const void* address) {
  const sim::Region* region = sim::region_at(address);
  return region && region->kind == sim::Region::kShared;
}
// A pointer to shared memory has 32 bits on the GPU. Code that may lie anywhere gets the upper half back here:
// its shared variables are within 2 GiB of `nearby`, and dynamic shared memory is in the runtime.
void* __sim_shared_address(uint32_t low, char* nearby) {
  if (low == 0) return nullptr;
  const auto near = [&](char* known) { return known + int32_t(low - uint32_t(uintptr_t(known))); };
  const ptrdiff_t offset = near(__sim_dynamic_shared) - __sim_dynamic_shared;
  const bool is_dynamic = size_t(std::abs(offset)) < sizeof __sim_dynamic_shared && !__sim_is_shared(near(nearby));
  return near(is_dynamic ? __sim_dynamic_shared : nearby);
}
// AMD documents that on an MI200 an atomic which PCIe does not carry leaves the host's memory as it is.
void __sim_atomic_beyond_pcie(const void* address) {
  const sim::Region* region = sim::region_at(address);
  const bool on_host = region && region->kind >= sim::Region::kManaged && region->kind <= sim::Region::kRegistered;
  if (on_host && !strncmp(__sim_architecture, "gfx90a", 6) && !sim::has_warned_here("lost-atomic"))
    sim::warn("lost-atomic", "on gfx90a this atomic can be lost, since managed or pinned memory may lie on the host");
}
bool __sim_is_private(const void* address) { return sim::is_on_own_stack(address); }
void* __sim_heap_allocate(size_t size) { return size ? sim::allocate(size, sim::Region::kDevice) : nullptr; }
void __sim_heap_free(void* address) {
  sim::note_progress();
  if (address && !sim::release(address))
    sim::stop(sim::kBadAddress, "bad-address", sim::format("free of %p, which is not allocated", address));
}
}
