id: nvtx
kind: shim
summary: NVTX's ranges and marks go to rocTX if HIPPORT_ROCTX is defined, and nowhere otherwise.
reason: NVTX needs no library, so builds link none. rocTX does (-lroctx64), so it is for you to switch on.
layer: c
file: nvtx.h
into: nvToolsExt.h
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
id: nvrtc-api
kind: alias
summary: NVRTC.
reason: hipRTC has the same calls. What it hands back in place of PTX is a code object, which modules load.
names:
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE: HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE
  NVRTC_ERROR_COMPILATION: HIPRTC_ERROR_COMPILATION
  NVRTC_ERROR_INTERNAL_ERROR: HIPRTC_ERROR_INTERNAL_ERROR
  NVRTC_ERROR_INVALID_INPUT: HIPRTC_ERROR_INVALID_INPUT
  NVRTC_ERROR_INVALID_OPTION: HIPRTC_ERROR_INVALID_OPTION
  NVRTC_ERROR_INVALID_PROGRAM: HIPRTC_ERROR_INVALID_PROGRAM
  NVRTC_ERROR_OUT_OF_MEMORY: HIPRTC_ERROR_OUT_OF_MEMORY
  NVRTC_SUCCESS: HIPRTC_SUCCESS
  nvrtcAddNameExpression: hiprtcAddNameExpression
  nvrtcCompileProgram: hiprtcCompileProgram
  nvrtcCreateProgram: hiprtcCreateProgram
  nvrtcDestroyProgram: hiprtcDestroyProgram
  nvrtcGetCUBIN: hiprtcGetCode
  nvrtcGetCUBINSize: hiprtcGetCodeSize
  nvrtcGetErrorString: hiprtcGetErrorString
  nvrtcGetLoweredName: hiprtcGetLoweredName
  nvrtcGetPTX: hiprtcGetCode
  nvrtcGetPTXSize: hiprtcGetCodeSize
  nvrtcGetProgramLog: hiprtcGetProgramLog
  nvrtcGetProgramLogSize: hiprtcGetProgramLogSize
  nvrtcProgram: hiprtcProgram
  nvrtcResult: hiprtcResult
  nvrtcVersion: hiprtcVersion
examples:
  match:
    - code: |
        #include <nvrtc.h>
        bool build(nvrtcProgram program) { return nvrtcCompileProgram(program, 0, nullptr) == NVRTC_SUCCESS; }
      compilers: [hipcc]
  ignore: ["// nvrtcProgram"]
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
