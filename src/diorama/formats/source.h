#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "diorama/formats/model_data.h"

namespace dio {

/// A file that is being read.
struct Source {
    std::string name;            ///< As the user gave it, for messages.
    std::filesystem::path path;  ///< Where it was found.
    std::string bytes;
    /// Which of the file's sets of materials the user wants, such as a Quake skin. Empty for the usual one.
    /// A reader that has such sets lists them in ModelData::variants.
    std::string variant{};

    /// Throws if the file cannot be read.
    [[nodiscard]] static Source open(const std::filesystem::path& file);
    /// Throws "name: byte 84: cause".
    [[noreturn]] void fail_at(std::size_t byte, std::string_view cause) const;
};

/// Finds the files that a source names, and notes them in its model. A missing one gets one warning.
class Neighbors {
public:
    Neighbors(const Source& source, ModelData& model) : source_(source), model_(model) {}

    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name);
    /// Never null. Its image is empty if the file is missing or unreadable.
    [[nodiscard]] SharedImage image(std::string_view name);

private:
    const Source& source_;
    ModelData& model_;
    std::map<std::string, std::optional<std::filesystem::path>, std::less<>> found_;
    std::map<std::string, SharedImage, std::less<>> images_;
};

}  // namespace dio
