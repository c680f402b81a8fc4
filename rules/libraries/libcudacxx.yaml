id: libcudacxx
kind: shim
summary: A header of libcu++ is libhipcxx's where that is installed, and hipport's stand-in otherwise.
reason: >
  libhipcxx installs its headers under both hip/ and cuda/, and they include one another by either name.
  Only the first folder tells it from a copy of NVIDIA's library.
wraps: true
code: |
  #if __has_include(<hip/std/version>) && __has_include_next(<$HEADER>)
  #include_next <$HEADER>
  #else
  #include <cuda/stand_ins.h>
  #endif
needs: [libcudacxx-stand-ins]
headers:
  cuda/std/version: ""
  cuda/std/algorithm: ""
  cuda/std/array: ""
  cuda/std/bit: ""
  cuda/std/cassert: ""
  cuda/std/ccomplex: ""
  cuda/std/cfloat: ""
  cuda/std/climits: ""
  cuda/std/cmath: ""
  cuda/std/complex: ""
  cuda/std/concepts: ""
  cuda/std/cstddef: ""
  cuda/std/cstdint: ""
  cuda/std/cstdlib: ""
  cuda/std/cstring: ""
  cuda/std/ctime: ""
  cuda/std/functional: ""
  cuda/std/initializer_list: ""
  cuda/std/iterator: ""
  cuda/std/limits: ""
  cuda/std/numbers: ""
  cuda/std/numeric: ""
  cuda/std/optional: ""
  cuda/std/ratio: ""
  cuda/std/span: ""
  cuda/std/tuple: ""
  cuda/std/type_traits: ""
  cuda/std/utility: ""
  cuda/bit: ""
  cuda/cmath: ""
  cuda/functional: ""
  cuda/stream_ref: ""
  cuda/type_traits: ""
  cuda/utility: ""
  cuda/version: ""
replaces-bundled: true
examples:
  match:
    - |
      #include <cuda/std/array>
      #include <cuda/std/limits>
      #include <cuda/std/optional>
      #include <cuda/std/tuple>
      __device__ cuda::std::optional<float> at(cuda::std::array<float, 2> a, int i) {
        auto [x, y] = a;
        if (i > 1) return cuda::std::nullopt;
        return cuda::std::min(a.at(i) + x + y, cuda::std::numeric_limits<float>::max());
      }
      __device__ float first() { return at({1, 2}, 0).value() + cuda::std::get<0>(cuda::std::make_tuple(1, 2)); }
    - |
      #include <cuda/std/tuple>
      #include <cuda/std/utility>
      __global__ void order(cuda::std::pair<int, float>* best, cuda::std::tuple<int, float>* last) {
        int key;
        *best = cuda::std::make_pair(1, 2.0), best[1] = {3, 4}, *last = *best;
        cuda::std::tie(key, best->second) = cuda::std::make_tuple(5, 6);
        cuda::std::get<0>(*last) = cuda::std::get<3>(cuda::std::tuple_cat(*last, *best)) + key + (best[0] < best[1]);
      }
  ignore: ["#include <array>"]
---
id: libcudacxx-atomic
kind: shim
summary: cuda::atomic and cuda::atomic_ref, with their scopes.
reason: They are libhipcxx's where that is installed. A base ROCm install lacks them.
wraps: true
code: |
  #if __has_include(<hip/std/version>) && __has_include_next(<$HEADER>)
  #include_next <$HEADER>
  #else
  #include <cuda/atomic_stand_ins.h>
  #endif
headers:
  cuda/atomic: ""
  cuda/std/atomic: ""
replaces-bundled: true
needs: [libcudacxx-atomic-stand-ins]
examples:
  match:
    - |
      #include <cuda/atomic>
      __device__ int publish(int* flag, cuda::atomic<float, cuda::thread_scope_block>& sum) {
        sum.fetch_add(1, cuda::memory_order_relaxed);
        cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
        ready.store(1, cuda::std::memory_order_release);
        return ready++;
      }
  ignore: ["#include <atomic>"]
---
id: libcudacxx-stand-ins
kind: shim
summary: Without libhipcxx, cuda::std is the standard library.
reason: >
  clang lets device code call the standard library's constexpr functions. array and optional have
  stand-ins, because parts of the standard ones throw. So have pair and tuple, whose assignment is constexpr only in C++20.
layer: c++
file: libcudacxx.h
into: cuda/stand_ins.h
headers:
  cuda/stand_ins.h: ""
examples:
  match: ["#include <cuda/std/limits>"]
  ignore: ["#include <limits>"]
---
id: libcudacxx-atomic-stand-ins
kind: shim
summary: Without libhipcxx, cuda::atomic and cuda::atomic_ref use clang's scoped atomics.
reason: Those have the same scopes and orders. A host compiler gets the same classes with its own atomics.
layer: c++
file: libcudacxx-atomic.h
into: cuda/atomic_stand_ins.h
headers:
  cuda/atomic_stand_ins.h: ""
needs: [libcudacxx-stand-ins]
examples:
  match: ["#include <cuda/std/atomic>"]
  ignore: ["#include <cuda/std/limits>"]
