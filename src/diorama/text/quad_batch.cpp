#include "diorama/text/quad_batch.h"

#include <algorithm>

#include "diorama/render/program.h"
#include "diorama/render/shader_source.h"
#include "diorama/text/quad_shaders.h"

namespace dio::lettering {
namespace {

/// The renderer binds this one again after each pass.
constexpr unsigned uniform_slot = slot::frame_uniforms;

struct QuadUniforms {
    Mat4 to_clip;
    Vec4 fog_color;
    Vec4 fog_range;
    Vec4 forward;
    std::array<Vec4, most_sections> planes{};
};

std::array<std::uint16_t, 4> to_shorts(const Vec4& values) {
    return std::bit_cast<std::array<std::uint16_t, 4>>(Vector<4, std::uint16_t>(values + 0.5F));
}

std::array<std::uint16_t, 4> to_shorts(const Color& color) { return to_shorts(std::bit_cast<Vec4>(color) * 65535.0F); }

}  // namespace

/// How a page appears in the picture.
class QuadBatch::Sight {
public:
    Sight(const Mat4& to_clip, const Vec2& half_size, const Page& page)
        : origin_(to_clip * Vec4(page.origin, 1)),
          right_(to_clip * Vec4(page.right, 0)),
          up_(to_clip * Vec4(page.up, 0)),
          pixels_(std::max(length(Vec2(right_) * half_size), length(Vec2(up_) * half_size))) {}

