#if __has_include(<hip/std/version>)  // libhipcxx is installed.
#include <hip/atomic>
#else
#include <atomic>

#include "stand_ins.h"

namespace cuda {

enum thread_scope {
  thread_scope_thread = __HIP_MEMORY_SCOPE_SINGLETHREAD,
  thread_scope_block = __HIP_MEMORY_SCOPE_WORKGROUP,
  thread_scope_device = __HIP_MEMORY_SCOPE_AGENT,
  thread_scope_system = __HIP_MEMORY_SCOPE_SYSTEM,
};
using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

#define HIPPORT_UPDATE(name)                                                          \
  __host__ __device__ T name(T value, memory_order order = memory_order_seq_cst) const { \
    return __hip_atomic_##name(address(), value, int(order), Scope);                  \
  }

// `Holder` has the value, or a pointer to it.
template <class T, thread_scope Scope, class Holder> struct atomic_operations {
  using value_type = T;

  __host__ __device__ T* address() const { return static_cast<const Holder*>(this)->where(); }
  __host__ __device__ T load(memory_order order = memory_order_seq_cst) const {
    return __hip_atomic_load(address(), int(order), Scope);
  }
  __host__ __device__ void store(T value, memory_order order = memory_order_seq_cst) const {
    __hip_atomic_store(address(), value, int(order), Scope);
  }
  HIPPORT_UPDATE(exchange) HIPPORT_UPDATE(fetch_add) HIPPORT_UPDATE(fetch_sub) HIPPORT_UPDATE(fetch_min)
  HIPPORT_UPDATE(fetch_max) HIPPORT_UPDATE(fetch_and) HIPPORT_UPDATE(fetch_or) HIPPORT_UPDATE(fetch_xor)

  // Sequential consistency is at least as strong as any order that was asked for.
  template <class... Orders> __host__ __device__ bool compare_exchange_strong(T& seen, T value, Orders...) const {
    return __hip_atomic_compare_exchange_strong(address(), &seen, value, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST, Scope);
  }
  template <class... Orders> __host__ __device__ bool compare_exchange_weak(T& seen, T value, Orders...) const {
    return compare_exchange_strong(seen, value);
  }

  // Waiting polls, so nobody needs to be told.
  __host__ __device__ void wait(T old, memory_order order = memory_order_seq_cst) const {
    while (load(order) == old) {}
  }
  __host__ __device__ void notify_one() const {}
  __host__ __device__ void notify_all() const {}

  __host__ __device__ operator T() const { return load(); }
  __host__ __device__ T operator=(T value) const { return store(value), value; }
  __host__ __device__ T operator+=(T value) const { return fetch_add(value) + value; }
  __host__ __device__ T operator-=(T value) const { return fetch_sub(value) - value; }
  __host__ __device__ T operator&=(T value) const { return fetch_and(value) & value; }
  __host__ __device__ T operator|=(T value) const { return fetch_or(value) | value; }
  __host__ __device__ T operator^=(T value) const { return fetch_xor(value) ^ value; }
  __host__ __device__ T operator++() const { return *this += 1; }
  __host__ __device__ T operator--() const { return *this -= 1; }
  __host__ __device__ T operator++(int) const { return fetch_add(1); }
  __host__ __device__ T operator--(int) const { return fetch_sub(1); }
  static_assert(!::std::is_pointer<T>::value, "install libhipcxx for atomic pointers");
};

#undef HIPPORT_UPDATE

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : atomic_operations<T, Scope, atomic<T, Scope>> {
  using atomic_operations<T, Scope, atomic>::operator=;
  atomic() = default;
  atomic(const atomic&) = delete;
  __host__ __device__ constexpr atomic(T value) : value_(value) {}
  __host__ __device__ T* where() const { return &value_; }

 private:
  mutable T value_;
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : atomic_operations<T, Scope, atomic_ref<T, Scope>> {
  using atomic_operations<T, Scope, atomic_ref>::operator=;
  __host__ __device__ explicit atomic_ref(T& value) : value_(&value) {}
  __host__ __device__ T* where() const { return value_; }

 private:
  T* value_;
};

__host__ __device__ inline void atomic_thread_fence(memory_order, thread_scope = thread_scope_system) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

namespace std {
using cuda::thread_scope;
using cuda::thread_scope_block;
using cuda::thread_scope_device;
using cuda::thread_scope_system;
using cuda::thread_scope_thread;
template <class T> using atomic = cuda::atomic<T>;
template <class T> using atomic_ref = cuda::atomic_ref<T>;
__host__ __device__ inline void atomic_thread_fence(memory_order order) { cuda::atomic_thread_fence(order); }
}  // namespace std

}  // namespace cuda
#endif
