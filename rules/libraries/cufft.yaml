id: cufft-header
kind: shim
summary: <cufft.h> leads to <hipfft/hipfft.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cufft.h: ""
into: cufft.h
code: |
  HIPPORT_BEGIN_CXX
  #include <hipfft/hipfft.h>
  HIPPORT_END_CXX
  #define _CUFFT_H_
  #define CUFFTAPI
  #define CUFFT_LICENSE_ERROR ((hipfftResult)15)  // Never returned.
needs: [cxx-linkage]
provides: [_CUFFT_H_, CUFFTAPI, CUFFT_LICENSE_ERROR]
examples:
  match:
    - code: "#include <cufft.h>"
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: cufft-xt-header
kind: shim
summary: <cufftXt.h> leads to <hipfft/hipfftXt.h>.
reason: The project's includes stay as they are.
layer: c
headers:
  cufftXt.h: ""
  cudalibxt.h: ""
into: cufftXt.h
code: |
  #include "cufft.h"
  #if defined(__cplusplus) || defined(_WIN32)
  HIPPORT_BEGIN_CXX
  #include <hipfft/hipfftXt.h>
  HIPPORT_END_CXX
  #else
  #include <hipfft/hiplibxt.h>
  #define _WIN32  // Its one effect on the header is to keep <cstddef> out, which C lacks.
  #include <hipfft/hipfftXt.h>
  #undef _WIN32
  #endif
needs: [cufft-header]
examples:
  match:
    - code: |
        #include <cufftXt.h>
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
---
id: cufft-property
kind: shim
summary: cufftGetProperty takes the enum that all CUDA's libraries share.
reason: hipFFT has an enum of its own for it, with the same values.
layer: c
into: cufft.h
code: |
  static inline hipfftResult cufftGetProperty(int property, int* value) {
    return hipfftGetProperty((hipfftLibraryPropertyType)property, value);
  }
provides: [cufftGetProperty]
examples:
  match:
    - code: |
        #include <cufft.h>
        cufftResult release(libraryPropertyType part, int* value) { return cufftGetProperty(part, value); }
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
---
id: cufftw-header
kind: lint
summary: cuFFT's FFTW interface.
reason: >
  ROCm 7.2 has hipFFTW and ROCm 6.4 does not. It is a library of its own, its header is C++, and it lacks the
  `many` and `guru` plans, so a forwarding header would hide more than it ports.
severity: error
includes: [cufftw.h]
message: "`<$NAME>` has an equivalent only in ROCm 7, and only for the basic plans"
help: Under `#if defined(USE_ROCM)`, include `<hipfft/hipfftw.h>` and link `hipfftw`, or use FFTW itself on the CPU.
examples:
  match:
    - code: "#include <cufftw.h>"
      compilers: []
  ignore: ["#include <fftw3.h>"]
