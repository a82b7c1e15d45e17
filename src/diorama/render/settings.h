#pragma once

#include <cstddef>

#include "diorama/asset/environment.h"

namespace dio {

enum class ToneMap : std::uint8_t {
    neutral,  ///< Khronos PBR Neutral: colors stay true, and highlights roll off.
    aces,     ///< Filmic contrast.
    agx,      ///< Soft, with bright colors fading to white.
    none,     ///< Clips at white.
};
constexpr auto enum_names(ToneMap /*tag*/) {
    return std::to_array<std::string_view>({"neutral", "aces", "agx", "none"});
}

enum class FogMode : std::uint8_t { none, linear, exponential, exponential_squared };
constexpr auto enum_names(FogMode /*tag*/) {
    return std::to_array<std::string_view>({"none", "linear", "exponential", "exponential_squared"});
}

struct Fog {
    FogMode mode = FogMode::none;
    Color color = colors::silver;  ///< What a fully fogged surface shows; it is not tone-mapped.
    float start = 0;               ///< Meters within which there is no fog.
    float end = 100;               ///< Meters beyond which there is only fog; above `start`.
    float density = 3;             ///< How early the exponential modes thicken; above zero.
    bool radial = true;            ///< Distance from the eye, rather than from the view plane.

    bool operator==(const Fog&) const = default;
};

/// Trades looks for speed and memory. All may change at any time.
struct Quality {
    /// Pixels that an automatic level of detail may be off by. 0 always draws full detail.
    float detail_error = 0.5F;
    float resolution = 1;         ///< Draws at this multiple of the view's size; 0.05 to 2.
    int largest_texture = 16384;  ///< Textures with a longer side are halved until they fit.
    float anisotropy = 8;         ///< Sharpens slanted textures, 1 to 16. Software drivers use 1.
    bool effects = true;
    /// Texels a side of each of a sun's shadow maps; 16 to 8192. A lamp's have half as many, or fewer if lamps are
    /// many.
    int shadow_size = 2048;
    int shadow_softness = 2;  ///< Texels over which a shadow's edge is blurred; 1 to 8. The time grows as its square.
    bool shadows = true;

    bool operator==(const Quality&) const = default;
};

/// What becomes of a shader of the program's own that does not compile.
enum class ShaderFailure : std::uint8_t {
    raise,    ///< Drawing throws an Error with the file, the line and the compiler's words.
    disable,  ///< That is logged once, and the shader is left out.
};
constexpr auto enum_names(ShaderFailure /*tag*/) { return std::to_array<std::string_view>({"raise", "disable"}); }

/// How a view draws its scene.
struct ViewSettings {
    Color background = rgb(0x2B303B);    ///< Never tone-mapped. Alpha below 1 gives transparent pictures.
    Color ambient{0.58F, 0.58F, 0.58F};  ///< Light from the sky, for scenes without an environment.
    float ambient_from_below = 0.3F;     ///< The share of it that comes from the ground; 0 to 1.
    SharedEnvironment environment{};     ///< Replaces `ambient` and the default lights.
    float environment_intensity = 1;
    bool show_environment = false;  ///< Draws it in place of the background.
    float exposure = 1;             ///< Multiplies all light before tone mapping.
    ToneMap tone_map = ToneMap::neutral;
    Fog fog{};
    int samples = 4;   ///< For anti-aliasing; 1 turns it off. The driver's most is used if that is less.
    float aspect = 0;  ///< Width over height of the picture, with black bars around it. 0 fills the view.
    /// Above 0, this many transparent surfaces at each pixel blend in the right order even where they
    /// cross or fold. Each costs another drawing of them, and their edges are not anti-aliased. 32 at most.
    int transparent_layers = 0;
    Quality quality{};
    ShaderFailure shader_failure = ShaderFailure::raise;

    int color_bits = 24;   ///< 16, 24 or 30.
    int depth_bits = 24;   ///< 16, 24 or 32.
    int stencil_bits = 0;  ///< 0 or 8.
    bool depth_test = true;
    bool face_culling = true;  ///< False draws the backs of all triangles.
    bool two_sided = true;     ///< Backs that are drawn are lit as fronts.
    bool lighting = true;      ///< False draws every material as unlit.
    bool smooth = true;        ///< False shades every triangle flat.
    bool clear = true;         ///< False draws over the last picture.
    bool swap = true;          ///< False leaves showing the picture to View::present().

    bool operator==(const ViewSettings&) const = default;
};

/// Throws an Error that names the setting if one is out of range.
void check_settings(const ViewSettings& settings);

/// Of one frame. Times are in seconds.
struct Statistics {
    double update_time = 0;  ///< Transforms and the spatial index.
    double cull_time = 0;
    double batch_time = 0;    ///< Choosing detail, sorting and batching.
    double submit_time = 0;   ///< Calls to the driver.
    double present_time = 0;  ///< Resolving, and showing the picture.
    std::size_t nodes = 0;
    std::size_t visible_nodes = 0;
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
    std::size_t scene_bytes = 0;   ///< Of the nodes' arrays and index.
    std::size_t device_bytes = 0;  ///< Buffers, textures and targets, of all views that share the device.
};

}  // namespace dio
