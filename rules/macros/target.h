#if __has_include(<hip/std/version>) && __has_include_next(<nv/target>)
// libhipcxx's headers need its own. That answers for sm_65, and would drop a branch for sm_70 or sm_80 unseen.
#include_next <nv/target>
#undef NV_PROVIDES_SM_70
#undef NV_PROVIDES_SM_72
#undef NV_PROVIDES_SM_75
#undef NV_PROVIDES_SM_80
#undef NV_IS_EXACTLY_SM_80
#define NV_PROVIDES_SM_70 NV_IS_DEVICE
#define NV_PROVIDES_SM_72 NV_IS_DEVICE
#define NV_PROVIDES_SM_75 NV_IS_DEVICE
#define NV_PROVIDES_SM_80 NV_IS_DEVICE
#define NV_IS_EXACTLY_SM_80 NV_IS_DEVICE
#else
// rocThrust has macros of these names. Reading them now keeps them from coming back later.
#if defined(__cplusplus) && __has_include(<thrust/system/hip/detail/nv/target.h>)
#include <thrust/system/hip/detail/nv/target.h>
#undef NV_ANY_TARGET
#undef NV_IF_TARGET
#undef NV_IS_DEVICE
#undef NV_IS_HOST
#endif

#if defined(__HIP_DEVICE_COMPILE__)
#define NV_IS_DEVICE 1
#define NV_IS_HOST 0
#else
#define NV_IS_DEVICE 0
#define NV_IS_HOST 1
#endif
#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0
#define NV_PROVIDES_SM_35 NV_IS_DEVICE
#define NV_PROVIDES_SM_37 NV_IS_DEVICE
#define NV_PROVIDES_SM_50 NV_IS_DEVICE
#define NV_PROVIDES_SM_52 NV_IS_DEVICE
#define NV_PROVIDES_SM_53 NV_IS_DEVICE
#define NV_PROVIDES_SM_60 NV_IS_DEVICE
#define NV_PROVIDES_SM_61 NV_IS_DEVICE
#define NV_PROVIDES_SM_62 NV_IS_DEVICE
#define NV_PROVIDES_SM_70 NV_IS_DEVICE
#define NV_PROVIDES_SM_72 NV_IS_DEVICE
#define NV_PROVIDES_SM_75 NV_IS_DEVICE
#define NV_PROVIDES_SM_80 NV_IS_DEVICE
#define NV_PROVIDES_SM_86 0
#define NV_PROVIDES_SM_87 0
#define NV_PROVIDES_SM_88 0
#define NV_PROVIDES_SM_89 0
#define NV_PROVIDES_SM_90 0
#define NV_PROVIDES_SM_100 0
#define NV_PROVIDES_SM_101 0
#define NV_PROVIDES_SM_103 0
#define NV_PROVIDES_SM_107 0
#define NV_PROVIDES_SM_110 0
#define NV_PROVIDES_SM_120 0
#define NV_PROVIDES_SM_121 0
#define NV_IS_EXACTLY_SM_35 0
#define NV_IS_EXACTLY_SM_37 0
#define NV_IS_EXACTLY_SM_50 0
#define NV_IS_EXACTLY_SM_52 0
#define NV_IS_EXACTLY_SM_53 0
#define NV_IS_EXACTLY_SM_60 0
#define NV_IS_EXACTLY_SM_61 0
#define NV_IS_EXACTLY_SM_62 0
#define NV_IS_EXACTLY_SM_70 0
#define NV_IS_EXACTLY_SM_72 0
#define NV_IS_EXACTLY_SM_75 0
#define NV_IS_EXACTLY_SM_80 NV_IS_DEVICE
#define NV_IS_EXACTLY_SM_86 0
#define NV_IS_EXACTLY_SM_87 0
#define NV_IS_EXACTLY_SM_88 0
#define NV_IS_EXACTLY_SM_89 0
#define NV_IS_EXACTLY_SM_90 0
#define NV_IS_EXACTLY_SM_100 0
#define NV_IS_EXACTLY_SM_101 0
#define NV_IS_EXACTLY_SM_103 0
#define NV_IS_EXACTLY_SM_107 0
#define NV_IS_EXACTLY_SM_110 0
#define NV_IS_EXACTLY_SM_120 0
#define NV_IS_EXACTLY_SM_121 0
#define NV_HAS_FEATURE_SM_90a 0
#define NV_HAS_FEATURE_SM_100a 0
#define NV_HAS_FEATURE_SM_101a 0

// A branch may stand in parentheses, or bare.
#define HIPPORT_NV_OPEN(...) HIPPORT_NV_OPEN __VA_ARGS__
#define HIPPORT_NV_GONE_HIPPORT_NV_OPEN
#define HIPPORT_NV_PASTE(...) HIPPORT_NV_GONE_##__VA_ARGS__
#define HIPPORT_NV_BARE(...) HIPPORT_NV_PASTE(__VA_ARGS__)
#define HIPPORT_NV_BLOCK(...) { HIPPORT_NV_BARE(HIPPORT_NV_OPEN __VA_ARGS__) }

#define HIPPORT_NV_1(branch, ...) HIPPORT_NV_BLOCK(branch)
#define HIPPORT_NV_0(branch, other, ...) HIPPORT_NV_BLOCK(other)
#define HIPPORT_NV_CHOOSE(holds, ...) HIPPORT_NV_##holds(__VA_ARGS__)
#define NV_IF_TARGET(test, ...) HIPPORT_NV_CHOOSE(test, __VA_ARGS__, (), ())
#define NV_IF_ELSE_TARGET NV_IF_TARGET

// The first branch whose test holds, of up to eight. A macro cannot call itself, so each has its own.
#define HIPPORT_NV_TAKE_1(next) HIPPORT_NV_FOUND
#define HIPPORT_NV_TAKE_0(next) next
#define HIPPORT_NV_TAKE(holds, next) HIPPORT_NV_TAKE_##holds(next)
#define HIPPORT_NV_FOUND(branch, ...) HIPPORT_NV_BLOCK(branch)
#define HIPPORT_NV_AFTER0(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER1)(__VA_ARGS__)
#define HIPPORT_NV_AFTER1(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER2)(__VA_ARGS__)
#define HIPPORT_NV_AFTER2(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER3)(__VA_ARGS__)
#define HIPPORT_NV_AFTER3(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER4)(__VA_ARGS__)
#define HIPPORT_NV_AFTER4(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER5)(__VA_ARGS__)
#define HIPPORT_NV_AFTER5(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER6)(__VA_ARGS__)
#define HIPPORT_NV_AFTER6(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER7)(__VA_ARGS__)
#define HIPPORT_NV_AFTER7(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER8)(__VA_ARGS__)
#define HIPPORT_NV_AFTER8(skipped, test, ...) HIPPORT_NV_TAKE(test, HIPPORT_NV_AFTER9)(__VA_ARGS__)
#define NV_DISPATCH_TARGET(...) HIPPORT_NV_AFTER0((), __VA_ARGS__, 1, (), ())
#endif
