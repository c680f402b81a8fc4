id: software-textures
kind: shim
fix: all-ports
summary: Arrays, textures and surfaces are the port's own on every GPU.
reason: >
  They then give CUDA's answers everywhere. With this fix off, HIP's own are used wherever there is texture hardware,
  and the port's only on gfx942 and gfx950, or for memory that HIP refuses.
layer: c
before-hip: true
triggers:
  [cudaMallocArray, cudaMalloc3DArray, cudaMallocMipmappedArray, cudaCreateTextureObject, cudaCreateTextureObject_v2,
   cudaCreateSurfaceObject, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray, cudaBindTextureToMipmappedArray,
   cudaBindSurfaceToArray, cuArrayCreate, cuArrayCreate_v2, cuArray3DCreate, cuArray3DCreate_v2, cuMipmappedArrayCreate,
   cuTexObjectCreate, cuSurfObjectCreate]
replaces: [layered-cubemap-surface, layered-surface, surface-clamp, texture-hardware, texture-linear-filter, texture-pitch]
code: |
  #define HIPPORT_SOFTWARE_TEXTURES
examples:
  match: ["cudaError_t row(cudaArray_t* a, cudaChannelFormatDesc* f) { return cudaMallocArray(a, f, 8); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: hardware-filter
kind: shim
fix: all-ports
summary: Where there is texture hardware, it does the bilinear filtering of bytes in 2D.
reason: >
  That takes one instruction in place of several hundred, and no port has reported a fault in it. The last bits of a result
  are then AMD's. With this fix off, they are NVIDIA's on every GPU.
layer: c
before-hip: true
triggers:
  [cudaMallocArray, cudaMalloc3DArray, cudaMallocMipmappedArray, cudaCreateTextureObject, cudaCreateTextureObject_v2,
   cudaCreateSurfaceObject, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray, cudaBindTextureToMipmappedArray,
   cudaBindSurfaceToArray, cuArrayCreate, cuArrayCreate_v2, cuArray3DCreate, cuArray3DCreate_v2, cuMipmappedArrayCreate,
   cuTexObjectCreate, cuSurfObjectCreate]
code: |
  #define HIPPORT_HARDWARE_FILTER
examples:
  match: ["cudaError_t row(cudaArray_t* a, cudaChannelFormatDesc* f) { return cudaMallocArray(a, f, 8); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: hip-textures-kept
kind: shim
summary: This project needs HIP's own arrays and textures, wherever there is texture hardware.
reason: >
  Its own ROCm code uses HIP's objects, it compiles kernels at run time without this header, or it uses a call or a format that
  the port's textures lack.
layer: c
before-hip: true
triggers:
  [hipTextureObject_t, hipSurfaceObject_t, hipCreateTextureObject, hipCreateSurfaceObject, hipTexObjectCreate, hipBindTexture,
   hipBindTexture2D, hipBindTextureToArray, hipBindTextureToMipmappedArray, cuModuleGetTexRef, hipModuleGetTexRef,
   cudaMemcpyOperandTypeArray, CU_MEMCPY_OPERAND_TYPE_ARRAY, hiprtcCompileProgram,
   cudaResViewFormatSignedBlockCompressed4, cudaResViewFormatSignedBlockCompressed5,
   cudaResViewFormatSignedBlockCompressed6H, cudaResViewFormatUnsignedBlockCompressed1,
   cudaResViewFormatUnsignedBlockCompressed2, cudaResViewFormatUnsignedBlockCompressed3,
   cudaResViewFormatUnsignedBlockCompressed4, cudaResViewFormatUnsignedBlockCompressed5,
   cudaResViewFormatUnsignedBlockCompressed6H, cudaResViewFormatUnsignedBlockCompressed7, CU_RES_VIEW_FORMAT_SIGNED_BC4,
   CU_RES_VIEW_FORMAT_SIGNED_BC5, CU_RES_VIEW_FORMAT_SIGNED_BC6H, CU_RES_VIEW_FORMAT_UNSIGNED_BC1,
   CU_RES_VIEW_FORMAT_UNSIGNED_BC2, CU_RES_VIEW_FORMAT_UNSIGNED_BC3, CU_RES_VIEW_FORMAT_UNSIGNED_BC4,
   CU_RES_VIEW_FORMAT_UNSIGNED_BC5, CU_RES_VIEW_FORMAT_UNSIGNED_BC6H, CU_RES_VIEW_FORMAT_UNSIGNED_BC7]
only-with:
  [cudaMallocArray, cudaMalloc3DArray, cudaMallocMipmappedArray, cudaCreateTextureObject, cudaCreateTextureObject_v2,
   cudaCreateSurfaceObject, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray, cudaBindTextureToMipmappedArray,
   cudaBindSurfaceToArray, cuArrayCreate, cuArrayCreate_v2, cuArray3DCreate, cuArray3DCreate_v2, cuMipmappedArrayCreate,
   cuTexObjectCreate, cuSurfObjectCreate]
code: |
  #define HIPPORT_HARDWARE_TEXTURES
examples:
  match:
    - |
      cudaError_t row(cudaArray_t* a, cudaChannelFormatDesc* f, cudaResourceViewDesc* view) {
        view->format = cudaResViewFormatUnsignedBlockCompressed1;
        return cudaMallocArray(a, f, 8);
      }
  ignore:
    - "cudaError_t row(cudaArray_t* a, cudaChannelFormatDesc* f) { return cudaMallocArray(a, f, 8); }"
    - "void compress(cudaResourceViewDesc* view) { view->format = cudaResViewFormatUnsignedBlockCompressed1; }"
