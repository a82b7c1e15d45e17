#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace dio::importer {

/// A ZIP archive in bytes that outlive it. There may be only one at a time.
class Zip {
public:
    /// Throws if it is damaged.
    explicit Zip(const std::string& bytes);
    Zip(const Zip&) = delete;
    Zip& operator=(const Zip&) = delete;
    ~Zip();

    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& name) const;
    /// The file nearest to the top whose path is wanted; empty if there is none.
    [[nodiscard]] std::string find(const std::function<bool(const std::string&)>& is_wanted) const;
};

}  // namespace dio::importer
