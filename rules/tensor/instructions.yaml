id: ptx-mma
kind: rewrite
summary: PTX's dense mma becomes a call that takes the same registers.
reason: AMD's assembler knows no PTX, and its matrix instructions spread their operands over the lanes differently.
warp-model: true
ptx-choices:
  $SUM: {f16: Half, f32: Float}
  $FP8: {e4m3: E4m3, e5m2: E5m2}
  $BYTE: {s8: Int8, u8: Uint8}
  $NIBBLE: {s4: Int4, u4: Uint4}
  $SATURATE: {.satfinite: "true", "": "false"}
  $XOR: {xor: "true", and: "false"}
  $ROWS: {row: "true", col: "false"}
  $COLUMNS: {col: "true", row: "false"}
ptx:
  "mma.sync.aligned.{m16n8k8|m16n8k16}.row.col.f32.f16.f16.f32 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Float, hipport::tensor::Half>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m16n8k8|m16n8k16}.row.col.{$TD:$SUM}.f16.f16.{$TC:$SUM} {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::$TD, hipport::tensor::Half, hipport::tensor::Half, hipport::tensor::$TC>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m16n8k8|m16n8k16}.row.col.f32.bf16.bf16.f32 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Float, hipport::tensor::Bfloat16>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m16n8k4|m16n8k8}.row.col.f32.tf32.tf32.f32 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Float, hipport::tensor::Tf32>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m16n8k16|m16n8k32}.row.col.{$TD:$SUM}.{$TA:$FP8}.{$TB:$FP8}.{$TC:$SUM} {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::$TD, hipport::tensor::$TA, hipport::tensor::$TB, hipport::tensor::$TC>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m8n8k4|m16n8k4|m16n8k8|m16n8k16}.row.col{.rn|}.f64.f64.f64.f64 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Double, hipport::tensor::Double>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m8n8k16|m16n8k16|m16n8k32}.row.col$SATURATE.s32.{$TA:$BYTE}.{$TB:$BYTE}.s32 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Int32, hipport::tensor::$TA, hipport::tensor::$TB, hipport::tensor::Int32, $SATURATE>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m8n8k32|m16n8k32|m16n8k64}.row.col$SATURATE.s32.{$TA:$NIBBLE}.{$TB:$NIBBLE}.s32 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Int32, hipport::tensor::$TA, hipport::tensor::$TB, hipport::tensor::Int32, $SATURATE>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.{m8n8k128|m16n8k128|m16n8k256}.row.col.s32.b1.b1.s32.$XOR.popc {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma<hipport::tensor::Int32, hipport::tensor::Bit<$XOR>>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.m8n8k4.$ROWS.$COLUMNS.f16.f16.f16.f16 {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma_in_quad_pairs<hipport::tensor::Half, hipport::tensor::Half, $ROWS, $COLUMNS>({$$$A}, {$$$B}, {$$$C}, $$$D)
  "mma.sync.aligned.m8n8k4.$ROWS.$COLUMNS.f32.f16.f16.{$TC:$SUM} {$$$D}, {$$$A}, {$$$B}, {$$$C}":
    hipport::tensor::mma_in_quad_pairs<hipport::tensor::Float, hipport::tensor::$TC, $ROWS, $COLUMNS>({$$$A}, {$$$B}, {$$$C}, $$$D)
examples:
  match:
    - code: |
        __device__ void step(float* c, unsigned a0, unsigned a1, unsigned b) {
          asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
              : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(b));
        }
      becomes: ({a0, a1}, {b}, {c[0], c[1], c[2], c[3]}, c[0], c[1], c[2], c[3])
  ignore:
    - |
      __device__ void upwards(double* c, double a, double b) {
        asm("mma.sync.aligned.m8n8k4.row.col.rp.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};" : "+d"(c[0]), "+d"(c[1]) : "d"(a), "d"(b));
      }
---
id: ptx-mma-helpers
kind: shim
summary: PTX's mma, on registers in NVIDIA's layout.
reason: The ptx-mma rule calls these.
file: mma.h
needs: [cdna-matrix-cores, rdna-matrix-cores, tensor-outputs]
provides: [hipport::tensor::mma, hipport::tensor::mma_in_quad_pairs]
examples:
  match:
    - |
      __device__ void step(double* c, double a, double b) {
        asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};" : "+d"(c[0]), "+d"(c[1]) : "d"(a), "d"(b));
      }
  ignore: ["#include <mma.h>"]
---
id: ptx-matrix-moves
kind: rewrite
summary: ldmatrix, stmatrix and movmatrix become shuffles, loads and stores.
reason: AMD's assembler knows no PTX, and its GPUs have no such instructions.
warp-model: true
ptx-choices:
  $TRANSPOSED: {.trans: "true", "": "false"}
  $AT: {.shared: shared_at, ".shared::cta": shared_at, "": at}
