#include "diorama/core/text.h"

#include <algorithm>

namespace dio {

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = lower_case(letter);
    return result;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return lower_case(x) == lower_case(y); });
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return '"' + on_one_line(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string on_one_line(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(result, [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
    return result;
}

}  // namespace dio
