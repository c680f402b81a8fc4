static inline hipError_t hipport_driver_new_array(void** handle, const HIP_ARRAY3D_DESCRIPTOR* shape, unsigned levels) {
  if (!shape) return hipport_refuse(hipErrorInvalidValue);
  const hipChannelFormatDesc format = hipport_runtime_format(shape->Format, shape->NumChannels);
  return hipport_new_array(handle, &format, make_hipExtent(shape->Width, shape->Height, shape->Depth), levels, shape->Flags);
}

static inline hipError_t hipport_driver_create_3d_array(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape) {
  return hipport_makes_hip_images() ? hipArray3DCreate(array, shape) : hipport_driver_new_array((void**)array, shape, 0);
}

static inline hipError_t hipport_driver_create_array(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* shape) {
  if (!shape || hipport_makes_hip_images()) return hipArrayCreate(array, shape);
  const HIP_ARRAY3D_DESCRIPTOR flat = {shape->Width, shape->Height, 0, shape->Format, shape->NumChannels, 0};
  return hipport_driver_new_array((void**)array, &flat, 0);
}

static inline hipError_t hipport_driver_create_mipmap(hipMipmappedArray_t* mipmap, const HIP_ARRAY3D_DESCRIPTOR* shape,
                                                      unsigned levels) {
  if (hipport_makes_hip_images()) return hipMipmappedArrayCreate(mipmap, (HIP_ARRAY3D_DESCRIPTOR*)shape, levels);
  return hipport_driver_new_array((void**)mipmap, shape, levels ? levels : 1);
}

static inline hipError_t hipport_driver_3d_shape(HIP_ARRAY3D_DESCRIPTOR* shape, hipArray_t handle) {
  if (!shape || !hipport_is_own(handle)) return hipArray3DGetDescriptor(shape, handle);
  const hipport_array* const array = hipport_array_of(handle);
  if (!array) return hipport_refuse(hipErrorInvalidHandle);
  shape->Width = array->extent.width, shape->Height = array->extent.height, shape->Depth = array->extent.depth;
  shape->Flags = array->flags;
  hipport_driver_format(&shape->Format, &shape->NumChannels, array->format);
  return hipSuccess;
}

static inline hipError_t hipport_driver_shape(HIP_ARRAY_DESCRIPTOR* shape, hipArray_t array) {
  HIP_ARRAY3D_DESCRIPTOR whole;
  if (!shape || !hipport_is_own(array)) return hipArrayGetDescriptor(shape, array);
  HIPPORT_TRY(hipport_driver_3d_shape(&whole, array));
  shape->Width = whole.Width, shape->Height = whole.Height;
  shape->Format = whole.Format, shape->NumChannels = whole.NumChannels;
  return hipSuccess;
}

static inline hipError_t hipport_driver_to_array(hipArray_t to, size_t x, const void* from, size_t bytes) {
  return hipport_run_to_array(to, x, 0, from, bytes, hipMemcpyDefault);
}
static inline hipError_t hipport_driver_from_array(void* to, hipArray_t from, size_t x, size_t bytes) {
  return hipport_run_from_array(to, from, x, 0, bytes, hipMemcpyDefault);
}
static inline hipError_t hipport_driver_to_array_async(hipArray_t to, size_t x, const void* from, size_t bytes,
                                                       hipStream_t stream) {
  return cudaMemcpyToArrayAsync(to, x, 0, from, bytes, hipMemcpyDefault, stream);
}
static inline hipError_t hipport_driver_from_array_async(void* to, hipArray_t from, size_t x, size_t bytes,
                                                         hipStream_t stream) {
  return cudaMemcpyFromArrayAsync(to, from, x, 0, bytes, hipMemcpyDefault, stream);
}
static inline hipError_t hipport_driver_between_arrays(hipArray_t to, size_t to_x, hipArray_t from, size_t x, size_t bytes) {
  return cudaMemcpyArrayToArray(to, to_x, 0, from, x, 0, bytes, hipMemcpyDeviceToDevice);
}
static inline hipError_t cuMemcpyDtoA(hipArray_t to, size_t x, hipport_handle from, size_t bytes) {
  return hipport_driver_to_array(to, x, (void*)from, bytes);
}
static inline hipError_t cuMemcpyAtoD(hipport_handle to, hipArray_t from, size_t x, size_t bytes) {
  return hipport_driver_from_array((void*)to, from, x, bytes);
}

#define cuMemcpyDtoA_v2 cuMemcpyDtoA
#define cuMemcpyAtoD_v2 cuMemcpyAtoD
#define hipArrayCreate hipport_driver_create_array
#define hipArray3DCreate hipport_driver_create_3d_array
#define hipMipmappedArrayCreate hipport_driver_create_mipmap
#define hipArrayDestroy hipport_free_array
#define hipMipmappedArrayDestroy hipport_free_mipmap
#define hipMipmappedArrayGetLevel hipport_mipmap_level
#define hipArrayGetDescriptor hipport_driver_shape
#define hipArray3DGetDescriptor hipport_driver_3d_shape
#define hipMemcpyHtoA hipport_driver_to_array
#define hipMemcpyDtoA hipport_driver_to_array
#define hipMemcpyAtoH hipport_driver_from_array
#define hipMemcpyAtoD hipport_driver_from_array
#define hipMemcpyHtoAAsync hipport_driver_to_array_async
#define hipMemcpyAtoHAsync hipport_driver_from_array_async
#define hipMemcpyAtoA hipport_driver_between_arrays
