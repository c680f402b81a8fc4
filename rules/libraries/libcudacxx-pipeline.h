#include "barrier"

namespace cuda {

enum class pipeline_role { producer, consumer };

struct pipeline_stage {
  uint64_t produced, consumed;
};
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {
  pipeline_stage stages[Stages];
  unsigned users, producers;
};

// Without `stages`, every thread of the block both produces and consumes, so all reach the same calls.
template <thread_scope Scope> class pipeline {
  static constexpr int scope = Scope == thread_scope_block ? hipport::mbarrier::block : __HIP_MEMORY_SCOPE_SYSTEM;
  pipeline_stage* stages;
  unsigned* users;
  // Each goes twice round the stages, which tells the parity of a barrier's phase.
  unsigned count, head = 0, tail = 0;

 public:
  HIPPORT_DEVICE pipeline(pipeline_stage* shared, unsigned length, unsigned* threads) : stages(shared), users(threads), count(length) {}

  HIPPORT_DEVICE void producer_acquire() {
    if (stages) hipport::mbarrier::wait<scope>(&stages[head % count].consumed, head < count);
  }
  HIPPORT_DEVICE void producer_commit() {
    if (stages) hipport::mbarrier::arrive<scope>(&stages[head % count].produced), head = (head + 1) % (2 * count);
  }
  HIPPORT_DEVICE void consumer_wait() {
    if (stages) hipport::mbarrier::wait<scope>(&stages[tail % count].produced, tail >= count);
    else if (Scope != thread_scope_thread) __syncthreads();
  }
  HIPPORT_DEVICE void consumer_release() {
    if (stages) hipport::mbarrier::arrive<scope>(&stages[tail % count].consumed), tail = (tail + 1) % (2 * count);
    else if (Scope != thread_scope_thread) __syncthreads();
  }
  HIPPORT_DEVICE bool quit() { return !users || __hip_atomic_fetch_add(users, ~0u, __ATOMIC_ACQ_REL, scope) == 1; }
};

}  // namespace cuda

namespace hipport {
namespace copies {

template <class Group, cuda::thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE cuda::pipeline<Scope> start(const Group& group, cuda::pipeline_shared_state<Scope, Stages>* state, unsigned producers, unsigned consumers) {
  if (group.thread_rank() == 0) {
    for (cuda::pipeline_stage& stage : state->stages) stage = {mbarrier::fresh(producers), mbarrier::fresh(consumers)};
    state->users = group.size();
  }
  group.sync();
  return {state->stages, Stages, &state->users};
}
// Only a block has an index, and only a whole block can use its own barrier.
template <class Block, cuda::thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE auto start_unified(const Block& block, cuda::pipeline_shared_state<Scope, Stages>* state, int)
    -> decltype((void)block.group_index(), cuda::pipeline<Scope>(nullptr, 0, nullptr)) {
  if (block.thread_rank() == 0) state->users = block.size();
  block.sync();
  return {nullptr, Stages, &state->users};
}
template <class Group, cuda::thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE cuda::pipeline<Scope> start_unified(const Group& group, cuda::pipeline_shared_state<Scope, Stages>* state, long) {
  return start(group, state, group.size(), group.size());
}

}  // namespace copies
}  // namespace hipport

namespace cuda {

HIPPORT_DEVICE pipeline<thread_scope_thread> make_pipeline() { return {nullptr, 1, nullptr}; }
template <class Group, thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) {
  return hipport::copies::start_unified(group, state, 0);
}
template <class Group, thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, size_t producers) {
  return hipport::copies::start(group, state, producers, group.size() - producers);
}
template <class Group, thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, pipeline_role role) {
  if (group.thread_rank() == 0) state->producers = 0;
  group.sync();
  if (role == pipeline_role::producer) atomicAdd(&state->producers, 1u);
  group.sync();
  return make_pipeline(group, state, size_t(state->producers));
}

template <unsigned char Pending> HIPPORT_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}
template <thread_scope Scope> HIPPORT_DEVICE void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&) {}

}  // namespace cuda
