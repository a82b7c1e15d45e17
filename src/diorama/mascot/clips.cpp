#include "diorama/mascot/clips.h"

#include <algorithm>
#include <glm/gtx/spline.hpp>

#include "diorama/mascot/mascot.h"
#include "diorama/mascot/posture.h"

// Time is a phase here, from 0 to 1 over a clip. Ears, tail and scarf do what the body does, a little later.
namespace dio::fox {
namespace {

// Whole tenths of a second, which are whole frames of an MD2.
constexpr float walk_seconds = 0.8F;
constexpr float run_seconds = 0.6F;

struct Knot {
    float phase;
    float value;
    float slope = 0;
};

/// A smooth curve, which holds its first and last values.
float curve(float phase, std::initializer_list<Knot> knots) {
    const Knot* next = std::ranges::upper_bound(knots, phase, {}, &Knot::phase);
    if (next == knots.begin()) return next->value;
    const Knot& last = *std::prev(next);
    if (next == knots.end()) return last.value;
    const float span = next->phase - last.phase;
    return glm::hermite(glm::vec1(last.value), glm::vec1(last.slope * span), glm::vec1(next->value),
                        glm::vec1(next->slope * span), (phase - last.phase) / span)
        .x;
}

/// From -1 to 1, with `beats` in a clip, one of which peaks at the phase `peak`.
float swing(float phase, float beats, float peak) { return std::cos(2 * pi * beats * (phase - peak)); }

float blink_at(float phase, float middle, float half) {
    return curve(phase, {{middle - half, 0}, {middle, 1}, {middle + 1.5F * half, 0}});
}

/// The right side is half a cycle behind.
float phase_of(Side side, float phase) { return side == Side::left ? phase : glm::fract(phase + 0.5F); }

/// How far ahead a foot is that lands at phase 0 and keeps its place on the ground until `leaves`.
float tread(float phase, float stride, float leaves, float lands_at) {
    const float behind = lands_at - stride * leaves;
    return curve(phase, {{0, lands_at, -stride}, {leaves, behind, -stride}, {1, lands_at, -stride}});
}

Posture at_ease() {
    Posture pose{.shift = {0, -0.002F, 0.004F}};
    for (const Side side : sides) {
        pose.footing(side) = {.out = 0.018F, .turn = 10};
        pose(upper_arm, side) = {4, 0, 19};
        pose(forearm, side).x = -18;
    }
    return pose;
}

Posture standing(float phase) {
    Posture pose = at_ease();
    const float breath = swing(phase, 2, 0.25F);
    pose.shift += Vec3(0.016F * swing(phase, 1, 0.25F), 0.002F * breath - 0.004F, 0);
    pose(hips).z = 2 * swing(phase, 1, 0.25F);
    pose(spine).z = -2 * swing(phase, 1, 0.28F);
    pose(chest) = {-1.5F * breath, 3 * swing(phase, 1, 0.3F), -swing(phase, 1, 0.32F)};
    pose(skull) = {1.5F * swing(phase, 2, 0.33F) - 2,
                   curve(phase, {{0.08F, 0}, {0.2F, 14}, {0.42F, 12}, {0.56F, -13}, {0.78F, -11}, {0.92F, 0}}),
                   3 * swing(phase, 1, 0.35F)};
    pose(tail).y = 14 * swing(phase, 2, 0.1F);
    pose(tail_tip).y = 20 * swing(phase, 2, 0.2F);
    for (const Side side : sides) {
        pose(upper_arm, side).z += 1.5F * swing(phase, 2, 0.3F);
        pose(forearm, side).x -= 3 * swing(phase, 2, 0.36F);
        pose(ear, side).z = -2 * swing(phase, 2, 0.4F);
    }
    pose(ear).z += curve(phase, {{0.66F, 0}, {0.685F, -20}, {0.72F, 5}, {0.76F, 0}});
    pose.expression.blink = blink_at(phase, 0.475F, 0.022F);
    return pose;
}

Posture walking(float phase) {
    constexpr float leaves = 0.58F;
    Posture pose{.shift = {0.014F * swing(phase, 1, 0.3F), -0.017F + 0.011F * swing(phase, 2, 0.3F), 0.01F}};
    pose(hips) = {2, -8 * swing(phase, 1, 0), 3 * swing(phase, 1, 0.2F)};
    pose(spine) = {1, 6 * swing(phase, 1, 0.02F), -3 * swing(phase, 1, 0.22F)};
    pose(chest) = {1.5F * swing(phase, 2, 0.12F), 9 * swing(phase, 1, 0.03F), -1.5F * swing(phase, 1, 0.28F)};
    pose(skull) = {2 * swing(phase, 2, 0.18F) - 5, -5 * swing(phase, 1, 0.05F), 2.5F * swing(phase, 1, 0.35F)};
    pose(tail) = {5 * swing(phase, 2, 0.4F), 18 * swing(phase, 1, 0.15F), 0};
    pose(tail_tip) = {8 * swing(phase, 2, 0.48F), 20 * swing(phase, 1, 0.32F), 0};
    pose(scarf) = {14 + 8 * swing(phase, 2, 0.45F), 0, 10 * swing(phase, 1, 0.5F)};
    for (const Side side : sides) {
        const float own = phase_of(side, phase);
        pose.footing(side) = {
            .ahead = tread(own, static_cast<float>(mascot_walk_speed) * walk_seconds, leaves, 0.19F),
            .lift = curve(own, {{leaves, 0, 0.15F}, {0.78F, 0.04F}, {1, 0, -0.25F}}),
            .pitch = curve(own, {{0, -22}, {0.12F, 0}, {0.34F, 0}, {leaves, 32, 200}, {0.66F, 42}, {1, -22}}),
            .turn = 4};
        pose(upper_arm, side) = {30 * swing(own, 1, 0.03F), 0, 19};
        pose(forearm, side).x = -28 + 16 * swing(own, 1, 0.11F);
        pose(hand, side).x = 10 * swing(own, 1, 0.2F);
        pose(ear, side) = {6 * swing(phase, 2, 0.28F), 0, -4 * swing(phase, 2, 0.2F)};
    }
    return pose;
}

Posture running(float phase) {
    constexpr float leaves = 0.28F;
    Posture pose{.shift = {0.008F * swing(phase, 1, 0.15F), -0.008F + 0.03F * swing(phase, 2, 0.38F), 0.03F},
                 .expression = {.smile = 0.6F}};
    pose(hips) = {10, -11 * swing(phase, 1, 0.88F), 3 * swing(phase, 1, 0.12F)};
    pose(spine) = {4, 10 * swing(phase, 1, 0.89F), -3 * swing(phase, 1, 0.14F)};
    pose(chest) = {3 * swing(phase, 2, 0.18F), 14 * swing(phase, 1, 0.9F), 0};
    pose(neck).x = -5;
    pose(skull) = {3 * swing(phase, 2, 0.24F) - 8, -10 * swing(phase, 1, 0.91F), 2 * swing(phase, 1, 0.25F)};
    pose(tail) = {-10 + 11 * swing(phase, 2, 0.5F), 14 * swing(phase, 1, 0.05F), 0};
    pose(tail_tip) = {-22 + 16 * swing(phase, 2, 0.6F), 14 * swing(phase, 1, 0.22F), 0};
    pose(scarf) = {48 + 14 * swing(phase, 2, 0.55F), 0, 14 * swing(phase, 1, 0.3F)};
    for (const Side side : sides) {
        const float own = phase_of(side, phase);
        const float stride = static_cast<float>(mascot_run_speed) * run_seconds;
        const float lands_at = 0.14F;
        pose.footing(side) = {
            .ahead = own < leaves ? tread(own, stride, leaves, lands_at)
                                  : curve(own, {{leaves, lands_at - stride * leaves, -stride},
                                                {0.42F, -0.37F},
                                                {0.88F, 0.27F},
                                                {1, lands_at, -stride}}),
            .out = -0.008F,
            .lift = curve(own, {{leaves, 0, 0.5F}, {0.52F, 0.17F}, {0.84F, 0.13F, -0.5F}, {1, 0, -0.5F}}),
            .pitch = curve(
                own,
                {{0, -10, 130}, {0.07F, 0}, {0.12F, 0}, {leaves, 48, 400}, {0.48F, 100}, {0.92F, -18}, {1, -10, 130}})};
        pose(upper_arm, side) = {6 + 50 * swing(own, 1, 0.9F), -6, 22};
        pose(forearm, side).x = -78 + 16 * swing(own, 1, 0.97F);
        pose(hand, side).x = 10 * swing(own, 1, 0.05F);
        pose(ear, side) = {-16 + 11 * swing(phase, 2, 0.04F), 0, -4 - 5 * swing(phase, 2, 0.24F)};
    }
    return pose;
}

Posture jumping(float phase) {
    constexpr float leaves = 0.275F;
    constexpr float lands = 0.625F;
    constexpr float top = (leaves + lands) / 2;
    const auto crouch = [&](float lag) {
        return curve(phase - lag, {{0, 0}, {0.17F, 1}, {0.31F, -0.25F}, {0.56F, 0}, {0.71F, 1}, {0.94F, 0}});
    };
    // Above 0 while the air pushes down on what is loose.
    const auto drag = [&](float lag) {
        return curve(phase - lag,
                     {{0, 0}, {0.12F, -0.3F}, {0.29F, 1}, {0.58F, -1}, {0.72F, 0.8F}, {0.84F, -0.25F}, {0.94F, 0}});
    };
    Posture pose = at_ease();
    // Equal and opposite slopes make the flight a parabola.
    pose.shift.y += curve(
        phase, {{0, 0}, {0.17F, -0.14F}, {leaves, 0.05F, 3.7F}, {lands, 0.05F, -3.7F}, {0.71F, -0.14F}, {0.93F, 0}});
    pose.shift.z -= 0.05F * crouch(0);
    pose(hips).x = 16 * crouch(0);
    pose(spine).x = 8 * crouch(0.01F);
    pose(chest).x = 6 * crouch(0.02F);
    pose(skull).x = -16 * crouch(0) + 7 * drag(0.03F) - curve(phase, {{0.2F, 0}, {top, 8}, {0.7F, 0}});
    pose(tail).x = -24 * drag(0.01F) - 10 * crouch(0);
    pose(tail_tip).x = -28 * drag(0.05F);
    pose(scarf).x = curve(phase, {{0.3F, 0}, {0.6F, 75}, {0.78F, 0}, {0.86F, 10}, {0.96F, 0}});
    const float cheer = curve(phase, {{0.18F, 0}, {0.38F, 1}, {0.54F, 0.95F}, {0.8F, 0}});
    for (const Side side : sides) {
        pose.footing(side).lift = curve(phase, {{leaves, 0, 3.8F}, {top, 0.44F}, {lands, 0, -3.8F}});
        pose.footing(side).ahead = curve(phase, {{leaves, 0}, {top, side == Side::left ? -0.17F : -0.04F}, {lands, 0}});
        pose.footing(side).pitch = curve(
            phase, {{0.21F, 0}, {leaves, 42}, {top, side == Side::left ? 65.0F : 35.0F}, {lands, 40}, {0.67F, 0}});
        pose(upper_arm, side) +=
            Vec3(curve(phase, {{0, 0}, {0.16F, 45}, {0.29F, -45}, {top, -12}, {0.72F, -35}, {0.9F, 5}, {1, 0}}), 0,
                 98 * cheer);
        pose(forearm, side) += Vec3(-14 * crouch(0.05F), 0, 22 * cheer);
        pose(ear, side) = {-8 * drag(0.04F), 0, -16 * drag(0.04F)};
    }
    pose.expression = {.blink = blink_at(phase, 0.69F, 0.05F), .smile = cheer};
    return pose;
}

Posture waving(float phase) {
    Posture pose = at_ease();
    pose.shift += Vec3(0.02F + 0.006F * swing(phase, 1, 0.2F), -0.006F + 0.003F * swing(phase, 3, 0.05F), 0);
    pose(hips).z = 2;
    pose(spine).z = -5;
    pose(chest) = {-2, 5, -4 + 1.2F * swing(phase, 3, 0.1F)};
    pose(skull) = {-3, -4, -3 + 3 * swing(phase, 1, 0.3F)};
    pose(tail).y = 22 * swing(phase, 3, 0) - 12;
    pose(tail_tip).y = 24 * swing(phase, 3, 0.07F);
    pose(upper_arm, Side::right) = {0, -22, 92 + 6 * swing(phase, 3, -0.03F)};
    pose(forearm, Side::right) = {-8, 0, 44 + 21 * swing(phase, 3, 0)};
    pose(hand, Side::right) = {0, 0, 20 * swing(phase, 3, 0.06F)};
    pose(upper_arm).z += 7;
    for (const Side side : sides) pose(ear, side).z = -4 * swing(phase_of(side, phase), 3, 0.15F);
    pose.expression = {.blink = blink_at(phase, 0.875F, 0.045F), .smile = 1};
    return pose;
}

Clip sampled(std::string name, float seconds, float rate, Posture (*posture_at)(float), std::uint32_t face_node) {
    const auto steps = static_cast<std::size_t>(std::lround(seconds * rate));
    Clip clip = framed_clip(std::move(name), steps + 1, rate, false);
    std::vector<Track> turns(bone_count, {.kind = TrackKind::rotation});
    Track shifts{hips, TrackKind::position};
    Track weights{face_node, TrackKind::weights};
    for (std::size_t step = 0; step <= steps; ++step) {
        const float time = static_cast<float>(step) / rate;
        const Posture posture = posture_at(static_cast<float>(step % steps) / static_cast<float>(steps));
        const std::array<Quat, bone_count> rotations = rotations_of(posture);
        for (std::size_t bone = 0; bone < bone_count; ++bone) turns[bone].add(time, rotations[bone]);
        shifts.add(time, place_of(hips) + posture.shift);
        weights.add(time, std::array{posture.expression.blink, posture.expression.smile});
    }
    clip.tracks = {std::move(shifts), std::move(weights)};
    for (std::uint32_t bone = 0; bone < bone_count; ++bone) {
        if (bone == number_of(grip, Side::left) || bone == number_of(grip, Side::right)) continue;
        clip.tracks.emplace_back(std::move(turns[bone])).node = bone;
    }
    return clip;
}

}  // namespace

std::vector<Clip> clips(std::uint32_t face_node) {
    return {sampled("stand", 4, 30, standing, face_node), sampled("walk", walk_seconds, 60, walking, face_node),
            sampled("run", run_seconds, 90, running, face_node), sampled("jump", 1.4F, 90, jumping, face_node),
            sampled("wave", 1.6F, 30, waving, face_node)};
}

}  // namespace dio::fox
