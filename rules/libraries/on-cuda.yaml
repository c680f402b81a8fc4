id: opencv-gpu-memory
kind: lint
summary: OpenCV's matrix in a CUDA device's memory.
reason: It compiles with any build of OpenCV, and throws unless that was built with NVIDIA's toolkit.
severity: warning
symbol: "cuda::GpuMat"
message: "OpenCV's `$NAME` works only with NVIDIA GPUs"
help: In the ROCm build, allocate with `cudaMallocPitch` and copy from a `cv::Mat`, or use `cv::UMat`.
examples:
  match:
    - code: void send(const cv::Mat& image, cv::cuda::GpuMat& copy) { copy.upload(image); }
      compilers: []
  ignore: ["struct GpuMat {}; GpuMat own;"]
---
id: nvcc-at-run-time
kind: lint
summary: The program runs nvcc.
reason: A ROCm machine does not have it, and the source that it compiles is not ported.
severity: warning
pattern: system($COMMAND)
where:
  $COMMAND: (?s) .* ["/\s] nvcc [\s"] .*
message: this runs nvcc, which a ROCm machine does not have
help: In the ROCm build, run hipcc with `hipport flags` and an `--offload-arch`.
examples:
  match:
    - code: int build() { return system("nvcc -ptx kernel.cu"); }
      compilers: []
  ignore: ['int list() { return system("ls"); }']
---
id: cuda-symbol-looked-up
kind: lint
summary: The program looks up one of CUDA's functions with dlsym.
reason: The name is a string, which the generated header cannot rename.
severity: warning
pattern: dlsym($LIBRARY, $SYMBOL)
where:
  $SYMBOL: '" (?: cu | cuda | cublas | cufft | curand | cusolver | cusparse | nvrtc | nvml ) [A-Z] \w* "'
message: ROCm's libraries do not export $SYMBOL
help: In the ROCm build, look up the HIP equivalent, which `hipport rule NAME` gives.
examples:
  match:
    - code: void* find(void* driver) { return dlsym(driver, "cuInit"); }
      compilers: []
  ignore: ['void* find(void* plugin) { return dlsym(plugin, "cube"); }']
---
id: cuda-symbol-stringified
kind: lint
summary: A macro turns the name of one of CUDA's functions into the string that dlsym looks up.
reason: The string is then CUDA's name, HIP's, or that of a helper in the generated header. ROCm exports only HIP's.
severity: warning
pattern: dlsym($LIBRARY, $SYMBOL)
where:
  in-file-with: '\b [A-Z][A-Z\d_]* \s* \( \s* (?:\w+ \s* , \s*)* (?: cu | cuda | cublas | cufft | curand | cusolver | cusparse | nvrtc | nvml ) [A-Z] \w* \s* [,)]'
  $SYMBOL: '\# \s* \w+ | [A-Z_][A-Z\d_]* \s* \( \s* \w+ \s* \)'
message: "`$SYMBOL` may give a name that ROCm's libraries do not export"
help: In the ROCm build, link with HIP and take the function's address in place of looking it up.
examples:
  match:
    - code: |
        #define TEXT_OF(name) #name
        #define LOAD(name) dlsym(driver, TEXT_OF(name))
        void* find(void* driver) { return LOAD(cuCtxSynchronize); }
      compilers: []
  ignore:
    - |
      #define TEXT_OF(name) #name
      void* find(void* plugin) { return dlsym(plugin, TEXT_OF(cube)); }
---
id: library-on-cuda
kind: lint
summary: A library of someone else's that is built on CUDA.
reason: It is compiled with NVIDIA's toolkit, and porting this project does not port it.
severity: warning
includes:
  [rmm/*, cudf/*, raft/*, cuml/*, cuvs/*, cugraph/*, cuco/*, matx.h, tiny-cuda-nn/*, amgx_c.h, custatevec.h,
   cudpp.h, cusp/*, moderngpu/*, nvbench/*, nvblox/*, dali/*, vpi/*, nvOpticalFlow*, NvOnnxParser.h, NvCaffeParser.h,
   cufftdx.hpp, cublasdx.hpp, gdrapi.h, kittens.cuh, flashinfer/*, pcl/gpu/*, pcl/cuda/*, gpu/mxGPUArray.h,
   cuda_provider_factory.h, tensorrt_provider_factory.h, libavutil/hwcontext_cuda.h]
message: "`<$NAME>` belongs to a library that is built on CUDA, and is not ported with this project"
help: >
  Build against a ROCm port of it, if there is one. Otherwise put the code that uses it under
  `#if !defined(USE_ROCM)`, and give the ROCm build another way.
examples:
  match:
    - code: "#include <rmm/device_uvector.hpp>"
      compilers: []
  ignore: ["#include <pcl/point_types.h>"]
