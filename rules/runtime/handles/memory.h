static inline hipError_t cuMemAlloc(hipport_handle* at, size_t bytes) {
  return hipMalloc((void**)at, bytes);
}
static inline hipError_t cuMemAllocPitch(hipport_handle* at, size_t* pitch, size_t width, size_t height,
    unsigned element) {
  return hipMemAllocPitch((void**)at, pitch, width, height, element);
}
static inline hipError_t cuMemAllocAsync(hipport_handle* at, size_t bytes, hipStream_t stream) {
  return hipMallocAsync((void**)at, bytes, stream);
}
static inline hipError_t cuMemAllocFromPoolAsync(hipport_handle* at, size_t bytes, hipMemPool_t pool,
    hipStream_t stream) {
  return hipMallocFromPoolAsync((void**)at, bytes, pool, stream);
}
static inline hipError_t cuMemAllocManaged(hipport_handle* at, size_t bytes, unsigned flags) {
  return hipMallocManaged((void**)at, bytes, flags);
}
static inline hipError_t cuMemFree(hipport_handle at) {
  return hipFree((void*)at);
}
static inline hipError_t cuMemFreeAsync(hipport_handle at, hipStream_t stream) {
  return hipFreeAsync((void*)at, stream);
}
static inline hipError_t cuMemHostGetDevicePointer(hipport_handle* at, void* host, unsigned flags) {
  return hipHostGetDevicePointer((void**)at, host, flags);
}
static inline hipError_t cuMemGetAddressRange(hipport_handle* base, size_t* bytes, hipport_handle at) {
  return hipMemGetAddressRange((void**)base, bytes, (void*)at);
}
static inline hipError_t cuModuleGetGlobal(hipport_handle* at, size_t* bytes, hipModule_t module, const char* name) {
  return hipModuleGetGlobal((void**)at, bytes, module, name);
}
static inline hipError_t cuMemcpy(hipport_handle to, hipport_handle from, size_t bytes) {
  return hipMemcpy((void*)to, (void*)from, bytes, hipMemcpyDefault);
}
static inline hipError_t cuMemcpyAsync(hipport_handle to, hipport_handle from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync((void*)to, (void*)from, bytes, hipMemcpyDefault, stream);
}
static inline hipError_t cuMemcpyPeer(hipport_handle to, hipCtx_t to_context, hipport_handle from,
    hipCtx_t from_context, size_t bytes) {
  (void)to_context, (void)from_context;
  return hipMemcpy((void*)to, (void*)from, bytes, hipMemcpyDefault);
}
static inline hipError_t cuMemcpyPeerAsync(hipport_handle to, hipCtx_t to_context, hipport_handle from,
    hipCtx_t from_context, size_t bytes, hipStream_t stream) {
  (void)to_context, (void)from_context;
  return hipMemcpyAsync((void*)to, (void*)from, bytes, hipMemcpyDefault, stream);
}
static inline hipError_t cuMemcpyHtoD(hipport_handle to, const void* from, size_t bytes) {
  return hipMemcpyHtoD((void*)to, (void*)from, bytes);
}
static inline hipError_t cuMemcpyHtoDAsync(hipport_handle to, const void* from, size_t bytes, hipStream_t stream) {
  return hipMemcpyHtoDAsync((void*)to, (void*)from, bytes, stream);
}
static inline hipError_t cuMemcpyDtoH(void* to, hipport_handle from, size_t bytes) {
  return hipMemcpyDtoH(to, (void*)from, bytes);
}
static inline hipError_t cuMemcpyDtoHAsync(void* to, hipport_handle from, size_t bytes, hipStream_t stream) {
  return hipMemcpyDtoHAsync(to, (void*)from, bytes, stream);
}
static inline hipError_t cuMemcpyDtoD(hipport_handle to, hipport_handle from, size_t bytes) {
  return hipMemcpyDtoD((void*)to, (void*)from, bytes);
}
static inline hipError_t cuMemcpyDtoDAsync(hipport_handle to, hipport_handle from, size_t bytes, hipStream_t stream) {
  return hipMemcpyDtoDAsync((void*)to, (void*)from, bytes, stream);
}
static inline hipError_t cuMemsetD8(hipport_handle to, unsigned char value, size_t count) {
  return hipMemsetD8((void*)to, value, count);
}
static inline hipError_t cuMemsetD16(hipport_handle to, unsigned short value, size_t count) {
  return hipMemsetD16((void*)to, value, count);
}
static inline hipError_t cuMemsetD32(hipport_handle to, unsigned value, size_t count) {
  return hipMemsetD32((void*)to, value, count);
}
static inline hipError_t cuMemsetD8Async(hipport_handle to, unsigned char value, size_t count, hipStream_t stream) {
  return hipMemsetD8Async((void*)to, value, count, stream);
}
static inline hipError_t cuMemsetD16Async(hipport_handle to, unsigned short value, size_t count, hipStream_t stream) {
  return hipMemsetD16Async((void*)to, value, count, stream);
}
static inline hipError_t cuMemsetD32Async(hipport_handle to, unsigned value, size_t count, hipStream_t stream) {
  return hipMemsetD32Async((void*)to, value, count, stream);
}
static inline hipError_t cuPointerGetAttribute(void* value, hipPointer_attribute which, hipport_handle at) {
  return hipPointerGetAttribute(value, which, (void*)at);
}
static inline hipError_t cuPointerGetAttributes(unsigned count, hipPointer_attribute* which, void** values,
    hipport_handle at) {
  return hipDrvPointerGetAttributes(count, which, values, (void*)at);
}
static inline hipError_t cuPointerSetAttribute(const void* value, hipPointer_attribute which, hipport_handle at) {
  return hipPointerSetAttribute(value, which, (void*)at);
}
#define cuMemAlloc_v2 cuMemAlloc
#define cuMemAllocPitch_v2 cuMemAllocPitch
#define cuMemFree_v2 cuMemFree
#define cuMemHostGetDevicePointer_v2 cuMemHostGetDevicePointer
#define cuMemGetAddressRange_v2 cuMemGetAddressRange
#define cuModuleGetGlobal_v2 cuModuleGetGlobal
#define cuMemcpyHtoD_v2 cuMemcpyHtoD
#define cuMemcpyHtoDAsync_v2 cuMemcpyHtoDAsync
#define cuMemcpyDtoH_v2 cuMemcpyDtoH
#define cuMemcpyDtoHAsync_v2 cuMemcpyDtoHAsync
#define cuMemcpyDtoD_v2 cuMemcpyDtoD
#define cuMemcpyDtoDAsync_v2 cuMemcpyDtoDAsync
#define cuMemsetD8_v2 cuMemsetD8
#define cuMemsetD16_v2 cuMemsetD16
#define cuMemsetD32_v2 cuMemsetD32
