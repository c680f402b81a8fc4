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
  return static_cast<Row*>(__cvta_shared_to_generic(in_lane(uint32_t(__cvta_generic_to_shared(own_row)), lane)));
}

template <bool Transposed, class... Outputs> HIPPORT_DEVICE void ldmatrix(const char* row, Outputs&... outputs) {
  syncwarp();
  const auto words = array_of<sizeof...(outputs)>([&](int m) -> uint32_t {
    if (!Transposed) return row_named_by(8 * m + quad(), row)->pairs[place()];
    const uint32_t low = row_named_by(8 * m + 2 * place(), row)->elements[quad()];
    return low | uint32_t(row_named_by(8 * m + 2 * place() + 1, row)->elements[quad()]) << 16;
  });
  syncwarp();
  tensor::assign(words.at, outputs...);
}

template <bool Transposed, int N> HIPPORT_DEVICE void stmatrix(char* row, const ptx::Register<uint32_t> (&words)[N]) {
  syncwarp();
  unrolled<N>([&](int m) {
    if (Transposed) {
      row_named_by(8 * m + 2 * place(), row)->elements[quad()] = uint16_t(words[m].value);
      row_named_by(8 * m + 2 * place() + 1, row)->elements[quad()] = uint16_t(words[m].value >> 16);
    } else {
      row_named_by(8 * m + quad(), row)->pairs[place()] = words[m].value;
    }
  });
  syncwarp();
}

HIPPORT_DEVICE ptx::Register<uint32_t> movmatrix(ptx::Register<uint32_t> pair) {
  const unsigned first = place() * 8 + quad() / 2, shift = quad() % 2 * 16;
  return (in_lane(pair.value, first) >> shift & 0xffff) | in_lane(pair.value, first + 4) >> shift << 16;
}

}  // namespace tensor
}  // namespace hipport
