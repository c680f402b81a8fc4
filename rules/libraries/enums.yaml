id: enum-from-number
kind: rewrite
summary: A number that is cast to an enum is turned into HIP's number for the same thing.
reason: >
  HIP numbers these enums differently: CUBLAS_OP_N is 0, and HIPBLAS_OP_N is 111. No number is valid
  in both, so the helper can leave a value that is HIP's already as it is.
typed: [ANY_NUMBER]
where:
  expected:
    [cublasOperation_t, cublasFillMode_t, cublasDiagType_t, cublasSideMode_t, cublasGemmAlgo_t, cublasComputeType_t,
     curandRngType, curandRngType_t, cusolverEigType_t, cusolverEigMode_t, cusolverEigRange_t, cusolverAlgMode_t,
     cusolverDeterministicMode_t]
replace: HIPPORT_$TYPE($VALUE)
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasOperation_t operation(bool transposed) { return (cublasOperation_t)transposed; }
      becomes: (cublasOperation_t)HIPPORT_cublasOperation_t(transposed)
      compilers: [hipcc]
    - code: |
        #include <cusolverDn.h>
        enum class Want { values, vectors };
        using Job = cusolverEigMode_t;
        static_assert(static_cast<Job>(Want::vectors) == CUSOLVER_EIG_MODE_VECTOR, "as in cuSOLVER");
      becomes: static_cast<Job>(HIPPORT_cusolverEigMode_t(Want::vectors))
      compilers: [hipcc]
  ignore:
    - 'cublasOperation_t operation(bool t) { return (cublasOperation_t)(t ? CUBLAS_OP_T : CUBLAS_OP_N); }'
    - cusparseOperation_t operation(int transposed) { return (cusparseOperation_t)transposed; }
---
id: enum-renumbering
kind: shim
summary: Defines a function from CUDA's numbers for an enum to HIP's.
reason: The function evaluates its argument once, and in C++ it gives a constant for a constant.
layer: c
code: |
  #if defined(__cplusplus)
  #define HIPPORT_RENUMBERING(name) static constexpr inline int name(int n)
  #else
  #define HIPPORT_RENUMBERING(name) static inline int name(int n)
  #endif
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasSideMode_t side(int right) { return cublasSideMode_t(right); }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublas-mode-numbers
kind: shim
summary: cuBLAS's numbers for operations, triangles, diagonals and sides, as hipBLAS's.
reason: The enum-from-number rule uses these.
layer: c
into: cublas_v2.h
needs: [enum-renumbering]
code: |
  HIPPORT_RENUMBERING(hipport_operation) { return n == 0 ? HIPBLAS_OP_N : n == 1 ? HIPBLAS_OP_T : n == 2 ? HIPBLAS_OP_C : n; }
  HIPPORT_RENUMBERING(hipport_fill_mode) {
    return n == 0 ? HIPBLAS_FILL_MODE_LOWER : n == 1 ? HIPBLAS_FILL_MODE_UPPER : n == 2 ? HIPBLAS_FILL_MODE_FULL : n;
  }
  HIPPORT_RENUMBERING(hipport_diagonal) { return n == 0 ? HIPBLAS_DIAG_NON_UNIT : n == 1 ? HIPBLAS_DIAG_UNIT : n; }
  HIPPORT_RENUMBERING(hipport_side) { return n == 0 ? HIPBLAS_SIDE_LEFT : n == 1 ? HIPBLAS_SIDE_RIGHT : n; }
  #define HIPPORT_cublasOperation_t(...) hipport_operation((int)(__VA_ARGS__))
  #define HIPPORT_cublasFillMode_t(...) hipport_fill_mode((int)(__VA_ARGS__))
  #define HIPPORT_cublasDiagType_t(...) hipport_diagonal((int)(__VA_ARGS__))
  #define HIPPORT_cublasSideMode_t(...) hipport_side((int)(__VA_ARGS__))
