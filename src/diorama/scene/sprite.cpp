#include "diorama/scene/sprite.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

/// Moves `frame` on, and returns the whole frame to show.
template <class Animation>
int play(Animation& animation, int count, const Tick& tick) {
    double& frame = animation.frame;
    if (animation.playing) frame += double{animation.fps} * tick.seconds;
    if (!std::isfinite(frame)) frame = 0;
    const bool once = animation.playback == Playback::once;
    const int period = animation.playback == Playback::ping_pong ? std::max(2 * count - 2, 1) : count;
    frame = once ? std::clamp<double>(frame, 0, count - 1) : frame - period * std::floor(frame / period);
    // Steps that add up to a whole frame may fall short of it by rounding.
    const int whole = static_cast<int>(frame + 1e-4) % period;
    return whole < count ? whole : period - whole;
}

/// How far inside its cell a frame must stay, in UVs, for the filter not to reach the next.
Vec2 frame_margin(const Texture& texture, const Vec2& grid) {
    if (!texture.usable()) return Vec2(0);
    const Size size = texture.image->image.size();
    const float texels = texture.filter == Filter::nearest ? 1.0F / 64 : 0.5F;
    return glm::min(texels / Vec2(size.width, size.height), 0.5F / grid) * glm::min(grid - 1.0F, 1.0F);
}

constexpr Range rates{.at_least = -1e6, .at_most = 1e6};

}  // namespace

void Sprite::describe(PropertyList<Sprite>& list) {
    list.name("Sprite", "A rectangle that faces the camera.");
    list.add("width", &Sprite::width, "Meters.", {.above = 0});
    list.add("height", &Sprite::height, "Meters.", {.above = 0});
    list.add("angle", &Sprite::angle, "Degrees that it is turned counter-clockwise on screen.");
    list.add("upright", &Sprite::upright, "Turn only about the world's Y axis.");
}

Mesh make_mesh(const Sprite& sprite) {
    check_properties(sprite);
    Mesh mesh{.normals = std::vector(4, Vec3(0, 0, 1)),
              .uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
              .indices = {0, 1, 2, 0, 2, 3},
              .facing = sprite.upright ? Facing::upright : Facing::camera};
    for (const Vec2& uv : mesh.uvs)
        mesh.positions.emplace_back(rotate((uv - 0.5F) * Vec2(sprite.width, -sprite.height), sprite.angle), 0);
    return mesh;
}

void AnimatedSprite::update(Node& node, const Tick& tick) {
    const glm::ivec2 grid = glm::clamp(glm::ivec2(columns, rows), 1, 4096);
    const int start = std::clamp(first, 0, grid.x * grid.y - 1);
    const int rest = grid.x * grid.y - start;
    if (first != start || count > rest) {
        warn(
            "AnimatedSprite: a sheet of {} by {} has frames 0 to {}, too few for first {} and count {}; it plays {} to "
            "{}",
            grid.x, grid.y, start + rest - 1, first, count, start, start + rest - 1);
        first = start;
        count = std::min(count, rest);
    }
    const auto [row, column] = std::div(start + play(*this, count > 0 ? count : rest, tick), grid.x);
    node.edit_material([&, cell = Vec2(column, row)](Material& material) {
        const Vec2 margin = frame_margin(material.texture, Vec2(grid));
        material.texture.scale = 1.0F / Vec2(grid) - 2.0F * margin;
        material.texture.offset = cell / Vec2(grid) + margin;
    });
}

void AnimatedSprite::describe(PropertyList<AnimatedSprite>& list) {
    list.name("AnimatedSprite", "Shows the frames of its node's texture in turn.");
    list.add("columns", &AnimatedSprite::columns, "Frames across the sheet.", {.at_least = 1, .at_most = 4096});
    list.add("rows", &AnimatedSprite::rows, "Frames down the sheet.", {.at_least = 1, .at_most = 4096});
    list.add("first", &AnimatedSprite::first, "The first frame to play, from 0 at the top left.", {.at_least = 0});
    list.add("count", &AnimatedSprite::count, "How many to play; 0 for all that follow.", {.at_least = 0});
    list.add("fps", &AnimatedSprite::fps, "Frames a second.", rates);
    list.add("playback", &AnimatedSprite::playback, "What it does at the end.");
    list.add("playing", &AnimatedSprite::playing, "False holds the frame.");
    list.add("frame", &AnimatedSprite::frame, "Where it is, counted from the first.");
}

void MaterialCycle::update(Node& node, const Tick& tick) {
    if (materials.empty()) return;
    const auto is_known = [&](const std::string& name) { return locate(node).scene.library.contains(name); };
    if (playing && std::ranges::none_of(materials, is_known)) {
        warn("MaterialCycle: the scene's library has none of its materials, such as {}; it stops playing",
             in_quotes(materials.front()));
        playing = false;
    }
    const std::string& name =
        materials[static_cast<std::size_t>(play(*this, static_cast<int>(materials.size()), tick))];
    if (is_known(name)) node.use_material(name);
}

void MaterialCycle::describe(PropertyList<MaterialCycle>& list) {
    list.name("MaterialCycle", "Gives its node materials of the library in turn.");
    list.add("materials", &MaterialCycle::materials, "Their names.");
    list.add("fps", &MaterialCycle::fps, "Materials a second.", rates);
    list.add("playback", &MaterialCycle::playback, "What it does at the end.");
    list.add("playing", &MaterialCycle::playing, "False holds the frame.");
    list.add("frame", &MaterialCycle::frame, "Where it is in the list.");
}

}  // namespace dio
