#include "grid.h"

#include <sys/mman.h>

#include <algorithm>

#include "deadlock.h"
#include "gpus.h"
#include "regions.h"
#include "report.h"
#include "wave.h"

namespace sim {
namespace {

// A block that runs this long may be waiting for a later one, in a loop that counts its tries.
constexpr u64 kRoundsBeforeMoreBlocksStart = 256;

struct SpareStacks : std::vector<char*> {};

// The layouts of an HSA dispatch packet, and of the hidden kernel arguments of code object versions 5 and 6.
struct LaunchConstants {
  LaunchConstants() { add_region(this, sizeof *this, Region::kVariable); }
  struct {
    uint16_t header, dimensions, block[3], reserved;
    u32 threads[3], private_size, shared_size;
    char unused[32];
  } dispatch;
  struct {
    u32 grid[3];
    uint16_t block[3], remainder[3];
    char offsets[40];
    uint16_t dimensions;
    u64 printf_buffer, hostcall_buffer, grid_sync_state, queues_and_heap[3];
    u32 dynamic_shared;
    char unused[132];
  } hidden;
};

u64 launches;

void publish(const Launch& launch) {
  launches++;
  auto& [dispatch, hidden] = forever<LaunchConstants>();
  dispatch = {}, hidden = {};
  for (int axis = 0; axis < 3; axis++) {
    dispatch.block[axis] = hidden.block[axis] = launch.block[axis];
    dispatch.threads[axis] = launch.grid[axis] * launch.block[axis];
    hidden.grid[axis] = launch.grid[axis];
  }
  dispatch.dimensions = hidden.dimensions = 3;
  dispatch.shared_size = hidden.dynamic_shared = launch.dynamic_shared;
  hidden.grid_sync_state = launch.cooperative;
  set_dynamic_shared_size(launch.dynamic_shared);
}

char* take_stack() {
  SpareStacks& spare = forever<SpareStacks>();
  if (spare.empty()) {
    // The lower half stays closed, to catch an overrun.
    char* mapping = static_cast<char*>(
        mmap(nullptr, 2 * kStackSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0));
    if (mapping == MAP_FAILED || mprotect(mapping + kStackSize, kStackSize, PROT_READ | PROT_WRITE))
      not_modelled("this many threads at once: the system has no room for their stacks");
    return mapping + kStackSize;
  }
  char* stack = spare.back();
  spare.pop_back();
  return stack;
}

Triple coordinates(u64 number, Triple size) {
  return {u32(number % size[0]), u32(number / size[0] % size[1]), u32(number / size[0] / size[1])};
}

void lay_out(Block& block, Triple size) {
  const int threads = volume(size);
  block.lanes.resize(threads);
  for (int i = 0; i < threads; i++) {
    Lane& lane = block.lanes[i];
    lane.stack = take_stack(), lane.index = i % __sim_wave_size, lane.thread = coordinates(i, size);
    if (lane.index == 0) block.waves.push_back({{}, {}, &lane, std::min(__sim_wave_size, threads - i)});
  }
  if (forever<Options>().reverse_waves) std::reverse(block.waves.begin(), block.waves.end());
}

void start(Block& block, Triple index) {
  static u64 serial;
  block.index = index;
  block.serial = ++serial;
  block.shared.clear();
  for (Lane& lane : block.lanes) start_lane(lane);
  for (Wave& wave : block.waves) {
    std::fill_n(wave.positions, wave.lane_count, 0);
    wave.state = Wave::kRunnable;
  }
}

bool is_done_or(Wave::State state, const Block& block) {
  return std::all_of(block.waves.begin(), block.waves.end(),
                     [=](const Wave& wave) { return wave.state == state || wave.state == Wave::kDone; });
}

void release_waves(Block& block) {
  for (Wave& wave : block.waves)
    if (wave.state != Wave::kDone) wave.state = Wave::kRunnable;
}

void give_each_wave_a_turn(Block& block) {
  if (current_block != &block) {
    if (current_block) park_shared_memory(*current_block);
    restore_shared_memory(block);
    current_block = &block;
  }
  for (Wave& wave : block.waves) run_wave(wave);
  if (is_done_or(Wave::kAtBarrier, block)) release_waves(block);
}

// Blocks run one after the other, in order. More start only when those that run seem to wait for them.
class Grid {
 public:
  explicit Grid(const Launch& launch) : launch_(launch), total_(volume(launch.grid)) {}

