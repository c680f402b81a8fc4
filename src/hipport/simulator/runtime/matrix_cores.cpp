// The matrix instructions that ports of tensor-core code use. Each sum is rounded once, which AMD does not promise.
#include <algorithm>
#include <cmath>

#include "report.h"
#include "wave.h"

namespace sim {
namespace {

template <class T, int N>
using Vector = T __attribute__((ext_vector_type(N)));

// A lane's share of matrices A and B.
struct Factors {
  double a[16], b[16];
};

// Calls `compute` with every lane's factors.
template <class Compute>
void with_all_factors(const Factors& own, Compute compute) {
  current_wave->offers[current_lane->index] = uintptr_t(&own);
  converge();
  if (__builtin_popcountll(exec_mask) != __sim_wave_size)
    not_modelled("a matrix instruction in a wavefront with inactive lanes, whose registers it would use");
  compute([](int lane) -> const Factors& { return *reinterpret_cast<const Factors*>(operands[lane]); });
  // The factors lie on the lanes' stacks, so no lane may go on before the last one has read them.
  converge();
}

// The matrix cores of gfx90a take a subnormal factor or result as zero.
double flushed(double value, double least_normal) {
  const bool flushes = strncmp(__sim_architecture, "gfx90a", 6) == 0;
  return flushes && std::fabs(value) < least_normal ? std::copysign(0.0, value) : value;
}

double factor(_Float16 half) { return flushed(half, 0x1p-14); }
double factor(short bfloat16) { return flushed(__builtin_bit_cast(float, u32(bfloat16) << 16), 0x1p-126); }

template <class Registers>
Factors real_factors(Registers a, Registers b) {
  Factors own;
  for (size_t k = 0; k < sizeof a / 2; k++) own.a[k] = factor(a[k]), own.b[k] = factor(b[k]);
  return own;
}

template <class Registers>
Factors byte_factors(Registers a, bool a_signed, Registers b, bool b_signed) {
  const auto byte = [](const Registers& words, int k, bool is_signed) {
    const uint8_t bits = reinterpret_cast<const uint8_t*>(&words)[k];
    return is_signed ? int(int8_t(bits)) : int(bits);
  };
  Factors own;
  for (size_t k = 0; k < sizeof a; k++) own.a[k] = byte(a, k, a_signed), own.b[k] = byte(b, k, b_signed);
  return own;
}

double products(const Factors& row, const Factors& column, int count) {
  double sum = 0;
  for (int k = 0; k < count; k++) sum += row.a[k] * column.b[k];
  return sum;
}

float added(float c, double sum, bool) { return flushed(float(c + sum), 0x1p-126); }
int added(int c, double sum, bool clamp) {
  return clamp ? std::clamp<int64_t>(c + int64_t(sum), INT32_MIN, INT32_MAX) : c + int64_t(sum);
}

// Sixteen products of 4 by 4 by 4. Lane 4n + i has row i of A, and column i of B, C and D, for product n.
Vector<float, 4> mfma_4x4x4(const Factors& own, Vector<float, 4> sums, bool broadcasts) {
  if (broadcasts) not_modelled("the CBSZ, ABID and BLGP fields of MFMA");
  with_all_factors(own, [&](auto factors_of) {
    for (int i = 0; i < 4; i++) sums[i] = added(sums[i], products(factors_of(current_lane->index / 4 * 4 + i), own, 4), false);
  });
  return sums;
}

// 16 by 16 by 16 on 32 lanes. Lanes i and i + 16 have row i of A, and column i of B, C and D.
// On gfx11 both have all of A's row and B's column, and the rows of D alternate between them.
// On gfx12 each has half of those, and 8 successive rows of D.
template <class Sums>
Sums wmma_16x16x16(const Factors& own, int count, Sums sums, bool clamp) {
  with_all_factors(own, [&](auto factors_of) {
    const int column = current_lane->index % 16, half = current_lane->index / 16;
    const Factors& twin = factors_of(current_lane->index ^ 16);
    if (count == 16 && memcmp(&own, &twin, sizeof own) != 0)
      not_modelled("a WMMA instruction of gfx11 whose factors differ between the halves of the wavefront");
    for (int n = 0; n < 8; n++) {
      const int row = count == 16 ? 2 * n + half : 8 * half + n;
      double sum = products(factors_of(row), factors_of(column), count);
      if (count == 8) sum += products(factors_of(row + 16), factors_of(column + 16), count);
      sums[n] = added(sums[n], sum, clamp);
    }
  });
  return sums;
}

}  // namespace
}  // namespace sim

// LLVM passes a vector of 8 bytes in the low part of a vector register, which C can only spell at full width.
#define SIM_MFMA(name, Element)                                                                                    \
  Vector<float, 4> __sim_mfma_f32_4x4x4##name(Vector<Element, 8> a, Vector<Element, 8> b, Vector<float, 4> sums,   \
                                              u32 cbsz, u32 abid, u32 blgp) {                                      \
    return mfma_4x4x4(real_factors(a.lo, b.lo), sums, cbsz | abid | blgp);                                         \
  }
#define SIM_WMMA(name, Element, count)                                                                             \
  Vector<float, 8> __sim_wmma_f32_16x16x16_##name(Vector<Element, count> a, Vector<Element, count> b,              \
                                                  Vector<float, 8> sums) {                                         \
    return wmma_16x16x16(real_factors(a, b), count, sums, false);                                                  \
  }

extern "C" {
using namespace sim;

SIM_MFMA(f16, _Float16)
SIM_MFMA(bf16_1k, short)
SIM_WMMA(f16_v8f32_v16f16, _Float16, 16)
SIM_WMMA(f16_v8f32_v8f16, _Float16, 8)
SIM_WMMA(bf16_v8f32_v16i16, short, 16)
SIM_WMMA(bf16_v8f32_v8i16, short, 8)

Vector<int, 8> __sim_wmma_i32_16x16x16_iu8_v8i32_v4i32(u32 a_signed, Vector<int, 4> a, u32 b_signed, Vector<int, 4> b,
                                                       Vector<int, 8> sums, u32 clamp) {
  return wmma_16x16x16(byte_factors(a, a_signed & 1, b, b_signed & 1), 16, sums, clamp & 1);
}

Vector<int, 8> __sim_wmma_i32_16x16x16_iu8_v8i32_v2i32(u32 a_signed, Vector<int, 4> a, u32 b_signed, Vector<int, 4> b,
                                                       Vector<int, 8> sums, u32 clamp) {
  return wmma_16x16x16(byte_factors(a.lo, a_signed & 1, b.lo, b_signed & 1), 8, sums, clamp & 1);
}
}
