id: cdna-matrix-cores
kind: shim
summary: On gfx90a, gfx942 and gfx950, products of halves and bfloat16 use MFMA.
reason: >
  That takes fewer instructions than plain arithmetic. A wavefront in which only one warp takes part still uses
  plain arithmetic, because MFMA would overwrite the other warp's registers. So does gfx90a where a half is subnormal.
file: mfma.h
needs: [tensor-products]
examples:
  match: ["#include <mma.h>\nusing namespace nvcuda;"]
  ignore: ["#include <mma.h>"]
---
id: rdna-matrix-cores
kind: shim
summary: On gfx11 and gfx12, products of halves, bfloat16 and bytes use WMMA.
reason: That takes fewer instructions than plain arithmetic, even with the shuffles that bring the sums into NVIDIA's layout.
file: rdna.h
needs: [tensor-products]
examples:
  match: ["#include <mma.h>\nusing namespace nvcuda;"]
  ignore: ["#include <mma.h>"]
---
id: portable-tensor-cores
kind: shim
summary: wmma and mma use plain arithmetic on every GPU, and no matrix cores.
reason: >
  List this rule under the `enable` setting to get the same results on all AMD GPUs, or to keep wmma's fragments
  plain structs of CUDA's sizes.
layer: c
optional: true
before-hip: true
code: |
  #if !defined(HIPPORT_PORTABLE_TENSOR_CORES)
  #define HIPPORT_PORTABLE_TENSOR_CORES
  #endif
examples:
  match:
    - |
      #include <mma.h>
      __device__ int size() { return sizeof(nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major>); }
