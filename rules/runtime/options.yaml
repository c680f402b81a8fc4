id: zero-filled-memory
kind: shim
summary: New device memory is filled with zeros.
reason: >
  Neither vendor promises that, but programs that forget to clear a buffer often get zeros on NVIDIA
  GPUs. List this rule under the `enable` setting to have it.
layer: c
optional: true
code: |
  static inline hipError_t hipport_zero_fill(hipError_t status, void* memory, size_t bytes) {
    if (status == hipSuccess && bytes != 0) status = hipMemset(memory, 0, bytes);
    return status == hipSuccess ? hipStreamSynchronize(0) : status;
  }
  static inline hipError_t hipport_zeroed_malloc(void** memory, size_t bytes) {
    const hipError_t status = hipMalloc(memory, bytes);
    return hipport_zero_fill(status, *memory, bytes);
  }
  static inline hipError_t hipport_zeroed_malloc_pitch(void** memory, size_t* pitch, size_t width, size_t height) {
    const hipError_t status = hipMallocPitch(memory, pitch, width, height);
    return hipport_zero_fill(status, *memory, *pitch * height);
  }
  #if defined(__cplusplus)
  extern "C++" {
  template <class T> hipError_t hipport_zeroed_malloc(T** memory, size_t bytes) {
    return hipport_zeroed_malloc((void**)memory, bytes);
  }
  template <class T> hipError_t hipport_zeroed_malloc_pitch(T** memory, size_t* pitch, size_t width, size_t height) {
    return hipport_zeroed_malloc_pitch((void**)memory, pitch, width, height);
  }
  }
  #endif
  #define hipMalloc hipport_zeroed_malloc
  #define hipMallocPitch hipport_zeroed_malloc_pitch
examples:
  match: ["cudaError_t grab(float** v, size_t* pitch) { cudaMallocPitch(v, pitch, 4, 4); return cudaMalloc(v, 4); }"]
---
id: nvidia-alignment
kind: shim
summary: The device reports NVIDIA's texture alignments.
reason: >
  Code that takes its row strides from them gets wider rows on AMD GPUs. List this rule under the
  `enable` setting to keep NVIDIA's layout.
layer: c
optional: true
before-hip: true
code: |
  #define HIPPORT_TEXTURE_ALIGNMENT 512
  #define HIPPORT_TEXTURE_PITCH_ALIGNMENT 32
examples:
  match: ["cudaError_t ask(int* n, cudaDeviceProp* p) { cudaGetDeviceProperties(p, 0); return cudaDeviceGetAttribute(n, cudaDevAttrTexturePitchAlignment, 0); }"]
