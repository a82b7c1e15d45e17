#include "arguments.h"

#include <diorama/core/fail.h>
#include <diorama/core/text.h>

#include <charconv>

namespace cli {
namespace {

/// From `least` to `most` numbers, between any of the separators.
template <class Number>
std::vector<Number> parse_list(std::string_view text, std::string_view separators, std::size_t least, std::size_t most,
                               std::string_view form, const dio::Range& range) {
    std::vector<Number> numbers;
    bool good = true;
    for (std::size_t start = 0; start <= text.size() && good;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        std::string_view word = dio::trimmed(text.substr(start, end - start));
        if (word.starts_with('+')) word.remove_prefix(1);
        const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
        good = error == std::errc() && stop == word.data() + word.size();
        start = end + 1;
    }
    if (!good || numbers.size() < least || numbers.size() > most)
        dio::fail("expected {}, not {}", form, dio::in_quotes(text));
    for (const Number number : numbers) range.check(number);
    return numbers;
}

}  // namespace

double parse_number(std::string_view text, const dio::Range& range) {
    return parse_list<double>(text, "", 1, 1, "a number, as in 1.5", range)[0];
}

int parse_count(std::string_view text, const dio::Range& range) {
    return parse_list<int>(text, "", 1, 1, "a whole number", range)[0];
}

dio::Size parse_size(std::string_view text) {
    const auto sides = parse_list<int>(text, "xX", 2, 2, "WIDTHxHEIGHT, as in 1280x720", {});
    dio::check_image_size({sides[0], sides[1]});
    return {sides[0], sides[1]};
}

dio::DVec3 parse_point(std::string_view text) {
    const auto numbers =
        parse_list<double>(text, ",", 3, 3, "X,Y,Z, as in 0,1.5,-4", {.at_least = -1e30, .at_most = 1e30});
    return {numbers[0], numbers[1], numbers[2]};
}

dio::Color parse_color(std::string_view text) {
    const auto numbers =
        parse_list<float>(text, ",", 3, 4, "R,G,B or R,G,B,A, as in 1,0.5,0", {.at_least = 0, .at_most = 1});
    return {numbers[0], numbers[1], numbers[2], numbers.size() == 4 ? numbers[3] : 1};
}

FrameRange parse_frames(std::string_view text) {
    const auto numbers = parse_list<int>(text, ":", 2, 3, "FIRST:LAST or FIRST:LAST:STEP, as in 0:99", {.at_least = 0});
    const FrameRange range{numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 1};
    if (range.last < range.first || range.step == 0)
        dio::fail("the last frame must not come before the first, and the step must be at least 1");
    return range;
}

}  // namespace cli
