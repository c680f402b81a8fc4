id: texel-type
kind: shim
summary: How a kernel reaches a texture's description and its texels.
reason: Texture fetches and surface access use this.
file: access.h
needs: [device-qualifier, image-records]
examples:
  match: ["__device__ int sample(cudaTextureObject_t t) { return tex1D<signed char>(t, 0); }"]
  ignore: ["cudaTextureObject_t none = 0;"]
---
id: texture-weights
kind: shim
summary: Texels are filtered with NVIDIA's weights and rounding.
reason: The weights have 8 bits, so exact interpolation would give other answers. This arithmetic was fitted to an NVIDIA GPU's results.
file: filter.h
needs: [texel-type]
examples:
  match: ["__device__ float blend(cudaTextureObject_t t) { return tex1D<float>(t, 0.75f); }"]
  ignore: ["__device__ float first(cudaSurfaceObject_t s) { return surf1Dread<float>(s, 0); }"]
---
id: texture-addressing
kind: shim
summary: Which texels and which level a fetch reads.
reason: The texture-fetches rule uses this.
file: addressing.h
needs: [texture-weights]
examples:
  match: ["__device__ float sky(cudaTextureObject_t t) { return texCubemap<float>(t, 0, 0, 1); }"]
  ignore: ["__device__ float first(cudaSurfaceObject_t s) { return surf1Dread<float>(s, 0); }"]
---
id: texture-sampling
kind: shim
summary: Texels of every format are read, converted and filtered.
reason: The texture-fetches rule uses this.
file: sampling.h
needs: [texture-addressing]
examples:
  match: ["__device__ int4 around(cudaTextureObject_t t) { return tex2Dgather<int4>(t, 1, 1); }"]
  ignore: ["__device__ float first(cudaSurfaceObject_t s) { return surf1Dread<float>(s, 0); }"]
---
id: texture-fetches
kind: shim
summary: Fetches are done in software, and give zero outside linear memory.
reason: HIP's need texture hardware, which gfx942 and gfx950 lack, and gfx90a does not filter floats.
file: fetches.h
needs: [texture-sampling]
provides:
  [tex1Dfetch, tex1D, tex2D, tex3D, tex1DLayered, tex2DLayered, texCubemap, texCubemapLayered, tex2Dgather, tex1DLod,
   tex2DLod, tex3DLod, tex1DLayeredLod, tex2DLayeredLod, texCubemapLod, texCubemapLayeredLod, tex1DGrad, tex2DGrad,
   tex3DGrad, tex1DLayeredGrad, tex2DLayeredGrad, texCubemapGrad, texCubemapLayeredGrad]
examples:
  match:
    - |
      __device__ void sample(const unsigned long long* atlas, float4* out) {
        tex2DLod(out, atlas[tex1Dfetch<int>(atlas[0], threadIdx.x)], 0.5f, 0.5, 1);
      }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
---
id: surface-access
kind: shim
summary: Surfaces are read and written in software, with CUDA's boundary modes.
reason: HIP's functions need texture hardware, and have no boundary mode.
file: surfaces.h
needs: [texel-type]
provides:
  [surf1Dread, surf1Dwrite, surf2Dread, surf2Dwrite, surf3Dread, surf3Dwrite, surf1DLayeredread, surf1DLayeredwrite,
   surf2DLayeredread, surf2DLayeredwrite, surfCubemapread, surfCubemapwrite, surfCubemapLayeredread,
   surfCubemapLayeredwrite]
examples:
  match:
    - |
      __device__ void copy(cudaSurfaceObject_t s) { surf2Dwrite(surf2Dread<float>(s, 0, 0), s, 4, 0, cudaBoundaryModeTrap); }
  ignore: ["cudaError_t wait() { return cudaDeviceSynchronize(); }"]
