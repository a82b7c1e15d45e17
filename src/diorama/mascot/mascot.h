#pragma once

#include "diorama/formats/model_data.h"

namespace dio {

/// Meters a second at which the mascot's feet keep their hold on the ground. Its clips play in place.
inline constexpr double mascot_walk_speed = 0.9;
inline constexpr double mascot_run_speed = 2.4;

/// A ready-made model for an Actor: a fox in a sweater, 1.5 m tall, that stands on y = 0 and faces +Z.
/// The first call makes it, and all share it. Safe on any thread.
///
///     auto fox = scene.add<dio::Actor>({.model = dio::mascot(), .clip = "walk"});
///     fox->socket("right_grip").add<dio::Model>({.model = dio::mascot_blaster()});
///
/// Clips: stand, walk, run, jump and wave, which all loop. Morph targets: blink and smile.
/// Bones: hips, spine, chest, neck, head, scarf, tail and tail_tip; and after left_ or right_:
/// ear, upper_arm, forearm, hand, grip, thigh, shin and foot.
[[nodiscard]] SharedModel mascot();

/// A toy for the mascot's hand. Its origin is its grip, and it points along +Z.
[[nodiscard]] SharedModel mascot_blaster();

}  // namespace dio
