id: inherited-qualifiers
kind: rewrite
summary: A definition repeats the __host__ and __device__ of its declaration or template.
reason: >
  nvcc carries them over. For clang they are part of a function's signature. clang also checks each side's code in the
  other's pass, so a function that a test of __CUDA_ARCH__ declares once for each side gets both.
qualifiers: [__host__, __device__, __global__]
examples:
  match:
    - code: |
        #define BOTH __host__ __device__
        template <class T> BOTH float lower_bound(T x);
        #ifdef __CUDA_ARCH__
        template <> inline __device__ float lower_bound(int x) { return __int2float_rd(x); }
        #endif
      becomes: inline __device__ float BOTH lower_bound(int x)
    - code: |
        template <class T> struct Sum {
          __host__ __device__ Sum(T first = 0);
          __device__ T operator()(const T&) const;
          T total;
        };
        template <class T> Sum<T>::Sum(T first) : total(first) {}
        template <class T> T Sum<T>::operator()(const T& more) const { return total + more; }
        __global__ void add(int* n) { *n = Sum<int>(1)(*n); }
      becomes: template <class T> __host__ __device__ Sum<T>::Sum(T first)
    - code: |
        #define EITHER_SIDE __host__ __device__
        template <class T, int N> struct Grid { EITHER_SIDE Grid(const Grid& other); EITHER_SIDE operator bool() const; T cell; };
        template <int N> EITHER_SIDE typename std::enable_if<(N > 0), int>::type rank();
        template <int N> typename std::enable_if<(N > 0), int>::type rank() { return N; }
        template <class T, int N> Grid<T, N>::Grid(const Grid<T, N>& other) : cell(other.cell) {}
        template <class T, int N> Grid<T, N>::operator bool() const { return cell; }
        __global__ void any(Grid<int, 2>* grid, bool* out) { *out = Grid<int, 2>(*grid) && rank<2>(); }
      becomes: template <class T, int N> EITHER_SIDE Grid<T, N>::Grid(
    - code: |
        struct Remote {
          float* at;
        #ifdef __CUDA_ARCH__
          __device__ float& operator[](int i) { return at[i]; }
        #else
          float operator[](int i) { float v; return cudaMemcpy(&v, at + i, 4, cudaMemcpyDefault) ? 0 : v; }
        #endif
        };
        __global__ void shift(Remote r, float* out) { *out = r[1]; }
        float first(Remote r) { return r[0]; }
      becomes: __device__ float& __host__ operator[](int i)
  ignore:
    - |
      __device__ float twice(float x);
      int twice(int n) { return 2 * n; }
      struct Host { float twice(float x) { return 2 * x; } };
      __device__ float twice(float x) { return 2 * x; }
---
id: deduction-guide
kind: rewrite
summary: A deduction guide serves device code too.
reason: >
  nvcc gives a guide no execution space. Before version 22, clang takes it for a host function. Since then, it refuses a
  guide that has only one of `__host__` and `__device__`.
deduction-guides: true
examples:
  match:
    - code: |
        template <int N> struct Row { template <class... A> __host__ __device__ Row(A...) {} };
        template <class... A> Row(A...) -> Row<sizeof...(A)>;
        __global__ void fill(int* out) { Row r(1, 2.f); *out = sizeof(r); }
      becomes: template <class... A> __host__ __device__ Row(A...) -> Row<sizeof...(A)>;
    - code: |
        #define GUIDE(Name) template <class T> Name(T*) -> Name<T>;
        template <class T> struct View { __device__ View(const void*) {} };
        GUIDE(View)
        __global__ void fill(int* out) { View v(out); *out = sizeof(v); }
      becomes: template <class T> __host__ __device__ Name(T*) -> Name<T>;
    - code: |
        template <class T> struct Boxed { T value; };
        template <class T> __device__ Boxed(T) -> Boxed<T>;
        __global__ void unbox(int* out) { Boxed b{2}; *out = b.value; }
      becomes: template <class T> __device__ __host__ Boxed(T) -> Boxed<T>;
  ignore:
    - |
      template <class T> struct Log { Log(T*); };
      template <class T> Log(T*) -> Log<T>;
      __device__ auto twice(int n) -> Log<int>*;
---
id: qualifier-after-operator
kind: rewrite
summary: The qualifiers of a call operator go before its name.
reason: nvcc accepts them between the name and the parameters too.
pattern: operator() $$$QUALIFIERS ($$$PARAMETERS)
where:
  in-file-with: operator \s* \( \s* \) \s*+ [^(]
  $$$QUALIFIERS:
    matches: [$FIRST, $FIRST $SECOND]
    $FIRST: [__host__, __device__]
    $SECOND: [__host__, __device__]
replace: $$$QUALIFIERS operator()($$$PARAMETERS)
examples:
  match:
    - code: "struct Twice { int operator() __device__ (int n) const { return 2 * n; } };"
      becomes: int __device__ operator()(int n)
  ignore: ["struct Twice { __device__ int operator()(int n) const { return 2 * n; } };"]
---
id: device-shared
kind: rewrite
summary: A local __shared__ variable is not marked __device__ as well.
reason: That is optional for nvcc, and an error for clang.
pattern: [$DEVICE __shared__, __shared__ $DEVICE]
parts: [$DEVICE]
where:
  $DEVICE: [__device__]
  inside: function
replace: ""
examples:
  match:
    - code: "__global__ void first(int* v) { __device__ __shared__ int top; top = *v, v[1] = top; }"
      becomes: "{ __shared__ int top;"
  ignore: ["__device__ __shared__ int top;"]
---
id: shared-object
kind: rewrite
summary: A __shared__ object with a constructor becomes raw storage.
reason: nvcc skips the constructor. clang refuses the declaration.
shared-objects: '^ (?: dim3 $ | curandState | (?:thrust|std|cuda::std) :: (?:pair|tuple) $ | (?:cuda::)? std :: complex $ )'
replace: |
  $ATTRIBUTES__shared__ __attribute__((aligned(alignof($TYPE)))) char $NAME_bytes[sizeof($TYPE$SIZES)];
  auto& $NAME = *reinterpret_cast<$TYPE(*)$SIZES>($NAME_bytes)
examples:
  match:
    - code: |
        class Count { public: __device__ Count() : n(0) {} int n; };
        struct Bin { Count count; float centre; };
        struct Cell { float weight = 0; };
        __global__ void mirror(Bin* bins, Cell* cell, dim3* size) {
          static __shared__ Bin tile[32][2];
          __shared__ __align__(16) Cell last;
          __shared__ dim3 shape;
          tile[threadIdx.x][0] = bins[threadIdx.x], last = *cell, shape = *size;
          __syncthreads();
          bins[threadIdx.x] = tile[31 - threadIdx.x][0], cell[1] = last, size[1] = shape;
        }
      becomes: auto& tile = *reinterpret_cast<Bin(*)[32][2]>(tile_bytes);
    - code: |
        struct Tally { Tally() {} ~Tally() {} int hits; };
        #define LOCAL __shared__
        #define TALLY(name) __shared__ Tally name
        __global__ void count(int* out) {
          LOCAL Tally first, rest[2];
          TALLY(last);
          *out = first.hits = rest[1].hits = last.hits = 1;
        }
      becomes: auto& name = *reinterpret_cast<Tally(*)>(name##_bytes)
  ignore:
    - |
      struct Cell { static const int kSides = 4; float weight; __device__ Cell() {} __device__ void clear() { weight = 0; } };
      __global__ void keep(Cell* cell) { __shared__ Cell last; __shared__ dim3* size; last = *cell; }
---
id: shared-object-kept
kind: lint
summary: A __shared__ object has a constructor, and cannot become raw storage.
reason: >
  nvcc skips the constructor. clang refuses the declaration. A reference cannot stand in for the object where a jump passes
  its declaration, or in `decltype`, a local class, a static variable's value, or a lambda without `[&]`.
severity: error
analysis: shared-object-kept
anchors: [__shared__]
message: "`$NAME` is a `__shared__` object with a constructor or destructor, which clang refuses"
help: Give its class an empty `__device__` constructor. Or declare it alone at the top of the function, and capture it with `[&]`.
examples:
  match:
    - code: |
        struct Score { Score() {} int hits; };
        __global__ void best(int* out) {
          __shared__ Score top;
          [=] { top.hits = 1; }();
          *out = top.hits;
        }
      compilers: [nvcc]
    - code: |
        struct Mark { Mark() {} int at; };
        __global__ void choose(int* out) {
          if (*out) goto done;
          __shared__ Mark last;
          *out = last.at = 1;
        done:
          ++*out;
        }
      compilers: [nvcc]
  ignore:
    - |
      struct Score { Score() {} int hits; };
      __global__ void best(int* out) { __shared__ Score top; *out = top.hits = 1; }
---
id: host-call-on-device
kind: rewrite
summary: Where a __host__ __device__ function calls a host function, the device stops.
reason: nvcc only warns, and leaves undefined what the device does there. clang refuses the function.
diagnostic: reference\ to\ __host__\ function\ .*\ in\ __host__\ __device__\ function
at-error: true
find: |
  (?<![.>:]) (?P<CALL> (?: exit | fflush | fprintf | (?P<HOST_ONLY>\w+) )
  \s* \( (?: [^();] | \( (?: [^();] | \([^();]*\) )* \) )* \) )
replace: HIPPORT_HOST_ONLY($CALL)
examples:
  match:
    - code: |
        int look_up(int key) { return key; }
        __host__ __device__ int find(int key, bool on_host) { return on_host ? look_up(key) : 0; }
      becomes: on_host ? HIPPORT_HOST_ONLY(look_up(key))
---
id: host-only-helper
kind: shim
summary: A call that only the host may reach.
reason: The host-call-on-device rule uses this.
layer: c++
code: |
  #if defined(__HIP_DEVICE_COMPILE__)
  namespace hipport {
  template <class Result> __host__ __device__ Result trap_instead() { __builtin_trap(); }
  }  // namespace hipport
  #define HIPPORT_HOST_ONLY(...) hipport::trap_instead<decltype(__VA_ARGS__)>()
  #else
  #define HIPPORT_HOST_ONLY(...) __VA_ARGS__
  #endif
provides: [HIPPORT_HOST_ONLY]
examples:
  match:
    - code: "int look_up(); __host__ __device__ int find() { return HIPPORT_HOST_ONLY(look_up()); }"
      compilers: [hipcc]
  ignore: ["int look_up();"]
---
id: defaulted-on-device
kind: rewrite
summary: A defaulted constructor or operator runs on the host too.
reason: nvcc ignores the qualifiers of a defaulted function. clang obeys them.
pattern: $DEVICE $$$ ($$$) $$$ = default
parts: [$DEVICE]
where:
  $DEVICE: [__device__]
  not:
    any:
      - $DEVICE: [__host__]
      - inside: ["$HOST $$$ $IT"]
        $HOST: [__host__]
      - matches: $$$ $HOST $$$
        $HOST: [__host__]
replace: __host__ $DEVICE
examples:
  match:
    - code: "struct View { __device__ View() = default; float* data; }; View none() { return View(); }"
      becomes: __host__ __device__ View() = default;
  ignore: ["struct View { __host__ __device__ View() = default; __device__ __host__ ~View() = default; __device__ View(int); };"]
---
id: static-extern-shared
kind: rewrite
summary: An `extern __shared__` variable that has a size is a plain shared one.
reason: That is what nvcc makes of it. For clang it is an error.
pattern:
  - $EXTERN __shared__ $$$ $NAME;
  - $EXTERN __shared__ $$$ $NAME[$_] $$$;
  - __shared__ $EXTERN $$$ $NAME;
  - __shared__ $EXTERN $$$ $NAME[$_] $$$;
parts: [$EXTERN]
where:
  $EXTERN: [extern]
  $NAME: {is-name: true}
  inside: function
  not: {matches: "$$$ [] $$$;"}
replace: ""
examples:
  match:
    - code: "__global__ void last(float* v) { extern __shared__ float row[32]; row[threadIdx.x] = *v, *v = row[0]; }"
      becomes: "{ __shared__ float row[32];"
  ignore:
    - "__global__ void last(float* v) { extern __shared__ float rows[][32]; *v = rows[0][0]; }"
    - "__global__ void both(float* v) { extern __shared__ float rest[], row[4]; *v = *rest + *row; }"
---
id: host-library-on-device
kind: rewrite
summary: Where a __host__ __device__ function exits or writes to a stream, the device stops.
reason: nvcc only warns. clang refuses the function, unless it is inline and no device code calls it.
pattern: [$FUNCTION($$$), std::$FUNCTION($$$)]
where:
  $FUNCTION: [exit, fflush, fprintf, perror]
  seen-by: device
  in-function: [__host__]
  all:
    - in-function: [__device__]
    - not: {own-name: true}
  not:
    in-function: [inline, __inline__, __forceinline__, static, constexpr, template]
replace: HIPPORT_HOST_ONLY($IT)
examples:
  match:
    - code: |
        #include <cstdio>
        #include <cstdlib>
        __host__ __device__ void give_up(int code) { perror("failed"), exit(code); }
      becomes: HIPPORT_HOST_ONLY(exit(code));
  ignore:
    - |
      __host__ __device__ void give_up(int code) {
      #ifndef __CUDA_ARCH__
        exit(code);
      #endif
      }
      __host__ __device__ inline void stop() { exit(0); }
    - "struct Scope { __host__ __device__ void exit(int) {} __host__ __device__ void leave() { exit(1); } };"
---
id: static-device-variable
kind: lint
summary: With relocatable device code, the host uses a static device variable only after a kernel has.
reason: >
  clang (21 to 24 were tried) then gives the variable a new name and leaves the kernel with the old one, so the link
  fails with an undefined symbol. It is reported only if a build file, or a comment in the file, asks for such code.
severity: warning
analysis: static-device-variable
anchors:
  [cudaMemcpyToSymbol, cudaMemcpyToSymbolAsync, cudaMemcpyFromSymbol, cudaMemcpyFromSymbolAsync, cudaGetSymbolAddress,
   cudaGetSymbolSize]
message: with relocatable device code, clang cannot link `$NAME`, since a kernel uses it before host code does
help: Add `inline void keep_$NAME() { (void)&$NAME; }` right after its declaration. That changes nothing for nvcc.
examples:
  match:
    - |
      // nvcc -rdc=true gain.cu
      static __constant__ float gain;
      __global__ void amplify(float* v) { *v *= gain; }
      void set_gain(float x) { cudaMemcpyToSymbol(gain, &x, sizeof x); }
  ignore:
    - |
      static __constant__ float gain;
      __global__ void amplify(float* v) { *v *= gain; }
      void set_gain(float x) { cudaMemcpyToSymbol(gain, &x, sizeof x); }
