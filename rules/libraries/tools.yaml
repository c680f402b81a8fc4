id: nvtx
kind: shim
summary: NVTX's ranges and marks go to rocTX if HIPPORT_ROCTX is defined, and nowhere otherwise.
reason: NVTX needs no library, so builds link none. rocTX does (-lroctx64), so it is for you to switch on.
layer: c
file: nvtx.h
into: nvToolsExt.h
provides:
  [nvtxDomainCreate, nvtxDomainCreateA, nvtxDomainDestroy, nvtxDomainHandle_t, nvtxDomainMarkEx, nvtxDomainRangeEnd,
   nvtxDomainRangePop, nvtxDomainRangePushEx, nvtxDomainRangeStartEx, nvtxDomainRegisterStringA, nvtxEventAttributes_t,
   nvtxMark, nvtxMarkA, nvtxMarkEx, nvtxNameCategoryA, nvtxNameCudaDeviceA, nvtxNameCudaEventA, nvtxNameCudaStreamA,
   nvtxNameOsThread, nvtxNameOsThreadA, nvtxRangeEnd, nvtxRangeId_t, nvtxRangePop, nvtxRangePush, nvtxRangePushA,
   nvtxRangePushEx, nvtxRangeStart, nvtxRangeStartA, nvtxRangeStartEx, nvtxStringHandle_t]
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
message: the code that this compiles at run time is not ported, and hipRTC takes other options
help: Convert that source too, and pass it `hipport flags` and an `--offload-arch` in the ROCm build.
examples:
  match:
    - code: void build(nvrtcProgram program) { nvrtcCompileProgram(program, 0, nullptr); }
      compilers: []
  ignore: ["void build();"]
---
id: nvtx-ranges
kind: shim
summary: The scoped ranges of NVTX's C++ interface.
reason: They go where the nvtx rule sends the C calls.
layer: c++
headers:
  nvtx3/nvtx3.hpp: ""
into: nvtx3/nvtx3.hpp
code: |
  #include <string>
  #include "../nvToolsExt.h"

  namespace nvtx3 {
  template <class Domain = void> struct scoped_range_in {
    explicit scoped_range_in(const char* text = "") { nvtxRangePushA(text); }
    explicit scoped_range_in(const std::string& text) : scoped_range_in(text.c_str()) {}
    scoped_range_in(const scoped_range_in&) = delete;
    ~scoped_range_in() { nvtxRangePop(); }
  };
  using scoped_range = scoped_range_in<>;
  inline void mark(const char* text) { nvtxMarkA(text); }
  }  // namespace nvtx3
  #define NVTX3_FUNC_RANGE_IN(Domain) const ::nvtx3::scoped_range_in<Domain> nvtx3_function_range(__func__);
  #define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(void)
needs: [nvtx]
examples:
  match:
    - |
      #include <nvtx3/nvtx3.hpp>
      void step() { NVTX3_FUNC_RANGE(); nvtx3::scoped_range inner{"inner"}; }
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
