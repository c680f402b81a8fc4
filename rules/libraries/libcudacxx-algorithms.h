// The standard library's own become constexpr, and so reach the device, in C++20.
#if !__has_include(<hip/std/version>) && __cplusplus < 202002L
#define HIPPORT_ANYWHERE __host__ __device__ constexpr

namespace cuda {
namespace std {

template <class It, class T> HIPPORT_ANYWHERE void fill(It at, It end, const T& value) { for (; at != end; ++at) *at = value; }
template <class It, class N, class T> HIPPORT_ANYWHERE It fill_n(It at, N count, const T& value) {
  for (; count > 0; --count, ++at) *at = value;
  return at;
}
template <class It, class T> HIPPORT_ANYWHERE void iota(It at, It end, T value) { for (; at != end; ++at, ++value) *at = value; }
template <class It, class Out> HIPPORT_ANYWHERE Out copy(It at, It end, Out out) {
  for (; at != end; ++at, ++out) *out = *at;
  return out;
}
template <class It, class N, class Out> HIPPORT_ANYWHERE Out copy_n(It at, N count, Out out) {
  for (; count > 0; --count, ++at, ++out) *out = *at;
  return out;
}
template <class It, class T, class Op = plus<>> HIPPORT_ANYWHERE T accumulate(It at, It end, T total, Op op = {}) {
  for (; at != end; ++at) total = op(total, *at);
  return total;
}
template <class It, class Test> HIPPORT_ANYWHERE It find_if(It at, It end, Test test) {
  while (at != end && !test(*at)) ++at;
  return at;
}
template <class It, class T> HIPPORT_ANYWHERE It find(It at, It end, const T& value) {
  while (at != end && !(*at == value)) ++at;
  return at;
}
template <class It, class Test> HIPPORT_ANYWHERE bool any_of(It at, It end, Test test) {
  return cuda::std::find_if(at, end, test) != end;
}
template <class It, class Test> HIPPORT_ANYWHERE bool none_of(It at, It end, Test test) {
  return cuda::std::find_if(at, end, test) == end;
}
template <class It, class Test> HIPPORT_ANYWHERE bool all_of(It at, It end, Test test) {
  while (at != end && test(*at)) ++at;
  return at == end;
}
template <class It, class T, class Less = less<>> HIPPORT_ANYWHERE It lower_bound(It at, It end, const T& value, Less less = {}) {
  while (at != end) {
    const It middle = at + (end - at) / 2;
    if (less(*middle, value)) at = middle + 1; else end = middle;
  }
  return at;
}
template <class It, class T, class Less = less<>> HIPPORT_ANYWHERE It upper_bound(It at, It end, const T& value, Less less = {}) {
  while (at != end) {
    const It middle = at + (end - at) / 2;
    if (less(value, *middle)) end = middle; else at = middle + 1;
  }
  return at;
}
template <class T, class U = T> HIPPORT_ANYWHERE T exchange(T& place, U&& value) {
  T old = static_cast<T&&>(place);
  place = static_cast<U&&>(value);
  return old;
}

}  // namespace std
}  // namespace cuda

#undef HIPPORT_ANYWHERE
#endif
