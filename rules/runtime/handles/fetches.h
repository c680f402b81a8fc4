#define HIPPORT_FETCH(name)                                                                              \
  template <class T, class... Place> HIPPORT_DEVICE T name(hipport_handle object, Place... place) {      \
    return name<hipport::Texel<T>>((hipTextureObject_t)object, place...);                                \
  }                                                                                                      \
  template <class T, class... Place> HIPPORT_DEVICE void name(T* texel, hipport_handle object, Place... place) { \
    *texel = name<T>(object, place...);                                                                  \
  }
HIPPORT_FETCH(tex1Dfetch) HIPPORT_FETCH(tex1D) HIPPORT_FETCH(tex2D) HIPPORT_FETCH(tex3D) HIPPORT_FETCH(tex1DLayered)
HIPPORT_FETCH(tex2DLayered) HIPPORT_FETCH(texCubemap) HIPPORT_FETCH(texCubemapLayered) HIPPORT_FETCH(tex2Dgather)
HIPPORT_FETCH(tex1DLod) HIPPORT_FETCH(tex2DLod) HIPPORT_FETCH(tex3DLod) HIPPORT_FETCH(tex1DLayeredLod)
HIPPORT_FETCH(tex2DLayeredLod) HIPPORT_FETCH(texCubemapLod) HIPPORT_FETCH(texCubemapLayeredLod)
HIPPORT_FETCH(tex1DGrad) HIPPORT_FETCH(tex2DGrad) HIPPORT_FETCH(tex3DGrad) HIPPORT_FETCH(tex1DLayeredGrad)
HIPPORT_FETCH(tex2DLayeredGrad) HIPPORT_FETCH(texCubemapGrad) HIPPORT_FETCH(texCubemapLayeredGrad)
#undef HIPPORT_FETCH
