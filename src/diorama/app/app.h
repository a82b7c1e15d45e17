#pragma once

#include "diorama/app/window.h"
#include "diorama/core/clock.h"

namespace dio {

/// Makes a program draw one picture in place of opening windows.
struct Capture {
    std::filesystem::path file{};  ///< A PNG.
    double seconds = 0;            ///< The scene's time at which to draw.
};

/// A scene, a clock, a window and the loop that joins them. It belongs to the main thread.
class App {
public:
    /// Throws if there is a display and no window can be opened on it.
    explicit App(const WindowOptions& options = {});
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    [[nodiscard]] Scene& scene();
    [[nodiscard]] Clock& clock();
    /// The first window, and its view.
    [[nodiscard]] Window& window();
    [[nodiscard]] View& view() { return window().view(); }
    /// Of the window that the user last used.
    [[nodiscard]] const Input& input() const;
    /// Another window on the same scene. It lives as long as the App.
    Window& add_window(const WindowOptions& options = {});

    /// Runs at each step of the scene.
    AnyAttached on_update(std::function<void(const Tick&)> update) { return scene().on_update(std::move(update)); }
    /// Runs when a key goes down in the first window, even while the clock is paused.
    HandlerId on_key(Key key, std::function<void()> handler);
    /// Runs once in each pass of the loop, whether or not time moves; at least ten times a second.
    [[nodiscard]] Event<>& on_idle();

    /// Loops until the windows are closed or quit() is called, and returns the exit status. It draws
    /// only when something has changed, and sleeps in between. With no display it saves one picture
    /// under a new name in the working directory, and prints that name.
    int run();
    /// One pass of that loop, for a loop of the program's own: handles input, steps the scene as the
    /// clock says, and draws. It does not sleep. Returns false once the App should end.
    bool run_frame();
    /// Steps the scene by hand, with the input that has arrived since the last step.
    void step(double seconds);
    void quit(int status = 0);

    /// Applies to every App that is made afterward.
    static void capture(std::optional<Capture> capture);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace dio
