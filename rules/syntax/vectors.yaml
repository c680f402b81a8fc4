id: whole-coordinates
kind: rewrite
summary: threadIdx, blockIdx, blockDim and gridDim are vectors when they are used whole.
reason: In HIP they are empty objects that only have x, y and z, and convert only to dim3.
pattern: $NAME
where:
  $NAME: [threadIdx, blockIdx, blockDim, gridDim]
  in-function: [__global__, __device__]
  not:
    inside: [$IT.x, $IT.y, $IT.z, "$IT = $$$;", "&$IT", $IT->$_, "$TYPE $IT"]
    $TYPE: (?! return | else | do ) \w+
  all: [{not: {own-name: true}}]
replace: hipport::whole($NAME)
examples:
  match:
    - code: |
        template <class T> __device__ int area(T v) { return sizeof(v.x) * v.x * v.y; }
        __global__ void where(uint3* at, int* n) { *at = threadIdx, *n = area(blockDim); }
      becomes: "*at = hipport::whole(threadIdx), *n = area(hipport::whole(blockDim));"
  ignore:
    - |
      __global__ void index(int* out, dim3 size) { dim3 gridDim; *out = threadIdx.x; }
      void launch(int* out) { dim3 blockDim(32); index<<<1, blockDim>>>(out, blockDim); }
    - |
      struct Shape { dim3 gridDim; __device__ Shape(const dim3& blockDim) : gridDim(blockDim) {} };
---
id: coordinate-helpers
kind: shim
summary: The built-in coordinates, as CUDA's types.
reason: The whole-coordinates rule calls these.
code: |
  namespace hipport {
  HIPPORT_DEVICE uint3 whole(const decltype(threadIdx)&) { return make_uint3(threadIdx.x, threadIdx.y, threadIdx.z); }
  HIPPORT_DEVICE uint3 whole(const decltype(blockIdx)&) { return make_uint3(blockIdx.x, blockIdx.y, blockIdx.z); }
  HIPPORT_DEVICE dim3 whole(const decltype(blockDim)& size) { return size; }
  HIPPORT_DEVICE dim3 whole(const decltype(gridDim)& size) { return size; }
  // For a variable of the project's that has one of those names.
  template <class T> __host__ __device__ constexpr T& whole(T& own) { return own; }
  }  // namespace hipport
needs: [device-qualifier]
provides: [hipport::whole]
examples:
  match: ["__global__ void where(uint3* at) { *at = blockIdx; }"]
  ignore: ["__global__ void where(int* at) { *at = blockIdx.x; }"]
---
id: short-vector-initialiser
kind: rewrite
summary: A vector with too few values in its braces gets zeros for the rest.
reason: >
  HIP's vectors are classes. They refuse such a list, except that HIP 6 takes a single value and
  silently copies it into every member.
pattern:
  - $TYPE $NAME = {$$$VALUES}
  - $TYPE $NAME{$$$VALUES}
  - $TYPE{$$$VALUES}
  - ($TYPE){$$$VALUES}