---
id: libcudacxx-algorithms
kind: shim
summary: The common algorithms of cuda::std work on the device before C++20.
reason: libcu++ has them in every dialect.
layer: c++
file: libcudacxx-algorithms.h
into: cuda/stand_ins.h
provides:
  [cuda::std::accumulate, cuda::std::all_of, cuda::std::any_of, cuda::std::copy, cuda::std::copy_n, cuda::std::exchange,
   cuda::std::fill, cuda::std::fill_n, cuda::std::find, cuda::std::find_if, cuda::std::iota, cuda::std::lower_bound,
   cuda::std::none_of, cuda::std::upper_bound]
examples:
  match:
    - code: |
        #include <cuda/std/algorithm>
        __global__ void place(int* v) { cuda::std::fill_n(v, cuda::std::lower_bound(v, v + 8, 3) - v, 0); }
      compilers: [hipcc]
  ignore: ["#include <cuda/std/algorithm>"]
---
id: libcudacxx-numbers
kind: shim
summary: libcu++'s constants, rotations and powers of two.
reason: The standard library has some of them from C++20 on, and lacks the others.
layer: c++
file: libcudacxx-numbers.h
into: cuda/stand_ins.h
provides:
  [cuda::std::countl_one, cuda::std::countr_one, cuda::std::numbers, cuda::std::rotl, cuda::std::rotr,
   cuda::std::to_underlying, cuda::std::unreachable, cuda::ceil_ilog2, cuda::ilog2, cuda::is_power_of_two,
   cuda::next_power_of_two, cuda::prev_power_of_two]
examples:
  match:
    - |
      #include <cuda/cmath>
      #include <cuda/std/bit>
      #include <cuda/std/numbers>
      static_assert(cuda::ilog2(9) == 3 && cuda::std::rotr(3u, 1) == 0x80000001);
      __global__ void turn(float* v) { *v *= cuda::std::numbers::pi_v<float>; }
  ignore: ["#include <cuda/cmath>"]
---
id: libcudacxx-stream-ref
kind: shim
summary: cuda::stream_ref, a stream that its holder does not own.
reason: A base ROCm install lacks it.
layer: c++
into: cuda/stand_ins.h
code: |
  #if !__has_include(<hip/std/version>)
  #include <stdexcept>
  namespace cuda {
  class stream_ref {
    hipStream_t stream_ = nullptr;

    static void check(hipError_t status) { if (status != hipSuccess) throw ::std::runtime_error(hipGetErrorString(status)); }

   public:
    using value_type = hipStream_t;

    stream_ref() = default;
    constexpr stream_ref(hipStream_t stream) : stream_(stream) {}
    constexpr hipStream_t get() const { return stream_; }
    void sync() const { check(hipStreamSynchronize(stream_)); }
    void wait() const { sync(); }
    bool is_done() const {
      const hipError_t status = hipStreamQuery(stream_);
      return status != hipErrorNotReady && (check(status), true);
    }
    bool ready() const { return is_done(); }
    friend constexpr bool operator==(stream_ref a, stream_ref b) { return a.stream_ == b.stream_; }
    friend constexpr bool operator!=(stream_ref a, stream_ref b) { return a.stream_ != b.stream_; }
  };
  }  // namespace cuda
  #endif
provides: [cuda::stream_ref]
examples:
  match:
    - |
      #include <cuda/stream_ref>
      cudaStream_t finished(cuda::stream_ref stream) { return stream.wait(), stream.get(); }
  ignore: ["#include <cuda/cmath>"]
---
id: libcudacxx-macros
kind: shim
summary: The version and the qualifiers that CUB, Thrust and libcu++ share.
reason: Only libhipcxx has them on ROCm. The version is the one that this ROCm's Thrust and CUB follow.
layer: c++
code: |
  #if !__has_include(<hip/std/version>)
  #define CCCL_MAJOR_VERSION 2
  #define CCCL_MINOR_VERSION (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR < 702 ? 5 : 8)
  #define CCCL_PATCH_VERSION 0
  #define CCCL_VERSION (CCCL_MAJOR_VERSION * 1000000 + CCCL_MINOR_VERSION * 1000)
  #define _CCCL_HOST __host__
  #define _CCCL_DEVICE __device__
  #define _CCCL_HOST_DEVICE __host__ __device__
  #define _CCCL_FORCEINLINE inline __attribute__((always_inline))
  #define _CCCL_EXEC_CHECK_DISABLE
  #define _CCCL_PRAGMA_UNROLL_FULL() _Pragma("unroll")
  #define _CCCL_PRAGMA_NOUNROLL() _Pragma("unroll 1")
  #endif
provides:
  [CCCL_MAJOR_VERSION, CCCL_MINOR_VERSION, CCCL_PATCH_VERSION, CCCL_VERSION, _CCCL_HOST, _CCCL_DEVICE, _CCCL_HOST_DEVICE,
   _CCCL_FORCEINLINE, _CCCL_EXEC_CHECK_DISABLE, _CCCL_PRAGMA_UNROLL_FULL, _CCCL_PRAGMA_NOUNROLL]
examples:
  match:
    - |
      #include <cuda/version>
      #include <cuda/std/cstdint>
      #if CCCL_VERSION >= 2003000
      _CCCL_HOST_DEVICE _CCCL_FORCEINLINE int twice(int n) { return 2 * n; }
      #endif
      int four = twice(2);
  ignore: ["#include <cuda/version>"]
