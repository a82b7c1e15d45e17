#include <epoxy/egl.h>

#include <array>

#include "diorama/core/fail.h"
#include "diorama/gfx/context.h"

namespace dio::gfx {
namespace {

constexpr std::string_view advice = "on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri";

/// Opened once and kept, since closing it unloads the driver.
EGLDisplay open_display() {
    if (!epoxy_has_egl()) fail("cannot draw off screen: libEGL is missing; {}", advice);
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        fail("cannot draw off screen: no EGL driver offers the surfaceless platform; {}", advice);
    }
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        fail("cannot draw off screen: EGL found no OpenGL driver; {}", advice);
    }
    return display;
}

class OffscreenContext final : public Context {
public:
    OffscreenContext() {
        static EGLDisplay shared_display = open_display();
        display_ = shared_display;
        constexpr std::array<EGLint, 7> desktop{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        constexpr std::array<EGLint, 3> embedded{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        for (const Api api : apis_to_try()) {
            api_ = api == Api::desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API;
            eglBindAPI(api_);
            context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                        api == Api::desktop ? desktop.data() : embedded.data());
            if (context_ != EGL_NO_CONTEXT) return;
        }
        fail("cannot draw off screen: the driver has neither OpenGL 3.3 nor OpenGL ES 3.0");
    }

    ~OffscreenContext() override {
        if (exiting()) return;
        deactivate();
        eglDestroyContext(display_, context_);
    }

private:
    void bind() override {
        eglBindAPI(api_);
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
            fail("cannot draw off screen: EGL error {:#x}; a view belongs to the thread that first drew it",
                 eglGetError());
        }
    }
    void unbind() override { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
    EGLenum api_ = EGL_OPENGL_API;
};

}  // namespace

Result<std::shared_ptr<Context>> offscreen_context() {
    // Kept while the thread lives, so that a program that makes a view for each picture compiles its shaders once.
    thread_local std::shared_ptr<Context> shared;
    return attempt([] {
        if (!shared) shared = std::make_shared<OffscreenContext>();
        return shared;
    });
}

}  // namespace dio::gfx
