#include "diorama/render/shadow_mask.h"

#include "diorama/render/shadow_fit.h"
#include "diorama/world/queries.h"

namespace dio {
namespace {

constexpr gfx::DrawState adding_state{
    .blend = gfx::Blend::custom,
    .depth_test = false,
    .depth_write = false,
    .cull_back = false,
    .factors = {BlendFactor::one, BlendFactor::one, BlendFactor::one, BlendFactor::one}};

/// Homogeneous, and relative to the eye.
glm::dvec4 place_of(const PlacedLight& placed, const DVec3& eye) {
    return placed.light.kind == LightKind::parallel ? glm::dvec4(-direction_of(placed), 0)
                                                    : glm::dvec4(placed.placement.origin - eye, 1);
}

/// Without the planes past which something can cast into the view.
FrustumPlanes opened_toward(const Lens& lens, const glm::dvec4& light) {
    FrustumPlanes planes = lens.frustum();
    for (PlaneEquation& plane : planes) {
        if (dot(plane.normal, DVec3(light)) + (light.w != 0 ? plane.signed_distance(lens.eye) : 0) < 0)
            plane.offset = infinity;
    }
    return planes;
}

/// The largest side of a receiver's box that both the light and the eye see. A floor wins over all but a vast wall.
std::optional<PlaneEquation> widest_face(const DrawContext& drawing, const DrawList& seen, const glm::dvec4& light) {
    const DVec3& eye = drawing.frame.lens().eye;
    std::optional<PlaneEquation> best;
    double best_area = 0;
    seen.for_each_receiver(drawing.world, drawing.scenery, [&](const Aabb& box, const Affine& placement) {
        for (int axis = 0; axis < 3; ++axis) {
            const DVec3 across = cross(DVec3(placement.basis[(axis + 1) % 3]) * box.size()[(axis + 1) % 3],
                                       DVec3(placement.basis[(axis + 2) % 3]) * box.size()[(axis + 2) % 3]);
            const double area = length(across);
            const double worth = area * (std::abs(across.y) > 0.7 * area ? 1e3 : 1);
            if (!(worth > best_area)) continue;
            for (const double sign : {1.0, -1.0}) {
                const DVec3 normal = across * (sign / area);
                const double height =
                    std::max(dot(normal, placement.apply(box.min) - eye), dot(normal, placement.apply(box.max) - eye));
                if (height >= 0 || dot(normal, DVec3(light)) <= height * light.w) continue;
                best = {normal, -height - dot(normal, eye)};
                best_area = worth;
            }
        }
    });
    return best;
}

}  // namespace

void ShadowMask::release(gfx::Device& device) {
    drawn_.release(device);
    resolved_.release(device);
    if (geometry_ != gfx::GeometryId{}) device.destroy(std::exchange(geometry_, {}));
    device.destroy(std::exchange(corners_, {}));
}

Vec4 ShadowMask::draw_planar(const DrawContext& drawing, const DrawList& seen, const PlacedLight& placed,
                             const Vec4& paint, std::span<const Section> sections) {
    const Lens& lens = drawing.frame.lens();
    const glm::dvec4 light = place_of(placed, lens.eye);
    std::optional<PlaneEquation> plane;
    if (const auto& given = placed.light.shadow.plane) {
        if (const double scale = length(DVec3(*given)); scale > 0) plane = {DVec3(*given) / scale, given->w / scale};
    } else {
        plane = widest_face(drawing, seen, light);
    }
    if (!plane) return Vec4(0);
    glm::dvec4 equation(plane->normal, plane->signed_distance(lens.eye));
    if (dot(equation, light) < 0) equation = -equation;
    const double tolerance =
        std::max(std::min(2e-4 * seen.slices().front().far_depth, 0.01 * std::abs(equation.w)), 1e-12);

    Sections cuts;
    const DVec3 down = -DVec3(equation);
    cuts.add({{down, 2 * tolerance - equation.w - dot(down, lens.eye)}});
    for (const Section& section : sections) cuts.add(section);
    const DMat4 flatten = DMat4(dot(equation, light)) - outerProduct(light, equation);
    DMat4 matrix = DMat4(lens.view_projection(1, 2)) * flatten;
    for (int column = 0; column < 4; ++column) matrix[column].z = 0;
    draw_casters(drawing, list_, {lens, drawing.frame.size(), 0, cuts.list(), Mat4(matrix), paint, adding_state});
    return equation / tolerance;
}

void ShadowMask::draw_depth(const DrawContext& drawing, const DrawList& seen, FrameUniforms& uniforms) const {
    const Lens& lens = drawing.frame.lens();
    const double near_depth = seen.slices().back().near_depth;
    const double far_depth = seen.slices().front().far_depth;
    // An orthographic picture has no place for a point at infinity. Its volumes end this far off, within its depth.
    const double reach = 30 * (far_depth - near_depth + lens.half_size.x + lens.half_size.y);
    uniforms.depths = {near_depth, far_depth, reach, 0};
    uniforms.view_projection = lens.orthographic ? lens.view_projection(near_depth, std::abs(far_depth) + 2 * reach)
                                                 : lens.view_projection(std::max(near_depth, far_depth * 1e-5), 1e30);
    uniforms.paint = Vec4(0);
    drawing.cache.set_uniforms(uniforms);
    SurfacePass surfaces(
        drawing, seen, uniforms,
        {.output = Output::shadow, .sections = static_cast<std::uint8_t>(drawing.frame.sections().size())});
    surfaces.see_as_the_view();
    for (const DepthSlice& slice : seen.slices())
        surfaces.draw(seen.batches().first(slice.first_transparent_batch).subspan(slice.first_batch));
}

void ShadowMask::draw_volumes(const DrawContext& drawing, const Vec4& light, FrameUniforms& uniforms) {
    gfx::Device& device = drawing.device();
    const auto add = [&](const MeshAsset& mesh, Affine placement) {
        placement.origin -= drawing.frame.lens().eye;
        if (mesh.data().facing == Facing::fixed) volumes_.add(mesh, placement);
    };
    volumes_.begin(light, drawing.frame.lens().orthographic ? std::optional(uniforms.depths.z) : std::nullopt);
    for (const NodeId node : list_.choice().nodes) {
        const auto [mesh, placement] = shown_mesh(drawing.world, node);
        add(*mesh, placement);
    }
    for (const std::uint32_t at : list_.choice().loose) {
        const LooseObject& object = drawing.scenery.loose()[at];
        add(*drawing.world.looks().mesh(object.mesh).mesh, object.copy->placement);
    }
    if (volumes_.caps().empty()) return;
    if (corners_ == gfx::BufferId{}) {
        corners_ = device.make_buffer(gfx::BufferKind::vertices);
        geometry_ = device.make_geometry({corners_, std::array{gfx::Attribute{0, gfx::Element::float4, 0}}});
    }
    drawing.cache.set_uniforms(uniforms);
    device.set_program(
        drawing.cache.shaders().program(device, {.kind = ProgramKind::shadow_volume, .output = Output::shadow})->id);
    // The bias keeps a surface out of the volume that begins at it.
    for (const auto& [corners, bias] : {std::pair(volumes_.caps(), -2.0F), std::pair(volumes_.walls(), 0.0F)}) {
        device.fill(corners_, gfx::bytes_of(corners), gfx::BufferUsage::streamed);
        device.set_state(
            {.depth_write = false, .cull_back = false, .depth_bias = bias, .stencil = gfx::Stencil::count_hidden});
        device.draw({.geometry = geometry_, .corners = corners.size()});
    }

    gfx::DrawState painting = adding_state;
    painting.stencil = gfx::Stencil::take_counted;
    device.set_program(
        drawing.cache.shaders().program(device, {.kind = ProgramKind::paint, .output = Output::shadow})->id);
    device.set_state(painting);
    device.draw({.corners = 3});
    drawing.statistics.draw_calls += 3;
}

void ShadowMask::draw(const DrawContext& drawing, const DrawList& seen, std::span<const PlacedLight* const> lights,
                      std::span<const Section> sections, FrameUniforms& uniforms) {
    gfx::Device& device = drawing.device();
    const Lens& lens = drawing.frame.lens();
    const Size size = drawing.frame.size();
    const auto is_volume = [](const PlacedLight* placed) {
        return placed->light.shadow.technique == ShadowTechnique::volume;
    };
    const bool has_volumes = std::ranges::any_of(lights, is_volume);
    const int samples = std::min(drawing.settings().samples, device.capabilities().most_samples);
    gfx::TargetId target = drawn_.get(
        device,
        {size, gfx::Format::rgba8, has_volumes ? std::optional(gfx::Format::depth24_stencil8) : std::nullopt, samples});
    device.set_target(target, size, all_of(size));
    device.clear_depth();
    device.clear_color(Vec4(0));
    FrameUniforms own{};
    describe_lens(drawing.frame, lens, {.size = size, .area = all_of(size)}, own);
    describe_sections(drawing.frame.sections(), lens.eye, own);
    if (has_volumes) draw_depth(drawing, seen, own);

    for (std::size_t channel = 0; channel < lights.size(); ++channel) {
        const PlacedLight& placed = *lights[channel];
        const glm::dvec4 light = place_of(placed, lens.eye);
        ShadowCasters::find_all(drawing, opened_toward(lens, light), placed.light.shadow.casting_layers & lens.layers,
                                list_.choice());
        own.paint = Mat4(1)[static_cast<int>(channel)];
        uniforms.shadow_planes.at(channel) = Vec4(0);
        if (is_volume(&placed)) {
            draw_volumes(drawing, light, own);
        } else {
            uniforms.shadow_planes.at(channel) = draw_planar(drawing, seen, placed, own.paint, sections);
        }
    }
    volumes_.sweep();
    device.set_state({});
    if (samples > 1) {
        const gfx::TargetId resolved = resolved_.get(device, {size});
        device.copy(std::exchange(target, resolved), size, resolved, size);
    }
    texture_ = device.color_texture(target);
}

}  // namespace dio