  void run() {
    admit(launch_.cooperative ? total_ : 1);
    for (u64 idle_rounds = 0; !resident_.empty();) {
      for (Block& block : resident_) give_each_wave_a_turn(block);
      pass_grid_barrier();
      if (replace_finished_blocks()) {
        idle_rounds = 0;
        note_progress();
      } else if (is_going_in_circles(resident_)) {
        if (!admit(resident_.size())) report_deadlock(resident_, total_ - started_);
      } else if (++idle_rounds % kRoundsBeforeMoreBlocksStart == 0) {
        admit(resident_.size());
      }
    }
  }

 private:
  bool admit(u64 wanted) {
    const u64 room = kMostResidentThreads / volume(launch_.block) - resident_.size();
    const u64 count = std::min({wanted, room, total_ - started_});
    for (u64 i = 0; i < count; i++) {
      lay_out(resident_.emplace_back(), launch_.block);
      start(resident_.back(), coordinates(started_++, launch_.grid));
    }
    if (count) note_progress();
    return count;
  }

  void pass_grid_barrier() {
    for (const Block& block : resident_)
      if (!is_done_or(Wave::kAtGridBarrier, block)) return;
    for (Block& block : resident_) {
      if (!launch_.cooperative && !is_done_or(Wave::kDone, block))
        stop(kDeadlock, "deadlock", "the kernel waits for the whole grid, but was not launched as cooperative");
      release_waves(block);
    }
  }

  bool replace_finished_blocks() {
    bool any = false;
    for (auto block = resident_.begin(); block != resident_.end();) {
      const auto each = block++;
      if (!is_done_or(Wave::kDone, *each)) continue;
      any = true;
      if (started_ < total_) {
        start(*each, coordinates(started_++, launch_.grid));
        continue;
      }
      for (const Lane& lane : each->lanes) forever<SpareStacks>().push_back(lane.stack);
      if (current_block == &*each) current_lane = nullptr, current_block = nullptr;
      resident_.erase(each);
    }
    return any;
  }

  const Launch& launch_;
  const u64 total_;
  u64 started_ = 0;
  std::list<Block> resident_;
};

}  // namespace

void run_grid(const Launch& launch) {
  if (launch.cooperative && volume(launch.grid) * volume(launch.block) > kMostResidentThreads)
    not_modelled(format("a cooperative launch of more than %d threads", kMostResidentThreads));
  prepare_thread_for_faults();
  publish(launch);
  Grid(launch).run();
}

}  // namespace sim

// llvm.amdgcn.a.b becomes __sim_a_b.
extern "C" {
using namespace sim;

u32 __sim_workitem_id_x() { return current_lane->thread[0]; }
u32 __sim_workitem_id_y() { return current_lane->thread[1]; }
u32 __sim_workitem_id_z() { return current_lane->thread[2]; }
u32 __sim_workgroup_id_x() { return current_block->index[0]; }
u32 __sim_workgroup_id_y() { return current_block->index[1]; }
u32 __sim_workgroup_id_z() { return current_block->index[2]; }
u32 __sim_wavefrontsize() { return __sim_wave_size; }
u64 __sim_dispatch_id() { return launches; }
void* __sim_dispatch_ptr() { return &forever<LaunchConstants>().dispatch; }
void* __sim_implicitarg_ptr() { return &forever<LaunchConstants>().hidden; }

// Time passes only when it is read, and quickly, so that a timed wait is short.
u64 __sim_readcyclecounter() { return clock_ticks += 1000; }
u64 __sim_readsteadycounter() { return __sim_readcyclecounter(); }
u64 __sim_s_memtime() { return __sim_readcyclecounter(); }
u64 __sim_s_memrealtime() { return __sim_readcyclecounter(); }
u64 __sim_s_sendmsg_rtn_i64(u32 message) {
  constexpr u32 kGetRealTime = 0x83;
  if (message != kGetRealTime) not_modelled(format("the hardware message %#x", message));
  return __sim_readcyclecounter();
}

u32 __sim_s_getreg(u32 selector) {
  // HW_ID, XCC_ID and HW_ID1, from which `__smid` is made: the blocks take turns on the compute units, which do not
  // fill their shader engines, so that its numbers have gaps, as they do on a GPU.
  const u32 id = selector & 63;
  if (id != 4 && id != 20 && id != 23) not_modelled(format("hardware register %u", id));
  const u32 dies = named_gpu().dies, engines = __sim_wave_size == 64 && dies == 1 ? 8 : 4;
  const u32 number = current_block->serial % multiprocessors(), engine = number / dies % engines, unit = number / dies / engines;
  const u64 value = id == 20 ? number % dies : id == 4 ? engine << 13 | unit << 8 : engine << 18 | unit << 10;
  return value >> (selector >> 6 & 31) & ((u64(2) << (selector >> 11 & 31)) - 1);
}
}
