// The figure of the crowd benchmarks, as plain data for every engine: 1.8 m high, facing +Z, walking on the spot.
#pragma once

#include "workloads.h"

namespace walker {

using bench::pi;
using bench::Vec3;

inline Vec3 sum(Vec3 a, Vec3 b, float times_b = 1) {
    return {a.x + b.x * times_b, a.y + b.y * times_b, a.z + b.z * times_b};
}
inline Vec3 difference(Vec3 a, Vec3 b) { return sum(a, b, -1); }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

/// At rest no bone is turned.
struct Bone {
    std::string name;
    int parent;  ///< An earlier bone, or -1.
    Vec3 head, tail;
    Vec3 lean, swing;  ///< Radians about X, Y and Z: the middle of its movement, and how far it goes to either side.
    float phase;       ///< Of the swing, in strides.
};

constexpr int trunk_bones = 6, side_bones = 8;

/// The trunk, then the left arm and leg, then the right.
inline const std::vector<Bone>& bones() {
    static const std::vector<Bone> all = [] {
        std::vector<Bone> list{
            {"hips", -1, {0, 0.95F, 0}, {0, 1.05F, 0}, {0, 0, 0}, {0, 0.1F, 0.03F}, 0},
            {"spine", 0, {0, 1.05F, 0}, {0, 1.2F, 0}, {0.04F, 0, 0}, {0, -0.08F, -0.02F}, 0},
            {"chest", 1, {0, 1.2F, 0}, {0, 1.35F, 0}, {0.02F, 0, 0}, {0, -0.08F, -0.02F}, 0},
            {"upper_chest", 2, {0, 1.35F, 0}, {0, 1.5F, 0}, {0, 0, 0}, {0.01F, -0.05F, 0}, 0},
            {"neck", 3, {0, 1.5F, 0}, {0, 1.58F, 0}, {-0.03F, 0, 0}, {0.01F, 0.05F, 0}, 0},
            {"head", 4, {0, 1.58F, 0}, {0, 1.8F, 0}, {-0.03F, 0, 0}, {0.02F, 0.06F, 0.01F}, 0},
            {"collar", 3, {0.04F, 1.44F, 0}, {0.2F, 1.43F, 0}, {0, 0, 0}, {0, 0.06F, 0.02F}, 0},
            {"upper_arm", 6, {0.2F, 1.43F, 0}, {0.28F, 1.15F, 0}, {0, 0, -0.1F}, {0.5F, 0, 0}, 0},
            {"forearm", 7, {0.28F, 1.15F, 0}, {0.33F, 0.9F, 0}, {-0.45F, 0, 0}, {0.3F, 0, 0}, -0.05F},
            {"hand", 8, {0.33F, 0.9F, 0}, {0.35F, 0.73F, 0}, {0, 0, 0}, {0.15F, 0, 0}, -0.15F},
            {"thigh", 0, {0.09F, 0.92F, 0}, {0.1F, 0.5F, 0}, {-0.15F, 0, 0}, {-0.45F, 0, 0}, 0},
            {"shin", 10, {0.1F, 0.5F, 0}, {0.1F, 0.09F, 0}, {0.5F, 0, 0}, {0.45F, 0, 0}, 0.3F},
            {"foot", 11, {0.1F, 0.09F, 0}, {0.1F, 0.03F, 0.12F}, {-0.1F, 0, 0}, {-0.2F, 0, 0}, 0.1F},
            {"toes", 12, {0.1F, 0.03F, 0.12F}, {0.1F, 0.03F, 0.2F}, {-0.15F, 0, 0}, {0.15F, 0, 0}, 0}};
        for (int at = trunk_bones; at < trunk_bones + side_bones; ++at) {
            Bone right = list[at];
            list[at].name += "_left";
            right.name += "_right";
            if (right.parent >= trunk_bones) right.parent += side_bones;
            for (float* part : {&right.head.x, &right.tail.x, &right.lean.z, &right.swing.y, &right.swing.z})
                *part = -*part;
            right.phase += 0.5F;
            list.push_back(right);
        }
        return list;
    }();
    return all;
}

/// From its parent, at rest.
inline Vec3 offset_of(const Bone& bone) {
    return bone.parent < 0 ? bone.head : difference(bone.head, bones()[bone.parent].head);
}

/// Four strides, no two alike. The last key repeats the first.
constexpr int clip_seconds = 4, keys_a_second = 30, key_count = clip_seconds * keys_a_second + 1;
inline float key_time(int key) { return static_cast<float>(key) / keys_a_second; }

struct Quaternion {
    float x, y, z, w;
};

inline Quaternion rotation_key(const Bone& bone, int key) {
    const float time = key_time(key), vigor = 1 + 0.15F * std::sin(2 * pi * time / clip_seconds);
    const Vec3 turn = sum(bone.lean, bone.swing, vigor * std::sin(2 * pi * (time + bone.phase)));
    const float angle = std::sqrt(dot(turn, turn)) + 1e-12F, scale = std::sin(angle / 2) / angle;
    return {turn.x * scale, turn.y * scale, turn.z * scale, std::cos(angle / 2)};
}

/// Where the first bone stands.
inline Vec3 root_key(int key) {
    const float angle = 2 * pi * key_time(key);
    return sum(bones()[0].head, {0.02F * std::cos(angle), 0.025F * std::cos(2 * angle) - 0.025F, 0});
}

struct Vertex {
    Vec3 position, normal;
    std::array<uint8_t, 4> bones;  ///< The heaviest first.
    std::array<float, 4> weights;
    std::array<float, 2> uv;  ///< Each of the five limbs has a column of the texture, with V along it.
};

/// Smooth and counter-clockwise.
struct Body {
    std::vector<Vertex> vertices;
    std::vector<uint16_t> indices;
};

struct Ring {
    Vec3 center;
    float half_width, half_depth;
};

/// A tube whose first and last rings are points.
struct Limb {
    std::vector<Ring> rings;
    int sides;
    std::vector<int> bones;  ///< Those that may move it.
};

inline std::vector<Limb> limbs() {
    // clang-format off
    std::vector<Limb> list{
        {{{{0, 1.8F, 0}, 0, 0}, {{0, 1.77F, 0}, 0.06F, 0.07F}, {{0, 1.7F, 0.01F}, 0.085F, 0.105F},
          {{0, 1.61F, 0.02F}, 0.07F, 0.085F}, {{0, 1.56F, 0}, 0.05F, 0.055F}, {{0, 1.51F, 0}, 0.06F, 0.06F},
          {{0, 1.46F, 0}, 0.17F, 0.09F}, {{0, 1.34F, 0.01F}, 0.18F, 0.125F}, {{0, 1.2F, 0.01F}, 0.155F, 0.11F},
          {{0, 1.08F, 0}, 0.145F, 0.1F}, {{0, 0.96F, -0.01F}, 0.175F, 0.12F}, {{0, 0.87F, 0}, 0.14F, 0.1F},
          {{0, 0.83F, 0}, 0, 0}},
         10, {0, 1, 2, 3, 4, 5, 6, 6 + side_bones}},
        {{{{0.16F, 1.48F, 0}, 0, 0}, {{0.195F, 1.44F, 0}, 0.055F, 0.06F}, {{0.24F, 1.3F, 0}, 0.05F, 0.055F},
          {{0.28F, 1.15F, 0}, 0.038F, 0.04F}, {{0.3F, 1.06F, 0}, 0.043F, 0.045F}, {{0.33F, 0.9F, 0}, 0.024F, 0.028F},
          {{0.34F, 0.83F, 0}, 0.022F, 0.048F}, {{0.345F, 0.76F, 0}, 0.015F, 0.038F}, {{0.35F, 0.73F, 0}, 0, 0},},
         6, {3, 6, 7, 8, 9}},
        {{{{0.08F, 1, 0}, 0, 0}, {{0.09F, 0.9F, 0}, 0.088F, 0.1F}, {{0.1F, 0.72F, 0}, 0.08F, 0.088F},
          {{0.1F, 0.55F, 0}, 0.058F, 0.062F}, {{0.1F, 0.47F, 0}, 0.053F, 0.056F}, {{0.1F, 0.35F, -0.01F}, 0.058F, 0.065F},
          {{0.1F, 0.13F, -0.01F}, 0.034F, 0.038F}, {{0.1F, 0.05F, 0}, 0.042F, 0.06F}, {{0.1F, 0.035F, 0.1F}, 0.05F, 0.035F},
          {{0.1F, 0.025F, 0.17F}, 0.04F, 0.024F}, {{0.1F, 0.02F, 0.2F}, 0, 0}},
         8, {0, 10, 11, 12, 13}}};
    // clang-format on
    for (int at = 1; at <= 2; ++at) {
        Limb right = list[at];
        for (Ring& ring : right.rings) ring.center.x = -ring.center.x;
        for (int& bone : right.bones) bone += bone >= trunk_bones ? side_bones : 0;
        list.push_back(right);
    }
    return list;
}

/// Two more sides, and a ring between each two on the curve through them.
inline Limb refined(const Limb& limb) {
    Limb fine{{limb.rings[0]}, limb.sides + 2, limb.bones};
    const int last = static_cast<int>(limb.rings.size()) - 1;
    for (int at = 0; at < last; ++at) {
        Ring middle{};
        for (int other = at - 1; other <= at + 2; ++other) {
            const Ring& ring = limb.rings[std::clamp(other, 0, last)];
            const float share = other == at || other == at + 1 ? 9.0F / 16 : -1.0F / 16;
            middle = {sum(middle.center, ring.center, share), middle.half_width + ring.half_width * share,
                      middle.half_depth + ring.half_depth * share};
        }
        fine.rings.insert(fine.rings.end(), {middle, limb.rings[at + 1]});
    }
    return fine;
}

/// To the nearest four bones, by the inverse fourth power of their distances.
inline void bind(Vertex& vertex, const Limb& limb) {
    std::vector<std::pair<float, int>> pulls;
    for (const int index : limb.bones) {
        const Bone& bone = bones()[index];
        const Vec3 way = difference(bone.tail, bone.head), from_head = difference(vertex.position, bone.head);
        const Vec3 gap = sum(from_head, way, -std::clamp(dot(from_head, way) / dot(way, way), 0.0F, 1.0F));
        pulls.emplace_back(std::pow(dot(gap, gap) + 1e-4F, -2.0F), index);
    }
    std::sort(pulls.rbegin(), pulls.rend());
    float total = 0;
    for (int at = 0; at < 4 && pulls[at].first > 0.03F * pulls[0].first; ++at) {
        vertex.bones[at] = static_cast<uint8_t>(pulls[at].second);
        total += vertex.weights[at] = pulls[at].first;
    }
    for (float& weight : vertex.weights) weight /= total;
}

inline void add_limb(Body& body, const Limb& limb, int column) {
    const int last = static_cast<int>(limb.rings.size()) - 1;
    const auto ring_at = [&](int row) { return limb.rings[std::clamp(row, 0, last)]; };
    const auto way_at = [&](int row) {
        return bench::normalized(difference(ring_at(row + 1).center, ring_at(row - 1).center));
    };
    const auto point_at = [&](int row, int side) {
        const Ring ring = ring_at(row);
        const Vec3 deep = bench::normalized(cross(way_at(row), {1, 0, 0})), wide = cross(deep, way_at(row));
        const float angle = 2 * pi * static_cast<float>((side + limb.sides) % limb.sides) / limb.sides;
        return sum(sum(ring.center, wide, ring.half_width * std::cos(angle)), deep, ring.half_depth * std::sin(angle));
    };
    // The first ring is one vertex, and so is the last. The others end in a seam.
    const int first = static_cast<int>(body.vertices.size());
    const auto index_at = [&](int row, int side) {
        return static_cast<uint16_t>(row == 0 ? first
                                              : first + 1 + (row - 1) * (limb.sides + 1) + (row < last ? side : 0));
    };
    for (int row = 0; row <= last; ++row) {
        const bool tip = row == 0 || row == last;
        for (int side = 0; side <= (tip ? 0 : limb.sides); ++side) {
            Vertex vertex{};
            vertex.position = point_at(row, side);
            vertex.normal =
                tip ? sum({}, way_at(row), row == 0 ? -1 : 1)
                    : bench::normalized(cross(difference(point_at(row, side + 1), point_at(row, side - 1)),
                                              difference(point_at(row + 1, side), point_at(row - 1, side))));
            const float around = tip ? 0.5F : static_cast<float>(side) / limb.sides;
            vertex.uv = {(column + 0.1F + 0.8F * around) / 5, 0.02F + 0.96F * row / last};
            bind(vertex, limb);
            body.vertices.push_back(vertex);
        }
        for (int side = 0; side < limb.sides && row < last; ++side) {
            const uint16_t a = index_at(row, side), b = index_at(row, side + 1);
            const uint16_t c = index_at(row + 1, side), d = index_at(row + 1, side + 1);
            if (a != b) body.indices.insert(body.indices.end(), {a, b, c});
            if (c != d) body.indices.insert(body.indices.end(), {b, d, c});
        }
    }
}

/// 1,792 triangles if it is fine, and else 676.
inline Body body(bool fine) {
    Body made;
    int column = 0;
    for (const Limb& limb : limbs()) add_limb(made, fine ? refined(limb) : limb, column++);
    return made;
}

/// Its texture: hair, skin, a checked shirt, trousers and shoes.
inline Vec3 paint(float u, float v) {
    constexpr Vec3 hair{0.3F, 0.2F, 0.12F}, skin{0.9F, 0.68F, 0.55F}, trousers{0.25F, 0.35F, 0.6F};
    const Vec3 shirt = static_cast<int>(u * 40) % 2 == static_cast<int>(v * 24) % 2 ? Vec3{0.85F, 0.3F, 0.22F}
                                                                                    : Vec3{0.65F, 0.2F, 0.18F};
    const int column = static_cast<int>(u * 5);
    if (column == 0) return v < 0.16F ? hair : v < 0.43F ? skin : v < 0.77F ? shirt : trousers;
    if (column % 2 == 1) return v < 0.4F ? shirt : skin;
    return v < 0.62F ? trousers : hair;
}

}  // namespace walker