parts: [$$$VALUES]
where:
  unless-enabled: plain-vector-types
  $TYPE:
    is-type:
      [char1, char2, char3, char4, uchar1, uchar2, uchar3, uchar4, short1, short2, short3, short4, ushort1, ushort2,
       ushort3, ushort4, int1, int2, int3, int4, uint1, uint2, uint3, uint4, long1, long2, long3, long4, ulong1, ulong2,
       ulong3, ulong4, longlong1, longlong2, longlong3, longlong4, ulonglong1, ulonglong2, ulonglong3, ulonglong4,
       float1, float2, float3, float4, double1, double2, double3, double4]
  $NAME: {is-name: true}
  $$$VALUES: (?s) (?! \. [a-z] | \{ ) .+
  any:
    - matches: $$$ {$_}
    - matches: $$$ {$_, $_}
      $TYPE:
        is-type:
          [char3, uchar3, short3, ushort3, int3, uint3, long3, ulong3, longlong3, ulonglong3, float3, double3,
           char4, uchar4, short4, ushort4, int4, uint4, long4, ulong4, longlong4, ulonglong4, float4, double4]
    - matches: $$$ {$_, $_, $_}
      $TYPE:
        is-type: [char4, uchar4, short4, ushort4, int4, uint4, long4, ulong4, longlong4, ulonglong4, float4, double4]
replace: hipport::padded<$TYPE>($$$VALUES)
examples:
  match:
    - code: |
        __global__ void start(float4* v, float x) {
          float4 sum = {0};
          const int3 corner{1, 2};
          *v = corner.z ? sum : float4{x}, v[1] = (float4){x, x};
        }
      becomes: float4 sum = {hipport::padded<float4>(0)};
  ignore:
    - |
      __device__ float2 pair(float x) { float2 none{}, both = {x, x}; return both; }
      struct Own { int2 one[1] = {{1, 2}}; };
---
id: padded-vector-helper
kind: shim
summary: A vector from its first members.
reason: The short-vector-initialiser rule calls this.
layer: c++
code: |
  namespace hipport {
  template <class Vector> struct Padded;
  template <class T> struct Padded<HIP_vector_type<T, 1>> {
    static __host__ __device__ constexpr HIP_vector_type<T, 1> of(T x) { return HIP_vector_type<T, 1>(x); }
  };
  template <class T> struct Padded<HIP_vector_type<T, 2>> {
    static __host__ __device__ constexpr HIP_vector_type<T, 2> of(T x, T y = T()) { return {x, y}; }
  };
  template <class T> struct Padded<HIP_vector_type<T, 3>> {
    static __host__ __device__ constexpr HIP_vector_type<T, 3> of(T x, T y = T(), T z = T()) { return {x, y, z}; }
  };
  template <class T> struct Padded<HIP_vector_type<T, 4>> {
    static __host__ __device__ constexpr HIP_vector_type<T, 4> of(T x, T y = T(), T z = T(), T w = T()) { return {x, y, z, w}; }
  };

  template <class Vector, class... Values> __host__ __device__ constexpr Vector padded(Values... values) {
    return Padded<Vector>::of(values...);
  }
  template <class Vector> __host__ __device__ constexpr Vector padded(Vector whole) { return whole; }
  }  // namespace hipport
provides: [hipport::padded]
examples:
  match: ["__device__ uchar1 one() { constexpr uchar1 least = {7}; uchar1 copy{least}; return copy; }"]
  ignore: ["__device__ int2 two() { return int2{1, 2}; }"]
---
id: plain-vector-types
kind: shim
summary: Vector types such as float3 are plain structs, as in CUDA, with no operators of HIP's.
reason: >
  HIP's operator templates take any second operand, so they beat a project's generic operators or tie
  with them. List this rule under the `enable` setting to be rid of them. It stands in for one of HIP's
  own headers, so it is tied more closely to the HIP versions that were tested than other rules are.
  With it, <cuda_fp8.h> needs C++20.
layer: c
optional: true
code: |
  #if defined(__HIP__)
  #define ret(...) ret{__VA_ARGS__}  // The one constructor call in this header.
  #include <hip/hip_bf16.h>
  #undef ret
  #endif
needs: [all-vectors-plain, plain-vector-definitions, plain-vector-ending]
examples:
  match:
    - code: |
        #include <cuComplex.h>
        #include <cub/cub.cuh>
        #include <cuda_bf16.h>
        #if __has_include(<curand_kernel.h>)
        #include <curand_kernel.h>
        #endif
        template <class T, class U, class = decltype(T::z)> __device__ float3 operator*(T a, U k) {
          return {a.x * k, a.y * k, a.z * k};
        }
        __global__ void scale(float3* out, uchar3 pixel, char2 pair, cudaTextureObject_t image) {
          const signed char& first = pair.x;
          static_assert(std::is_same<decltype(pixel * 0.5f), float3>::value, "the project's operator is used");
          *out = pixel * tex2D<float4>(image, first, 0).x;
        }
      alone: true
---
id: plain-vector-definitions
kind: shim
summary: Vector types without operators, in place of HIP's, for a host compiler and where they are asked for.
reason: They must be there before HIP's headers are read.
layer: c
before-hip: true
file: plain-vectors.h
needs: [hip-platform]
---
id: all-vectors-plain
kind: shim
summary: Files that are compiled as HIP get plain vector types too.
reason: The plain-vector-types rule asks for this. Its id sorts it before the definitions, which test it.
layer: c
before-hip: true
code: |
  #if defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H)
  #error "This header must be read before any of HIP's: compile with the flags from `hipport flags`"
  #endif
  #define HIPPORT_PLAIN_VECTORS_IN_HIP
---
id: plain-vector-ending
kind: shim
summary: Takes back the macros that let HIP's headers construct plain vectors.
reason: The project's own code must not see them.
layer: c
code: |
  #undef int2
  #undef int4
  #undef float2
  #undef float4
needs: [plain-vector-definitions]
---
id: generic-vector-operator
kind: lint
summary: A generic operator of the project's loses to HIP's on vector types.
reason: >
  For `uchar3 * float`, HIP's template is the more specialised one. It converts the float and returns a
  uchar3, whatever the project's operator would have done.
severity: warning
names: [operator]
where:
  in-file-with: operator \s* [-+*/%A-Z_]
  unless-enabled: plain-vector-types
  inside: $IT $$$SIGN($$$LEFT, $$$RIGHT)
  $$$SIGN: '[-+*/%]=? | [A-Z_]+'
  $$$LEFT: &parameter '(?:const\s+)? [A-Z]\d? \b [\s&]* (?:const[\s&]+)? \w+'
  $$$RIGHT: *parameter
message: on vector types such as float3, HIP's own operators are chosen instead of this one
help: If it is meant for those types, add `plain-vector-types` to the `enable` setting.
examples:
  match:
    - "template <class T, class U, class = decltype(T::x)> T operator*(T a, const U& k) { return a.x *= k, a; }"
  ignore:
    - |
      template <class T> struct Box { T value; Box operator*(T k) const; };
      template <class T> Box<T> operator+(Box<T> a, T b);
    - "#define FLAG_OPERATORS(E) inline E operator|(E a, E b) { return E(int(a) | int(b)); }"
