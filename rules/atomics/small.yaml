id: small-atomic-helper
kind: shim
summary: Atomics on 16 bits work on the word around them.
reason: The 16-bit atomics use this.
code: |
  namespace hipport {
  // Replaces the value by what `change` makes of it, and returns the old one.
  template <class T, class Change> HIPPORT_DEVICE T update_in_word(T* address, Change change) {
    const size_t offset = reinterpret_cast<size_t>(address) & 3;
    unsigned* word = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(address) - offset);
    const unsigned shift = 8 * offset, mask = ~0u >> (32 - 8 * sizeof(T)) << shift;
    unsigned seen = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT), expected;
    T old;
    do {
      expected = seen;
      unsigned bits = (seen & mask) >> shift;
      __builtin_memcpy(static_cast<void*>(&old), &bits, sizeof(T));
      const T changed = change(old);
      __builtin_memcpy(&bits, static_cast<const void*>(&changed), sizeof(T));
      seen = atomicCAS(word, expected, (expected & ~mask) | bits << shift);
    } while (seen != expected);
    return old;
  }
  // Not a template, in which clang 19 would take the builtin for a host function.
  HIPPORT_DEVICE bool lies_in_shared(const void* address) {
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void*)address);
  }
  template <class To, class From> HIPPORT_DEVICE To cast_bits(From from) {
    To to;
    __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof to);
    return to;
  }
  }  // namespace hipport
needs: [device-qualifier]
examples:
  match: ["__device__ int claim(int* slot) { return atomicCAS(slot, 0, 1); }"]
  ignore: ["__device__ int count(int* n) { return atomicAdd(n, 1); }"]
---
id: short-atomic
kind: shim
summary: atomicCAS on an unsigned short. A template, so that HIP 7's own wins.
reason: HIP 6 lacks it.
code: |
  template <int = 0>
  HIPPORT_DEVICE unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value) {
    return hipport::update_in_word(address, [=](unsigned short old) { return old == expected ? value : old; });
  }
needs: [small-atomic-helper]
provides: [atomicCAS]
examples:
  match: ["__device__ int claim(unsigned short* slot) { return atomicCAS(slot, (unsigned short)0, (unsigned short)1); }"]
  ignore: ["__device__ int count(int* n) { return atomicAdd(n, 1); }"]
---
id: half-atomic
kind: shim
summary: atomicAdd on half types. Templates, so that a later HIP's own win.
reason: HIP has only an unsafeAtomicAdd for them. A pair is one instruction on the GPUs where that works on all memory.
into: cuda_fp16.h
code: |
  template <int = 0> HIPPORT_DEVICE __half atomicAdd(__half* address, __half value) {
    return hipport::update_in_word(address, [=](__half old) { return __hadd(old, value); });
  }
  template <int = 0> HIPPORT_DEVICE __half2 atomicAdd(__half2* address, __half2 value) {
  #if defined(__gfx942__) || defined(__gfx950__) || defined(__GFX12__)
    typedef _Float16 Pair __attribute__((ext_vector_type(2)));
    return hipport::cast_bits<__half2>(__builtin_amdgcn_flat_atomic_fadd_v2f16((Pair*)address, hipport::cast_bits<Pair>(value)));
  #else
  #if defined(__gfx90a__) && defined(__AMDGCN_UNSAFE_FP_ATOMICS__)
    typedef _Float16 Pair __attribute__((ext_vector_type(2)));
    if (!hipport::lies_in_shared(address)) {
      const auto global = (__attribute__((address_space(1))) Pair*)address;
      return hipport::cast_bits<__half2>(__builtin_amdgcn_global_atomic_fadd_v2f16(global, hipport::cast_bits<Pair>(value)));
    }
  #endif
    return hipport::update_in_word(address, [=](__half2 old) { return __hadd2(old, value); });
  #endif
  }
needs: [small-atomic-helper]
provides: [atomicAdd]
examples:
  match:
    - |
      #include <cuda_fp16.h>
      __device__ void gather(__half* one, __half2* two) { atomicAdd(one, *one), atomicAdd(two, *two); }
  ignore: ["__device__ int count(int* n) { return atomicAdd(n, 1); }"]
---
id: bfloat16-atomic
kind: shim
summary: atomicAdd on bfloat16 types. Templates, so that a later HIP's own win.
reason: HIP has only an unsafeAtomicAdd for them.
into: cuda_bf16.h
code: |
  template <int = 0> HIPPORT_DEVICE __hip_bfloat16 atomicAdd(__hip_bfloat16* address, __hip_bfloat16 value) {
    return hipport::update_in_word(address, [=](__hip_bfloat16 old) { return __hadd(old, value); });
  }
  template <int = 0> HIPPORT_DEVICE __hip_bfloat162 atomicAdd(__hip_bfloat162* address, __hip_bfloat162 value) {
  #if (defined(__gfx942__) || defined(__gfx950__) || defined(__GFX12__)) && __clang_major__ >= 20
    typedef short Pair __attribute__((ext_vector_type(2)));
    const Pair old = __builtin_amdgcn_flat_atomic_fadd_v2bf16((Pair*)address, hipport::cast_bits<Pair>(value));
    return hipport::cast_bits<__hip_bfloat162>(old);
  #else
    return hipport::update_in_word(address, [=](__hip_bfloat162 old) { return __hadd2(old, value); });
  #endif
  }
needs: [small-atomic-helper]
provides: [atomicAdd]
examples:
  match:
    - |
      #include <cuda_bf16.h>
      __device__ void gather(nv_bfloat16* one, nv_bfloat162* two) { atomicAdd(one, *one), atomicAdd(two, *two); }
  ignore: ["__device__ int count(int* n) { return atomicAdd(n, 1); }"]
---
id: vector-atomic
kind: shim
summary: atomicAdd also takes a float2 or a float4, and adds each element on its own, as in CUDA.
reason: HIP lacks these overloads.
code: |
  template <int = 0> HIPPORT_DEVICE float2 atomicAdd(float2* address, float2 value) {
    return make_float2(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y));
  }
  template <int = 0> HIPPORT_DEVICE float4 atomicAdd(float4* address, float4 value) {
    return make_float4(atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y),
                       atomicAdd(&address->z, value.z), atomicAdd(&address->w, value.w));
  }
needs: [device-qualifier]
provides: [atomicAdd]
examples:
  match: ["__device__ void gather(float4* sum, float2* pair) { atomicAdd(sum, *sum), atomicAdd(pair, *pair); }"]
  ignore: ["__device__ int least(int* n) { return atomicMin(n, 1); }"]
