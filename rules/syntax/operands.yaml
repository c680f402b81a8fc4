id: vector-to-size
kind: rewrite
summary: A uint3 that is used as a dim3 becomes one.
reason: CUDA converts it. HIP has no such conversion.
typed: [uint3, make_uint3, threadIdx, blockIdx]
where:
  expected: [dim3, "<<<"]
replace: hipport::as_size($VALUE)
examples:
  match:
    - code: |
        __global__ void fill() {}
        void launch(const uint3* blocks) { fill<<<blocks[0], make_uint3(8, 8, 1)>>>(); }
      becomes: <<<hipport::as_size(blocks[0]), hipport::as_size(make_uint3(8, 8, 1))>>>
    - code: |
        __device__ unsigned rank_of(dim3 at, const dim3& size) { return at.y * size.x + at.x; }
        __global__ void ranks(unsigned* out) { dim3 block = blockIdx; out[block.x] = rank_of(threadIdx, blockDim); }
      becomes: rank_of(hipport::as_size(hipport::whole(threadIdx)), hipport::whole(blockDim))
  ignore:
    - |
      __global__ void fill(uint3 corner) {}
      void first(uint3 grid) { fill<<<grid.x, dim3(grid.y)>>>(grid); }
      void second(dim3 grid) { fill<<<grid, 1>>>({}); }
---
id: size-to-vector
kind: rewrite
summary: A dim3 that is used as a uint3 becomes one.
reason: CUDA converts it. HIP has no such conversion.
typed: [dim3, blockDim, gridDim]
where:
  expected: [uint3]
  alongside: [uint3]
replace: hipport::as_vector($VALUE)
examples:
  match:
    - code: "struct Job { dim3 size; }; uint3 corner_of(const Job& job) { return job.size; }"
      becomes: return hipport::as_vector(job.size);
  ignore: ["uint3 corner_of(dim3 size) { dim3 copy = size; return make_uint3(copy.x, copy.y, copy.z); }"]
---
id: size-helpers
kind: shim
summary: CUDA's conversions between uint3 and dim3.
reason: The vector-to-size and size-to-vector rules call these.
layer: c++
code: |
  namespace hipport {
  __host__ __device__ constexpr dim3 as_size(const uint3& v) { return dim3(v.x, v.y, v.z); }
  __host__ __device__ constexpr uint3 as_vector(const dim3& v) { return uint3{v.x, v.y, v.z}; }
  // A value of any other type passes through unchanged.
  template <class T> __host__ __device__ constexpr const T& as_size(const T& other) { return other; }
  }  // namespace hipport
provides: [hipport::as_size, hipport::as_vector]
examples:
  match: ["dim3 size_of(uint3 corner) { return corner; }"]
  ignore: ["dim3 size_of(int n) { return n; }"]
---
id: bound-vector
kind: rewrite
summary: A structured binding takes a vector apart as a plain struct.
reason: In HIP 6 a vector's members lie in a union.
typed:
  [char2, char3, char4, uchar2, uchar3, uchar4, short2, short3, short4, ushort2, ushort3, ushort4, int2, int3, int4,
   uint2, uint3, uint4, long2, long3, long4, ulong2, ulong3, ulong4, longlong2, longlong3, longlong4, ulonglong2,
   ulonglong3, ulonglong4, float2, float3, float4, double2, double3, double4, make_char2, make_char3, make_char4,
   make_uchar2, make_uchar3, make_uchar4, make_short2, make_short3, make_short4, make_ushort2, make_ushort3,
   make_ushort4, make_int2, make_int3, make_int4, make_uint2, make_uint3, make_uint4, make_long2, make_long3,
   make_long4, make_ulong2, make_ulong3, make_ulong4, make_longlong2, make_longlong3, make_longlong4, make_ulonglong2,
   make_ulonglong3, make_ulonglong4, make_float2, make_float3, make_float4, make_double2, make_double3, make_double4, threadIdx, blockIdx]
where:
  expected: ["[]"]
  unless-enabled: plain-vector-types
