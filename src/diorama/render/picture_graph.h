#pragma once

#include "diorama/render/renderer.h"

namespace dio {

/// Whoever knows the scene's nodes and effects.
class FrameFiller {
public:
    /// no_node for a node that is gone.
    [[nodiscard]] virtual NodeId find(NodeHandle node) const = 0;
    /// Lets the nodes and effects add to a frame that has been begun. Only nested frames come this way.
    virtual void fill(Frame& frame, Selection& selection) = 0;

protected:
    FrameFiller() = default;
    FrameFiller(const FrameFiller&) = default;
    FrameFiller& operator=(const FrameFiller&) = default;
    ~FrameFiller() = default;
};

/// Draws one viewport, frame after frame, and before it the pictures and images that it reads. The graph is walked
/// from the viewport down, so a step that nothing reads is never visited.
class PictureGraph {
public:
    struct Session {
        DeviceCache& cache;
        World& world;
        FrameFiller& filler;
        Statistics& statistics;
        const ViewSettings& settings;  ///< The view's.
    };
    /// Gives the target. `as_copy` says that it will only get a finished picture, and needs no samples or depth.
    using Opener = FunctionRef<Destination(bool as_copy)>;

    /// To be begun and filled before each draw().
    [[nodiscard]] Frame& frame() { return top_.frame; }
    [[nodiscard]] Selection& selection() { return top_.scenery.selection; }
    /// `options` are those that the view's settings ask for.
    void draw(const Session& session, const gfx::TargetOptions& options, const Opener& open);

    /// Of the last frame.
    [[nodiscard]] std::array<std::span<const NodeId>, 2> visible() const { return top_.renderer.visible(); }
    /// Each lets go of what it holds there.
    void release(World& world);
    void release(gfx::Device& device);

private:
    /// What one picture keeps from frame to frame.
    struct Painter {
        [[nodiscard]] DrawContext drawing(const Session& session) {
            return {session.cache, session.world, scenery, frame, session.statistics};
        }
        void release(gfx::Device& device);

        Frame frame;
        Scenery scenery;
        Renderer renderer;
        TargetSlot depth;
        std::uint64_t last_used = 0;
    };
    /// A target whose contents are wanted only while one step runs, so that steps at the same depth can share it.
    struct Scratch {
        int depth;
        bool finished;  ///< A step needs two, which may be alike.
        gfx::TargetOptions options;
        TargetSlot slot{};
        std::uint64_t last_used = 0;
    };
    enum class StepKind : std::uint8_t { picture, picture_depth, image, depth };
    /// A step that a frame which is being drawn has offered.
    struct Step {
        Painter* owner;
        StepKind kind;
        std::size_t index;
        bool begun = false;
    };

    [[nodiscard]] gfx::TargetId scratch(gfx::Device& device, const gfx::TargetOptions& options, bool finished);
    void offer_steps(Painter& painter);
    [[nodiscard]] static bool fills(const Step& step, const SharedImage& image);
    void need(const Session& session, const SharedImage& image);
    void need(const Session& session, const Uniforms& uniforms);
    void run(const Session& session, std::size_t step);
    void run_image_pass(const Session& session, Painter& owner, const ImagePass& pass);
    static void run_depth(const Session& session, Painter& painter, const SharedImage& image, Size size);
    void run_picture(const Session& session, const Painter& owner, const Picture& picture, bool depth_only);
    /// Returns how many of the frame's sections are the scene's own.
    static std::size_t begin_nested(const Session& session, const Painter& owner, Painter& painter,
                                    const Picture& picture, const Lens& lens);
    struct Job;
    /// Returns where the scene itself was drawn.
    Destination paint(const Session& session, Painter& painter, const Job& job);
    void finish(const Session& session, Painter& painter, const Destination& scene, const Destination& destination);

    Painter top_;
    std::unordered_map<std::uint64_t, Painter> nested_;  ///< By the serial of an image that each draws.
    std::vector<Scratch> scratches_;
    std::vector<Step> steps_;
    std::uint64_t frames_ = 0;
    int running_ = 0;
};

}  // namespace dio
