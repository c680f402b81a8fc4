#include <stdint.h>

#if defined(HIPPORT_ROCTX)
#include <roctracer/roctx.h>
#define HIPPORT_TRACED(call) call
#else
#define HIPPORT_TRACED(call) 0
#endif

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };

typedef uint64_t nvtxRangeId_t;
typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  union { const char* ascii; } message;
} nvtxEventAttributes_t;

static inline int nvtxRangePushA(const char* text) { return (void)text, HIPPORT_TRACED(roctxRangePushA(text)); }
static inline int nvtxRangePop(void) { return HIPPORT_TRACED(roctxRangePop()); }
static inline void nvtxMarkA(const char* text) { (void)text, (void)HIPPORT_TRACED(roctxMarkA(text)); }
static inline void nvtxRangeEnd(nvtxRangeId_t range) { (void)range, (void)HIPPORT_TRACED(roctxRangeStop(range)); }
static inline nvtxRangeId_t nvtxRangeStartA(const char* text) {
  return (void)text, HIPPORT_TRACED(roctxRangeStartA(text));
}

#define HIPPORT_EVENT_TEXT(event) ((event)->messageType == NVTX_MESSAGE_TYPE_ASCII ? (event)->message.ascii : "")
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#define nvtxRangePushEx(event) nvtxRangePushA(HIPPORT_EVENT_TEXT(event))
#define nvtxRangeStartEx(event) nvtxRangeStartA(HIPPORT_EVENT_TEXT(event))
#define nvtxMarkEx(event) nvtxMarkA(HIPPORT_EVENT_TEXT(event))

// rocTX does not name things.
#define nvtxNameCategoryA(category, name) ((void)(category), (void)(name))
#define nvtxNameCudaDeviceA nvtxNameCategoryA
#define nvtxNameCudaEventA nvtxNameCategoryA
#define nvtxNameCudaStreamA nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameCategoryA
#define nvtxNameOsThreadA nvtxNameCategoryA
