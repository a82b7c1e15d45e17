#pragma once

#include "diorama/core/event.h"
#include "diorama/render/settings.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/scene.h"

namespace dio {

class DeviceCache;

namespace gfx {
class Surface;
}

/// A camera's picture in a part of a view. The four numbers are shares of the view, from its top left.
struct Viewport {
    Ref<Camera> camera{};  ///< None for the view's default; see View::camera().
    float x = 0;
    float y = 0;
    float width = 1;
    float height = 1;

    bool operator==(const Viewport&) const = default;
};

/// What each pixel shows, at its center and at full detail. Where it shows nothing, all three are zero.
struct DataImages {
    Raster<float> depth;   ///< Meters along the camera's axis.
    Raster<Vec3> normals;  ///< In world space.
    Raster<Node> nodes;    ///< As Hit::part.
};

/// Draws a scene, off screen or in a window. Any number of views may show one scene. A view that
/// outlives its scene draws nothing. Pixels count from the top left corner.
class View {
public:
    /// Off screen: it needs no display and no GPU.
    explicit View(Scene& scene, Size size = {1280, 720});
    View(Scene& scene, std::shared_ptr<gfx::Surface> surface);
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View();

    /// They are checked at each draw.
    [[nodiscard]] ViewSettings& settings();
    [[nodiscard]] Size size() const;
    /// Off screen only.
    void resize(Size size);
    /// Shows another scene, through its default camera.
    void set_scene(Scene& scene);

    /// Of the first viewport: the one that was set, or else the scene's first visible camera that is
    /// no part of a model. With none, the view frames the scene anew whenever nodes come or go.
    [[nodiscard]] Ref<Camera> camera() const;
    void set_camera(Ref<Camera> camera);
    /// Adds a camera that frames the scene and that the mouse orbits, and shows it.
    Ref<Camera> add_orbit_camera();
    /// Split screens and pictures in pictures. Later viewports draw over earlier ones.
    [[nodiscard]] const std::vector<Viewport>& viewports() const;
    void set_viewports(std::vector<Viewport> viewports);

    /// Draws a frame, and shows it if there is a window. Throws if there is no driver to draw with.
    void draw();
    /// Shows the frame that was drawn with `swap` off.
    void present();
    /// Waits until the driver has finished drawing.
    void finish();
    /// Whether draw() could give another picture than last time.
    [[nodiscard]] bool out_of_date() const;
    /// Of the last frame.
    [[nodiscard]] const Statistics& statistics() const;
    /// The nodes whose bounds reached into the first viewport of the last frame.
    [[nodiscard]] std::vector<Node> visible_nodes() const;

    /// Draws a picture of any size; that of the view if none is given. The same scene always gives the same one.
    [[nodiscard]] Result<Image> snapshot(Size size = {});
    /// A snapshot, to a PNG file.
    [[nodiscard]] Result<> save(const std::filesystem::path& file, Size size = {});
    /// The picture that draw() has left in an off-screen view. Unlike a snapshot it may build on earlier frames.
    [[nodiscard]] Result<Image> last_picture();
    [[nodiscard]] Result<DataImages> data_images(Size size = {});

    /// The nearest visible, pickable surface at a position in the view. A pixel's center is at +0.5.
    [[nodiscard]] std::optional<Hit> hit(const Vec2& pixel) const;
    /// Its node, or no node.
    [[nodiscard]] Node pick(const Vec2& pixel) const;
    /// These use the topmost viewport at the pixel, or the first if there is none.
    [[nodiscard]] Ray ray(const Vec2& pixel) const;
    [[nodiscard]] DVec3 to_world(const Vec2& pixel, double depth) const;
    /// The pixel in X and Y, and in Z the depth in meters, which is negative behind the camera.
    [[nodiscard]] DVec3 to_screen(const DVec3& point, std::size_t viewport = 0) const;

    /// Makes the view's context current, for work on its device between frames. Throws if there is no driver.
    [[nodiscard]] DeviceCache& device_cache();

    [[nodiscard]] Event<>& before_draw();
    /// For each picture, be it of a viewport, a mirror or a render target: adds geometry, passes and post effects.
    [[nodiscard]] Event<Frame&>& on_frame();
    /// Before the frame is shown.
    [[nodiscard]] Event<>& after_draw();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace dio
