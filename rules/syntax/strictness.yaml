id: inherited-call
kind: rewrite
summary: A function of a dependent base class is called through `this`.
reason: >
  clang does not look for unqualified names there. A name of one plain word may as well be a library's
  function, so only `convert --semantic` decides those.
inherited-calls: '(?! _ | static_ | \w+_cast | co_ | make_ | atomic | cuda | tex | surf ) [A-Za-z]+ (?: _ | [A-Z] ) \w*'
examples:
  match:
    - code: |
        struct Root { __device__ int first_of(int n) const { return n; } };
        template <class T> struct Base : Root { __device__ T twiceOf(T x) const { return 2 * x; } };
        template <class T> struct Derived : public Base<T> {
          __device__ T run(T x) const { return twiceOf(x); }
          __device__ int start(T x) const;
        };
        template <class T> __device__ int Derived<T>::start(T x) const { return first_of(x); }
        __global__ void go(float* v) { *v = Derived<float>().run(*v) + Derived<int>().start(1); }
      becomes: return this->first_of(x);
      compilers: [hipcc]
  ignore:
    - |
      int size_of(int n);
      template <class T> struct Base { int size_of(int n); int abs(int n); int own_too(); int in_base(); };
      template <class T> struct Derived : Base<T> {
        int own_too();
        int run(Base<T> other) { return size_of(1) + abs(1) + own_too() + other.in_base() + Base<T>::in_base(); }
      };
      #define check_that(x)
      template <class T> struct Checked { static_assert(sizeof(T) > 1, "wide"); inline check_that(1) void f(); };
      template <class T> struct Strict : Checked<T> { void run() { static_assert(sizeof(T) > 2, "wider"); check_that(2); } };
      struct Plain : Base<int> { int run() { return in_base(); } };
      #define OWN_MEMBERS(R) R in_base() const { return R(); }
      template <class T> struct Stamped : Base<T> { OWN_MEMBERS(float) float run() const { return in_base(); } };
---
id: member-template
kind: rewrite
summary: A member template of a dependent class gets its `template` keyword.
reason: nvcc guesses that the `<` opens template arguments. Where the type is not written out, only `convert --semantic` can tell.
member-templates: \w+
examples:
  match:
    - code: |
        template <class T> struct Cast { template <int N> static __device__ T from(float x) { return T(N * x); } };
        template <class T, int N> __global__ void cast(T* to, float x) { *to = Cast<T>::from<N>(x); }
        template __global__ void cast<int, 2>(int*, float);
      becomes: Cast<T>::template from<N>(x)
    - code: |
        template <class T> struct Row { T cells[4]; template <int I> __device__ T at(T k) const { return cells[I] * k; } };
        template <class T> __global__ void second(const Row<T>* rows, T* out) { *out = rows[1].at<0>(*out), *out = rows->at<1>(*out); }
        template __global__ void second(const Row<int>*, int*);
      becomes: rows[1].template at<0>(*out), *out = rows->template at<1>(*out)
  ignore:
    - |
      template <class T> struct Cast { static const int size = 4; template <int N> static T from(float x); };
      template <class T, int N> int cast(float x) { return Cast<int>::from<N>(x) + (Cast<T>::size < N > (0)); }
      template <int N> int known(Cast<int> cast) { return cast.from<N>(1); }
---
id: missing-template
kind: rewrite
summary: A member template of a dependent type gets its `template` keyword.
reason: nvcc guesses that the `<` opens template arguments. clang, like the standard, takes it for a comparison.
neutral: true
diagnostic: |
  'template'\ keyword | expected\ expression | must\ be\ called | does\ not\ refer\ to\ a\ value | function-style\ cast
  | invalid\ operands | chained\ comparison | expected\ unqualified-id | could\ not\ be\ resolved
