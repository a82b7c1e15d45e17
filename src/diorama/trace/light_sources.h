#pragma once

#include "diorama/render/settings.h"
#include "diorama/trace/additions.h"
#include "diorama/trace/surface.h"

// Where light comes from. A radiance of 1 from all sides makes a white, matte surface look white.
namespace dio::trace {

/// Light that arrives along a ray, unless something is in its way.
struct Arrival {
    Vec3 direction{0, 1, 0};  ///< Toward the light.
    float distance = no_limit;
    Vec3 light{0};      ///< A lamp's irradiance; or else radiance over the density.
    float density = 0;  ///< With which the direction was chosen.
};

/// A Light, in the rasterizer's units.
class Lamp {
public:
    Lamp(const Light& light, const Mat3& basis, const Vec3& position);

    [[nodiscard]] Arrival arrival(const Vec3& point, LayerMask layers) const;
    /// The share of that which the scene lets through.
    [[nodiscard]] Vec3 passage(const TracedScene& scene, const Vec3& point, const Arrival& arrival) const;
    [[nodiscard]] const Vec3& specular() const { return specular_; }
    void cast_no_shadows() { light_.shadow.strength = 0; }
    /// Makes it a projector, which is turned by `basis`.
    void insert(const Slide& slide, const Mat3& basis, PixelStore& store);

private:
    [[nodiscard]] Vec3 slide_color(const Vec3& direction) const;

    Light light_;
    Vec3 position_;
    Vec3 direction_;
    Vec3 color_;
    Vec3 specular_;
    Vec2 cone_{0, 1};  ///< From the cosine off the axis to the fade: a factor and a term.
    TextureReader slide_;
    Mat3 to_slide_{1};  ///< From a direction in the world to where the image spans -1 to 1 at a Z of 1.
};

/// The environment, or the sky whose light on a matte surface is the view's ambient light.
class Sky {
public:
    Sky(const ViewSettings& settings, const Vec3& from_lamps);

    /// The radiance itself, and the density with which sample() gives the direction.
    [[nodiscard]] Arrival arrival(const Vec3& direction) const;
    /// Whether it is uneven enough for rays to aim at its bright parts. If not, the density is 0.
    [[nodiscard]] bool is_sampled() const { return !rows_.empty(); }
    [[nodiscard]] Arrival sample(const Vec2& chance) const;

private:
    void weigh_cells();
    [[nodiscard]] Arrival arrival_at(const Vec3& direction, const Vec2& place) const;

    SharedEnvironment environment_;
    float intensity_;
    Vec3 level_{0};
    Vec3 slope_{0};
    Size size_;
    std::vector<double> rows_;   ///< Running sums.
    std::vector<double> cells_;  ///< The same within each row.
};

/// The triangles that glow, each chosen as often as it is large and bright.
class Glows {
public:
    explicit Glows(const TracedScene& scene);

    [[nodiscard]] bool empty() const { return triangles_.empty(); }
    [[nodiscard]] Arrival sample(const Vec3& point, Vec2 chance) const;
    /// With which sample() aims at a contact that is this far off and seen at this cosine.
    [[nodiscard]] float density(const Body& body, float gap, float cosine) const;

private:
    std::vector<std::pair<const Body*, std::uint32_t>> triangles_;
    std::vector<double> sums_;
};

enum class LampChoice : std::uint8_t {
    all,
    nodes,  ///< Not those that hooks add, which cannot be marked as baked.
    baked,  ///< The nodes that are marked so.
};

struct LightSources {
    /// The default lights turn with `camera`.
    LightSources(const Scene& scene, const TracedScene& traced, const Additions& additions, const Quat& camera,
                 LampChoice choice);

    PixelStore slides;
    std::vector<Lamp> lamps;
    bool by_default = false;  ///< The scene has no light of its own.
    Sky sky;
    Glows glows;
};

}  // namespace dio::trace
