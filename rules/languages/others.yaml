id: embedded-c-calls-cuda
kind: lint
builtin: true
summary: Go or Cython code calls CUDA's C functions.
reason: The generated header supplies the names that it uses, but hipport neither edits nor analyses these languages.
severity: warning
message: this file uses `$NAME` through cgo or Cython; the generated header supplies CUDA's names, but the code was not checked
help: >
  Build it under `with-rocm`. Check where the code relies on the numbers behind CUDA's constants, on the members
  of its structs, or on handles being integers.
---
id: cuda-binding
kind: lint
builtin: true
summary: Code in another language declares CUDA's functions itself.
reason: The generated header renames them for C and C++ only, and ROCm's libraries do not export CUDA's names.
severity: warning
message: "`$NAME` is bound here by its CUDA name, which ROCm's libraries do not export"
help: Bind the HIP equivalent in the ROCm build, or call it through a function in a C++ file that hipport converts.
---
id: nvidia-library-linked
kind: lint
builtin: true
summary: A build in another language links one of NVIDIA's libraries.
reason: Only the linker that `with-rocm` provides turns that into the ROCm library.
severity: note
message: "`$NAME` is NVIDIA's library, so this links only under `with-rocm`"
help: Build under `with-rocm`, or link the HIP equivalent, such as amdhip64, in the ROCm build.
---
id: cuda-fortran
kind: lint
builtin: true
summary: CUDA Fortran.
reason: Only NVIDIA's compiler has it, and hipport does not convert Fortran.
severity: warning
message: "`$NAME` is CUDA Fortran, which is not converted"
help: Rewrite the kernels in C++ and call them through hipfort, or use OpenMP offloading with amdflang.
---
id: openacc
kind: lint
summary: OpenACC directives.
reason: ROCm's compilers ignore them, so the loops run on the CPU and their pointers are not the GPU's.
severity: warning
symbol: pragma acc
includes: [openacc.h]
message: this OpenACC code is not converted, and ROCm's compilers do not offload it
help: Build it with a compiler that offloads OpenACC to AMD GPUs, such as GCC, or use OpenMP offloading.
examples:
  match:
    - code: |
        void twice(float* v) {
        #pragma acc parallel loop
          for (int i = 0; i < 8; ++i) v[i] *= 2;
        }
      compilers: []
  ignore: ["float acc = 0;"]
---
id: nvidia-device-code
kind: lint
builtin: true
summary: The project keeps or loads PTX, a cubin or a fatbin.
reason: These are NVIDIA's formats, which AMD GPUs cannot load.
severity: warning
message: "`$NAME` is code for NVIDIA GPUs, which AMD GPUs cannot load"
help: In the ROCm build, make a code object from the kernels' source with `hipcc --genco`, and load that.
