id: integer-handles
kind: alias
summary: Device pointers, texture objects and surface objects are integers, as in CUDA.
reason: HIP's are pointers. Programs add to them, shift them, print them and keep them in arrays of integers.
names:
  CUdeviceptr: hipport_handle
  CUdeviceptr_v2: hipport_handle
  CUsurfObject: hipport_handle
  CUtexObject: hipport_handle
  cudaSurfaceObject_t: hipport_handle
  cudaTextureObject_t: hipport_handle
examples:
  match:
    - |
      #include <cuda.h>
      CUdeviceptr aligned(const float* v) { return (reinterpret_cast<CUdeviceptr>(v) + 255) & ~255ull; }
      __device__ cudaTextureObject_t joined(uint2 v) { return (cudaTextureObject_t)v.y << 32 | v.x; }
  ignore: ["cudaError_t wait(cudaStream_t stream) { return cudaStreamSynchronize(stream); }"]
---
id: handle-type
kind: shim
summary: The integer that holds one of HIP's pointers.
reason: The integer-handles rule uses this.
layer: c
code: |
  typedef unsigned long long hipport_handle;
provides: [hipport_handle]
examples:
  match: ["cudaTextureObject_t none = 0;"]
  ignore: ["cudaStream_t none = 0;"]
---
id: driver-memory
kind: shim
summary: The driver's calls on memory take addresses as integers.
reason: HIP's take pointers.
layer: c
file: memory.h
needs: [handle-type]
provides:
  [cuMemAlloc, cuMemAlloc_v2, cuMemAllocPitch, cuMemAllocPitch_v2, cuMemAllocAsync, cuMemAllocManaged, cuMemFree,
   cuMemFree_v2, cuMemFreeAsync, cuMemHostGetDevicePointer, cuMemHostGetDevicePointer_v2, cuMemGetAddressRange,
   cuMemGetAddressRange_v2, cuModuleGetGlobal, cuModuleGetGlobal_v2, cuMemcpy, cuMemcpyAsync, cuMemcpyPeer,
   cuMemcpyPeerAsync, cuMemcpyHtoD, cuMemcpyHtoD_v2, cuMemcpyHtoDAsync, cuMemcpyHtoDAsync_v2, cuMemcpyDtoH,
   cuMemcpyDtoH_v2, cuMemcpyDtoHAsync, cuMemcpyDtoHAsync_v2, cuMemcpyDtoD, cuMemcpyDtoD_v2, cuMemcpyDtoDAsync,
   cuMemcpyDtoDAsync_v2, cuMemsetD8, cuMemsetD8_v2,
   cuMemsetD16, cuMemsetD16_v2, cuMemsetD32, cuMemsetD32_v2, cuMemsetD8Async, cuMemsetD16Async, cuMemsetD32Async,
   cuPointerGetAttribute, cuPointerGetAttributes, cuPointerSetAttribute, cuMemAllocFromPoolAsync]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult upload(CUdeviceptr* to, const float* from) { cuMemAlloc(to, 8); return cuMemcpyHtoD(*to + 4, from, 4); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: driver-mapping
kind: shim
summary: The driver's calls that map, share and watch memory take addresses as integers.
reason: HIP's take pointers.
layer: c
file: mapping.h
needs: [handle-type]
provides:
  [cuMemAddressReserve, cuMemAddressFree, cuMemMap, cuMemUnmap, cuMemGetAccess, cuMemSetAccess, cuMemRangeGetAttribute,
   cuMemRangeGetAttributes, cuMemPoolExportPointer, cuMemPoolImportPointer, cuIpcGetMemHandle, cuIpcOpenMemHandle,
   cuIpcOpenMemHandle_v2, cuIpcCloseMemHandle, cuExternalMemoryGetMappedBuffer, cuGraphicsResourceGetMappedPointer,
   cuGraphicsResourceGetMappedPointer_v2, cuGraphAddMemFreeNode, cuStreamAttachMemAsync, cuStreamWaitValue32,
   cuStreamWaitValue32_v2, cuStreamWaitValue64, cuStreamWaitValue64_v2, cuStreamWriteValue32, cuStreamWriteValue32_v2,
   cuStreamWriteValue64, cuStreamWriteValue64_v2, cuTexRefGetAddress, cuTexRefGetAddress_v2, cuTexRefSetAddress,
   cuTexRefSetAddress_v2, cuTexRefSetAddress2D, cuTexRefSetAddress2D_v3]
examples:
  match:
    - |
      #include <cuda.h>
      CUresult release(CUdeviceptr base, size_t kept) { return cuMemUnmap(base + kept, 1 << 21); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: address-in-parameters
kind: rewrite
summary: An address in one of the driver's structs is read and written as an integer.
reason: The structs are HIP's, whose members are pointers.
typed:
  [CUDA_MEMCPY2D, CUDA_MEMCPY2D*, CUDA_MEMCPY3D, CUDA_MEMCPY3D*, CUDA_RESOURCE_DESC, CUDA_RESOURCE_DESC*,
   CUstreamBatchMemOpParams, CUstreamBatchMemOpParams*]
used-as:
  - $VALUE.$MEMBER
  - $VALUE->$MEMBER
  - $VALUE.$_.$MEMBER
  - $VALUE->$_.$MEMBER
  - $VALUE.$_.$_.$MEMBER
  - $VALUE->$_.$_.$MEMBER
where:
  $MEMBER: [srcDevice, dstDevice, devPtr, address]
  not: {inside: $IT = 0}
replace: HIPPORT_AS_HANDLE($IT)
examples:
  match:
    - code: |
        #include <cuda.h>
        CUresult crop(CUDA_MEMCPY2D copy, CUdeviceptr image, size_t left) {
          copy.srcDevice = image, copy.srcDevice += left;
          return cuMemcpy2D(&copy);
        }
      becomes: HIPPORT_AS_HANDLE(copy.srcDevice) = image
  ignore: ["void aim(cudaMemcpy3DPeerParms* copy) { copy->srcDevice = 1; }"]
---
id: handle-in-place
kind: shim
summary: One of HIP's pointers as the integer that CUDA has there.
reason: The address-in-parameters rule uses this.
layer: c
code: |
  #if defined(__GNUC__)
  typedef hipport_handle __attribute__((may_alias)) hipport_aliasing_handle;
  #else
  typedef hipport_handle hipport_aliasing_handle;
  #endif
  // The second operand makes the compiler refuse anything but a `void*`.
  #define HIPPORT_AS_HANDLE(pointer) (*(hipport_aliasing_handle*)(1 ? &(pointer) : (void**)0))
needs: [handle-type]
provides: [HIPPORT_AS_HANDLE]
examples:
  match:
    - |
      #include <cuda.h>
      CUdeviceptr source_of(const CUDA_MEMCPY2D* copy) { return copy->srcDevice; }
  ignore: ["#include <cuda.h>"]
---
id: designated-address
kind: rewrite
summary: An address that is named in the braces of one of the driver's structs becomes a pointer.
reason: The structs are HIP's, whose members are pointers.
pattern: .$MEMBER = $ADDRESS
parts: [$ADDRESS]
where:
  $MEMBER: [srcDevice, dstDevice, devPtr]
  inside: ["{$$$, $IT, $$$}", "{$$$, .$_.$_ $IT, $$$}"]
  alongside: [CUDA_MEMCPY2D, CUDA_MEMCPY3D, CUDA_RESOURCE_DESC]
  not: {$ADDRESS: "0"}
replace: HIPPORT_AS_ADDRESS($ADDRESS)
examples:
  match:
    - code: |
        #include <cuda.h>
        CUDA_MEMCPY2D from(CUdeviceptr image) { return {.srcDevice = image + 4, .srcPitch = 64}; }
      becomes: .srcDevice = HIPPORT_AS_ADDRESS(image + 4),
    - code: |
        #include <cuda.h>
        struct Image { CUdeviceptr devPtr; };
        Image target_of(const CUDA_MEMCPY2D&, CUdeviceptr image) { return {.devPtr = image}; }
      becomes: .devPtr = HIPPORT_AS_ADDRESS(image)}
  ignore: ["cudaMemcpy3DPeerParms from_second() { return {.srcDevice = 1}; }"]
---
id: address-as-either
kind: shim
summary: An address that becomes a pointer only where the member is a `void*`.
reason: The designated-address rule uses this. A struct of the project's may have a member of the same name, which keeps its value.
layer: c
code: |
  #if defined(__cplusplus)
  extern "C++" {
  namespace hipport {
  template <class Given>
  struct address {
    Given value;
    template <class Member>
    __host__ __device__ operator Member() const { return (Member)value; }
  };
  template <class Given>
  __host__ __device__ address<Given> as_address(Given value) { return {value}; }
  }  // namespace hipport
  }
  #define HIPPORT_AS_ADDRESS(value) hipport::as_address(value)
  #else
  #define HIPPORT_AS_ADDRESS(value) ((void*)(value))
  #endif
provides: [HIPPORT_AS_ADDRESS]
examples:
  match:
    - |
      #include <cuda.h>
      CUDA_MEMCPY2D onto(CUdeviceptr image) { return {.dstDevice = image}; }
  ignore: ["#include <cuda.h>"]
