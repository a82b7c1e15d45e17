#pragma once

#include "support/support.h"

namespace dio {

/// A quarter turn about Z in one second.
inline Clip quarter_turn(std::string name, std::uint32_t node) {
    Track track{node, TrackKind::rotation};
    track.add(0, no_rotation);
    track.add(1, rotation_about({0, 0, 1}, 90));
    return {std::move(name), 1, 2, false, {track}};
}

/// A red band along X, 1 high, with a shoulder at 0, an elbow at `upper` and a hand 2 beyond. "raise" turns the
/// shoulder, "bend" the elbow, and in two seconds "march" takes it 20 along X, 1 up and back.
inline ModelData arm_model(float upper = 2, const std::string& prefix = "") {
    Mesh band{.topology = Topology::triangle_strip};
    for (int step = 0; step <= 8; ++step) {
        const float x = (upper + 2) * static_cast<float>(step) / 8;
        band.positions.insert(band.positions.end(), {{x, 0.5F, 0}, {x, -0.5F, 0}});
    }
    ModelData model = *rigged_model(band,
                                    {{prefix + "shoulder"},
                                     {prefix + "elbow", prefix + "shoulder", {upper, 0, 0}},
                                     {prefix + "hand", prefix + "elbow", {upper + 2, 0, 0}}},
                                    flat(colors::red), 0.2F);
    model.nodes.back().name = "skin";
    Track march{0, TrackKind::position};
    march.add(0, Vec3(0));
    march.add(1, Vec3(10, 1, 0));
    march.add(2, Vec3(20, 0, 0));
    model.clips = {quarter_turn("raise", 0), quarter_turn("bend", 1), {"march", 2, 3, false, {march}}};
    return model;
}

/// A green triangle whose frame k stands k to the right; "slide" has frames 0 to 3 at ten a second, "far" 4 and 5.
inline ModelData frames_model() {
    Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    for (int frame = 0; frame < 6; ++frame)
        mesh.targets.push_back({"f" + std::to_string(frame), std::vector(3, Vec3(frame, 0, 0))});
    ModelData model;
    model.add({.mesh = mesh, .material = model.add(flat(colors::green))});
    add_frames(model.clips.emplace_back(framed_clip("slide", 4, 10, true)), 0, 0);
    add_frames(model.clips.emplace_back(framed_clip("far", 2, 10, true)), 0, 4);
    return model;
}

inline SharedModel shared_model(ModelData model) { return std::make_shared<const ModelData>(std::move(model)); }

/// A point at this angle from X, in the XY plane.
inline DVec3 polar(double radius, double angle_degrees) {
    return {radius * std::cos(radians(angle_degrees)), radius * std::sin(radians(angle_degrees)), 0};
}

class Actors : public Studio {
protected:
    Ref<Actor> add_arm(Actor actor = {}, const NodeOptions& options = {}) {
        actor.model = arm;
        return scene.add(std::move(actor), options);
    }
    static DVec3 hand_of(Ref<Actor> actor) { return actor.bone_transform("hand").origin; }

    SharedModel arm = shared_model(arm_model());
    Folder folder;
};

}  // namespace dio