provides: [HIPPORT_cublasOperation_t, HIPPORT_cublasFillMode_t, HIPPORT_cublasDiagType_t, HIPPORT_cublasSideMode_t]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        static_assert((cublasFillMode_t)0 == CUBLAS_FILL_MODE_LOWER, "as in cuBLAS");
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: cublas-gemm-numbers
kind: shim
summary: cuBLAS's numbers for algorithms and compute types, as hipBLAS's.
reason: The enum-from-number rule uses these. hipBLAS has only the default algorithm.
layer: c
into: cublas_v2.h
needs: [enum-renumbering]
code: |
  HIPPORT_RENUMBERING(hipport_gemm_algorithm) { return (void)n, HIPBLAS_GEMM_DEFAULT; }
  HIPPORT_RENUMBERING(hipport_compute_type) {
    return n == 64 ? HIPBLAS_COMPUTE_16F : n == 65 ? HIPBLAS_COMPUTE_16F_PEDANTIC
         : n == 68 ? HIPBLAS_COMPUTE_32F : n == 69 ? HIPBLAS_COMPUTE_32F_PEDANTIC
         : n == 70 ? HIPBLAS_COMPUTE_64F : n == 71 ? HIPBLAS_COMPUTE_64F_PEDANTIC
         : n == 72 ? HIPBLAS_COMPUTE_32I : n == 73 ? HIPBLAS_COMPUTE_32I_PEDANTIC
         : n == 74 ? HIPBLAS_COMPUTE_32F_FAST_16F : n == 75 ? HIPBLAS_COMPUTE_32F_FAST_16BF
         : n == 77 ? HIPBLAS_COMPUTE_32F_FAST_TF32 : n;
  }
  #define HIPPORT_cublasGemmAlgo_t(...) hipport_gemm_algorithm((int)(__VA_ARGS__))
  #define HIPPORT_cublasComputeType_t(...) hipport_compute_type((int)(__VA_ARGS__))
provides: [HIPPORT_cublasGemmAlgo_t, HIPPORT_cublasComputeType_t]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasGemmAlgo_t tuned(const int* best) { return static_cast<cublasGemmAlgo_t>(best[0]); }
      compilers: [hipcc]
  ignore: ["#include <cublas_v2.h>"]
---
id: curand-numbers
kind: shim
summary: cuRAND's numbers for generators, as hipRAND's.
reason: The enum-from-number rule uses these.
layer: c
into: curand.h
needs: [enum-renumbering]
code: |
  HIPPORT_RENUMBERING(hipport_generator) {
    return n == 100 ? HIPRAND_RNG_PSEUDO_DEFAULT : n == 101 ? HIPRAND_RNG_PSEUDO_XORWOW
         : n == 121 ? HIPRAND_RNG_PSEUDO_MRG32K3A : n == 141 ? HIPRAND_RNG_PSEUDO_MTGP32
         : n == 142 ? HIPRAND_RNG_PSEUDO_MT19937 : n == 161 ? HIPRAND_RNG_PSEUDO_PHILOX4_32_10
         : n >= 200 && n <= 204 ? HIPRAND_RNG_QUASI_DEFAULT + (n - 200) : n;
  }
  #define HIPPORT_curandRngType(...) hipport_generator((int)(__VA_ARGS__))
  #define HIPPORT_curandRngType_t HIPPORT_curandRngType
provides: [HIPPORT_curandRngType, HIPPORT_curandRngType_t]
examples:
  match:
    - code: |
        #include <curand.h>
        curandRngType_t chosen(const char* option) { return (curandRngType_t)atoi(option); }
      compilers: [hipcc]
  ignore: ["#include <curand.h>"]
---
id: cusolver-numbers
kind: shim
summary: cuSOLVER's numbers for its modes, as hipSOLVER's.
reason: The enum-from-number rule uses these.
layer: c
into: cusolverDn.h
needs: [enum-renumbering]
code: |
  HIPPORT_RENUMBERING(hipport_eig_type) { return n >= 1 && n <= 3 ? HIPSOLVER_EIG_TYPE_1 + (n - 1) : n; }
  HIPPORT_RENUMBERING(hipport_eig_mode) { return n == 0 ? HIPSOLVER_EIG_MODE_NOVECTOR : n == 1 ? HIPSOLVER_EIG_MODE_VECTOR : n; }
  HIPPORT_RENUMBERING(hipport_eig_range) {
    return n == 1001 ? HIPSOLVER_EIG_RANGE_ALL : n == 1002 ? HIPSOLVER_EIG_RANGE_I : n == 1003 ? HIPSOLVER_EIG_RANGE_V : n;
  }
  HIPPORT_RENUMBERING(hipport_solver_algorithm) { return n == 0 ? HIPSOLVER_ALG_0 : n == 1 ? HIPSOLVER_ALG_1 : n; }
  HIPPORT_RENUMBERING(hipport_determinism) {
    return n == 1 ? HIPSOLVER_DETERMINISTIC_RESULTS : n == 2 ? HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS : n;
  }
  #define HIPPORT_cusolverEigType_t(...) hipport_eig_type((int)(__VA_ARGS__))
  #define HIPPORT_cusolverEigMode_t(...) hipport_eig_mode((int)(__VA_ARGS__))
  #define HIPPORT_cusolverEigRange_t(...) hipport_eig_range((int)(__VA_ARGS__))
  #define HIPPORT_cusolverAlgMode_t(...) hipport_solver_algorithm((int)(__VA_ARGS__))
  #define HIPPORT_cusolverDeterministicMode_t(...) hipport_determinism((int)(__VA_ARGS__))
