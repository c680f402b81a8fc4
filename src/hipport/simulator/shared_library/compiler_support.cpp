// What hipcc's code calls, and the older libgcc or libomp of the system that links it may lack.
#include <cmath>
#include <cstdint>
#include <cstring>

extern "C" {

__bf16 __truncsfbf2(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  const uint16_t rounded = std::isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  return __builtin_bit_cast(__bf16, rounded);
}

// Through a float that is rounded to odd, so that rounding twice does no harm.
__bf16 __truncdfbf2(double value) {
  const float nearest = value;
  uint32_t bits = __builtin_bit_cast(uint32_t, nearest);
  if (nearest != value && !std::isnan(value)) bits = (bits - (std::fabs(nearest) > std::fabs(value))) | 1;
  return __truncsfbf2(__builtin_bit_cast(float, bits));
}

// It does nothing in the versions of libomp that have it.
void __kmpc_dispatch_deinit(void*, int32_t) {}
}
