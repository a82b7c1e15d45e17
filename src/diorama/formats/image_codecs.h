#pragma once

#include <string>
#include <string_view>

#include "diorama/formats/image_decoding.h"

/// Pixels to bytes and back, each by its library. All throw the cause of a failure, without the file's name.
namespace dio {

[[nodiscard]] bool is_png(std::string_view bytes);
[[nodiscard]] bool is_jpeg(std::string_view bytes);
[[nodiscard]] bool is_webp(std::string_view bytes);
[[nodiscard]] bool is_dds(std::string_view bytes);
[[nodiscard]] DecodedImage decode_pixels(std::string_view bytes);
[[nodiscard]] HdrImage decode_light(std::string_view bytes);

[[nodiscard]] std::string encode_png(const Image& image);
[[nodiscard]] std::string encode_exr(const Raster<float>& image);
[[nodiscard]] std::string encode_exr(const Raster<Vec4>& image);
[[nodiscard]] std::string encode_pfm(const Raster<float>& image);

}  // namespace dio
