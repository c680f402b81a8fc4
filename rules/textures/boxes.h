// The array as pitched memory, provided that the box lies inside it. `at.x` and `size.width` are in bytes.
static inline hipError_t hipport_array_memory(hipPitchedPtr* memory, hipArray_const_t handle, hipPos at, hipExtent size) {
  const hipport_array* const array = hipport_array_of(handle);
  if (!array) return hipport_refuse(hipErrorInvalidHandle);
  const size_t row = array->extent.width * hipport_texel_bytes(array->format);
  const size_t rows = (size_t)array->image.size[1], slices = (size_t)array->image.size[2];
  if (size.width > row || at.x > row - size.width || size.height > rows || at.y > rows - size.height ||
      size.depth > slices || at.z > slices - size.depth)
    return hipport_refuse(hipErrorInvalidValue);
  *memory = make_hipPitchedPtr((void*)array->image.texels, array->image.pitch, row, rows);
  return hipSuccess;
}

static inline hipError_t hipport_box_end(hipArray_t* array, hipPitchedPtr* memory, hipPos* at, hipExtent size, size_t texel) {
  if (!*array && size.depth == 1 && !at->z) memory->ysize = at->y + size.height;  // CUDA ignores it here.
  if (!hipport_is_own(*array)) return hipSuccess;
  at->x *= texel, size.width *= texel;
  HIPPORT_TRY(hipport_array_memory(memory, *array, *at, size));
  *array = NULL;
  return hipSuccess;
}

// The same copy, with pitched memory in place of the port's arrays.
static inline hipError_t hipport_plain_box(hipMemcpy3DParms* copy, const hipMemcpy3DParms* given) {
  if (!given) return hipport_refuse(hipErrorInvalidValue);
  *copy = *given;
  const hipArray_t own = hipport_is_own(copy->srcArray) ? copy->srcArray : copy->dstArray;
  if (!hipport_is_own(own)) return hipSuccess;
  const hipport_array* const array = hipport_array_of(own);
  if (!array) return hipport_refuse(hipErrorInvalidHandle);
  const size_t texel = hipport_texel_bytes(array->format);
  HIPPORT_TRY(hipport_box_end(&copy->srcArray, &copy->srcPtr, &copy->srcPos, copy->extent, texel));
  HIPPORT_TRY(hipport_box_end(&copy->dstArray, &copy->dstPtr, &copy->dstPos, copy->extent, texel));
  if (!copy->srcArray && !copy->dstArray) copy->extent.width *= texel;
  return hipSuccess;
}

// `end` is src or dst. `slice` and `depth` are expressions, and `with_height` is a statement.
#define HIPPORT_PLAIN_END(end, slice, depth, with_height)                                                              \
  if (copy->end##MemoryType == hipMemoryTypeArray && hipport_is_own(copy->end##Array)) {                               \
    hipPitchedPtr memory;                                                                                              \
    HIPPORT_TRY(hipport_array_memory(&memory, copy->end##Array, make_hipPos(copy->end##XInBytes, copy->end##Y, slice), \
                                     make_hipExtent(copy->WidthInBytes, copy->Height, depth)));                        \
    copy->end##MemoryType = hipMemoryTypeDevice, copy->end##Array = NULL;                                              \
    copy->end##Device = memory.ptr, copy->end##Pitch = memory.pitch;                                                   \
    with_height;                                                                                                       \
  }
static inline hipError_t hipport_plain_driver_rows(hip_Memcpy2D* copy, const hip_Memcpy2D* given) {
  if (!given) return hipport_refuse(hipErrorInvalidValue);
  *copy = *given;
  HIPPORT_PLAIN_END(src, 0, 1, (void)0)
  HIPPORT_PLAIN_END(dst, 0, 1, (void)0)
  return hipSuccess;
}
static inline hipError_t hipport_plain_driver_box(HIP_MEMCPY3D* copy, const HIP_MEMCPY3D* given) {
  if (!given) return hipport_refuse(hipErrorInvalidValue);
  *copy = *given;
  HIPPORT_PLAIN_END(src, copy->srcZ, copy->Depth, copy->srcHeight = memory.ysize)
  HIPPORT_PLAIN_END(dst, copy->dstZ, copy->Depth, copy->dstHeight = memory.ysize)
  return hipSuccess;
}
#undef HIPPORT_PLAIN_END

// Each of these calls takes a description `given`, and hands HIP its plain `copy`.
#define HIPPORT_WITH_PLAIN(Description, plain, name, parameters, call) \
  static inline hipError_t name parameters {                           \
    Description copy;                                                  \
    HIPPORT_TRY(plain(&copy, given));                                  \
    return call;                                                       \
  }
