#include "diorama/trace/seams.h"

#include <unordered_map>

#include "diorama/trace/joints.h"
#include "diorama/trace/sampler.h"
#include "diorama/trace/surface.h"

namespace dio::trace {
namespace {

/// The four texels that filtering reads at a place.
struct Taps {
    Taps(const Vec2& place, HdrImage& image) {
        const Vec2 last(image.width() - 1, image.height() - 1);
        const Vec2 inside = clamp(place, Vec2(0), last);
        for (int at = 0; at < 4; ++at) {
            const Vec2 side(at % 2, at / 2);
            const glm::ivec2 texel = min(floor(inside) + side, last);
            const Vec2 shares = mix(1.0F - fract(inside), fract(inside), side);
            lights[at] = &image.at(texel.x, texel.y);
            weights[at] = shares.x * shares.y;
        }
    }

    [[nodiscard]] Vec3 read() const {
        return *lights[0] * weights.x + *lights[1] * weights.y + *lights[2] * weights.z + *lights[3] * weights.w;
    }
    void shift(const Vec3& change) const {
        for (int at = 0; at < 4; ++at) *lights[at] = max(*lights[at] + change * weights[at], 0.0F);
    }

    std::array<Vec3*, 4> lights{};
    Vec4 weights{0};
};

class Stitcher {
public:
    Stitcher(const TracedScene& scene, std::span<Sheet> sheets) : scene_(scene) {
        for (Sheet& sheet : sheets) sheets_[sheet.body] = &sheet;
        std::vector<std::uint32_t> joints;
        const Unwrapping* known = nullptr;
        for (Sheet& sheet : sheets) {
            if (std::exchange(known, sheet.unwrapping) != sheet.unwrapping) joints = smooth_joints(known->mesh->data());
            for (std::uint32_t corner = 0; corner < joints.size(); ++corner) {
                if (joints[corner] > corner) sew_edge(sheet, corner, joints[corner]);
            }
        }
    }

    /// Kaczmarz's method, damped: each step is the smallest change that halves one difference.
    void tighten() const {
        for (int round = 0; round < 12; ++round) {
            for (const auto& [here, there] : stitches_) {
                const float stiffness = 2 * (dot(here.weights, here.weights) + dot(there.weights, there.weights));
                const Vec3 change = (there.read() - here.read()) / stiffness;
                here.shift(change);
                there.shift(-change);
            }
        }
    }

private:
    void sew_edge(Sheet& sheet, std::uint32_t corner, std::uint32_t joint) {
        const Unwrapping& unwrapping = *sheet.unwrapping;
        const std::array here{unwrapping.texel_at(corner), unwrapping.texel_at(next_corner(corner))};
        const std::array there =
            joint == no_joint ? here : std::array{unwrapping.texel_at(next_corner(joint)), unwrapping.texel_at(joint)};
        if (joint != no_joint && distance(here[0], there[0]) + distance(here[1], there[1]) < 0.01F) return;
        const float texels = distance(here[0], here[1]);
        const int count = static_cast<int>(2 * texels) + 1;
        for (int at = 0; at < count; ++at) {
            const float share = (static_cast<float>(at) + 0.5F) / static_cast<float>(count);
            const Taps taps(mix(here[0], here[1], share), sheet.light);
            if (joint != no_joint) {
                stitches_.emplace_back(taps, Taps(mix(there[0], there[1], share), sheet.light));
            } else if (texels > 1) {
                sew_rim(*sheet.body, corner, share, texels, taps);
            }
        }
    }

    /// Feels for a surface that lies flush with this one, just past its edge.
    void sew_rim(const Body& body, std::uint32_t corner, float share, float texels, const Taps& taps) {
        Contact rim{&body, corner / 3};
        const auto first = static_cast<int>(corner % 3);
        rim.weights[first] = 1 - share;
        rim.weights[(first + 1) % 3] = share;
        const Triangle corners = body.triangle(rim.triangle);
        const Spot spot = spot_of(rim);
        const Vec3 step = (corners[(first + 1) % 3] - corners[first]) * (0.02F / texels);
        const Vec3 past = cross(step, spot.flat_normal) * (body.mirrored ? -1.0F : 1.0F);
        const float lift = length(step) + spot.margin;
        const Contact next = scene_.first_contact(
            {spot.position + past + spot.flat_normal * lift, -spot.flat_normal, 2 * lift}, Sight::solid);
        const auto found = sheets_.find(next.body);
        if (found == sheets_.end() || dot(spot_of(next).normal, spot.normal) < 0.99F || next.back) return;
        Vec2 place(0);
        for (int at = 0; at < 3; ++at)
            place += found->second->unwrapping->texel_at(std::size_t{3} * next.triangle + at) * next.weights[at];
        const Taps other(place, found->second->light);
        // More than noise explains means that a wall stands on the joint.
        if (largest(abs(other.read() - taps.read())) < 0.15F * largest(other.read() + taps.read()))
            stitches_.emplace_back(taps, other);
    }

    const TracedScene& scene_;
    std::unordered_map<const Body*, Sheet*> sheets_;
    std::vector<std::pair<Taps, Taps>> stitches_;
};

}  // namespace

void stitch_seams(const TracedScene& scene, std::span<Sheet> sheets) { Stitcher(scene, sheets).tighten(); }

}  // namespace dio::trace
