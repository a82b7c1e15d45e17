// Which camera a viewport shows, and the conversions between its pixels and the world.
#include "diorama/core/fail.h"
#include "diorama/scene/figure_queries.h"
#include "diorama/scene/navigation.h"
#include "diorama/scene/view_state.h"

namespace dio {
namespace {

/// From the front, a little to the right and above, so that a box shows three sides.
constexpr Vec3 framing_direction{-0.55F, -0.42F, -1};

Camera framing_camera(const BoundingSphere& sphere) {
    return {.projection = Projection::infinite,
            .fov = 35,
            .fit = FitSide::shorter,
            .near_plane = static_cast<float>(std::min(sphere.radius * 1e-3, 0.01))};
}

bool holds(const Rect& area, const Vec2& pixel) {
    const Vec2 offset = pixel - Vec2(area.x, area.y);
    return offset.x >= 0 && offset.y >= 0 && offset.x < static_cast<float>(area.width) &&
           offset.y < static_cast<float>(area.height);
}

}  // namespace

Rect View::State::area(const Viewport& viewport, Size whole) const {
    const Vec2 full(whole.width, whole.height);
    const Vec2 picture =
        settings.aspect > 0 ? glm::min(full, Vec2(full.y * settings.aspect, full.x / settings.aspect)) : full;
    const auto corner = [&](float x, float y) {
        return glm::ivec2(glm::round((full - picture) / 2.0F + picture * Vec2(x, y)));
    };
    const glm::ivec2 first = corner(viewport.x, viewport.y);
    const glm::ivec2 extent = glm::max(corner(viewport.x + viewport.width, viewport.y + viewport.height) - first, 1);
    return {first.x, first.y, extent.x, extent.y};
}

Ref<Camera> View::State::camera_of(const SceneData& data, const Viewport& viewport) {
    if (viewport.camera) return viewport.camera;
    NodeId first = no_node;
    for (const auto [id, content] : data.contents.listed(type_of<Camera>())) {
        const bool eligible = data.world.drawable(id).effective.visible && !data.is_part(id);
        if (eligible && (first == no_node || data.contents[content].serial < data.content(first).serial)) first = id;
    }
    return data.node(first).as<Camera>();
}

const BoundingSphere& View::State::framed_sphere(const SceneData& data) {
    if (std::exchange(framing.revision, data.world.structure_revision()) != data.world.structure_revision()) {
        framing.sphere = enclosing_sphere(data, root_node).value_or(BoundingSphere{});
        if (!(framing.sphere.radius > 0)) framing.sphere.radius = 1;
    }
    return framing.sphere;
}

Lens View::State::lens(const SceneData& data, const Viewport& viewport, Size whole) {
    const Rect pixels = area(viewport, whole);
    const Size extent{pixels.width, pixels.height};
    if (const Ref<Camera> chosen = camera_of(data, viewport))
        return make_lens(chosen.get(), chosen.world_transform(), extent);
    const BoundingSphere& sphere = framed_sphere(data);
    const Camera camera = framing_camera(sphere);
    const Mat3 axes = glm::mat3_cast(rotation_toward(-framing_direction, {0, 1, 0}));
    return make_lens(camera, {axes, framing_position(camera, sphere, framing_direction, extent)}, extent);
}

Ref<Camera> View::camera() const { return State::camera_of(*state_->updated_scene(), state_->viewports.front()); }

Ref<Camera> View::add_orbit_camera() {
    const auto scene = state_->updated_scene();
    const BoundingSphere sphere = state_->framed_sphere(*scene);
    const Camera properties = framing_camera(sphere);
    const Ref<Camera> camera =
        scene->owner->add(properties, {.position = framing_position(properties, sphere, framing_direction, size())});
    camera.set_direction(framing_direction);
    camera.attach<Orbit>({.center = sphere.center});
    set_camera(camera);
    return camera;
}

namespace {

/// What a pixel looks through.
struct Sight {
    Lens lens;
    Ray ray;
    bool inside;  ///< Of a viewport.
};

template <class State>
Sight sight_at(State& state, const Vec2& pixel) {
    const auto scene = state.updated_scene();
    const Size whole = state.view_size();
    const auto top = std::find_if(state.viewports.rbegin(), state.viewports.rend(),
                                  [&](const Viewport& viewport) { return holds(state.area(viewport, whole), pixel); });
    const Viewport& viewport = top != state.viewports.rend() ? *top : state.viewports.front();
    const Rect area = state.area(viewport, whole);
    const Vec2 share = (pixel - Vec2(area.x, area.y)) / Vec2(area.width, area.height);
    const Lens lens = state.lens(*scene, viewport, whole);
    return {lens, lens.ray({2 * share.x - 1, 1 - 2 * share.y}), top != state.viewports.rend()};
}

}  // namespace

Ray View::ray(const Vec2& pixel) const { return sight_at(*state_, pixel).ray; }

DVec3 View::to_world(const Vec2& pixel, double depth) const {
    const auto [lens, ray, inside] = sight_at(*state_, pixel);
    const double start = lens.project(ray.origin).z;
    return ray.at((depth - start) / (lens.project(ray.at(1)).z - start));
}

std::optional<Hit> View::hit(const Vec2& pixel) const {
    const auto [lens, ray, inside] = sight_at(*state_, pixel);
    if (!inside) return std::nullopt;
    const double reach = (lens.far_plane - lens.near_plane) / dot(ray.direction, DVec3(lens.forward()));
    return state_->open_scene()->owner->cast(ray, {.reach = reach, .layers = lens.layers});
}

Node View::pick(const Vec2& pixel) const {
    const std::optional<Hit> found = hit(pixel);
    return found ? found->node : Node();
}

DVec3 View::to_screen(const DVec3& point, std::size_t viewport) const {
    if (viewport >= viewports().size()) fail("View.to_screen: there is no viewport {}", viewport);
    const Rect area = state_->area(viewports()[viewport], size());
    const DVec3 place = state_->lens(*state_->updated_scene(), viewports()[viewport], size()).project(point);
    return {area.x + (place.x + 1) / 2 * area.width, area.y + (1 - place.y) / 2 * area.height, place.z};
}

}  // namespace dio
