#pragma once

#include <array>
#include <string_view>

#include "diorama/asset/image.h"

/// The two BPTC formats of the Khronos Data Format Specification. A block is 16 bytes for 4x4 pixels, and any
/// bytes are one: the reserved modes give black.
namespace dio {

[[nodiscard]] std::array<Rgba8, 16> unpack_bc7(std::string_view block);
[[nodiscard]] std::array<Vec4, 16> unpack_bc6h(std::string_view block, bool is_signed);

}  // namespace dio
