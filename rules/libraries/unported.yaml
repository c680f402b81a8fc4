id: header-unported
kind: lint
summary: A header of the CUDA toolkit that is not ported.
reason: >
  No forwarding header answers it, so the ROCm build cannot find it. The list of the toolkit's headers is
  derived from CUDA 11, 12 and 13.
severity: error
includes:
  [cccl/*, cuda/*, nv/*, crt/*, cooperative_groups/*, cuda_d3d*, cudaD3D*, nvToolsExt*, nvtx3/*, thrust/iterator/offset_iterator.h, thrust/iterator/tabulate_output_iterator.h]
inventory: ../tables/headers.txt
message: "`<$NAME>` has no stand-in in the ROCm build"
help: Include it under `#if !defined(USE_ROCM)`, with ROCm's equivalent in the other branch, or forward it in a rule.
examples:
  match:
    - code: "#include <cuda/semaphore>"
      compilers: [nvcc]
    - code: "#include <cuda_occupancy.h>"
      compilers: []
  ignore: ["#include <cuda_runtime.h>"]
---
id: nvidia-only-library
kind: lint
summary: A library that exists only for NVIDIA GPUs.
reason: ROCm has no drop-in equivalent of it.
severity: error
includes:
  [cudnn*, cutlass/*, cute/*, cutensor*, cusparseLt.h, cupti*, cufile.h, cudla.h, npp.h, nppi*, npps*, nppcore.h, nppdefs.h,
   nvml.h, optix*, NvInfer*, nvjpeg*, nvcuvid.h, nvEncodeAPI.h, nvcomp*, nvshmem*, nvJitLink.h, nvvm.h, nvgraph.h, nvsci*,
   nvblas.h, nvperf_*, nvFatbin.h, nvPTXCompiler.h, cufftMp.h, cublasmp.h, cusolverMp.h, cudss.h,
   opencv2/cuda*, opencv2/gpu*, opencv2/core/cuda/*, opencv2/core/cuda_stream_accessor.hpp, opencv2/xfeatures2d/cuda.hpp]
message: "`<$NAME>` belongs to a library that only NVIDIA GPUs have"
help: Put the code that uses it under `#if !defined(USE_ROCM)`, and give the ROCm build another way.
examples:
  match:
    - code: "#include <cudnn.h>"
      compilers: []
    - code: "#include <opencv2/cudaimgproc.hpp>"
      compilers: []
  ignore: ["// #include <cudnn.h>", "#include <opencv2/imgproc.hpp>"]
---
id: api-unported
kind: lint
summary: A CUDA name that is not ported.
reason: It belongs to a part of the toolkit, old or platform-specific, for which there is no name table.
severity: error
name-pattern: |
  cuda(?:GL(?:Set|Register|Unregister|Map|Unmap)|D3D\d|EGL|VDPAU|WGL|Graphics(?:D3D|EGL|VDPAU))\w*
  | cudaLaunchDevice\w* | cudaGetParameterBuffer\w*
  | cudaGetCurrentGraphExec | nvtx(?:Domain|Range|Mark|Name|Initialize)\w*
message: "`$NAME` is not ported"
help: Put this use under `#if !defined(USE_ROCM)` and give the ROCm build another way, or supply the name in a rule.
examples:
  match:
    - code: void share(void* device) { cudaD3D9SetDirect3DDevice(device); }
      compilers: []
  ignore: ["void cudaGLMapHelper() {}"]
---
id: cusolver-unported-headers
kind: shim
summary: <cusolverMg.h> and cuSOLVER's low-level preview lead to the rest of cuSOLVER.
reason: Each name of theirs is reported where it is used, so a file that only includes them can build.
layer: c
headers:
  cusolverMg.h: cusolverDn.h
  cusolverSp_LOWLEVEL_PREVIEW.h: cusolverSp.h
needs: [cusolver-header, cusolver-sparse-header]
examples:
  match:
    - code: "#include <cusolverMg.h>"
      compilers: [hipcc]
  ignore: ["#include <cusolverDn.h>"]
