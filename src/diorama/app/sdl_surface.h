#pragma once

#include <SDL.h>

#include "diorama/app/window.h"
#include "diorama/gfx/context.h"

namespace dio {

class SdlContext;

/// An SDL window that views can draw into. All the windows of a program share one context.
class SdlSurface final : public gfx::Surface {
public:
    /// Null if there is no display. Throws if there is one and no window can be drawn on it.
    [[nodiscard]] static std::shared_ptr<SdlSurface> open(const WindowOptions& options);

    SdlSurface(std::shared_ptr<SdlContext> context, const WindowOptions& options);
    SdlSurface(const SdlSurface&) = delete;
    SdlSurface& operator=(const SdlSurface&) = delete;
    ~SdlSurface() override;

    [[nodiscard]] SDL_Window* window() const { return window_; }
    void set_vsync(bool vsync) { vsync_ = vsync; }
    /// Pixels for each unit of SDL's window coordinates.
    [[nodiscard]] float pixel_density() const;

    [[nodiscard]] std::shared_ptr<gfx::Context> context() const override;
    [[nodiscard]] Size size() const override;
    void activate() override;
    void present() override;

private:
    std::shared_ptr<SdlContext> context_;
    SDL_Window* window_ = nullptr;
    bool vsync_;
    std::optional<bool> applied_vsync_;
};

}  // namespace dio
