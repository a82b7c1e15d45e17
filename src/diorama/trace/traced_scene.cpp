#include "diorama/trace/traced_scene.h"

#include <embree3/rtcore.h>

#include <glm/gtc/type_ptr.hpp>
#include <unordered_map>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/scene/figure.h"
#include "diorama/scene/figure_queries.h"
#include "diorama/scene/section_plane.h"
#include "diorama/trace/sampler.h"
#include "diorama/trace/surface.h"
#include "diorama/world/queries.h"

namespace dio::trace {
namespace {

using OwnedScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;
using OwnedGeometry = std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)>;

RTCDevice embree_device() {
    static auto* const device = rtcNewDevice(nullptr);
    if (device == nullptr) fail("Embree cannot run on this machine");
    return device;
}

void check_embree() {
    const RTCError error = rtcGetDeviceError(embree_device());
    if (error == RTC_ERROR_OUT_OF_MEMORY) fail("there is not enough memory to trace the scene");
    if (error != RTC_ERROR_NONE) fail("Embree reports error {}", static_cast<int>(error));
}

OwnedScene new_embree_scene() {
    OwnedScene scene(rtcNewScene(embree_device()), rtcReleaseScene);
    check_embree();
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
    return scene;
}

OwnedGeometry embree_triangles(const Mesh& mesh, const Mat3& basis, const Vec3& offset) {
    OwnedGeometry geometry(rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    auto* const positions = static_cast<Vec3*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), mesh.positions.size()));
    auto* const indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t), mesh.triangle_count()));
    check_embree();
    std::ranges::transform(mesh.positions, positions, [&](const Vec3& local) { return basis * local + offset; });
    for (std::size_t corner = 0; corner < 3 * mesh.triangle_count(); ++corner) indices[corner] = mesh.vertex(corner);
    return geometry;
}

void attach_geometry(const OwnedScene& scene, const OwnedGeometry& geometry, unsigned number) {
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometryByID(scene.get(), geometry.get(), number);
}

Mat3 turned_to_camera(const Mat3& basis, Facing facing, const Quat& camera) {
    const Vec3 back = normalize_or(camera * Vec3(0, 0, 1) * Vec3(1, 0, 1), {0, 0, 1});
    const Vec3 scale(length(basis[0]), length(basis[1]), length(basis[2]));
    return to_affine(DVec3(0), facing == Facing::upright ? rotation_toward(back, {0, 1, 0}) : camera, scale).basis;
}

/// Embree's arithmetic holds up to 1.8e18.
bool is_traceable(const Beam& beam) {
    return dot(beam.origin, beam.origin) < 1e35F && dot(beam.direction, beam.direction) < 2 && beam.reach > 0;
}

RTCRay to_embree(const Beam& beam) {
    const auto& [origin, direction, reach] = beam;
    return {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, reach, ~0U, 0, 0};
}

}  // namespace

struct TracedScene::Embree {
    OwnedScene top = new_embree_scene();
};

/// One ray's state, which Embree hands to the filter of each triangle that it meets.
struct TracedScene::Query : RTCIntersectContext {
    Query(const TracedScene& owner, const Beam& ray, RTCFilterFunctionN judge)
        : RTCIntersectContext(), scene(owner), beam(ray) {
        rtcInitIntersectContext(this);
        filter = judge;
    }

    template <bool (Query::*Stops)(const RTCFilterFunctionNArguments&)>
    static void judge_by(const RTCFilterFunctionNArguments* candidate) {
        if (!(static_cast<Query*>(candidate->context)->*Stops)(*candidate)) candidate->valid[0] = 0;
    }

    [[nodiscard]] const Body& body_of(const RTCFilterFunctionNArguments& candidate) const {
        const unsigned instance = RTCHitN_instID(candidate.hit, 1, 0, 0);
        return scene.bodies_[instance != RTC_INVALID_GEOMETRY_ID ? instance : RTCHitN_geomID(candidate.hit, 1, 0)];
    }

