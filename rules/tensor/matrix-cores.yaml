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
---
id: fragment-size
kind: lint
summary: Code depends on the size of a wmma fragment for matrix A or B.
reason: For matrix cores, such a fragment holds a second copy of its operand after `x`, so it is larger than CUDA's.
severity: warning
analysis: statement
anchor-pattern: (?i) ^ (?! \w* acc | c_? frag | \w* frag (?:ment)? _? c $ ) \w* frag \w*
find: |
  (?i)reinterpret_cast \s* < [^()]* frag (?! [^()]* (?: accumulator | _type \b ) ) [^()]* [*&] \s* > \s* \(
  | \( [\w:\s]* frag \w* \s* (?: < (?! [^()]* accumulator ) [^()]* > \s* )? [*&] \s* \)
  | sizeof \s* \( [^().]* frag (?! [^()]* (?: accumulator | _type \b ) ) [^().]* \)
alongside: [matrix_a, matrix_b]
where: {unless-enabled: portable-tensor-cores}
message: "if `$NAME` is a fragment for matrix A or B, it is larger in the ROCm build than in CUDA"
help: Use the fragment's `x`, or list `portable-tensor-cores` under the `enable` setting, which keeps CUDA's sizes.
examples:
  match:
    - |
      #include <mma.h>
      using FragA = nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major>;
      __device__ FragA& as_fragment(unsigned* registers) { return *reinterpret_cast<FragA*>(registers); }
    - |
      #include <mma.h>
      using FragB = nvcuda::wmma::fragment<nvcuda::wmma::matrix_b, 16, 16, 16, half, nvcuda::wmma::row_major>;
      __device__ FragB* as_fragment(unsigned* registers) { return (FragB*)registers; }
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      __device__ void fill(fragment<matrix_b, 16, 16, 16, half, row_major>& b_frag, int* from) { memcpy(&b_frag, from, sizeof(b_frag)); }
  ignore:
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      __device__ void fill(fragment<matrix_b, 16, 16, 16, half, row_major>& b_frag, int* from) { memcpy(b_frag.x, from, sizeof(b_frag.x)); }
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      __device__ unsigned first(fragment<matrix_a, 16, 16, 16, half, row_major>& a_frag) { return *reinterpret_cast<unsigned*>(&a_frag); }
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      using A = fragment<matrix_a, 16, 16, 16, half, row_major>;
      __device__ void clear(int* to) {
        fragment<accumulator, 16, 16, 16, float> acc_frag;
        fill_fragment(acc_frag, 0.0f);
        memcpy(to, &acc_frag, sizeof(acc_frag));
      }
    - |
      struct FragA { half2 pairs[4]; };
      __device__ FragA* as_fragment(unsigned* registers) { return reinterpret_cast<FragA*>(registers); }
---
id: fragment-storage
kind: lint
summary: Code treats a wmma fragment for matrix A or B as plain data.
reason: For matrix cores, such a fragment is larger than CUDA's, and has a constructor.
severity: warning
analysis: fragment-storage
anchors: [matrix_a, matrix_b, load_matrix_sync, fill_fragment, mma_sync]
where: {unless-enabled: portable-tensor-cores}
message: "`$NAME` $OTHER a fragment for matrix A or B, which in the ROCm build is larger than in CUDA and has a constructor"
help: List `portable-tensor-cores` under the `enable` setting, which keeps CUDA's plain structs.
examples:
  match:
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
      __device__ int second(const half* from) { Left rows[2]; load_matrix_sync(rows[1], from, 16); return ((int*)rows)[8]; }
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
      __device__ int bytes() { Left row; fill_fragment(row, 0.0f); return sizeof(Left); }
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
      __device__ void clear(unsigned* words) { fill_fragment(*reinterpret_cast<Left*>(words), 0.0f); }
    - code: |
        #include <mma.h>
        using namespace nvcuda::wmma;
        using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
        __device__ void keep(const half* from) { __shared__ Left rows[32]; load_matrix_sync(rows[threadIdx.x], from, 16); }
      compilers: []
    - code: |
        #include <mma.h>
        using namespace nvcuda::wmma;
        using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
        union Either { Left row; int words[8]; };
        __device__ void read(Either& to, const half* from) { load_matrix_sync(to.row, from, 16); }
      compilers: []
  ignore:
    - |
      #include <mma.h>
      using namespace nvcuda::wmma;
      using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
      __device__ int first() {
        Left rows[2];
        fragment<accumulator, 16, 16, 16, float> sums[2];
        fill_fragment(rows[0], 0.0f);
        return *(int*)&rows[1] + *(int*)rows[0].x + ((int*)sums)[8] + sizeof(rows) / sizeof(rows[0]) + sizeof(rows[0].x);
      }
