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
summary: <thrust/sort.h> brings in what it does in CUDA.
reason: Programs use thrust::sequence and FLT_MAX with no include of their own.
layer: c++
headers:
  thrust/sort.h: ""
into: thrust/sort.h
code: |
  #include_next <thrust/sort.h>
  #include <thrust/iterator/constant_iterator.h>
  #include <thrust/iterator/discard_iterator.h>
  #include <thrust/sequence.h>
  #include <cfloat>
examples:
  match:
    - |
      #include <thrust/sort.h>
      void number(int* v) { thrust::sequence(v, v + 8); }
  ignore: ["#include <thrust/fill.h>"]
---
id: thrust-vector-includes
kind: shim
summary: <thrust/device_vector.h> brings in what it does in CUDA.
reason: Programs use thrust::copy and FLT_MAX with no include of their own.
layer: c++
headers:
  thrust/device_vector.h: ""
into: thrust/device_vector.h
code: |
  #include_next <thrust/device_vector.h>
  #include <thrust/copy.h>
  #include <thrust/iterator/constant_iterator.h>
  #include <thrust/iterator/discard_iterator.h>
  #include <cfloat>
examples:
  match:
    - |
      #include <thrust/device_vector.h>
      float most() { return *thrust::make_constant_iterator(FLT_MAX); }
  ignore: ["#include <thrust/fill.h>"]
