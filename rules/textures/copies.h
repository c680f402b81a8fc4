// One end of a copy: a place in an array, with `x` in bytes, or else plain memory.
typedef struct hipport_end {
  hipArray_const_t array;
  size_t x, y;
  char* memory;
  size_t pitch;
} hipport_end;

static inline hipport_end hipport_in_array(hipArray_const_t array, size_t x, size_t y) {
  const hipport_end end = {array, x, y, NULL, 0};
  return end;
}

static inline hipport_end hipport_in_memory(const void* memory, size_t pitch) {
  const hipport_end end = {NULL, 0, 0, (char*)memory, pitch};
  return end;
}

static inline hipError_t hipport_plain_end(hipport_end* end, size_t width, size_t height) {
  hipPitchedPtr memory;
  if (!end->array && height == 1) end->pitch = width;  // CUDA ignores the pitch of a single row.
  if (!hipport_is_own(end->array)) return hipSuccess;
  HIPPORT_TRY(hipport_array_memory(&memory, end->array, make_hipPos(end->x, end->y, 0), make_hipExtent(width, height, 1)));
  *end = hipport_in_memory((char*)memory.ptr + end->y * memory.pitch + end->x, memory.pitch);
  return hipSuccess;
}

// `stream` is NULL for a copy that waits. An end that is still an array after the first two lines is HIP's.
static inline hipError_t hipport_copy_rows(hipport_end to, hipport_end from, size_t width, size_t height,
                                           hipMemcpyKind kind, const hipStream_t* stream) {
  HIPPORT_TRY(hipport_plain_end(&to, width, height));
  HIPPORT_TRY(hipport_plain_end(&from, width, height));
  const hipArray_t target = (hipArray_t)to.array;
  if (to.array && from.array)
    return hipMemcpy2DArrayToArray(target, to.x, to.y, from.array, from.x, from.y, width, height, kind);
  if (to.array)
    return stream ? hipMemcpy2DToArrayAsync(target, to.x, to.y, from.memory, from.pitch, width, height, kind, *stream)
                  : hipMemcpy2DToArray(target, to.x, to.y, from.memory, from.pitch, width, height, kind);
  if (from.array)
    return stream ? hipMemcpy2DFromArrayAsync(to.memory, to.pitch, from.array, from.x, from.y, width, height, kind, *stream)
                  : hipMemcpy2DFromArray(to.memory, to.pitch, from.array, from.x, from.y, width, height, kind);
  return stream ? hipMemcpy2DAsync(to.memory, to.pitch, from.memory, from.pitch, width, height, kind, *stream)
                : hipMemcpy2D(to.memory, to.pitch, from.memory, from.pitch, width, height, kind);
}

// Sets an array's `pitch` to the bytes in one of its rows, provided that it has `bytes` from the end's place on.
static inline hipError_t hipport_measure_rows(hipport_end* end, size_t bytes) {
  hipChannelFormatDesc format;
  hipExtent size;
  unsigned flags;
  if (!end->array) return hipSuccess;
  HIPPORT_TRY(hipport_array_info(&format, &size, &flags, end->array));
  const size_t row = end->pitch = size.width * hipport_texel_bytes(format), rows = hipport_larger(size.height, 1);
  const int fits = end->x < row && end->y < rows && bytes <= (rows - end->y) * row - end->x;
  return fits ? hipSuccess : hipport_refuse(hipErrorInvalidValue);
}

static inline void hipport_advance(hipport_end* end, size_t bytes) {
  if (end->array) end->y += (end->x + bytes) / end->pitch, end->x = (end->x + bytes) % end->pitch;
  else end->memory += bytes;
}

// A run of bytes, which goes on in an array's next row.
static inline hipError_t hipport_copy_run(hipport_end to, hipport_end from, size_t bytes, hipMemcpyKind kind,
                                          const hipStream_t* stream) {
  if (!to.array && !from.array) return hipport_refuse(hipErrorInvalidValue);
  HIPPORT_TRY(hipport_measure_rows(&to, bytes));
  HIPPORT_TRY(hipport_measure_rows(&from, bytes));
  if (!to.array) to.pitch = from.pitch;
  if (!from.array) from.pitch = to.pitch;
  while (bytes) {
    size_t width = bytes;
    if (width > to.pitch - to.x) width = to.pitch - to.x;
    if (width > from.pitch - from.x) width = from.pitch - from.x;
    const size_t height = width == to.pitch && width == from.pitch ? bytes / width : 1;
    HIPPORT_TRY(hipport_copy_rows(to, from, width, height, kind, stream));
    hipport_advance(&to, width * height), hipport_advance(&from, width * height), bytes -= width * height;
  }
  return hipSuccess;
}

