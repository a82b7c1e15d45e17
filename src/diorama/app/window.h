#pragma once

#include "diorama/input/input.h"
#include "diorama/scene/view.h"

namespace dio {

class SdlSurface;

struct VideoMode {
    Size size{};
    int color_bits = 24;
    int refresh_rate = 0;  ///< Hertz; 0 if unknown, or for any.

    bool operator==(const VideoMode&) const = default;
};

struct WindowOptions {
    std::string title = "Diorama";
    Size size{1280, 720};
    std::optional<glm::ivec2> position{};  ///< On the desktop; centered if there is none.
    bool fullscreen = false;               ///< In the desktop's mode.
    bool resizable = true;
    bool vsync = true;      ///< False draws as fast as the machine can.
    bool show_fps = false;  ///< In the title.
};

/// A view on screen, with its keyboard and mouse. An App makes and owns it.
/// Where there is no display, the view is off screen and what needs a screen does nothing.
class Window {
public:
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] View& view() { return view_; }
    [[nodiscard]] const Input& input() const { return input_; }
    [[nodiscard]] Event<const InputEvent&>& on_input() { return on_input_; }
    /// Handles an event as if it came from the user.
    void send(const InputEvent& event);

    [[nodiscard]] bool on_screen() const { return surface_ != nullptr; }
    [[nodiscard]] bool is_open() const { return open_; }
    /// The App's loop ends when all its windows are closed.
    void close();
    void set_title(std::string title);
    void show_fps(bool show);
    void set_vsync(bool vsync);
    void resize(Size size);
    /// Hides the cursor and keeps it in the window, for looking around.
    void capture_cursor(bool capture);

    [[nodiscard]] bool fullscreen() const;
    /// In the desktop's mode.
    void set_fullscreen(bool fullscreen);
    /// In one of video_modes(). The desktop's mode comes back when the window leaves full screen or closes.
    Result<> set_video_mode(const VideoMode& mode);
    /// Of the window's screen, largest first. The current one is always among them.
    [[nodiscard]] std::vector<VideoMode> video_modes() const;
    [[nodiscard]] VideoMode video_mode() const;

    /// Frames drawn in a second: over the last half second, and since the first frame.
    [[nodiscard]] double fps() const { return fps_; }
    [[nodiscard]] double mean_fps() const;

private:
    friend class App;

    Window(Scene& scene, WindowOptions options, std::shared_ptr<SdlSurface> surface);
    /// Whether it was uncovered, or its picture has changed.
    [[nodiscard]] bool needs_drawing();
    void count_frames(int drawn);
    void update_title();

    WindowOptions options_;
    std::shared_ptr<SdlSurface> surface_;
    View view_;
    Input input_;
    Event<const InputEvent&> on_input_;
    bool open_ = true;
    bool exposed_ = true;
    double fps_ = 0;
    double first_frame_time_ = 0;
    double period_start_ = 0;
    std::int64_t frames_ = 0;
    std::int64_t frames_in_period_ = 0;
};

}  // namespace dio
