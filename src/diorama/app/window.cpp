#include "diorama/app/window.h"

#include <algorithm>

#include "diorama/app/sdl_surface.h"
#include "diorama/core/clock.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

VideoMode to_video_mode(const SDL_DisplayMode& mode) {
    return {{mode.w, mode.h}, static_cast<int>(SDL_BITSPERPIXEL(mode.format)), mode.refresh_rate};
}

std::vector<SDL_DisplayMode> display_modes(SDL_Window* window) {
    const int display = SDL_GetWindowDisplayIndex(window);
    std::vector<SDL_DisplayMode> modes(static_cast<std::size_t>(std::max(SDL_GetNumDisplayModes(display), 0)));
    for (std::size_t at = 0; at < modes.size(); ++at) SDL_GetDisplayMode(display, static_cast<int>(at), &modes[at]);
    return modes;
}

}  // namespace

Window::Window(Scene& scene, WindowOptions options, std::shared_ptr<SdlSurface> surface)
    : options_(std::move(options)), surface_(std::move(surface)), view_(scene, surface_) {
    if (!surface_) view_.resize(options_.size);
    input_.handle(ResizeEvent{view_.size()});
}

Window::~Window() = default;

void Window::send(const InputEvent& event) {
    input_.handle(event);
    on_input_(event);
}

void Window::close() {
    open_ = false;
    if (!surface_) return;
    set_fullscreen(false);
    SDL_HideWindow(surface_->window());
}

void Window::set_title(std::string title) {
    options_.title = std::move(title);
    update_title();
}

void Window::show_fps(bool show) {
    options_.show_fps = show;
    update_title();
}

void Window::update_title() {
    if (!surface_) return;
    const bool measured = options_.show_fps && fps_ > 0;
    SDL_SetWindowTitle(surface_->window(),
                       (measured ? fmt::format("{} - {:.0f} FPS", options_.title, fps_) : options_.title).c_str());
}

void Window::set_vsync(bool vsync) {
    options_.vsync = vsync;
    if (surface_) surface_->set_vsync(vsync);
}

void Window::resize(Size size) {
    at_place([] { return "Window.size"; }, [&] { check_image_size(size); });
    if (surface_) {
        SDL_SetWindowSize(surface_->window(), size.width, size.height);
    } else {
        view_.resize(size);
        send(ResizeEvent{size});
    }
}

void Window::capture_cursor(bool capture) {
    if (surface_) SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE);
}

bool Window::fullscreen() const {
    return surface_ && (SDL_GetWindowFlags(surface_->window()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_fullscreen(bool fullscreen) {
    if (surface_ && SDL_SetWindowFullscreen(surface_->window(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        warn("cannot switch full screen {}: {}", fullscreen ? "on" : "off", SDL_GetError());
    }
}

Result<> Window::set_video_mode(const VideoMode& mode) {
    const std::string name =
        fmt::format("the video mode {}x{}, {} bits", mode.size.width, mode.size.height, mode.color_bits);
    if (!surface_) return failure(fmt::format("cannot switch to {}: there is no display", name));
    for (const SDL_DisplayMode& offered : display_modes(surface_->window())) {
        if (to_video_mode(offered) !=
            VideoMode{mode.size, mode.color_bits, mode.refresh_rate == 0 ? offered.refresh_rate : mode.refresh_rate})
            continue;
        if (SDL_SetWindowDisplayMode(surface_->window(), &offered) == 0 &&
            SDL_SetWindowFullscreen(surface_->window(), SDL_WINDOW_FULLSCREEN) == 0)
            return {};
        return failure(fmt::format("cannot switch to {}: {}", name, SDL_GetError()));
    }
    return failure(fmt::format("the screen does not offer {}", name));
}

std::vector<VideoMode> Window::video_modes() const {
    std::vector<VideoMode> modes;
    if (surface_) std::ranges::transform(display_modes(surface_->window()), std::back_inserter(modes), to_video_mode);
    if (std::ranges::count(modes, video_mode()) == 0) modes.push_back(video_mode());
    return modes;
}

VideoMode Window::video_mode() const {
    SDL_DisplayMode mode;
    if (!surface_ || SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(surface_->window()), &mode) != 0)
        return {view_.size()};
    return to_video_mode(mode);
}

double Window::mean_fps() const {
    return frames_ < 2 ? 0 : static_cast<double>(frames_ - 1) / (real_time() - first_frame_time_);
}

void Window::count_frames(int drawn) {
    const double now = real_time();
    if (frames_ == 0) {
        first_frame_time_ = period_start_ = now;
    } else {
        frames_in_period_ += drawn;
    }
    frames_ += drawn;
    if (now - period_start_ < 0.5) return;
    const double fps =
        static_cast<double>(std::exchange(frames_in_period_, 0)) / (now - std::exchange(period_start_, now));
    if (std::exchange(fps_, fps) != fps && options_.show_fps) update_title();
}

bool Window::needs_drawing() {
    const bool minimized = surface_ && (SDL_GetWindowFlags(surface_->window()) & SDL_WINDOW_MINIMIZED) != 0;
    return open_ && !minimized && (std::exchange(exposed_, false) || view_.out_of_date());
}

}  // namespace dio
