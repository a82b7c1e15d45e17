#pragma once

#include "diorama/asset/files.h"
#include "diorama/formats/source.h"

namespace dio {

/// Both functions throw Error, and either may be null.
struct ModelFormat {
    std::string extension;  ///< In lower case, with its dot.
    /// Its errors name the source and the place.
    ModelData (*read)(const Source& source) = nullptr;
    /// Returns the file at `path` and those that go beside it.
    std::vector<OutputFile> (*write)(const ModelData& model, const std::filesystem::path& path) = nullptr;
};

/// What `write` returns for a format of one file.
[[nodiscard]] std::vector<OutputFile> only(const std::filesystem::path& path, std::string bytes);

/// Adds a format, or replaces the one with its extension. Call it before other threads load.
void register_model_format(ModelFormat format);
[[nodiscard]] std::span<const ModelFormat> model_formats();

/// Reads the format that the extension names. Loads of one unchanged file share one model. Safe on any thread.
/// `variant` names one of the file's sets of materials.
[[nodiscard]] Result<SharedModel> load_model(const std::filesystem::path& file, const std::string& variant = {});
/// Warns of what the format cannot hold.
Result<> save_model(const ModelData& model, const std::filesystem::path& file);

}  // namespace dio
