#include <string>
#include "../nvToolsExt.h"

namespace nvtx3 {
struct domain {
  struct global {};
};

// rocTX shows only an event's text.
struct rgb { constexpr rgb(uint8_t, uint8_t, uint8_t) {} };
struct argb { constexpr argb(uint8_t, uint8_t, uint8_t, uint8_t) {} };
struct color { template <class T> constexpr color(T) {} };
struct payload { template <class T> constexpr explicit payload(T) {} };
struct category { constexpr explicit category(uint32_t) {} };
template <class Domain = domain::global> struct named_category_in : category {
  named_category_in(uint32_t id, const char*) : category(id) {}
  template <class Category> static const named_category_in& get() {
    static const named_category_in named(Category::id, Category::name);
    return named;
  }
};

struct message {
  message(const char* text) : text(text) {}
  message(const std::string& text) : text(text.c_str()) {}
  const char* text;
};
template <class Domain = domain::global> struct registered_string_in : message {
  explicit registered_string_in(const std::string& text) : message(strdup(text.c_str())) {}
  template <class Message> static const registered_string_in& get() {
    static const registered_string_in registered(Message::message);
    return registered;
  }
};
struct event_attributes : message {
  event_attributes() : message("") {}
  template <class First, class... Rest>
  explicit event_attributes(const First& first, const Rest&... rest) : event_attributes(rest...) {
    take(first, std::is_convertible<const First&, message>());
  }

 private:
  void take(const message& given, std::true_type) { text = given.text; }
  template <class T> void take(const T&, std::false_type) {}
};

template <class Domain = domain::global> struct scoped_range_in {
  template <class... Parts> explicit scoped_range_in(const Parts&... parts) { nvtxRangePushA(event_attributes(parts...).text); }
  scoped_range_in(const scoped_range_in&) = delete;
  ~scoped_range_in() { nvtxRangePop(); }
};
template <class Domain = domain::global, class... Parts> void mark_in(const Parts&... parts) {
  nvtxMarkA(event_attributes(parts...).text);
}
template <class... Parts> void mark(const Parts&... parts) { mark_in(parts...); }

struct range_handle { nvtxRangeId_t id; };
template <class Domain = domain::global, class... Parts> range_handle start_range_in(const Parts&... parts) {
  return {nvtxRangeStartA(event_attributes(parts...).text)};
}
template <class... Parts> range_handle start_range(const Parts&... parts) { return start_range_in(parts...); }
template <class Domain = domain::global> void end_range_in(range_handle range) { nvtxRangeEnd(range.id); }
inline void end_range(range_handle range) { end_range_in(range); }
template <class Domain = domain::global> class unique_range_in {
 public:
  template <class... Parts> explicit unique_range_in(const Parts&... parts) : range_(start_range(parts...)) {}
  unique_range_in(unique_range_in&& other) noexcept : range_(other.range_), open_(other.open_) { other.open_ = false; }
  ~unique_range_in() {
    if (open_) end_range(range_);
  }

 private:
  range_handle range_;
  bool open_ = true;
};

using named_category = named_category_in<>;
using registered_string = registered_string_in<>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;
}  // namespace nvtx3

#define NVTX3_FUNC_RANGE_IN(Domain) const ::nvtx3::scoped_range_in<Domain> nvtx3_function_range(__func__);
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::domain::global)
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) NVTX3_FUNC_RANGE_IN(Domain) (void)(condition);
#define NVTX3_FUNC_RANGE_IF(condition) NVTX3_FUNC_RANGE() (void)(condition);
