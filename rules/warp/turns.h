namespace hipport {

// Every way out of a statement runs this destructor, and clang may not copy a wave barrier. So it cannot move
// a branch of the statement out of the loop around it, to where the lane that holds a lock would wait.
struct Reconverge {
  bool skips;
  HIPPORT_DEVICE explicit operator bool() const { return skips; }
  HIPPORT_DEVICE ~Reconverge() { __builtin_amdgcn_wave_barrier(); }
};

// Goes through the lanes of the real wavefront that are present, in groups of this many.
template <unsigned Lanes>
struct Turns {
  unsigned long long waiting = __builtin_amdgcn_read_exec();
  HIPPORT_DEVICE unsigned first() const { return __builtin_ctzll(waiting) / Lanes * Lanes; }
  HIPPORT_DEVICE bool is_mine() const { return __lane_id() - first() < Lanes; }
  HIPPORT_DEVICE void pass() { waiting &= ~(((1ull << Lanes) - 1) << first()); }
};

}  // namespace hipport
