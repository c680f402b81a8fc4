// Device printf and assert. A message arrives piece by piece, its format first.
#include <cstdio>
#include <deque>
#include <optional>

#include "block_queue.h"
#include "regions.h"
#include "report.h"

namespace sim {
namespace {

struct Argument {
  u64 bits = 0;
  std::optional<std::string> text;
};

struct Message {
  bool is_assertion;
  std::deque<Argument> arguments;

  Argument take() {
    if (arguments.empty()) return {};
    Argument first = std::move(arguments.front());
    arguments.pop_front();
    return first;
  }
};

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wformat-nonliteral"
std::string convert(const std::string& specification, const Argument& argument) {
  const char conversion = specification.back();
  if (conversion == 's') return format(specification.c_str(), argument.text.value_or("(null)").c_str());
  if (strchr("aAeEfFgG", conversion)) {
    double value;
    memcpy(&value, &argument.bits, sizeof value);
    return format(specification.c_str(), value);
  }
  return strchr("cdiouxXp", conversion) ? format(specification.c_str(), argument.bits) : "";
}
#pragma clang diagnostic pop

std::string render(Message& message) {
  const std::string pattern = message.take().text.value_or("");
  std::string result;
  for (size_t at = 0; at < pattern.size(); at++) {
    const size_t end = pattern[at] == '%' ? pattern.find_first_not_of("-+ #0123456789.*hlLjzt", at + 1) : pattern.npos;
    if (end == pattern.npos) {
      result += pattern[at];
      continue;
    }
    std::string specification;
    for (char each : pattern.substr(at, end + 1 - at))
      if (each != 'L') specification += each == '*' ? std::to_string(int(message.take().bits)) : std::string(1, each);
    result += pattern[end] == '%' ? "%" : convert(specification, message.take());
    at = end;
  }
  return result;
}

u64 finish(Message* message) {
  const std::string text = render(*message);
  if (message->is_assertion) stop(kTrap, "assertion", text.substr(0, text.find_last_not_of('\n') + 1));
  delete message;
  await_earlier_blocks();
  return fwrite(text.data(), 1, text.size(), stdout);
}

}  // namespace
}  // namespace sim

// device_prelude.h declares these.
extern "C" {
using namespace sim;

Message* __sim_message_begin(int is_assertion) { return new Message{is_assertion != 0, {}}; }

u64 __sim_message_text(Message* message, const char* text, u32 last) {
  message->arguments.push_back({0, text ? std::optional<std::string>(unchecked_contents(text, 1)) : std::nullopt});
  return last ? finish(message) : uintptr_t(message);
}

u64 __sim_message_values(Message* message, const u64* values, u32 count, u32 last) {
  for (u32 i = 0; i < count; i++) message->arguments.push_back({values[i], {}});
  return last ? finish(message) : uintptr_t(message);
}
}
