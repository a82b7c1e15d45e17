#pragma once

#include "diorama/scene/node.h"
#include "diorama/scene/playback.h"

namespace dio {

/// A rectangle that faces every camera. Its node's position and scale count, and its rotation does not.
struct Sprite {
    float width = 1;       ///< Meters; above zero.
    float height = 1;      ///< Meters; above zero.
    float angle = 0;       ///< Degrees that it is turned counter-clockwise on screen.
    bool upright = false;  ///< Turns only about the world's Y axis, as a tree would.

    static void describe(PropertyList<Sprite>& list);
};

[[nodiscard]] Mesh make_mesh(const Sprite& sprite);

/// A behavior that shows the frames of a sheet in turn, on a sprite or any other node whose material's
/// `texture` is that sheet. Frames count from 0 at the top left, row by row.
struct AnimatedSprite {
    int columns = 1;
    int rows = 1;
    int first = 0;  ///< The range of frames to play.
    int count = 0;  ///< 0 for all from `first` on.
    float fps = 12;
    Playback playback = Playback::loop;
    bool playing = true;
    double frame = 0;  ///< Where it is, counted from `first`. Set it to jump or to step.

    void update(Node& node, const Tick& tick);
    static void describe(PropertyList<AnimatedSprite>& list);
};

/// A behavior that gives its node materials of the scene's library in turn. Names that the library lacks are skipped.
struct MaterialCycle {
    std::vector<std::string> materials{};
    float fps = 12;
    Playback playback = Playback::loop;
    bool playing = true;
    double frame = 0;

    void update(Node& node, const Tick& tick);
    static void describe(PropertyList<MaterialCycle>& list);
};

}  // namespace dio
