#pragma once

#include "diorama/render/surface_pass.h"

namespace dio {

/// Of a picture that is drawn at this size.
[[nodiscard]] gfx::TargetOptions target_options(const gfx::Device& device, Size size, const ViewSettings& settings);
/// The size that the settings' resolution makes of a view's. Throws if the view is too large.
[[nodiscard]] Size drawn_size(const gfx::Device& device, Size size, const ViewSettings& settings);

/// The targets that one view draws into, and the way from them to a window or an image.
class Canvas {
public:
    /// Returns all of the target to draw a picture of `size` into. That is the window itself if
    /// `for_window` and the settings need nothing that a window lacks. With `as_copy` it has one sample.
    Destination begin(gfx::Device& device, Size size, const ViewSettings& settings, bool for_window, bool as_copy);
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
