#pragma once

#include "diorama/formats/game_meshes.h"
#include "diorama/formats/studio_3ds_chunks.h"

namespace dio::studio {

inline constexpr float frames_a_second = 30;

/// A Kochanek-Bartels spline through keys.
class Curve {
public:
    struct Key {
        std::int32_t frame = 0;
        float tension = 0, continuity = 0, bias = 0, ease_to = 0, ease_from = 0;
        Vec3 value{0};
        Quat turn = no_rotation;
        Vec3 change{0};  ///< Since the key before. For a rotation it is axis times radians, and may be many turns.
        std::string object{};  ///< Whose shape a morph key takes.
    };

    Curve() = default;
    Curve(Id track, BinaryReader contents);

    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
    [[nodiscard]] bool moves() const { return keys_.size() > 1; }
    [[nodiscard]] Vec3 value_at(double frame, const Vec3& otherwise) const;
    [[nodiscard]] Quat turn_at(double frame) const;
    /// Frames close enough together for straight lines between them to follow the curve.
    [[nodiscard]] std::vector<double> samples(UnpackedCount& unpacked) const;

private:
    /// The last key that is not after the frame, and the change since then.
    [[nodiscard]] std::pair<const Key&, Vec3> locate(double frame) const;
    [[nodiscard]] Vec3 slope(std::size_t at, bool leaving) const;

    std::vector<Key> keys_;
    bool turns_ = false;
};

struct KeyedNode {
    Id kind{};
    std::string object{};
    std::string instance{};
    std::int64_t parent = -1;  ///< In the list.
    Vec3 pivot{0};
    Curve position{}, rotation{}, scale{}, roll{}, morph{};
};

struct Keyframer {
    std::vector<KeyedNode> nodes;
    std::int32_t last_frame = 0;
};

[[nodiscard]] Keyframer read_keyframer(const BinaryReader& chunks);

}  // namespace dio::studio
