#include "diorama/formats/material_script.h"

#include <algorithm>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

class ScriptParser {
public:
    explicit ScriptParser(const Source& source) : source_(source), rest_(text_of(source)) {}

    /// `owner` is null at the top of the file.
    std::vector<ScriptStatement> read_block(const ScriptStatement* owner, std::size_t depth) {
        if (depth > deepest_script_nesting)
            fail_on(line_, fmt::format("blocks nest {} deep at most", deepest_script_nesting));
        std::vector<ScriptStatement> block;
        while (true) {
            skip_lines();
            if (rest_.empty() && owner != nullptr)
                fail_on(owner->line, fmt::format("the {{ of {} is never closed", in_quotes(owner->key)));
            if (rest_.empty()) return block;
            if (take("}")) {
                if (owner == nullptr) fail_on(line_, "this } closes nothing");
                return block;
            }
            if (!take(";")) block.push_back(read_statement(depth));
        }
    }

private:
    [[noreturn]] void fail_on(std::size_t line, std::string_view cause) const {
        fail("{}:{}: {}", source_.name, line, cause);
    }

    bool take(std::string_view start) {
        const bool found = rest_.starts_with(start);
        if (found) rest_.remove_prefix(start.size());
        return found;
    }

    [[nodiscard]] bool at_line_end() const { return rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r'; }
    [[nodiscard]] bool at_one_of(std::string_view letters) const {
        return letters.find(rest_[0]) != std::string_view::npos;
    }
    [[nodiscard]] bool at_word_end() const {
        return rest_.empty() || static_cast<unsigned char>(rest_[0]) <= ' ' || at_one_of("{};") ||
               rest_.starts_with("//") || rest_.starts_with("/*") || rest_.starts_with(no_break_space);
    }

    /// Every kind of line end comes as LF.
    char take_letter() {
        if (take("\r\n") || take("\r") || take("\n")) {
            ++line_;
            return '\n';
        }
        const char letter = rest_[0];
        rest_.remove_prefix(1);
        return letter;
    }

    /// Skips comments too. As the first word of a value, # begins a color rather than a comment.
    void skip_blanks(bool before_value = false) {
        while (!at_line_end()) {
            if (rest_.starts_with("//") || (rest_[0] == '#' && (!before_value || rest_.starts_with("# ")))) {
                while (!at_line_end()) take_letter();
            } else if (const std::size_t start = line_; take("/*")) {
                for (; !take("*/"); take_letter()) {
                    if (rest_.empty()) fail_on(start, "this /* is never closed");
                }
            } else if (static_cast<unsigned char>(rest_[0]) <= ' ') {
                take_letter();
            } else if (!take(no_break_space) && !take("\xEF\xBB\xBF")) {
                return;
            }
        }
    }

    void skip_lines() {
        for (skip_blanks(); !rest_.empty() && at_line_end(); skip_blanks()) take_letter();
    }

    ScriptWord read_word() {
        if (rest_.starts_with("\xE2\x80\x9C") || rest_.starts_with("\xE2\x80\x9E") || rest_.starts_with("\xE2\x80\x98"))
            fail_on(line_, "use straight quotes, not curly ones");
        ScriptWord word{"", at_one_of("\"'")};
        if (!word.quoted) {
            while (!at_word_end()) word.text += take_letter();
            return word;
        }
        const std::size_t start = line_;
        const std::string quote(1, take_letter());
        while (!take(quote) || rest_.starts_with(quote)) {
            if (rest_.empty()) fail_on(start, "this quote is never closed");
            word.text += take_letter();
        }
        if (!at_word_end()) fail_on(start, "this quote is not closed, or has no blank after its end");
        return word;
    }

    ScriptStatement read_statement(std::size_t depth) {
        ScriptStatement statement{.key = "", .line = line_};
        while (!at_word_end() && !at_one_of("=:")) statement.key += take_letter();
        if (statement.key.empty()) fail_on(line_, fmt::format("expected a name before {}", rest_[0]));
        skip_blanks(true);
        if (take("=") || take(":")) skip_blanks(true);
        std::string_view gap;
        while (!at_line_end() && !at_one_of("{};")) {
            statement.words.push_back(read_word());
            statement.text.append(gap).append(statement.words.back().text);
            gap = rest_.substr(0, std::max<std::size_t>(rest_.find_first_not_of(' '), 1));
            skip_blanks();
        }
        for (const std::string* text : {&statement.key, &statement.text}) {
            if (!is_ascii(*text) && utf8_or_western(*text) != *text)
                fail_on(statement.line, "the text is not UTF-8; save it as UTF-8");
        }
        skip_lines();
        statement.has_block = take("{");
        if (statement.has_block) statement.block = read_block(&statement, depth + 1);
        return statement;
    }

    static constexpr std::string_view no_break_space = "\xC2\xA0";

    const Source& source_;
    std::string_view rest_;
    std::size_t line_ = 1;
};

void append_word(std::string& text, const ScriptWord& word) {
    const bool plain = !word.quoted && !word.text.empty() && std::ranges::all_of(word.text, [](char letter) {
        return (lower_case(letter) >= 'a' && lower_case(letter) <= 'z') || (letter >= '0' && letter <= '9') ||
               std::string_view("_.+-").find(letter) != std::string_view::npos;
    });
    text += plain ? " " : " \"";
    for (const char letter : word.text) text.append(letter == '"' ? 2 : 1, letter);
    if (!plain) text += '"';
}

void append_statements(std::string& text, std::span<const ScriptStatement> statements, std::size_t depth) {
    for (const ScriptStatement& statement : statements) {
        if (depth == 0) text += '\n';
        text.append(4 * depth, ' ').append(statement.key);
        for (const ScriptWord& word : statement.words) append_word(text, word);
        if (statement.has_block) {
            text += " {\n";
            append_statements(text, statement.block, depth + 1);
            text.append(4 * depth, ' ') += '}';
        }
        text += '\n';
    }
}

}  // namespace

std::vector<ScriptStatement> read_script(const Source& source) {
    if (trimmed(text_of(source)).empty()) fail("{}: the file is empty", source.name);
    return ScriptParser(source).read_block(nullptr, 0);
}

std::string write_script(std::span<const ScriptStatement> statements) {
    std::string text = "# Diorama materials\n";
    append_statements(text, statements, 0);
    return text;
}

}  // namespace dio
