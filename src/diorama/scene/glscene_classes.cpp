#include <algorithm>

#include "diorama/core/text.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/glscene_file.h"
#include "diorama/scene/group.h"
#include "diorama/scene/lines.h"
#include "diorama/scene/model.h"
#include "diorama/scene/proxy.h"
#include "diorama/scene/sprite.h"

namespace dio::glscene {
namespace {

void convert_dummy_cube(Import& import) {
    const Component& object = import.object;
    const Group group{object.flag("VisibleAtRunTime", false), read_length(object, "CubeSize", 1)};
    const Color color = object.color("EdgeColor", colors::white);
    const Node node = import.add(group);
    if (group.show_box) node.set_material({.color = color, .unlit = true});
    object.ignore("Amalgamate");
}

void convert_camera(Import& import) {
    const Component& object = import.object;
    // GLScene's lens is as large as its viewer is on a screen of 96 dots to the inch.
    constexpr float pixels_per_millimeter = 96 / 25.4F;
    const auto height = static_cast<float>(import.viewer_size().height);
    const float longer = std::max(height, static_cast<float>(import.viewer_size().width));
    const float focal_length = read_length(object, "FocalLength", 50);
    const float bias = read_length(object, "NearPlaneBias", 1);
    const float scaled = focal_length * read_length(object, "SceneScale", 1);
    Camera camera;
    camera.fov = std::clamp(degrees(2 * std::atan(height / (4 * scaled * pixels_per_millimeter))), 0.01F, 179.0F);
    camera.near_plane = 2 * focal_length * pixels_per_millimeter * bias / longer;
    camera.far_plane = camera.near_plane + read_length(object, "DepthOfView", 100);
    if (object.is("CameraStyle", "csInfinitePerspective")) camera.projection = Projection::infinite;
    if (object.is("CameraStyle", "csOrtho2D")) camera.projection = Projection::pixels;
    if (object.is("CameraStyle", "csOrthogonal")) {
        camera.projection = Projection::orthographic;
        camera.height = 100 * bias * height / (scaled * longer);
    }
    const Vec3 direction = normalize_or(object.vector("Direction", {0, 0, -1}), {0, 0, -1});
    import.placement.rotation = rotation_toward(direction, object.vector("Up", {0, 1, 0}));
    // It looks along its +Z, and ours along -Z.
    const Node node = import.add(camera, {.rotation = Quat(0, 0, 1, 0)});
    import.link("TargetObject", [node](Node target) {
        node.set(&Camera::up, normalize_or(node.world_transform().basis[1], {0, 1, 0}));
        node.set(&Camera::target, target);
    });
}

void convert_light(Import& import) {
    const Component& object = import.object;
    const auto falloff = [&](const char* key, float usual) { return std::max(object.number(key, usual), 0.0F); };
    Light light;
    light.color = object.color("Diffuse", colors::white);
    light.specular = object.color("Specular", colors::black);
    light.intensity = object.flag("Shining", true) ? 1 : 0;
    light.attenuation = {falloff("ConstAttenuation", 1), falloff("LinearAttenuation", 0),
                         falloff("QuadraticAttenuation", 0)};
    if (light.attenuation == Vec3(0)) light.attenuation.x = 1;
    const Vec3 direction = normalize_or(object.vector("SpotDirection", {0, 0, -1}), {0, 0, -1});
    const float cone = object.number("SpotCutOff", 180);
    const float exponent = falloff("SpotExponent", 0);
    if (object.is("LightStyle", "lsParallel") || object.is("LightStyle", "lsParallelSpot")) {
        light.kind = LightKind::parallel;
        light.direction = -direction;
    } else if (cone <= 90 && !object.is("LightStyle", "lsOmni")) {
        light.kind = LightKind::spot;
        light.direction = direction;
        light.cone = std::max(cone, 0.01F);
        // As much of the cone fades as the exponent has dimmed its rim.
        light.softness = std::max(1 - std::pow(std::max(std::cos(radians(light.cone)), 0.0F), exponent), 0.05F);
    }
    // The ambient light goes into the materials.
    object.ignore("Ambient.");
    import.add(light);
}

Node add_proxy(Import& import) {
    const auto option = [&](const char* name) { return import.object.includes("ProxyOptions", name, true); };
    const Proxy proxy{.with_transform = option("pooTransformation"), .with_effects = option("pooEffects")};
    // GLScene adds the master's position too.
    const Component* master = import.component("MasterObject");
    const Vec3 offset = master != nullptr && proxy.with_transform ? master->vector("Position", Vec3(0)) : Vec3(0);
    const Node node = import.add(proxy, {.position = offset});
    if (option("pooObjects")) import.link("MasterObject", [node](Node other) { node.set(&Proxy::master, other); });
    return node;
}

void convert_color_proxy(Import& import) {
    Material material = import.material();
    material.color = import.object.color("FrontColor.Diffuse", material.color);
    material.emissive = import.object.color("FrontColor.Emission", colors::black);
    material.specular = import.object.color("FrontColor.Specular", colors::black);
    add_proxy(import).set_material(material);
}

void convert_sprite(Import& import) {
    const Component& object = import.object;
    const Node node = import.add(
        Sprite{read_length(object, "Width", 1), read_length(object, "Height", 1), object.number("Rotation", 0)});
    import.dress(node, [&](Material& material) {
        material.color.a *= std::clamp(object.number("AlphaChannel", 1), 0.0F, 1.0F);
        for (const auto& [key, axis] : {std::pair("MirrorU", 0), std::pair("MirrorV", 1)}) {
            if (!object.flag(key, false)) continue;
            material.texture.offset[axis] += material.texture.scale[axis];
            material.texture.scale[axis] *= -1;
        }
    });
}

/// Three colored axes at each point, or else a box in the point's color.
Mesh point_markers(const Lines& lines, bool axes, float size) {
    Mesh mesh{.topology = axes ? Topology::lines : Topology::triangles};
    for (std::size_t at = 0; at < lines.points.size(); ++at) {
        for (int axis = 0; axis < 3; ++axis) {
            const Mat3 half(size / 2);
            const Vec3 out = half[axis];
            if (axes) {
                mesh.positions.insert(mesh.positions.end(), {lines.points[at], lines.points[at] + 2.0F * out});
                mesh.colors.resize(mesh.positions.size(),
                                   std::array{colors::red, colors::green, colors::blue}.at(axis));
                continue;
            }
            for (const float side : {1.0F, -1.0F}) {
                const Vec3 u = half[(axis + 1) % 3] * side;
                const Vec3 v = half[(axis + 2) % 3];
                for (const Vec3& corner : {-u - v, u - v, u + v, -u - v, u + v, v - u})
                    mesh.positions.push_back(lines.points[at] + out * side + corner);
            }
            mesh.colors.resize(mesh.positions.size(), lines.colors[at]);
        }
    }
    return mesh;
}

void convert_lines(Import& import) {
    const Component& object = import.object;
    Lines lines{.points = read_points(object), .closed = object.is("SplineMode", "lsmLoop")};
    const Color usual = object.color("NodeColor", colors::blue);
    for (const Properties& point : object.items("Nodes")) lines.colors.push_back(point.color("Color", usual));
    const bool is_marked = !object.is("NodesAspect", "lnaInvisible") && !lines.points.empty();
    const bool has_axes = object.is("NodesAspect", "lnaAxes") || !object.has("NodesAspect");
    const float size = read_length(object, "NodeSize", 1);
    Mesh markers = is_marked ? point_markers(lines, has_axes, size) : Mesh{};

    const bool is_colored = object.includes("Options", "loUseNodeColorForLines", false);
    if (!is_colored) lines.colors.clear();
    if (const int divisions = read_spline(object); divisions > 1) {
        lines.path = LinePath::spline;
        lines.divisions = divisions;
    } else if (object.is("SplineMode", "lsmSegments")) {
        lines.path = LinePath::segments;
        lines.points.resize(lines.points.size() / 2 * 2);
        if (is_colored) lines.colors.resize(lines.points.size());
    }
    const Node node = import.add(std::move(lines));
    dress_lines(import, node);
    if (is_colored) node.set(&Material::color, colors::white);
    if (is_marked) node.add<Geometry>({std::move(markers)}).set_material({.color = colors::white, .unlit = true});
}

void convert_points(Import& import) {
    const Component& object = import.object;
    Material material{.color = colors::white, .unlit = true};
    material.point_size = std::clamp(object.number("Size", 1), 1.0F, 256.0F);
    if (!object.is("Style", "psSquare") && object.has("Style")) material.point_shape = PointShape::round;
    if (object.flag("NoZWrite", false)) material.depth_write = DepthWrite::off;
    object.ignore("Static");
    import.add(Points{}).set_material(material);
}

void convert_free_form(Import& import) {
    const bool centered = import.object.includes("AutoCentering", "macCenterX", false);
    const Model model{.centered = centered, .flip_normals = import.object.is("NormalsOrientation", "mnoInvert")};
    // A material would replace those of the file that the model is given later.
    import.object.has_any("Material.") ? import.add_solid(model) : import.add(model);
    import.object.ignore("MaterialLibrary");
    import.lose("meshes that the program loads");
}

std::map<std::string, Converter>& class_table() {
    static std::map<std::string, Converter> table{
        {"dummycube", convert_dummy_cube},
        {"camera", convert_camera},
        {"lightsource", convert_light},
        {"proxyobject", [](Import& import) { add_proxy(import); }},
        {"raycastproxy", [](Import& import) { add_proxy(import); }},
        {"materialproxy", [](Import& import) { add_proxy(import); }},
        {"actorproxy", [](Import& import) { add_proxy(import); }},
        {"colorproxy", convert_color_proxy},
        {"sprite", convert_sprite},
        {"lines", convert_lines},
        {"points", convert_points},
        {"freeform", convert_free_form},
    };
    return table;
}

}  // namespace

std::string class_key(std::string_view name) {
    std::string key = lower_case(name);
    for (const std::string_view prefix : {"tgl", "tvx", "tvk", "tgx", "t"}) {
        if (key.starts_with(prefix)) return key.substr(prefix.size());
    }
    return key;
}

void register_class(std::string_view name, Converter convert) { class_table()[class_key(name)] = convert; }

EffectsReader& effects_reader() {
    static EffectsReader reader = nullptr;
    return reader;
}

Converter find_class(std::string_view name) {
    const auto found = class_table().find(class_key(name));
    return found == class_table().end() ? nullptr : found->second;
}

std::vector<Vec3> read_points(const Properties& owner) {
    std::vector<Vec3> points;
    for (const Properties& item : owner.items("Nodes")) {
        const Vec3 point{item.number("X", 0), item.number("Y", 0), item.number("Z", 0)};
        points.push_back(point);
    }
    return points;
}

int read_spline(const Properties& owner) {
    const int divisions = owner.integer("Division", 10, 1, 256);
    const std::string mode = lower_case(owner.text("SplineMode"));
    return mode.ends_with("spline") || mode.ends_with("curve") ? divisions : 1;
}

float read_length(const Properties& owner, std::string_view key, float usual) {
    return std::max(std::abs(owner.number(key, usual)), 1e-6F);
}

void dress_lines(Import& import, Node node) {
    Material material{.unlit = true};
    material.color = import.object.color("LineColor", colors::white);
    material.line_width = std::clamp(import.object.number("LineWidth", 1), 1.0F, 64.0F);
    if (import.object.integer("LinePattern", 0xFFFF, 0, 0xFFFF) != 0xFFFF) material.dash = material.gap;
    node.set_material(material);
}

}  // namespace dio::glscene
