id: tensor-basics
kind: shim
summary: Unrolled loops and moves between lanes, for the stand-ins for tensor cores.
reason: wmma and the translations of mma and ldmatrix are built on this.
file: basics.h
needs: [lane-helpers]
examples:
  match: ["#include <mma.h>\nusing namespace nvcuda;"]
  ignore: ["#include <mma.h>"]
---
id: tensor-formats
kind: shim
summary: The element types of tensor cores, and the products of two registers of them.
reason: wmma and the translation of PTX's mma are built on this.
file: formats.h
needs: [tensor-basics]
examples:
  match: ["#include <mma.h>\nusing namespace nvcuda;"]
  ignore: ["#include <mma.h>"]
---
id: tensor-products
kind: shim
summary: Matrix products in NVIDIA's register layout, by shuffles and plain arithmetic.
reason: No value leaves its warp, so this is right on every GPU, whichever warps take part.
file: products.h
needs: [tensor-formats]
examples:
  match: ["#include <mma.h>\nusing namespace nvcuda;"]
  ignore: ["#include <mma.h>"]
---
id: wmma-header
kind: shim
summary: mma.h brings the half and bfloat16 types with it.
reason: CUDA's does, and that is all that a host compiler sees of it.
layer: c++
headers:
  mma.h: ""
into: mma.h
needs: [bfloat16-header]
code: |
  #include "cuda_bf16.h"
examples:
  match: ["#include <mma.h>"]
  ignore: ["int mma(int a, int b, int c);"]
---
id: wmma-fragments
kind: shim
summary: How a wmma fragment is read from memory, and handed to a product.
reason: The wmma rule is built on this.
file: fragments.h
needs: [cdna-matrix-cores, rdna-matrix-cores]
examples:
  match: ["#include <mma.h>\nusing namespace nvcuda;"]
  ignore: ["#include <mma.h>"]
---
id: wmma
kind: shim
summary: nvcuda::wmma, with each element of a fragment where sm_80 has it.
reason: >
  Kernels index fragments by NVIDIA's layout, although CUDA does not promise one. rocWMMA has other layouts, and its
  fragments span the whole wavefront.
file: wmma.h
into: mma.h
needs: [wmma-header, wmma-fragments, syncwarp-helper]
provides: [nvcuda]
examples:
  match:
    - code: |
        #include <mma.h>
        using namespace nvcuda;
        __global__ void square(const half* tile, float* out) {
          wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
          wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
          wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
          wmma::load_matrix_sync(a, tile, 16), wmma::load_matrix_sync(b, tile, 16), wmma::fill_fragment(sum, 0);
          wmma::mma_sync(sum, a, b, sum);
          wmma::store_matrix_sync(out, sum, 16, wmma::mem_row_major);
        }
  ignore: ["int mma(int a, int b, int c);"]
---
id: nvcuda-experimental
kind: lint
summary: The pipelines and barriers in nvcuda::experimental.
reason: Of the namespace nvcuda, only wmma is ported.
severity: error
symbol: "nvcuda::experimental"
message: "`$NAME` is not ported"
help: Use cuda::pipeline or the __pipeline_ functions, which replace it in CUDA too.
examples:
  match:
    - code: |
        #include <cuda_pipeline.h>
        __device__ void wait() { nvcuda::experimental::pipeline copies; copies.commit_and_wait(); }
      compilers: [nvcc]
  ignore:
    - |
      #include <mma.h>
      using Nibble = nvcuda::wmma::experimental::precision::s4;
