// The intrinsics through which lanes see each other. An i1 argument has only its low bit defined.
#include "report.h"
#include "wave.h"

namespace sim {
namespace {

// Afterwards `exec_mask` and `operands` describe the lanes that came here together.
template <class T>
void exchange(T value) {
  if (current_lane->site->flags & Site::kOffersAgain) return;
  u64 bits = 0;
  memcpy(&bits, &value, sizeof value);
  current_wave->offers[current_lane->index] = bits;
  converge();
}

bool is_active(int lane) { return u32(lane) < 64 && (exec_mask >> lane & 1); }

template <class T>
T operand(int lane, T if_inactive) {
  if (is_active(lane)) memcpy(&if_inactive, &operands[lane], sizeof(T));
  return if_inactive;
}

// What a GPU would give is whatever an earlier instruction left in a register.
template <class T>
T stale() {
  T value;
  memset(&value, 0xAB, sizeof value);
  return value;
}

u64 ballot(bool predicate) {
  exchange(predicate);
  // The lanes of a step run in order, so the first one counts for all.
  static thread_local u64 votes;
  if (int(current_lane->index) == __builtin_ctzll(exec_mask)) {
    votes = 0;
    for (int lane = 0; lane < __sim_wave_size; lane++) votes |= operands[lane] << lane & u64(1) << lane;
    votes &= exec_mask;
  }
  return votes;
}

template <class T>
T read_first_lane(T value) {
  exchange(value);
  return operand(__builtin_ctzll(exec_mask), value);
}

// Libraries read inactive lanes and discard the value, so only the user's own reads are reported.
__attribute__((noinline, cold)) void report_inactive(int lane, const char* outcome) {
  const char* kind = "inactive-lane";
  if (current_lane->site->flags & Site::kDirectShuffle && !has_warned_here(kind))
    warn(kind, format("lane %u shuffles from lane %d, which does not take part; it gets %s", current_lane->index, lane,
                      outcome));
}

inline void expect_active(int lane, const char* outcome) {
  if (!is_active(lane)) report_inactive(lane, outcome);
}

template <class T>
T read_lane(T value, u32 lane) {
  exchange(value);
  expect_active(lane % __sim_wave_size, "no value");
  return operand(lane % __sim_wave_size, stale<T>());
}

u32 shuffled_from(int lane) {
  expect_active(lane, "0");
  return operand<u32>(lane, 0);
}

int quad_permutation(int lane, u32 pattern) { return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3); }

[[noreturn]] __attribute__((noinline)) void refuse_dpp(u32 control) {
  not_modelled(format("the DPP control %#x", control));
}

// The lane that a data-parallel primitive reads; negative if there is none.
__attribute__((always_inline)) int dpp_source(int lane, u32 control) {
  const int row = lane & ~15, column = lane & 15, amount = control & 15;
  if (control < 0x100) return quad_permutation(lane, control);
  switch (control & ~15u) {
    case 0x100: return column + amount < 16 ? lane + amount : -1;  // row_shl
    case 0x110: return column >= amount ? lane - amount : -1;      // row_shr
    case 0x120: return row | ((column - amount) & 15);             // row_ror
    case 0x150: return row | amount;                               // row_share
    case 0x160: return row | (column ^ amount);                    // row_xmask
  }
  switch (control) {
    case 0x130: return lane + 1;                                        // wave_shl
    case 0x134: return (lane + 1) % __sim_wave_size;                    // wave_rol
    case 0x138: return lane - 1;                                        // wave_shr
    case 0x13c: return (lane + __sim_wave_size - 1) % __sim_wave_size;  // wave_ror
    case 0x140: return lane ^ 15;                                       // row_mirror
    case 0x141: return lane ^ 7;                                        // row_half_mirror
    case 0x142: return row - 1;                                         // row_bcast15
    case 0x143: return lane >= 32 ? 31 : -1;                            // row_bcast31
  }
  refuse_dpp(control);
}

template <class T>
T update_dpp(T old, T value, u32 control, u32 rows, u32 banks, u32 zero_if_absent) {
  exchange(value);
  const u32 lane = current_lane->index;
  if (!(rows >> (lane / 16) & 1) || !(banks >> (lane / 4 % 4) & 1)) return old;
  const int source = dpp_source(lane, control);
  // No shuffle keeps what a shift of the wavefront brings in from outside the warp.
  if (zero_if_absent & 1 && source >= 0 && u32(source) / 32 == lane / 32) expect_active(source, "0");
  return operand(source, zero_if_absent & 1 ? T() : old);
}

// ds_swizzle's rotation of each 32 lanes. The bits of the lane's number that are in the mask stay.
u32 rotated(int lane, u32 pattern) {
  const int mask = pattern & 31, amount = pattern >> 5 & 31;
  const int turned = (lane & 31) + (pattern & 0x400 ? -amount : amount);
  const int source = (lane & (32 | mask)) | (turned & 31 & ~mask);
  // No shuffle keeps what wraps round.
  return turned < 0 || turned > 31 ? operand<u32>(source, 0) : shuffled_from(source);
}

u32 permute_rows(u32 old, u32 value, u64 selectors, int row_flip, u32 fetch_inactive, u32 zero_if_absent) {
  exchange(value);
  const int lane = current_lane->index;
  const int source = ((lane & ~15) ^ row_flip) | (selectors >> 4 * (lane & 15) & 15);
  if (zero_if_absent & ~fetch_inactive & 1) expect_active(source, "0");
  return operand(source, fetch_inactive & 1 ? stale<u32>() : zero_if_absent & 1 ? 0 : old);
}

u64 lanes_below() { return (u64(1) << current_lane->index) - 1; }

}  // namespace
}  // namespace sim

