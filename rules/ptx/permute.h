namespace hipport {
namespace ptx {

HIPPORT_DEVICE Register<uint32_t> prmt(Register<uint32_t> a, Register<uint32_t> b, uint32_t selectors) {
  uint32_t result = 0;
  for (unsigned byte = 0; byte < 4; ++byte, selectors >>= 4) {
    const int8_t chosen = joined<uint32_t>(a, b) >> 8 * (selectors & 7);
    result |= uint32_t(uint8_t(selectors & 8 ? chosen >> 7 : chosen)) << 8 * byte;
  }
  return result;
}
// The modes of prmt have four sets of selectors each.
HIPPORT_DEVICE uint32_t selectors(uint64_t sets, uint32_t which) { return sets >> 16 * (which & 3) & 0xffff; }

HIPPORT_DEVICE Register<uint32_t> lop3(Register<uint32_t> a, Register<uint32_t> b, Register<uint32_t> c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    const uint32_t rows = (row & 4 ? a.value : ~a.value) & (row & 2 ? b.value : ~b.value) & (row & 1 ? c.value : ~c.value);
    result |= table >> row & 1 ? rows : 0;
  }
  return result;
}

}  // namespace ptx
}  // namespace hipport
