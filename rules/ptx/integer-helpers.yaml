id: ptx-register-helpers
kind: shim
summary: A PTX register holds bits, which each instruction reads as its own type.
reason: Translated PTX calls these.
file: registers.h
needs: [device-qualifier]
provides:
  [hipport::ptx::joined, hipport::ptx::mov, hipport::ptx::read]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, float x) { asm("mov.b32 %0, %1;" : "=r"(a) : "f"(x)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-integer-helpers
kind: shim
summary: PTX's integer instructions.
reason: Translated PTX calls these.
file: integer.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::add, hipport::ptx::sub, hipport::ptx::mul_lo, hipport::ptx::mul_hi, hipport::ptx::mul_wide,
   hipport::ptx::minimum, hipport::ptx::maximum, hipport::ptx::distance, hipport::ptx::bit_and, hipport::ptx::bit_or,
   hipport::ptx::bit_xor, hipport::ptx::shl, hipport::ptx::shr, hipport::ptx::wrap, hipport::ptx::clamp]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("mul.hi.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-carry-helpers
kind: shim
summary: Sums and differences with a carry.
reason: Translated PTX calls these.
file: carry.h
needs: [ptx-integer-helpers]
provides:
  [hipport::ptx::add_with_carry, hipport::ptx::sub_with_borrow, hipport::ptx::sub_with_carry]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("sub.cc.u32 %0, %0, %1; subc.u32 %0, %0, 0;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-carry-flag
kind: shim
summary: Keeps each thread's carry from one asm statement to the next, in 1 KiB of shared memory.
reason: The statements may be in different functions, and AMD GPUs have no variables that last as long as a thread.
code: |
  namespace hipport {
  namespace ptx {
  HIPPORT_DEVICE bool& carry() {
    __shared__ bool flags[1024];
    return flags[(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x];
  }
  }  // namespace ptx
  }  // namespace hipport
needs: [device-qualifier]
provides:
  [hipport::ptx::carry]
examples:
  match:
    - |
      __device__ unsigned carried() { unsigned c; asm volatile("addc.u32 %0, 0, 0;" : "=r"(c)); return c; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-division-helpers
kind: shim
summary: Integer division that is defined for every divisor.
reason: Translated PTX calls these.
file: division.h
needs: [ptx-integer-helpers]
provides:
  [hipport::ptx::quotient, hipport::ptx::rest]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("div.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-narrow-helpers
kind: shim
summary: Arithmetic on 24 bits of a register, and on its two halves.
reason: Translated PTX calls these.
code: |
  namespace hipport {
  namespace ptx {
  template <class T> HIPPORT_DEVICE int64_t mul24(uint32_t a, uint32_t b) { return int64_t(T(a << 8) >> 8) * (T(b << 8) >> 8); }
  template <class T> HIPPORT_DEVICE uint32_t on_halves(Register<T> (*operation)(Register<T>, Register<T>), uint32_t a, uint32_t b) {
    return joined<uint16_t>(operation(a, b).value, operation(a >> 16, b >> 16).value);
  }
  }  // namespace ptx
  }  // namespace hipport
needs: [ptx-integer-helpers]
provides:
  [hipport::ptx::mul24, hipport::ptx::on_halves]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("mul24.hi.u32 %0, %0, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-field-helpers
kind: shim
summary: PTX's instructions on fields of bits.
reason: Translated PTX calls these.
file: fields.h
needs: [ptx-integer-helpers]
provides:
  [hipport::ptx::bfe, hipport::ptx::bfi, hipport::ptx::bfind, hipport::ptx::bmsk, hipport::ptx::clz,
   hipport::ptx::szext]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("bfe.u32 %0, %0, 4, 8;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
---
id: ptx-permute-helpers
kind: shim
summary: PTX's choice of bytes, and its logic by a table.
reason: Translated PTX calls these.
file: permute.h
needs: [ptx-register-helpers]
provides:
  [hipport::ptx::lop3, hipport::ptx::prmt, hipport::ptx::selectors]
examples:
  match:
    - |
      __device__ unsigned f(unsigned a, unsigned b) { asm("prmt.b32.f4e %0, %0, %1, %1;" : "+r"(a) : "r"(b)); return a; }
  ignore: ["__device__ int plain(int x) { return x; }"]
