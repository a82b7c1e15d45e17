#include "diorama/formats/text_reader.h"

#include <fast_float/fast_float.h>

#include <charconv>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

std::string_view text_of(const Source& source) {
    const std::string_view text = source.bytes;
    if (has_utf16_mark(text)) {
        source.fail_at(0, "the text is UTF-16; save it as UTF-8");
    }
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::optional<double> parse_number(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    const char* end = word.data() + word.size();
    for (const char point : {'.', ','}) {
        double number = 0;
        const fast_float::parse_options options(fast_float::chars_format::general, point);
        const auto [stop, error] = fast_float::from_chars_advanced(word.data(), end, number, options);
        if (error == std::errc() && stop == end) return number;
    }
    // How Microsoft's C library prints what is not finite.
    if (word.starts_with("1.#") || word.starts_with("-1.#")) return std::numeric_limits<double>::quiet_NaN();
    return std::nullopt;
}

TextReader::TextReader(const Source& source)
    : source_(&source), at_(text_of(source).data()), end_(source.bytes.data() + source.bytes.size()) {}

void TextReader::skip_rare_blanks() {
    while (at_ != end_ && !ends_line(*at_)) {
        if (*at_ == '\\' && ends_line(at_[1])) {
            next_line();
        } else if (static_cast<unsigned char>(*at_) <= ' ') {
            ++at_;
        } else {
            return;
        }
    }
}

std::string_view TextReader::any_word() {
    std::string_view found = word();
    while (found.empty() && next_line()) found = word();
    return found;
}

std::string_view TextReader::rest() {
    const char* start = at_;
    while (at_ != end_ && !ends_line(*at_)) ++at_;
    return trimmed({start, at_});
}

bool TextReader::next_line() {
    while (at_ != end_ && !ends_line(*at_)) ++at_;
    if (at_ == end_) return false;
    at_ += at_[0] == '\r' && at_[1] == '\n' ? 2 : 1;
    ++line_;
    return true;
}

double TextReader::to_number(std::string_view word) const {
    const auto number = parse_number(word);
    if (!number) fail_expected("a number", word);
    return *number;
}

double TextReader::to_coordinate(std::string_view word) const {
    const double number = to_number(word);
    if (!(std::abs(number) < 1e38)) fail_expected("a finite coordinate", word);
    return number;
}

std::int64_t TextReader::to_integer(std::string_view word) const {
    std::int64_t number = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number);
    if (error != std::errc() || stop != end) fail_expected("a whole number", word);
    return number;
}

void TextReader::fail_on_line(std::size_t line, std::string_view cause) const {
    fail("{}:{}: {}", source_->name, line, cause);
}

void TextReader::fail_expected(std::string_view wanted, std::string_view word) const {
    if (!word.empty()) fail_here(fmt::format("expected {}, not {}", wanted, in_quotes(word)));
    fail_here(fmt::format("expected {}, but the {} ends here", wanted, at_ == end_ ? "file" : "line"));
}

}  // namespace dio
