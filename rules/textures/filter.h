namespace hipport {
namespace texels {

// Four texels of one slice, in one channel, and their weights. All the weights of a fetch add up to 256.
struct Quad {
  unsigned value[4];
  int weight[4];
  bool is_reached[4];  // The weight was not zero before rounding. An infinity or a NaN then counts.
};

// Divides a weight among a slice's four texels. NVIDIA's GPUs round each share to a 256th, in this order.
HIPPORT_DEVICE void share_weight(int (&weight)[4], int whole, int across, int down) {
  const int right = (whole * across + 128) >> 8, left = whole - right;
  weight[2] = (left * down + 127) >> 8, weight[0] = left - weight[2];
  weight[3] = (right * down + 128) >> 8, weight[1] = right - weight[3];
}

// NVIDIA's GPUs filter floats in fixed point: each texel keeps four bits more than its format has, counted from the
// first bit of the quad's largest.
struct FloatSum {
  long long total = 0;
  int exponent = 0;      // Biased. It grows in steps of 4.
  unsigned sign = ~0u;   // Its top bit stays set while all texels are negative.
  unsigned special = 0;  // An infinity or a NaN, once there is one.

  static HIPPORT_DEVICE int kept(bool is_half) { return is_half ? 15 : 28; }

  HIPPORT_DEVICE void add_sum(long long sum, int its_exponent) {
    const int next = ::max(exponent, its_exponent);
    total = (total >> ::min(next - exponent, 63)) + (sum >> ::min(next - its_exponent, 63)), exponent = next;
  }

  HIPPORT_DEVICE void add_specials(const Quad& quad) {
    for (int i = 0; i < 4; i++) {
      const unsigned value = quad.value[i];
      if (quad.is_reached[i] && value << 1 >= 0xff000000)
        special = value << 1 > 0xff000000 || (special && special != value) ? 0x7fffffff : value;
    }
  }

  HIPPORT_DEVICE void add(const Quad& quad, bool is_half) {
    unsigned value[4], largest = 0;
    bool has_special = false;
    for (int i = 0; i < 4; i++) {
      const unsigned exponent_bits = quad.value[i] & 0x7f800000;
      value[i] = !quad.weight[i] ? 0x80000000 : exponent_bits ? quad.value[i] : quad.value[i] & 0x80000000;
      sign &= value[i], largest = ::max(largest, value[i] & 0x7fffffff);
      has_special |= quad.is_reached[i] & (exponent_bits == 0x7f800000);
    }
    if (__builtin_expect(has_special, false)) return add_specials(quad);
    const int top = largest >> 23;
    long long sum = 0;
    for (int i = 0; i < 4; i++)
      sum += (long long)(int)__builtin_ldexpf(__builtin_bit_cast(float, value[i]), kept(is_half) + 126 - top) * (quad.weight[i] << (top & 3));
    add_sum(sum, top & ~3);
  }

  // sRGB texels are cut to the precision that the brightest of them has.
  HIPPORT_DEVICE void add_srgb(const Quad& quad) {
    int level[4], top = 0, sum = 0;
    for (int i = 0; i < 4; i++) {
      level[i] = quad.weight[i] ? (int)(__builtin_bit_cast(float, quad.value[i]) * 16384) : 0;
      top = ::max(top, level[i]);
    }
    const int cut = (top >= 236) + (top >= 484) + (top >= 840) + (top >= 1920) + (top >= 4032) + (top >= 7872) + (top >= 15360);
    for (int i = 0; i < 4; i++) sum += (level[i] >> cut) * (quad.weight[i] << (cut & 3));
    sign = 0, add_sum(sum, 127 + (cut & ~3));
  }

  // Rounds to a float or a half, with ties away from zero.
  HIPPORT_DEVICE unsigned result(bool is_half) const {
    if (special) return special == 0x7fffffff && is_half ? 0x7fffe000 : special;
    const unsigned long long size = total < 0 ? -total : total;
    const int scale = exponent - 126 - kept(is_half) - 8, length = 64 - __builtin_clzll(size | 1);
    const int dropped = ::min(::max(is_half ? ::max(length - 11, -24 - scale) : length - 24, 0), 62);
    const float rounded = __builtin_ldexpf((float)(unsigned)((size + (1ull << dropped >> 1)) >> dropped), scale + dropped);
    const unsigned bits = __builtin_bit_cast(unsigned, rounded);
    return (bits < 0x800000 ? 0 : bits) | ((total < 0 ? ~0u : sign) & 0x80000000);
  }
};

// A float division would be the compiler's to approximate.
HIPPORT_DEVICE unsigned ratio(int value, double one) { return __builtin_bit_cast(unsigned, (float)(::max(value, -(int)one) * (1 / one))); }

// Integers are filtered to 16 bits. `sum` is in 256ths of the texels' own unit.
HIPPORT_DEVICE unsigned normalized_sum(int sum, unsigned bits, bool is_signed) {
  if (!is_signed) return ratio((sum * (bits == 8 ? 257 : 1) + 128) >> 8, 65535);
  return ratio(bits == 8 ? sum + (((sum >> 4) + (sum >> 12) + 4) >> 3) : (sum + 128) >> 8, 32767);
}

// What NVIDIA's GPUs make of an sRGB byte: the standard's curve, to about eight bits.
HIPPORT_DEVICE unsigned from_srgb(unsigned byte) {
  static const unsigned short in_16384ths[256] = {
      0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 66, 72, 78, 85, 92, 99, 107, 115, 123, 131, 140, 150, 159, 169,
      180, 190, 201, 213, 224, 236, 250, 262, 276, 290, 304, 318, 332, 348, 364, 380, 396, 412, 430, 448, 466, 484, 504,
      524, 544, 564, 584, 604, 624, 648, 672, 692, 716, 740, 764, 788, 816, 840, 864, 896, 920, 944, 976, 1000, 1032,
      1064, 1088, 1120, 1152, 1184, 1216, 1248, 1280, 1312, 1352, 1384, 1416, 1456, 1488, 1528, 1560, 1600, 1640, 1672,
      1712, 1752, 1792, 1832, 1872, 1920, 1952, 2000, 2048, 2080, 2128, 2176, 2224, 2272, 2320, 2368, 2416, 2464, 2512,
      2560, 2608, 2656, 2704, 2752, 2816, 2864, 2912, 2976, 3024, 3072, 3136, 3184, 3248, 3296, 3360, 3424, 3472, 3536,
      3600, 3664, 3712, 3776, 3840, 3904, 3968, 4032, 4096, 4160, 4224, 4288, 4352, 4416, 4512, 4576, 4640, 4704, 4768,
      4864, 4928, 4992, 5056, 5152, 5216, 5280, 5376, 5440, 5536, 5600, 5696, 5760, 5824, 5920, 6016, 6080, 6176, 6240,
      6336, 6400, 6496, 6592, 6688, 6752, 6848, 6944, 7008, 7104, 7200, 7296, 7392, 7488, 7584, 7680, 7744, 7872, 7936,
      8064, 8128, 8256, 8320, 8448, 8512, 8640, 8768, 8832, 8960, 9024, 9152, 9280, 9344, 9472, 9600, 9664, 9792, 9920,
      9984, 10112, 10240, 10304, 10432, 10560, 10688, 10816, 10880, 11008, 11136, 11264, 11392, 11456, 11584, 11712,
      11840, 11968, 12096, 12224, 12352, 12480, 12608, 12736, 12864, 12992, 13120, 13248, 13376, 13504, 13632, 13760,
      13888, 14016, 14144, 14272, 14400, 14528, 14656, 14848, 14976, 15104, 15232, 15360, 15488, 15616, 15744, 16000,
      16128, 16256, 16384};
  return __builtin_bit_cast(unsigned, in_16384ths[byte] * (1.0f / 16384));
}

}  // namespace texels
}  // namespace hipport
