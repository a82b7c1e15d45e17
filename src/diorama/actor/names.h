#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace dio {

/// Finds an item of a list by its name, then by that in another letter case, then by its number.
class NameTable {
public:
    /// `kind` is such as "clip".
    explicit NameTable(std::string kind) : kind_(std::move(kind)) {}

    /// Of equal names, the first counts.
    void add(const std::string& name);
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// Throws if there is none, and lists what there is.
    [[nodiscard]] std::size_t at(std::string_view name) const;

private:
    std::string kind_;
    std::vector<std::string> names_;
    std::unordered_map<std::string, std::size_t> exact_;
    std::unordered_map<std::string, std::size_t> folded_;
};

/// For messages: the first few dozen, with commas between them.
[[nodiscard]] std::string listed_names(std::span<const std::string> names);

}  // namespace dio
