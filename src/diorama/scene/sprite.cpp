#include "diorama/scene/sprite.h"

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
    const auto [row, column] = std::div(start + play(*this, count > 0 ? std::min(count, rest) : rest, tick), grid.x);
    node.edit_material([&, cell = Vec2(column, row)](Material& material) {
        material.texture.scale = 1.0F / Vec2(grid);
        material.texture.offset = cell / Vec2(grid);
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
    const std::string& name =
        materials[static_cast<std::size_t>(play(*this, static_cast<int>(materials.size()), tick))];
    if (locate(node).scene.library.contains(name)) node.use_material(name);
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
