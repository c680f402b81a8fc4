id: thrust-back-end
kind: shim
summary: Thrust's CUDA back end is rocThrust's HIP back end.
reason: rocThrust has Thrust's headers and namespace. Only the parts that are named after CUDA differ.
layer: c
headers:
  thrust/system/cuda/execution_policy.h: thrust/system/hip/execution_policy.h
  thrust/system/cuda/*: thrust/system/hip/*
replaces-bundled: true
examples:
  match: ["#include <thrust/system/cuda/execution_policy.h>"]
  ignore: ["#include <thrust/fill.h>"]
---
id: thrust-device-system
kind: shim
summary: A build that chooses Thrust's CUDA back end gets the HIP one.
reason: With -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CUDA, rocThrust includes NVIDIA's headers.
layer: c
before-hip: true
triggers: [thrust]
code: |
  #ifdef THRUST_DEVICE_SYSTEM
  #define THRUST_DEVICE_SYSTEM_CUDA 1
  #if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
  #undef THRUST_DEVICE_SYSTEM
  #define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_HIP
  #endif
  #endif
examples:
  match:
    - |
      #include <thrust/pair.h>
      thrust::pair<int, int> range() { return {0, 8}; }
  ignore: ["int count(int* n) { return cudaGetDeviceCount(n); }"]
---
id: thrust-device-system-name
kind: lint
summary: Code names Thrust's CUDA back end.
reason: rocThrust's GPU back end is THRUST_DEVICE_SYSTEM_HIP, so a test for the CUDA one leads to the code for CPUs.
severity: warning
symbol: THRUST_DEVICE_SYSTEM_CUDA
message: "`$NAME` is not the back end of the ROCm build, which is `THRUST_DEVICE_SYSTEM_HIP`"
help: Name `THRUST_DEVICE_SYSTEM_HIP` under `#if defined(USE_ROCM)`, or test for both.
examples:
  match:
    - |
      #include <thrust/fill.h>
      #if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
      int on_gpu;
      #endif
    - "#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA"
  ignore: ["#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_OMP"]
---
id: thrust-cuda-namespace
kind: shim
summary: thrust::cuda is thrust::hip.
reason: Execution policies are spelled thrust::cuda::par.
code: |
  #include <thrust/detail/config.h>
  THRUST_NAMESPACE_BEGIN
  namespace hip {}
  namespace cuda { using namespace hip; }
  namespace hip_rocprim {}
  namespace cuda_cub = hip_rocprim;
  namespace system {
  namespace hip {}
  namespace cuda { using namespace hip; }
  }  // namespace system
  THRUST_NAMESPACE_END
  #define cuda_category hip_category
provides: [thrust::cuda, thrust::cuda_cub, thrust::cuda_category, thrust::system::cuda]
examples:
  match:
    - |
      #include <thrust/execution_policy.h>
      #include <thrust/fill.h>
      void clear(float* v, int n, cudaStream_t s) { thrust::fill(thrust::cuda::par.on(s), v, v + n, 0.0f); }
  ignore: ["#include <thrust/fill.h>"]
---
id: thrust-sort-includes
kind: shim
summary: The header of one of Thrust's algorithms brings in the others, as in CUDA.
reason: Programs include <thrust/sort.h>, and use thrust::sequence with no include of their own.
wraps: true
file: thrust-wrapper.h
needs: [thrust-common-includes]
headers:
  thrust/adjacent_difference.h: ""
  thrust/binary_search.h: ""
  thrust/copy.h: ""
  thrust/count.h: ""
  thrust/device_delete.h: ""
  thrust/device_new.h: ""
  thrust/device_ptr.h: ""
  thrust/equal.h: ""
  thrust/execution_policy.h: ""
  thrust/extrema.h: ""
  thrust/fill.h: ""
  thrust/find.h: ""
  thrust/for_each.h: ""
  thrust/gather.h: ""
  thrust/generate.h: ""
  thrust/inner_product.h: ""
  thrust/logical.h: ""
  thrust/merge.h: ""
  thrust/mismatch.h: ""
  thrust/partition.h: ""
  thrust/reduce.h: ""
  thrust/remove.h: ""
  thrust/replace.h: ""
  thrust/reverse.h: ""
  thrust/scan.h: ""
  thrust/scatter.h: ""
  thrust/sequence.h: ""
  thrust/set_operations.h: ""
  thrust/shuffle.h: ""
  thrust/sort.h: ""
  thrust/tabulate.h: ""
  thrust/transform.h: ""
  thrust/transform_reduce.h: ""
  thrust/transform_scan.h: ""
  thrust/uninitialized_copy.h: ""
  thrust/uninitialized_fill.h: ""
  thrust/unique.h: ""
examples:
  match:
    - |
      #include <thrust/sort.h>
      void number(int* v) { thrust::sequence(v, v + 8); }
  ignore: ["#include <thrust/complex.h>"]
---
id: thrust-vector-includes
kind: shim
summary: The header of one of Thrust's vectors brings in the algorithms, as in CUDA.
reason: Programs use thrust::copy and FLT_MAX with no include of their own.
wraps: true
file: thrust-wrapper.h
needs: [thrust-common-includes]
headers:
  thrust/device_vector.h: ""
  thrust/host_vector.h: ""
  thrust/universal_vector.h: ""
examples:
  match:
    - |
      #include <thrust/device_vector.h>
      float most() { return *thrust::make_constant_iterator(FLT_MAX); }
  ignore: ["#include <thrust/fill.h>"]
---
id: thrust-nested-includes
kind: shim
summary: The algorithms that this header of Thrust's includes do not bring in the others.
reason: Thrust's headers include one another in cycles, and the others do not compile while this one is half read.
wraps: true
code: |
  #if defined(HIPPORT_READING_THRUST)
  #include_next <$HEADER>
  #else
  #define HIPPORT_READING_THRUST
  #include_next <$HEADER>
  #undef HIPPORT_READING_THRUST
  #endif
headers:
  thrust/advance.h: ""
  thrust/detail/contiguous_storage.h: ""
  thrust/detail/pointer.h: ""
  thrust/detail/reference.h: ""
  thrust/detail/temporary_array.h: ""
  thrust/detail/vector_base.h: ""
  thrust/device_allocator.h: ""
  thrust/device_free.h: ""
  thrust/device_make_unique.h: ""
  thrust/device_malloc.h: ""
  thrust/device_malloc_allocator.h: ""
  thrust/device_new_allocator.h: ""
  thrust/device_reference.h: ""
  thrust/distance.h: ""
  thrust/functional.h: ""
  thrust/iterator/constant_iterator.h: ""
  thrust/iterator/counting_iterator.h: ""
  thrust/iterator/discard_iterator.h: ""
  thrust/iterator/permutation_iterator.h: ""
  thrust/iterator/reverse_iterator.h: ""
  thrust/iterator/transform_input_output_iterator.h: ""
  thrust/iterator/transform_iterator.h: ""
  thrust/iterator/transform_output_iterator.h: ""
  thrust/iterator/zip_iterator.h: ""
  thrust/memory.h: ""
  thrust/mr/disjoint_pool.h: ""
  thrust/mr/disjoint_sync_pool.h: ""
  thrust/mr/disjoint_tls_pool.h: ""
  thrust/mr/pool.h: ""
  thrust/mr/sync_pool.h: ""
  thrust/mr/tls_pool.h: ""
  thrust/optional.h: ""
  thrust/swap.h: ""
  thrust/system_error.h: ""
  thrust/zip_function.h: ""
  thrust/system/hip/*: ""
examples:
  match:
    - |
      #include <thrust/device_malloc.h>
      #include <thrust/transform.h>
      void number(int* v) { thrust::sequence(v, v + 8); }
  ignore: ["#include <thrust/complex.h>"]
---
id: thrust-common-includes
kind: shim
summary: What NVIDIA's Thrust includes along with its algorithms, and rocThrust does not.
reason: The headers of NVIDIA's back end include one another.
into: thrust/common_includes.h
headers:
  thrust/common_includes.h: ""
code: |
  #include <thrust/execution_policy.h>
  #include <thrust/adjacent_difference.h>
  #include <thrust/binary_search.h>
  #include <thrust/copy.h>
  #include <thrust/count.h>
  #include <thrust/extrema.h>
  #include <thrust/fill.h>
  #include <thrust/find.h>
  #include <thrust/generate.h>
  #include <thrust/iterator/constant_iterator.h>
  #include <thrust/iterator/counting_iterator.h>
  #include <thrust/iterator/discard_iterator.h>
  #include <thrust/iterator/permutation_iterator.h>
  #include <thrust/iterator/reverse_iterator.h>
  #include <thrust/iterator/transform_iterator.h>
  #include <thrust/merge.h>
  #include <thrust/partition.h>
  #include <thrust/reduce.h>
  #include <thrust/remove.h>
  #include <thrust/replace.h>
  #include <thrust/reverse.h>
  #include <thrust/scan.h>
  #include <thrust/scatter.h>
  #include <thrust/sequence.h>
  #include <thrust/set_operations.h>
  #include <thrust/sort.h>
  #include <thrust/tabulate.h>
  #include <thrust/transform_reduce.h>
  #include <thrust/unique.h>
  #include <thrust/zip_function.h>
  #include <cfloat>
examples:
  match: ["#include <thrust/reduce.h>"]
  ignore: ["#include <thrust/complex.h>"]
---
id: thrust-pinned-allocator
kind: shim
summary: CUDA 11's allocator of page-locked host memory.
reason: rocThrust has dropped it, as CUDA 12 has.
into: thrust/system/cuda/experimental/pinned_allocator.h
headers:
  thrust/system/cuda/experimental/pinned_allocator.h: ""
replaces-bundled: true
needs: [thrust-cuda-namespace]
code: |
  #include <new>
  THRUST_NAMESPACE_BEGIN
  namespace system {
  namespace cuda {
  namespace experimental {
  template <class T> struct pinned_allocator {
    using value_type = T;
    template <class U> struct rebind { using other = pinned_allocator<U>; };

    pinned_allocator() = default;
    template <class U> pinned_allocator(const pinned_allocator<U>&) {}
    T* allocate(size_t count, const void* = nullptr) {
      void* memory = nullptr;
      if (hipHostMalloc(&memory, count * sizeof(T)) != hipSuccess) throw std::bad_alloc();
      return static_cast<T*>(memory);
    }
    void deallocate(T* memory, size_t) { (void)hipHostFree(memory); }
    bool operator==(const pinned_allocator&) const { return true; }
    bool operator!=(const pinned_allocator&) const { return false; }
  };
  }  // namespace experimental
  }  // namespace cuda
  }  // namespace system
  namespace cuda { namespace experimental = system::cuda::experimental; }
  THRUST_NAMESPACE_END
examples:
  match:
    - code: |
        #include <thrust/host_vector.h>
        #include <thrust/system/cuda/experimental/pinned_allocator.h>
        thrust::host_vector<int, thrust::cuda::experimental::pinned_allocator<int>> staged(8);
      compilers: [hipcc]
  ignore: ["#include <thrust/host_vector.h>"]
---
id: thrust-header-missing
kind: lint
summary: A header of Thrust that rocThrust lacks.
reason: It came with CUDA 13. The rocThrust of ROCm 7.2 follows CUDA 12.9.
severity: error
includes:
  [thrust/iterator/iterator_traversal_tags.h, thrust/iterator/offset_iterator.h, thrust/iterator/shuffle_iterator.h,
   thrust/iterator/strided_iterator.h, thrust/type_traits/unwrap_contiguous_iterator.h]
message: "`<$NAME>` is not in rocThrust"
help: Include it under `#if !defined(USE_ROCM)`. A `thrust::transform_iterator` can do the work of the newer iterators.
examples:
  match:
    - code: "#include <thrust/iterator/strided_iterator.h>"
      compilers: []
  ignore: ["#include <thrust/iterator/zip_iterator.h>"]
---
id: thrust-tabulate-iterator
kind: shim
summary: thrust::tabulate_output_iterator is there from ROCm 7 on.
reason: The header is answered on ROCm 6.4 too, so that only a use of the iterator needs the later release.
wraps: true
headers:
  thrust/iterator/tabulate_output_iterator.h: ""
code: |
  #if __has_include_next(<$HEADER>)
  #include_next <$HEADER>
  #endif
examples:
  match: ["#include <thrust/iterator/tabulate_output_iterator.h>"]
  ignore: ["#include <thrust/iterator/zip_iterator.h>"]
---
id: thrust-includes-libcudacxx
kind: shim
summary: Thrust's algorithms bring in libcu++, as in CUDA.
reason: Programs use cuda::std::plus and cuda::maximum with no include of their own.
into: thrust/common_includes.h
needs: [libcudacxx-stand-ins, libcudacxx-algorithms, libcudacxx-numbers]
code: "#include <cuda/stand_ins.h>"
provides: [cuda::std, cuda::minimum, cuda::maximum, cuda::ceil_div, cuda::round_up, cuda::proclaim_return_type]
examples:
  match:
    - |
      #include <thrust/reduce.h>
      int largest(int* v) { return thrust::reduce(v, v + 8, 0, cuda::maximum<>{}); }
  ignore: ["#include <thrust/reduce.h>"]
---
id: thrust-includes-cub
kind: shim
summary: Thrust's algorithms bring in CUB, as in CUDA.
reason: NVIDIA's Thrust is built on CUB, so programs use it with no include of their own.
into: thrust/common_includes.h
needs: [cub]
code: "#include <cub/cub.cuh>"
provides: [cub]
examples:
  match:
    - |
      #include <thrust/sort.h>
      int* current(cub::DoubleBuffer<int>& keys) { return keys.Current(); }
  ignore: ["#include <thrust/sort.h>"]
