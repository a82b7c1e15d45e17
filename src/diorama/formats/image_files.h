#pragma once

#include <filesystem>

#include "diorama/asset/environment.h"
#include "diorama/core/result.h"

/// Images are recognized by their contents, whatever the file is called. All is safe on any thread.
namespace dio {

/// Any format of docs/images.md. Loads of one unchanged file share one image.
[[nodiscard]] Result<SharedImage> load_image(const std::filesystem::path& file);
/// The file of an image that is named as loosely as docs/files.md allows, in the first of the folders that has it.
[[nodiscard]] std::optional<std::filesystem::path> find_image_in(std::string_view name,
                                                                 std::span<const std::filesystem::path> folders);
/// As load_image(), from memory. `file` is only noted in the result.
[[nodiscard]] Result<SharedImage> decode_image(std::string bytes, const std::filesystem::path& file = {});
/// The faces of a DDS cube or the slices of a volume, which load_image() puts in a column. Any other file has one.
[[nodiscard]] Result<std::vector<Image>> load_image_layers(const std::filesystem::path& file);
/// An SVG drawing at a size of your choice. A side of 0 follows from the other.
[[nodiscard]] Result<Image> load_svg(const std::filesystem::path& file, Size size);
/// An equirectangular panorama: Radiance HDR, OpenEXR, or any image that load_image() reads.
[[nodiscard]] Result<SharedEnvironment> load_environment(const std::filesystem::path& file);

/// To .png.
Result<> save_image(const Image& image, const std::filesystem::path& file);
/// To 32-bit .exr or .pfm.
Result<> save_image(const Raster<float>& image, const std::filesystem::path& file);
/// To 32-bit .exr.
Result<> save_image(const Raster<Vec4>& image, const std::filesystem::path& file);

struct EncodedImage {
    std::string bytes;
    std::string_view media_type;
    std::string_view extension;
};

/// The PNG or JPEG that the image came from, or else a new PNG. The image must not be empty.
[[nodiscard]] EncodedImage encode_image(const ImageAsset& asset);
/// The same, but a DDS or WebP stays one, and floats become OpenEXR. Model formats have no place for those.
[[nodiscard]] EncodedImage encode_image_exactly(const ImageAsset& asset);

}  // namespace dio
