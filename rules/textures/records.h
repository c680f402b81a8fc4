#include <stddef.h>

// An array, texture or surface of the port's is a record in pinned host memory, which kernels read through their caches.
// Its handle is the record's address plus one, so an even handle is one of HIP's.
#if defined(HIPPORT_SOFTWARE_TEXTURES) && !defined(HIPPORT_HARDWARE_TEXTURES)
#define HIPPORT_PREFERS_HIP_IMAGES 0
#else
#define HIPPORT_PREFERS_HIP_IMAGES 1
#endif
#if defined(__cplusplus)
#define HIPPORT_DEFAULT(value) = value
#else
#define HIPPORT_DEFAULT(value)
#endif
#define HIPPORT_TRY(call) do { const hipError_t failure = call; if (failure != hipSuccess) return failure; } while (0)

enum { hipport_array_mark = 0x48504172, hipport_mipmap_mark, hipport_level_mark, hipport_texture_mark, hipport_surface_mark };
enum { hipport_most_levels = 18 };
enum { hipport_unsigned, hipport_signed, hipport_float, hipport_half, hipport_unorm, hipport_snorm, hipport_srgb };

// Texels in plain device memory.
typedef struct hipport_image {
  hipport_handle texels;
  size_t slice_pitch;
  unsigned pitch;
  int size[3];        // The last is the depth, or the number of layers and faces.
  int fraction_bits;  // How many bits of a normalised coordinate count.
} hipport_image;

// A mipmapped array is one of these for each level.
typedef struct hipport_array {
  unsigned mark, flags, levels;
  hipChannelFormatDesc format;
  hipExtent extent;
  hipport_image image;
} hipport_array;

// A texture or a surface.
typedef struct hipport_texture {
  unsigned mark;
  unsigned kind, bits, channels;
  unsigned border[4];  // One texel, in the texture's own format.
  int address_mode[3], is_normalized, is_linear, blends_levels;
  int level_count, level_bias, lowest_level, highest_level;  // All but the count are in 256ths of a level.
  hipport_handle hardware;  // HIP's object for the same texels, if there is one.
  hipport_image levels[hipport_most_levels];
  hipResourceDesc resource;
  hipTextureDesc sampling;
  struct hipResourceViewDesc view;
} hipport_texture;

static inline int hipport_is_own(const void* handle) { return (int)((size_t)handle & 1); }

// Returns `status`. HIP's last error cannot be set directly, so a call that must fail sets it to hipErrorInvalidValue.
static inline hipError_t hipport_refuse(hipError_t status) {
  (void)hipGetDevice(NULL);
  return status;
}

// NULL unless the handle is live and of this kind. Asking HIP needs no list of our own, and stays right after a reset.
static inline void* hipport_record(const void* handle, unsigned mark) {
  unsigned* const record = (unsigned*)((size_t)handle - 1);
  hipPointerAttribute_t memory;
  if (!hipport_is_own(handle) || hipPointerGetAttributes(&memory, record) != hipSuccess) return NULL;
  return memory.type == hipMemoryTypeHost && *record == mark ? record : NULL;
}

static inline hipError_t hipport_new_record(void** handle, const void* content, size_t bytes) {
  void* record;
  HIPPORT_TRY(hipHostMalloc(&record, bytes, hipHostMallocPortable | hipHostMallocNonCoherent));
  *handle = (char*)memcpy(record, content, bytes) + 1;
  return hipSuccess;
}

// An array on its own, or a level of a mipmapped one.
static inline const hipport_array* hipport_array_of(hipArray_const_t handle) {
  const void* whole = hipport_record(handle, hipport_array_mark);
  return (const hipport_array*)(whole ? whole : hipport_record(handle, hipport_level_mark));
}

static inline int hipport_has_texture_hardware(void) {
  int device, has = 0;
  if (hipGetDevice(&device) == hipSuccess) (void)hipDeviceGetAttribute(&has, hipDeviceAttributeImageSupport, device);
  return has;
}

static inline int hipport_makes_hip_images(void) { return HIPPORT_PREFERS_HIP_IMAGES && hipport_has_texture_hardware(); }

// Zero if CUDA has no such format.
static inline unsigned hipport_texel_bytes(hipChannelFormatDesc format) {
  const int bits = format.x, has_two = format.y == bits && !format.z, has_four = format.y == bits && format.z == bits;
  const int is_known = bits == 16 || bits == 32 || (bits == 8 && format.f != hipChannelFormatKindFloat);
  if (!is_known || (unsigned)format.f > hipChannelFormatKindFloat || format.w != format.z) return 0;
  return (unsigned)bits / 8 * (has_four ? 4u : has_two ? 2u : !format.y && !format.z);
}

static inline hipChannelFormatDesc hipport_format(hipChannelFormatKind kind, int bits, unsigned channels) {
  const hipChannelFormatDesc format = {channels <= 4 ? bits : 0, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                       channels > 3 ? bits : 0, channels ? kind : hipChannelFormatKindNone};
  return format;
}

static inline size_t hipport_larger(size_t a, size_t b) { return a > b ? a : b; }

// `longest` is the longest side, layers aside.
static inline int hipport_fraction_bits(size_t longest) { return longest <= 8192 ? 21 : longest <= 65536 ? 22 : 23; }
