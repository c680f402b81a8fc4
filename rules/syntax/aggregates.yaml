id: designated-vector
kind: rewrite
summary: A vector whose members are named in its braces is built from a plain struct.
reason: HIP's vectors are classes, which take no designators.
pattern:
  - $TYPE $NAME = {$$$VALUES}
  - $TYPE $NAME{$$$VALUES}
  - $TYPE{$$$VALUES}
  - ($TYPE){$$$VALUES}
parts: [$$$VALUES]
where:
  in-file-with: \{ [\s(]* [.\#]
  unless-enabled: plain-vector-types
  $TYPE:
    is-type:
      [char1, char2, char3, char4, uchar1, uchar2, uchar3, uchar4, short1, short2, short3, short4, ushort1, ushort2,
       ushort3, ushort4, int1, int2, int3, int4, uint1, uint2, uint3, uint4, long1, long2, long3, long4, ulong1, ulong2,
       ulong3, ulong4, longlong1, longlong2, longlong3, longlong4, ulonglong1, ulonglong2, ulonglong3, ulonglong4,
       float1, float2, float3, float4, double1, double2, double3, double4]
  $NAME: {is-name: true}
  $$$VALUES: (?s) \. \s* [xyzw] \s* = .*
replace: hipport::from_members<$TYPE>({$$$VALUES})
examples:
  match:
    - code: |
        __global__ void corner(float4* v, int2* at, float x) {
          const float4 first = {.x = x, .z = 1};
          *v = first, *at = (int2){.y = 2};
        }
      becomes: "const float4 first = {hipport::from_members<float4>({.x = x, .z = 1})};"
  ignore: ["struct Own { float x, y; }; Own own = {.x = 1};"]
---
id: zeroed-vectors
kind: rewrite
summary: An array of vectors is cleared with empty braces.
reason: HIP's vectors are classes, so a 0 in the list cannot stand for a member.
pattern:
  - $TYPE $NAME[$_] $$$ = {$$$ZEROS}
  - $TYPE $NAME[$_] $$$ {$$$ZEROS}
parts: [$$$ZEROS]
where:
  unless-enabled: plain-vector-types
  $TYPE:
    is-type:
      [char1, char2, char3, char4, uchar1, uchar2, uchar3, uchar4, short1, short2, short3, short4, ushort1, ushort2,
       ushort3, ushort4, int1, int2, int3, int4, uint1, uint2, uint3, uint4, long1, long2, long3, long4, ulong1, ulong2,
       ulong3, ulong4, longlong1, longlong2, longlong3, longlong4, ulonglong1, ulonglong2, ulonglong3, ulonglong4,
       float1, float2, float3, float4, double1, double2, double3, double4]
  $NAME: {is-name: true}
  $$$ZEROS: '(?= [\s{(]* 0 ) (?: [\s{}(),] | 0 (?: \.0*[fF]? | [uUlL]* ) (?![\w.]) )+'
replace: ""
examples:
  match:
    - code: |
        __global__ void start(float4* v) {
          float4 sums[2] = {0.0f};
          int2 corners[2][2] = {{0}};
          *v = sums[corners[1][1].x];
        }
      becomes: float4 sums[2] = {};
  ignore: ["int2 corners[2] = {{0, 0}, {0, 1}}, none[2] = {};"]
---
id: zeroed-aggregate
kind: rewrite
summary: A vector, or a struct that starts with one, is cleared with empty braces.
reason: HIP's vectors are classes, so a 0 in the list cannot stand for a member.
diagnostic: conversion\ from\ '(?:int|float|double)'\ to\ .*HIP_vector_type | constructor\ is\ explicit | no\ viable\ overloaded\ '='
find: '\{ \s* 0 (?:\.0*[fF]?)? \s* \}'
replace: "{}"
examples:
  match:
    - code: |
        template <class T> struct Body { T position; int kind; };
        int kind() { const Body<float4> body = {0}; return body.kind; }
      becomes: const Body<float4> body = {};
---
id: vector-binding
kind: rewrite
summary: A structured binding takes a vector apart as a plain struct.
reason: In HIP 6 a vector's members lie in a union. Here only the compiler knows the type.
diagnostic: HIP_vector_type.*decomposes\ into | cannot\ decompose.*HIP_vector
find: '(?P<NAMES> \[ [\w\s,]+ \] \s* = ) \s* (?!\s|hipport::) (?P<VALUE>[^;]+) (?=;)'
replace: $NAMES hipport::members($VALUE)
examples:
  match:
    - code: |
        template <class Vector> __global__ void flip(Vector* v) {
          auto& [x, y, z] = *v;
          y = z - x;
        }
        template __global__ void flip(float3*);
      becomes: auto& [x, y, z] = hipport::members(*v);
---
id: vector-member-helpers
kind: shim
summary: A vector's members as a plain struct.
reason: The designated-vector and vector-binding rules call these.
layer: c++
code: |
  namespace hipport {
  template <class Vector> struct Members;
  #define HIPPORT_MEMBERS(N, ...)                                                                  \
    template <class T> struct __attribute__((may_alias)) Members<HIP_vector_type<T, N>> {          \
      T __VA_ARGS__;                                                                               \
      __host__ __device__ constexpr HIP_vector_type<T, N> vector() const { return HIP_vector_type<T, N>(__VA_ARGS__); } \
    };
  HIPPORT_MEMBERS(1, x) HIPPORT_MEMBERS(2, x, y) HIPPORT_MEMBERS(3, x, y, z) HIPPORT_MEMBERS(4, x, y, z, w)
  #undef HIPPORT_MEMBERS

  template <class V> __host__ __device__ constexpr V from_members(Members<V> plain) { return plain.vector(); }
  template <class V> __host__ __device__ Members<V>& members(V& v) { return reinterpret_cast<Members<V>&>(v); }
  template <class V> __host__ __device__ const Members<V>& members(const V& v) {
    return reinterpret_cast<const Members<V>&>(v);
  }
  template <class T, unsigned N> __host__ __device__ Members<HIP_vector_type<T, N>> members(HIP_vector_type<T, N>&& v) {
    return members(v);
  }
  }  // namespace hipport
provides: [hipport::from_members, hipport::members]
examples:
  match: ["__device__ uchar3 red() { return uchar3{.x = 255}; }"]
  ignore: ["__device__ int2 two() { return int2{1, 2}; }"]
---
id: size-as-vector
kind: rewrite
summary: A dim3 that is used as a uint3 becomes one.
reason: CUDA converts it. HIP has no such conversion. Here only the compiler knows the type.
diagnostic: conversion\ from\ '(?:const\ )?dim3'(?:\ \(aka\ '[^']*'\))?\ to\ '(?:const\ )?(?:uint3|HIP_vector_type<unsigned\ int,\ 3>)'
find: '= \s* (?P<NAME>[A-Za-z_][\w.]*) (?=\s*[,;])'
replace: "= make_uint3($NAME.x, $NAME.y, $NAME.z)"
examples:
  match:
    - code: |
        template <class Size> unsigned depth(Size size) { const uint3 corner = size; return corner.z; }
        template unsigned depth(dim3);
      becomes: corner = make_uint3(size.x, size.y, size.z);
---
id: aligned-vectors
kind: alias
summary: CUDA 13's names for the widest vectors.
reason: HIP has one type for each, which is aligned to its size.
names:
  double4_16a: double4
  make_double4_16a: make_double4
  double4_32a: double4
  make_double4_32a: make_double4
  long4_16a: long4
  make_long4_16a: make_long4
  long4_32a: long4
  make_long4_32a: make_long4
  ulong4_16a: ulong4
  make_ulong4_16a: make_ulong4
  ulong4_32a: ulong4
  make_ulong4_32a: make_ulong4
  longlong4_16a: longlong4
  make_longlong4_16a: make_longlong4
  longlong4_32a: longlong4
  make_longlong4_32a: make_longlong4
  ulonglong4_16a: ulonglong4
  make_ulonglong4_16a: make_ulonglong4
  ulonglong4_32a: ulonglong4
  make_ulonglong4_32a: make_ulonglong4
examples:
  match: ["__device__ double4_32a all(double x) { return make_double4_32a(x, x, x, x); }"]
  ignore: ["__device__ double2 both(double x) { return make_double2(x, x); }"]
---
id: vector-tag
kind: rewrite
summary: A vector type is named without `struct`.
reason: In HIP the name is an alias of a template.
pattern: struct $TYPE
where:
  unless-enabled: plain-vector-types
  $TYPE:
    [char1, char2, char3, char4, uchar1, uchar2, uchar3, uchar4, short1, short2, short3, short4, ushort1, ushort2,
     ushort3, ushort4, int1, int2, int3, int4, uint1, uint2, uint3, uint4, long1, long2, long3, long4, ulong1, ulong2,
     ulong3, ulong4, longlong1, longlong2, longlong3, longlong4, ulonglong1, ulonglong2, ulonglong3, ulonglong4,
     float1, float2, float3, float4, double1, double2, double3, double4]
  not:
    inside: ["$IT;", "$IT {$$$} $$$;", "$IT : $$$"]
replace: $TYPE
examples:
  match:
    - code: "__device__ float first(const struct float4* v) { return v->x; }"
      becomes: first(const float4* v)
  ignore: ["namespace own { struct float4 { float v[4]; }; }"]
---
id: vector-declaration
kind: rewrite
summary: A vector type is declared by its header.
reason: In HIP the name is an alias of a template, which cannot be declared ahead.
anchors: [struct]
find: '(?<![^\n]) struct \s+ (?: u?(?:char|short|int|long|longlong) | float | double ) [1-4] \s* ; (?= [ \t]* \r?\n )'
replace: "#include <hip/hip_vector_types.h>"
where:
  unless-enabled: plain-vector-types
examples:
  match:
    - code: |
        struct float3;
        void shift(float3* points);
      becomes: "#include <hip/hip_vector_types.h>"
      alone: true
  ignore: ["struct Point3;"]