ptx:
  "ldmatrix.sync.aligned.m8n8.{x1|x2|x4}$TRANSPOSED$AT.b16 {$$$D}, [$A+$OFFSET]":
    hipport::tensor::ldmatrix<$TRANSPOSED>(hipport::ptx::$AT<char>($A, $OFFSET), $$$D)
  "stmatrix.sync.aligned.m8n8.{x1|x2|x4}$TRANSPOSED$AT.b16 [$A+$OFFSET], {$$$B}":
    hipport::tensor::stmatrix<$TRANSPOSED>(hipport::ptx::$AT<char>($A, $OFFSET), {$$$B})
  "movmatrix.sync.aligned.m8n8.trans.b16 $D, $A": $D = hipport::tensor::movmatrix($A)
examples:
  match:
    - code: |
        __device__ void fetch(unsigned* r, unsigned row) {
          asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%2];" : "=r"(r[0]), "=r"(r[1]) : "r"(row));
        }
      becomes: hipport::tensor::ldmatrix<true>(hipport::ptx::shared_at<char>(row, 0), r[0], r[1])
  ignore: ["__device__ void ldmatrix(unsigned* r, const unsigned* row) { *r = *row; }"]
---
id: ptx-matrix-move-helpers
kind: shim
summary: Moves 8 by 8 matrices between shared memory and the registers of a warp.
reason: The ptx-matrix-moves rule calls these.
file: moves.h
needs: [tensor-basics, tensor-outputs, syncwarp-helper, address-conversions]
provides: [hipport::tensor::ldmatrix, hipport::tensor::stmatrix, hipport::tensor::movmatrix]
examples:
  match:
    - |
      __device__ unsigned turned(unsigned pair) { asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(pair)); return pair; }
  ignore: ["#include <mma.h>"]
---
id: tensor-outputs
kind: shim
summary: Hands the words of a result to an instruction's outputs, whatever their types.
reason: The helpers for mma and ldmatrix call this.
code: |
  namespace hipport {
  namespace tensor {

  template <class Word> HIPPORT_DEVICE void assign(const Word*) {}
  template <class Word, class First, class... Rest> HIPPORT_DEVICE void assign(const Word* words, First& first, Rest&... rest) {
    first = ptx::mov<Word>(*words);
    tensor::assign(words + 1, rest...);
  }

  }  // namespace tensor
  }  // namespace hipport
needs: [ptx-register-helpers]
examples:
  match:
    - |
      __device__ void fetch(float& r, const void* row) { asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=f"(r) : "l"(row)); }
  ignore: ["#include <mma.h>"]
---
id: ptx-async-copies
kind: rewrite
summary: cp.async becomes a copy that is complete at once, so there is nothing to wait for.
reason: AMD's assembler knows no PTX. A program may not touch the bytes before it has waited, so it cannot tell.
ptx-choices:
  $SHARED: {.shared: "", ".shared::cta": ""}
  $PREFETCH: {".L2::64B": "", ".L2::128B": "", ".L2::256B": "", "": ""}
ptx:
  "cp.async.{ca|cg}$SHARED.global$PREFETCH [$D+$TO], [$A+$AT], $BYTES": &whole
    hipport::ptx::copy(hipport::ptx::shared_at<char>($D, $TO), hipport::ptx::at<char>($A, $AT), $BYTES, $BYTES)
  "cp.async.{ca|cg}$SHARED.global$PREFETCH [$D+$TO], [$A+$AT], $BYTES, $READ": &part
    hipport::ptx::copy(hipport::ptx::shared_at<char>($D, $TO), hipport::ptx::at<char>($A, $AT), $BYTES, $READ)
  "cp.async.{ca|cg}$SHARED.global.L2::cache_hint$PREFETCH [$D+$TO], [$A+$AT], $BYTES, $POLICY": *whole
  "cp.async.{ca|cg}$SHARED.global.L2::cache_hint$PREFETCH [$D+$TO], [$A+$AT], $BYTES, $READ, $POLICY": *part
  "createpolicy.fractional.L2::evict_{last|normal|first|unchanged}{.L2::evict_first|.L2::evict_unchanged|}.b64 $D, $FRACTION?":
    $D = 0
  "cp.async.{commit_group|wait_all}": (void)0
  "cp.async.wait_group $PENDING": (void)$PENDING
examples:
  match:
    - code: |
        __device__ void stage(unsigned to, const int4* from, int bytes) {
          asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(to), "l"(from), "r"(bytes));
        }
      becomes: hipport::ptx::at<char>(from, 0), 16, bytes)
  ignore:
    - |
      __device__ void commit() { asm volatile("cp.async.bulk.commit_group;"); }
