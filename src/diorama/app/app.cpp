#include "diorama/app/app.h"

#include <algorithm>
#include <thread>

#include "diorama/app/sdl_events.h"
#include "diorama/app/sdl_surface.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

std::optional<Capture>& capture_setting() {
    static std::optional<Capture> setting;
    return setting;
}

std::filesystem::path unused_picture_name() {
    std::error_code error;
    std::string name = "diorama.png";
    for (int number = 2; std::filesystem::exists(name, error); ++number) name = fmt::format("diorama-{}.png", number);
    return std::filesystem::absolute(name, error);
}

}  // namespace

/// Shared, so that a callback may destroy the App whose loop is running.
struct App::State {
    std::optional<Capture> capture = capture_setting();
    std::optional<Scene> scene{std::in_place};
    Clock clock;
    std::vector<std::unique_ptr<Window>> windows;
    Window* active = nullptr;
    Event<> on_idle;
    std::optional<int> status;
    bool started = false;
    bool drew = false;  ///< In the last pass of the loop.

    [[nodiscard]] bool running() const {
        return !status && std::ranges::any_of(windows, [](const auto& window) { return window->is_open(); });
    }

    void end_input() {
        for (const auto& window : windows) window->input_.end_update();
    }

    void step(double seconds) {
        if (!scene) return;
        scene->step(seconds, active->input_);
        end_input();
    }

    /// Returns whether it was input.
    bool dispatch(const SDL_Event& event) {
        if (event.type == SDL_QUIT) status = status.value_or(0);
        const auto found = std::ranges::find_if(windows, [id = window_id_of(event)](const auto& window) {
            return window->surface_ && SDL_GetWindowID(window->surface_->window()) == id;
        });
        if (found == windows.end()) return false;
        Window& window = **found;
        if (event.type == SDL_WINDOWEVENT) {
            if (event.window.event == SDL_WINDOWEVENT_CLOSE) window.close();
            if (event.window.event == SDL_WINDOWEVENT_EXPOSED) window.exposed_ = true;
            if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) window.send(ResizeEvent{window.view_.size()});
        }
        const std::optional<InputEvent> input = to_input_event(event, window.surface_->pixel_density());
        if (!input) return false;
        if (event.type != SDL_WINDOWEVENT) active = &window;
        window.send(*input);
        return true;
    }

    bool run_frame() {
        // The time that the program took to build its scene is not part of the first step.
        if (!std::exchange(started, true)) clock.reset(clock.time());
        bool busy = false;
        for (SDL_Event event; windows.front()->on_screen() && !status && SDL_PollEvent(&event) != 0;) {
            const std::unique_ptr<char, decltype(&SDL_free)> dropped(
                event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT ? event.drop.file : nullptr, SDL_free);
            busy |= dispatch(event);
        }
        on_idle();
        const ClockMode mode = clock.options().mode;
        if (running() && (mode == ClockMode::continuous || (mode == ClockMode::when_idle && !busy))) {
            clock.poll([&](double seconds) { step(seconds); });
        }
        if (clock.paused()) end_input();
        drew = false;
        // By index, since a callback may add a window.
        for (std::size_t at = 0; at < windows.size() && running(); ++at) {
            Window& window = *windows[at];
            const bool needed = window.needs_drawing();
            if (needed) window.view_.draw();
            window.count_frames(needed ? 1 : 0);
            drew |= needed;
        }
        return running();
    }

    /// Sleeps until the next frame is due, or until the user does something if nothing else will happen.
    void rest(double frame_start) {
        constexpr double longest = 0.1;
        const Window& first = *windows.front();
        const int rate = first.video_mode().refresh_rate;
        // With vsync the driver should have waited, but software drivers and hidden windows do not.
        const double period = first.options_.vsync || !drew ? 0.97 / (rate > 0 ? rate : 60) : 0;
        const double left = std::max(frame_start + period - real_time(), clock.options().sleep);
        if (left > 0) std::this_thread::sleep_for(std::chrono::duration<double>(left));

        const double speed = clock.options().mode == ClockMode::manual ? 0 : clock.options().multiplier;
        const double quiet =
            speed == 0 ? infinity : std::max(clock.seconds_until_due(), scene->seconds_at_rest() / speed - left);
        if (!drew && quiet >= 0.001) SDL_WaitEventTimeout(nullptr, static_cast<int>(std::min(quiet, longest) * 1000));
    }

    int save_picture() {
        const Capture wish = capture.value_or(Capture{unused_picture_name()});
        on_idle();
        if (scene && !clock.paused()) scene->advance(wish.seconds * clock.options().multiplier);
        if (!scene) return 0;
        if (const Result<> saved = windows.front()->view_.save(wish.file); !saved) {
            log(LogLevel::error, saved.error().message);
            return 1;
        }
        if (!capture) fmt::print("There is no display, so the picture is saved as {}\n", wish.file.string());
        return status.value_or(0);
    }
};

App::App(const WindowOptions& options) : state_(std::make_shared<State>()) { state_->active = &add_window(options); }

App::~App() {
    quit();
    state_->on_idle.clear();
    for (const auto& window : state_->windows) window->on_input_.clear();
    state_->scene.reset();
}

Scene& App::scene() { return *state_->scene; }
Clock& App::clock() { return state_->clock; }
Window& App::window() { return *state_->windows.front(); }
const Input& App::input() const { return state_->active->input(); }
Event<>& App::on_idle() { return state_->on_idle; }

Window& App::add_window(const WindowOptions& options) {
    at_place([] { return "Window.size"; }, [&] { check_image_size(options.size); });
    const bool on_screen = !state_->capture && (state_->windows.empty() || window().on_screen());
    return *state_->windows.emplace_back(new Window(scene(), options, on_screen ? SdlSurface::open(options) : nullptr));
}

HandlerId App::on_key(Key key, std::function<void()> handler) {
    return window().on_input().add([key, handler = std::move(handler)](const InputEvent& event) {
        const auto* stroke = std::get_if<KeyEvent>(&event);
        if (stroke != nullptr && stroke->key == key && stroke->pressed && !stroke->repeated) handler();
    });
}

int App::run() {
    const std::shared_ptr<State> state = state_;
    if (!window().on_screen()) return state->save_picture();
    for (double start = real_time(); state->run_frame(); start = real_time()) state->rest(start);
    return state->status.value_or(0);
}

bool App::run_frame() { return std::shared_ptr(state_)->run_frame(); }

void App::step(double seconds) { std::shared_ptr(state_)->step(seconds); }

void App::quit(int status) { state_->status = state_->status.value_or(status); }

void App::capture(std::optional<Capture> capture) { capture_setting() = std::move(capture); }

}  // namespace dio