replace: hipport::members($VALUE)
examples:
  match:
    - code: "__device__ float span(const float2* ends) { const auto [low, high] = *ends; return high - low; }"
      becomes: "[low, high] = hipport::members(*ends);"
  ignore: ["struct Ends { float2 a, b; }; __device__ float span(Ends ends) { auto [low, high] = ends; return high.x - low.x; }"]
---
id: void-pointer-sum
kind: rewrite
summary: An offset is added to a pointer to void in bytes.
reason: nvcc allows that. clang does not.
typed: [void*]
used-as: $VALUE $SIGN $$$OFFSET
where:
  gpu-file: true
  $SIGN: ["+", "-"]
  matches: [$_ + $_, $_ - $_]
replace: hipport::as_void(hipport::as_bytes($VALUE) $SIGN $$$OFFSET)
examples:
  match:
    - code: |
        __global__ void second(const void* all, size_t stride, float* out) { *out = *static_cast<const float*>(all + 2 * stride); }
      becomes: (hipport::as_void(hipport::as_bytes(all) + 2 * stride))
  ignore:
    - |
      __global__ void second(void* all, void** list, float* out) { *out = *((float*)all + 2), list = list + 1; }
      void step(int* all) { *(all + 1) = 0; }
---
id: void-pointer-step
kind: rewrite
summary: A pointer to void is moved in bytes.
reason: nvcc allows that. clang does not.
typed: [void*]
used-as: [$VALUE += $_, $VALUE -= $_, $VALUE++;, $VALUE--;, ++$VALUE;, --$VALUE;]
parts: [$VALUE]
where: {gpu-file: true}
replace: hipport::in_bytes($VALUE)
examples:
  match:
    - code: "void* skip(void* at, size_t bytes) { at += bytes; return at; }"
      becomes: hipport::in_bytes(at) += bytes;
  ignore: ["void** skip(void** at) { at += 1; return at; }"]
---
id: byte-helpers
kind: shim
summary: A pointer to void as a pointer to bytes, and back.
reason: The void-pointer-sum and void-pointer-step rules call these.
layer: c++
code: |
  namespace hipport {
  // A value of any other type passes through unchanged, so the compiler has the last word on each edit.
  using MovableBytes __attribute__((may_alias)) = char*;
  template <class T, bool expected> using IfPointsToVoid = typename std::enable_if<
      (std::is_convertible<void*, T>::value && std::is_convertible<T, const void*>::value) == expected, int>::type;
  template <class T, IfPointsToVoid<T, true> = 0> __host__ __device__ MovableBytes& in_bytes(T& at) { return *(MovableBytes*)&at; }
  template <class T, IfPointsToVoid<T, false> = 0> __host__ __device__ T& in_bytes(T& other) { return other; }
  __host__ __device__ inline char* as_bytes(void* at) { return static_cast<char*>(at); }
  __host__ __device__ inline const char* as_bytes(const void* at) { return static_cast<const char*>(at); }
  template <class T> __host__ __device__ T as_bytes(T other) { return other; }
  void as_bytes(const char*) = delete;  // Its sum would come back as a pointer to void.
  void as_bytes(char*) = delete;
  __host__ __device__ inline void* as_void(char* at) { return at; }
  __host__ __device__ inline const void* as_void(const char* at) { return at; }
  template <class T> __host__ __device__ T as_void(T other) { return other; }
  }  // namespace hipport
provides: [hipport::as_bytes, hipport::as_void, hipport::in_bytes]
examples:
  match:
    - "void* after(void* __restrict__ at) { at += 2; return at + 4; }"
    - code: |
        void walk(float* data) {
          static_assert(std::is_same<decltype(hipport::as_void(hipport::as_bytes(data) + 1)), float*>::value, "a sum in floats");
          static_assert(std::is_same<decltype(hipport::in_bytes(data) += 1), float*&>::value, "a step in floats");
        }
      compilers: [hipcc]
  ignore: ["char* after(char* at) { return at + 4; }"]
