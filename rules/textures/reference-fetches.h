namespace hipport {
namespace texels {
// What a reference to texels of type T gives: in one channel, and in all.
template <class T, hipTextureReadMode Mode>
using Read = typename std::conditional<Mode == hipReadModeNormalizedFloat, float, Texel<Channel<T>>>::type;
template <class T, hipTextureReadMode Mode>
using Fetched = typename std::conditional<std::is_same<T, Channel<T>>::value, Read<T, Mode>,
                                          HIP_vector_type<Read<T, Mode>, sizeof(T) / sizeof(Channel<T>)>>::type;
}  // namespace texels
}  // namespace hipport

#define HIPPORT_FETCH(name, type, parameters, names, ...)                                                        \
  template <class T, hipTextureReadMode Mode>                                                                    \
  HIPPORT_DEVICE hipport::texels::Fetched<T, Mode> name(texture<T, hipTextureType##type, Mode> reference,        \
                                                        HIPPORT_BARE parameters) HIPPORT_PREFERRED {             \
    return name<hipport::texels::Fetched<T, Mode>>((hipport_handle)reference.textureObject, HIPPORT_BARE names); \
  }
HIPPORT_EACH_FETCH(HIPPORT_FETCH)
#undef HIPPORT_FETCH
template <class T, hipTextureReadMode Mode>
HIPPORT_DEVICE HIP_vector_type<hipport::texels::Read<T, Mode>, 4> tex2Dgather(texture<T, hipTextureType2D, Mode> reference, float x,
                                                                              float y, int channel = 0) HIPPORT_PREFERRED {
  return tex2Dgather<HIP_vector_type<hipport::texels::Read<T, Mode>, 4>>((hipport_handle)reference.textureObject, x, y, channel);
}

// clang starts each <<<...>>> launch with a call to the function of this name that was declared last.
inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = 0, int = 0) {
  hipError_t (*const push)(dim3, dim3, size_t, hipStream_t) = __hipPushCallConfiguration;
  HIPPORT_TRY(hipport_renew_bindings());
  return push(grid, block, shared_bytes, stream);
}
