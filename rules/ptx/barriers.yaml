id: ptx-mbarrier
kind: rewrite
summary: An mbarrier in PTX becomes a word that atomics update.
reason: AMD GPUs have no such barriers. Copies are done when their instruction is, so there are none to wait for.
ptx-choices:
  $SPACE: {"": at, .shared: shared_at, ".shared::cta": shared_at}
  $ORDER: {"": "", .release: "", .acquire: "", .relaxed: ""}
ptx:
  "mbarrier.init$SPACE.b64 [$A+$AT], $COUNT": "*hipport::ptx::$SPACE<uint64_t>($A, $AT) = hipport::mbarrier::fresh($COUNT)"
  "mbarrier.inval$SPACE.b64 [$A+$AT]": (void)$A
  "mbarrier.arrive$ORDER{.cta|}$SPACE.b64 $TOKEN, [$A+$AT]":
    $TOKEN = hipport::mbarrier::arrive(hipport::ptx::$SPACE<uint64_t>($A, $AT))
  "mbarrier.arrive{.noComplete|}$ORDER{.cta|}$SPACE.b64 $TOKEN, [$A+$AT], $COUNT":
    $TOKEN = hipport::mbarrier::arrive(hipport::ptx::$SPACE<uint64_t>($A, $AT), $COUNT)
  "mbarrier.arrive_drop$ORDER{.cta|}$SPACE.b64 $TOKEN, [$A+$AT]":
    $TOKEN = hipport::mbarrier::arrive(hipport::ptx::$SPACE<uint64_t>($A, $AT), 1, 1)
  "mbarrier.arrive_drop{.noComplete|}$ORDER{.cta|}$SPACE.b64 $TOKEN, [$A+$AT], $COUNT":
    $TOKEN = hipport::mbarrier::arrive(hipport::ptx::$SPACE<uint64_t>($A, $AT), $COUNT, $COUNT)
  "mbarrier.{test_wait|try_wait}$ORDER{.cta|}$SPACE.b64 $P, [$A+$AT], $TOKEN, $PATIENCE?":
    $P = hipport::mbarrier::has_passed(hipport::ptx::$SPACE<uint64_t>($A, $AT), hipport::mbarrier::parity_of($TOKEN))
  "mbarrier.{test_wait|try_wait}.parity$ORDER{.cta|}$SPACE.b64 $P, [$A+$AT], $PARITY, $PATIENCE?":
    $P = hipport::mbarrier::has_passed(hipport::ptx::$SPACE<uint64_t>($A, $AT), $PARITY & 1)
  "mbarrier.pending_count.b64 $D, $TOKEN": $D = hipport::mbarrier::pending($TOKEN)
  "cp.async.mbarrier.arrive$SPACE.b64 [$A+$AT]": (void)$A
  "cp.async.mbarrier.arrive.noinc$SPACE.b64 [$A+$AT]": hipport::mbarrier::arrive(hipport::ptx::$SPACE<uint64_t>($A, $AT))
examples:
  match:
    - code: |
        __device__ void arrive(unsigned at) { asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(at) : "memory"); }
      becomes: hipport::mbarrier::arrive(hipport::ptx::shared_at<uint64_t>(at, 0))
  ignore:
    - |
      __device__ void expect(unsigned at) { asm volatile("mbarrier.expect_tx.shared.b64 [%0], 16;" ::"r"(at)); }
---
id: mbarrier-helpers
kind: shim
summary: A barrier at which arriving and waiting are separate steps.
reason: PTX's mbarrier, cuda::barrier and the pipelines with roles are all made of it.
file: mbarrier.h
provides: [hipport::mbarrier]
examples:
  match:
    - |
      __device__ void start(unsigned at) { asm volatile("mbarrier.init.shared.b64 [%0], 64;" ::"r"(at) : "memory"); }
  ignore: ["__device__ void wait() { __syncthreads(); }"]
---
id: barrier-wait
kind: lint
summary: A thread waits at an mbarrier or a named barrier, or in a pipeline with roles.
reason: >
  The lanes of a wavefront take the sides of a branch one after the other, and two warps may share a wavefront.
  A lane that waits on one side keeps the lanes on the other from arriving.
severity: warning
asm: mbarrier \. (?:test|try)_wait | \b bar(?:rier)? (?:\.cta)? \.sync (?= [^;]* , )
translated: true
names: [__mbarrier_test_wait, __mbarrier_test_wait_parity, __mbarrier_try_wait, __mbarrier_try_wait_parity]
pattern: cuda::make_pipeline($GROUP, $STATE, $PRODUCERS)
where: {seen-by: device}
message: "`$NAME` is ported, but a wait hangs if a thread that has yet to arrive is on another branch in the same wavefront"
help: Give threads different roles only in whole runs of 64. `hipport run` stops at such a deadlock.
examples:
  match:
    - |
      __device__ void wait(unsigned at, unsigned parity) {
        asm volatile("{ .reg .pred done; AGAIN: mbarrier.test_wait.parity.shared.b64 done, [%0], %1; @!done bra AGAIN; }"
                     ::"r"(at), "r"(parity) : "memory");
      }
    - |
      __device__ void wait() { asm volatile("bar.sync 1, 64;"); }
    - |
      #include <cuda_awbarrier_primitives.h>
      __device__ void wait(__mbarrier_t* all, __mbarrier_token_t token) { while (!__mbarrier_test_wait(all, token)) {} }
  ignore:
    - |
      __device__ void arrive(unsigned at) { asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(at) : "memory"); }
    - |
      __device__ void wait() { asm volatile("bar.sync 0;"); }
