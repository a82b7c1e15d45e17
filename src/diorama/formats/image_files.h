#pragma once

#include <filesystem>

#include "diorama/asset/environment.h"
#include "diorama/core/result.h"

/// Images are recognized by their contents, whatever the file is called. All is safe on any thread.
namespace dio {

/// PNG, JPEG, BMP, TGA, GIF, PSD or PNM. Loads of one unchanged file share one image.
[[nodiscard]] Result<SharedImage> load_image(const std::filesystem::path& file);
/// The same from memory. `file` is only noted in the result.
[[nodiscard]] Result<SharedImage> decode_image(std::string bytes, const std::filesystem::path& file = {});
/// An equirectangular panorama: Radiance HDR, OpenEXR, or any image that load_image() reads.
[[nodiscard]] Result<SharedEnvironment> load_environment(const std::filesystem::path& file);

/// To .png.
Result<> save_image(const Image& image, const std::filesystem::path& file);
/// To 32-bit .exr or .pfm.
Result<> save_image(const Raster<float>& image, const std::filesystem::path& file);

struct EncodedImage {
    std::string bytes;
    std::string_view media_type;
    std::string_view extension;
};

/// The PNG or JPEG that the image came from, or else a new PNG. The image must not be empty.
[[nodiscard]] EncodedImage encode_image(const ImageAsset& asset);

}  // namespace dio
