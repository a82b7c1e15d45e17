#include "diorama/plants/grass.h"

#include <algorithm>

#include "diorama/plants/dice.h"
#include "diorama/plants/field.h"
#include "diorama/plants/looks.h"
#include "diorama/plants/pieces.h"

namespace dio {
namespace plants {
namespace {

constexpr int blades_in_tuft = 28;
constexpr int blooms_in_tuft = 3;

/// A blade has three triangles if it is `curved`, and else one.
Mesh make_tuft(const Grass& grass, bool curved, bool blooming) {
    Mesh mesh{.attributes = {{"blade"}}, .usage = MeshUsage::dynamic};
    Dice dice(grass.seed);
    const float radius = std::min(0.85F * std::sqrt(blades_in_tuft / std::max(grass.density, 1.0F)), 0.5F);
    for (int blade = 0; blade < blades_in_tuft; ++blade) {
        const Vec3 outward = rotate(Vec3(1, 0, 0), {0, 1, 0}, 137.5F * static_cast<float>(blade));
        const Vec3 foot = outward * (radius * std::sqrt(dice.share())) - Vec3(0, 0.05F * grass.height, 0);
        const Vec3 lean = rotate(outward, {0, 1, 0}, 110 * dice.either_way());
        const bool blooms = blooming && blade < blooms_in_tuft;
        const float height = grass.height * (blooms ? dice.between(0.9F, 1.15F) : dice.between(0.5F, 1.05F));
        const float bend = height * dice.between(0.1F, blooms ? 0.2F : 0.75F);
        const float dryness = dice.between(0.45F, 1.1F);
        const Vec3 across = cross(lean, Vec3(0, 1, 0)) * (grass.width / 2);
        const auto add = [&](float up, const Vec3& edge, const std::optional<Color>& own = {}) {
            const Vec4 color =
                glm::mix(to_linear(grass.color), to_linear(grass.tip_color), std::min(up * dryness, 1.0F));
            mesh.positions.push_back(foot + Vec3(0, height * up, 0) + lean * (bend * up * up));
            mesh.normals.push_back(normalize(Vec3(0, 1, 0) - lean * 0.45F));
            mesh.colors.push_back(own.value_or(from_linear(Vec4(Vec3(color) * (0.65F + 0.3F * up), 1))));
            mesh.attributes[0].values.emplace_back(edge, up);
            return static_cast<std::uint32_t>(mesh.positions.size() - 1);
        };
        const std::uint32_t at = add(0, -across);
        add(0, across);
        if (curved) {
            add(0.55F, -0.8F * across);
            add(0.55F, 0.8F * across);
            mesh.indices.insert(mesh.indices.end(), {at, at + 1, at + 2, at + 2, at + 1, at + 3});
        }
        const std::uint32_t tip = add(1, Vec3(0));
        mesh.indices.insert(mesh.indices.end(), {tip - 2, tip - 1, tip});
        if (!blooms) continue;
        const Color petal = blade == 0 ? rgb(0xF4D548) : rgb(0xF4F1E4);
        add(1, Vec3(0), rgb(0xF4D548));
        for (std::uint32_t rim = 0; rim < 6; ++rim) {
            add(1, rotate(across * 2.0F, normalize(lean + Vec3(0, 1, 0)), 60 * static_cast<float>(rim)), petal);
            mesh.indices.insert(mesh.indices.end(), {tip + 1, tip + 2 + rim, tip + 2 + (rim + 1) % 6});
        }
    }
    return mesh;
}

class Meadow final : public Field {
public:
    explicit Meadow(const Grass& grass)
        : Field(grass.habitat, grass.density / blades_in_tuft, grass.seed, 6, grass.height),
          grass_(grass),
          dense_(std::min(grass.distance / 5, 12.0F)) {
        static const SharedShader shader = make_shader("blade",
#include "blade.glsl.inc"
        );
        material_ = with_shader(foliage(colors::white), shader);
        material_.shader_parameters = {0.25F * grass.height * grass.wind, dense_, 0, 0};
        material_.margin = 1.5F * material_.shader_parameters.x + 8 * grass.width;
        for (std::size_t kind = 0; kind < tufts_.size(); ++kind)
            tufts_[kind] = make_tuft(grass, kind < 2, kind % 2 == 1);
    }

