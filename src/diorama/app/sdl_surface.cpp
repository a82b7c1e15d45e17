#include "diorama/app/sdl_surface.h"

#include "diorama/core/fail.h"

namespace dio {

/// SDL's video system, and the OpenGL context that is made with the first window.
class SdlContext final : public gfx::Context {
public:
    SdlContext() = default;
    ~SdlContext() override {
        if (exiting()) return;
        deactivate();
        SDL_GL_DeleteContext(context_);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }

    /// Null if there is no display.
    static std::shared_ptr<SdlContext> shared() {
        static std::weak_ptr<SdlContext> known;
        if (auto context = known.lock()) return context;
#ifdef __linux__
        // Left to itself, SDL would take over a server's console.
        const auto is_set = [](const char* name) { return SDL_getenv(name) != nullptr && *SDL_getenv(name) != 0; };
        if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) return nullptr;
#endif
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_DEFAULT);
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
        SDL_SetHintWithPriority(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1", SDL_HINT_DEFAULT);
        if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return nullptr;
        // With no display, SDL falls back on drivers that show nothing.
        if (const std::string_view driver = SDL_GetCurrentVideoDriver();
            driver == "offscreen" || driver == "dummy" || driver == "evdev") {
            SDL_QuitSubSystem(SDL_INIT_VIDEO);
            return nullptr;
        }
        auto context = std::make_shared<SdlContext>();
        known = context;
        return context;
    }

    SDL_Window* make_window(const WindowOptions& options) {
        deactivate_current();
        if (context_ != nullptr) return create_window(options);
        for (const gfx::Api api : gfx::apis_to_try()) {
            const bool desktop = api == gfx::Api::desktop;
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                                desktop ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, desktop ? 3 : 0);
            for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
                SDL_GL_SetAttribute(channel, 8);
            SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
            SDL_Window* window = create_window(options);
            if (window == nullptr) continue;
            context_ = SDL_GL_CreateContext(window);
            if (context_ != nullptr) return window;
            SDL_DestroyWindow(window);
        }
        return nullptr;
    }

    void use(SDL_Window* window) {
        if (window != window_) deactivate();
        window_ = window;
        activate();
    }
    void forget(SDL_Window* window) {
        if (window != window_) return;
        deactivate();
        window_ = nullptr;
    }

private:
    static SDL_Window* create_window(const WindowOptions& options) {
        const glm::ivec2 position = options.position.value_or(glm::ivec2(SDL_WINDOWPOS_CENTERED));
        Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI;
        if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
        if (options.fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
        return SDL_CreateWindow(options.title.c_str(), position.x, position.y, options.size.width, options.size.height,
                                flags);
    }

    void bind() override {
        if (SDL_GL_MakeCurrent(window_, context_) != 0) fail("cannot draw in the window: {}", SDL_GetError());
    }
    void unbind() override { SDL_GL_MakeCurrent(window_, nullptr); }

    SDL_GLContext context_ = nullptr;
    SDL_Window* window_ = nullptr;
};

std::shared_ptr<SdlSurface> SdlSurface::open(const WindowOptions& options) {
    std::shared_ptr<SdlContext> context = SdlContext::shared();
    return context ? std::make_shared<SdlSurface>(std::move(context), options) : nullptr;
}

SdlSurface::SdlSurface(std::shared_ptr<SdlContext> context, const WindowOptions& options)
    : context_(std::move(context)), window_(context_->make_window(options)), vsync_(options.vsync) {
    if (window_ == nullptr) fail("cannot open a window with OpenGL 3.3 or OpenGL ES 3.0: {}", SDL_GetError());
    context_->use(window_);
}

SdlSurface::~SdlSurface() {
    if (gfx::Context::exiting()) {
        SDL_SetWindowFullscreen(window_, 0);
        return;
    }
    context_->forget(window_);
    SDL_DestroyWindow(window_);
}

std::shared_ptr<gfx::Context> SdlSurface::context() const { return context_; }

Size SdlSurface::size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

float SdlSurface::pixel_density() const {
    int width = 0;
    SDL_GetWindowSize(window_, &width, nullptr);
    return static_cast<float>(size().width) / static_cast<float>(std::max(width, 1));
}

void SdlSurface::activate() { context_->use(window_); }

void SdlSurface::present() {
    activate();
    if (std::exchange(applied_vsync_, vsync_) != vsync_) SDL_GL_SetSwapInterval(vsync_ ? 1 : 0);
    SDL_GL_SwapWindow(window_);
}

}  // namespace dio
