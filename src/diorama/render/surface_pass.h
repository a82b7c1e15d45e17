#pragma once

#include "diorama/render/input_binder.h"

namespace dio {

/// A rectangle of a target.
struct Destination {
    gfx::TargetId target{};
    Size size{};
    Rect area{};
    /// Format::rgba32_unsigned gets data in place of color: depth, node, and normal in two words.
    gfx::Format format = gfx::Format::rgba8;
    gfx::Format depth = gfx::Format::depth24;
    int outputs = 1;
};

/// What all the steps of drawing one picture work with.
struct DrawContext {
    DeviceCache& cache;
    World& world;
    Scenery& scenery;
    const Frame& frame;
    Statistics& statistics;

    [[nodiscard]] gfx::Device& device() const { return cache.device(); }
    [[nodiscard]] const ViewSettings& settings() const { return frame.settings(); }
    /// For a list that is drawn at this many meters, or meters for each meter of depth, to a pixel.
    [[nodiscard]] DrawListOptions list_options(float pixel_size) const;
};

/// Fills in what `uniforms` say of a lens, for an area of a target.
void describe_lens(const Frame& frame, const Lens& lens, const Destination& destination, FrameUniforms& uniforms);
/// Returns how many it has taken.
std::uint8_t describe_sections(std::span<const Section> sections, const DVec3& eye, FrameUniforms& uniforms);

/// How a round of draw_peeled() differs from plain drawing.
struct Peeling {
    bool only_plain_blending = false;  ///< Skips additive and custom blending.
    bool no_plain_blending = false;
    bool behind_last = false;   ///< Skips what is no farther than the bound depth.
    bool nearest_only = false;  ///< Keeps the nearest surface, unblended.
};

/// Draws batches: picks each one's program, and binds its material.
class SurfacePass {
public:
    /// `shared` holds what the view and its lights ask of a lit program. Uploads the list's instances and poses.
    SurfacePass(const DrawContext& drawing, const DrawList& list, const FrameUniforms& uniforms, const Variant& shared);

    void draw(std::span<const Batch> batches, const Peeling& peeling = {});
    /// For a pass: draws at once, in the picture's light. `placement` is relative to the eye.
    void draw(const SharedMesh& mesh, const Material& material, const Affine& placement);
    [[nodiscard]] InputBinder& binder() { return binder_; }
    /// Draws for Output::shadow with the backs and depth of the view's own picture, rather than as a light sees them.
    void see_as_the_view() { as_light_sees_ = false; }
    /// From now on every batch is drawn in this state.
    void force_state(const gfx::DrawState& state) { forced_state_ = state; }

private:
    /// What a batch's mesh becomes under its material.
    struct Shape {
        const SharedMesh* mesh;
        Topology topology;  ///< As it looks.
        bool ribbons;
    };

    /// One drawing of a batch.
    struct Step {
        const Material& style;
        bool is_own = true;  ///< Rather than of a pass.
        bool backs = false;
        float share = 1;
    };

    [[nodiscard]] Shape shape_of(const Batch& batch, const Material& style) const;
    [[nodiscard]] Variant variant_for(const Shape& shape, const Material& style) const;
    void choose_textures(const Mesh& mesh, const Material& style, Variant& variant) const;
    [[nodiscard]] gfx::DrawState state_for(const Material& style, const Variant& variant) const;
    [[nodiscard]] bool shows_backs(const Material& style) const;
    [[nodiscard]] Variant base_variant(const Material& style, bool lit) const;
    [[nodiscard]] const SharedShader& shader_of(const Material& style) const;
    /// Those that the batch does not receive, or lies beyond.
    void drop_idle_shadows(const Batch& batch, Variant& variant) const;
    [[nodiscard]] gfx::DrawCall call_for(const SharedMesh& mesh, gfx::DrawCall call, const Material& style,
                                         const Program& program) const;
    void set_uniforms(const Material& style, float pass_share);
    void draw(const Batch& batch, const Step& step, const Peeling& peeling);

    DeviceCache& cache_;
    Looks& looks_;
    const ViewSettings& settings_;
    Statistics& statistics_;
    const FrameUniforms& uniforms_;
    InputBinder binder_;
    Variant shared_;
    std::span<const Instance> instances_;
    gfx::BufferId instance_buffer_;
    std::optional<gfx::DrawState> forced_state_;
    bool as_light_sees_ = shared_.output == Output::shadow;
    // What the last call has left bound.
    const Material* bound_style_ = nullptr;
    const Program* bound_program_ = nullptr;
};

}  // namespace dio
