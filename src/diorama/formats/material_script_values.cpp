#include "diorama/formats/material_script_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "diorama/core/fail.h"
#include "diorama/core/property_traits.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

/// What is no number stays text, so that the property can say what it expected.
Value number_of_word(std::string_view word) {
    const std::optional<double> number = parse_number(word);
    return number ? Value{*number} : Value{std::string(word)};
}

/// `1 0.5 0`, `(1, 0.5, 0)`, `1,0.5,0` or `1 0,5 0`.
Value numbers_of_words(const ScriptStatement& statement) {
    constexpr std::string_view marks = ",()[]";
    Value::List numbers;
    for (const ScriptWord& each : statement.words) {
        std::string_view word = each.text;
        word = word.substr(0, word.find_last_not_of(marks) + 1);
        if (word.starts_with('(') || word.starts_with('[')) word.remove_prefix(1);
        while (!word.empty()) {
            const std::string_view number = statement.words.size() == 1 ? word.substr(0, word.find(',')) : word;
            numbers.push_back(number_of_word(number));
            word.remove_prefix(std::min(number.size() + 1, word.size()));
        }
    }
    return {std::move(numbers)};
}

Value color_of_words(const ScriptStatement& statement) {
    using namespace colors;
    constexpr auto named = std::to_array<std::pair<std::string_view, Color>>({{"black", black},
                                                                              {"white", white},
                                                                              {"gray", gray},
                                                                              {"silver", silver},
                                                                              {"red", red},
                                                                              {"green", green},
                                                                              {"blue", blue},
                                                                              {"yellow", yellow},
                                                                              {"cyan", cyan},
                                                                              {"magenta", magenta},
                                                                              {"orange", orange},
                                                                              {"purple", purple},
                                                                              {"brown", brown},
                                                                              {"gold", gold},
                                                                              {"transparent", transparent}});
    for (const auto& [name, color] : named) {
        if (same_ignoring_case(name, statement.text)) return to_value(color);
    }
    if (!statement.text.starts_with('#')) {
        Value numbers = numbers_of_words(statement);
        return numbers.get_if<Value::List>()->size() == 1 ? Value{statement.text} : numbers;
    }
    const std::string_view digits = std::string_view(statement.text).substr(1);
    std::uint32_t hex = 0;
    if ((digits.size() != 6 && digits.size() != 8) ||
        std::from_chars(digits.data(), digits.data() + digits.size(), hex, 16).ptr != digits.data() + digits.size()) {
        fail("expected #RRGGBB or #RRGGBBAA, not {}", in_quotes(statement.text));
    }
    Color color = rgb(digits.size() == 8 ? hex >> 8U : hex);
    if (digits.size() == 8) color.a = static_cast<float>(hex & 255U) / 255;
    return to_value(color);
}

Value flag_of_word(const std::string& text) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "on" || word == "yes" || word == "1") return {true};
    if (word == "false" || word == "off" || word == "no" || word == "0") return {false};
    return {text};
}

void append_words(std::vector<ScriptWord>& words, const PropertyShape& shape, const Value& value) {
    if (const auto* list = value.get_if<Value::List>()) {
        for (const Value& number : *list) append_words(words, shape, number);
    } else if (const auto* text = value.get_if<std::string>()) {
        words.push_back({*text, shape.kind != PropertyKind::choice});
    } else if (const auto* number = value.get_if<double>()) {
        words.push_back({fmt::format("{}", *number)});
    } else if (const auto* flag = value.get_if<bool>()) {
        words.push_back({*flag ? "true" : "false"});
    } else {
        words.push_back({"none"});
    }
}

}  // namespace

bool says_none(const ScriptStatement& statement) {
    return same_ignoring_case(statement.text, "none") && !statement.words[0].quoted;
}

Value value_of_words(const PropertyShape& shape, const ScriptStatement& statement) {
    if (statement.has_block) fail("expected a value, not a {{ block }}");
    if (statement.words.empty() && shape.kind == PropertyKind::boolean) return {true};
    if (statement.words.empty()) fail("the value is missing");
    if (says_none(statement) && shape.kind != PropertyKind::choice && shape.kind != PropertyKind::text) return {};
    switch (shape.kind) {
        case PropertyKind::boolean: return flag_of_word(statement.text);
        case PropertyKind::integer:
        case PropertyKind::number: return number_of_word(statement.text);
        case PropertyKind::vec2:
        case PropertyKind::vec3:
        case PropertyKind::vec4:
        case PropertyKind::matrix: return numbers_of_words(statement);
        case PropertyKind::color: return color_of_words(statement);
        default:
            if (statement.words.size() > 1 && std::ranges::any_of(statement.words, &ScriptWord::quoted))
                fail("expected one value; put a ; or a line end before the next property");
            return {statement.text};
    }
}

void append_property(std::vector<ScriptStatement>& block, const std::string& key, const PropertyShape& shape,
                     const Value& value) {
    if (const auto* list = value.get_if<Value::List>(); list != nullptr && shape.kind == PropertyKind::list) {
        for (const Value& element : *list) append_property(block, key, *shape.element, element);
        if (list->empty()) block.push_back({key, {{"none"}}});
        return;
    }
    ScriptStatement statement{key};
    if (const auto* members = value.get_if<Value::Record>()) {
        statement.has_block = true;
        for (const Member& member : *members) {
            // A shader is a record of texts, and has no table.
            append_property(statement.block, member.name,
                            shape.fields != nullptr ? shape.fields->at(member.name).shape() : shape, member.value);
        }
    } else {
        append_words(statement.words, shape, value);
    }
    block.push_back(std::move(statement));
}

}  // namespace dio