find: '(?: (?<=\.) | (?<=->) | (?<=::) ) (?P<TEMPLATE>\w+) \s* <'
replace: template
examples:
  match:
    - code: |
        template <class T> struct Row { T cells[4]; template <int I> __device__ T at(T k) const { return cells[I] * k; } };
        __global__ void second(Row<float> first, float k, float* out) { *out = [k](auto row) { return row.at<1>(k); }(first); }
      becomes: row.template at<1>(k)
---
id: missing-typename
kind: rewrite
summary: A dependent type gets its `typename` keyword.
reason: nvcc can do without it in device code. clang cannot.
neutral: true
diagnostic: missing\ 'typename'
at-error: true
find: \w
replace: typename
examples:
  match:
    - code: "template <class T> __device__ void clear(T* v) { T::Cell cell = 0; v->set(cell); }"
      becomes: typename T::Cell cell
      compilers: [hipcc]
---
id: missing-this
kind: rewrite
summary: A member of a dependent base class is reached through `this`.
reason: >
  clang does not look for unqualified names there. The edit has a guard, since nvcc may find a function of the same
  name that only the CUDA build declares.
diagnostic: dependent\ base
at-error: true
find: (?P<NAME>\w+)
replace: this->$NAME
examples:
  match:
    - code: |
        template <class T> struct Base { __device__ T doubled(T x) { return 2 * x; } };
        template <class T> struct Derived : Base<T> { __device__ T run(T x) { return doubled(x); } };
        __global__ void go(float* v) { *v = Derived<float>().run(*v); }
      becomes: return this->doubled(x);
      compilers: [hipcc]
---
id: overload-clash
kind: rewrite
summary: A function of the project's that clashes with another under HIP is preferred to it.
reason: >
  HIP declares functions that CUDA does not, and has one type where CUDA has two, such as CUresult and
  cudaError_t. Overloads that were distinct then become a redefinition.
diagnostic: redefinition\ of | cannot\ overload | differ\ only\ in\ their\ return\ type | follows\ non-static
at-error: true
find: '(?P<NAME>\w+) (?=\s*\()'
replace: HIPPORT_PREFERRED $NAME
examples:
  match:
    - code: |
        #include <cuda.h>
        static int size_of(cudaArray_t) { return 0; }
        static int size_of(CUarray) { return 0; }
        int start(CUarray array) { return size_of(array); }
      becomes: static int HIPPORT_PREFERRED size_of(CUarray)
