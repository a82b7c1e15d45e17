#pragma once

#include <string>
#include <string_view>

/// Helpers for the keywords and names of files. They fold ASCII only, and ignore the locale.
namespace dio {

[[nodiscard]] constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] bool same_ignoring_case(std::string_view a, std::string_view b);
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// For messages: in quotes, shortened, and with no control character that a terminal would obey.
[[nodiscard]] std::string in_quotes(std::string_view text);
/// With every control character, line ends included, replaced by a space.
[[nodiscard]] std::string on_one_line(std::string_view text);

}  // namespace dio
