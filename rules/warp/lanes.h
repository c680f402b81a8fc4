namespace hipport {

HIPPORT_DEVICE unsigned lane_id() { return __lane_id() & 31u; }

// The wavefront lane at which the caller's warp starts: 0, or 32 in the upper half.
HIPPORT_DEVICE unsigned warp_offset() { return __builtin_amdgcn_wavefrontsize() == 32 ? 0 : __lane_id() & 32u; }

HIPPORT_DEVICE unsigned lanemask_eq() { return 1u << lane_id(); }
HIPPORT_DEVICE unsigned lanemask_lt() { return lanemask_eq() - 1u; }
HIPPORT_DEVICE unsigned lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPPORT_DEVICE unsigned lanemask_gt() { return ~lanemask_le(); }
HIPPORT_DEVICE unsigned lanemask_ge() { return ~lanemask_lt(); }

}  // namespace hipport
