id: library-qualifiers
kind: vocabulary
summary: The qualifier macros of common libraries mark device code.
reason: Their headers lie outside the project, so hipport cannot read what the macros stand for.
qualifier-macros:
  C10_DEVICE: __device__
  C10_HOST: __host__
  C10_HOST_DEVICE: __host__ __device__
  CUTE_DEVICE: __device__ inline
  CUTE_HOST_DEVICE: __host__ __device__ inline
  CUTLASS_DEVICE: __device__ inline
  CUTLASS_HOST_DEVICE: __host__ __device__ inline
  EIGEN_DEVICE_FUNC: __host__ __device__
  GPU_LAMBDA: __host__ __device__
  KOKKOS_FORCEINLINE_FUNCTION: __host__ __device__ inline
  KOKKOS_FUNCTION: __host__ __device__
  KOKKOS_INLINE_FUNCTION: __host__ __device__ inline
  RAJA_DEVICE: __device__
  RAJA_HOST_DEVICE: __host__ __device__
  _CCCL_DEVICE: __device__
  _CCCL_HOST_DEVICE: __host__ __device__
examples:
  match:
    - code: |
        struct Cell { KOKKOS_FUNCTION float area() const; };
        float Cell::area() const { return 1; }
      becomes: float KOKKOS_FUNCTION Cell::area() const
      compilers: []
  ignore:
    - |
      #define KOKKOS_FUNCTION
      struct Cell { KOKKOS_FUNCTION float area() const; };
      float Cell::area() const { return 1; }
