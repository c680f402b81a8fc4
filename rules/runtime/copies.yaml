id: peer-copy-3d
kind: shim
summary: A three-dimensional copy between devices is an ordinary one.
reason: HIP 6 lacks the call, and HIP tells the devices from the addresses.
layer: c
code: |
  typedef struct cudaMemcpy3DPeerParms {
    hipArray_t srcArray;
    struct hipPos srcPos;
    struct hipPitchedPtr srcPtr;
    int srcDevice;
    hipArray_t dstArray;
    struct hipPos dstPos;
    struct hipPitchedPtr dstPtr;
    int dstDevice;
    struct hipExtent extent;
  } cudaMemcpy3DPeerParms;
  static inline hipMemcpy3DParms hipport_copy_of(const cudaMemcpy3DPeerParms* how) {
    const hipMemcpy3DParms copy = {how->srcArray, how->srcPos, how->srcPtr, how->dstArray, how->dstPos, how->dstPtr,
                                   how->extent, hipMemcpyDeviceToDevice};
    return copy;
  }
  static inline hipError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* how) {
    const hipMemcpy3DParms copy = hipport_copy_of(how);
    return hipMemcpy3D(&copy);
  }
  static inline hipError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* how, hipStream_t stream) {
    const hipMemcpy3DParms copy = hipport_copy_of(how);
    return hipMemcpy3DAsync(&copy, stream);
  }
  #if defined(__cplusplus)
  extern "C++" inline hipError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* how) { return cudaMemcpy3DPeerAsync(how, 0); }
  #endif
provides: [cudaMemcpy3DPeerParms, cudaMemcpy3DPeer, cudaMemcpy3DPeerAsync]
examples:
  match: ["cudaError_t send(const cudaMemcpy3DPeerParms& halo) { return cudaMemcpy3DPeerAsync(&halo); }"]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: batched-copies
kind: shim
summary: Batches of copies have the forms of CUDA 12 and of CUDA 13.
reason: HIP has only the older forms, which say which copy failed, and takes their lists without const.
layer: c
hip: {from: 7.2}
code: |
  #if defined(__cplusplus)
  extern "C++" {
  template <class To, class From>
  hipError_t hipport_copy_batch(To* const* to, From* const* from, const size_t* bytes, size_t count,
      hipMemcpyAttributes* hints, size_t* firsts, size_t hint_count, size_t* failed, hipStream_t stream) {
    return hipMemcpyBatchAsync((void**)to, (void**)from, (size_t*)bytes, count, hints, firsts, hint_count, failed, stream);
  }
  template <class To, class From>
  hipError_t hipport_copy_batch(To* const* to, From* const* from, const size_t* bytes, size_t count,
      hipMemcpyAttributes* hints, size_t* firsts, size_t hint_count, hipStream_t stream) {
    size_t failed;
    return hipport_copy_batch(to, from, bytes, count, hints, firsts, hint_count, &failed, stream);
  }
  template <class To, class From, class... Rest>
  hipError_t hipport_copy_batch(To* const* to, From* const* from, const size_t* bytes, size_t count,
                                hipMemcpyAttributes hint, Rest... rest) {
    size_t first = 0;
    return hipport_copy_batch(to, from, bytes, count, &hint, &first, 1, rest...);
  }
  inline hipError_t hipport_copy_3d_batch(size_t count, hipMemcpy3DBatchOp* copies, size_t* failed,
                                          unsigned long long flags, hipStream_t stream) {
    return hipMemcpy3DBatchAsync(count, copies, failed, flags, stream);
  }
  inline hipError_t hipport_copy_3d_batch(size_t count, hipMemcpy3DBatchOp* copies, unsigned long long flags, hipStream_t stream) {
    size_t failed;
    return hipMemcpy3DBatchAsync(count, copies, &failed, flags, stream);
  }
  }
  #else
  #define hipport_copy_batch hipMemcpyBatchAsync
  #define hipport_copy_3d_batch hipMemcpy3DBatchAsync
  #endif
provides: [hipport_copy_batch, hipport_copy_3d_batch]
examples:
  match:
    - code: |
        cudaError_t gather(float** to, const float** from, const size_t* bytes, cudaMemcpyAttributes hint, cudaStream_t s) {
          return cudaMemcpyBatchAsync(to, from, bytes, 4, hint, s);
        }
      compilers: [nvcc]
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
