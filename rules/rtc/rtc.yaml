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
id: nvrtc-own-integers
kind: rewrite
summary: A header's own `int64_t` for NVRTC becomes the standard one.
reason: NVRTC has no <stdint.h>, so such headers declare these types as `long long`. HIP reads <stdint.h>, where they are `long`.
anchors: [typedef, using]
find: |
  (?= [\w\s=]*? \b long \s+ long \b ) (?: typedef | using ) (?: \s+ (?: signed | unsigned | long | int ) )* \s+
  (?P<TYPE> u?int (?: 64 | ptr | max ) _t | size_t | ptrdiff_t | ulong )
  (?: \s* = (?: \s* (?: signed | unsigned | long | int ) )+ )? \s* ;
replace: typedef ::$TYPE $TYPE;
where:
  alongside: [__CUDACC_RTC__]
  not: {any: [{inside: class}, {inside: function}, {inside: "namespace $_ { $$$ }"}]}
examples:
  match:
    - code: |
        #if defined(__CUDACC_RTC__)
        typedef unsigned long long uint64_t;
        #endif
      becomes: typedef ::uint64_t uint64_t;
      compilers: []
      alone: true
    - code: |
        #if defined(__CUDACC_RTC__)
        using int64_t = long long;
        #endif
      becomes: typedef ::int64_t int64_t;
      compilers: []
      alone: true
  ignore:
    - |
      #if defined(__CUDACC_RTC__)
      namespace own { typedef long long int64_t; }
      struct Wide { typedef long long int64_t; };
      #endif
    - |
      #if defined(__CUDACC_RTC__)
      typedef long int64_t;
      typedef long long Offset;
      #endif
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
