id: ptx-named-barriers
kind: rewrite
summary: A barrier for a given number of threads becomes a counter in shared memory.
reason: AMD GPUs have one barrier, for the whole block. The counters take 128 bytes of shared memory.
warp-model: true
ptx-choices:
  $ALIGNED: {.aligned: "true", "": "false"}
ptx:
  "bar{.cta|}.{$OP:sync|arrive} $ID, $THREADS": hipport::named_barrier::$OP($ID, $THREADS, true)
  "barrier{.cta|}.{$OP:sync|arrive}$ALIGNED $ID, $THREADS": hipport::named_barrier::$OP($ID, $THREADS, $ALIGNED)
examples:
  match:
    - code: |
        __device__ void signal(int id) { asm volatile("bar.arrive %0, 64;" ::"r"(id)); }
      becomes: hipport::named_barrier::arrive(id, 64, true)
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 0;"); }
---
id: named-barrier-helpers
kind: shim
summary: Barriers for some of a block's warps.
reason: The ptx-named-barriers rule calls these.
file: named-barriers.h
needs: [shuffle-helpers, vote-helpers]
provides: [hipport::named_barrier]
examples:
  match:
    - |
      __device__ void signal() { asm volatile("barrier.arrive 1, 64;"); }
  ignore:
    - |
      __device__ void wait() { asm volatile("bar.sync 0;"); }