---
id: plan-number
kind: rewrite
summary: A number that marks a plan as unset is cast to a plan.
reason: A plan is an int in cuFFT, and a pointer in hipFFT.
typed: [cufftHandle]
used-as: [$VALUE = $NUMBER, $VALUE == $NUMBER, $VALUE != $NUMBER, $VALUE($NUMBER), "$VALUE{$NUMBER}"]
parts: [$NUMBER]
where:
  alongside: [cufftHandle, cufftCreate, cufftDestroy, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
  declarations-too: true
  $NUMBER: -\d+ | ~0 | [1-9]\d* | INT_M(?:IN|AX)
replace: (cufftHandle)$NUMBER
examples:
  match:
    - code: |
        #include <cufft.h>
        struct Filter {
          Filter() : inverse(-1) {}
          ~Filter() { if (forward != -1) cufftDestroy(forward); }
          cufftHandle forward = -1, inverse;
        };
      becomes: "inverse((cufftHandle)-1) {} ~Filter() { if (forward != (cufftHandle)-1)"
      compilers: [hipcc]
  ignore: ["void forget(cufftHandle& plan, int& count) { plan = 0, count = -1; }"]
---
id: plan-order
kind: rewrite
summary: A plan that is compared with a number is cast to one.
reason: A plan is an int in cuFFT, and a pointer in hipFFT.
typed: [cufftHandle]
used-as: [$VALUE < $NUMBER, $VALUE <= $NUMBER, $VALUE > $NUMBER, $VALUE >= $NUMBER]
parts: [$VALUE]
where:
  alongside: [cufftHandle, cufftCreate, cufftDestroy, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
  $NUMBER: -?\d.*
replace: (long long)(void*)$VALUE
examples:
  match:
    - code: |
        #include <cufft.h>
        void release(cufftHandle* plans) { if (plans[1] >= 0) cufftDestroy(plans[1]); }
      becomes: if ((long long)(void*)plans[1] >= 0)
      compilers: [hipcc]
  ignore: ["bool is_set(cufftHandle plan) { return plan != 0; }"]
---
id: plan-as-int
kind: lint
summary: A plan is converted to an int.
reason: A plan is an int in cuFFT, and a pointer in hipFFT.
severity: error
typed: [cufftHandle]
where:
  alongside: [cufftHandle, cufftCreate, cufftDestroy, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
  expected: [int, unsigned, int32_t, uint32_t]
message: "`$NAME` is a pointer in hipFFT, and does not fit an int"
help: Keep it in a `cufftHandle`, which is the same to nvcc.
examples:
  match:
    - code: int key_of(cufftHandle plan) { return plan; }
      compilers: []
  ignore: ["cufftHandle same(cufftHandle plan, int& n) { n = 1; return plan; }"]
---
id: int-as-plan
kind: lint
summary: An int is passed as a plan.
reason: A plan is an int in cuFFT, and a pointer in hipFFT.
severity: error
pattern: $FUNCTION($NAME, $$$)
parts: [$NAME]
where:
  $FUNCTION:
    [cufftCreate, cufftDestroy, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany, cufftMakePlan1d, cufftMakePlan2d,
     cufftMakePlan3d, cufftMakePlanMany, cufftMakePlanMany64, cufftExecC2C, cufftExecC2R, cufftExecR2C, cufftExecD2Z,
     cufftExecZ2D, cufftExecZ2Z, cufftSetStream, cufftSetWorkArea, cufftSetAutoAllocation, cufftGetSize, cufftGetSize1d,
     cufftGetSize2d, cufftGetSize3d, cufftGetSizeMany, cufftGetSizeMany64]
  $NAME: {type: [int, int*, int32_t, int32_t*]}
message: "`$NAME` is an int, but a plan is a pointer in hipFFT"
help: Declare it as a `cufftHandle`, which is the same to nvcc.
examples:
  match:
    - code: void make() { int plan; cufftPlan1d(&plan, 64, CUFFT_C2C, 1); }
      compilers: []
  ignore: ["void make(int n) { cufftHandle plan; cufftPlan1d(&plan, n, CUFFT_C2C, 1); }"]
---
id: number-before-plan
kind: rewrite
summary: A plan that a number is compared with is cast to one.
reason: A plan is an int in cuFFT, and a pointer in hipFFT.
typed: [cufftHandle]
used-as: [$NONE == $VALUE, $NONE != $VALUE, $N < $VALUE, $N <= $VALUE, $N > $VALUE, $N >= $VALUE]
parts: [$VALUE]
where:
  alongside: [cufftHandle, cufftCreate, cufftDestroy, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
  $NONE: -\d+
  $N: -?\d+
replace: (long long)(void*)$VALUE
examples:
  match:
    - code: |
        #include <cufft.h>
        bool is_set(cufftHandle plan) { return -1 != plan; }
      becomes: -1 != (long long)(void*)plan
      compilers: [hipcc]
  ignore: ["bool is_set(cufftHandle plan) { return 0 != plan; }"]
---
id: plan-numbers
kind: lint
summary: An array of plans is filled with numbers.
reason: A plan is an int in cuFFT, and a pointer in hipFFT.
severity: error
typed: [cufftHandle*]
used-as: ["$VALUE = {$FIRST, $$$}", "$VALUE{$FIRST, $$$}"]
parts: [$VALUE]
where:
  alongside: [cufftHandle, cufftCreate, cufftDestroy, cufftPlan1d, cufftPlan2d, cufftPlan3d, cufftPlanMany]
  declarations-too: true
  $FIRST: '[-1-9].*'
message: "`$NAME` holds pointers in hipFFT, so only 0 can mark a plan as unset"
help: Cast each number to `cufftHandle`, which changes nothing for nvcc.
examples:
  match:
    - code: cufftHandle plans[2] = {-1, -1};
      compilers: []
  ignore: ["cufftHandle plans[2] = {0, 0};"]
---
id: cufft-compatibility
kind: shim
summary: The one layout of padded data that cuFFT still names.
reason: hipFFT has the same layout and no name for it. Bindings for other languages list the name.
layer: c
into: cufft.h
code: |
  typedef enum cufftCompatibility_t { CUFFT_COMPATIBILITY_FFTW_PADDING = 1 } cufftCompatibility;
  #define CUFFT_COMPATIBILITY_DEFAULT CUFFT_COMPATIBILITY_FFTW_PADDING
provides: [CUFFT_COMPATIBILITY_DEFAULT, CUFFT_COMPATIBILITY_FFTW_PADDING, cufftCompatibility, cufftCompatibility_t]
examples:
  match:
    - code: |
        #include <cufft.h>
        cufftCompatibility layout() { return CUFFT_COMPATIBILITY_DEFAULT; }
      compilers: [hipcc]
  ignore: ["#include <cufft.h>"]
