id: optional-return
kind: shim
fix: all-ports
summary: A function that can end without a `return` keeps all its paths.
reason: >
  nvcc returns junk there. clang takes the path to be impossible, and deletes the test that leads to it, or the
  caller. A `return` with no value is an error for clang, where nvcc only warns.
layer: c
replaces: [missing-return]
flags: [-fno-strict-return, -Wno-error=return-type]
examples:
  match:
    - code: |
        __device__ int store(int* cell, int value) {
          if (value < 0) return -1;
          *cell = value;
        }
      compilers: [nvcc]
    - code: |
        __device__ bool keep(int* cell, int value) {
          if (value < 0) return;
          *cell = value;
          return true;
        }
      compilers: [nvcc]
---
id: missing-return
kind: lint
summary: A function that returns a reference, or a class with a destructor, runs off its end.
reason: The optional-return fix covers all other functions. For these, clang still takes the path to be impossible.
severity: warning
missing-returns: true
where: {gpu-file: true}
message: "`$NAME` can end without a `return`; clang deletes the paths that lead there, even if the value is not used"
help: Return a value on every path, or make the function `void`.
examples:
  match:
    - code: "struct Offset { float x; __device__ Offset& operator-=(Offset other) { x -= other.x; } };"
      compilers: [nvcc]
    - code: |
        struct Tally {
          int n;
          __device__ Tally& add(int more) {
            if (more < 0) return *this;
            n += more;
          }
        };
      compilers: [nvcc]
    - code: |
        struct Held { __device__ ~Held(); };
        __device__ Held take(int* lock) { atomicExch(lock, 1); }
      compilers: [nvcc]
  ignore:
    - "__device__ int store(int* cell, int value) { *cell = value; }"
    - "__device__ int& stored(int& cell, int value) { return cell = value; }"
    - "__device__ int& either(int* v, bool first) { if (first) return v[0]; else return v[1]; }"
    - "__device__ int& unfinished(int* v) { assert(false); }"
    - |
      #define FINISH(value) return value
      __device__ int& cleared(int& cell) { cell = 0; FINISH(cell); }
---
id: saturating-casts
kind: shim
fix: new-ports
summary: In device code, a cast from a floating type to an integer type clamps a value that does not fit.
reason: >
  NVIDIA's conversions clamp, so a negative float becomes an unsigned 0. Without the flag it becomes a large number on AMD
  GPUs. The flag makes each cast several instructions longer. It also clamps a float that is cast to 8 or 16 bits, where
  CUDA clamps to 32 bits and then keeps the low ones.
flags: [-Xarch_device, -fno-strict-float-cast-overflow]
examples:
  match: ["__device__ unsigned long long ticks(float begin, float end) { return end - begin; }"]
---
id: narrow-cast-clamps
kind: lint
summary: Device code scales a float to the range of an unsigned byte or word, and puts it in a signed one.
reason: CUDA keeps the low bits, so 200.0f becomes the char with the bits of 200. With the saturating-casts fix it becomes 127.
severity: warning
pattern:
  - ($NAME)$PRODUCT
  - $NAME($PRODUCT)
  - static_cast<$NAME>($PRODUCT)
  - $NAME $VARIABLE = $PRODUCT
  - $NAME $VARIABLE{$PRODUCT}
typed: [char, int8_t, short, int16_t]
used-as: $VALUE = $PRODUCT
where:
  in-file-with: 25[56] | 65'?53[56]
  unless-disabled: saturating-casts
  gpu-file: true
  in-function: [__global__, __device__]
  $NAME: {is-type: [char, int8_t, short, int16_t]}
  $VARIABLE: {is-name: true}
  # A product with 255 or 65535 that is not brought back into the signed range.
  $PRODUCT: |
    (?! .* (?: unsigned | uchar | uint | \bint\b | / [\s(]* \d | - [\s(]* (?:12[78]|3276[78]) ) )
    .*? (?: \* \s* (?:25[56]|6553[56]) \b | \b (?:25[56]|6553[56]) \. \d* f? \s* \* ) .*
  not: {inside: unsigned $IT}
message: a float that is too large for `$NAME` is clamped here, where CUDA keeps its low bits
help: Cast the value to `int` first, which is the same to nvcc.
examples:
  match:
    - "__device__ char shade(float light) { return (char)(light * 255.0f); }"
    - "__global__ void draw(char* image, const float* light) { image[threadIdx.x] = 255.99f * light[threadIdx.x]; }"
  ignore:
    - "__device__ unsigned char shade(float light) { return (unsigned char)(light * 255.0f); }"
    - "__global__ void draw(unsigned char* image, float light) { image[0] = 255.99f * light; }"
    - "__device__ char shade(float light) { return (char)(int)(light * 255.0f); }"
    - "__device__ char centred(float light) { return (char)(light * 255.0f - 128); }"
    - "__global__ void k(); char shade(float light) { return (char)(light * 255.0f); }"
    - "__global__ void k(); void draw(char* image, float light) { image[0] = 255.99f * light; }"
---
id: constant-alloca
kind: shim
fix: all-ports
summary: In device code, an alloca of a constant size is part of the function's frame.
reason: >
  nvcc makes it so, even in a loop. clang does that only for a call before the function's first branch, and otherwise
  takes the memory from a stack that has 1,024 bytes by default.
device-code: true
triggers: [alloca, __builtin_alloca]
code: |
  #if defined(__HIP_DEVICE_COMPILE__)
  // An array that a goto passes by keeps its memory until the function returns.
  #define __builtin_alloca(bytes)                                                 \
    __extension__({                                                               \
      __label__ hipport_past;                                                     \
      constexpr size_t hipport_fixed = __builtin_constant_p(bytes) ? (bytes) : 0; \
      goto hipport_past;                                                          \
      alignas(16) char hipport_room[hipport_fixed ? hipport_fixed : 1];           \
    hipport_past:                                                                 \
      hipport_fixed ? (void*)hipport_room : __builtin_alloca(bytes);              \
    })
  #endif
examples:
  match:
    - |
      #include <alloca.h>
      __global__ void reverse(float* v, int n) {
        if (n > 2048) return;
        float* pile = static_cast<float*>(alloca(2048 * sizeof(float)));
        for (int i = 0; i < n; ++i) pile[i] = v[i];
        for (int i = 0; i < n; ++i) v[i] = pile[n - 1 - i];
      }
  ignore: ["void clear(int n) { memset(alloca(n), 0, n); }"]
---
id: atomic-managed
kind: shim
fix: all-ports
summary: Atomics that cannot cross the PCIe bus are made of compare-and-swap, in a project that has managed or mapped memory.
reason: >
  Such memory may lie on the host, and the bus carries only integer addition, exchange and compare-and-swap. AMD documents
  that, and ports to gfx90a report lost updates. Shared memory keeps its own instructions, and so do gfx942, gfx950
  and gfx12, which LLVM knows to be free of the fault.
before-hip: true
triggers:
  [cudaMallocManaged, cuMemAllocManaged, __managed__, universal_vector, cudaHostGetDevicePointer, cuMemHostGetDevicePointer,
   cudaHostAllocMapped, cudaHostRegisterMapped]
needs: [hip-platform]
file: swapped-atomics.h
examples:
  match:
    - |
      __global__ void find_top(const int* in, int* top) { atomicMax(top, in[threadIdx.x]); }
      int* largest(const int* in) {
        int* top;
        cudaMallocManaged(&top, sizeof(int));
        *top = 0;
        find_top<<<1, 64>>>(in, top);
        return top;
      }
  ignore: ["__global__ void find_top(const int* in, int* top) { atomicMax(top, in[threadIdx.x]); }"]
