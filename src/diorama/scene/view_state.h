#pragma once

#include <deque>

#include "diorama/render/canvas.h"
#include "diorama/render/picture_graph.h"
#include "diorama/scene/figure.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/view.h"

namespace dio {

/// Shared, so that a callback may destroy the view that is drawing.
struct View::State final : FrameFiller {
    enum class Output : std::uint8_t { live, still, data };
    /// What a picture depends on.
    struct Stamp {
        std::uint64_t revision = 0;
        Size size{};
        ViewSettings settings{};
        bool operator==(const Stamp&) const = default;
    };
    struct Framing {
        std::optional<std::uint64_t> revision;
        BoundingSphere sphere;
    };

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    /// Null if the scene is gone.
    [[nodiscard]] std::shared_ptr<SceneData> open_scene() const;
    /// Up to date. Throws if the scene is gone.
    [[nodiscard]] std::shared_ptr<SceneData> updated_scene() const;
    void leave_scene();
    [[nodiscard]] Size view_size() const { return surface ? surface->size() : size; }
    [[nodiscard]] Stamp stamp(const SceneData& data) const;

    /// The pixels of a viewport, in a picture of this size.
    [[nodiscard]] Rect area(const Viewport& viewport, Size whole) const;
    [[nodiscard]] static Ref<Camera> camera_of(const SceneData& data, const Viewport& viewport);
    /// The scene must be up to date.
    [[nodiscard]] Lens lens(const SceneData& data, const Viewport& viewport, Size whole);
    [[nodiscard]] const BoundingSphere& framed_sphere(const SceneData& data);

    DeviceCache& activate();
    /// Draws all viewports into the canvas. Returns false if the scene is gone.
    bool render(Size whole, Output output);
    [[nodiscard]] NodeId find(NodeHandle node) const override;
    void fill(Frame& frame, Selection& selection) override;
    void run_hooks(SceneData& data, Frame& frame);
    void paint_figures(const SceneData& data, Frame& frame, const Selection& selection) const;

    std::weak_ptr<SceneData> scene;
    std::shared_ptr<gfx::Surface> surface;
    std::shared_ptr<gfx::Context> context;
    Size size;
    ViewSettings settings;
    std::vector<Viewport> viewports{Viewport{}};
    Event<> before_draw;
    Event<Frame&> on_frame;
    Event<> after_draw;

    Canvas canvas;
    std::deque<PictureGraph> graphs;  ///< One for each viewport.
    float resolution = 1;             ///< Pixels of the picture that is being drawn to one of the view.
    bool has_drawing_nodes = false;   ///< In the last frame.
    Framing framing;
    Statistics statistics;
    std::optional<Stamp> drawn;
    std::optional<double> drawn_time;  ///< Set if the last picture depended on the time.
    decltype(DeviceCache::shown_dynamic_images) drawn_images;
    bool drawing = false;
    bool holds_live_picture = false;
};

}  // namespace dio