provides:
  [HIPPORT_cusolverEigType_t, HIPPORT_cusolverEigMode_t, HIPPORT_cusolverEigRange_t, HIPPORT_cusolverAlgMode_t,
   HIPPORT_cusolverDeterministicMode_t]
examples:
  match:
    - code: |
        #include <cusolverDn.h>
        cusolverEigType_t problem(int kind) { return (cusolverEigType_t)kind; }
      compilers: [hipcc]
  ignore: ["#include <cusolverDn.h>"]
---
id: number-as-enum
kind: lint
summary: A number is cast to an enum whose numbers mean other things in HIP.
reason: >
  CUDA's numbers and HIP's overlap in these enums, so a number does not show whose it is, and cannot be
  translated. A status is reported only for a literal, since one in a variable has come from the library.
severity: warning
names:
  [cudaDeviceAttr, cudaDeviceP2PAttr, cudaSurfaceBoundaryMode, cudaError, cudaError_t, CUdevice_attribute,
   CUdevice_attribute_enum, CUmemorytype, CUmemorytype_enum, CUgraphNodeType, CUgraphNodeType_enum, cublasMath_t,
   cublasStatus_t, cublasLtMatrixLayoutAttribute_t, cublasLtMatmulDescAttributes_t, cusolverStatus_t]
