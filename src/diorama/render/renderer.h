#pragma once

#include "diorama/render/lighting.h"
#include "diorama/render/picture_copies.h"
#include "diorama/render/shadows.h"

namespace dio {

/// What a prepared frame needs before it is drawn, or of its target.
struct Needs {
    std::vector<SharedImage> images;  ///< Drawn ones.
    bool behind = false;              ///< A target that can be copied.
    bool light = false;               ///< With the linear light as its second output.
};

/// Draws the frames of one picture. Each call for a frame takes the same DrawContext, whose world must be up to date.
class Renderer {
public:
    /// Finds and orders what is in view, but for what lies wholly beyond `clip`.
    const Needs& prepare(const DrawContext& drawing, const std::optional<PlaneEquation>& clip);
    /// Meters to the opaque surfaces, as Frame::depth_image() has them but from the bottom up.
    void draw_depth(const DrawContext& drawing, const Destination& destination);
    /// The frame's first `sections` cut the casters too.
    void draw_shadows(const DrawContext& drawing, std::size_t sections);
    /// All but post effects and overlays.
    void draw(const DrawContext& drawing, const Destination& destination);
    /// For the next call of draw_screen().
    [[nodiscard]] PictureCopies& copies() { return copies_; }
    /// Runs a post effect or an image pass. Returns false if its shader is disabled.
    bool draw_screen(const DrawContext& drawing, ProgramKind kind, const ShaderCall& call,
                     const Destination& destination);
    void draw_overlays(const DrawContext& drawing, const Destination& destination);

    /// Of the last frame.
    [[nodiscard]] std::array<std::span<const NodeId>, 2> visible() const { return list_.visible(); }
    void release(gfx::Device& device);

private:
    struct Round;

    void find_needs(const DrawContext& drawing);
    void describe_frame(const DrawContext& drawing, const Destination& destination);
    [[nodiscard]] Variant light_scene(const DrawContext& drawing, const Destination& destination);
    void bind_frame(const DrawContext& drawing, const Destination& destination);
    void bind_lighting(const DrawContext& drawing);
    void set_slice(const DrawContext& drawing, const DepthSlice& slice);
    void clear(const DrawContext& drawing, const Destination& destination) const;
    void draw_backdrop(const Round& round, bool behind_all);
    void draw_slice(Round& round, const DepthSlice& slice);
    void run_passes(const Round& round, Stage stage);

    DrawList list_;
    Needs needs_;
    Shadows shadows_;
    Lighting lighting_;
    PictureCopies copies_;
    SteadyWords steady_words_;
    FrameUniforms uniforms_{};
    Variant lit_{};
};

}  // namespace dio
