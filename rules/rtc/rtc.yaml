id: ptx-mark
kind: shim
summary: The first word of a "PTX" text that holds an AMD code object.
reason: Programs keep PTX in strings and text files, which the zeros in a code object would cut short.
layer: c
code: |
  #define HIPPORT_PTX_MARK ".amdgpu_code_object"
examples:
  match:
    - |
      #include <cuda.h>
      CUresult load(CUmodule* module, const char* image) { return cuModuleLoadData(module, image); }
---
id: ptx-modules
kind: shim
summary: Modules load from the "PTX" that the ROCm build makes.
reason: That is an AMD code object, written as text. Any other image goes to HIP as it is.
layer: c
file: modules.h
needs: [ptx-mark]
triggers:
  [cuModuleLoad, cuModuleLoadData, cuModuleLoadDataEx, cuModuleLoadFatBinary, cuLibraryLoadData, cudaLibraryLoadData,
   nvrtcGetPTX]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult load(CUmodule* module) { return cuModuleLoad(module, "kernels.ptx"); }
  ignore: ["#include <cuda.h>"]
---
id: nvrtc-programs
kind: shim
summary: What NVRTC compiles gets the port's headers and translated options, so a warp keeps its 32 lanes.
reason: >
  hipRTC knows none of CUDA's names or NVRTC's options. An existing port may give its `nvrtcProgram` or
  clang's options to hipRTC itself, so it keeps hipRTC's own calls.
layer: c++
into: nvrtc.h
file: program.h
fix: new-ports
needs: [ptx-mark, nvrtc-constant-lists]
triggers: [nvrtcCompileProgram]
examples:
  match:
    - code: |
        #include <nvrtc.h>
        nvrtcResult build(nvrtcProgram program) { return nvrtcCompileProgram(program, 0, nullptr); }
      compilers: [hipcc]
  ignore: ["#include <nvrtc.h>"]
---
id: nvrtc-architectures
kind: shim
summary: NVRTC supports the one architecture that the port stands in for.
reason: hipRTC has no such query.
layer: c
into: nvrtc.h
code: |
  static inline hiprtcResult nvrtcGetNumSupportedArchs(int* count) { return *count = 1, HIPRTC_SUCCESS; }
  static inline hiprtcResult nvrtcGetSupportedArchs(int* numbers) { return *numbers = 80, HIPRTC_SUCCESS; }
provides: [nvrtcGetNumSupportedArchs, nvrtcGetSupportedArchs]
examples:
  match:
    - code: |
        #include <nvrtc.h>
        nvrtcResult count(int* found) { return nvrtcGetNumSupportedArchs(found); }
      compilers: [hipcc]
  ignore: ["#include <nvrtc.h>"]
---
id: nvrtc-type-names
kind: shim
summary: The name of a host type, for use in a name expression.
reason: hipRTC has no such call.
layer: c++
into: nvrtc.h
code: |
  #include <cxxabi.h>
  #include <string>
  #include <typeinfo>
  inline hiprtcResult nvrtcGetTypeName(const std::type_info& type, std::string* name) {
    char* spelled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    if (spelled) *name = spelled;
    free(spelled);
    return spelled ? HIPRTC_SUCCESS : HIPRTC_ERROR_INTERNAL_ERROR;
  }
  template <class T>
  hiprtcResult nvrtcGetTypeName(std::string* name) { return nvrtcGetTypeName(typeid(T), name); }
provides: [nvrtcGetTypeName]
examples:
  match:
    - code: |
        #include <nvrtc.h>
        nvrtcResult spell(std::string* name) { return nvrtcGetTypeName<float>(name); }
      compilers: [hipcc]
  ignore: ["#include <nvrtc.h>"]
---
id: kernel-string
kind: lint
builtin: true
summary: Device code in a string needs an edit.
reason: The generated header serves such code when it is compiled, but hipport does not edit strings.
severity: error
message: "this code is in a string, where it cannot be edited: $NAME"
help: Move the code into a `.cu` file that the program reads, and convert that. Or write a ROCm branch in the string.
---
id: runtime-compilation-served
kind: lint
builtin: true
summary: What `runtime-compilation` says where the port serves the code that is compiled at run time.
reason: Only the names that stand in the project's files and strings are in the generated header.
severity: note
message: what this compiles gets the port's header, which has the names in this project's files and strings
help: >
  The machine that runs the program needs ROCm's headers and a C++ library's. Put any kernel that comes from
  elsewhere in a file of the project.
---
id: module-image-built
kind: lint
builtin: true
summary: What `module-image` says where the project's build makes PTX, cubins or fatbins.
reason: The ROCm build writes AMD code objects under those names.
severity: note
message: this loads the images that the ROCm build makes, and fails on any that nvcc made
help: Build from a clean tree, so that no file of nvcc's is left.
