id: vector-in-list
kind: rewrite
summary: Each vector in a list gets braces of its own, with a value for every member.
reason: HIP's vectors are classes, so their braces cannot be left out, and nor can their last values.
typed:
  [char1, char2, char3, char4, uchar1, uchar2, uchar3, uchar4, short1, short2, short3, short4, ushort1, ushort2,
   ushort3, ushort4, int1, int2, int3, int4, uint1, uint2, uint3, uint4, long1, long2, long3, long4, ulong1, ulong2,
   ulong3, ulong4, longlong1, longlong2, longlong3, longlong4, ulonglong1, ulonglong2, ulonglong3, ulonglong4, float1,
   float2, float3, float4, double1, double2, double3, double4,
   cuComplex, cuFloatComplex, cuDoubleComplex, cufftComplex, cufftDoubleComplex]
lists:
  zeros: "{}"
  short: "{hipport::padded<$TYPE>($VALUES)}"
  elided: "{$VALUES}"
  leading: hipport::padded<$TYPE>($VALUES)
where:
  unless-enabled: plain-vector-types
examples:
  match:
    - code: |
        __constant__ int2 steps[] = {-1, 0, 1, 0, 0, -1};
      becomes: steps[] = {{-1, 0}, {1, 0}, {0, -1}};
    - code: |
        struct Ball { float radius; float3 centre, glow; int kind; };
        __constant__ Ball balls[2] = {{1, {1, 2, 3}, {0}, 1}, {2, 4, 5, 6, 0.5f}};
      becomes: "{1, {1, 2, 3}, {hipport::padded<float3>(0)}, 1}, {2, {4, 5, 6}, {hipport::padded<float3>(0.5f)}}"
    - code: |
        typedef struct { float4 rows[2]; int used; } Frame;
        __device__ float2 start(Frame* frame, float x) {
          *frame = {0};
          return {x};
        }
      becomes: "*frame = {}; return {hipport::padded<float2>(x)};"
    - code: |
        #include <cuComplex.h>
        #define HALF 0.5f
        enum Side { kLeft, kRight };
        struct Tap { Side side; cuComplex gain; };
        Tap tap_of(float2 v) { const cuComplex one = {1}; Tap taps[] = {kLeft, v.x, v.y, kRight, -HALF, one.x}; return *taps; }
      becomes: "{hipport::padded<cuComplex>(1)}; Tap taps[] = {kLeft, {v.x, v.y}, kRight, {-HALF, one.x}};"
    - code: |
        struct Segment { float2 from, to; };
        struct Stroke { Segment segment; int2 pixel; };
        Stroke stroke_of(float2 a, int n) { Stroke stroke = {a, a, n, n}; return stroke; }
      becomes: "{a, a, {n, n}}"
    - code: |
        struct Quad { float2 corners[2]; int2 pixel; };
        __constant__ Quad quads[] = {1, 2, 3, 4, 5, 6, 7, 8};
      becomes: "{hipport::padded<float2>(1, 2), {3, 4}, {5, 6}, hipport::padded<float2>(7, 8)}"
  ignore:
    - |
      struct Ray { float3 from, along; float length; };
      struct Own { Own(int n); float3 at; };
      float3 operator*(float k, float3 v);
      void cast(float3 a, float3 b) {
        Ray first = {a, 2 * b, 1}, second = {{1, 2, 3}, b};
        float3 both[] = {a, b};
        Own own = {0};
      }
    - |
      struct Lens { float4 centre, axis; };
      struct Camera { Lens lens; int frame; float3 tint; int rows, columns; };
      template <class T> void aim(float4 at, Lens lens, T unknown, int n, float3 tint) {
        Camera by_members = {at, at, n, tint, n, n}, whole = {lens, n, tint, n, n};
        Camera unsure = {unknown, unknown, n, tint, n, n};
      }
---
id: launch-size-list
kind: rewrite
summary: A launch size in bare braces gets its type.
reason: clang takes only expressions between a launch's brackets.
lists:
  launch-size: dim3$LIST
where: {gpu-file: true}
examples:
  match:
    - code: |
        __global__ void fill(int2) {}
        void launch(unsigned n) { fill<<<{n, 2}, {8, 8}>>>({1, 2}); }
      becomes: fill<<<dim3{n, 2}, dim3{8, 8}>>>({1, 2});
  ignore: ["__global__ void fill(int2) {} void launch() { fill<<<dim3{4, 2}, 8>>>({1, 2}); }"]
---
id: variable-length-list
kind: rewrite
summary: An array of variable length gets its values after its declaration.
reason: g++ takes an initialiser for one. clang does not.
lists:
  variable-length-zeros: ; __builtin_memset($NAME, 0, sizeof $NAME)$REST
  variable-length: ; hipport::fill_from($NAME, sizeof $NAME, $LIST)$REST
where: {gpu-file: true}
examples:
  match:
    - code: "int first(int n) { int tally[n][2] = {{0}}, more[n + 1] = {}; return tally[0][0] + more[0]; }"
      becomes: int tally[n][2]; __builtin_memset(tally, 0, sizeof tally); int more[n + 1]; __builtin_memset(more, 0, sizeof more);
    - code: "bool idle(int gpus) { const int n = 2 * gpus; cudaStream_t streams[n] = {0}; return !streams[1]; }"
      becomes: cudaStream_t streams[n]; hipport::fill_from(streams, sizeof streams, {0});
  ignore:
    - |
      #define WIDE 8
      const int kRows = 4;
      template <class T, int N> int first(T n) {
        const int both = kRows * N;
        int a[both] = {0}, b[WIDE] = {0}, c[sizeof n] = {0}, d[N] = {};
        return a[0] + b[0] + c[0] + d[0];
      }
---
id: fill-helper
kind: shim
summary: Gives an array the values of a list, and empty ones after them.
reason: The variable-length-list rule calls this.
layer: c++
code: |
  #include <initializer_list>
  namespace hipport {
  template <class T> void fill_from(T* array, size_t bytes, std::initializer_list<typename std::remove_cv<T>::type> values) {
    for (size_t n = 0; n < bytes / sizeof(T); ++n) array[n] = n < values.size() ? values.begin()[n] : T{};
  }
  }  // namespace hipport
provides: [hipport::fill_from]
examples:
  match: ["int second(int n) { int odd[n] = {1, 3}; return odd[1]; }"]
  ignore: ["int second() { int odd[4] = {1, 3}; return odd[1]; }"]
