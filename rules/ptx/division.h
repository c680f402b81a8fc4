namespace hipport {
namespace ptx {

// What C++ leaves undefined here gets the result that NVIDIA GPUs give.
template <class T> HIPPORT_DEVICE Register<T> quotient(Register<T> a, Register<T> b) {
  if (b.value == 0) return T(-1);
  return std::is_signed<T>::value && b.value == T(-1) ? sub<T>(0, a).value : T(a.value / b.value);
}
template <class T> HIPPORT_DEVICE Register<T> rest(Register<T> a, Register<T> b) {
  if (b.value == 0) return T(-1);
  return std::is_signed<T>::value && b.value == T(-1) ? T(0) : T(a.value % b.value);
}

}  // namespace ptx
}  // namespace hipport
