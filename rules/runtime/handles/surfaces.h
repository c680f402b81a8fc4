#define HIPPORT_BARE(...) __VA_ARGS__
#define HIPPORT_MODE hipSurfaceBoundaryMode = hipBoundaryModeTrap
#define HIPPORT_SURFACE(kind, parameters, place)                                                                 \
  template <class T> HIPPORT_DEVICE void kind##write(T value, hipport_handle object, HIPPORT_BARE parameters, HIPPORT_MODE) { \
    kind##write(hipport::Texel<T>(value), (hipSurfaceObject_t)object, HIPPORT_BARE place);                       \
  }                                                                                                              \
  template <class T> HIPPORT_DEVICE T kind##read(hipport_handle object, HIPPORT_BARE parameters, HIPPORT_MODE) { \
    hipport::Texel<T> value;                                                                                     \
    kind##read(&value, (hipSurfaceObject_t)object, HIPPORT_BARE place);                                          \
    return value;                                                                                                \
  }                                                                                                              \
  template <class T> HIPPORT_DEVICE void kind##read(T* value, hipport_handle object, HIPPORT_BARE parameters, HIPPORT_MODE) { \
    *value = kind##read<T>(object, HIPPORT_BARE place);                                                          \
  }
HIPPORT_SURFACE(surf1D, (int x), (x))
HIPPORT_SURFACE(surf2D, (int x, int y), (x, y))
HIPPORT_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
HIPPORT_SURFACE(surf1DLayered, (int x, int layer), (x, layer))
HIPPORT_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
HIPPORT_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))
#undef HIPPORT_SURFACE
#undef HIPPORT_MODE
#undef HIPPORT_BARE
