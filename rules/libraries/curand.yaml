id: curand-header
kind: shim
summary: <curand.h> leads to <hiprand/hiprand.h>.
reason: hipRAND's header declares a `half`, from a type that HIP gives only to C++.
layer: c
headers:
  curand.h: ""
into: curand.h
code: |
  HIPPORT_BEGIN_CXX
  #if !defined(__cplusplus)
  #define __half unsigned short
  #elif defined(HIP_NO_HALF)
  #include <hip/hip_fp16.h>
  #else
  #include "cuda_fp16.h"
  #endif
  #pragma push_macro("half")
  #undef half
  #define half hipport_rand_half  // cuRAND leaves this name to the project.
  #include <hiprand/hiprand.h>
  #pragma pop_macro("half")
  #if !defined(__cplusplus)
  #undef __half
  #endif
  HIPPORT_END_CXX
  #define CURAND_H_
  #define CURANDAPI
needs: [cxx-linkage, half-header]
provides: [CURAND_H_, CURANDAPI]
examples:
  match:
    - code: |
        #include <curand.h>
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: curand-kernel-header
kind: shim
summary: <curand_kernel.h> and its parts lead to <hiprand/hiprand_kernel.h>.
reason: hipRAND has one header for all the generators and distributions of device code.
layer: c
headers:
  curand_kernel.h: ""
  curand_discrete.h: ""
  curand_discrete2.h: ""
  curand_globals.h: ""
  curand_lognormal.h: ""
  curand_mrg32k3a.h: ""
  curand_mtgp32.h: ""
  curand_mtgp32_kernel.h: ""
  curand_normal.h: ""
  curand_normal_static.h: ""
  curand_philox4x32_x.h: ""
  curand_poisson.h: ""
  curand_precalc.h: ""
  curand_uniform.h: ""
into: curand_kernel.h
code: |
  #include <stdio.h>
  #include <stdlib.h>
  #include "curand.h"
  HIPPORT_BEGIN_CXX
  #include <hiprand/hiprand_kernel.h>
  HIPPORT_END_CXX
  #define CURAND_KERNEL_H_
needs: [curand-header]
provides: [CURAND_KERNEL_H_]
examples:
  match:
    - code: |
        #include <curand_normal.h>
        #include <curand_philox4x32_x.h>
        __device__ float noise(curandStatePhilox4_32_10_t* state) { return curand_normal(state); }
      compilers: [hipcc]
  ignore: ["#include <curand.h>"]
---
id: curand-twister-header
kind: shim
summary: The host's side of the Mersenne Twister, with its table of parameters.
reason: hipRAND has the calls, and leaves the table to rocRAND.
layer: c
headers:
  curand_mtgp32_host.h: ""
  curand_mtgp32dc_p_11213.h: ""
into: curand_mtgp32_host.h
code: |
  #include "curand_kernel.h"
  HIPPORT_BEGIN_CXX
  #include <hiprand/hiprand_mtgp32_host.h>
  #pragma GCC diagnostic push
  #pragma GCC diagnostic ignored "-Wunused-variable"
  #include <rocrand/rocrand_mtgp32_11213.h>
  #pragma GCC diagnostic pop
  HIPPORT_END_CXX
  #define MTGPDC_PARAM_TABLE mtgp32dc_params_fast_11213
needs: [curand-kernel-header]
provides: [MTGPDC_PARAM_TABLE, mtgp32dc_params_fast_11213, mtgpdc_params_11213_num]
examples:
  match:
    - code: |
        #include <curand_mtgp32_host.h>
        #include <curand_mtgp32dc_p_11213.h>
        void seed(curandStateMtgp32* states, mtgp32_kernel_params* constants) {
          curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, constants);
          curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, constants, 64, 1234);
        }
      compilers: [hipcc]
  ignore: ["#include <curand_kernel.h>"]
---
id: curand-twister-names
kind: alias
summary: The Mersenne Twister's parameters.
reason: rocRAND has the same structs under other tags.
names:
  mtgp32_kernel_params: rocrand_device::mtgp32_params
  mtgp32_params_fast: mtgp32_params_fast_t
  curandMakeMTGP32Constants: hiprandMakeMTGP32Constants
  curandMakeMTGP32KernelState: hiprandMakeMTGP32KernelState
examples:
  match:
    - code: |
        #include <curand_kernel.h>
        size_t room() { return sizeof(struct mtgp32_kernel_params) + sizeof(struct mtgp32_params_fast); }
      compilers: [hipcc]
  ignore: ["#include <curand_kernel.h>"]
