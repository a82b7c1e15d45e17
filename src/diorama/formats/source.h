#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "diorama/formats/model_data.h"

namespace dio {

class FileFinder;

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
    /// The name may be loose in all the ways of docs/files.md, and a guess gets one warning.
    [[nodiscard]] SharedImage image(std::string_view name);
    /// The file that image() reads.
    [[nodiscard]] std::optional<std::filesystem::path> find_image(std::string_view name);

    /// For names that a reader makes up, or that its format leaves loose: neither a guess nor a missing file is told.
    [[nodiscard]] std::optional<std::filesystem::path> try_find(std::string_view name);
    /// Null if there is no such file.
    [[nodiscard]] SharedImage try_image(std::string_view name);

private:
    struct Sought {
        std::optional<std::filesystem::path> path;
        bool guessed = false;
        bool told = false;
    };

    Sought& seek(std::string_view name, bool is_image);
    std::optional<std::filesystem::path> tell(std::string_view name, Sought& sought);
    SharedImage load(const std::filesystem::path& path);

    const Source& source_;
    ModelData& model_;
    std::shared_ptr<FileFinder> finder_;
    std::map<std::pair<std::string, bool>, Sought> sought_;
    std::map<std::filesystem::path, SharedImage> images_;
};

}  // namespace dio
