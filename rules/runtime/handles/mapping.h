static inline hipError_t cuMemAddressReserve(hipport_handle* at, size_t bytes, size_t alignment,
    hipport_handle wanted, unsigned long long flags) {
  return hipMemAddressReserve((void**)at, bytes, alignment, (void*)wanted, flags);
}
static inline hipError_t cuMemAddressFree(hipport_handle at, size_t bytes) {
  return hipMemAddressFree((void*)at, bytes);
}
static inline hipError_t cuMemMap(hipport_handle at, size_t bytes, size_t offset,
    hipMemGenericAllocationHandle_t memory, unsigned long long flags) {
  return hipMemMap((void*)at, bytes, offset, memory, flags);
}
static inline hipError_t cuMemUnmap(hipport_handle at, size_t bytes) {
  return hipMemUnmap((void*)at, bytes);
}
static inline hipError_t cuMemGetAccess(unsigned long long* flags, const hipMemLocation* place, hipport_handle at) {
  return hipMemGetAccess(flags, place, (void*)at);
}
static inline hipError_t cuMemSetAccess(hipport_handle at, size_t bytes, const hipMemAccessDesc* access, size_t count)
    {
  return hipMemSetAccess((void*)at, bytes, access, count);
}
static inline hipError_t cuMemRangeGetAttribute(void* value, size_t room, hipMemRangeAttribute which,
    hipport_handle at, size_t bytes) {
  return hipMemRangeGetAttribute(value, room, which, (void*)at, bytes);
}
static inline hipError_t cuMemRangeGetAttributes(void** values, size_t* rooms, hipMemRangeAttribute* which,
    size_t count, hipport_handle at, size_t bytes) {
  return hipMemRangeGetAttributes(values, rooms, which, count, (void*)at, bytes);
}
static inline hipError_t cuMemPoolExportPointer(hipMemPoolPtrExportData* shared, hipport_handle at) {
  return hipMemPoolExportPointer(shared, (void*)at);
}
static inline hipError_t cuMemPoolImportPointer(hipport_handle* at, hipMemPool_t pool,
    hipMemPoolPtrExportData* shared) {
  return hipMemPoolImportPointer((void**)at, pool, shared);
}
static inline hipError_t cuIpcGetMemHandle(hipIpcMemHandle_t* handle, hipport_handle at) {
  return hipIpcGetMemHandle(handle, (void*)at);
}
static inline hipError_t cuIpcOpenMemHandle(hipport_handle* at, hipIpcMemHandle_t handle, unsigned flags) {
  return hipIpcOpenMemHandle((void**)at, handle, flags);
}
static inline hipError_t cuIpcCloseMemHandle(hipport_handle at) {
  return hipIpcCloseMemHandle((void*)at);
}
static inline hipError_t cuExternalMemoryGetMappedBuffer(hipport_handle* at, hipExternalMemory_t memory,
    const hipExternalMemoryBufferDesc* part) {
  return hipExternalMemoryGetMappedBuffer((void**)at, memory, part);
}
static inline hipError_t cuGraphicsResourceGetMappedPointer(hipport_handle* at, size_t* bytes,
    hipGraphicsResource_t resource) {
  return hipGraphicsResourceGetMappedPointer((void**)at, bytes, resource);
}
static inline hipError_t cuGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
    size_t count, hipport_handle at) {
  return hipDrvGraphAddMemFreeNode(node, graph, after, count, (void*)at);
}
static inline hipError_t cuStreamAttachMemAsync(hipStream_t stream, hipport_handle at, size_t bytes, unsigned flags) {
  return hipStreamAttachMemAsync(stream, (void*)at, bytes, flags);
}
static inline hipError_t cuStreamWaitValue32(hipStream_t stream, hipport_handle at, uint32_t value, unsigned flags) {
  return hipStreamWaitValue32(stream, (void*)at, value, flags, ~0u);
}
static inline hipError_t cuStreamWaitValue64(hipStream_t stream, hipport_handle at, uint64_t value, unsigned flags) {
  return hipStreamWaitValue64(stream, (void*)at, value, flags, ~0ull);
}
static inline hipError_t cuStreamWriteValue32(hipStream_t stream, hipport_handle at, uint32_t value, unsigned flags) {
  return hipStreamWriteValue32(stream, (void*)at, value, flags);
}
static inline hipError_t cuStreamWriteValue64(hipStream_t stream, hipport_handle at, uint64_t value, unsigned flags) {
  return hipStreamWriteValue64(stream, (void*)at, value, flags);
}
static inline hipError_t cuTexRefGetAddress(hipport_handle* at, const textureReference* reference) {
  return hipTexRefGetAddress((void**)at, reference);
}
static inline hipError_t cuTexRefSetAddress(size_t* offset, textureReference* reference, hipport_handle at,
    size_t bytes) {
  return hipTexRefSetAddress(offset, reference, (void*)at, bytes);
}
static inline hipError_t cuTexRefSetAddress2D(textureReference* reference, const HIP_ARRAY_DESCRIPTOR* shape,
    hipport_handle at, size_t pitch) {
  return hipTexRefSetAddress2D(reference, shape, (void*)at, pitch);
}
#define cuIpcOpenMemHandle_v2 cuIpcOpenMemHandle
#define cuGraphicsResourceGetMappedPointer_v2 cuGraphicsResourceGetMappedPointer
#define cuStreamWaitValue32_v2 cuStreamWaitValue32
#define cuStreamWaitValue64_v2 cuStreamWaitValue64
#define cuStreamWriteValue32_v2 cuStreamWriteValue32
#define cuStreamWriteValue64_v2 cuStreamWriteValue64
#define cuTexRefGetAddress_v2 cuTexRefGetAddress
#define cuTexRefSetAddress_v2 cuTexRefSetAddress
#define cuTexRefSetAddress2D_v3 cuTexRefSetAddress2D
