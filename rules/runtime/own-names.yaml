id: hip-private-macros
kind: shim
summary: These names are the project's to use.
reason: HIP's headers leave macros of these names behind.
layer: c
code: |
  #undef MASK1
  #undef MASK2
  #undef HW_ID
provides: [MASK1, MASK2, HW_ID]
examples:
  match: ["const unsigned MASK1 = 0x55555555;"]
  ignore: ["const unsigned MASK = 0x55555555;"]
---
id: own-texture-name
kind: shim
summary: The project has a `texture` of its own.
reason: HIP still has the template of that name, which CUDA 12 dropped.
layer: c
when-declared: [texture]
code: |
  #undef texture
needs: [texture-template-renamed]
examples:
  match:
    - code: |
        unsigned texture;
        void forget() { texture = 0; }
      alone: true
  ignore: ["void bind(unsigned texture);"]
---
id: texture-template-renamed
kind: shim
summary: HIP's texture template is read under another name.
reason: The own-texture-name rule needs this before HIP's headers are read.
layer: c
before-hip: true
code: |
  #define texture hipport_texture_reference
examples:
  match:
    - code: static int texture = 0;
      alone: true
  ignore: ["void bind(unsigned texture);"]
