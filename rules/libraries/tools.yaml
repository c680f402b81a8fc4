id: nvtx
kind: shim
summary: NVTX's ranges and marks go to rocTX if HIPPORT_ROCTX is defined, and nowhere otherwise.
reason: NVTX needs no library, so builds link none. rocTX does (-lroctx64), so it is for you to switch on.
layer: c
file: nvtx.h
into: nvToolsExt.h
provides:
  [NVTX_COLOR_ARGB, NVTX_COLOR_UNKNOWN, NVTX_EVENT_ATTRIB_STRUCT_SIZE, NVTX_FAIL, NVTX_MESSAGE_TYPE_ASCII,
   NVTX_MESSAGE_TYPE_REGISTERED, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_UNKNOWN, NVTX_NO_PUSH_POP_TRACKING,
   NVTX_PAYLOAD_TYPE_DOUBLE, NVTX_PAYLOAD_TYPE_FLOAT, NVTX_PAYLOAD_TYPE_INT32, NVTX_PAYLOAD_TYPE_INT64,
   NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_UNKNOWN, NVTX_SUCCESS,
   NVTX_VERSION, nvtxColorType_t, nvtxDomainCreate, nvtxDomainCreateA, nvtxDomainDestroy, nvtxDomainHandle_t,
   nvtxDomainMarkEx, nvtxDomainNameCategoryA, nvtxDomainRangeEnd, nvtxDomainRangePop, nvtxDomainRangePushEx,
   nvtxDomainRangeStartEx, nvtxDomainRegisterStringA, nvtxDomainRegistration,
   nvtxDomainRegistration_st, nvtxEventAttributes_t,
   nvtxInitialize, nvtxMark, nvtxMarkA, nvtxMarkEx, nvtxMarkW, nvtxMessageType_t, nvtxMessageValue_t,
   nvtxNameCategoryA, nvtxNameCuContextA, nvtxNameCuDeviceA, nvtxNameCuEventA, nvtxNameCuStreamA, nvtxNameCudaDeviceA,
   nvtxNameCudaEventA, nvtxNameCudaStreamA, nvtxNameOsThread, nvtxNameOsThreadA, nvtxPayloadType_t, nvtxRangeEnd,
   nvtxRangeId_t, nvtxRangePop, nvtxRangePush, nvtxRangePushA, nvtxRangePushEx, nvtxRangePushW, nvtxRangeStart,
   nvtxRangeStartA, nvtxRangeStartEx, nvtxRangeStartW, nvtxStringHandle_t]
headers:
  nvToolsExt.h: ""
  nvToolsExtCuda.h: ""
  nvToolsExtCudaRt.h: ""
  nvtx3/nvToolsExt.h: ""
  nvtx3/nvToolsExtCuda.h: ""
  nvtx3/nvToolsExtCudaRt.h: ""
examples:
  match:
    - |
      #include <nvtx3/nvToolsExt.h>
      void step() {
        nvtxEventAttributes_t event = {0};
        event.version = NVTX_VERSION, event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
        event.messageType = NVTX_MESSAGE_TYPE_ASCII, event.message.ascii = "step";
        nvtxRangePushEx(&event), nvtxRangePop(), nvtxRangeEnd(nvtxRangeStartA("all"));
      }
  ignore: ["void range_push();"]
---
id: nccl
kind: shim
summary: <nccl.h> leads to RCCL.
reason: RCCL has NCCL's names.
layer: c
headers:
  nccl.h: rccl/rccl.h
examples:
  match:
    - code: |
        #include <nccl.h>
        ncclResult_t sum(float* v, ncclComm_t all) { return ncclAllReduce(v, v, 8, ncclFloat, ncclSum, all, 0); }
      compilers: [hipcc]
  ignore: ["#include <mpi.h>"]
---
id: nvrtc-header
kind: shim
summary: <nvrtc.h> leads to <hip/hiprtc.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  nvrtc.h: hip/hiprtc.h
examples:
  match:
    - code: "#include <nvrtc.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda.h>"]
---
id: runtime-compilation
kind: lint
summary: Code that is compiled while the program runs.
reason: Its source is data, so it is not ported, and its options are nvcc's.
severity: warning
pattern: nvrtcCompileProgram($$$ARGUMENTS)
includes: [jitify*, "*/jitify.hpp", "*/jitify2.hpp", ATen/native/cuda/jit_utils.h, nvrtc_helper.h]
symbol: "jitify::JitCache"
message: the code that this compiles at run time is not ported, and hipRTC takes other options
help: Convert that source too, and pass it `hipport flags` and an `--offload-arch` in the ROCm build.
examples:
  match:
    - code: void build(nvrtcProgram program) { nvrtcCompileProgram(program, 0, nullptr); }
      compilers: []
    - code: "#include <jitify/jitify.hpp>"
      compilers: []
    - code: static jitify::JitCache cache;
      compilers: []
  ignore: ["void build();", "// #include <jitify.hpp>"]
---
id: nvtx-ranges
kind: shim
summary: The ranges and marks of NVTX's C++ interface.
reason: They go where the nvtx rule sends the C calls. Colours, categories and payloads are dropped.
layer: c++
headers:
  nvtx3/nvtx3.hpp: ""
into: nvtx3/nvtx3.hpp
file: nvtx3.hpp
needs: [nvtx]
examples:
  match:
    - |
      #include <nvtx3/nvtx3.hpp>
      void step() { NVTX3_FUNC_RANGE(); nvtx3::scoped_range inner{"inner"}; }
    - |
      #include <nvtx3/nvtx3.hpp>
      struct Solver { static constexpr const char* name = "solver"; };
      void solve(int round) {
        const nvtx3::event_attributes event{"round", nvtx3::rgb{0, 128, 0}, nvtx3::payload{round}, nvtx3::category{1}};
        nvtx3::scoped_range_in<Solver> whole{event};
        nvtx3::end_range(nvtx3::start_range(nvtx3::color{0xff00ff00}, "part"));
        nvtx3::mark_in<Solver>(nvtx3::registered_string_in<Solver>{"done"});
      }
  ignore: ["#include <nvtx3/nvToolsExt.h>"]
---
id: nvrtc-constant-lists
kind: shim
summary: NVRTC takes its options and headers as lists of constant pointers.
reason: HIP 6 declares them with one const less, which a `char**` does not convert to.
layer: c
into: nvrtc.h
code: |
  static inline hiprtcResult nvrtcCompileProgram(hiprtcProgram program, int count, const char* const* options) {
    return hiprtcCompileProgram(program, count, (const char**)options);
  }
  static inline hiprtcResult nvrtcCreateProgram(hiprtcProgram* program, const char* source, const char* name, int count,
                                                const char* const* headers, const char* const* names) {
    return hiprtcCreateProgram(program, source, name, count, (const char**)headers, (const char**)names);
  }
provides: [nvrtcCompileProgram, nvrtcCreateProgram]
examples:
  match:
    - code: |
        #include <nvrtc.h>
        nvrtcResult start(nvrtcProgram* program, char** texts) { return nvrtcCreateProgram(program, "", "a", 1, texts, texts); }
      compilers: [hipcc]
  ignore: ["#include <nvrtc.h>"]