    /// In an instance, the ray and the normal are both in the mesh's space.
    [[nodiscard]] Contact contact_of(const RTCFilterFunctionNArguments& candidate) const {
        const Body& body = body_of(candidate);
        const RTCHit hit = rtcGetHitFromHitN(candidate.hit, 1, 0);
        const RTCRay ray = rtcGetRayFromRayN(candidate.ray, 1, 0);
        const bool along = hit.Ng_x * ray.dir_x + hit.Ng_y * ray.dir_y + hit.Ng_z * ray.dir_z > 0;
        return {&body,
                hit.primID,
                {1 - hit.u - hit.v, hit.u, hit.v},
                ray.tfar,
                along != (body.mirrored && !body.instanced)};
    }

    [[nodiscard]] float cover_at(const Contact& contact) const {
        const DVec3 point = beam.origin + beam.direction * contact.distance;
        for (const auto& [plane, cut_layers] : scene.sections_.list()) {
            if ((cut_layers & contact.body->state.layers) != 0 && plane.signed_distance(point) > 0) return 0;
        }
        return coverage(contact);
    }

    bool stops_sight(const RTCFilterFunctionNArguments& candidate) {
        const Contact contact = contact_of(candidate);
        const Body& body = *contact.body;
        const Look& look = *body.look;
        if (sight == Sight::eye && contact.back && !look.shows_back() && (scene.culls_ || look.material.always_cull))
            return false;
        if (sight == Sight::scattered && !body.state.casts_shadows && look.emissive == Vec3(0)) return false;
        if (sight == Sight::solid &&
            (!body.state.casts_shadows || look.is_glass() || look.material.alpha >= AlphaMode::blend))
            return false;
        if (!body.plain && !(to_share(mixed(seed ^ mixed(body.node + mixed(contact.triangle)))) < cover_at(contact)))
            return false;
        // Of surfaces that coincide, the same one wins whatever shape Embree's tree has.
        if (found && found.distance == contact.distance &&
            std::tuple(contact.back, found.body, found.triangle) > std::tuple(found.back, &body, contact.triangle))
            return false;
        found = contact;
        return true;
    }

    bool stops_light(const RTCFilterFunctionNArguments& candidate) {
        const Body& body = body_of(candidate);
        if (!body.state.casts_shadows || (body.state.layers & layers) == 0) return false;
        if (body.plain) return true;
        if (body.look->material.alpha == AlphaMode::add) return false;
        const Contact contact = contact_of(candidate);
        const float cover = cover_at(contact);
        const bool clear = cover > 0 && body.look->is_glass() && (through_solids || !body.look->is_solid());
        passed *= 1 - cover + (clear ? cover * clearness(contact, beam.direction) : Vec3(0));
        // The triangles come in any order, and each stretch inside runs from a front to a back.
        if (clear && body.look->is_solid())
            absorbed += body.look->absorption * (contact.back ? contact.distance : -contact.distance);
        return !(largest(passed) > 0);
    }

    const TracedScene& scene;
    const Beam& beam;
    Sight sight = Sight::mirror;
    std::uint32_t seed = 0;
    Contact found;
    LayerMask layers = all_layers;
    bool through_solids = false;
    Vec3 passed{1};
    Vec3 absorbed{0};
};

TracedScene::TracedScene(const Scene& scene, const SceneChoice& choice)
    : culls_(choice.culls), embree_(std::make_unique<Embree>()) {
    collect(scene, choice);
    build();
}

TracedScene::~TracedScene() = default;

