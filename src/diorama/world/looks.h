#pragma once

#include "diorama/asset/material.h"
#include "diorama/asset/mesh_asset.h"
#include "diorama/core/function_ref.h"
#include "diorama/core/shared_pool.h"
#include "diorama/world/style.h"

namespace dio {

using MeshId = std::uint32_t;
using MaterialId = std::uint32_t;
/// A style is all of a material but its tint and name. Nodes of one mesh and style draw in one call.
using StyleId = std::uint32_t;

using PosingId = std::uint32_t;

inline constexpr PosingId no_posing = 0;
inline constexpr MeshId no_mesh = 0;
/// What a node has until it is given a material.
inline constexpr MaterialId default_material = 0;

/// The part of a material that each instance of a draw call carries.
struct Tint {
    std::array<std::uint16_t, 4> color;  ///< Linear.
    std::uint8_t metallic;
    std::uint8_t roughness;
};

struct MeshEntry {
    Vec3 center{0};
    float radius = 0;
    bool centered = true;      ///< On the origin, so that rotating leaves the sphere where it is.
    std::uint64_t serial = 0;  ///< The mesh's.
    SharedMesh mesh;
};

class Pose;

/// Makes a node draw its mesh as one of the parts of a rig, in a pose.
struct Posing {
    std::shared_ptr<const Pose> pose{};
    std::uint32_t part = 0;
    BoundingSphere reach{};  ///< In the node's space, around all that the pose can become.
};

struct MaterialEntry {
    Tint tint{};
    bool blends = false;    ///< It is drawn among the transparent nodes.
    bool refracts = false;  ///< It is drawn before the other transparent nodes, which it would not show.
    bool on_top = false;
    bool textured = false;
    bool needs_full_detail = false;
    bool casts_shadows = true;
    StyleId style = 0;
    // What the style and the rounded tint leave out.
    AlphaMode alpha = AlphaMode::automatic;
    Color color;
    float metallic = 0;
    float roughness = 0;
    std::string name;
};

/// The meshes and materials in use in a world, each stored once and counted. An id that a function
/// returns is one use, which the caller passes on or releases.
class Looks {
public:
    Looks();

    /// no_mesh for null, or for a mesh with no vertices.
    [[nodiscard]] MeshId add_mesh(const SharedMesh& mesh);
    MeshId retain_mesh(MeshId id) { return meshes_.retain(id); }
    void release_mesh(MeshId id) { meshes_.release(id); }
    [[nodiscard]] const MeshEntry& mesh(MeshId id) const { return meshes_[id]; }
    [[nodiscard]] MeshId mesh_limit() const { return meshes_.id_limit(); }

    [[nodiscard]] PosingId add_posing(Posing posing) { return posings_.add_private(std::move(posing)); }
    PosingId retain_posing(PosingId id) { return id == no_posing ? id : posings_.retain(id); }
    void release_posing(PosingId id) {
        if (id != no_posing) posings_.release(id);
    }
    [[nodiscard]] const Posing& posing(PosingId id) const { return posings_[id]; }
    [[nodiscard]] bool has_posings() const { return posings_.size() > 1; }

    /// These three throw if a field of the material is out of range.
    [[nodiscard]] MaterialId add_material(const Material& material);
    /// Equal materials do not share this one, so it may be changed.
    [[nodiscard]] MaterialId add_changeable_material(const Material& material);
    void change_material(MaterialId id, const Material& material);

    MaterialId retain_material(MaterialId id) { return materials_.retain(id); }
    void release_material(MaterialId id);
    [[nodiscard]] const MaterialEntry& material_entry(MaterialId id) const { return materials_[id]; }
    [[nodiscard]] Material material(MaterialId id) const;

    [[nodiscard]] const Material& style(StyleId id) const { return styles_[id].material; }
    [[nodiscard]] const Style& style_entry(StyleId id) const { return styles_[id]; }
    /// Meters by which any shader so far may have moved a vertex.
    [[nodiscard]] float largest_margin() const { return largest_margin_; }
    /// Calls `change` for every style, which it may give other assets. A changed one is no longer found
    /// as the equal of a new material, which costs a draw call at worst.
    void change_styles(const FunctionRef<void(Material&)>& change);
    [[nodiscard]] StyleId style_limit() const { return styles_.id_limit(); }

private:
    StyleId add_style(const Material& material);
    MaterialEntry make_entry(const Material& material);

    SharedPool<MeshEntry> meshes_;
    SharedPool<MaterialEntry> materials_;
    SharedPool<Style> styles_;
    SharedPool<Posing> posings_;
    float largest_margin_ = 0;
};

}  // namespace dio
