#if __has_include(<hip/std/version>)  // libhipcxx is installed.
#include <hip/functional>
#include <hip/std/array>
#include <hip/std/cmath>
#include <hip/std/functional>
#include <hip/std/limits>
#include <hip/std/tuple>
#include <hip/std/type_traits>
#include <hip/std/utility>
#else
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <new>
#include <numeric>
#include <ratio>
#include <tuple>
#include <utility>
#if __cplusplus >= 202002L
#include <bit>
#include <concepts>
#include <numbers>
#include <span>
#endif

#define HIPPORT_ANYWHERE __host__ __device__ constexpr

struct __half;
struct __hip_bfloat16;

namespace cuda {
namespace std {

using namespace ::std;

template <class T, size_t N> struct array {
  using value_type = T;
  using size_type = size_t;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using const_iterator = const T*;

  T elements[N ? N : 1];

  HIPPORT_ANYWHERE T& operator[](size_t i) { return elements[i]; }
  HIPPORT_ANYWHERE const T& operator[](size_t i) const { return elements[i]; }
  HIPPORT_ANYWHERE T& at(size_t i) { return i < N ? void() : __builtin_trap(), elements[i]; }
  HIPPORT_ANYWHERE const T& at(size_t i) const { return i < N ? void() : __builtin_trap(), elements[i]; }
  HIPPORT_ANYWHERE T& front() { return elements[0]; }
  HIPPORT_ANYWHERE const T& front() const { return elements[0]; }
  HIPPORT_ANYWHERE T& back() { return elements[N - 1]; }
  HIPPORT_ANYWHERE const T& back() const { return elements[N - 1]; }
  HIPPORT_ANYWHERE T* data() { return elements; }
  HIPPORT_ANYWHERE const T* data() const { return elements; }
  HIPPORT_ANYWHERE T* begin() { return elements; }
  HIPPORT_ANYWHERE const T* begin() const { return elements; }
  HIPPORT_ANYWHERE T* end() { return elements + N; }
  HIPPORT_ANYWHERE const T* end() const { return elements + N; }
  HIPPORT_ANYWHERE size_t size() const { return N; }
  HIPPORT_ANYWHERE bool empty() const { return N == 0; }
  HIPPORT_ANYWHERE void fill(const T& value) { for (T& element : *this) element = value; }
  HIPPORT_ANYWHERE void swap(array& other) {
    array first = *this;
    *this = other, other = first;
  }
  HIPPORT_ANYWHERE bool operator!=(const array& other) const { return !(*this == other); }
  HIPPORT_ANYWHERE bool operator==(const array& other) const {
    for (size_t i = 0; i < N; ++i) if (!(elements[i] == other[i])) return false;
    return true;
  }
};
#if __cplusplus >= 201703L
template <class T, class... Rest> __host__ __device__ array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;
#endif

using ::std::get;
template <size_t I, class T, size_t N> HIPPORT_ANYWHERE T& get(array<T, N>& a) { return a[I]; }
template <size_t I, class T, size_t N> HIPPORT_ANYWHERE T&& get(array<T, N>&& a) { return static_cast<T&&>(a[I]); }
template <size_t I, class T, size_t N> HIPPORT_ANYWHERE const T& get(const array<T, N>& a) { return a[I]; }
// In CUDA, Thrust's tuples are libcu++'s.
template <size_t I, class Tuple> HIPPORT_ANYWHERE auto get(Tuple&& t) -> decltype(t.get_head(), t.template get<I>()) {
  return t.template get<I>();
}

// Before C++20 the standard pair and tuple cannot be assigned on the device. These add that to them.
#if __cplusplus < 202002L
template <class A, class B> struct pair : ::std::pair<A, B> {
  pair() = default;
  pair(const pair&) = default;
  pair(pair&&) = default;
  HIPPORT_ANYWHERE pair(const A& a, const B& b) : ::std::pair<A, B>(a, b) {}
  template <class... U, class = enable_if_t<is_constructible<::std::pair<A, B>, U...>::value>>
  HIPPORT_ANYWHERE pair(U&&... from) : ::std::pair<A, B>(static_cast<U&&>(from)...) {}
  HIPPORT_ANYWHERE pair& operator=(const pair& other) { return this->first = other.first, this->second = other.second, *this; }
  HIPPORT_ANYWHERE pair& operator=(pair&& other) {
    return this->first = static_cast<A&&>(other.first), this->second = static_cast<B&&>(other.second), *this;
  }
};
template <class A, class B> HIPPORT_ANYWHERE pair<decay_t<A>, decay_t<B>> make_pair(A&& a, B&& b) {
  return {static_cast<A&&>(a), static_cast<B&&>(b)};
}

template <class... T> class tuple : public ::std::tuple<T...> {
  template <class Other, size_t... I> HIPPORT_ANYWHERE tuple& assign(const Other& other, index_sequence<I...>) {
    const int done[] = {0, (void(::std::get<I>(*this) = ::std::get<I>(other)), 0)...};
    return void(done), *this;
  }

 public:
  tuple() = default;
  tuple(const tuple&) = default;
  tuple(tuple&&) = default;
  template <class... U, class = enable_if_t<is_constructible<::std::tuple<T...>, U...>::value>>
  HIPPORT_ANYWHERE tuple(U&&... from) : ::std::tuple<T...>(static_cast<U&&>(from)...) {}
  template <size_t N = sizeof...(T), class = enable_if_t<N != 0>>
  HIPPORT_ANYWHERE tuple(const T&... values) : ::std::tuple<T...>(values...) {}
  HIPPORT_ANYWHERE tuple& operator=(const tuple& other) { return assign(other, index_sequence_for<T...>()); }
  template <class Other, class = enable_if_t<tuple_size<Other>::value == sizeof...(T)>>
  HIPPORT_ANYWHERE tuple& operator=(const Other& other) { return assign(other, index_sequence_for<T...>()); }
};
template <class... T> HIPPORT_ANYWHERE tuple<decay_t<T>...> make_tuple(T&&... values) {
  return tuple<decay_t<T>...>(static_cast<T&&>(values)...);
}
template <class... T> HIPPORT_ANYWHERE tuple<T&...> tie(T&... places) { return tuple<T&...>(places...); }
template <class... T> HIPPORT_ANYWHERE ::std::tuple<T...> as_standard(::std::tuple<T...> t) { return t; }
template <class A, class B> HIPPORT_ANYWHERE ::std::tuple<A, B> as_standard(::std::pair<A, B> p) { return p; }
template <class... T> HIPPORT_ANYWHERE tuple<T...> as_assignable(::std::tuple<T...> t) { return t; }
template <class... Parts> HIPPORT_ANYWHERE auto tuple_cat(const Parts&... parts) {
  return as_assignable(::std::tuple_cat(as_standard(parts)...));
}
#if __cplusplus >= 201703L
template <class A, class B> __host__ __device__ pair(A, B) -> pair<A, B>;
template <class... T> __host__ __device__ tuple(T...) -> tuple<T...>;
#endif
#endif

struct nullopt_t { explicit constexpr nullopt_t(int) {} };
constexpr nullopt_t nullopt{0};

// For the plain values that kernels pass around.
template <class T> class optional {
  static_assert(is_trivially_destructible<T>::value, "install libhipcxx for an optional of this type");

 public:
  using value_type = T;

  HIPPORT_ANYWHERE optional(nullopt_t = nullopt) : nothing_(), engaged_(false) {}
  template <class U = T, class = enable_if_t<is_convertible<U, T>::value && !is_same<decay_t<U>, optional>::value>>
  HIPPORT_ANYWHERE optional(U&& value) : value_(static_cast<U&&>(value)), engaged_(true) {}

  HIPPORT_ANYWHERE bool has_value() const { return engaged_; }
  HIPPORT_ANYWHERE explicit operator bool() const { return engaged_; }
  HIPPORT_ANYWHERE T& operator*() { return value_; }
  HIPPORT_ANYWHERE const T& operator*() const { return value_; }
  HIPPORT_ANYWHERE T* operator->() { return &value_; }
  HIPPORT_ANYWHERE const T* operator->() const { return &value_; }
  HIPPORT_ANYWHERE T& value() { return engaged_ ? void() : __builtin_trap(), value_; }
  HIPPORT_ANYWHERE const T& value() const { return engaged_ ? void() : __builtin_trap(), value_; }
  template <class U> HIPPORT_ANYWHERE T value_or(U&& other) const { return engaged_ ? value_ : T(other); }
  HIPPORT_ANYWHERE void reset() { engaged_ = false; }
  template <class... Args> __host__ __device__ T& emplace(Args&&... args) {
    engaged_ = true;
    return *new (&value_) T(static_cast<Args&&>(args)...);
  }
  HIPPORT_ANYWHERE bool operator==(nullopt_t) const { return !engaged_; }
  HIPPORT_ANYWHERE bool operator!=(nullopt_t) const { return engaged_; }

 private:
  union { char nothing_; T value_; };
  bool engaged_;
};
template <class T> HIPPORT_ANYWHERE optional<decay_t<T>> make_optional(T&& value) { return static_cast<T&&>(value); }

// Less specialised than the standard library's, so the two never tie.
template <class A, class B> HIPPORT_ANYWHERE void swap(A& a, B& b) {
  A first = static_cast<A&&>(a);
  a = static_cast<B&&>(b), b = static_cast<A&&>(first);
}

template <class T> struct numeric_limits : ::std::numeric_limits<T> {};
template <class T, int Digits> struct limits_of_16_bits {
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false, has_infinity = true, has_quiet_NaN = true;
  static constexpr int digits = Digits, unit = 1 << (Digits - 1), top = 0x8000 - unit;
  static HIPPORT_ANYWHERE T of(int bits) { return __builtin_bit_cast(T, static_cast<uint16_t>(bits)); }
  static HIPPORT_ANYWHERE T(min)() { return of(unit); }
  static HIPPORT_ANYWHERE T(max)() { return of(top - 1); }
  static HIPPORT_ANYWHERE T lowest() { return of(0x8000 + top - 1); }
  static HIPPORT_ANYWHERE T epsilon() { return of(0x4000 - Digits * unit); }
  static HIPPORT_ANYWHERE T infinity() { return of(top); }
  static HIPPORT_ANYWHERE T quiet_NaN() { return of(top + unit / 2); }
  static HIPPORT_ANYWHERE T denorm_min() { return of(1); }
};
template <> struct numeric_limits<__half> : limits_of_16_bits<__half, 11> {};
template <> struct numeric_limits<__hip_bfloat16> : limits_of_16_bits<__hip_bfloat16, 8> {};

// libcu++ has these parts of C++20 in earlier dialects too.
#if __cplusplus < 202002L
template <class T> using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class To, class From> HIPPORT_ANYWHERE To bit_cast(const From& from) { return __builtin_bit_cast(To, from); }
template <class T> HIPPORT_ANYWHERE int popcount(T x) { return __builtin_popcountll(x); }
template <class T> HIPPORT_ANYWHERE int bit_width(T x) { return x ? 64 - __builtin_clzll(x) : 0; }
template <class T> HIPPORT_ANYWHERE int countl_zero(T x) { return int(8 * sizeof x) - bit_width(x); }
template <class T> HIPPORT_ANYWHERE int countr_zero(T x) { return x ? __builtin_ctzll(x) : int(8 * sizeof x); }
template <class T> HIPPORT_ANYWHERE bool has_single_bit(T x) { return popcount(x) == 1; }
template <class T> HIPPORT_ANYWHERE T bit_floor(T x) { return x ? T(T(1) << (bit_width(x) - 1)) : x; }
template <class T> HIPPORT_ANYWHERE T bit_ceil(T x) { return T(T(1) << (x > 1 ? bit_width(x - 1) : 0)); }

constexpr size_t dynamic_extent = size_t(-1);
template <class T, size_t Extent = dynamic_extent> class span {
 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using iterator = T*;

  span() = default;
  HIPPORT_ANYWHERE span(T* first, size_t count) : first_(first), count_(count) {}
  template <class U> HIPPORT_ANYWHERE span(T* first, U* last) : span(first, size_t(last - first)) {}
  template <size_t N> HIPPORT_ANYWHERE span(T (&all)[N]) : span(all, N) {}
  template <class Range, class = enable_if_t<is_convertible<decltype(declval<Range&>().data()), T*>::value>>
  HIPPORT_ANYWHERE span(Range&& all) : span(all.data(), all.size()) {}

  HIPPORT_ANYWHERE T* data() const { return first_; }
  HIPPORT_ANYWHERE T* begin() const { return first_; }
  HIPPORT_ANYWHERE T* end() const { return first_ + count_; }
  HIPPORT_ANYWHERE T& operator[](size_t i) const { return first_[i]; }
  HIPPORT_ANYWHERE T& front() const { return *first_; }
  HIPPORT_ANYWHERE T& back() const { return first_[count_ - 1]; }
  HIPPORT_ANYWHERE size_t size() const { return count_; }
  HIPPORT_ANYWHERE size_t size_bytes() const { return count_ * sizeof(T); }
  HIPPORT_ANYWHERE bool empty() const { return count_ == 0; }
  HIPPORT_ANYWHERE span<T> first(size_t count) const { return {first_, count}; }
  HIPPORT_ANYWHERE span<T> last(size_t count) const { return {end() - count, count}; }
  HIPPORT_ANYWHERE span<T> subspan(size_t from, size_t count = dynamic_extent) const {
    return {first_ + from, count == dynamic_extent ? count_ - from : count};
  }

 private:
  T* first_ = nullptr;
  size_t count_ = 0;
};
#endif

// It returns a copy, since rocThrust cannot hold a reference that a functor returns.
struct identity {
  template <class T> HIPPORT_ANYWHERE T operator()(const T& value) const { return value; }
};

}  // namespace std

template <class = void> struct minimum {
  template <class A, class B> HIPPORT_ANYWHERE std::common_type_t<A, B> operator()(A a, B b) const { return a < b ? a : b; }
};
template <class = void> struct maximum {
  template <class A, class B> HIPPORT_ANYWHERE std::common_type_t<A, B> operator()(A a, B b) const { return a < b ? b : a; }
};
template <class A, class B> HIPPORT_ANYWHERE std::common_type_t<A, B> ceil_div(A a, B b) { return a / b + (a % b != 0); }
template <class A, class B> HIPPORT_ANYWHERE std::common_type_t<A, B> round_up(A a, B b) { return ceil_div(a, b) * b; }
template <class A, class B> HIPPORT_ANYWHERE std::common_type_t<A, B> round_down(A a, B b) { return a / b * b; }
template <class Result, class Function> HIPPORT_ANYWHERE Function proclaim_return_type(Function f) { return f; }
template <class Function> HIPPORT_ANYWHERE Function proclaim_copyable_arguments(Function f) { return f; }

}  // namespace cuda

namespace std {
template <class T, size_t N> struct tuple_size<::cuda::std::array<T, N>> : integral_constant<size_t, N> {};
template <size_t I, class T, size_t N> struct tuple_element<I, ::cuda::std::array<T, N>> { using type = T; };
#if __cplusplus < 202002L
template <class A, class B> struct tuple_size<::cuda::std::pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t I, class A, class B> struct tuple_element<I, ::cuda::std::pair<A, B>> : tuple_element<I, pair<A, B>> {};
template <class... T> struct tuple_size<::cuda::std::tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <size_t I, class... T> struct tuple_element<I, ::cuda::std::tuple<T...>> : tuple_element<I, tuple<T...>> {};
#endif
}  // namespace std

#undef HIPPORT_ANYWHERE
#endif
