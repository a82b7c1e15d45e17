#include "diorama/shapes/glscene_shapes.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "diorama/asset/mesh_tools.h"
#include "diorama/asset/spline.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/glscene.h"
#include "diorama/shapes/arrow.h"
#include "diorama/shapes/cube.h"
#include "diorama/shapes/cylinder.h"
#include "diorama/shapes/disk.h"
#include "diorama/shapes/grid.h"
#include "diorama/shapes/lattice.h"
#include "diorama/shapes/pipe.h"
#include "diorama/shapes/plane.h"
#include "diorama/shapes/polygon.h"
#include "diorama/shapes/polyhedra.h"
#include "diorama/shapes/revolution.h"
#include "diorama/shapes/sphere.h"
#include "diorama/shapes/superellipsoid.h"
#include "diorama/shapes/teapot.h"
#include "diorama/shapes/torus.h"

namespace dio::glscene {
namespace {

/// Takes a shape's +Y to +Z.
constexpr Quat y_to_z{0.70710678F, 0.70710678F, 0, 0};

int read_slices(const Properties& object, std::string_view key = "Slices", int usual = 16) {
    return object.integer(key, usual, 3, 2048);
}

/// For the shapes that have `smooth` and `inside`.
template <class Shape>
Shape faced(const Properties& object, Shape shape) {
    shape.smooth = !object.is("Normals", "nsFlat");
    shape.inside = object.is("NormalDirection", "ndInside");
    object.ignore("Loops");
    return shape;
}

/// `zero` is the shape's own angle at which GLScene's start.
template <class Shape>
void set_angles(Shape& shape, float start, float stop, float zero = 0) {
    if (stop - start >= 360 && zero == 0) start = 0;
    shape.start_angle = std::fmod(start + zero, 360.0F);
    shape.stop_angle = shape.start_angle + std::clamp(stop - start, 0.01F, 360.0F);
}

/// For what no ready-made shape can be.
Node add_mesh(Import& import, Mesh mesh, bool two_sided = false) {
    const Node node = import.add(Geometry{std::move(mesh)});
    import.dress(node, [&](Material& material) { material.double_sided |= two_sided; });
    return node;
}

void convert_cube(Import& import) {
    const Component& object = import.object;
    const auto has = [&](const char* part) { return object.includes("Parts", part, true); };
    const Vec3 whole(object.floats("CubeSize", Vec4(1)));
    const Vec3 size{read_length(object, "CubeWidth", whole.x), read_length(object, "CubeHeight", whole.y),
                    read_length(object, "CubeDepth", whole.z)};
    const Cube cube{size, has("cpFront"), has("cpBack"), has("cpRight"), has("cpLeft"), has("cpTop"), has("cpBottom")};
    if (object.is("NormalDirection", "ndInside")) {
        add_mesh(import, with_facing(make_mesh(cube), true, true));
    } else {
        import.add_solid(cube);
    }
}

void convert_sphere(Import& import) {
    const Component& object = import.object;
    Sphere sphere{read_length(object, "Radius", 0.5F), read_slices(object), object.integer("Stacks", 16, 2, 2048)};
    // Beside "Left", "Top" is where the designer shows the component.
    if (!object.has("Left")) sphere.top = std::clamp(object.number("Top", 90), -90.0F, 90.0F);
    sphere.bottom = std::clamp(object.number("Bottom", -90), -90.0F, 90.0F);
    const bool has_top_cap = object.text("TopCap", "ctNone") != "ctNone";
    sphere.caps = object.text("BottomCap", "ctNone") != "ctNone" || has_top_cap;
    // GLScene starts at +Z, and so does the texture.
    const float start = object.number("Start", 0);
    const float stop = object.number("Stop", 360);
    const bool is_textured = object.has_any("Material.Texture.") || object.has("Material.LibMaterialName");
    if (is_textured || stop - start < 360) set_angles(sphere, start, stop, 180);
    import.add_solid(faced(object, sphere));
}

void convert_plane(Import& import) {
    const Component& object = import.object;
    const Vec2 tiles(object.integer("XTiles", 1, 1, 100000), object.integer("YTiles", 1, 1, 100000));
    const Vec2 offset(object.number("XOffset", 0), object.number("YOffset", 0));
    const Vec2 scope(object.number("XScope", 1), object.number("YScope", 1));
    const Vec2 repeats = object.includes("Style", "psTileTexture", true) ? tiles * scope : Vec2(1);
    const Node node = import.add(Plane{read_length(object, "Width", 1), read_length(object, "Height", 1)});
    const auto tile = [&](Texture& texture) {
        if (!texture.image) return;
        texture.offset += texture.scale * Vec2(offset.x, 1 - repeats.y - offset.y);
        texture.scale *= repeats;
    };
    import.dress(node, [&](Material& material) {
        for (const auto member : material_textures) tile(material.*member);
        for (TextureLayer& layer : material.layers) tile(layer.texture);
    });
}

void convert_disk(Import& import) {
    const Component& object = import.object;
    Disk disk{read_length(object, "OuterRadius", 0.5F), std::abs(object.number("InnerRadius", 0)), read_slices(object),
              object.integer("Loops", 2, 1, 2048)};
    // GLScene counts clockwise from +Y.
    const float sweep = std::clamp(object.number("SweepAngle", 360), -360.0F, 360.0F);
    disk.sweep_angle = std::abs(sweep);
    disk.start_angle = std::fmod(90 - object.number("StartAngle", 0) - std::max(sweep, 0.0F), 360.0F);
    object.ignore("Normals");
    import.add_solid(disk);
}

void convert_cylinder(Import& import) {
    const Component& object = import.object;
    const auto has = [&](const char* part) { return object.includes("Parts", part, true); };
    Cylinder cylinder{read_length(object, "BottomRadius", 0.5F), read_length(object, "Height", 1)};
    cylinder.taper = std::abs(object.number("TopRadius", 0.5F)) / cylinder.radius;
    cylinder.slices = read_slices(object);
    cylinder.stacks = object.integer("Stacks", 4, 1, 2048);
    cylinder.sides = has("cySides");
    cylinder.top = has("cyTop");
    cylinder.bottom = has("cyBottom");
    Transform fit;
    if (object.is("Alignment", "caTop")) fit.position.y = -cylinder.height / 2;
    if (object.is("Alignment", "caBottom")) fit.position.y = cylinder.height / 2;
    import.add_solid(faced(object, cylinder), fit);
}

void convert_cone(Import& import) {
    const Component& object = import.object;
    Cone cone{read_length(object, "BottomRadius", 0.5F), read_length(object, "Height", 1)};
    cone.slices = read_slices(object);
    cone.stacks = object.integer("Stacks", 4, 1, 2048);
    cone.sides = object.includes("Parts", "coSides", true);
    cone.bottom = object.includes("Parts", "coBottom", true);
    import.add_solid(faced(object, cone));
}

void convert_annulus(Import& import) {
    const Component& object = import.object;
    const float height = read_length(object, "Height", 1);
    const Vec2 outer{read_length(object, "BottomRadius", 0.5F), read_length(object, "TopRadius", 0.5F)};
    const Vec2 inner{read_length(object, "BottomInnerRadius", 0.3F), read_length(object, "TopInnerRadius", 0.3F)};
    object.ignore("Stacks");
    if (outer.x == outer.y && inner.x == inner.y && inner.x < outer.x) {
        import.add_solid(faced(object, Annulus{outer.x, inner.x, height, read_slices(object)}));
        return;
    }
    Revolution ring{.closed = true, .slices = read_slices(object)};
    ring.profile = {{inner.x, -height / 2}, {outer.x, -height / 2}, {outer.y, height / 2}, {inner.y, height / 2}};
    import.add_solid(faced(object, ring));
}

void convert_capsule(Import& import) {
    const Component& object = import.object;
    const Capsule capsule{read_length(object, "Radius", 0.5F), read_length(object, "Height", 1)};
    for (const char* key : {"Slices", "Stacks"}) object.ignore(key);
    import.add_solid(faced(object, capsule), {.rotation = y_to_z});
}

void convert_torus(Import& import) {
    const Component& object = import.object;
    Torus torus{read_length(object, "MajorRadius", 0.4F), read_length(object, "MinorRadius", 0.1F),
                read_slices(object, "Rings", 25), read_slices(object, "Sides", 15)};
    if (torus.minor_radius > torus.major_radius) import.lose("a tube that is thicker than its ring");
    torus.minor_radius = std::min(torus.minor_radius, torus.major_radius);
    set_angles(torus, object.number("StartAngle", 0), object.number("StopAngle", 360));
    object.ignore("Parts");
    // It runs clockwise from +X, seen from +Z.
    import.add_solid(faced(object, torus), {.rotation = rotation_toward({-1, 0, 0}, {0, 0, -1})});
}

/// What straight and curved arrows have alike.
template <class Shape>
Shape read_arrow(const Properties& object, const char* top, const char* bottom) {
    Shape arrow;
    arrow.head = object.includes("Parts", top, true);
    arrow.tail_head = object.includes("Parts", bottom, false);
    const std::string head = arrow.head || !arrow.tail_head ? "TopArrowHead" : "BottomArrowHead";
    arrow.radius = (read_length(object, "TopRadius", 0.1F) + read_length(object, "BottomRadius", 0.1F)) / 2;
    arrow.head_radius = read_length(object, head + "Radius", 0.2F);
    arrow.head_length = read_length(object, head + "Height", 0.5F);
    arrow.slices = read_slices(object);
    for (const char* key : {"TopArrowHead", "BottomArrowHead", "Stacks", "Loops"}) object.ignore(key);
    return arrow;
}

void convert_arrow_line(Import& import) {
    auto arrow = read_arrow<Arrow>(import.object, "alTopArrow", "alBottomArrow");
    float beyond = arrow.head_length;
    if (import.object.is("HeadStackingStyle", "ahsCentered")) beyond /= 2;
    if (import.object.is("HeadStackingStyle", "ahsIncluded")) beyond = 0;
    const float above = arrow.head ? beyond : 0;
    const float below = arrow.tail_head ? beyond : 0;
    arrow.height = read_length(import.object, "Height", 1) + above + below;
    import.add_solid(arrow, {{0, 0, (above - below) / 2}, y_to_z});
}

void convert_arrow_arc(Import& import) {
    auto arc = read_arrow<ArrowArc>(import.object, "aaTopArrow", "aaBottomArrow");
    arc.arc_radius = read_length(import.object, "ArcRadius", 0.5F);
    set_angles(arc, import.object.number("StartAngle", 0), import.object.number("StopAngle", 360));
    import.add_solid(arc);
}

void convert_frustum(Import& import) {
    const Vec4 sizes = max(abs(import.object.floats("FrustrumSize", {1, 1, 1, 0.5F})), 1e-6F);
    const Vec2 base(sizes.z, sizes.y);
    const float height = std::min(sizes.w, sizes.x);
    import.add_solid(Frustum{base, base * (1 - height / sizes.x), height});
}

void convert_superellipsoid(Import& import) {
    const Component& object = import.object;
    const auto exponent = [&](const char* key) { return std::clamp(object.number(key, 1), 0.05F, 4.0F); };
    const Superellipsoid shape{Vec3(2 * read_length(object, "Radius", 0.5F)), exponent("HCurve"), exponent("VCurve"),
                               read_slices(object), object.integer("Stacks", 16, 2, 2048)};
    import.add_solid(faced(object, shape));
}

void convert_pipe(Import& import) {
    const Component& object = import.object;
    Pipe pipe{.path = read_points(object), .spline = read_spline(object), .slices = read_slices(object)};
    pipe.radius = read_length(object, "Radius", 1);
    for (const Properties& point : object.items("Nodes"))
        pipe.radii.push_back(pipe.radius * std::abs(point.number("RadiusFactor", 1)));
    if (std::ranges::count(pipe.radii, pipe.radius) == std::ssize(pipe.radii)) pipe.radii.clear();
    pipe.caps = object.includes("Parts", "ppStartDisk", false) || object.includes("Parts", "ppStopDisk", false);
    const bool inside = object.includes("Parts", "ppInside", false);
    pipe.inside = inside && !object.includes("Parts", "ppOutside", true);
    import.dress(import.add(pipe), [&](Material& material) { material.double_sided |= inside && !pipe.inside; });
}

/// A profile that rises by `pitch` with each turn from +X, as a thread does.
Mesh screw_mesh(const Revolution& solid, float start, float stop, float pitch) {
    const std::vector<Vec2> profile = spline_through(solid.profile, solid.spline);
    const float wanted = std::round((stop - start) / 360 * static_cast<float>(solid.slices));
    const int steps = static_cast<int>(std::clamp(wanted, 1.0F, 1e6F));
    check_vertex_count(2 * profile.size() * static_cast<std::size_t>(steps + 1));
    Mesh mesh;
    for (std::size_t span = 1; span < profile.size(); ++span) {
        const Vec2 along = profile[span] - profile[span - 1];
        append_lattice(mesh, steps, 1, [&](int step, int row) {
            const float angle = start + (stop - start) * static_cast<float>(step) / static_cast<float>(steps);
            const Vec3 out(std::cos(radians(angle)), 0, -std::sin(radians(angle)));
            const std::size_t at = span - 1 + static_cast<std::size_t>(row);
            return SurfacePoint{out * profile[at].x + Vec3(0, profile[at].y + pitch * angle / 360, 0),
                                normalize_or(Vec3(0, along.x, 0) - out * along.y, out),
                                {angle / 360, static_cast<float>(at) / static_cast<float>(profile.size() - 1)}};
        });
    }
    return mesh;
}

void convert_revolution(Import& import) {
    const Component& object = import.object;
    const auto has = [&](const char* part, bool usual) { return object.includes("Parts", part, usual); };
    Revolution solid{.profile = {}, .spline = read_spline(object), .caps = false};
    for (const Vec3& point : read_points(object)) solid.profile.emplace_back(std::hypot(point.x, point.z), point.y);
    const float start = object.number("StartAngle", 0);
    const float stop = object.number("StopAngle", 360);
    solid.slices = read_slices(object);
    solid.crease_angle = object.is("Normals", "nsSmooth") || solid.spline > 1 ? 60 : 0;
    solid.smooth = solid.slices > 8;
    solid.inside = object.is("NormalDirection", "ndInside") == has("rspOutside", true);
    if (const float pitch = object.number("YOffsetPerTurn", 0); pitch != 0 && solid.profile.size() > 1) {
        add_mesh(import, screw_mesh(solid, start, stop, pitch), true);
        return;
    }
    set_angles(solid, start, stop, -90);
    const float share = (solid.stop_angle - solid.start_angle) / 360;
    solid.slices = std::max(3, static_cast<int>(std::round(static_cast<float>(solid.slices) * share)));
    solid.caps = share < 1 && (has("rspStartPolygon", false) || has("rspStopPolygon", false));
    const bool both = has("rspOutside", true) && has("rspInside", false);
    import.dress(import.add(solid), [&](Material& material) { material.double_sided |= both; });
}

void convert_polygon(Import& import) {
    const Component& object = import.object;
    const std::vector<Vec3> points = read_points(object);
    const int spline = read_spline(object);
    object.ignore("Parts");
    if (std::ranges::all_of(points, [](const Vec3& point) { return point.z == 0; })) {
        import.add_solid(Polygon{.contours = {{points.begin(), points.end()}}, .spline = spline, .two_sided = true});
        return;
    }
    if (points.size() < 3) fail("it has fewer than three points");
    Mesh mesh{.positions = spline_through(points, spline, true)};
    std::vector<std::uint32_t> corners(mesh.positions.size());
    std::iota(corners.begin(), corners.end(), 0U);
    triangulate(mesh.positions, corners, mesh.indices);
    add_mesh(import, std::move(mesh), true);
}

std::vector<Contour> read_contours(const Properties& object) {
    std::vector<Contour> contours;
    for (const Properties& item : object.items("Contours")) {
        const std::vector<Vec3> points = spline_through(read_points(item), read_spline(item));
        contours.emplace_back(points.begin(), points.end());
    }
    return contours;
}

void convert_multi_polygon(Import& import) {
    import.object.ignore("Parts");
    import.add_solid(Polygon{.contours = read_contours(import.object), .two_sided = true});
}

void convert_extrusion(Import& import) {
    const Component& object = import.object;
    Extrusion solid{.contours = read_contours(object)};
    solid.depth = read_length(object, "Height", 1);
    for (const char* key : {"Parts", "Stacks", "Normals", "MinSmoothAngle"}) object.ignore(key);
    import.add_solid(solid, {.position = {0, 0, object.number("Height", 1) / 2}});
}

void convert_grid(Import& import) {
    const Component& object = import.object;
    Grid grid;
    const std::array lines{&grid.x_lines, &grid.y_lines, &grid.z_lines};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string letter(1, static_cast<char>('X' + axis));
        const std::string scale = letter + "SamplingScale.";
        const float origin = object.number(scale + "Origin", 0);
        const float step = grid.step[axis] = read_length(object, scale + "Step", 0.1F);
        const float first = origin + step * std::ceil((object.number(scale + "Min", 0) - origin) / step - 1e-4F);
        const float last = std::max(first, object.number(scale + "Max", 0));
        const bool shown = *lines.at(axis) = object.includes("Parts", "gp" + letter, axis < 2);
        grid.min[axis] = shown ? first : origin;
        grid.max[axis] = shown ? last : origin;
    }
    object.ignore("LinesStyle");
    dress_lines(import, import.add(grid));
}

}  // namespace

