#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Draws the scene, or a part of it, into images that materials, projectors and shaders can use. It draws only in
/// frames that show one of them. One that is seen while it is being drawn holds the frame before.
///
///     auto target = scene.add<dio::RenderTarget>({.camera = lookout});
///     screen->set_material({.color = dio::colors::white, .texture = {target->image()}, .unlit = true});
struct RenderTarget {
    Node camera{};           ///< Its effects apply. None for the view's camera, without post effects.
    Node subtree{};          ///< It draws only this node and what is below it. None for the whole scene.
    bool exclusive = false;  ///< That subtree is seen nowhere else.
    int width = 512;         ///< Pixels; 1 to 16,384.
    int height = 512;
    float aspect = 0;                                ///< Width over height of what it sees; 0 for that of its pixels.
    float scene_scale = 1;                           ///< Magnifies the picture.
    std::optional<Color> background{};               ///< None for the view's.
    TextureStorage storage = TextureStorage::rgba8;  ///< Or float16 or float32; any other is taken as rgba8.
    int samples = 0;                                 ///< For anti-aliasing; 0 for the view's.
    int depth_bits = 24;                             ///< Rounded up to 16, 24 or 32.
    bool stencil = false;                            ///< Gives passes of the program's own a stencil buffer.
    bool always = false;                             ///< Draws in every frame, even if nothing shows it.
    bool live = true;                                ///< False draws it once, and again after each redraw().
    std::vector<SharedImage> images{};               ///< Those that image() has made.
    SharedImage depth{};                             ///< That of depth_image().
    std::uint32_t redraws = 0;                       ///< Counts the calls of redraw().

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<RenderTarget>& list);
};

template <>
class Calls<RenderTarget> : public Node {
public:
    using Node::Node;
    /// One of the four outputs that a single drawing fills. Unless a shader writes others, they are the color as a
    /// view shows it, the linear light, the world's normal as 0.5 + n / 2, and the base color.
    [[nodiscard]] SharedImage image(int output = 0) const;
    /// Meters along the camera's axis, and 1e20 where nothing is drawn.
    [[nodiscard]] SharedImage depth_image() const;
    void redraw() const { set(&RenderTarget::redraws, get(&RenderTarget::redraws) + 1); }
};

/// Draws what surrounds it into a cube, for a shiny material's `reflections`. Its parent is left out.
///
///     ball->set(&dio::Material::reflections, ball->add<dio::ReflectionProbe>()->image());
struct ReflectionProbe {
    int size = 128;     ///< Pixels a side of each face; 4 to 4,096.
    bool live = true;   ///< Six pictures in each frame that shows it. False draws it once, and after each redraw().
    Node leaves_out{};  ///< With what is below it, in place of the parent.
    LayerMask seen_layers = all_layers;
    SharedImage cube{};         ///< That of image().
    std::uint32_t redraws = 0;  ///< Counts the calls of redraw().

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<ReflectionProbe>& list);
};

template <>
class Calls<ReflectionProbe> : public Node {
public:
    using Node::Node;
    /// A cube of linear light.
    [[nodiscard]] SharedImage image() const;
    void redraw() const { set(&ReflectionProbe::redraws, get(&ReflectionProbe::redraws) + 1); }
};

}  // namespace dio
