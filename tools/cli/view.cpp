#include <fmt/core.h>

#include "clip_panel.h"
#include "progress.h"
#include "setup.h"

namespace cli {
namespace {

enum class Navigation : std::uint8_t { orbit, fly, walk };
constexpr auto enum_names(Navigation /*tag*/) { return std::to_array<std::string_view>({"orbit", "fly", "walk"}); }

class Viewer {
public:
    Viewer(LoadOptions load, LookOptions look) : load_(std::move(load)), look_(std::move(look)) {}

    void run() {
        // Loading comes first, so that a bad file opens no window. The engine's caches then serve the second load.
        auto trial = std::make_unique<dio::Scene>();
        load_scene(*trial, {.files = load_.files, .mounts = {}, .clip = load_.clip});
        app_ = std::make_unique<dio::App>(dio::WindowOptions{.size = look_.size});
        if (!app_->window().on_screen()) throw dio::Error("there is no display; `diorama render` draws without one");
        set_look(app_->view(), look_);
        // A shader that is being worked on must not close the window.
        app_->view().settings().shader_failure = dio::ShaderFailure::disable;
        panel_.emplace(*app_);
        fill_scene();
        trial.reset();
        place_camera();

        app_->on_key(dio::Key::escape, [&] { app_->quit(); });
        app_->on_key(dio::Key::f11, [&] { app_->window().set_fullscreen(!app_->window().fullscreen()); });
        app_->on_key(dio::Key::space, [&] { statistics_ = !statistics_; });
        app_->on_key(dio::Key::f, [&] { frame_all(); });
        app_->on_key(dio::Key::tab,
                     [&] { navigate(static_cast<Navigation>((static_cast<int>(navigation_) + 1) % 3)); });
        app_->window().on_input().add([&](const dio::InputEvent& event) {
            if (const auto* drop = std::get_if<dio::DropEvent>(&event)) open(drop->file);
            // The drag that scrubs must not turn the camera.
            if (!panel_->handle(event) || std::exchange(passes_without_mouse_, 2) > 0) return;
            remember_pivot();
            steer();
        });
        app_->on_idle().add([&] { poll(); });
        app_->run();
    }

private:
    void fill_scene() {
        app_->scene().clear();
        load_scene(app_->scene(), load_);
        watcher_.emplace(app_->scene());
        survey();
    }

    void survey() {
        all_ = sphere_around(app_->scene());
        panel_->attach();
    }

    /// A failure is reported, and leaves what is shown.
    bool replace_files(const std::vector<std::filesystem::path>& files) {
        const dio::Result<> done = dio::attempt([&] {
            dio::Scene trial;
            load_scene(trial, {.files = files, .mounts = {}});
            load_.files = files;
            load_.clip.clear();
            fill_scene();
        });
        if (!done) report("diorama: " + done.error().message);
        return done.has_value();
    }

    void open(const std::filesystem::path& file) {
        if (dio::extension_of(file) == ".hdr" || dio::extension_of(file) == ".exr") {
            look_.environment = file;
            if (const auto done = dio::attempt([&] { set_look(app_->view(), look_); }); !done)
                report("diorama: " + done.error().message);
        } else if (replace_files({file})) {
            look_.eye = look_.target = std::nullopt;
            place_camera();
        }
    }

    void remember_pivot() {
        if (const auto orbit = camera_.attached<dio::Orbit>()) pivot_ = orbit->center;
    }

    void reload() {
        const dio::Camera properties = camera_.get();
        const dio::Transform place = dio::decompose(camera_.world_transform());
        remember_pivot();
        const bool steered = camera_.local_matrix() != first_place_ || properties.zoom != first_zoom_;
        if (watcher_->poll() == 0) return;
        survey();
        if (camera_ && steered) return;
        if (camera_ == added_camera_ && camera_) camera_.remove();
        if (!steered) {
            place_camera();
            return;
        }
        camera_ = added_camera_ = app_->scene().add(
            properties, {.position = place.position, .rotation = dio::angles_from_rotation(place.rotation)});
        app_->view().set_camera(camera_);
        steer();
    }