#define HIPPORT_BOX(...) HIPPORT_WITH_PLAIN(hipMemcpy3DParms, hipport_plain_box, __VA_ARGS__)
#define HIPPORT_DRIVER_ROWS(...) HIPPORT_WITH_PLAIN(hip_Memcpy2D, hipport_plain_driver_rows, __VA_ARGS__)
#define HIPPORT_DRIVER_BOX(...) HIPPORT_WITH_PLAIN(HIP_MEMCPY3D, hipport_plain_driver_box, __VA_ARGS__)
HIPPORT_BOX(hipport_copy_box, (const hipMemcpy3DParms* given), hipMemcpy3D(&copy))
HIPPORT_BOX(hipport_copy_box_async, (const hipMemcpy3DParms* given, hipStream_t stream HIPPORT_DEFAULT(0)),
            hipMemcpy3DAsync(&copy, stream))
HIPPORT_BOX(hipport_add_box_node,
            (hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count, const hipMemcpy3DParms* given),
            hipGraphAddMemcpyNode(node, graph, after, count, &copy))
HIPPORT_BOX(hipport_set_box_node, (hipGraphNode_t node, const hipMemcpy3DParms* given),
            hipGraphMemcpyNodeSetParams(node, &copy))
HIPPORT_BOX(hipport_update_box_node, (hipGraphExec_t graph, hipGraphNode_t node, const hipMemcpy3DParms* given),
            hipGraphExecMemcpyNodeSetParams(graph, node, &copy))
HIPPORT_DRIVER_ROWS(hipport_driver_copy_rows, (const hip_Memcpy2D* given), hipMemcpyParam2D(&copy))
HIPPORT_DRIVER_ROWS(hipport_driver_copy_unaligned, (const hip_Memcpy2D* given), hipDrvMemcpy2DUnaligned(&copy))
HIPPORT_DRIVER_ROWS(hipport_driver_copy_rows_async, (const hip_Memcpy2D* given, hipStream_t stream HIPPORT_DEFAULT(0)),
                    hipMemcpyParam2DAsync(&copy, stream))
HIPPORT_DRIVER_BOX(hipport_driver_copy_box, (const HIP_MEMCPY3D* given), hipDrvMemcpy3D(&copy))
HIPPORT_DRIVER_BOX(hipport_driver_copy_box_async, (const HIP_MEMCPY3D* given, hipStream_t stream),
                   hipDrvMemcpy3DAsync(&copy, stream))
HIPPORT_DRIVER_BOX(hipport_driver_add_box_node,
                   (hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                    const HIP_MEMCPY3D* given, hipCtx_t context),
                   hipDrvGraphAddMemcpyNode(node, graph, after, count, &copy, context))
HIPPORT_DRIVER_BOX(hipport_driver_set_box_node, (hipGraphNode_t node, const HIP_MEMCPY3D* given),
                   hipDrvGraphMemcpyNodeSetParams(node, &copy))
HIPPORT_DRIVER_BOX(hipport_driver_update_box_node,
                   (hipGraphExec_t graph, hipGraphNode_t node, const HIP_MEMCPY3D* given, hipCtx_t context),
                   hipDrvGraphExecMemcpyNodeSetParams(graph, node, &copy, context))
#undef HIPPORT_DRIVER_BOX
#undef HIPPORT_DRIVER_ROWS
#undef HIPPORT_BOX
#undef HIPPORT_WITH_PLAIN

#undef hipMemcpy3D  // These may be macros already: another rule's, or HIP's for a default stream in each thread.
#undef hipMemcpy3DAsync
#undef hipMemcpyParam2DAsync
#undef hipDrvMemcpy3DAsync
#define hipMemcpy3D hipport_copy_box
#define hipMemcpy3DAsync hipport_copy_box_async
#define hipGraphAddMemcpyNode hipport_add_box_node
#define hipGraphMemcpyNodeSetParams hipport_set_box_node
#define hipGraphExecMemcpyNodeSetParams hipport_update_box_node
#define hipMemcpyParam2D hipport_driver_copy_rows
#define hipDrvMemcpy2DUnaligned hipport_driver_copy_unaligned
#define hipMemcpyParam2DAsync hipport_driver_copy_rows_async
#define hipDrvMemcpy3D hipport_driver_copy_box
#define hipDrvMemcpy3DAsync hipport_driver_copy_box_async
#define hipDrvGraphAddMemcpyNode hipport_driver_add_box_node
#define hipDrvGraphMemcpyNodeSetParams hipport_driver_set_box_node
#define hipDrvGraphExecMemcpyNodeSetParams hipport_driver_update_box_node
