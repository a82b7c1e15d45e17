#include "diorama/formats/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace dio {
namespace {

void append_string(std::string& text, const std::string& value) {
    text += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void append_json_members(std::string& text, const Value::Record& members) {
    for (const Member& member : members) {
        if (&member != members.data()) text += ", ";
        append_string(text, member.name);
        text += ": ";
        append_json(text, member.value);
    }
}

void append_json(std::string& text, const Value& value) {
    if (const auto* number = value.get_if<double>(); number != nullptr && std::isfinite(*number)) {
        fmt::format_to(std::back_inserter(text), "{}", *number + 0.0);
    } else if (const auto* flag = value.get_if<bool>()) {
        text += *flag ? "true" : "false";
    } else if (const auto* words = value.get_if<std::string>()) {
        append_string(text, *words);
    } else if (const auto* path = value.get_if<std::filesystem::path>()) {
        append_string(text, path->generic_string());
    } else if (const auto* list = value.get_if<Value::List>()) {
        text += '[';
        for (const Value& item : *list) {
            if (&item != list->data()) text += ", ";
            append_json(text, item);
        }
        text += ']';
    } else if (const auto* record = value.get_if<Value::Record>()) {
        text += '{';
        append_json_members(text, *record);
        text += '}';
    } else {
        text += "null";
    }
}

}  // namespace dio
