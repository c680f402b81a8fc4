// Each matrix is 8 by 8 elements of 16 bits. Lane 4q + p has elements 2p and 2p + 1 of row q, or of column q if it
// is transposed. Lane 8m + r names the shared memory of row r of matrix m.
namespace hipport {
namespace tensor {

// The rows may hold any type.
union __attribute__((may_alias)) Row {
  uint16_t elements[8];
  uint32_t pairs[4];
};

HIPPORT_DEVICE Row* row_named_by(unsigned lane, const char* own_row) {
  return static_cast<Row*>(__cvta_shared_to_generic(detail::read_lane(uint32_t(__cvta_generic_to_shared(own_row)), lane)));
}

template <bool Transposed, class... Outputs> HIPPORT_DEVICE void ldmatrix(const char* row, Outputs&... outputs) {
  const unsigned q = lane_id() / 4, p = lane_id() % 4;
  uint32_t words[sizeof...(outputs)];
  syncwarp();
#pragma unroll
  for (unsigned m = 0; m < sizeof...(outputs); ++m) {
    words[m] = Transposed ? row_named_by(8 * m + 2 * p, row)->elements[q] : row_named_by(8 * m + q, row)->pairs[p];
    if (Transposed) words[m] |= uint32_t(row_named_by(8 * m + 2 * p + 1, row)->elements[q]) << 16;
  }
  syncwarp();
  tensor::assign(words, outputs...);
}

template <bool Transposed, int N> HIPPORT_DEVICE void stmatrix(char* row, const ptx::Register<uint32_t> (&words)[N]) {
  const unsigned q = lane_id() / 4, p = lane_id() % 4;
  syncwarp();
#pragma unroll
  for (unsigned m = 0; m < N; ++m) {
    if (Transposed) {
      row_named_by(8 * m + 2 * p, row)->elements[q] = uint16_t(words[m].value);
      row_named_by(8 * m + 2 * p + 1, row)->elements[q] = uint16_t(words[m].value >> 16);
    } else {
      row_named_by(8 * m + q, row)->pairs[p] = words[m].value;
    }
  }
  syncwarp();
}

HIPPORT_DEVICE ptx::Register<uint32_t> movmatrix(ptx::Register<uint32_t> pair) {
  const unsigned q = lane_id() / 4, first = lane_id() % 4 * 8 + q / 2, shift = q % 2 * 16;
  return (detail::read_lane(pair.value, first) >> shift & 0xffff) | detail::read_lane(pair.value, first + 4) >> shift << 16;
}

}  // namespace tensor
}  // namespace hipport
