id: image-records
kind: shim
summary: What arrays, textures and surfaces are made of.
reason: The other texture rules use this.
layer: c
file: records.h
needs: [handle-type]
examples:
  match: ["cudaError_t release(cudaArray_t array) { return cudaFreeArray(array); }"]
  ignore: ["cudaTextureObject_t none = 0;"]
---
id: array-memory
kind: shim
summary: An array is plain device memory.
reason: HIP's arrays need texture hardware, which gfx942 and gfx950 lack.
layer: c
file: arrays.h
needs: [image-records]
provides: [hipFreeArray, hipFreeMipmappedArray, hipGetMipmappedArrayLevel, hipArrayGetInfo, hipGetChannelDesc]
examples:
  match: ["cudaError_t finest(cudaArray_t* level, cudaMipmappedArray_t all) { return cudaGetMipmappedArrayLevel(level, all, 0); }"]
  ignore: ["cudaError_t release(void* memory) { return cudaFree(memory); }"]
---
id: array-allocation
kind: shim
summary: The copies that take a description accept the port's arrays.
reason: HIP does not know these arrays, so it is given their memory. Any project that allocates an array may need this.
layer: c
file: boxes.h
needs: [array-memory]
provides: [hipMallocArray, hipMalloc3DArray, hipMallocMipmappedArray]
examples:
  match: ["cudaError_t cube(cudaArray_t* a, cudaChannelFormatDesc* f) { return cudaMalloc3DArray(a, f, make_cudaExtent(8, 8, 8)); }"]
  ignore: ["cudaError_t send(const cudaMemcpy3DParms* box) { return cudaMemcpy3D(box); }"]
---
id: array-copy
kind: shim
summary: A copy to or from an array is one of pitched memory.
reason: HIP does not know the port's arrays, and lacks three of these calls.
layer: c
file: copies.h
needs: [array-allocation]
provides:
  [hipMemcpy2DToArray, hipMemcpy2DToArrayAsync, hipMemcpy2DFromArray, hipMemcpy2DFromArrayAsync, hipMemcpy2DArrayToArray,
   hipMemcpyToArray, hipMemcpyFromArray, cudaMemcpyToArrayAsync, cudaMemcpyFromArrayAsync, cudaMemcpyArrayToArray]
examples:
  match: ["cudaError_t copy(cudaArray_t a, cudaArray_t b) { return cudaMemcpy2DArrayToArray(a, 0, 0, b, 0, 0, 8, 8); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: driver-formats
kind: shim
summary: The driver's formats in the runtime's terms, and back.
reason: The driver's arrays and texture objects use this.
layer: c
file: driver-formats.h
needs: [image-records]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult release(CUarray array) { return cuArrayDestroy(array); }
  ignore: ["cudaError_t release(cudaArray_t array) { return cudaFreeArray(array); }"]
---
id: driver-arrays
kind: shim
summary: The driver's arrays are the same as the runtime's.
reason: HIP's arrays need texture hardware, which gfx942 and gfx950 lack.
layer: c
file: driver-arrays.h
needs: [array-copy, driver-formats]
provides:
  [hipArrayCreate, hipArray3DCreate, hipMipmappedArrayCreate, hipArrayDestroy, hipMipmappedArrayDestroy,
   hipMipmappedArrayGetLevel, hipArrayGetDescriptor, hipArray3DGetDescriptor, hipMemcpyHtoA, hipMemcpyAtoH,
   hipMemcpyHtoAAsync, hipMemcpyAtoHAsync, hipMemcpyAtoA, hipMemcpyDtoA, hipMemcpyAtoD, cuMemcpyDtoA, cuMemcpyDtoA_v2,
   cuMemcpyAtoD, cuMemcpyAtoD_v2]
examples:
  match:
    - |
      #include <cuda.h>
      bool prepare(CUmipmappedArray* all, CUarray level, const CUDA_ARRAY3D_DESCRIPTOR* shape, CUdeviceptr from) {
        return cuMipmappedArrayCreate(all, shape, 2) || cuMemcpyDtoA(level, 0, from + 4, 16);
      }
  ignore: ["#include <cuda.h>"]
---
id: array-calls
kind: alias
summary: The calls on arrays whose HIP equivalents have other defaults or other qualifiers.
reason: The port replaces those equivalents with functions that have CUDA's form.
names:
  cudaMalloc3DArray: hipMalloc3DArray
  cudaMallocMipmappedArray: hipMallocMipmappedArray
  cudaMemcpy2DArrayToArray: hipMemcpy2DArrayToArray
  cuMipmappedArrayCreate: hipMipmappedArrayCreate
examples:
  match: ["cudaError_t copy(cudaArray_t a, cudaArray_t b) { return cudaMemcpy2DArrayToArray(a, 0, 0, b, 0, 0, 8, 8); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