---
id: ambiguous-operator
kind: rewrite
summary: An operator of the project's that ties with one of HIP's on a vector type is preferred to it.
reason: Here a macro stamps it out in another file, or only the compiler knows its types.
diagnostic: ^a\ candidate\ where\ .*\ overloaded\ operator .* (?:HIP_vector_type|(?:char|short|int|long|float|double)[1-4]')
at-error: true
find: (?P<NAME>operator)\b
replace: HIPPORT_OWN_OPERATOR $NAME
examples:
  match:
    - code: |
        template <class T> struct Same { using Type = T; };
        __host__ __device__ inline void operator-=(Same<short2>::Type& a, Same<short2>::Type b) { a.x -= b.x; }
        __global__ void step(short2* v) { v[0] -= v[1]; }
      becomes: void HIPPORT_OWN_OPERATOR operator-=(
---
id: specialization-space
kind: rewrite
summary: A specialization runs where its template does.
reason: For clang, __host__ and __device__ are part of a function's signature. Here the template is out of hipport's sight.
diagnostic: no\ function\ template\ matches\ function\ template\ specialization
find: '(?<!__host__\ ) \b __device__ \b (?!\s+__host__)'
replace: __host__ __device__
examples:
  match:
    - code: |
        #define DECLARE(name) template <class T> __host__ __device__ float name(T x)
        DECLARE(lower_bound);
        #ifdef __CUDA_ARCH__
        template <> __device__ inline float lower_bound(int x) { return __int2float_rd(x); }
        #endif
      becomes: template <> __host__ __device__ inline float lower_bound(int x)
---
id: shared-initialiser
kind: rewrite
summary: A __shared__ object with a constructor becomes raw storage.
reason: nvcc skips the constructor. clang refuses the declaration. Here only the compiler knows the type.
diagnostic: |
  initialization\ is\ not\ supported\ for\ __shared__ | no\ matching\ constructor\ for\ initialization
  | call\ to\ implicitly-deleted\ default\ constructor | reference\ to\ __host__\ function\ '~
find: '(?:\bstatic\s+)? \b __shared__ \s+ (?P<TYPE>[^;=()]*?[\w>]) \s+ (?P<NAME>\w+) (?P<SIZES>(?:\s*\[[^;\]]+\])*) (?=[^\S\n]*(?:;|\n|\Z))'
replace: |-
  using $NAME_type = $TYPE$SIZES;
  __shared__ __attribute__((aligned(alignof($NAME_type)))) char $NAME_bytes[sizeof($NAME_type)];
  $NAME_type& $NAME = *reinterpret_cast<$NAME_type*>($NAME_bytes)
examples:
  match:
    - code: |
        struct Cell { float weight = 0; };
        struct Tally { Tally() {} int hits; };
        template <class T> __global__ void swap(T* cells) {
          __shared__ T tile[32];
          tile[threadIdx.x] = cells[threadIdx.x];
          __syncwarp();
          cells[threadIdx.x] = tile[31 - threadIdx.x];
        }
        template __global__ void swap(Cell*);
        template __global__ void swap(Tally*);
      becomes: using tile_type = T[32];
---
id: vector-as-size
kind: rewrite
summary: A uint3 that gives a launch its size becomes a dim3.
reason: CUDA converts it. HIP has no such conversion. Here only the compiler knows the type.
diagnostic: conversion\ from\ '(?:const\ )?(?:uint3|HIP_vector_type<unsigned\ int,\ 3>)'.*\ to\ '(?:const\ )?dim3'
at-error: true
find: '(?P<NAME>[\w.]+) (?=\s*[,;>)])'
replace: dim3($NAME.x, $NAME.y, $NAME.z)
examples:
  match:
    - code: |
        __global__ void fill() {}
        template <class Size> void launch(Size blocks, Size threads) { fill<<<blocks, threads>>>(); }
        template void launch(uint3, uint3);
      becomes: <<<dim3(blocks.x, blocks.y, blocks.z), dim3(threads.x, threads.y, threads.z)>>>
---
id: void-pointer-offset
kind: rewrite
summary: An offset is added to a pointer to void in bytes.
reason: nvcc allows that. clang does not. Here only the compiler knows the type.
diagnostic: arithmetic\ on\ a\ pointer\ to\ void
find: '(?<![\w.>)]) (?P<NAME>[A-Za-z_][\w.]*) (?= \s* \+ (?![+=]) )'
replace: ((char*)$NAME)
examples:
  match:
    - code: |
        template <class T> cudaError_t clear_rest(T* base, size_t used) { return cudaMemset(base + used, 0, 8); }
        template cudaError_t clear_rest(void*, size_t);
      becomes: cudaMemset(((char*)base) + used, 0, 8)
---
id: compile-error
kind: lint
builtin: true
summary: hipcc rejects a converted file, and no rule repairs the error.
reason: Only `convert --semantic` compiles. It guesses the include folders, and knows only the defines in the settings.
severity: warning
message: "hipcc rejects this: $ERROR"
help: If the build has more defines or include folders, list them under `semantic-flags`. Otherwise fix it by hand.
---
id: device-side-launch
kind: lint
summary: A kernel launches another kernel.
reason: HIP has no dynamic parallelism.
severity: error
symbol: "<<<"
where:
  inside: function
  in-function: [__global__, __device__]
  not:
    in-function: [__host__]
message: a kernel cannot be launched from device code on AMD GPUs
help: Launch it from the host in the ROCm build, or call its body as a `__device__` function.
examples:
  match:
    - code: |
        __global__ void child() {}
        __global__ void parent() { child<<<1, 1>>>(); }
      compilers: []
  ignore:
    - |
      __global__ void child() {}
      void parent() { child<<<1, 1>>>(); }
---
id: device-declval
kind: shim
summary: std::declval can be named in device functions.
reason: It is not constexpr, so clang takes it for a host function even where it is never evaluated.
code: |
  #include <utility>
  namespace std {
  template <class T> __device__ typename add_rvalue_reference<T>::type declval() noexcept;
  }  // namespace std
provides: [std::declval]
examples:
  match:
    - |
      #include <utility>
      template <class A> __device__ void square(A* v) { decltype(std::declval<A>() * 1.0) wide = *v; *v = wide * wide; }
      __global__ void squares(float* v) { square(v); }
  ignore: ["#include <utility>"]
---
id: case-skips-initialiser
kind: lint
summary: In device code, a `case` label jumps past the initialiser of a variable.
reason: nvcc only warns. For clang it is an error.
severity: error
query: ((case_statement (declaration (init_declarator))) @hit . (case_statement))
anchors: [switch]
where:
  in-function: [__global__, __device__]
message: the next label jumps past a variable that is initialised under this one, which clang rejects
help: Put braces around this label's statements. That changes nothing for nvcc.
examples:
  match:
    - code: |
        __global__ void pick(int* v) {
          switch (*v) {
            case 0: int next = v[1]; *v = next; break;
            default: *v = 0;
          }
        }
      compilers: [nvcc]
  ignore:
    - |
      __global__ void pick(int* v) {
        switch (*v) {
          case 0: { int next = v[1]; *v = next; break; }
          case 1: for (int n = 0; n < 2; n++) v[n] = 0; break;
          case 2: int last = v[2]; *v = last;
        }
        switch (*v) { case 0: break; }
      }
---
id: misplaced-restrict
kind: rewrite
summary: A `__restrict__` that qualifies a number, and not a pointer, is dropped.
reason: nvcc accepts it beside any typedef, and clang does not. It is only a hint, so the code means the same without it.
pattern: ["$TYPE $HINT", "$TYPE const $HINT", "$HINT $TYPE", "$HINT const $TYPE"]
parts: [$HINT]
where:
  $HINT: [__restrict__, __restrict]
  not: {preceded-by: '[*&] \s* (?:const \s+)? \Z'}
  any:
    - $TYPE: size_t | (?:u_?)? int (?:8|16|32|64) _t | u (?:int|short|long) | (?:__)? nv_ (?:half|bfloat16) 2?
    - $TYPE:
        is-type:
          [float, double, int, unsigned, short, long, char, size_t, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t,
           uint32_t, uint64_t, half, half2, __half, __half2]
replace: ""
examples:
  match:
    - code: |
        typedef float Real;
        __device__ void copy(Real __restrict__ *to, const Real* __restrict__ from) { *to = *from; }
      becomes: copy(Real *to, const Real* __restrict__ from
    - code: |
        #include <stdint.h>
        __device__ int first(uint32_t __restrict__ words[][4], int8_t const __restrict__ (*rows)[8]) { return **words + **rows; }
      becomes: uint32_t words[][4], int8_t const (*rows)[8]
    - code: __device__ void step(size_t (*all)[4]) { size_t __restrict__ (*row)[4] = all + 1; **row = 0; }
      becomes: size_t (*row)[4] = all + 1;
    - code: __device__ size_t head(int n, __restrict__ const size_t* from) { return from[n]; }
      becomes: n, const size_t* from
    - code: |
        #include <cuda_fp16.h>
        __device__ void put(half __restrict__ *to, half from) { *to = from; }
      becomes: put(half *to, half from)
  ignore:
    - __device__ void clear(float* __restrict__ half) { *half = 0; }
    - __device__ void copy(size_t* __restrict__ to, const size_t* const __restrict__ from) { *to = *from; }
    - |
      typedef float* half;
      __device__ void clear(half __restrict__ upper) { *upper = 0; }
    - |
      typedef float* Floats;
      __device__ void clear(Floats __restrict__ v, int& __restrict__ n) { v[n] = 0; }
