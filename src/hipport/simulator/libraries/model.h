// What the models of the math libraries share. Each model is the files here whose names begin with its own.
//
// The functions are found by name, and are not those that ROCm's headers declare, whose types differ between
// versions. A status or an enumerator is an int.
#pragma once

#include <dlfcn.h>
#include <hip/library_types.h>

#include <algorithm>
#include <complex>
#include <cstring>
#include <map>
#include <sstream>
#include <vector>

#include "runtime_services.h"

namespace sim::library {

using Status = int;
using Complex = std::complex<float>;
using DoubleComplex = std::complex<double>;

// hipBLAS, hipSOLVER and hipSPARSE agree on these.
constexpr Status kSuccess = 0, kNotInitialized = 1, kInvalidValue = 3;

#define SIM_REFUSE_UNLESS(status, condition) \
  if (!(condition)) return refused(status, "it needs " #condition)
#define SIM_REQUIRE(condition) \
  if (!(condition)) return refused(kInvalidValue, "it needs " #condition)
#define SIM_REQUIRE_HANDLE() \
  if (!handle) return refused(kNotInitialized, "the handle is null")

template <class T>
using Real = decltype(std::abs(T()));
template <class T>
constexpr bool kIsComplex = !std::is_same_v<T, Real<T>>;

// The name of a function of CBLAS or LAPACK for this type.
template <class T>
std::string typed(const std::string& name) {
  return (kIsComplex<T> ? (sizeof(T) == 8 ? 'c' : 'z') : (sizeof(T) == 4 ? 's' : 'd')) + name;
}

// What a program gets for a workspace that the model does not use. With 0 it might get no buffer.
constexpr int kTokenWorkspace = 256;

// ---- The table of functions

inline std::map<std::string, void*>& functions() {
  static auto& table = *new std::map<std::string, void*>;
  return table;
}

// `names` has a word for each function, or words with a `?` for S, D, C and Z. The last function serves those left over.
template <class... Functions>
void provide(const std::string& names, Functions*... given) {
  void* const addresses[] = {reinterpret_cast<void*>(given)...};
  const size_t last = sizeof...(given) - 1;
  std::istringstream words(names);
  size_t next = 0;
  for (std::string name; words >> name;) {
    const size_t letter = name.find('?');
    if (letter == name.npos) functions()[name] = addresses[std::min(next++, last)];
    for (size_t type = 0; letter != name.npos && type < 4; type++)
      name[letter] = "SDCZ"[type], functions()[name] = addresses[std::min(type, last)];
  }
}

inline void* provided(const std::string& name) {
  const auto found = functions().find(name);
  return found == functions().end() ? nullptr : found->second;
}

#define SIM_REALS(function, ...) function<float, ##__VA_ARGS__>, function<double, ##__VA_ARGS__>
#define SIM_COMPLEXES(function, ...) function<Complex, ##__VA_ARGS__>, function<DoubleComplex, ##__VA_ARGS__>
#define SIM_ALL(...) SIM_REALS(__VA_ARGS__), SIM_COMPLEXES(__VA_ARGS__)
#define SIM_PROVIDES(part) __attribute__((constructor)) static void provide_##part()
// What the runtime calls, with a function's whole name. It returns null for one that is not modelled.
#define SIM_FIND_FUNCTION extern "C" __attribute__((visibility("default"))) void* sim_find_function

// ---- Handles and descriptors

template <class Object>
Status create(Object** made) {
  SIM_REQUIRE(made != nullptr);
  return *made = new Object, kSuccess;
}

template <class Object>
Status destroy(Object* handle) {
  SIM_REQUIRE_HANDLE();
  return delete handle, kSuccess;
}

template <class Member>
struct MemberOf;
template <class Whole, class Part>
struct MemberOf<Part Whole::*> {
  using Object = Whole;
  using Value = Part;
};

template <auto member, class Of = MemberOf<decltype(member)>>
Status set(typename Of::Object* handle, typename Of::Value value) {
  SIM_REQUIRE_HANDLE();
  return handle->*member = value, kSuccess;
}

template <auto member, class Of = MemberOf<decltype(member)>>
Status get(typename Of::Object* handle, typename Of::Value* value) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(value != nullptr);
  return *value = handle->*member, kSuccess;
}

// For a call that changes only speed.
inline Status accept(void* handle) {
  SIM_REQUIRE_HANDLE();
  return kSuccess;
}

// For a call that gives a workspace's size through its parameter at `position`, counted from 0.
// All the parameters before that one must be pointers or integers.
template <class Size, size_t... before>
Status answer_workspace(void* handle, decltype(before)..., Size* size) {
  SIM_REQUIRE_HANDLE();
  SIM_REQUIRE(size != nullptr);
  return *size = kTokenWorkspace, kSuccess;
}

template <class Size, size_t... before>
auto workspace_function(std::index_sequence<before...>) { return &answer_workspace<Size, before...>; }

template <size_t position, class Size = size_t>
auto workspace_at() { return workspace_function<Size>(std::make_index_sequence<position - 1>()); }

// ---- Operands

// Every operand goes through here. One that is not const is an output.
template <class T>
T* on_device(const char* operand, T* address, size_t count) {
  return require_device_memory(operand, address, count * sizeof(T), !std::is_const_v<T>), address;
}

inline size_t matrix_extent(size_t rows, size_t columns, size_t leading) {
  return rows && columns ? (columns - 1) * leading + rows : 0;
}

template <class T>
T* matrix(const char* operand, T* address, size_t rows, size_t columns, size_t leading) {
  return on_device(operand, address, matrix_extent(rows, columns, leading));
}

template <class T>
T* vector(const char* operand, T* address, int length, int step) {
  return matrix(operand, address, 1, length, std::abs(step));
}

// A member of a batch that is a device array of pointers.
template <class T>
T* listed(T* const* batch, int index) { return on_device("a batch's pointers", batch, index + 1)[index]; }

// One on the host is read at the call, and one on the device when the work is done.
template <class T>
struct Scalar {
  Scalar(bool is_on_device, const T* given) : address(is_on_device ? given : nullptr), value(address ? T() : *given) {}
  T operator()() const { return address ? *on_device("a scalar", address, 1) : value; }
  const T* address;
  T value;
};

// Calls `work` with a number of the type that a hipDataType names.
template <class Work>
auto with_type(int type, Work work) {
  switch (type) {
    case HIP_R_16F: return work(_Float16());
    case HIP_R_16BF: return work(__bf16());
    case HIP_R_32F: return work(float());
    case HIP_R_64F: return work(double());
    case HIP_C_32F: return work(Complex());
    case HIP_C_64F: return work(DoubleComplex());
    case HIP_R_8I: return work(int8_t());
    case HIP_R_32I: return work(int32_t());
    default: stop_at_unmodelled("with the data type " + std::to_string(type));
  }
}

inline size_t size_of(int type) {
  return with_type(type, [](auto number) { return sizeof number; });
}

template <class To, class From>
To converted(From value) {
  constexpr auto is_complex = [](auto x) { return std::is_class<decltype(x)>(); };
  if constexpr (decltype(is_complex(value))() && decltype(is_complex(To()))()) return To(value);
  else if constexpr (decltype(is_complex(value))()) return converted<To>(value.real());
  else if constexpr (std::is_same_v<To, int8_t>) return To(std::clamp(std::nearbyint(double(value)), -128.0, 127.0));
  else if constexpr (std::is_integral_v<To>) return To(int64_t(value));  // A sum of 32-bit integers wraps.
  else return To(double(value));
}

// A matrix in device memory whose type is known only when the program runs. It is worked on as a tight copy.
struct Strided {
  const char* operand;
  int type;
  const void* address;
  size_t rows, columns = 1, row_step = 1, column_step = 0;

  size_t extent() const { return rows && columns ? (rows - 1) * row_step + (columns - 1) * column_step + 1 : 0; }
  Strided transposed() const { return {operand, type, address, columns, rows, column_step, row_step}; }
  Strided moved(int64_t elements) const {
    return {operand, type, (const char*)address + elements * size_of(type), rows, columns, row_step, column_step};
  }

  template <class Wide>
  std::vector<Wide> read() const {
    std::vector<Wide> values(rows * columns);
    with_type(type, [&](auto number) {
      const auto* from = on_device(operand, (const decltype(number)*)address, extent());
      for (size_t j = 0; j < columns; j++)
        for (size_t i = 0; i < rows; i++) values[j * rows + i] = converted<Wide>(from[i * row_step + j * column_step]);
    });
    return values;
  }

  template <class Wide>
  void write(const std::vector<Wide>& values) const {
    with_type(type, [&](auto number) {
      auto* to = on_device(operand, (decltype(number)*)address, extent());
      for (size_t j = 0; j < columns; j++)
        for (size_t i = 0; i < rows; i++) to[i * row_step + j * column_step] = converted<decltype(number)>(values[j * rows + i]);
    });
  }
};

// As Scalar, for a type that is known only when the program runs.
struct AnyScalar {
  AnyScalar(bool is_on_device, int type, const void* given) : type(type), address(is_on_device ? given : nullptr) {
    if (!address) value = with_type(type, [=](auto x) { return converted<DoubleComplex>(*(const decltype(x)*)given); });
  }
  DoubleComplex operator()() const { return address ? Strided{"a scalar", type, address, 1}.read<DoubleComplex>()[0] : value; }
  int type;
  const void* address;
  DoubleComplex value;
};

// Writes a result to the device or the host, as a handle's pointer mode says.
inline void put_result(bool is_on_device, int type, void* address, DoubleComplex value) {
  with_type(type, [=](auto x) { *on_device("the result", (decltype(x)*)address, is_on_device) = converted<decltype(x)>(value); });
}

// ---- The CPU's libraries

// The one that the variable names, or else the first of the usual ones that is installed.
inline void* open_library(const char* variable, std::initializer_list<const char*> usual) {
  if (const char* named = getenv(variable)) return dlopen(named, RTLD_NOW);
  for (const char* each : usual)
    if (void* found = dlopen(each, RTLD_NOW)) return found;
  return nullptr;
}

template <class Result = void, class... Arguments>
Result call(void* library, const char* description, const std::string& name, Arguments... arguments) {
  void* function = library ? dlsym(library, name.c_str()) : nullptr;
  if (!function) stop_for_lack_of(description);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

}  // namespace sim::library
