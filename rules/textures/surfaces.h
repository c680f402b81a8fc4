namespace hipport {
namespace texels {

// Applies the boundary mode to a place whose `x` is in bytes. False if the access is to be dropped.
HIPPORT_DEVICE bool bring_inside(const hipport_texture& surface, int bytes, hipSurfaceBoundaryMode mode, bool has_layers,
                                 int& x, int& y, int& z) {
  const int* size = surface.levels[0].size;
  const int row = size[0] * (int)texel_bytes(surface) & -bytes;
  if (((unsigned)x < (unsigned)row) & ((unsigned)y < (unsigned)size[1]) & ((unsigned)z < (unsigned)size[2])) return true;
  if (mode == hipBoundaryModeTrap) __builtin_trap();
  x = clamped(x, 0, row - bytes), y = clamped(y, 0, size[1] - 1);
  z = has_layers && z < 0 ? size[2] - 1 : clamped(z, 0, size[2] - 1);
  return mode == hipBoundaryModeClamp && row;
}

HIPPORT_DEVICE hipport_handle byte_address(hipport_handle object, int x, int y, int z) {
  return row_address(record(object).levels[0], y, z) + x;
}

HIPPORT_DEVICE hipSurfaceObject_t hip_surface(hipport_handle object) {
  return (hipSurfaceObject_t)(object & 1 ? record(object).hardware : object);
}

// HIP's own surface functions take only the types that a texture can give.
template <class T> using IsForHip = std::integral_constant<bool, __hip_is_tex_surf_channel_type<Texel<T>>::value>;
template <class T> using ForHip = typename std::conditional<IsForHip<T>::value, Texel<T>,
    typename std::conditional<sizeof(T) == 16, uint4, typename std::conditional<sizeof(T) == 8, uint2, unsigned>::type>::type>::type;
template <class To, class From> HIPPORT_DEVICE To same_bytes(const From& from) {
  To to = {};
  __builtin_memcpy((void*)&to, (const void*)&from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

}  // namespace texels
}  // namespace hipport

// `has_layers` says that `z` counts layers or faces. The last arguments declare the coordinates that the call lacks.
#define HIPPORT_BOUNDARY hipSurfaceBoundaryMode mode = hipBoundaryModeTrap
#define HIPPORT_SURFACE(name, hip_name, has_layers, parameters, names, ...)                                            \
  template <class T>                                                                                                   \
  HIPPORT_DEVICE void name##write(T value, hipport_handle object, HIPPORT_BARE parameters, HIPPORT_BOUNDARY) {         \
    namespace own = hipport::texels;                                                                                   \
    __VA_ARGS__;                                                                                                       \
    if (object & 1 && !own::bring_inside(own::record(object), sizeof(T), mode, has_layers, x, y, z)) return;           \
    HIPPORT_IF_HIP_IMAGES(if (const hipSurfaceObject_t hips = own::hip_surface(object))                                \
      return hip_name##write(own::same_bytes<own::ForHip<T>>(value), hips, HIPPORT_BARE names);)                       \
    if (object & 1) __builtin_memcpy(own::memory<T>(own::byte_address(object, x, y, z)), (void*)&value, sizeof value); \
  }                                                                                                                    \
  template <class T> HIPPORT_DEVICE T name##read(hipport_handle object, HIPPORT_BARE parameters, HIPPORT_BOUNDARY) {   \
    namespace own = hipport::texels;                                                                                   \
    __VA_ARGS__;                                                                                                       \
    if (object & 1 && !own::bring_inside(own::record(object), sizeof(T), mode, has_layers, x, y, z)) return T{};       \
    HIPPORT_IF_HIP_IMAGES(if (const hipSurfaceObject_t hips = own::hip_surface(object)) {                              \
      own::ForHip<T> value;                                                                                            \
      return hip_name##read(&value, hips, HIPPORT_BARE names), own::same_bytes<T>(value);                              \
    })                                                                                                                 \
    return object & 1 ? own::load<T>(own::byte_address(object, x, y, z)) : T{};                                        \
  }                                                                                                                    \
  template <class T>                                                                                                   \
  HIPPORT_DEVICE void name##read(T* value, hipport_handle object, HIPPORT_BARE parameters, HIPPORT_BOUNDARY) {         \
    *value = name##read<T>(object, HIPPORT_BARE names, mode);                                                          \
  }
HIPPORT_SURFACE(surf1D, surf1D, false, (int x), (x), int y = 0, z = 0)
HIPPORT_SURFACE(surf2D, surf2D, false, (int x, int y), (x, y), int z = 0)
HIPPORT_SURFACE(surf3D, surf3D, false, (int x, int y, int z), (x, y, z), )
HIPPORT_SURFACE(surf1DLayered, surf1DLayered, true, (int x, int z), (x, z), int y = 0)
HIPPORT_SURFACE(surf2DLayered, surf2DLayered, true, (int x, int y, int z), (x, y, z), )
HIPPORT_SURFACE(surfCubemap, surfCubemap, true, (int x, int y, int z), (x, y, z), )
HIPPORT_SURFACE(surfCubemapLayered, surf2DLayered, true, (int x, int y, int z), (x, y, z), )
#undef HIPPORT_SURFACE
#undef HIPPORT_BOUNDARY
