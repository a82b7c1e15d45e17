#include <algorithm>
#include <charconv>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/form.h"
#include "diorama/formats/text_reader.h"

namespace dio::glscene {
namespace {

bool is_word_letter(char letter) {
    const char lower = lower_case(letter);
    return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' || letter == '.' ||
           static_cast<unsigned char>(letter) > 127;
}

class TextFormReader {
public:
    TextFormReader(const Source& source, std::string_view text) : source_(source), rest_(text) {}

    std::vector<Component> read() {
        std::uint32_t open = no_index;
        while (components_.empty() || open != no_index) {
            const std::string word = take_word(open == no_index ? "`object`" : "a property, `object` or `end`");
            if (open != no_index && accept('=')) {
                components_[open].set(word, take_value(0));
            } else if (open != no_index && same_ignoring_case(word, "end")) {
                open = components_[open].parent;
            } else {
                open = begin_component(word, open);
            }
        }
        return std::move(components_);
    }

private:
    std::uint32_t begin_component(const std::string& word, std::uint32_t parent) {
        const std::string keyword = lower_case(word);
        if (keyword != "object" && keyword != "inherited" && keyword != "inline") {
            refuse(parent == no_index ? "this is no form or scene of GLScene: it does not start with `object`"
                                      : fmt::format("expected = after {}", in_quotes(word)));
        }
        Component& component = components_.emplace_back();
        component.parent = parent;
        component.place = fmt::format(":{}", line_);
        component.class_name = take_word("a name");
        if (accept(':')) component.name = std::exchange(component.class_name, take_word("a class"));
        skip_position();
        return static_cast<std::uint32_t>(components_.size() - 1);
    }

    void skip_position() {
        if (!accept('[')) return;
        take_word("a number");
        if (!accept(']')) refuse_next("]");
    }

    FormValue take_value(int depth) {  // NOLINT(misc-no-recursion): the depth is bounded.
        if (depth > deepest_form_value) refuse(fmt::format("values are nested over {} deep", deepest_form_value));
        const char next = peek();
        if (next == '\'' || next == '#') return {take_string()};
        if (next == '-' || next == '+' || next == '$' || (next >= '0' && next <= '9')) return {take_number()};
        if (accept('{')) return {take_blob()};
        if (accept('(') || accept('[')) {
            FormValue::List list;
            while (!accept(next == '(' ? ')' : ']')) {
                list.push_back(take_value(depth + 1));
                accept(',');
            }
            return {std::move(list)};
        }
        if (accept('<')) {
            FormValue::Items items;
            while (!accept('>')) items.push_back(take_item(depth));
            return {std::move(items)};
        }
        std::string word = take_word("a value");
        if (same_ignoring_case(word, "nil")) return {};
        return {FormValue::Word{std::move(word)}};
    }

    Properties take_item(int depth) {  // NOLINT(misc-no-recursion)
        if (!same_ignoring_case(take_word("`item` or >"), "item")) refuse("expected `item` or >");
        skip_position();
        Properties item;
        while (true) {
            const std::string word = take_word("a property or `end`");
            if (accept('=')) {
                item.set(word, take_value(depth + 1));
            } else if (same_ignoring_case(word, "end")) {
                return item;
            } else {
                refuse_next("=");
            }
        }
    }

    template <class T>
    T take_whole_number() {
        const bool hexadecimal = accept('$');
        T value = 0;
        const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value, hexadecimal ? 16 : 10);
        if (error != std::errc()) refuse_next("a whole number");
        rest_ = {end, rest_.end()};
        return value;
    }

    double take_number() {
        if (rest_.starts_with('$')) return static_cast<double>(take_whole_number<std::uint64_t>());
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789+-.eE"));
        const std::optional<double> value = parse_number(digits);
        if (!value) refuse_next("a number");
        rest_.remove_prefix(digits.size());
        // A letter marks a single, a currency or a date.
        if (!rest_.empty() && std::string_view("scd").find(lower_case(rest_[0])) != std::string_view::npos)
            rest_.remove_prefix(1);
        return *value;
    }

    std::string take_string() {
        std::u16string units;
        for (bool more = true; more;) {
            if (rest_.starts_with('#')) {
                rest_.remove_prefix(1);
                units += static_cast<char16_t>(take_whole_number<std::uint16_t>());
            } else if (rest_.starts_with('\'')) {
                const std::size_t end = rest_.find_first_of("'\r\n", 1);
                if (end == std::string_view::npos || rest_[end] != '\'') refuse("a string lacks its closing quote");
                for (const unsigned char letter : rest_.substr(1, end - 1)) units += letter;
                rest_.remove_prefix(end + 1);
                if (rest_.starts_with('\'')) units += u'\'';
            } else {
                more = accept('+') && peek() != '\0';
            }
        }
        // Lazarus writes the bytes of UTF-8, and Delphi the units of UTF-16.
        if (std::ranges::all_of(units, [](char16_t unit) { return unit < 256; }))
            return utf8_or_western(std::string(units.begin(), units.end()));
        const auto text = recode(bytes_of(std::span<const char16_t>(units)), "UTF-16LE");
        if (!text) refuse("a string is not valid UTF-16");
        return *text;
    }

    FormValue::Blob take_blob() {
        FormValue::Blob blob;
        while (!accept('}')) {
            unsigned char byte = 0;
            if (rest_.size() < 2 ||
                std::from_chars(rest_.begin(), rest_.begin() + 2, byte, 16).ptr != rest_.begin() + 2)
                refuse_next("two hexadecimal digits or }");
            blob.bytes += static_cast<char>(byte);
            rest_.remove_prefix(2);
        }
        return blob;
    }

    std::string take_word(std::string_view wanted) {
        if (!is_word_letter(peek())) refuse_next(wanted);
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_word_letter));
        rest_.remove_prefix(word.size());
        return utf8_or_western(word);
    }

    /// Passes blanks. Zero at the end.
    char peek() {
        for (; !rest_.empty() && static_cast<unsigned char>(rest_[0]) <= ' '; rest_.remove_prefix(1)) {
            if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++line_;
        }
        return rest_.empty() ? '\0' : rest_[0];
    }

    bool accept(char letter) {
        if (peek() != letter) return false;
        rest_.remove_prefix(1);
        return true;
    }

    [[noreturn]] void refuse(std::string_view cause) const { fail("{}:{}: {}", source_.name, line_, cause); }
    [[noreturn]] void refuse_next(std::string_view wanted) const {
        if (rest_.empty()) refuse(fmt::format("expected {}, but the file ends", wanted));
        const std::string_view next = rest_.substr(0, std::min<std::size_t>(rest_.find_first_of("\r\n"), 20));
        refuse(fmt::format("expected {}, not {}", wanted, in_quotes(utf8_or_western(next))));
    }

    const Source& source_;
    std::string_view rest_;
    std::size_t line_ = 1;
    std::vector<Component> components_;
};

}  // namespace

std::vector<Component> read_text_form(const Source& source) { return TextFormReader(source, text_of(source)).read(); }

}  // namespace dio::glscene
