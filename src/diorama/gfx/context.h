#pragma once

#include <memory>
#include <optional>

#include "diorama/core/properties.h"
#include "diorama/gfx/device.h"

namespace dio::gfx {

enum class Api : std::uint8_t { desktop, embedded };

/// The APIs to try, in order. The environment variable DIORAMA_GL=es leaves only OpenGL ES.
[[nodiscard]] std::span<const Api> apis_to_try();

/// An OpenGL context, with the device on it. It belongs to the thread that made it. A thread's
/// windows share one, its off-screen views another, and they take turns at being current.
class Context : public std::enable_shared_from_this<Context> {
public:
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context();

    /// Makes the context current, if it is not.
    Device& activate();

    /// What the renderer keeps on this context. It is destroyed with it, and must not call the device then.
    std::unique_ptr<Object> cache;

    /// True once the process has begun to exit. The driver may be gone by then, so destructors of
    /// static objects leave their OpenGL objects to the operating system.
    [[nodiscard]] static bool exiting();

protected:
    Context();
    virtual void bind() = 0;
    virtual void unbind() = 0;
    /// Releases whichever context is current on this thread. Window systems refuse to replace each other's.
    static void deactivate_current();
    /// For destructors.
    void deactivate();

private:
    std::optional<Device> device_;
};

/// Where a view's pictures are shown.
class Surface {
public:
    virtual ~Surface() = default;
    [[nodiscard]] virtual std::shared_ptr<Context> context() const = 0;
    /// In pixels.
    [[nodiscard]] virtual Size size() const = 0;
    /// Makes the context current, with this surface as the device's window.
    virtual void activate() = 0;
    virtual void present() = 0;
};

/// This thread's context for drawing with no window, display or GPU. Fails with what is missing.
[[nodiscard]] Result<std::shared_ptr<Context>> offscreen_context();

}  // namespace dio::gfx
