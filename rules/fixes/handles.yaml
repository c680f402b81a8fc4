id: process-sets
kind: shim
summary: Sets that all the files, libraries and threads of a process share.
reason: A handle may be made in one library and destroyed in another, and a callback may call into any of them.
layer: c
file: process-set.h
examples:
  match: ["cudaError_t then(cudaStream_t stream, cudaHostFn_t work) { return cudaLaunchHostFunc(stream, work, nullptr); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: free-in-callback
kind: shim
fix: all-ports
summary: In a stream's callback, a call that frees memory or waits for the device fails with cudaErrorNotPermitted.
reason: >
  CUDA does that, and leaves the memory allocated. Such calls often hide in a destructor. In HIP's source a free waits for
  every stream, and the stream waits for its callback.
layer: c
needs: [process-sets]
triggers: [cudaLaunchHostFunc, cudaStreamAddCallback, cuLaunchHostFunc, cuStreamAddCallback]
replaces: [callback-calls-runtime]
file: callbacks.h
examples:
  match:
    - |
      void release(void* buffer) { cudaFree(buffer); }
      void release_after(cudaStream_t stream, void* buffer) { cudaLaunchHostFunc(stream, release, buffer); }
  ignore: ["void release(void* buffer) { cudaFree(buffer); }"]
---
id: live-plans
kind: shim
summary: The FFT plans that exist.
reason: The destroyed-twice and reset-with-fft fixes ask for them.
layer: c
needs: [process-sets]
code: |
  HIPPORT_PROCESS_SET(hipport_live_plans)
examples:
  match:
    - code: |
        #include <cufft.h>
        cufftResult drop(cufftHandle plan) { return cufftDestroy(plan); }
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
---
id: plan-tracking
kind: shim
summary: Each FFT plan is noted when it is made and when it is destroyed.
reason: The destroyed-twice and reset-with-fft fixes ask which plans exist.
layer: c
into: cufft.h
needs: [live-plans]
code: |
  static inline hipfftResult hipport_plan_made(hipfftResult status, const hipfftHandle* plan) {
    if (status == HIPFFT_SUCCESS) hipport_insert(hipport_live_plans(), (size_t)*plan);
    return status;
  }
  static inline hipfftResult hipport_plan_create(hipfftHandle* plan) { return hipport_plan_made(hipfftCreate(plan), plan); }
  static inline hipfftResult hipport_plan_1d(hipfftHandle* plan, int x, hipfftType type, int batch) {
    return hipport_plan_made(hipfftPlan1d(plan, x, type, batch), plan);
  }
  static inline hipfftResult hipport_plan_2d(hipfftHandle* plan, int x, int y, hipfftType type) {
    return hipport_plan_made(hipfftPlan2d(plan, x, y, type), plan);
  }
  static inline hipfftResult hipport_plan_3d(hipfftHandle* plan, int x, int y, int z, hipfftType type) {
    return hipport_plan_made(hipfftPlan3d(plan, x, y, z, type), plan);
  }
  static inline hipfftResult hipport_plan_many(hipfftHandle* plan, int rank, int* sizes, int* in, int in_stride,
      int in_distance, int* out, int out_stride, int out_distance, hipfftType type, int batch) {
    return hipport_plan_made(
        hipfftPlanMany(plan, rank, sizes, in, in_stride, in_distance, out, out_stride, out_distance, type, batch), plan);
  }
  HIPPORT_RELEASING hipfftResult hipport_plan_destroy(HIPPORT_MAYBE_UNSET hipfftHandle plan) {
  #if defined(HIPPORT_CHECKS_PLANS)
    if (!hipport_erase(hipport_live_plans(), (size_t)plan)) return HIPFFT_INVALID_PLAN;
  #else
    hipport_erase(hipport_live_plans(), (size_t)plan);
  #endif
    return hipfftDestroy(plan);
  }
  #define hipfftCreate hipport_plan_create
  #define hipfftPlan1d hipport_plan_1d
  #define hipfftPlan2d hipport_plan_2d
  #define hipfftPlan3d hipport_plan_3d
  #define hipfftPlanMany hipport_plan_many
  #define hipfftDestroy hipport_plan_destroy
examples:
  match:
    - code: |
        #include <cufft.h>
        cufftResult renew(cufftHandle* plan) { return cufftDestroy(*plan), cufftPlan2d(plan, 64, 64, CUFFT_C2C); }
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
---
id: destroyed-twice
kind: shim
fix: all-ports
summary: Destroying an FFT plan that was never made, or is already destroyed, fails with CUFFT_INVALID_PLAN.
reason: cuFFT's plans are numbers, which it checks. In hipFFT's source they are pointers, which it deletes unchecked.
layer: c
needs: [plan-tracking]
triggers: [cufftDestroy, cufftCreate, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
code: |
  #define HIPPORT_CHECKS_PLANS
examples:
  match:
    - code: |
        #include <cufft.h>
        struct Spectrum {
          cufftHandle plan;
          void prepare(int n) { cufftPlan1d(&plan, n, CUFFT_R2C, 1); }
          ~Spectrum() { cufftDestroy(plan); }
        };
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
---
id: graph-destroyed-twice
kind: shim
fix: all-ports
summary: Destroying an executable graph that was never made, or is already destroyed, fails with cudaErrorInvalidValue.
reason: CUDA checks the handle. HIP's source checks those of memory, events and graphs, but not this one.
layer: c
needs: [process-sets]
triggers:
  [cudaGraphExecDestroy, cudaGraphInstantiate, cudaGraphInstantiateWithFlags, cudaGraphInstantiateWithParams,
   cuGraphExecDestroy, cuGraphInstantiate, cuGraphInstantiate_v2, cuGraphInstantiateWithFlags, cuGraphInstantiateWithParams]
code: |
  HIPPORT_PROCESS_SET(hipport_live_graphs)
  static inline hipError_t hipport_graph_made(hipError_t status, const hipGraphExec_t* made) {
    if (status == hipSuccess) hipport_insert(hipport_live_graphs(), (size_t)*made);
    return status;
  }
  static inline hipError_t hipport_instantiate(hipGraphExec_t* made, hipGraph_t graph, hipGraphNode_t* failed, char* log,
                                               size_t log_bytes) {
    return hipport_graph_made(hipGraphInstantiate(made, graph, failed, log, log_bytes), made);
  }
  static inline hipError_t hipport_instantiate_with_flags(hipGraphExec_t* made, hipGraph_t graph, unsigned long long flags) {
    return hipport_graph_made(hipGraphInstantiateWithFlags(made, graph, flags), made);
  }
  static inline hipError_t hipport_instantiate_with(hipGraphExec_t* made, hipGraph_t graph, hipGraphInstantiateParams* how) {
    return hipport_graph_made(hipGraphInstantiateWithParams(made, graph, how), made);
  }
  HIPPORT_RELEASING hipError_t hipport_graph_destroy(HIPPORT_MAYBE_UNSET hipGraphExec_t executable) {
    return hipGraphExecDestroy(hipport_erase(hipport_live_graphs(), (size_t)executable) ? executable : NULL);
  }
  #define hipGraphInstantiate hipport_instantiate
  #define hipGraphInstantiateWithFlags hipport_instantiate_with_flags
  #define hipGraphInstantiateWithParams hipport_instantiate_with
  #define hipGraphExecDestroy hipport_graph_destroy
examples:
  match: ["cudaError_t renew(cudaGraphExec_t* e, cudaGraph_t g) { return cudaGraphExecDestroy(*e), cudaGraphInstantiate(e, g, 0); }"]
  ignore: ["cudaError_t drop(cudaGraph_t graph) { return cudaGraphDestroy(graph); }"]
---
id: reset-with-fft
kind: shim
fix: new-ports
summary: A reset of the device leaves hipFFT usable. While a plan exists, it only waits for the device.
reason: >
  In rocFFT's source, a stream for each device outlives the plans, and the reset destroys it. So rocFFT is shut down first and
  started again afterwards. That the next plan fails otherwise rests on other people's reports.
layer: c
needs: [live-plans, plan-tracking]
triggers: [cudaDeviceReset, cudaThreadExit]
only-with: [cufftCreate, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
code: |
  // hipFFT loads rocFFT, so the program need not link it. Nor need it link libdl, which HIP loads.
  extern void* hipport_dlsym(void*, const char*) __asm__("dlsym") __attribute__((weak));
  typedef int (*hipport_rocfft_step)(void);
  static inline hipError_t hipport_device_reset(void) {
    hipport_rocfft_step hipport_start_rocfft = __extension__(hipport_rocfft_step) hipport_dlsym(NULL, "rocfft_setup");
    hipport_rocfft_step hipport_stop_rocfft = __extension__(hipport_rocfft_step) hipport_dlsym(NULL, "rocfft_cleanup");
    hipport_set* plans = hipport_live_plans();
    hipError_t status;
    pthread_mutex_lock(&plans->lock);
    if (!plans->members) {  // No plan has ever been made.
      status = hipDeviceReset();
    } else if (plans->count || !hipport_stop_rocfft || !hipport_start_rocfft) {
      status = hipDeviceSynchronize();
    } else {
      hipport_stop_rocfft();
      status = hipDeviceReset();
      hipport_start_rocfft();
    }
    pthread_mutex_unlock(&plans->lock);
    return status;
  }
  #define hipDeviceReset hipport_device_reset
examples:
  match:
    - code: |
        #include <cufft.h>
        void one_pass(int n) {
          cufftHandle plan;
          cufftPlan1d(&plan, n, CUFFT_C2C, 1);
          cufftDestroy(plan);
          cudaDeviceReset();
        }
      compilers: [hipcc]
  ignore: ["void finish() { cudaDeviceReset(); }"]
