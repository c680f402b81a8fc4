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
---
id: math-name-taken
kind: lint
summary: A host file has a global with the name of a function of <math.h>.
reason: HIP's headers include <math.h>, and CUDA's do not when a host compiler reads them.
severity: error
globals:
  [j0, j1, jn, y0, y1, yn, gamma, lgamma, tgamma, erf, erfc, exp, exp2, exp10, log, log2, log10, logb, pow, sqrt, cbrt, hypot,
   sin, cos, tan, sinh, cosh, tanh, asin, acos, atan, atan2, sincos, ceil, floor, round, rint, trunc, remainder, drem, fmod,
   modf, fabs, fdim, fma, fmax, fmin, nan, finite, scalb, significand]
message: "`$NAME` is also a function of <math.h>, which HIP's headers include, so the ROCm build cannot compile this"
help: Rename it.
examples:
  match:
    - code: |
        #include <cuda_runtime.h>
        static double x1, y1;
      compilers: []
      alone: true
  ignore:
    - |
      #include <cuda_runtime.h>
      namespace plot { double y1; }
      struct Box { int y0; };
      double height(double y0, double y1) { const double yn = y1 - y0; return yn; }
