#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Text from before UTF-8. Encodings are named as iconv names them, such as "CP1251" or "UTF-16LE".
namespace dio {

[[nodiscard]] bool is_ascii(std::string_view text);
/// Nothing if the text is not valid in the one encoding, or cannot be written in the other.
[[nodiscard]] std::optional<std::string> recode(std::string_view text, const char* from, const char* to = "UTF-8");
/// UTF-8 stays as it is. Anything else is read as Windows' Western code page.
[[nodiscard]] std::string utf8_or_western(std::string_view text);
/// In lower case, in any script, whatever the program's locale.
[[nodiscard]] std::string folded_case(std::string_view text);

/// Whether the bytes start with a byte-order mark of UTF-16.
[[nodiscard]] inline bool has_utf16_mark(std::string_view bytes) {
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

}  // namespace dio
