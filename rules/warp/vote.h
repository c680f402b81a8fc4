namespace hipport {

HIPPORT_DEVICE unsigned ballot(unsigned mask, int predicate) {
  return static_cast<unsigned>(__ballot(predicate) >> warp_offset()) & mask;
}
HIPPORT_DEVICE unsigned activemask() { return ballot(~0u, 1); }
HIPPORT_DEVICE int any(unsigned mask, int predicate) { return ballot(mask, predicate) != 0; }
HIPPORT_DEVICE int all(unsigned mask, int predicate) { return ballot(mask, !predicate) == 0; }
HIPPORT_DEVICE int uni(unsigned mask, int predicate) {
  const unsigned votes = ballot(mask, predicate), voters = ballot(mask, 1);
  return votes == 0 || votes == voters;
}

}  // namespace hipport
