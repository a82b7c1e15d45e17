#pragma once

#include <map>

#include "diorama/formats/binary_reader.h"

/// How the models of games name things, and find the files that go with them.
namespace dio {

/// A name as UTF-8, trimmed.
[[nodiscard]] std::string old_name(std::string_view bytes);
/// A field up to its first zero. The names of files stay in their own code page, which Neighbors works out.
template <std::size_t Size>
[[nodiscard]] std::string field_text(const std::array<char, Size>& field) {
    const std::string_view bytes(field.data(), Size);
    return std::string(bytes.substr(0, bytes.find('\0')));
}
template <std::size_t Size>
[[nodiscard]] std::string old_name(const std::array<char, Size>& field) {
    return old_name(field_text(field));
}

/// The field of a shader of Quake 3's, whose tools blank the first letter of "models/".
[[nodiscard]] std::string shader_name(std::array<char, 64> field);

/// A file's name without folder or extension. Backslashes count as slashes.
[[nodiscard]] std::string bare_name(std::string_view path);

/// Reads the signature, and throws unless it is this one.
void expect_signature(BinaryReader& file, std::string_view signature, std::string_view format);

/// The files in a source's folder, of which games choose by convention and in any letter case.
class Siblings {
public:
    explicit Siblings(const Source& source);

    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const;
    /// Also notes the file in the model.
    [[nodiscard]] std::optional<Source> open(std::string_view name, ModelData& model) const;
    /// The same, with a warning if it is missing.
    [[nodiscard]] std::optional<Source> require(std::string_view name, ModelData& model) const;
    [[nodiscard]] std::vector<std::filesystem::path> with_extension(std::string_view extension) const;
    /// The names of the images that are evidently meant for the source, the likeliest first.
    [[nodiscard]] std::vector<std::string> own_images() const;
    /// `named`, unless that is empty or leads nowhere and the source has an image of its own.
    [[nodiscard]] std::string image_for(const std::string& named) const;

    /// A stand-in for the one missing image of the folder's only model: the one image that the model does not use.
    [[nodiscard]] std::optional<std::string> spare_image(const std::string& named, const ModelData& model) const;

private:
    void tell_of_stand_in(const std::string& named, const std::string& image) const;

    const Source& source_;
    std::vector<std::filesystem::path> files_;
};

/// The shader that a .skin file gives each surface of a model.
class SkinFile {
public:
    /// Reads STEM_VARIANT.skin, or else the default one, and lists the others in the model's variants.
    SkinFile(const Siblings& siblings, std::string_view stem, std::string_view variant, ModelData& model);

    /// `own` is the shader that the model names. Nothing if the surface is switched off.
    [[nodiscard]] std::optional<std::string> shader_of(std::string_view surface, const std::string& own) const;

private:
    std::map<std::string, std::string, std::less<>> shaders_;
};

}  // namespace dio
