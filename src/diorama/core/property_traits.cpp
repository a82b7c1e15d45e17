#include "diorama/core/property_traits.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::detail {

void fail_expected(std::string_view wanted, const Value& found) {
    fail("expected {}, not {}", wanted, describe_value(found));
}

double read_integer(const Value& value, double lowest, double highest) {
    const double number = expect<double>(value, "a whole number");
    if (number != std::floor(number)) fail_expected("a whole number", value);
    constexpr double exact_limit = 9007199254740992.0;
    Range{.at_least = std::max(lowest, -exact_limit), .at_most = std::min(highest, exact_limit)}.check(number);
    return number;
}

float narrow(double number) {
    constexpr float unbounded = std::numeric_limits<float>::infinity();
    if (std::abs(number) > std::numeric_limits<float>::max()) return number < 0 ? -unbounded : unbounded;
    return static_cast<float>(number);
}

void read_numbers(const Value& value, std::span<double> numbers) {
    const auto* list = value.get_if<Value::List>();
    if (list == nullptr || list->size() != numbers.size()) {
        fail_expected(fmt::format("a list of {} numbers", numbers.size()), value);
    }
    std::ranges::transform(*list, numbers.begin(), [](const Value& item) { return expect<double>(item, "a number"); });
}

std::size_t read_choice(const Value& value, std::span<const std::string_view> choices) {
    if (const auto* text = value.get_if<std::string>()) {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            if (same_ignoring_case(choices[index], *text)) return index;
        }
    }
    fail_expected(fmt::format("one of {}", fmt::join(choices, ", ")), value);
}

void check_choice(std::size_t index, std::size_t count) {
    if (index >= count) fail("{} is not a value of its enum", index);
}

Color read_color(const Value& value) {
    if (const auto* text = value.get_if<std::string>(); text != nullptr && text->size() == 7 && text->front() == '#') {
        std::uint32_t hex = 0;
        const char* end = text->data() + text->size();
        if (std::from_chars(text->data() + 1, end, hex, 16).ptr == end) return rgb(hex);
    }
    const auto* list = value.get_if<Value::List>();
    if (list == nullptr || list->size() < 3 || list->size() > 4) {
        fail_expected("3 or 4 numbers from 0 to 1, or \"#RRGGBB\"", value);
    }
    std::array<double, 4> channels{0, 0, 0, 1};
    read_numbers(value, std::span(channels).first(list->size()));
    return {narrow(channels[0]), narrow(channels[1]), narrow(channels[2]), narrow(channels[3])};
}

}  // namespace dio::detail
