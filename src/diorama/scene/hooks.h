#pragma once

#include "diorama/core/color.h"
#include "diorama/core/transform.h"
#include "diorama/core/value.h"

/// What the functions of a type of node, behavior or effect take and return. See Type.
namespace dio {

class Driver;
class Figure;
class Frame;
class Input;
class Node;
class Pose;
struct ModelData;

/// See scene/figure.h.
using SharedFigure = std::shared_ptr<const Figure>;

/// One step of a scene's time.
struct Tick {
    float seconds;  ///< The length of this step.
    double time;    ///< Seconds since the scene began, this step included.
    const Input& input;
};

/// Children that a node makes for itself. Scene files hold only what the program changed in them.
struct Parts {
    std::shared_ptr<const ModelData> model{};
    /// Puts the model's named materials into the scene's library, where existing names win.
    bool use_library = false;
    /// If there is one, the model must be the `parts` of its rig, and it moves them.
    std::shared_ptr<Pose> pose{};
};

/// Asks for copies of another node's meshes, which then follow that node's changes.
struct Copying {
    NodeHandle master{};
    bool children = true;    ///< Of what is below the master too.
    bool transform = false;  ///< With the master's own rotation and scale.
    bool effects = false;    ///< The master's effects run for this node too.
    Color tint = colors::white;
    std::vector<Affine> placements{Affine{}};  ///< One for each copy.
};

}  // namespace dio
