#include "grid.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <chrono>

#include "block_queue.h"
#include "deadlock.h"
#include "gpus.h"
#include "regions.h"
#include "report.h"
#include "wave.h"

namespace sim {
namespace {

// A block that runs this long may be waiting for a later one, in a loop that counts its tries.
constexpr u64 kRoundsBeforeMoreBlocksStart = 256;

// A launch that is over sooner is not worth starting threads for.
constexpr std::chrono::microseconds kTimeBeforeThreadsStart(300);
constexpr u64 kMostLanesPerBatch = 1 << 15, kLeastBatchesPerThread = 8;
// Each stack takes two of the 65,530 mappings that Linux allows a process.
constexpr u64 kMostLanesOnAllThreads = 12288;

struct SpareStacks : std::vector<char*> {
  std::mutex mutex;
};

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

u64 launches, blocks_of_earlier_launches;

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

char* new_stack() {
  // The lower part stays closed, to catch an overrun. Its odd page spreads the stacks over the sets of the TLB.
  constexpr size_t kGuard = kStackSize + 4096;
  char* mapping = static_cast<char*>(
      mmap(nullptr, kGuard + kStackSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0));
  if (mapping == MAP_FAILED || mprotect(mapping + kGuard, kStackSize, PROT_READ | PROT_WRITE))
    not_modelled("this many threads at once: the system has no room for their stacks");
  return mapping + kGuard;
}

void take_stacks(std::vector<Lane>& lanes) {
  SpareStacks& spare = forever<SpareStacks>();
  auto lane = lanes.begin();
  for (std::lock_guard lock(spare.mutex); lane != lanes.end() && !spare.empty(); spare.pop_back())
    lane++->stack = spare.back();
  for (; lane != lanes.end(); ++lane) lane->stack = new_stack();
}

void give_back_stacks(const std::vector<Lane>& lanes) {
  SpareStacks& spare = forever<SpareStacks>();
  std::lock_guard lock(spare.mutex);
  for (auto lane = lanes.rbegin(); lane != lanes.rend(); ++lane) spare.push_back(lane->stack);
}

Triple coordinates(u64 number, Triple size) {
  return {u32(number % size[0]), u32(number / size[0] % size[1]), u32(number / size[0] / size[1])};
}

void lay_out(Block& block, Triple size) {
  const int threads = volume(size);
  block.lanes.resize(threads);
  block.shared.resize(shared_variable_count());
  take_stacks(block.lanes);
  for (int i = 0; i < threads; i++) {
    Lane& lane = block.lanes[i];
    lane.number = i, lane.index = i % __sim_wave_size, lane.thread = coordinates(i, size);
    if (lane.index == 0) block.waves.push_back({{}, {}, &lane, std::min(__sim_wave_size, threads - i)});
  }
  if (forever<Options>().reverse_waves) std::reverse(block.waves.begin(), block.waves.end());
}

void start(Block& block, u64 number) {
  block.index = coordinates(number, current_launch->grid);
  block.serial = blocks_of_earlier_launches + number + 1;
  block.static_shared_in_use = 0;
  block.started_at = block.barrier_at = block.tick();
  for (Lane& lane : block.lanes) start_lane(lane);
  for (Wave& wave : block.waves) {
    std::fill(std::fill_n(wave.positions, wave.lane_count, 0), std::end(wave.positions), Wave::kExited);
    wave.state = Wave::kRunnable, wave.synchronised_at = block.barrier_at;
  }
}

bool is_done_or(Wave::State state, const Block& block) {
  return std::all_of(block.waves.begin(), block.waves.end(),
                     [=](const Wave& wave) { return wave.state == state || wave.state == Wave::kDone; });
}

void release_waves(Block& block) {
  block.barrier_at = block.tick();
  for (Wave& wave : block.waves) {
    if (wave.state == Wave::kDone) continue;
    wave.may_pass_barrier = wave.state == Wave::kAtBarrier;
    wave.state = Wave::kRunnable, wave.synchronised_at = block.barrier_at;
  }
}

// Returns the number of steps.
u64 give_each_wave_a_turn(Block& block) {
  current_block = &block;
  u64 steps = 0;
  for (Wave& wave : block.waves) steps += run_wave(wave);
  if (is_done_or(Wave::kAtBarrier, block)) release_waves(block);
  return steps;
}

// A thread's blocks run one after the other, in order. More start only when those that run seem to wait for them.
class Worker {
 public:
  explicit Worker(BlockQueue& queue) : launch_(*current_launch), is_alone_(queue.batch_size >= queue.total), batch_(queue) {
    current_watch = &watch_, is_watching_writes = false;
    prepare_thread_for_faults();
    admit(launch_.cooperative ? queue.total : 1);
  }