    /// Pixels to the em at the nearest corner of a rectangle; zero if none of it shows.
    [[nodiscard]] float magnification(const Vec2& low, const Vec2& high) const {
        const Vec2 center = (low + high) / 2.0F;
        const Vec2 half = (high - low) / 2.0F;
        const Vec4 middle = origin_ + right_ * center.x + up_ * center.y;
        const Vec4 reach = glm::abs(right_) * half.x + glm::abs(up_) * half.y;
        const Vec3 least = glm::abs(Vec3(middle)) - Vec3(reach);
        if (!(std::max({least.x, least.y, least.z}) <= middle.w + reach.w)) return 0;
        return pixels_ / std::max(middle.w - reach.w, 1e-20F);
    }

private:
    Vec4 origin_;
    Vec4 right_;
    Vec4 up_;
    float pixels_;
};

void QuadBatch::begin(const PassContext& context, const Mat4& to_clip, bool depth_test, const Fog& fog,
                      std::span<const Section> sections) {
    if (std::exchange(device_, &context.device) == nullptr) {
        geometry_ = device_->make_geometry({});
        uniforms_ = device_->make_buffer(gfx::BufferKind::uniforms);
        for (auto& [buffer, bytes] : buffers_) buffer = device_->make_buffer(gfx::BufferKind::vertices);
    }
    to_clip_ = to_clip;
    half_size_ = Vec2(context.size.width, context.size.height) / 2.0F;
    depth_test_ = depth_test;
    quads_.clear();
    runs_.clear();
    context_ = &context;
    sections_ = sections;
    std::array uniforms{
        QuadUniforms{to_clip,
                     {fog.color.r, fog.color.g, fog.color.b, static_cast<int>(fog.mode)},
                     {fog.start, 1 / (fog.end - fog.start), fog.density, fog.radial && !context.lens.orthographic},
                     {context.lens.forward(), 0}}};
    std::ranges::transform(sections, uniforms[0].planes.begin(), [&](const Section& section) {
        return Vec4(section.plane.normal, section.plane.signed_distance(context.lens.eye));
    });
    device_->fill(uniforms_, gfx::bytes_of(uniforms), gfx::BufferUsage::streamed);
    device_->bind(uniform_slot, uniforms_);
}

void QuadBatch::continue_run(gfx::TextureId image, bool smooth) {
    if (runs_.empty() || runs_.back().image != image || runs_.back().smooth != smooth)
        runs_.push_back({image, smooth, quads_.size()});
}

/// Without a sight, all are drawn, from the coarsest fields.
void QuadBatch::add_glyphs(const Layout& layout, const Color& color, float outline, const Page& page,
                           const Sight* sight) {
    const Shorts shorts = to_shorts(color);
    // A wide field spans a quarter of an em.
    const float edge = 0.5F - 4 * outline;
    continue_run({}, true);
    for (const auto& [glyph, origin] : layout.glyphs) {
        Grade grade{.wide = outline > 0};
        if (sight != nullptr) {
            const float pixels = sight->magnification(origin + glyph->low - 0.125F, origin + glyph->high + 0.125F);
            if (pixels == 0) continue;
            grade.level = Grade::level_for(pixels);
        }
        const GlyphAtlas::Slot* slot = atlas_.find(*glyph, grade);
        if (slot == nullptr) [[unlikely]] {
            slot = &atlas_.add(*device_, *glyph, grade, [&] { flush(); });
            continue_run({}, true);
        }
        quads_.push_back({page.at(origin + slot->top_left), page.right * slot->size.x, page.up * -slot->size.y,
                          slot->texels, shorts, Vec2(edge, slot->slope), cuts_});
    }
}

void QuadBatch::add_patches(const Layout& layout, const Color& color, const Page& page) {
    continue_run(context_->texture(layout.image), layout.smooth);
    const Vec2 image_size(layout.image->image.width(), layout.image->image.height());
    for (const auto& [top_left, size, source] : layout.patches) {
        quads_.push_back({page.at(top_left), page.right * size.x, page.up * -size.y,
                          to_shorts(Vec4(source.x, source.y, source.width, source.height)), to_shorts(color),
                          image_size, cuts_});
    }
}

void QuadBatch::add(const Layout& layout, const Ink& ink, const Page& page) {
    const Sight sight(to_clip_, half_size_, page);
    const float pixels = sight.magnification(layout.low - overhang, layout.high + overhang);
    if (pixels == 0) return;
    unsigned cuts = 0;
    for (std::size_t at = 0; at < sections_.size(); ++at)
        cuts |= (sections_[at].layers & page.layers) != 0 ? 1U << at : 0;
    cuts_ = static_cast<float>(cuts);
    if (!layout.patches.empty()) add_patches(layout, ink.color, page);
    if (layout.glyphs.empty()) return;
    const Sight* each = pixels > Grade::coarsest || layout.glyphs.size() > 256 ? &sight : nullptr;
    // All outlines lie under all glyphs, or one would cut into its neighbor.
    if (ink.outline > 0) {
        Color color = ink.outline_color;
        color.a *= ink.color.a;
        add_glyphs(layout, color, ink.outline, page, each);
    }
    add_glyphs(layout, ink.color, 0, page, each);
}

gfx::ProgramId QuadBatch::program(bool for_glyphs) {
    gfx::ProgramId& program = programs_[(for_glyphs ? 1 : 0) + (sections_.empty() ? 0 : 2)];
    if (program != gfx::ProgramId{}) return program;
    const std::string defines =
        std::string(for_glyphs ? "#define GLYPHS\n" : "") + (sections_.empty() ? "" : "#define CUT\n");
    const std::array blocks{gfx::Binding{"Quads", uniform_slot}};
    const std::array samplers{gfx::Binding{"picture", slot::picture}};
    const gfx::ProgramOptions options{.vertex = defines + std::string(fog_shader_source()).append(quad_vertex_shader),
                                      .fragment = defines + std::string(quad_fragment_shader),
                                      .uniform_blocks = blocks,
                                      .samplers = samplers};
    return program = or_throw(device_->make_program(options));
}

void QuadBatch::flush() {
    using gfx::Element;
    static constexpr std::array<gfx::Attribute, 6> attributes{{{0, Element::float3, offsetof(Quad, corner)},
                                                               {1, Element::float3, offsetof(Quad, across)},
                                                               {2, Element::float3, offsetof(Quad, down)},
                                                               {3, Element::unit16x4, offsetof(Quad, source)},
                                                               {4, Element::unit16x4, offsetof(Quad, color)},
                                                               {5, Element::float3, offsetof(Quad, extra)}}};
    if (quads_.empty()) return;
    auto& [buffer, capacity] = buffers_[turn_++ % buffers_.size()];
    const gfx::Bytes bytes = gfx::bytes_of(quads_);
    if (capacity < bytes.size()) {
        capacity = bytes.size() + bytes.size() / 4;
        device_->allocate(buffer, capacity, gfx::BufferUsage::dynamic);
    }
    device_->write(buffer, 0, bytes);
    device_->set_state(
        {.blend = gfx::Blend::premultiplied, .depth_test = depth_test_, .depth_write = false, .cull_back = false});
    for (std::size_t at = 0; at < runs_.size(); ++at) {
        const auto [image, smooth, first] = runs_[at];
        const std::size_t end = at + 1 < runs_.size() ? runs_[at + 1].first : quads_.size();
        if (first == end) continue;
        const bool glyphs = image == gfx::TextureId{};
        device_->set_program(program(glyphs));
        device_->bind(slot::picture, glyphs ? atlas_.texture() : image,
                      device_->sampler({.smooth = smooth, .mipmaps = smooth && !glyphs}));
        device_->draw({.geometry = geometry_,
                       .corners = 6,
                       .instances = end - first,
                       .instance_buffer = buffer,
                       .instance_attributes = attributes,
                       .instance_stride = sizeof(Quad),
                       .first_instance = first});
    }
    quads_.clear();
    runs_.clear();
}

}  // namespace dio::lettering
