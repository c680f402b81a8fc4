id: texture-hardware
kind: lint
summary: The project needs HIP's own textures.
reason: >
  The port's textures work on every GPU, but they are not HIP's objects, and they have no compressed formats, no references in
  modules and no batched copies. A project that uses one of these keeps HIP's textures, which gfx942 and gfx950 lack.
severity: warning
analysis: statement
anchors:
  [hipTextureObject_t, hipSurfaceObject_t, hipCreateTextureObject, hipCreateSurfaceObject, hipTexObjectCreate,
   hipBindTexture, hipBindTexture2D, hipBindTextureToArray, hipBindTextureToMipmappedArray, cuModuleGetTexRef,
   hipModuleGetTexRef, cudaMemcpyOperandTypeArray, CU_MEMCPY_OPERAND_TYPE_ARRAY, cudaResViewFormatSignedBlockCompressed4,
   cudaResViewFormatSignedBlockCompressed5, cudaResViewFormatSignedBlockCompressed6H,
   cudaResViewFormatUnsignedBlockCompressed1, cudaResViewFormatUnsignedBlockCompressed2,
   cudaResViewFormatUnsignedBlockCompressed3, cudaResViewFormatUnsignedBlockCompressed4,
   cudaResViewFormatUnsignedBlockCompressed5, cudaResViewFormatUnsignedBlockCompressed6H,
   cudaResViewFormatUnsignedBlockCompressed7, CU_RES_VIEW_FORMAT_SIGNED_BC4, CU_RES_VIEW_FORMAT_SIGNED_BC5,
   CU_RES_VIEW_FORMAT_SIGNED_BC6H, CU_RES_VIEW_FORMAT_UNSIGNED_BC1, CU_RES_VIEW_FORMAT_UNSIGNED_BC2,
   CU_RES_VIEW_FORMAT_UNSIGNED_BC3, CU_RES_VIEW_FORMAT_UNSIGNED_BC4, CU_RES_VIEW_FORMAT_UNSIGNED_BC5,
   CU_RES_VIEW_FORMAT_UNSIGNED_BC6H, CU_RES_VIEW_FORMAT_UNSIGNED_BC7]
unless: [__HIP_NO_IMAGE_SUPPORT]
message: >-
  `$NAME` needs texture hardware, which gfx942 (MI300) and gfx950 (MI350) lack; on other GPUs it makes the whole project use
  HIP's textures, and gfx90a does not filter floats
help: Without this use, the port's own textures serve every GPU. Otherwise, test `__HIP_NO_IMAGE_SUPPORT` and try the port on a GPU.
examples:
  match:
    - void compress(cudaResourceViewDesc* view) { view->format = cudaResViewFormatUnsignedBlockCompressed1; }
    - code: |
        #if defined(USE_ROCM)
        hipError_t release(cudaTextureObject_t image) { return hipDestroyTextureObject((hipTextureObject_t)image); }
        #endif
  ignore:
    - __device__ float sample(cudaTextureObject_t image) { return tex2D<float>(image, 0.5f, 0.5f); }
---
id: texture-compiled-at-run-time
kind: lint
summary: A file that has textures or arrays compiles kernels with HIP's own call.
reason: Those kernels do not read the generated header, so they get HIP's fetches, and the project keeps HIP's textures.
severity: warning
analysis: statement
anchors: [hiprtcCompileProgram]
alongside: [cudaTextureObject_t, cudaSurfaceObject_t, cudaArray_t, CUtexObject, CUsurfObject, CUarray]
message: a kernel that `$NAME` compiles cannot use textures on gfx942 (MI300) or gfx950 (MI350), or filter floats on gfx90a
help: Call `nvrtcCompileProgram`, which gives the kernels the generated header.
examples:
  match:
    - code: void build(hiprtcProgram program, CUtexObject image) { hiprtcCompileProgram(program, 0, nullptr); }
      compilers: []
  ignore: ["void build(hiprtcProgram program) { hiprtcCompileProgram(program, 0, nullptr); }"]
---
id: array-in-node-parameters
kind: lint
summary: A graph's copy of an array is described in the parameters for any kind of node.
reason: The port translates its arrays for HIP only in the calls that are made for copy nodes.
severity: warning
analysis: statement
anchors: [cudaGraphNodeTypeMemcpy, CU_GRAPH_NODE_TYPE_MEMCPY]
find: '[^=!]= \s* (?: cudaGraphNodeTypeMemcpy | CU_GRAPH_NODE_TYPE_MEMCPY ) | \{ \s* \w+ \s* \}'
alongside: [srcArray, dstArray]
message: a node of type `$NAME` that is made from general parameters cannot copy one of the port's arrays
help: Use `cudaGraphAddMemcpyNode` or `cuGraphAddMemcpyNode`.
examples:
  match:
    - "void aim(cudaGraphNodeParams& node, cudaArray_t to) { node.type = cudaGraphNodeTypeMemcpy; node.memcpy.copyParams.dstArray = to; }"
  ignore:
    - "bool fills(cudaGraphNodeType type, cudaMemcpy3DParms copy) { return type == cudaGraphNodeTypeMemcpy && copy.dstArray; }"
