id: texture-references
kind: shim
summary: Binding a texture reference makes an object for it.
reason: HIP's calls need texture hardware, and do not see a mode that is set after the binding.
layer: c
file: references.h
needs: [texture-objects]
provides:
  [cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray, cudaBindTextureToMipmappedArray, cudaUnbindTexture,
   cudaGetTextureReference, cudaGetTextureAlignmentOffset]
examples:
  match:
    - code: "cudaError_t attach(texture<float, 2>& image, cudaArray_t array) { return cudaBindTextureToArray(image, array); }"
      compilers: [hipcc]
  ignore: ["cudaError_t release(cudaTextureObject_t texture) { return cudaDestroyTextureObject(texture); }"]
---
id: reference-fetches
kind: shim
summary: A fetch from a texture reference reads the object that is bound to it.
reason: HIP's fetches need texture hardware.
file: reference-fetches.h
needs: [texture-references, texture-fetches, preferred-overload]
provides: [cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray, cudaBindTextureToMipmappedArray]
examples:
  match:
    - code: |
        texture<uchar4, 1, cudaReadModeNormalizedFloat> colours;
        __global__ void paint(float4* out) { *out = tex1Dfetch(colours, 0); }
        cudaError_t attach(const uchar4* memory) { return cudaBindTexture(nullptr, colours, memory); }
      compilers: [hipcc]
  ignore: ["__device__ float first(cudaTextureObject_t table) { return tex1Dfetch<float>(table, 0); }"]
---
id: surface-references
kind: shim
summary: Binding a surface reference makes an object for it.
reason: HIP has no surface references.
layer: c
file: surface-references.h
needs: [texture-references]
provides:
  [cudaBindSurfaceToArray, cudaGetSurfaceReference, cudaSurfaceType1D, cudaSurfaceType2D, cudaSurfaceType3D,
   cudaSurfaceType1DLayered, cudaSurfaceType2DLayered, cudaSurfaceTypeCubemap, cudaSurfaceTypeCubemapLayered]
examples:
  match:
    - code: |
        surface<void, cudaSurfaceType2D> sheet;
        __global__ void tint() { surf2Dwrite(1.0f, sheet, 0, 0); }
        cudaError_t attach(cudaArray_t array) { return cudaBindSurfaceToArray(sheet, array); }
      compilers: [hipcc]
      alone: true
  ignore: ["cudaError_t release(cudaSurfaceObject_t surface) { return cudaDestroySurfaceObject(surface); }"]
---
id: static-reference
kind: rewrite
summary: A static texture or surface reference gets a name that is unique to its file, in place of `static`.
reason: clang removes a static reference from the device's code, so that it could not be bound.
anchors: [static]
find: |
  static (?P<REST> \s+ (?: (?: const | __device__ ) \s+ )* (?: :: )? (?P<TYPE> \w+ ) (?P<NEXT> \s* < (?! [^;{}()=]* > (?: \s* const )? \s* [&*] ) | \s+ \w+ \s* [;,] ) )
replace: HIPPORT_STATIC_REFERENCE$REST
where:
  $TYPE: {is-type: [texture, surface]}
  not: {inside: class}
  any:
    - gpu-file: true
    - $NEXT: (?s) \s+ \w .*
    - inside: ["static texture<$_, 1> $$$;", "static texture<$_, 2> $$$;", "static texture<$_, 3> $$$;"]
    - alongside:
        [tex1Dfetch, tex1D, tex2D, tex3D, tex1DLayered, tex2DLayered, texCubemap, surf1Dwrite, surf2Dwrite, surf3Dwrite,
         surf2DLayeredwrite, surf2Dread, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray,
         cudaBindTextureToMipmappedArray, cudaBindSurfaceToArray, cudaReadModeElementType, cudaReadModeNormalizedFloat,
         cudaTextureType1D, cudaTextureType2D, cudaTextureType3D, cudaSurfaceType2D, cudaSurfaceType3D]
examples:
  match:
    - code: |
        static texture<float, 2> heights;
        __global__ void probe(float* out) { *out = tex2D(heights, 0, 0); }
        cudaError_t attach(cudaArray_t array) { return cudaBindTextureToArray(heights, array); }
      becomes: HIPPORT_STATIC_REFERENCE texture<float, 2> heights;
      compilers: [hipcc]
    - code: |
        typedef texture<float, 2> Image;
        static Image left, right;
      becomes: HIPPORT_STATIC_REFERENCE Image left, right;
      compilers: [hipcc]
  ignore:
    - "template <class T> struct texture {}; static texture<float> own;"
    - "texture<float, 2> heights; static texture<float, 2>& chosen() { return heights; }"
---
id: static-reference-name
kind: shim
summary: What stands for `static` before a texture or surface reference.
reason: The static-reference rule uses this. In a project that binds no reference, it means `static`.
layer: c++
code: |
  #if defined(HIPPORT_BINDS_REFERENCES) && defined(__HIP__)
  #define HIPPORT_STATIC_REFERENCE __attribute__((abi_tag(__BASE_FILE__)))
  #else
  #define HIPPORT_STATIC_REFERENCE static
  #endif
provides: [HIPPORT_STATIC_REFERENCE]
examples:
  match:
    - code: "static texture<int, cudaTextureType1D> counts;"
      compilers: [hipcc]
  ignore: ["texture<int, cudaTextureType1D> counts;"]
---
id: unnamed-reference
kind: lint
summary: A texture or surface reference is declared in an unnamed namespace.
reason: clang removes such a reference from the device's code, so that it cannot be bound.
severity: error
pattern: ["$TYPE<$$$> $NAME $$$;", "$TYPE $NAME;", "$TYPE $NAME, $$$;"]
where:
  $TYPE: {is-type: [texture, surface]}
  $NAME: {is-name: true}
  inside: ["namespace { $$$ $IT $$$ }", "namespace { $$$ namespace $_ { $$$ $IT $$$ } $$$ }"]
  not: {any: [{inside: function}, {inside: class}]}
  alongside:
    [tex1Dfetch, tex1D, tex2D, tex3D, tex1DLayered, tex2DLayered, texCubemap, surf1Dwrite, surf2Dwrite, surf3Dwrite,
     surf2DLayeredwrite, surf2Dread, cudaBindTexture, cudaBindTexture2D, cudaBindTextureToArray,
     cudaBindTextureToMipmappedArray, cudaBindSurfaceToArray, cudaReadModeElementType, cudaReadModeNormalizedFloat,
     cudaTextureType1D, cudaTextureType2D, cudaTextureType3D, cudaSurfaceType2D, cudaSurfaceType3D]
message: a texture or surface reference in an unnamed namespace cannot be bound on AMD GPUs
help: Declare it outside the namespace, with `static`.
examples:
  match:
    - code: "namespace { texture<float, cudaTextureType2D> depths; }"
      compilers: []
    - code: "using Image = texture<float, cudaTextureType2D>; namespace { Image depths; }"
      compilers: []
  ignore: ["namespace { void helper() {} } namespace kept { texture<float, cudaTextureType2D> depths; }"]
