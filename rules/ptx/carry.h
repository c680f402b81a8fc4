namespace hipport {
namespace ptx {

// `carry` goes in and comes out.
template <class T> HIPPORT_DEVICE Register<T> add_with_carry(Register<T> a, Register<T> b, bool& carry) {
  const auto sum = detail::Wide<detail::Bits<T>>(detail::Bits<T>(a.value)) + detail::Bits<T>(b.value) + carry;
  carry = sum >> 8 * sizeof(T) != 0;
  return T(sum);
}
template <class T> HIPPORT_DEVICE Register<T> sub_with_borrow(Register<T> a, Register<T> b, bool& borrow) {
  const auto rest = detail::Wide<detail::Bits<T>>(detail::Bits<T>(a.value)) - detail::Bits<T>(b.value) - borrow;
  borrow = rest >> 8 * sizeof(T) != 0;
  return T(rest);
}

// NVIDIA GPUs have one flag for sums and differences. After a difference it is set if nothing was borrowed.
template <class T> HIPPORT_DEVICE Register<T> sub_with_carry(Register<T> a, Register<T> b, bool& carry) {
  return add_with_carry<T>(a, T(~b.value), carry);
}

}  // namespace ptx
}  // namespace hipport
