id: ptx-warp
kind: rewrite
summary: Shuffles and votes in PTX cover the caller's 32-lane warp.
reason: AMD's assembler knows no PTX.
warp-model: true
ptx-words: {b32: uint32_t, b64: uint64_t}
ptx:
  "shfl.sync.{$MODE:up|down|bfly|idx}.b32 $D, $A, $B, $C, $MASK":
    $D = hipport::ptx::shfl(hipport::ptx::Shuffle::$MODE, $A, $B, $C)
  "shfl.sync.{$MODE:up|down|bfly|idx}.b32 $D|$P, $A, $B, $C, $MASK":
    $D = hipport::ptx::shfl(hipport::ptx::Shuffle::$MODE, $A, $B, $C, &$P)
  "shfl.{$MODE:up|down|bfly|idx}.b32 $D, $A, $B, $C":
    $D = hipport::ptx::shfl(hipport::ptx::Shuffle::$MODE, $A, $B, $C)
  "shfl.{$MODE:up|down|bfly|idx}.b32 $D|$P, $A, $B, $C":
    $D = hipport::ptx::shfl(hipport::ptx::Shuffle::$MODE, $A, $B, $C, &$P)
  "vote.sync.{$OP:any|all|uni}.pred $D, $A, $MASK": $D = hipport::$OP($MASK, $A)
  "vote.sync.ballot.b32 $D, $A, $MASK": $D = hipport::ballot($MASK, $A)
  "vote.{$OP:any|all|uni}.pred $D, $A": $D = hipport::$OP(~0u, $A)
  "vote.ballot.b32 $D, $A": $D = hipport::ballot(~0u, $A)
  "match.any.sync.b32 $D, $A, $MASK": $D = hipport::match_any($MASK, hipport::ptx::read<uint32_t>($A))
  "match.any.sync.b64 $D, $A, $MASK": $D = hipport::match_any($MASK, hipport::ptx::read<uint64_t>($A))
  "match.all.sync.{$T:b32|b64} $D, $A, $MASK": $D = hipport::ptx::match_all($MASK, hipport::ptx::read<$T>($A))
  "match.all.sync.{$T:b32|b64} $D|$P, $A, $MASK":
    $D = hipport::ptx::match_all($MASK, hipport::ptx::read<$T>($A)), $P = $D != 0
  "redux.sync.{$OP:add|min|max}.s32 $D, $A, $MASK": $D = hipport::reduce_$OP($MASK, hipport::ptx::read<int32_t>($A))
  "redux.sync.{$OP:add|min|max|and|or|xor}.{u32|b32} $D, $A, $MASK":
    $D = hipport::reduce_$OP($MASK, hipport::ptx::read<uint32_t>($A))
  "activemask.b32 $D": $D = hipport::activemask()
examples:
  match:
    - code: |
        __device__ unsigned f(unsigned a) { asm("shfl.sync.bfly.b32 %0, %0, 1, 31, -1;" : "+r"(a)); return a; }
      becomes: 'hipport::ptx::Shuffle::bfly'
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
---
id: ptx-warp-helpers
kind: shim
summary: PTX's shuffle.
reason: Translated PTX calls these.
file: warp.h
needs: [ptx-register-helpers, shuffle-helpers]
provides:
  [hipport::ptx::shfl]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a) { asm("shfl.sync.up.b32 %0, %0, 1, 0, -1;" : "+r"(a)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-match-helper
kind: shim
summary: PTX's test that a warp agrees on a value.
reason: Translated PTX calls these.
code: |
  namespace hipport {
  namespace ptx {
  template <class T> HIPPORT_DEVICE unsigned match_all(unsigned mask, T value) {
    int all_same;
    return hipport::match_all(mask, value, &all_same);
  }
  }  // namespace ptx
  }  // namespace hipport
needs: [match-helpers]
provides:
  [hipport::ptx::match_all]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("match.all.sync.b32 %0, %1, -1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
