#include <stddef.h>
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
#define NVTX_NO_PUSH_POP_TRACKING (-2)
enum { NVTX_SUCCESS, NVTX_FAIL };
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
  NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_TYPE_INT64, NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, NVTX_PAYLOAD_TYPE_INT32, NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef uint64_t nvtxRangeId_t;
typedef const char* nvtxStringHandle_t;
typedef struct nvtxDomainRegistration_st nvtxDomainRegistration, *nvtxDomainHandle_t;
typedef union {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;
typedef struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

static inline int nvtxRangePushA(const char* text) { return (void)text, HIPPORT_TRACED(roctxRangePushA(text)); }
static inline int nvtxRangePop(void) { return HIPPORT_TRACED(roctxRangePop()); }
static inline void nvtxMarkA(const char* text) { (void)text, (void)HIPPORT_TRACED(roctxMarkA(text)); }
static inline void nvtxRangeEnd(nvtxRangeId_t range) { (void)range, (void)HIPPORT_TRACED(roctxRangeStop(range)); }
static inline nvtxRangeId_t nvtxRangeStartA(const char* text) {
  return (void)text, HIPPORT_TRACED(roctxRangeStartA(text));
}

static inline const char* hipport_event_text(const nvtxEventAttributes_t* event) {
  const int type = event->messageType;
  return type == NVTX_MESSAGE_TYPE_ASCII || type == NVTX_MESSAGE_TYPE_REGISTERED ? event->message.ascii : "";
}
#define HIPPORT_EVENT_TEXT hipport_event_text
#define nvtxInitialize(reserved) ((void)(reserved))
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
#define nvtxRangePushEx(event) nvtxRangePushA(HIPPORT_EVENT_TEXT(event))
#define nvtxRangeStartEx(event) nvtxRangeStartA(HIPPORT_EVENT_TEXT(event))
#define nvtxMarkEx(event) nvtxMarkA(HIPPORT_EVENT_TEXT(event))

// rocTX takes no wide text, so these ranges and marks have no names.
#define nvtxRangePushW(text) ((void)(text), nvtxRangePushA(""))
#define nvtxRangeStartW(text) ((void)(text), nvtxRangeStartA(""))
#define nvtxMarkW(text) ((void)(text), nvtxMarkA(""))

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
#define nvtxDomainNameCategoryA(domain, category, name) ((void)(domain), nvtxNameCategoryA(category, name))
#define nvtxNameCuContextA nvtxNameCategoryA
#define nvtxNameCuDeviceA nvtxNameCategoryA
#define nvtxNameCuEventA nvtxNameCategoryA
#define nvtxNameCuStreamA nvtxNameCategoryA
#define nvtxNameCudaDeviceA nvtxNameCategoryA
#define nvtxNameCudaEventA nvtxNameCategoryA
#define nvtxNameCudaStreamA nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameCategoryA
#define nvtxNameOsThreadA nvtxNameCategoryA