static inline hipError_t hipport_rows_to_array(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                               size_t width, size_t height, hipMemcpyKind kind) {
  return hipport_copy_rows(hipport_in_array(to, x, y), hipport_in_memory(from, pitch), width, height, kind, NULL);
}
static inline hipError_t hipport_rows_to_array_async(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
    size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream HIPPORT_DEFAULT(0)) {
  return hipport_copy_rows(hipport_in_array(to, x, y), hipport_in_memory(from, pitch), width, height, kind, &stream);
}
static inline hipError_t hipport_rows_from_array(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                                                 size_t width, size_t height, hipMemcpyKind kind) {
  return hipport_copy_rows(hipport_in_memory(to, pitch), hipport_in_array(from, x, y), width, height, kind, NULL);
}
static inline hipError_t hipport_rows_from_array_async(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
    size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream HIPPORT_DEFAULT(0)) {
  return hipport_copy_rows(hipport_in_memory(to, pitch), hipport_in_array(from, x, y), width, height, kind, &stream);
}
static inline hipError_t hipport_rows_between_arrays(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from,
    size_t x, size_t y, size_t width, size_t height, hipMemcpyKind kind HIPPORT_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipport_copy_rows(hipport_in_array(to, to_x, to_y), hipport_in_array(from, x, y), width, height, kind, NULL);
}
static inline hipError_t hipport_run_to_array(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                                              hipMemcpyKind kind) {
  if (!hipport_is_own(to)) return hipMemcpyToArray(to, x, y, from, bytes, kind);
  return hipport_copy_run(hipport_in_array(to, x, y), hipport_in_memory(from, 0), bytes, kind, NULL);
}
static inline hipError_t hipport_run_from_array(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                                                hipMemcpyKind kind) {
  if (!hipport_is_own(from)) return hipMemcpyFromArray(to, from, x, y, bytes, kind);
  return hipport_copy_run(hipport_in_memory(to, 0), hipport_in_array(from, x, y), bytes, kind, NULL);
}
static inline hipError_t cudaMemcpyToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                                                hipMemcpyKind kind, hipStream_t stream HIPPORT_DEFAULT(0)) {
  return hipport_copy_run(hipport_in_array(to, x, y), hipport_in_memory(from, 0), bytes, kind, &stream);
}
static inline hipError_t cudaMemcpyFromArrayAsync(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                                                  hipMemcpyKind kind, hipStream_t stream HIPPORT_DEFAULT(0)) {
  return hipport_copy_run(hipport_in_memory(to, 0), hipport_in_array(from, x, y), bytes, kind, &stream);
}
static inline hipError_t cudaMemcpyArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t x,
    size_t y, size_t bytes, hipMemcpyKind kind HIPPORT_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipport_copy_run(hipport_in_array(to, to_x, to_y), hipport_in_array(from, x, y), bytes, kind, NULL);
}

#undef hipMemcpy2DToArray  // With a default stream for each thread, some of HIP's names are macros already.
#undef hipMemcpy2DToArrayAsync
#undef hipMemcpy2DFromArray
#undef hipMemcpy2DFromArrayAsync
#undef hipMemcpyFromArray
#define hipMemcpy2DToArray hipport_rows_to_array
#define hipMemcpy2DToArrayAsync hipport_rows_to_array_async
#define hipMemcpy2DFromArray hipport_rows_from_array
#define hipMemcpy2DFromArrayAsync hipport_rows_from_array_async
#define hipMemcpy2DArrayToArray hipport_rows_between_arrays
#define hipMemcpyToArray hipport_run_to_array
#define hipMemcpyFromArray hipport_run_from_array
