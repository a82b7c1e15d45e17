#pragma once

#include "diorama/scene/type.h"
#include "diorama/text/font.h"

/// Text and pictures over the whole scene, with no light or fog. Each has an anchor on the screen: the
/// point `relative`, or where its node is seen if it is `anchored`, moved by `pixels`.
namespace dio {

struct HudText {
    std::string text = "Text";  ///< UTF-8.
    Font font{};
    float size = 20;  ///< Pixels to the em; above zero.
    Align align = Align::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    float line_spacing = 1;  ///< Times the font's own; above zero.
    Color color = colors::white;
    float outline = 0;  ///< The width of a rim around the glyphs, as a share of the size; 0 to 0.1.
    Color outline_color = colors::black;
    Vec2 relative{0};       ///< From (0, 0) at the viewport's top left to (1, 1) at its bottom right.
    Vec2 pixels{0};         ///< Right and down.
    bool anchored = false;  ///< Follows its node's place in the world, and is hidden when that is behind the camera.
    float angle = 0;        ///< Degrees counter-clockwise about the anchor.
    int order = 0;          ///< The higher lies on top, and among equals the one that was added later.

    static void describe(PropertyList<HudText>& list);
};

/// The fields from `relative` on are as HudText's.
struct HudSprite {
    SharedImage image{};  ///< With none it is a plain rectangle.
    Vec4 region{0};       ///< Left, top, width and height, in the image's pixels. A side of 0 reaches to its edge.
    Vec2 size{0};         ///< Pixels. A side of 0 keeps the region's proportions, and two keep its size.
    Align align = Align::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    Color color = colors::white;  ///< Multiplies the image.
    bool smooth = true;           ///< False keeps the image's pixels square.
    Vec2 relative{0};
    Vec2 pixels{0};
    bool anchored = false;
    float angle = 0;
    int order = 0;

    static void describe(PropertyList<HudSprite>& list);
};

/// Throws if the text or the font is bad.
[[nodiscard]] SharedFigure make_figure(const HudText& text);
/// Throws if the region is not within the image.
[[nodiscard]] SharedFigure make_figure(const HudSprite& sprite);

}  // namespace dio