name-pattern: (?:CUjit_option|CUdevice_P2PAttribute)(?:_enum)?|cudaJitOption
where:
  expected: [ANY_NUMBER]
  constructed: |
    cudaError(?:_t)? \( (?: 18 | 20 ) \)
    | cublasStatus_t \( (?: [37] | 1\d ) \)
    | cusolverStatus_t \( (?: [4-9] | \d\d ) \)
    | CUmemorytype\w* \( (?! [012] \) )
    | CUgraphNodeType\w* \( (?! (?: \d | 1[01] ) \) )
    | (?: CUjit_option\w* | cudaJitOption ) \( (?! (?: 1?\d | 2[0-4] ) \) )
    | cublasMath_t \( (?! [023] \) )
    | cudaSurfaceBoundaryMode \( (?! 0 \) )
    | (?: cudaDevice | CUdevice | cublasLt ) \w* \(
message: "A number is cast to `$NAME`, whose values HIP numbers differently"
help: Use the enumerator's name, or choose it from the number with a `switch`. That is the same to nvcc.
examples:
  match:
    - void ask(int* value) { cudaDeviceGetAttribute(value, (cudaDeviceAttr)16, 0); }
    - |
      typedef cudaDeviceAttr Attribute;
      void ask_all(int* values) { for (int n = 1; n < 9; ++n) cudaDeviceGetAttribute(values + n, Attribute(n), 0); }
  ignore:
    - const char* describe(int status) { return cudaGetErrorString((cudaError_t)status); }
    - cudaMemcpyKind direction(int n) { return (cudaMemcpyKind)n; }
    - cudaDeviceAttr same(cudaDeviceAttr attribute) { return static_cast<cudaDeviceAttr>(attribute); }
---
id: enumerator-as-number
kind: lint
summary: An enumerator that has another value in HIP is used as an index, or compared with a number.
reason: CUBLAS_OP_T is 1 and HIPBLAS_OP_T is 112, so such code reads outside its table or takes the wrong branch.
severity: warning
names: [cudaBoundaryModeClamp, cudaBoundaryModeTrap]
name-pattern: |
  CUBLAS_(?: OP | FILL_MODE | DIAG | SIDE | GEMM | COMPUTE | TENSOR_OP | MATH
           | STATUS(?! _SUCCESS | _NOT_INITIALIZED | _ARCH_MISMATCH ) )_\w+
  | CUBLASLT_(?: MATRIX_LAYOUT | MATMUL_DESC )_\w+
  | CURAND_RNG_(?: PSEUDO | QUASI )_\w+
  | CUSOLVER_(?: EIG | ALG | DETERMINISTIC | ALLOW | STATUS(?! _SUCCESS | _NOT_INITIALIZED | _ALLOC_FAILED | _INVALID_VALUE ) )_\w+
  | CU_DEVICE_(?:P2P_)?ATTRIBUTE_\w+ | CU_MEMORYTYPE_(?: ARRAY | UNIFIED )
  | CU_GRAPH_NODE_TYPE_(?: BATCH_MEM_OP | FABRIC_CPY_BATCH )
  | CU_JIT_(?: POSITION_INDEPENDENT_CODE | MIN_CTA_PER_SM | MAX_THREADS_PER_BLOCK | OVERRIDE_DIRECTIVE_VALUES )
  | cudaJit(?: PositionIndependentCode | MinCtaPerSm | MaxThreadsPerBlock | OverrideDirectiveValues )
  | cudaDev(?:P2P)?Attr[A-Z]\w+ | cudaErrorInvalid(?: Texture | ChannelDescriptor )
where:
  expected: [ANY_NUMBER]
message: "`$NAME` is used as a number, and has another value in HIP"
help: Compare enumerators by name, and replace a table that they index with a `switch`.
examples:
  match:
    - code: char letter(const char* letters) { return letters[CUBLAS_OP_T]; }
      compilers: []
    - code: static_assert(CUBLAS_FILL_MODE_UPPER == 1, "stored in files");
      compilers: []
  ignore:
    - bool agrees() { return mode_of(1) == CUBLAS_FILL_MODE_UPPER && count(0, CUBLAS_OP_T) == 2 && rank(CUBLAS_OP_T) > 1; }
    - bool is_transposed(cublasOperation_t* ops) { return ops[0] == CUBLAS_OP_T; }
    - static_assert(CUBLAS_STATUS_SUCCESS == 0, "tested as a truth value");
---
id: enum-compared-with-number
kind: lint
summary: A value of an enum that HIP numbers differently is compared or combined with a number, or tested for truth.
reason: No operation, triangle, diagonal or side is 0 or 1 in hipBLAS, so such a test always has the same answer.
severity: warning
typed:
  [cublasOperation_t, cublasFillMode_t, cublasDiagType_t, cublasSideMode_t, cublasGemmAlgo_t, cublasComputeType_t,
   curandRngType, curandRngType_t, cusolverEigType_t, cusolverEigMode_t, cusolverEigRange_t, cusolverAlgMode_t,
   cusolverDeterministicMode_t, cudaDeviceAttr, CUdevice_attribute]
used-as:
  - $VALUE = $NUMBER
  - $VALUE == $NUMBER
  - $VALUE != $NUMBER
  - $VALUE < $NUMBER
  - $VALUE <= $NUMBER
  - $VALUE > $NUMBER
  - $VALUE >= $NUMBER
  - $VALUE ^ $NUMBER
  - $VALUE * $NUMBER
  - $VALUE & $NUMBER
  - "$VALUE ? $_ : $_"
  - "switch ($VALUE) { case $NUMBER: $$$ }"
parts: [$VALUE]
where:
  $NUMBER: -?\d.*
message: "`$NAME` is treated as a number, and its values are others in HIP"
help: Compare it with an enumerator, as in `op == CUBLAS_OP_N`. That is the same to nvcc.
examples:
  match:
    - code: 'int rows(cublasOperation_t op, int m, int k) { return op == 0 ? m : k; }'
      compilers: []
    - code: 'int rows(cublasOperation_t op, int m, int k) { return op ? k : m; }'
      compilers: []
  ignore:
    - 'int rows(cublasOperation_t op, int m, int k) { return op == CUBLAS_OP_N ? m : k; }'
    - 'int rows(cublasOperation_t op, int m, int k) { return CUBLAS_OP_N == op ? m : k; }'
---
id: status-compared-with-number
kind: lint
summary: A status of cuBLAS or cuSOLVER is compared with a number other than that of success.
reason: ROCm's libraries have the same errors in another order.
severity: warning
typed: [cublasStatus_t, cublasStatus, cusolverStatus_t]
used-as: [$VALUE == $NUMBER, $VALUE != $NUMBER, $NUMBER == $VALUE, $NUMBER != $VALUE]
parts: [$VALUE]
where:
  $NUMBER: '[3-9] | \d\d+'
message: "`$NAME` is compared with a number that means another error in HIP"
help: Compare it with an enumerator, such as `CUBLAS_STATUS_NOT_SUPPORTED`. That is the same to nvcc.
examples:
  match:
    - code: bool is_unsupported(cublasStatus_t status) { return status == 15; }
      compilers: []
  ignore: ["bool failed(cublasStatus_t status) { return status != 0; }"]
---
id: enum-as-number
kind: lint
summary: A value of an enum that HIP numbers differently is an index, a condition, or cast to cuSPARSE's enum.
reason: hipBLAS counts operations from 111, while hipSPARSE counts them from 0 as both CUDA libraries do.
severity: warning
typed:
  [cublasOperation_t, cublasFillMode_t, cublasDiagType_t, cublasSideMode_t, cublasComputeType_t, cusolverEigType_t,
   cusolverEigMode_t, cusolverAlgMode_t]
used-as:
  - $_[$VALUE]
  - $_[($$$)$VALUE]
  - $_[static_cast<$$$>($VALUE)]
  - if ($VALUE)
  - while ($VALUE)
  - $VALUE && $_
  - $VALUE || $_
  - "!$VALUE"
  - $NUMBER == $VALUE
  - $NUMBER != $VALUE
  - $NUMBER - $VALUE
  - $NUMBER * $VALUE
  - ($OTHER)$VALUE
  - static_cast<$OTHER>($VALUE)
parts: [$VALUE]
where:
  $NUMBER: \d+
  $OTHER: cusparse\w+_t
message: "`$NAME` is used as a number, and its values are others in HIP"
help: Compare it with an enumerator, or choose with a `switch`. That is the same to nvcc.
examples:
  match:
    - code: char letter(cublasOperation_t op) { return "NTC"[op]; }
      compilers: []
    - code: void swap_if(cublasOperation_t op, int* m) { if (op) *m = 0; }
      compilers: []
  ignore:
    - void swap_if(cublasOperation_t op, int* m) { if (op != CUBLAS_OP_N) *m = 0; }
    - void show(cublasOperation_t op) { printf("%d", (int)op); }
---
id: irregular-enum-types
kind: alias
summary: Enums whose HIP names do not follow from their own.
reason: The name that is nearest to CUpointer_attribute, hipPointerAttribute_t, is a struct.
names:
  CUpointer_attribute: hipPointer_attribute
  CUpointer_attribute_enum: hipPointer_attribute
  libraryPropertyType: hipLibraryPropertyType
  libraryPropertyType_t: hipLibraryPropertyType
examples:
  match:
    - |
      #include <cuda.h>
      CUpointer_attribute wanted = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  ignore: ["#include <cuda.h>"]
---
id: status-switch
kind: shim
summary: A switch over all of a library's statuses gives no warning.
reason: >
  Each vendor has statuses that the other lacks, so such a switch both omits members of HIP's enum and has cases outside
  it. That would stop a build with -Wall -Werror. The rule goes by statuses that programs name only in such a switch.
layer: c
code: |
  #pragma GCC diagnostic ignored "-Wswitch"
  #pragma GCC diagnostic ignored "-Wswitch-enum"
provides:
  [hipErrorMissingConfiguration, hipErrorMapFailed, HIPBLAS_STATUS_MAPPING_ERROR, HIPBLAS_STATUS_ARCH_MISMATCH,
   HIPFFT_SETUP_FAILED, HIPRAND_STATUS_PREEXISTING_FAILURE, HIPSOLVER_STATUS_ARCH_MISMATCH, HIPSPARSE_STATUS_ARCH_MISMATCH,
   HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE]
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        const char* name_of(cublasStatus_t status) {
          switch (status) {
            case CUBLAS_STATUS_MAPPING_ERROR: return "mapping";
            case CUBLAS_STATUS_LICENSE_ERROR: return "license";
            default: return "other";
          }
        }
      compilers: [hipcc]
  ignore: ["bool failed(cudaError_t status) { return status != cudaSuccess; }"]