---
id: texture-anisotropy
kind: lint
summary: A texture asks for anisotropic filtering.
reason: The port's textures ignore it. It changes only the fetches that take gradients, such as `tex2DGrad`.
severity: note
pattern:
  - $DESC.$MEMBER = $LEVEL
  - $DESC->$MEMBER = $LEVEL
  - $TYPE $_ = {$$$, .$MEMBER = $LEVEL, $$$}
  - $TYPE{$$$, .$MEMBER = $LEVEL, $$$}
  - $TYPE $_ {$$$, .$MEMBER = $LEVEL, $$$}
parts: [$MEMBER]
where:
  $MEMBER: [maxAnisotropy]
  $DESC: {type: [cudaTextureDesc, cudaTextureDesc*, CUDA_TEXTURE_DESC, CUDA_TEXTURE_DESC*, textureReference, textureReference*, texture]}
  $TYPE: {is-type: [cudaTextureDesc, CUDA_TEXTURE_DESC]}
  not: {$LEVEL: "[01] [uU]?"}
message: "`$MEMBER` is ignored, so a fetch with unequal gradients, such as `tex2DGrad`, is blurrier than in CUDA"
help: If that matters, take several samples along the longer gradient with `tex2DLod`.
examples:
  match:
    - "void sharpen(cudaTextureDesc& how) { how.maxAnisotropy = 16; }"
    - "struct Image { cudaTextureDesc* how; }; void sharpen(Image image, int n) { image.how->maxAnisotropy = n; }"
    - "void sharpen() { cudaTextureDesc how = {.normalizedCoords = 1, .maxAnisotropy = 8}; }"
  ignore:
    - "void plain(cudaTextureDesc& how) { how.maxAnisotropy = 1; }"
    - |
      struct VkSamplerCreateInfo { float maxAnisotropy; };
      void sample(VkSamplerCreateInfo& how, unsigned maxAnisotropy = 16) { how.maxAnisotropy = 16; }
---
id: texture-linear-filter
kind: lint
summary: With `software-textures` off, a texture asks for linear filtering.
reason: Some AMD GPUs, gfx90a among them, refuse to create one of HIP's textures that filters floats.
severity: warning
analysis: statement
anchors: [cudaFilterModeLinear, CU_TR_FILTER_MODE_LINEAR]
find: '\b filterMode \s* = [^=] | cuTexRefSetFilterMode'
where: {unless-enabled: software-textures}
message: some AMD GPUs, such as gfx90a, refuse to create a texture of floats with linear filtering
help: Take `software-textures` out of the `disable` setting.
examples:
  match: ["void smooth(cudaTextureDesc& how) { how.filterMode = cudaFilterModeLinear; }"]
  ignore: ["bool is_smooth(const cudaTextureDesc& how) { return how.filterMode == cudaFilterModeLinear; }"]
---
id: surface-clamp
kind: lint
summary: With `software-textures` off, a surface is read or written with its coordinates clamped.
reason: HIP's surface functions have no boundary mode.
severity: warning
names: [cudaBoundaryModeClamp]
where: {gpu-file: true, unless-enabled: software-textures}
message: HIP has no boundary modes, so coordinates out of range are not clamped
help: Take `software-textures` out of the `disable` setting, or clamp the coordinates before the call.
examples:
  match: ["__device__ float left(cudaSurfaceObject_t s, int x) { return surf2Dread<float>(s, x - 4, 0, cudaBoundaryModeClamp); }"]
  ignore: ["__device__ float left(cudaSurfaceObject_t s, int x) { return surf2Dread<float>(s, x - 4, 0, cudaBoundaryModeZero); }"]
---
id: layered-surface
kind: lint
summary: With `software-textures` off, a layered array is written through a surface.
reason: Ports have reported that every layer of one of HIP's arrays then reads as the one that was written last.
severity: warning
analysis: statement
anchors: [surf1DLayeredwrite, surf2DLayeredwrite]
where: {unless-enabled: software-textures}
message: after `$NAME`, AMD GPUs can give the last layer's values for every layer
help: Take `software-textures` out of the `disable` setting, or use a 3D array and `surf3Dwrite`.
examples:
  match: ["__global__ void fill(cudaSurfaceObject_t layers) { surf2DLayeredwrite(1.0f, layers, 0, 0, 1); }"]
  ignore: ["__global__ void fill(cudaSurfaceObject_t volume) { surf3Dwrite(1.0f, volume, 0, 0, 1); }"]
---
id: layered-cubemap-surface
kind: lint
summary: With `software-textures` off, a surface is a layered cubemap.
reason: HIP's functions for these take other arguments, so the port reaches each face as a layer of a 2D array.
severity: warning
analysis: statement
anchors: [surfCubemapLayeredread, surfCubemapLayeredwrite]
where: {unless-enabled: software-textures}
message: on one of HIP's arrays, `$NAME` can reach the wrong face
help: Take `software-textures` out of the `disable` setting.
examples:
  match: ["__device__ void clear(cudaSurfaceObject_t sky) { surfCubemapLayeredwrite(0.0f, sky, 0, 0, 7); }"]
  ignore: ["__device__ void clear(cudaSurfaceObject_t sky) { surfCubemapwrite(0.0f, sky, 0, 0, 1); }"]
