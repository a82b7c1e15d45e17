#pragma once

#include "diorama/asset/image.h"

/// The EXIF orientation of JPEG files, by which a camera says how it was held.
namespace dio {

/// Whether the bytes are a JPEG that asks to be turned or mirrored.
[[nodiscard]] bool asks_for_turn(std::string_view bytes);
/// The pixels that were decoded from `bytes`, turned as those ask.
[[nodiscard]] Image upright(Image stored, std::string_view bytes);
/// The same file, with any request for a turn voided.
[[nodiscard]] std::string with_turn_voided(std::string bytes);
[[nodiscard]] bool has_turn_voided(std::string_view bytes);
/// The image with its pixels as its file stores them, which is what the UVs of models assume.
[[nodiscard]] SharedImage as_stored(const SharedImage& image);

}  // namespace dio
