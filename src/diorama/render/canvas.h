#pragma once

#include "diorama/render/renderer.h"

namespace dio {

/// The targets that one view draws into, and the way from them to a window or an image.
class Canvas {
public:
    /// Returns all of the target to draw a picture of `size` into. That is the window itself if
    /// `for_window` and the settings need nothing that a window lacks. Throws if it is too large.
    Destination begin(gfx::Device& device, Size size, const ViewSettings& settings, bool for_window);
    /// Each ends what begin() began.
    void copy_to_window(gfx::Device& device);
    [[nodiscard]] Image read(gfx::Device& device);

    /// The same two steps for depth, node and normal, packed as Destination says.
    Destination begin_data(gfx::Device& device, Size size);
    [[nodiscard]] Raster<glm::uvec4> read_data(gfx::Device& device, Size size);

    void release(gfx::Device& device);

private:
    /// The picture with one sample.
    gfx::TargetId resolve(gfx::Device& device);

    TargetSlot drawn_;
    TargetSlot resolved_;
    TargetSlot scaled_;
    TargetSlot data_;
    Destination current_;
    Size size_;
    int samples_ = 1;
};

}  // namespace dio
