#pragma once

#include "diorama/asset/material.h"

namespace dio {

/// A material without its tint and name, and what follows from it. Its alpha mode is never automatic.
struct Style {
    struct Drawing {
        Material material;
        int repeats = 1;
        bool backs = false;  ///< Only the backs of the triangles.
    };

    Style() = default;
    explicit Style(Material source);

    /// The one that stands for the surface in shadows and in pictures of depth.
    [[nodiscard]] const Material& main() const { return drawings.empty() ? material : drawings[main_drawing].material; }

    Material material;
    std::vector<Drawing> drawings;  ///< In order; empty if it has no passes.
    std::size_t main_drawing = 0;
    std::vector<SharedImage> drawn_images;
    std::uint64_t serial = 0;
    bool blends = false;        ///< It is drawn among the transparent nodes.
    bool reads_behind = false;  ///< It needs a copy of the opaque surfaces' color and depth.
    bool reads_light = false;   ///< And of their linear light.
    bool has_shader = false;
    bool restless = false;  ///< Its shadow may change while it and its node stay as they are.
};

}  // namespace dio
