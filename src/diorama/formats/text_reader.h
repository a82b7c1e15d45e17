#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "diorama/formats/source.h"

namespace dio {

/// A source's bytes without a byte-order mark. Throws if they are UTF-16 or UTF-32.
[[nodiscard]] std::string_view text_of(const Source& source);

/// The whole word as a number, with a decimal point or comma, in any locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// Reads the words of a text format. Lines end in LF, CRLF or CR, and a backslash at the end of one
/// joins the next to it.
class TextReader {
public:
    explicit TextReader(const Source& source);

    /// The next word of this line; empty at its end.
    std::string_view word() {
        skip_blanks();
        const char* start = at_;
        while (static_cast<unsigned char>(*at_) > ' ') ++at_;
        if (at_ != start && at_[-1] == '\\' && ends_line(*at_)) --at_;
        return {start, at_};
    }
    /// The next word of this or a later line; empty at the end of the file.
    std::string_view any_word();
    /// What is left of this line, trimmed.
    std::string_view rest();
    /// Drops what is left of this line. False if the file ends there.
    bool next_line();

    /// Each throws if the word is anything else.
    [[nodiscard]] double to_number(std::string_view word) const;
    [[nodiscard]] double to_coordinate(std::string_view word) const;  ///< A number that a float can hold.
    [[nodiscard]] std::int64_t to_integer(std::string_view word) const;

    [[nodiscard]] std::size_t line() const { return line_; }
    /// Of the next byte, in the file.
    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(at_ - source_->bytes.data()); }
    /// Each throws "name:line: cause".
    [[noreturn]] void fail_here(std::string_view cause) const { fail_on_line(line_, cause); }
    [[noreturn]] void fail_on_line(std::size_t line, std::string_view cause) const;
    [[noreturn]] void fail_expected(std::string_view wanted, std::string_view word) const;

private:
    static bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }
    void skip_blanks() {
        while (*at_ == ' ') ++at_;
        if (static_cast<unsigned char>(*at_) < ' ' || *at_ == '\\') skip_rare_blanks();
    }
    void skip_rare_blanks();

    const Source* source_;
    const char* at_;
    const char* end_;  ///< A zero stands here, which stops every scan.
    std::size_t line_ = 1;
};

}  // namespace dio
