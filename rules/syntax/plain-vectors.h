#if defined(__cplusplus) && !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H) && \
    (!defined(__HIP__) || defined(HIPPORT_PLAIN_VECTORS_IN_HIP))
// Override: replaces HIP's header of vector types with plain structs.
$TRIED_HIP
#define HIPPORT_PLAIN_VECTORS
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H
extern "C++" {
#include <array>
#include <type_traits>

#include <hip/amd_detail/host_defines.h>

#define __HOST_DEVICE__ __host__ __device__

// HIP's own headers reach a vector's members as one value of the compiler's, through `data` or this function.
// rocRAND for HIP 7 reads them by subscript.
#if defined(__HIP__)
#define HIPPORT_NATIVE_VIEW(count, ...)                                           \
  using Native = std::conditional<std::is_same<T, signed char>::value, char, T>;  \
  using Native_vec_ = typename Native::type __attribute__((ext_vector_type(count))); \
  __host__ __device__ Native_vec_ native() const { return {__VA_ARGS__}; }        \
  __host__ __device__ T operator[](unsigned index) const { return native()[index]; } \
  __declspec(property(get = native)) Native_vec_ data;
template <class Vector> __host__ __device__ typename Vector::Native_vec_ get_native_vector(const Vector& v) {
  return v.native();
}
#else
#define HIPPORT_NATIVE_VIEW(count, ...)
#endif

template <class T, unsigned Count> struct HIP_vector_type;
template <class T, unsigned Count> using HIP_vector_base = HIP_vector_type<T, Count>;
template <class T> struct HIP_vector_type<T, 1> {
  using value_type = T;
  T x;
  HIPPORT_NATIVE_VIEW(1, x)
};
template <class T> struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  using value_type = T;
  T x, y;
  HIPPORT_NATIVE_VIEW(2, x, y)
};
template <class T> struct HIP_vector_type<T, 3> {
  using value_type = T;
  T x, y, z;
  HIPPORT_NATIVE_VIEW(3, x, y, z)
};
template <class T> struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) HIP_vector_type<T, 4> {
  using value_type = T;
  T x, y, z, w;
  HIPPORT_NATIVE_VIEW(4, x, y, z, w)
};
#undef HIPPORT_NATIVE_VIEW

#define HIPPORT_VECTORS(name, T)                                                                    \
  using name##1 = HIP_vector_type<T, 1>;                                                            \
  using name##2 = HIP_vector_type<T, 2>;                                                            \
  using name##3 = HIP_vector_type<T, 3>;                                                            \
  using name##4 = HIP_vector_type<T, 4>;                                                            \
  __host__ __device__ constexpr name##1 make_##name##1(T x) { return {x}; }                         \
  __host__ __device__ constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                 \
  __host__ __device__ constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }         \
  __host__ __device__ constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
HIPPORT_VECTORS(char, signed char) HIPPORT_VECTORS(uchar, unsigned char)
HIPPORT_VECTORS(short, short) HIPPORT_VECTORS(ushort, unsigned short)
HIPPORT_VECTORS(int, int) HIPPORT_VECTORS(uint, unsigned)
HIPPORT_VECTORS(long, long) HIPPORT_VECTORS(ulong, unsigned long)
HIPPORT_VECTORS(longlong, long long) HIPPORT_VECTORS(ulonglong, unsigned long long)
HIPPORT_VECTORS(float, float) HIPPORT_VECTORS(double, double)
#undef HIPPORT_VECTORS
}

// HIP's headers call constructors that plain structs lack. The [plain-vector-ending] part takes these back.
#define int2(...) int2{__VA_ARGS__}
#define int4(...) int4{__VA_ARGS__}
#define float2(...) float2{__VA_ARGS__}
#define float4(...) float4{__VA_ARGS__}
#endif
