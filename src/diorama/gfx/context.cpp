#include "diorama/gfx/context.h"

#include <array>
#include <atomic>
#include <cstdlib>

namespace dio::gfx {
namespace {

thread_local Context* current = nullptr;
std::atomic<bool> process_exiting = false;

}  // namespace

std::span<const Api> apis_to_try() {
    static constexpr std::array apis{Api::desktop, Api::embedded};
    const char* wish = std::getenv("DIORAMA_GL");
    return std::span(apis).subspan(wish != nullptr && std::string_view(wish) == "es" ? 1 : 0);
}

Context::Context() = default;

Context::~Context() {
    if (current == this) current = nullptr;
}

Device& Context::activate() {
    if (current != this) {
        deactivate_current();
        bind();
        current = this;
    }
    if (!device_) {
        device_.emplace();
        // Exit handlers run in reverse, so this one runs before those of the driver, which is loaded by now.
        static const int registered = std::atexit([] { process_exiting = true; });
        static_cast<void>(registered);
    }
    return *device_;
}

bool Context::exiting() { return process_exiting; }

void Context::deactivate_current() {
    if (current != nullptr) std::exchange(current, nullptr)->unbind();
}

void Context::deactivate() {
    if (current == this) deactivate_current();
}

}  // namespace dio::gfx
