#include "diorama/formats/json_field.h"

#include <nlohmann/json.hpp>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

std::string json_complaint(std::string_view message) {
    for (const std::string_view lead : {"] ", " - "}) {
        if (const std::size_t at = message.find(lead); at != std::string_view::npos)
            message.remove_prefix(at + lead.size());
    }
    message = message.substr(0, std::min<std::size_t>(message.find("; last read"), 200));
    if (message.starts_with("unexpected end of input"))
        return "the JSON ends too soon; the file is cut short, or a bracket is not closed";
    if (message.find("ill-formed UTF-8") != std::string_view::npos) return "the text is not UTF-8; save it as UTF-8";
    if (message.find("after backslash") != std::string_view::npos)
        return "in JSON, a backslash must be doubled; or write a slash";
    return "not valid JSON: " + on_one_line(message);
}

JsonField::JsonField(const nlohmann::json* value, std::string path)
    : value_(value != nullptr && value->is_null() ? nullptr : value), path_(std::move(path)) {}

void JsonField::refuse(std::string_view cause) const { fail("{}: {}", path_.empty() ? "top level" : path_, cause); }

void JsonField::expected(std::string_view wanted) const {
    if (value_ == nullptr) refuse(fmt::format("expected {}, but it is missing", wanted));
    refuse(fmt::format("expected {}, not {}", wanted,
                       value_->is_number() ? value_->dump() : std::string("this ") + value_->type_name()));
}

JsonField JsonField::operator[](const char* key) const {
    std::string path = path_.empty() ? key : path_ + '.' + key;
    if (value_ == nullptr) return {nullptr, std::move(path)};
    if (!value_->is_object()) expected("an object");
    const auto found = value_->find(key);
    return {found == value_->end() ? nullptr : &*found, std::move(path)};
}

JsonField JsonField::find(const char* key) const {
    return *this && value_->is_object() ? (*this)[key] : JsonField(nullptr, path_);
}

std::size_t JsonField::size() const {
    if (value_ != nullptr && !value_->is_array()) expected("a list");
    return value_ == nullptr ? 0 : value_->size();
}

JsonField JsonField::at(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", path_, index)};
}

std::vector<JsonField> JsonField::items() const {
    std::vector<JsonField> list;
    list.reserve(size());
    while (list.size() < size()) list.push_back(at(list.size()));
    return list;
}

double JsonField::number() const {
    if (value_ == nullptr || !value_->is_number() || !(std::abs(value_->get<double>()) < 3.4e38)) expected("a number");
    return value_->get<double>();
}

std::size_t JsonField::count() const {
    const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
    if (value < 0 || value > 1e12 || value != std::floor(value)) expected("a whole number from 0 up");
    return static_cast<std::size_t>(value);
}

bool JsonField::flag() const {
    if (value_ != nullptr && !value_->is_boolean()) expected("true or false");
    return value_ != nullptr && value_->get<bool>();
}

std::string_view JsonField::text() const {
    if (value_ == nullptr) return {};
    if (!value_->is_string()) expected("text");
    return value_->get_ref<const std::string&>();
}

}  // namespace dio
