#include "diorama/core/code_pages.h"

#include <iconv.h>

#include <algorithm>
#include <bit>
#include <clocale>
#include <cstdint>
#include <cstring>
#include <cwctype>

#include "diorama/core/text.h"

namespace dio {

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char letter) { return letter < 128; });
}

std::optional<std::string> recode(std::string_view text, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (std::bit_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string input(text);
    std::string output(4 * text.size(), '\0');
    char* next = input.data();
    char* written = output.data();
    std::size_t left = input.size();
    std::size_t room = output.size();
    iconv(converter, &next, &left, &written, &room);
    iconv_close(converter);
    if (left > 0) return std::nullopt;
    output.resize(output.size() - room);
    return output;
}

std::string utf8_or_western(std::string_view text) {
    if (is_ascii(text) || recode(text, "UTF-8", "UTF-32LE")) return std::string(text);
    // Five bytes mean nothing in the code page, while Latin-1 has a letter for each.
    if (auto western = recode(text, "CP1252")) return *std::move(western);
    return recode(text, "ISO-8859-1").value_or("");
}

std::string folded_case(std::string_view text) {
    if (is_ascii(text)) return lower_case(text);
    static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    std::optional<std::string> wide = recode(text, "UTF-8", "UTF-32LE");
    if (!wide || unicode == nullptr) return lower_case(text);
    for (std::size_t at = 0; at < wide->size(); at += sizeof(std::wint_t)) {
        std::wint_t letter = 0;
        std::memcpy(&letter, &(*wide)[at], sizeof letter);
        letter = towlower_l(letter, unicode);
        std::memcpy(&(*wide)[at], &letter, sizeof letter);
    }
    return recode(*wide, "UTF-32LE").value_or("");
}

}  // namespace dio
