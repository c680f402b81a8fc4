namespace hipport {
namespace ptx {

// Each has a bit for the outcomes in which it holds: less, equal, greater, and unordered because of a NaN.
enum class Relation { lt = 1, eq, le, gt, ne, ge, num, nan, ltu, equ, leu, gtu, neu, geu };

template <class T> HIPPORT_DEVICE bool holds(Relation relation, T a, T b) {
  const int outcomes = int(relation);
  return (outcomes & 1 && a < b) || (outcomes & 2 && a == b) || (outcomes & 4 && a > b) || (outcomes & 8 && (a != a || b != b));
}
template <class T, Modifier... M>
HIPPORT_DEVICE bool compare(Relation relation, detail::Operand<T> a, detail::Operand<T> b, int lane = 0) {
  return holds(relation, input<T, M...>(a, lane), input<T, M...>(b, lane));
}

// What `set` writes: 1.0 in a floating-point type, and all ones in an integer.
template <class T> HIPPORT_DEVICE detail::Operand<T> truth(bool low, bool high = false) {
  const detail::Value<T> yes = std::is_floating_point<detail::Value<T>>::value ? 1 : -1;
  return detail::Format<T>::pack(low ? yes : 0, high ? yes : 0);
}

}  // namespace ptx
}  // namespace hipport