void register_shape_classes() {
    register_class("TGLCube", convert_cube);
    register_class("TGLSphere", convert_sphere);
    register_class("TGLPlane", convert_plane);
    register_class("TGLDisk", convert_disk);
    register_class("TGLCylinder", convert_cylinder);
    register_class("TGLCone", convert_cone);
    register_class("TGLAnnulus", convert_annulus);
    register_class("TGLCapsule", convert_capsule);
    register_class("TGLTorus", convert_torus);
    register_class("TGLArrowLine", convert_arrow_line);
    register_class("TGLArrowArc", convert_arrow_arc);
    register_class("TGLFrustrum", convert_frustum);
    register_class("TGLSuperellipsoid", convert_superellipsoid);
    register_class("TGLPipe", convert_pipe);
    register_class("TGLRevolutionSolid", convert_revolution);
    register_class("TGLPolygon", convert_polygon);
    register_class("TGLMultiPolygon", convert_multi_polygon);
    register_class("TGLExtrusionSolid", convert_extrusion);
    register_class("TGLXYZGrid", convert_grid);
    // These have no sizes but their own.
    register_class("TGLTeapot", [](Import& import) { import.add_solid(Teapot{0.4725F}); });
    register_class("TGLTetrahedron",
                   [](Import& import) { import.add_solid(Tetrahedron{std::numbers::sqrt3_v<float>}); });
    register_class("TGLOctahedron", [](Import& import) { import.add_solid(Octahedron{1}); });
    register_class("TGLHexahedron", [](Import& import) { import.add_solid(Cube{Vec3(2)}); });
    register_class("TGLDodecahedron", [](Import& import) { import.add_solid(Dodecahedron{0.5196152F}); });
    register_class("TGLIcosahedron", [](Import& import) { import.add_solid(Icosahedron{0.5877853F}); });
}

}  // namespace dio::glscene
