id: libcudacxx
kind: shim
summary: cuda::std is libhipcxx where that is installed, and the standard library otherwise.
reason: >
  clang lets device code call the standard library's constexpr functions. array and optional have
  stand-ins, because parts of the standard ones throw. So have pair and tuple, whose assignment is constexpr only in C++20.
layer: c++
file: libcudacxx.h
into: cuda/std/version
headers:
  cuda/std/version: ""
  cuda/std/algorithm: ""
  cuda/std/array: ""
  cuda/std/bit: ""
  cuda/std/cassert: ""
  cuda/std/cfloat: ""
  cuda/std/climits: ""
  cuda/std/cmath: ""
  cuda/std/complex: ""
  cuda/std/concepts: ""
  cuda/std/cstddef: ""
  cuda/std/cstdint: ""
  cuda/std/cstdlib: ""
  cuda/std/cstring: ""
  cuda/std/functional: ""
  cuda/std/initializer_list: ""
  cuda/std/iterator: ""
  cuda/std/limits: ""
  cuda/std/numeric: ""
  cuda/std/optional: ""
  cuda/std/ratio: ""
  cuda/std/span: ""
  cuda/std/tuple: ""
  cuda/std/type_traits: ""
  cuda/std/utility: ""
  cuda/cmath: ""
  cuda/functional: ""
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
reason: A base ROCm install lacks them.
file: libcudacxx-atomic.h
into: cuda/atomic
headers:
  cuda/atomic: ""
  cuda/std/atomic: ""
replaces-bundled: true
needs: [libcudacxx]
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
