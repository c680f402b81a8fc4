id: inferred-launch-bounds
kind: shim
fix: new-ports
summary: A large kernel whose launches are all known is compiled for the largest of their blocks.
reason: >
  clang must otherwise allow for 1,024 threads in a block, which leaves a thread 128 registers on gfx90a. nvcc allows 255.
  What does not fit is spilled to memory.
provides: [HIPPORT_LAUNCH_BOUNDS]
triggers: [HIPPORT_LAUNCH_BOUNDS]
code: |
  #define HIPPORT_LAUNCH_BOUNDS(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))
examples:
  match:
    - |
      __global__ void shuffle_up(float* v, const int* order) {
        float held[200];
        for (int i = 0; i < 200; ++i) held[i] = v[order[i]];
        for (int i = 0; i < 200; ++i) v[i] = held[i];
      }
      void run(float* v, const int* order) { shuffle_up<<<1, 256>>>(v, order); }
  ignore: ["__global__ void clear(float* v) { *v = 0; }\nvoid run(float* v) { clear<<<1, 256>>>(v); }"]
---
id: kernel-without-bounds
kind: lint
summary: A kernel with large arrays or long code has no __launch_bounds__, and its launches are all known.
reason: >
  `convert` gives it the bound, for the ROCm build alone, as part of the inferred-launch-bounds fix. It leaves a kernel
  alone if another file names it, if its address is taken, or if a block's size can vary.
severity: note
analysis: launch-bounds
anchors: [__global__]
fixes: {launch-bounds: HIPPORT_LAUNCH_BOUNDS}
message: "`$NAME` never runs with more than $OTHER threads in a block, and may spill registers on AMD GPUs unless it says so"
help: Give it `__launch_bounds__($OTHER)`.
examples:
  match:
    - |
      __global__ void shuffle_up(float* v, const int* order) {
        float held[200];
        for (int i = 0; i < 200; ++i) held[i] = v[order[i]];
        for (int i = 0; i < 200; ++i) v[i] = held[i];
      }
      void run(float* v, const int* order) { shuffle_up<<<1, dim3(32, 8)>>>(v, order); }
  ignore:
    - |
      __global__ void shuffle_up(float* v, const int* order) {
        float held[200];
        for (int i = 0; i < 200; ++i) held[i] = v[order[i]];
        for (int i = 0; i < 200; ++i) v[i] = held[i];
      }
      void run(float* v, const int* order, int threads) { shuffle_up<<<1, threads>>>(v, order); }