  // False when no block is left.
  bool run_a_round() {
    u64 steps = 0;
    for (Block& block : resident_) steps += give_each_wave_a_turn(block);
    pass_grid_barrier();
    if (replace_finished_blocks()) {
      idle_rounds_ = unwatched_steps_ = 0;
      note_progress();
    } else if (!steps || (unwatched_steps_ += steps) >= kStepsPerTurn) {
      unwatched_steps_ = 0;
      look_for_a_wait();
    }
    return !resident_.empty();
  }

 private:
  void look_for_a_wait() {
    if (is_going_in_circles(resident_)) {
      if (!batch_.is_earliest()) return batch_.await_earlier_blocks(), note_progress();
      if (!admit(resident_.size())) report_deadlock(resident_, batch_.blocks_not_started());
    } else if (++idle_rounds_ % kRoundsBeforeMoreBlocksStart == 0 && is_alone_) {
      admit(resident_.size());
    }
  }

  bool admit(u64 wanted) {
    const u64 before = resident_.size(), most = std::min(before + wanted, kMostResidentThreads / volume(launch_.block));
    while (resident_.size() < most) {
      const std::optional<u64> number = batch_.next_block(resident_.empty());
      if (!number) break;
      lay_out(resident_.emplace_back(), launch_.block);
      start(resident_.back(), *number);
    }
    if (resident_.size() > before) note_progress();
    return resident_.size() > before;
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
      if (const std::optional<u64> number = batch_.next_block(resident_.size() == 1)) {
        start(*each, *number);
        continue;
      }
      give_back_stacks(each->lanes);
      if (current_block == &*each) current_lane = nullptr, current_block = nullptr;
      resident_.erase(each);
    }
    return any;
  }

  const Launch& launch_;
  const bool is_alone_;
  Batch batch_;
  Watch watch_;
  u64 idle_rounds_ = 0, unwatched_steps_ = 0;
  std::list<Block> resident_;
};

void* work_until_done(void* queue) {
  for (Worker worker(*static_cast<BlockQueue*>(queue)); worker.run_a_round();) {}
  release_signal_stack();
  return nullptr;
}

u64 threads_for(const Launch& launch) {
  if (launch.cooperative || launch.kernel->facts->needs_one_thread) return 1;
  return std::min({u64(forever<Options>().jobs), volume(launch.grid), kMostLanesOnAllThreads / volume(launch.block)});
}

// The threads last for one launch, so that a program may fork.
void run_blocks(const Launch& launch) {
  const u64 total = volume(launch.grid), threads = threads_for(launch);
  const u64 batch_size = std::clamp<u64>(total / threads / kLeastBatchesPerThread, 1, kMostLanesPerBatch / volume(launch.block));
  BlockQueue queue{total, threads == 1 ? total : batch_size};
  std::vector<pthread_t> others;
  const auto started = std::chrono::steady_clock::now();
  bool wants_others = threads > 1;
  for (Worker worker(queue); worker.run_a_round();) {
    if (!wants_others || std::chrono::steady_clock::now() - started < kTimeBeforeThreadsStart) continue;
    wants_others = false;
    for (pthread_t other; others.size() + 1 < threads && !pthread_create(&other, nullptr, work_until_done, &queue);)
      others.push_back(other);
  }
  for (pthread_t other : others) pthread_join(other, nullptr);
  blocks_of_earlier_launches += total;
}

}  // namespace

void run_grid(const Launch& launch) {
  if (launch.cooperative && volume(launch.grid) * volume(launch.block) > kMostResidentThreads)
    not_modelled(format("a cooperative launch of more than %d threads", kMostResidentThreads));
  publish(launch);
  run_blocks(launch);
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