void TracedScene::collect(const Scene& scene, const SceneChoice& choice) {
    SceneData& data = locate(scene.root()).scene;
    data.update();
    const World& world = data.world;
    origin_ = choice.origin ? *choice.origin : enclosing_sphere(world, root_node).value_or(BoundingSphere{}).center;
    LayerMask cut_layers = 0;
    for (const auto [id, content] : data.contents.listed(type_of<SectionPlane>())) {
        if (!world.drawable(id).effective.visible || !choice.facing) continue;
        Section section = unbox<SectionPlane>(*data.contents[content].value).section(data.node(id));
        section.plane.offset = section.plane.signed_distance(origin_);
        sections_.add(section);
        cut_layers |= section.layers;
    }

    std::unordered_map<StyleId, const Look*> known;
    for_each_shown(world, root_node, [&](NodeId id) {
        const Drawable& drawable = world.drawable(id);
        const MaterialEntry& entry = world.looks().material_entry(drawable.material);
        const Material& style = world.looks().style(entry.style);
        if ((drawable.effective.layers & choice.layers) == 0 || style.fill != Fill::solid) return;
        auto [mesh, placement] = shown_mesh(world, id);
        const Facing facing = mesh->data().facing;
        if (!choice.facing && (facing != Facing::fixed || drawable.posing != no_posing)) return;
        if (facing != Facing::fixed) placement.basis = turned_to_camera(placement.basis, facing, *choice.facing);
        const Look*& look = known[entry.style];
        if (look == nullptr) look = &add_look(style);
        add_body({.mesh = mesh,
                  .look = look,
                  .color = to_linear(entry.color),
                  .metallic = entry.metallic,
                  .roughness = entry.roughness,
                  .state = drawable.effective,
                  .node = id},
                 placement, cut_layers);
    });
    collect_figures(data, choice.layers, cut_layers);
    find_mirrors(data);
}

void TracedScene::collect_figures(const SceneData& data, LayerMask layers, LayerMask cut_layers) {
    std::map<std::pair<const Figure*, MaterialId>, std::pair<SharedMesh, const Look*>> known;
    // Returns false if the figure is shown, but gives no mesh.
    const auto add = [&](NodeId id, const Color& tint) {
        const Drawable& drawable = data.world.drawable(id);
        if (!drawable.effective.visible || (drawable.effective.layers & layers) == 0) return true;
        const auto [entry, fresh] = known.try_emplace({figure_of(data, id), drawable.material});
        auto& [mesh, look] = entry->second;
        if (fresh) {
            const StandIn stand_in = stand_in_of(data, id);
            mesh = stand_in.mesh;
            if (mesh) look = &add_look(stand_in.material);
        }
        if (look == nullptr) return false;
        if (look->material.fill != Fill::solid) return true;
        add_body({.mesh = mesh,
                  .look = look,
                  .color = to_linear(look->material.color) * to_linear(tint),
                  .metallic = look->material.metallic,
                  .roughness = look->material.roughness,
                  .state = drawable.effective,
                  .node = id},
                 data.world.placement(id), cut_layers);
        return true;
    };
    std::unordered_map<const Figure*, const Type*> types;
    data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.make_figure == nullptr) return;
        for (const Contents::Listed& listed : list) types[figure_of(data, listed.node)] = &type;
    });
    if (types.empty()) return;
    for (NodeId id = root_node; id != no_node; id = data.world.hierarchy().next_in_walk(id, root_node)) {
        const Figure* figure = figure_of(data, id);
        if (figure == nullptr) continue;
        if (!add(id, data.is_copy(id) ? data.copies.figures().at(id).tint : colors::white) && types.contains(figure))
            left_out_.insert(types.at(figure)->name());
    }
}

// Through its properties, so that a program that traces need not link the module that has the type.
void TracedScene::find_mirrors(const SceneData& data) {
    const Type* mirror = find_type("Mirror");
    if (mirror == nullptr) return;
    for (Body& body : bodies_) {
        if (data.is_copy(body.node) || data.content(body.node).type != mirror) continue;
        const auto get = [&](std::string_view name) {
            return mirror->properties->at(name).get(*data.content(body.node).value);
        };
        body.reflectivity = PropertyTraits<float>::from_value(get("reflectivity"));
        body.mirror_tint = to_linear(PropertyTraits<Color>::from_value(get("tint")));
    }
}

const Look& TracedScene::add_look(const Material& material) {
    const auto note = [&](const Texture& texture) {
        if (texture.image && texture.image->drawn()) left_out_.insert("drawn images");
    };
    for_each_texture(material, note);
    for (const TextureLayer& layer : material.layers) note(layer.texture);
    return looks_.emplace_back(material, pixels_);
}

