#include "atomic_stand_ins.h"

namespace cuda {

template <size_t Alignment> struct aligned_size_t {
  size_t value;
  __host__ __device__ explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {};

// In a block's pipeline every thread both produces and consumes, so all reach the same calls.
template <thread_scope Scope> struct pipeline {
  HIPPORT_DEVICE void producer_acquire() {}
  HIPPORT_DEVICE void producer_commit() {}
  HIPPORT_DEVICE void consumer_wait() { if (Scope != thread_scope_thread) __syncthreads(); }
  HIPPORT_DEVICE void consumer_release() { consumer_wait(); }
};

HIPPORT_DEVICE pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <class Block, thread_scope Scope, unsigned char Stages>
HIPPORT_DEVICE auto make_pipeline(const Block& block, pipeline_shared_state<Scope, Stages>*)
    -> decltype((void)block.group_index(), pipeline<Scope>()) {
  return block.sync(), pipeline<Scope>();
}
template <unsigned char Pending> HIPPORT_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}

template <class T, thread_scope Scope> HIPPORT_DEVICE void memcpy_async(T* to, const void* from, size_t bytes, pipeline<Scope>&) {
  __builtin_memcpy(to, static_cast<const T*>(from), bytes);
}
template <class Group, thread_scope Scope>
HIPPORT_DEVICE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes, pipeline<Scope>&) {
  for (size_t n = group.thread_rank(); n < bytes; n += group.size()) static_cast<char*>(to)[n] = static_cast<const char*>(from)[n];
}

}  // namespace cuda
