// The tables that retarget.py writes into each file's device code.
#pragma once

#include <atomic>
#include <cstdint>

namespace sim {

using u32 = uint32_t;
using u64 = uint64_t;

struct Region;

// A point in the device code. A function's sites lie in one array, in the order in which a wavefront
// passes them, so their addresses tell which lanes are furthest behind.
struct Site {
  // `Flag` in sites.py says what each means.
  enum Flag : u64 {
    kOwnSource = 1 << 0,
    kDirectShuffle = 1 << 1,
    kInAmdLibrary = 1 << 2,
    kReads = 1 << 3,
    kWrites = 1 << 4,
    kComputedOn = 1 << 5,
    kCopied = 1 << 6,
    kDiscarded = 1 << 7,
    kSignals = 1 << 8,
    kVolatile = 1 << 9,
    kReleases = 1 << 10,
    kComparesAndSwaps = 1 << 11,
    kShowsOrder = 1 << 12,
    kAddsReal = 1 << 13,
    kOffersAgain = 1 << 14,
  };
  const char* place;  // "file:line:column", or null
  u64 flags;
  std::atomic<Region*> last_region;  // where this site's last access went
};

struct KernelFacts {
  u64 most_threads;   // in a block
  u64 static_shared;  // the bytes of the shared variables that it names, with no padding
  u64 argument_count;
  const u64* argument_sizes;
  const u64* argument_alignments;
  u64 needs_one_thread;  // its blocks may wait for each other, or get results that depend on their order
};

struct Symbol {
  enum Kind : u64 { kKernel, kVariable, kSharedVariable };
  const char* name;  // of a shared variable: how a report names it
  void* address;  // of a kernel: its `void (void** arguments)` entry
  u64 size;       // of a variable
  Kind kind;
  const KernelFacts* facts;
};

struct Module {
  const char* id;  // the host code carries this in place of a GPU binary
  const Symbol* symbols;
  u64 symbol_count;
};

}  // namespace sim

extern "C" const char __sim_architecture[];
extern "C" const int __sim_wave_size;
