#if defined(__HIP_DEVICE_COMPILE__)
#define CUB_PTX_ARCH 800  // The GPU that the ROCm build stands in for.
#else
#define CUB_PTX_ARCH 0
#endif
#define CUB_IS_DEVICE_CODE (CUB_PTX_ARCH > 0)
#define CUB_IS_HOST_CODE (CUB_PTX_ARCH == 0)
#define CUB_INCLUDE_DEVICE_CODE CUB_IS_DEVICE_CODE
#define CUB_INCLUDE_HOST_CODE CUB_IS_HOST_CODE
#define CUB_RUNTIME_FUNCTION __host__
#define CUB_MAJOR_VERSION (CUB_VERSION / 100000)
#define CUB_MINOR_VERSION (CUB_VERSION / 100 % 1000)
#define CUB_SUBMINOR_VERSION (CUB_VERSION % 100)
#define CUB_PATCH_NUMBER 0
#define CUB_LOG_SMEM_BANKS(arch) 5
#define CUB_SMEM_BANKS(arch) 32
#define CUB_PTX_LOG_SMEM_BANKS 5
#define CUB_PTX_SMEM_BANKS 32
#if !defined(CUB_MAX_DEVICES)
#define CUB_MAX_DEVICES 128
#endif
#define CUB_ALIGN(bytes) __attribute__((aligned(bytes)))
#define CUB_CAT_(a, b) a##b
#define CUB_CAT(a, b) CUB_CAT_(a, b)
#define CUB_STATIC_ASSERT(condition, message) static_assert(condition, message)
#define CUB_DEPRECATED [[deprecated]]
#define CUB_PREVENT_MACRO_SUBSTITUTION
#define _CubLog(...) printf(__VA_ARGS__)

// What a project adds to CUB's namespace, such as a trait for a type of its own, must reach hipCUB.
#define CUB_NAMESPACE_BEGIN namespace hipcub {
#define CUB_NAMESPACE_END }
#if !defined(CUB_NS_QUALIFIER)
#define CUB_NS_QUALIFIER ::cub
#endif
#if !defined(CUB_NS_PREFIX)
#define CUB_NS_PREFIX
#define CUB_NS_POSTFIX
#endif
