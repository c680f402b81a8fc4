#include <stdint.h>
#include <string.h>

#if defined(HIPPORT_ROCTX)
#include <roctracer/roctx.h>
#define HIPPORT_TRACED(call) call
#else
#define HIPPORT_TRACED(call) 0
#endif

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_REGISTERED = 3 };

typedef uint64_t nvtxRangeId_t;
typedef const char* nvtxStringHandle_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  union { const char *ascii, *registered; } message;
} nvtxEventAttributes_t;

static inline int nvtxRangePushA(const char* text) { return (void)text, HIPPORT_TRACED(roctxRangePushA(text)); }
static inline int nvtxRangePop(void) { return HIPPORT_TRACED(roctxRangePop()); }
static inline void nvtxMarkA(const char* text) { (void)text, (void)HIPPORT_TRACED(roctxMarkA(text)); }
static inline void nvtxRangeEnd(nvtxRangeId_t range) { (void)range, (void)HIPPORT_TRACED(roctxRangeStop(range)); }
static inline nvtxRangeId_t nvtxRangeStartA(const char* text) {
  return (void)text, HIPPORT_TRACED(roctxRangeStartA(text));
}

#define HIPPORT_EVENT_TEXT(event) ((event)->messageType != NVTX_MESSAGE_UNKNOWN ? (event)->message.ascii : "")
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#define nvtxRangePushEx(event) nvtxRangePushA(HIPPORT_EVENT_TEXT(event))
#define nvtxRangeStartEx(event) nvtxRangeStartA(HIPPORT_EVENT_TEXT(event))
#define nvtxMarkEx(event) nvtxMarkA(HIPPORT_EVENT_TEXT(event))

// rocTX has no domains.
#define nvtxDomainCreateA(name) ((void)(name), (nvtxDomainHandle_t)0)
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainDestroy(domain) ((void)(domain))
#define nvtxDomainRegisterStringA(domain, text) ((void)(domain), strdup(text))
#define nvtxDomainRangePushEx(domain, event) ((void)(domain), nvtxRangePushEx(event))
#define nvtxDomainRangePop(domain) ((void)(domain), nvtxRangePop())
#define nvtxDomainRangeStartEx(domain, event) ((void)(domain), nvtxRangeStartEx(event))
#define nvtxDomainRangeEnd(domain, range) ((void)(domain), nvtxRangeEnd(range))
#define nvtxDomainMarkEx(domain, event) ((void)(domain), nvtxMarkEx(event))

// Nor does it name things.
#define nvtxNameCategoryA(category, name) ((void)(category), (void)(name))
#define nvtxNameCudaDeviceA nvtxNameCategoryA
#define nvtxNameCudaEventA nvtxNameCategoryA
#define nvtxNameCudaStreamA nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameCategoryA
#define nvtxNameOsThreadA nvtxNameCategoryA
