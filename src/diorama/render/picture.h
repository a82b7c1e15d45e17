#pragma once

#include "diorama/asset/shader.h"
#include "diorama/render/lens.h"

/// The steps of a frame's graph. Each fills drawn images, and runs only if something reads one of them.
namespace dio {

struct ShaderCall {
    SharedShader shader{};
    Vec4 parameters{0};  ///< The shader's `parameters()`.
    Uniforms uniforms{};
};

/// What a depth image holds where nothing is drawn.
inline constexpr float no_depth = 1e20F;
/// Pictures that need pictures end at this depth.
inline constexpr int deepest_nesting = 4;
inline constexpr std::size_t most_outputs = 4;

/// The scene, drawn once more. Its nodes and effects fill a Frame of its own.
struct Picture {
    /// Drawn images, or null. Unless a shader writes others, they get the color as the view would show it, the linear
    /// light, the world's normal as 0.5 + n / 2, and the base color.
    std::array<SharedImage, most_outputs> outputs{};
    SharedImage depth{};  ///< As Frame::depth_image().
    Lens lens{};
    Size size{512, 512};
    bool cube = false;                    ///< Six square faces, seen from the lens's eye. It has no depth image.
    NodeHandle camera{};                  ///< Whose effects apply, post effects too.
    NodeHandle only{};                    ///< Draws this subtree alone. Without one, the HUD is left out.
    NodeHandle without{};                 ///< Leaves out this subtree.
    std::optional<PlaneEquation> clip{};  ///< Hides the side that its normal points to.
    std::optional<Color> background{};    ///< In place of the view's background, environment and backdrop.
    /// Of the outputs but the light, which is always of floats: rgba8, float16 or float32.
    TextureStorage storage = TextureStorage::rgba8;
    int samples = 0;  ///< 0 for the view's.
    int depth_bits = 24;
    int stencil_bits = 0;
    int shadow_size = 0;  ///< 0 for the view's, or for twice the picture's longer side if that is less.
    bool always = false;  ///< Draws it even if nothing reads it.
    /// Above 0, it is drawn again only when this number has changed.
    std::uint64_t revision = 0;
};

/// An image of what a shader's `vec4 effect(vec2 uv)` returns. Its `picture(uv)` is the finished picture as it is when
/// a post effect first needs the image.
struct ImagePass {
    ShaderCall call{};
    float scale = 1;                                 ///< Of the frame's size.
    Size size{};                                     ///< In place of that.
    TextureStorage storage = TextureStorage::rgba8;  ///< rgba8, float16 or float32.
    SharedImage output{};                            ///< A drawn image; null for a new one.
    bool always = false;                             ///< These two are as in Picture.
    std::uint64_t revision = 0;
};

}  // namespace dio