#define SIM_TYPED_INTRINSICS(suffix, T)                                                     \
  T __sim_readfirstlane##suffix(T value) { return read_first_lane(value); }                 \
  T __sim_readlane##suffix(T value, u32 lane) { return read_lane(value, lane); }            \
  T __sim_update_dpp##suffix(T old, T value, u32 control, u32 rows, u32 banks, u32 bound) { \
    return update_dpp(old, value, control, rows, banks, bound);                             \
  }                                                                                         \
  T __sim_mov_dpp##suffix(T value, u32 control, u32 rows, u32 banks, u32 bound) {           \
    return update_dpp(stale<T>(), value, control, rows, banks, bound);                      \
  }

#pragma clang attribute push(SIM_WAITS, apply_to = function)
extern "C" {
using namespace sim;

SIM_TYPED_INTRINSICS(_i16, uint16_t)
SIM_TYPED_INTRINSICS(_i32, u32)
SIM_TYPED_INTRINSICS(_i64, u64)
SIM_TYPED_INTRINSICS(_f16, _Float16)
SIM_TYPED_INTRINSICS(_f32, float)
SIM_TYPED_INTRINSICS(_f64, double)
SIM_TYPED_INTRINSICS(_p0, void*)
SIM_TYPED_INTRINSICS(_p1, void*)
SIM_TYPED_INTRINSICS(_p3, void*)

u32 __sim_mbcnt_lo(u32 mask, u32 base) { return base + __builtin_popcount(mask & u32(lanes_below())); }
u32 __sim_mbcnt_hi(u32 mask, u32 base) { return base + __builtin_popcount(mask & u32(lanes_below() >> 32)); }
u64 __sim_ballot_i64(u32 predicate) { return ballot(predicate & 1); }
u32 __sim_ballot_i32(u32 predicate) { return ballot(predicate & 1); }
u64 __sim_read_exec_i64() { return ballot(true); }
u32 __sim_read_exec_lo_i32() { return ballot(true); }
u32 __sim_read_exec_hi_i32() { return ballot(true) >> 32; }

u64 __sim_icmp_i64_i32(u32 a, u32 b, u32 comparison) {
  const int x = a, y = b;
  // In the order of LLVM's predicates, which start at 32.
  const bool results[] = {a == b, a != b, a > b, a >= b, a<b, a <= b, x> y, x >= y, x < y, x <= y};
  return ballot(results[comparison - 32]);
}
u32 __sim_icmp_i32_i32(u32 a, u32 b, u32 comparison) { return __sim_icmp_i64_i32(a, b, comparison); }

u32 __sim_ds_bpermute(u32 address, u32 value) {
  exchange(value);
  return shuffled_from(address / 4 & (__sim_wave_size - 1));
}

// Each lane pushes its value. Where several push to one lane, the highest wins.
u32 __sim_ds_permute(u32 address, u32 value) {
  exchange(u64(address / 4 % __sim_wave_size) << 32 | value);
  for (int lane = __sim_wave_size; lane-- > 0;)
    if (is_active(lane) && operands[lane] >> 32 == current_lane->index) return operands[lane];
  return 0;
}

u32 __sim_ds_swizzle(u32 value, u32 pattern) {
  if (pattern >= 0xe000) not_modelled("the FFT mode of ds_swizzle");
  exchange(value);
  const u32 lane = current_lane->index;
  if (pattern >= 0xc000) return rotated(lane, pattern);
  if (pattern & 0x8000) return shuffled_from(quad_permutation(lane, pattern));
  return shuffled_from((lane & 32) | (((lane & pattern & 31) | (pattern >> 5 & 31)) ^ (pattern >> 10 & 31)));
}

u32 __sim_permlane16_i32(u32 old, u32 value, u32 low, u32 high, u32 fetch_inactive, u32 bound) {
  return permute_rows(old, value, u64(high) << 32 | low, 0, fetch_inactive, bound);
}
u32 __sim_permlanex16_i32(u32 old, u32 value, u32 low, u32 high, u32 fetch_inactive, u32 bound) {
  return permute_rows(old, value, u64(high) << 32 | low, 16, fetch_inactive, bound);
}
u32 __sim_permlane64_i32(u32 value) {
  exchange(value);
  return __sim_wave_size == 32 ? value : operand(current_lane->index ^ 32, stale<u32>());
}
}
#pragma clang attribute pop
