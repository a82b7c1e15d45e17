#pragma once

#include <deque>
#include <set>

#include "diorama/asset/mesh_asset.h"
#include "diorama/scene/scene.h"
#include "diorama/scene/scene_data.h"
#include "diorama/trace/look.h"
#include "diorama/world/section.h"

// The scene as rays meet it. Points are floats, relative to an origin near what matters.
namespace dio::trace {

inline constexpr float no_limit = std::numeric_limits<float>::infinity();

/// One drawing of a mesh.
struct Body {
    SharedMesh mesh;
    const Look* look = nullptr;
    Mat3 basis{1};
    Vec3 offset{0};
    Mat3 normal_basis{1};
    Vec4 color{1};
    float metallic = 0;
    float roughness = 0;
    NodeState state{};
    NodeId node = no_node;
    bool mirrored = false;
    bool instanced = false;
    bool plain = true;       ///< Opaque all over, and cut by no section.
    float reflectivity = 0;  ///< These two are a Mirror's.
    Vec3 mirror_tint{1};

    [[nodiscard]] Aabb box() const { return transformed(mesh->box(), Affine{basis, DVec3(offset)}); }

    [[nodiscard]] Triangle triangle(std::uint32_t index) const {
        const auto [a, b, c] = mesh->data().triangle(index);
        return {basis * a + offset, basis * b + offset, basis * c + offset};
    }
};

/// A point of a body, and the side from which it is met.
struct Contact {
    const Body* body = nullptr;
    std::uint32_t triangle = 0;
    Vec3 weights{0};
    float distance = 0;
    bool back = false;

    explicit operator bool() const { return body != nullptr; }
};

/// What a ray is for decides what it meets.
enum class Sight : std::uint8_t {
    eye,        ///< Not the backs that a view culls.
    mirror,     ///< All.
    scattered,  ///< What casts shadows or glows.
    solid,      ///< What is opaque and casts shadows.
};

struct Beam {
    Vec3 origin;
    Vec3 direction;  ///< Of unit length.
    float reach = no_limit;
};

struct SceneChoice {
    std::optional<DVec3> origin{};  ///< By default the middle of the scene.
    LayerMask layers = all_layers;
    /// The camera's, to which sprites turn. Without it, they and all that is posed are left out, as a bake wants.
    std::optional<Quat> facing{};
    bool culls = true;
};

/// A snapshot of a scene's triangles in Embree. Safe on any thread.
class TracedScene {
public:
    TracedScene(const Scene& scene, const SceneChoice& choice);
    TracedScene(const TracedScene&) = delete;
    TracedScene& operator=(const TracedScene&) = delete;
    ~TracedScene();

    [[nodiscard]] const DVec3& origin() const { return origin_; }
    [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
    /// The longest side of the box around them.
    [[nodiscard]] float size() const;
    /// The types of the figures that give no mesh, and "drawn images" if a material has one.
    [[nodiscard]] const std::set<std::string>& left_out() const { return left_out_; }
    /// Gives bodies other meshes of the same shape. Not while rays are under way.
    void remesh(std::span<const std::pair<const Body*, SharedMesh>> changes);

    /// `seed` decides where blended surfaces let the ray through.
    [[nodiscard]] Contact first_contact(const Beam& beam, Sight sight, std::uint32_t seed = 0) const;
    /// The share of light that gets along a ray past the casters on these layers. Thin glass lets it through, and
    /// solid glass does so, unbent, only if asked.
    [[nodiscard]] Vec3 passage(const Beam& beam, LayerMask layers = all_layers, bool through_solids = false) const;

private:
    struct Embree;
    struct Query;

    void collect(const Scene& scene, const SceneChoice& choice);
    void collect_figures(const SceneData& data, LayerMask layers, LayerMask cut_layers);
    void find_mirrors(const SceneData& data);
    const Look& add_look(const Material& material);
    /// Fills in what follows from its placement and its look. Drops it if it is empty or too far off.
    void add_body(Body body, const Affine& placement, LayerMask cut_layers);
    void build();

    DVec3 origin_{0};
    bool culls_;
    PixelStore pixels_;
    std::deque<Look> looks_;
    std::vector<Body> bodies_;
    std::set<std::string> left_out_;
    Sections sections_;
    std::unique_ptr<Embree> embree_;
};

}  // namespace dio::trace
