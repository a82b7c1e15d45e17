#include "diorama/core/value.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <array>
#include <atomic>

#include "diorama/core/text.h"

namespace dio {
namespace {

std::atomic<std::uint64_t> assets_made{0};
std::atomic<std::uint64_t> assets_retired{0};

}  // namespace

Asset::Asset() : serial_(++assets_made) {}
Asset::~Asset() { ++assets_retired; }
std::uint64_t Asset::retired_count() { return assets_retired; }

double widen(float number) {
    std::array<char, 32> digits{};
    double wide = number;
    fast_float::from_chars(digits.data(), fmt::format_to(digits.data(), "{}", number), wide);
    return wide;
}

std::string describe_value(const Value& value) {
    if (const auto* flag = value.get_if<bool>()) return *flag ? "true" : "false";
    if (const auto* number = value.get_if<double>()) return fmt::format("{}", *number);
    if (const auto* text = value.get_if<std::string>()) return in_quotes(*text);
    if (const auto* list = value.get_if<Value::List>()) return fmt::format("a list of {}", list->size());
    return value.get_if<std::monostate>() != nullptr ? "null" : "an object";
}

}  // namespace dio