    void draw(Frame& frame) {
        const Lens& lens = frame.lens();
        const FrustumPlanes frustum = lens.frustum();
        const double reach = grass_.distance;
        std::array<std::vector<Copy>, 4> copies;
        visit(lens.eye, reach, [&](const Cell& cell) {
            if (!overlaps({cell.box.center(), length(cell.box.size()) / 2 + 1 + 2 * grass_.height}, frustum)) return;
            for (const Sprout& tuft : cell.sprouts) {
                // Each tuft shrinks away before the distance at which its rank is no longer wanted.
                const double away = distance(tuft.copy.placement.origin, lens.eye);
                const double last = std::min<double>(dense_ / std::sqrt(tuft.rank), reach);
                if (away >= last) continue;
                Copy& copy = copies.at((away < 0.7 * dense_ ? 0 : 2) + (tuft.kind < grass_.flowers ? 1 : 0))
                                 .emplace_back(tuft.copy);
                const auto risen = static_cast<float>(std::min(3.5 * (1 - away / last), 1.0));
                copy.placement.basis *= risen;
            }
        });
        for (std::size_t kind = 0; kind < tufts_.size(); ++kind)
            frame.draw(tufts_[kind], material_, copies[kind], kind < 2);
    }

private:
    [[nodiscard]] float wanted_rank(double away) const override {
        return away <= dense_ ? 1 : static_cast<float>(std::pow(dense_ / away, 2));
    }

    [[nodiscard]] std::optional<Sprout> sprout(const Spot& spot) const override {
        Dice dice(spot.seed);
        if (dice.share() > spot.vigor) return std::nullopt;
        const glm::dvec2 place(spot.position.x, spot.position.z);
        const float lush = patch_noise(place / 3.5, grass_.seed);
        // Sheared rather than tilted: the feet follow the slope, and the blades stand upright.
        Mat3 basis(rotation_about({0, 1, 0}, 360 * dice.share()));
        for (const int axis : {0, 2}) basis[axis].y = -dot(basis[axis], spot.normal) / std::max(spot.normal.y, 0.2F);
        basis[1].y = (0.55F + 0.5F * lush + 0.15F * dice.share()) * (0.5F + 0.5F * spot.vigor);
        const float light = dice.between(0.85F, 1);
        const Vec4 tint(light * (1 - 0.22F * lush), light, light * 0.9F, 1);
        const float bloom = std::min(dice.share() * 2 * (1 - patch_noise(place / 7.0, ~grass_.seed)), 0.999F);
        return Sprout{{{basis, spot.position}, tint}, spot.rank, bloom};
    }

    Grass grass_;
    float dense_;  ///< Meters within which all tufts stand.
    Material material_;
    std::array<SharedMesh, 4> tufts_;
};

}  // namespace
}  // namespace plants

void Grass::describe(PropertyList<Grass>& list) {
    list.name("Grass", "Blades that sway, on the ground around the camera.");
    list.add("density", &Grass::density, "Blades to the square meter, up close.", {.at_least = 0, .at_most = 2000});
    list.add("height", &Grass::height, "Meters, of the taller blades.", {.above = 0, .at_most = 100});
    list.add("width", &Grass::width, "Meters.", {.above = 0, .at_most = 10});
    list.add("color", &Grass::color, "Low on the blades.");
    list.add("tip_color", &Grass::tip_color, "At their tips.");
    list.add("flowers", &Grass::flowers, "About the share of tufts that bloom.", {.at_least = 0, .at_most = 1});
    list.add("wind", &Grass::wind, "0 holds it still, and 1 is a breeze.", {.at_least = 0, .at_most = 10});
    list.add("distance", &Grass::distance, "Meters from the camera at which it ends.", {.at_least = 1, .at_most = 200});
    list.add("seed", &Grass::seed, "Each gives another meadow.");
    list.add("habitat", &Grass::habitat, "Where it grows.");
}

void Grass::draw(Node& node, Frame& frame) const {
    if (density == 0) return;
    auto& meadow = plants::changeable<plants::Meadow>(*figure_of(node));
    meadow.survey(node);
    meadow.draw(frame);
}

SharedFigure make_figure(const Grass& grass) { return std::make_shared<plants::Meadow>(grass); }

}  // namespace dio