void TracedScene::add_body(Body body, const Affine& placement, LayerMask cut_layers) {
    const DVec3 offset = placement.origin - origin_;
    if (body.mesh->data().triangle_count() == 0 || !(length(offset) + placement.largest_stretch() < 1e17)) return;
    body.basis = placement.basis;
    body.offset = offset;
    body.normal_basis = placement.normal_basis();
    body.mirrored = determinant(glm::dmat3(placement.basis)) < 0;
    body.plain = body.look->material.alpha <= AlphaMode::opaque && !body.look->is_glass() &&
                 (body.state.layers & cut_layers) == 0;
    bodies_.push_back(std::move(body));
}

float TracedScene::size() const {
    Aabb box;
    for (const Body& body : bodies_) box.add(body.box());
    return box.empty() ? 0 : largest(Vec3(box.size()));
}

void TracedScene::remesh(std::span<const std::pair<const Body*, SharedMesh>> changes) {
    if (changes.empty()) return;
    for (const auto& [body, mesh] : changes) bodies_[body - bodies_.data()].mesh = mesh;
    embree_ = std::make_unique<Embree>();
    build();
}

void TracedScene::build() {
    // Rays are faster through triangles that are in place than through instances, so those serve to save memory only.
    constexpr std::size_t most_repeated_triangles = 65536;
    std::unordered_map<const MeshAsset*, std::size_t> uses;
    for (const Body& body : bodies_) ++uses[body.mesh.get()];
    std::unordered_map<const MeshAsset*, OwnedScene> masters;
    for (unsigned number = 0; number < bodies_.size(); ++number) {
        Body& body = bodies_[number];
        const Mesh& mesh = body.mesh->data();
        body.instanced = (uses[body.mesh.get()] - 1) * mesh.triangle_count() > most_repeated_triangles &&
                         std::isnormal(determinant(body.basis));
        if (!body.instanced) {
            attach_geometry(embree_->top, embree_triangles(mesh, body.basis, body.offset), number);
            continue;
        }
        auto master = masters.find(body.mesh.get());
        if (master == masters.end()) {
            master = masters.emplace(body.mesh.get(), new_embree_scene()).first;
            attach_geometry(master->second, embree_triangles(mesh, Mat3(1), Vec3(0)), 0);
            rtcCommitScene(master->second.get());
        }
        const OwnedGeometry instance(rtcNewGeometry(embree_device(), RTC_GEOMETRY_TYPE_INSTANCE), rtcReleaseGeometry);
        check_embree();
        const glm::mat4x3 matrix(body.basis[0], body.basis[1], body.basis[2], body.offset);
        rtcSetGeometryInstancedScene(instance.get(), master->second.get());
        rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, value_ptr(matrix));
        attach_geometry(embree_->top, instance, number);
    }
    rtcCommitScene(embree_->top.get());
    check_embree();
}

Contact TracedScene::first_contact(const Beam& beam, Sight sight, std::uint32_t seed) const {
    if (!is_traceable(beam)) return {};
    Query query(*this, beam, Query::judge_by<&Query::stops_sight>);
    query.sight = sight;
    query.seed = seed;
    RTCRayHit ray{to_embree(beam), {}};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(embree_->top.get(), &query, &ray);
    return query.found;
}

Vec3 TracedScene::passage(const Beam& beam, LayerMask layers, bool through_solids) const {
    if (!is_traceable(beam)) return Vec3(1);
    Query query(*this, beam, Query::judge_by<&Query::stops_light>);
    query.layers = layers;
    query.through_solids = through_solids;
    RTCRay ray = to_embree(beam);
    rtcOccluded1(embree_->top.get(), &query, &ray);
    if (ray.tfar < 0) return Vec3(0);
    return query.absorbed == Vec3(0) ? query.passed : query.passed * exp(-max(query.absorbed, 0.0F));
}

}  // namespace dio::trace