---
id: pair-assignment
kind: rewrite
summary: A list that is assigned to a pair of 16-bit floats gets its type.
reason: HIP's pairs can be assigned from several types that such a list fits.
typed: [half2, __half2, nv_half2, __nv_half2, nv_bfloat162, __nv_bfloat162]
used-as: $VALUE = $LIST
parts: [$LIST]
where:
  $LIST: {matches: "{$$$}"}
replace: $TYPE$LIST
examples:
  match:
    - code: |
        #include <cuda_bf16.h>
        __global__ void mirror(half2* h, nv_bfloat162* b) { h[1] = {h->y, h->x}, *b = {0.0f, 1.0f}; }
      becomes: "h[1] = half2{h->y, h->x}, *b = nv_bfloat162{0.0f, 1.0f};"
  ignore:
    - |
      #include <cuda_fp16.h>
      __device__ half2 both(half x) { half2 pair = {x, x}, all[1] = {pair}; return all[0]; }
---
id: raw-pair-member
kind: rewrite
summary: A member of a __half2_raw is its bits.
reason: In HIP it is a __half_raw, except for a host compiler.
typed: [__half2_raw, __half2_raw*]
used-as: [$VALUE.$MEMBER, $VALUE->$MEMBER]
where:
  gpu-file: true
  $MEMBER: [x, y]
  not: {inside: $IT.$_}
replace: $IT.x
examples:
  match:
    - code: |
        #include <cuda_fp16.h>
        __device__ half2 ones() { __half2_raw raw; raw.x = 0x3c00, raw.y = raw.x; return raw; }
      becomes: raw.x.x = 0x3c00, raw.y.x = raw.x.x;
  ignore:
    - |
      #include <cuda_fp16.h>
      __device__ half one() { __half_raw raw; raw.x = 0x3c00; return raw; }
---
id: member-missing
kind: lint
summary: A member of one of the toolkit's structs that its HIP equivalent lacks.
reason: The struct's name is ported, so nothing else would tell.
severity: error
typed:
  [cudaDeviceProp, cudaDeviceProp*, cudaFuncAttributes, cudaFuncAttributes*, cudaTextureDesc, cudaTextureDesc*,
   cudaResourceDesc, cudaResourceDesc*, cudaMemPoolProps, cudaMemPoolProps*, cudaGraphNodeParams, cudaGraphNodeParams*,
   cudaPointerAttributes, cudaPointerAttributes*, cudaLaunchAttribute, cudaLaunchAttribute*, cudaLaunchAttributeValue,
   cudaLaunchAttributeValue*, cudaKernelNodeAttrValue, cudaKernelNodeAttrValue*, CUDA_KERNEL_NODE_PARAMS,
   CUDA_KERNEL_NODE_PARAMS*, CUDA_LAUNCH_PARAMS, CUDA_LAUNCH_PARAMS*, CUDA_GRAPH_INSTANTIATE_PARAMS,
   CUDA_GRAPH_INSTANTIATE_PARAMS*, CUmemPoolProps, CUmemPoolProps*]
find: |
  \s* (?:\.|->) \s* (?:val\.)?
  (?: (?:sparse|deferredMapping)CudaArraySupported | (?:device|host)Numa\w+ | mpsEnabled | gpuPci\w+
    | clusterDim\w* | requiredCluster\w+ | clusterScheduling\w+ | nonPortableCluster\w+ | preferredClusterDim
    | disableTrilinearOptimization | seamlessCubemap | flags | usage | conditional | memoryType
    | programmaticEvent | launchCompletionEvent
    | (?:grid|block)Dim[XYZ] | kern | ctx | hUploadStream | hErrNode_out ) \b
message: "`$NAME` is a member that HIP's struct does not have"
help: Put this use under `#if !defined(USE_ROCM)`, and give the ROCm build another way if it needs one.
examples:
  match:
    - code: "void sharpen(cudaTextureDesc* how) { how->disableTrilinearOptimization = 1; }"
      compilers: [nvcc]
  ignore: ["struct Own { int flags; }; void aim(cudaResourceDesc* source, Own* own) { own->flags = source->resType; }"]
