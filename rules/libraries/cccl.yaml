id: cccl-name-missing
kind: lint
summary: A name of CUB, Thrust, libcu++ or cooperative groups that the ROCm build lacks.
reason: CUDA 11, 12 or 13 declares it, and neither ROCm's libraries nor hipport's headers do.
severity: error
builtin: true
message: "`$NAME` is not ported"
help: >
  Put this use under `#if !defined(USE_ROCM)` and give the ROCm build another way. libhipcxx has most of `cuda::`;
  if your build has that, suppress this.
examples:
  match:
    - code: "cub::ScanTileState<int> state;"
      compilers: []
  ignore: ["cub::WarpReduce<int>::TempStorage storage;"]
---
id: cccl-name-removed
kind: lint
summary: A name of CUB or Thrust that ROCm 6.4 has, and ROCm 7.2 no longer does.
reason: hipCUB and rocThrust drop what NVIDIA's libraries have dropped.
severity: warning
builtin: true
message: "`$NAME` is in ROCm 6.4, but not in ROCm 7.2"
help: Replace it as you would for a later CUDA, or build with ROCm 6.4.
examples:
  match:
    - code: "cub::TexRefInputIterator<int, 1> at;"
      compilers: []
  ignore: ["cub::WarpReduce<int>::TempStorage storage;"]
---
id: cccl-name-needs-rocm7
kind: lint
summary: A name of CUB or Thrust that ROCm 7.2 has, and ROCm 6.4 does not yet.
reason: The libraries of ROCm 6.4 follow CUDA 12.6, and those of ROCm 7.2 follow CUDA 12.9.
severity: note
builtin: true
message: "`$NAME` is in ROCm 7.2, but not in ROCm 6.4"
help: Build with ROCm 7.2 or later.
examples:
  match:
    - code: "using Loops = cub::DeviceFor;"
      compilers: []
  ignore: ["cub::WarpReduce<int>::TempStorage storage;"]
---
id: cccl-name-needs-cxx20
kind: lint
summary: A name of cuda::std that the standard library gives device code only from C++20 on.
reason: Without libhipcxx, the standard library stands in for libcu++, which has the name in earlier dialects too.
severity: warning
builtin: true
message: "`$NAME` needs C++20 or libhipcxx in the ROCm build"
help: Build with `-std=c++20`, or install libhipcxx. If your build does either, suppress this.
examples:
  match:
    - code: "void flip(int* v) { cuda::std::reverse(v, v + 4); }"
      compilers: []
  ignore: ["cub::WarpReduce<int>::TempStorage storage;"]