    void place_camera() {
        const ChosenCamera chosen = set_camera(app_->scene(), app_->view(), look_);
        camera_ = chosen.camera;
        if (chosen.added) added_camera_ = camera_;
        // The mouse steers from here on, and a target would pin the camera's aim.
        if (const dio::Node target = camera_.get().target) {
            camera_.point_at(target, camera_.get().up);
            camera_.set(&dio::Camera::target, {});
            camera_.attached<dio::Orbit>().detach();
            camera_.attach<dio::Orbit>({.center = target.world_position()});
        }
        first_place_ = camera_.local_matrix();
        first_zoom_ = camera_.get().zoom;
        navigate(navigation_);
    }

    void frame_all() {
        const dio::Vec3 ahead = dio::make_lens(camera_.get(), camera_.world_transform(), {}).forward();
        const dio::DVec3 place = dio::framing_position(camera_.get(), all_, ahead, app_->view().size());
        if (const auto orbit = camera_.attached<dio::Orbit>()) orbit->center = all_.center;
        camera_.attach<dio::Flight>({.destination = place, .look_at = all_.center, .seconds = 0.4F});
    }

    void navigate(Navigation navigation) {
        navigation_ = navigation;
        // The new pivot lies straight ahead, so that the first drag makes no jump.
        const dio::Lens lens = dio::make_lens(camera_.get(), camera_.world_transform(), {});
        const auto orbit = camera_.attached<dio::Orbit>();
        pivot_ = orbit ? orbit->center
                       : lens.eye + dio::DVec3(lens.forward()) * std::max(lens.project(all_.center).z, all_.radius / 4);
        steer();
    }

    void steer() {
        camera_.attached<dio::Orbit>().detach();
        camera_.attached<dio::Fly>().detach();
        if (passes_without_mouse_ > 0) return;
        if (navigation_ == Navigation::orbit) {
            camera_.attach<dio::Orbit>({.center = pivot_});
        } else {
            camera_.attach<dio::Fly>({.speed = static_cast<float>(std::min(all_.radius / 2, 1e30)),
                                      .walk = navigation_ == Navigation::walk});
        }
    }

    void poll() {
        panel_->refresh();
        if (passes_without_mouse_ > 0 && !panel_->is_scrubbing()) {
            --passes_without_mouse_;
            steer();
        }
        if (dio::real_time() < next_poll_) return;
        next_poll_ = dio::real_time() + 0.25;
        reload();
        std::string title =
            fmt::format("{} - {}", load_.files.empty() ? "Drop a file here" : load_.files.front().filename().string(),
                        enum_names(navigation_).at(static_cast<std::size_t>(navigation_)));
        if (!panel_->clip().empty()) title += " - " + panel_->clip();
        if (statistics_) {
            const dio::Statistics& last = app_->view().statistics();
            title += fmt::format(" - {:.0f} FPS, {} of {} nodes, {} triangles, {} calls, {} MB", app_->window().fps(),
                                 last.visible_nodes, last.nodes, last.triangles, last.draw_calls,
                                 (last.scene_bytes + last.device_bytes) >> 20U);
        }
        app_->window().set_title(title);
    }

    LoadOptions load_;
    LookOptions look_;
    std::unique_ptr<dio::App> app_;
    dio::Ref<dio::Camera> camera_;
    dio::Ref<dio::Camera> added_camera_;  ///< The last that came from no file.
    dio::DMat4 first_place_{0};  ///< A camera that has left these keeps its view when the files are loaded again.
    float first_zoom_ = 0;
    dio::BoundingSphere all_;
    dio::DVec3 pivot_{0};
    std::optional<dio::FileWatcher> watcher_;
    std::optional<ClipPanel> panel_;
    int passes_without_mouse_ = 0;  ///< A step must use up the drag before the camera steers again.
    Navigation navigation_ = Navigation::orbit;
    double next_poll_ = 0;
    bool statistics_ = true;
};

}  // namespace

void view(const LoadOptions& load, const LookOptions& look) {
    mount_all(load);
    Viewer(load, look).run();
}

}  // namespace cli
