#include "diorama/actor/names.h"

#include <fmt/format.h>

#include <charconv>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

void NameTable::add(const std::string& name) {
    if (!name.empty()) {
        exact_.emplace(name, names_.size());
        folded_.emplace(lower_case(name), names_.size());
    }
    names_.push_back(name.empty() ? std::to_string(names_.size()) : name);
}

std::optional<std::size_t> NameTable::find(std::string_view name) const {
    if (const auto found = exact_.find(std::string(name)); found != exact_.end()) return found->second;
    if (const auto found = folded_.find(lower_case(trimmed(name))); found != folded_.end()) return found->second;
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error == std::errc() && end == name.data() + name.size() && number < names_.size()) return number;
    return std::nullopt;
}

std::size_t NameTable::at(std::string_view name) const {
    if (const auto found = find(name)) return *found;
    fail("there is no {} {}; the model has {}", kind_, in_quotes(name), names_.empty() ? "none" : listed_names(names_));
}

std::string listed_names(std::span<const std::string> names) {
    const std::size_t shown = std::min<std::size_t>(names.size(), 40);
    return on_one_line(fmt::format("{}", fmt::join(names.first(shown), ", "))) +
           (shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : "");
}

}  // namespace dio
