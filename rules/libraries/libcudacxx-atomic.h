#if __has_include(<hip/std/version>)  // libhipcxx is installed.
#include <hip/atomic>
#else
#include <atomic>

#include "stand_ins.h"

// A host compiler has no scopes, and fewer operations.
#if defined(__HIP__)
#define HIPPORT_ATOMIC(scoped, plain, ...) __hip_atomic_##scoped(__VA_ARGS__, Scope)
#else
#define HIPPORT_ATOMIC(scoped, plain, ...) __atomic_##plain(__VA_ARGS__)
#endif

namespace cuda {

// With the values of clang's __HIP_MEMORY_SCOPE_ macros.
enum thread_scope { thread_scope_thread = 1, thread_scope_block = 3, thread_scope_device = 4, thread_scope_system = 5 };
using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

// `Holder` has the value, or a pointer to it.
template <class T, thread_scope Scope, class Holder> class atomic_operations {
  static_assert(sizeof(T) <= 8 && !(sizeof(T) & (sizeof(T) - 1)), "install libhipcxx for an atomic of this size");
  using Bits = ::std::conditional_t<(sizeof(T) > 2), ::std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>,
                                    ::std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>;
  using Step = ::std::conditional_t<::std::is_pointer<T>::value, ptrdiff_t, T>;
#if defined(__HIP__)
  using HasInstructions = ::std::is_arithmetic<T>;
#else
  using HasInstructions = ::std::false_type;
#endif

  __host__ __device__ T* address() const volatile { return static_cast<const volatile Holder*>(this)->where(); }
  __host__ __device__ Bits* bits() const volatile { return reinterpret_cast<Bits*>(address()); }
  __host__ __device__ static Bits as_bits(T value) { return __builtin_bit_cast(Bits, value); }
  __host__ __device__ static T as_value(Bits bits) { return __builtin_bit_cast(T, bits); }

#if defined(__HIP__)
#define HIPPORT_INSTRUCTION(name)                                                                \
  __host__ __device__ T name(T value, memory_order order, ::std::true_type) const volatile {     \
    return __hip_atomic_##name(address(), value, int(order), Scope);                             \
  }
#else
#define HIPPORT_INSTRUCTION(name)
#endif
#define HIPPORT_UPDATE(name, result)                                                             \
 private:                                                                                        \
  HIPPORT_INSTRUCTION(name)                                                                      \
  __host__ __device__ T name(Step value, memory_order, ::std::false_type) const volatile {       \
    T old = load(memory_order_relaxed);                                                          \
    while (!compare_exchange_strong(old, T(result))) {}                                          \
    return old;                                                                                  \
  }                                                                                              \
 public:                                                                                         \
  __host__ __device__ T name(Step value, memory_order order = memory_order_seq_cst) const volatile { \
    return name(value, order, HasInstructions());                                                \
  }
  HIPPORT_UPDATE(fetch_add, old + value) HIPPORT_UPDATE(fetch_sub, old - value)
  HIPPORT_UPDATE(fetch_min, value < old ? value : old) HIPPORT_UPDATE(fetch_max, old < value ? value : old)
  HIPPORT_UPDATE(fetch_and, old & value) HIPPORT_UPDATE(fetch_or, old | value) HIPPORT_UPDATE(fetch_xor, old ^ value)
#undef HIPPORT_UPDATE
#undef HIPPORT_INSTRUCTION

  using value_type = T;
  static constexpr bool is_always_lock_free = true;
  __host__ __device__ bool is_lock_free() const volatile { return true; }

  __host__ __device__ T load(memory_order order = memory_order_seq_cst) const volatile {
    return as_value(HIPPORT_ATOMIC(load, load_n, bits(), int(order)));
  }
  __host__ __device__ void store(T value, memory_order order = memory_order_seq_cst) const volatile {
    HIPPORT_ATOMIC(store, store_n, bits(), as_bits(value), int(order));
  }
  __host__ __device__ T exchange(T value, memory_order order = memory_order_seq_cst) const volatile {
    return as_value(HIPPORT_ATOMIC(exchange, exchange_n, bits(), as_bits(value), int(order)));
  }

  // Sequential consistency is at least as strong as any order that was asked for.
  template <class... Orders> __host__ __device__ bool compare_exchange_strong(T& seen, T value, Orders...) const volatile {
    Bits old = as_bits(seen);
#if defined(__HIP__)
    const bool done = __hip_atomic_compare_exchange_strong(bits(), &old, as_bits(value), __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST, Scope);
#else
    const bool done = __atomic_compare_exchange_n(bits(), &old, as_bits(value), false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
#endif
    if (!done) seen = as_value(old);
    return done;
  }
  template <class... Orders> __host__ __device__ bool compare_exchange_weak(T& seen, T value, Orders...) const volatile {
    return compare_exchange_strong(seen, value);
  }

  // Waiting polls, so nobody needs to be told.
  __host__ __device__ void wait(T old, memory_order order = memory_order_seq_cst) const volatile {
    while (as_bits(load(order)) == as_bits(old)) {}
  }
  __host__ __device__ void notify_one() const volatile {}
  __host__ __device__ void notify_all() const volatile {}

  __host__ __device__ operator T() const volatile { return load(); }
  __host__ __device__ T operator+=(Step value) const volatile { return fetch_add(value) + value; }
  __host__ __device__ T operator-=(Step value) const volatile { return fetch_sub(value) - value; }
  __host__ __device__ T operator&=(T value) const volatile { return fetch_and(value) & value; }
  __host__ __device__ T operator|=(T value) const volatile { return fetch_or(value) | value; }
  __host__ __device__ T operator^=(T value) const volatile { return fetch_xor(value) ^ value; }
  __host__ __device__ T operator++() const volatile { return *this += 1; }
  __host__ __device__ T operator--() const volatile { return *this -= 1; }
  __host__ __device__ T operator++(int) const volatile { return fetch_add(1); }
  __host__ __device__ T operator--(int) const volatile { return fetch_sub(1); }
};

#undef HIPPORT_ATOMIC

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : atomic_operations<T, Scope, atomic<T, Scope>> {
  atomic() = default;
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  __host__ __device__ constexpr atomic(T value) : value_(value) {}
  __host__ __device__ T operator=(T value) { return this->store(value), value; }
  __host__ __device__ T operator=(T value) volatile { return this->store(value), value; }
  __host__ __device__ T* where() const volatile { return const_cast<T*>(&value_); }

 private:
  alignas(sizeof(T)) T value_;
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : atomic_operations<T, Scope, atomic_ref<T, Scope>> {
  static constexpr size_t required_alignment = sizeof(T);

  __host__ __device__ explicit atomic_ref(T& value) : value_(&value) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  __host__ __device__ T operator=(T value) const { return this->store(value), value; }
  __host__ __device__ T* where() const volatile { return value_; }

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
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_size_t = atomic<size_t>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;
__host__ __device__ inline void atomic_thread_fence(memory_order order) { cuda::atomic_thread_fence(order); }

class atomic_flag {
  atomic<unsigned> is_set_{0};

 public:
  atomic_flag() = default;
  __host__ __device__ constexpr atomic_flag(bool is_set) : is_set_(is_set) {}
  __host__ __device__ bool test(memory_order order = memory_order_seq_cst) const { return is_set_.load(order); }
  __host__ __device__ bool test_and_set(memory_order order = memory_order_seq_cst) { return is_set_.exchange(1, order); }
  __host__ __device__ void clear(memory_order order = memory_order_seq_cst) { is_set_.store(0, order); }
};
}  // namespace std

}  // namespace cuda
#endif
