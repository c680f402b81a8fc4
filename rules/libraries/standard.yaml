id: checked-access
kind: shim
summary: The standard library's checked accessors work in device code, where a failure traps.
reason: >
  With --expt-relaxed-constexpr, nvcc lets device code call array::at and optional::value. clang refuses them,
  since libstdc++ throws from a function for the host alone.
before-hip: true
code: |
  #if defined(__GLIBCXX__)
  namespace std {
  template <class... Args> [[noreturn]] __device__ void __throw_out_of_range_fmt(const char*, Args...) { __builtin_trap(); }
  template <int = 0> [[noreturn]] __device__ void __throw_bad_optional_access() { __builtin_trap(); }
  template <class Why> [[noreturn]] __device__ void __throw_bad_variant_access(Why) { __builtin_trap(); }
  }  // namespace std
  #endif
provides: [at, optional, variant]
device-code: true
examples:
  match:
    - code: |
        #include <array>
        #include <optional>
        __global__ void pick(std::array<float, 4> a, std::optional<int> i, float* out) { *out = a.at(i.value()); }
        float pick_here(const std::array<float, 4>& a, std::optional<int> i) { return a.at(i.value()); }
      compilers: [hipcc]
  ignore: ["float pick(const std::array<float, 4>& a, int i) { return a.at(i); }"]