---
id: curand-scramble-constants
kind: shim
summary: The scramble constants come through a pointer that is not to const.
reason: hipRAND declares the same table as const.
layer: c
into: curand.h
code: |
  static inline hiprandStatus_t curandGetScrambleConstants32(unsigned** constants) {
    return hiprandGetScrambleConstants32((const unsigned**)constants);
  }
  static inline hiprandStatus_t curandGetScrambleConstants64(unsigned long long** constants) {
    return hiprandGetScrambleConstants64((const unsigned long long**)constants);
  }
provides: [curandGetScrambleConstants32, curandGetScrambleConstants64]
examples:
  match:
    - code: |
        #include <curand.h>
        curandStatus_t scrambles(unsigned** table) { return curandGetScrambleConstants32(table); }
      compilers: [hipcc]
  ignore: ["#include <curand.h>"]
---
id: curand-constants
kind: shim
summary: The constants with which device code scales cuRAND's bits.
reason: hipRAND does not export them.
layer: c
into: curand_kernel.h
code: |
  #define CURAND_2POW32 4294967296.f
  #define CURAND_2POW32_DOUBLE 4294967296.
  #define CURAND_2POW32_INV (1 / CURAND_2POW32)
  #define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
  #define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.)
  #define CURAND_PI_DOUBLE 3.141592653589793
  #define CURAND_2PI_DOUBLE (2 * CURAND_PI_DOUBLE)
  #define CURAND_2PI ((float)CURAND_2PI_DOUBLE)
  #define CURAND_2POW32_INV_2PI (CURAND_2POW32_INV * CURAND_2PI)
  #define CURAND_2POW53_INV_2PI_DOUBLE (CURAND_2POW53_INV_DOUBLE * CURAND_2PI_DOUBLE)
  #define CURAND_SQRT2_DOUBLE (-1.4142135623730951)  // Negative in cuRAND too.
  #define CURAND_SQRT2 ((float)CURAND_SQRT2_DOUBLE)
  #define CURAND_NUM_MTGP32_PARAMS 200
provides:
  [CURAND_2POW32, CURAND_2POW32_DOUBLE, CURAND_2POW32_INV, CURAND_2POW32_INV_DOUBLE, CURAND_2POW53_INV_DOUBLE,
   CURAND_PI_DOUBLE, CURAND_2PI_DOUBLE, CURAND_2PI, CURAND_2POW32_INV_2PI, CURAND_2POW53_INV_2PI_DOUBLE,
   CURAND_SQRT2_DOUBLE, CURAND_SQRT2, CURAND_NUM_MTGP32_PARAMS]
examples:
  match:
    - code: |
        #include <curand_kernel.h>
        __device__ float unit(curandState* state) { return curand(state) * CURAND_2POW32_INV; }
        static_assert(CURAND_2POW32_INV == 2.3283064e-10f && CURAND_2PI == 6.2831855f, "as in cuRAND");
      compilers: [hipcc]
  ignore: ["#include <curand_kernel.h>"]
---
id: curand-philox-block
kind: shim
summary: The Philox 4x32-10 function of a counter and a key, with no state.
reason: rocRAND keeps its own inside the generator's class.
layer: c++
into: curand_kernel.h
code: |
  __host__ __device__ inline uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; ++round, key.x += 0x9E3779B9, key.y += 0xBB67AE85) {
      const unsigned long long first = 0xD2511F53ull * counter.x, second = 0xCD9E8D57ull * counter.z;
      counter = make_uint4(unsigned(second >> 32) ^ counter.y ^ key.x, unsigned(second),
                           unsigned(first >> 32) ^ counter.w ^ key.y, unsigned(first));
    }
    return counter;
  }
provides: [curand_Philox4x32_10]
examples:
  match:
    - code: |
        #include <curand_kernel.h>
        __device__ uint4 bits(uint4 counter, uint2 key) { return curand_Philox4x32_10(counter, key); }
      compilers: [hipcc]
  ignore: ["#include <curand_kernel.h>"]
---
id: curand-default-state
kind: alias
summary: The XORWOW generator's state is the default state.
reason: They are one type in cuRAND, and two in hipRAND.
names:
  curandStateXORWOW_t: hiprandState_t
examples:
  match:
    - code: |
        #include <curand_kernel.h>
        curandState* as_default(curandStateXORWOW_t* state) { return state; }
      compilers: [hipcc]
  ignore: ["curandState state;"]
