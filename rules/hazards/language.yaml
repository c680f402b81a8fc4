id: execution-space
kind: lint
summary: A function's definition and its prototype differ in `__host__` and `__device__`.
reason: nvcc merges the two. To clang they are two functions, which cannot overload each other.
severity: error
analysis: execution-space
anchors: [__host__]
alongside: [__device__]
message: "`$NAME` has other execution spaces here than on line $OTHER, which clang rejects"
help: Give both the same qualifiers.
examples:
  match:
    - code: |
        __host__ __device__ int twice(int v);
        __device__ int twice(int v) { return 2 * v; }
      compilers: []
  ignore:
    - |
      __host__ __device__ int twice(int v);
      __device__ __host__ int twice(int v) { return 2 * v; }
---
id: char-vector-sign
kind: lint
summary: A `signed char` reference or pointer is bound to a member of a char vector.
reason: CUDA's members are `signed char` and HIP's are plain `char`, which is another type.
severity: warning
pattern:
  - signed char $SIGN $_ = $MEMBER
  - $TYPE $SIGN $_ = $MEMBER
where:
  unless-enabled: plain-vector-types
  alongside: [char1, char2, char3, char4]
  $TYPE: {is-type: [signed char, int8_t]}
  $SIGN: ["&", "*"]
  $MEMBER:
    matches: [$VECTOR.$_, "&$VECTOR.$_", $POINTER->$_, "&$POINTER->$_"]
    $VECTOR: {type: [char1, char2, char3, char4]}
    $POINTER: {type: [char1*, char2*, char3*, char4*]}
message: the members of HIP's char vectors are plain `char`, so this does not compile
help: Declare it with `auto`, or list `plain-vector-types` under the `enable` setting.
examples:
  match:
    - code: __device__ void negate(char4& v) { signed char& first = v.x; first = -first; }
      compilers: [nvcc]
  ignore: ["__device__ int first(char4 v) { signed char copy = v.x; return copy; }"]
---
id: native-warp-constant
kind: lint
summary: "`warpSize` is used as a constant in a file that is written for the native width."
reason: HIP 7 only knows it at run time. In other files the port makes it the constant 32.
severity: warning
pattern: warpSize
where:
  native-warp: true
  inside: ["constexpr $$$;", "constexpr $$$ {$_};", static_assert($$$), "__shared__ $$$;", $_<$$$BEFORE $IT $$$AFTER>]
  $$$BEFORE: '[\w\s,]*'
  $$$AFTER: '[\w\s,]*'
message: "`warpSize` is not a constant in HIP 7, so this does not compile there"
help: Size it for 64 lanes, or make the width a template parameter that the host chooses.
examples:
  match:
    - code: "__global__ void k() { __shared__ int partial[warpSize]; }"
      compilers: []
  ignore: ["__global__ void k(int* v) { *v = threadIdx.x % warpSize; }"]
