// Each fetch: its name, the type of reference that it reads, its parameters, their names, and its result.
#define HIPPORT_EACH_FETCH(FETCH)                                                                                             \
  FETCH(tex1Dfetch, 1D, (int x), (x), fetch<T>(object, x))                                                                    \
  HIPPORT_SAMPLED(FETCH, tex1D, 1D, (float x), (x), (Place{2, x, 0, 0, 0}), float, HIPPORT_LEVEL_1D)                          \
  HIPPORT_SAMPLED(FETCH, tex2D, 2D, (float x, float y), (x, y), (Place{2, x, y, 0, 0}), float2, HIPPORT_LEVEL_2D)             \
  HIPPORT_SAMPLED(FETCH, tex3D, 3D, (float x, float y, float z), (x, y, z), (Place{3, x, y, z, 0}), float4, HIPPORT_LEVEL_3D) \
  HIPPORT_SAMPLED(FETCH, tex1DLayered, 1DLayered, (float x, int layer), (x, layer),                                           \
                  (Place{1, x, 0, 0, (unsigned)layer}), float, HIPPORT_LEVEL_1D)                                              \
  HIPPORT_SAMPLED(FETCH, tex2DLayered, 2DLayered, (float x, float y, int layer), (x, y, layer),                               \
                  (Place{2, x, y, 0, (unsigned)layer}), float2, HIPPORT_LEVEL_2D)                                             \
  HIPPORT_SAMPLED(FETCH, texCubemap, Cubemap, (float x, float y, float z), (x, y, z),                                         \
                  (on_cube(record(object), x, y, z, 0)), float4, HIPPORT_LEVEL_CUBE)                                          \
  HIPPORT_SAMPLED(FETCH, texCubemapLayered, CubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),         \
                  (on_cube(record(object), x, y, z, layer)), float4, HIPPORT_LEVEL_CUBE)
#define HIPPORT_SAMPLED(FETCH, name, type, parameters, names, place, Step, level_of_steps)       \
  FETCH(name, type, parameters, names, sample<T>(object, place, 0))                              \
  FETCH(name##Lod, type, (HIPPORT_BARE parameters, float level), (HIPPORT_BARE names, level),    \
        sample<T>(object, place, given_level(record(object), level)))                            \
  FETCH(name##Grad, type, (HIPPORT_BARE parameters, Step a, Step b), (HIPPORT_BARE names, a, b), \
        sample<T>(object, place, level_of_steps))
#define HIPPORT_LEVEL_1D gradient_level(record(object), make_float3(a, 0, 0), make_float3(b, 0, 0))
#define HIPPORT_LEVEL_2D gradient_level(record(object), make_float3(a.x, a.y, 0), make_float3(b.x, b.y, 0))
#define HIPPORT_LEVEL_3D gradient_level(record(object), volume_gradient(x, y, z, a), volume_gradient(x, y, z, b))
#define HIPPORT_LEVEL_CUBE cube_level(record(object), x, y, z, a, b)

#define HIPPORT_IN_SOFTWARE(name, type, parameters, names, ...) \
  template <class T> HIPPORT_DEVICE T software_##name(hipport_handle object, HIPPORT_BARE parameters) { return __VA_ARGS__; }
namespace hipport {
namespace texels {
HIPPORT_EACH_FETCH(HIPPORT_IN_SOFTWARE)
HIPPORT_IN_SOFTWARE(tex2Dgather, 2D, (float x, float y, int channel), (), narrowed<T>(gather(object, x, y, channel)))
}  // namespace texels
}  // namespace hipport
#undef HIPPORT_IN_SOFTWARE

// A null object gives zeros, as in CUDA. No array is sparse, so every texel is resident.
#define HIPPORT_FETCH(name, type, parameters, names, ...)                                                              \
  template <class T> HIPPORT_DEVICE T name(hipport_handle object, HIPPORT_BARE parameters) {                           \
    if (object & 1) return hipport::texels::software_##name<T>(object, HIPPORT_BARE names);                            \
    HIPPORT_IF_HIP_IMAGES(if (object) return name<hipport::Texel<T>>((hipTextureObject_t)object, HIPPORT_BARE names);) \
    return hipport::texels::narrowed<T>({});                                                                           \
  }                                                                                                                    \
  template <class T> HIPPORT_DEVICE void name(T* texel, hipport_handle object, HIPPORT_BARE parameters) {              \
    *texel = name<T>(object, HIPPORT_BARE names);                                                                      \
  }
#define HIPPORT_RESIDENT_FETCH(name, type, parameters, names, ...)                                                           \
  template <class T> HIPPORT_DEVICE T name(hipport_handle object, HIPPORT_BARE parameters, bool* is_resident) {              \
    return *is_resident = true, name<T>(object, HIPPORT_BARE names);                                                         \
  }                                                                                                                          \
  template <class T> HIPPORT_DEVICE void name(T* texel, hipport_handle object, HIPPORT_BARE parameters, bool* is_resident) { \
    *is_resident = true, *texel = name<T>(object, HIPPORT_BARE names);                                                       \
  }
HIPPORT_EACH_FETCH(HIPPORT_FETCH)
HIPPORT_EACH_FETCH(HIPPORT_RESIDENT_FETCH)
HIPPORT_FETCH(tex2Dgather, 2D, (float x, float y, int channel = 0), (x, y, channel), )
#undef HIPPORT_RESIDENT_FETCH
#undef HIPPORT_FETCH
template <class T> HIPPORT_DEVICE T tex2Dgather(hipport_handle object, float x, float y, bool* is_resident, int channel = 0) {
  return *is_resident = true, tex2Dgather<T>(object, x, y, channel);
}
