#pragma once

#include <cstdint>
#include <functional>

#include "diorama/core/function_ref.h"

namespace dio {

/// Seconds on the system's steady clock, from an arbitrary start.
[[nodiscard]] double real_time();

class Stopwatch {
public:
    /// Real seconds since the last lap, or since construction.
    double lap() {
        const double before = last_;
        last_ = real_time();
        return last_ - before;
    }

private:
    double last_ = real_time();
};

/// When an App's loop polls its clock.
enum class ClockMode : std::uint8_t {
    continuous,  ///< Every frame.
    when_idle,   ///< In frames that had no input to handle.
    manual,      ///< Never; the program calls App::step().
};

/// All steps are in seconds, and 0 turns one off.
struct ClockOptions {
    double multiplier = 1;  ///< Clock seconds for each second of the source; not negative.
    double fixed_step = 0;  ///< Every step has exactly this length; the rest waits for the next poll.
    double min_step = 0;    ///< A poll does nothing until this much time has passed.
    double max_step = 0;    ///< One poll covers no more than this; the excess is dropped.
    double sleep = 0;       ///< Real seconds that wait() rests at least.
    ClockMode mode = ClockMode::continuous;
    std::function<double()> source{};  ///< An external time in seconds. Empty: real_time().
};

/// Turns a source of time into steps: time = (now - origin) * multiplier, less pauses and dropped time.
class Clock {
public:
    /// Throws if an option is negative or not finite.
    explicit Clock(ClockOptions options = {});

    [[nodiscard]] const ClockOptions& options() const { return options_; }
    /// Time goes on from where it is, without a jump.
    void set_options(ClockOptions options);
    void set_multiplier(double multiplier);

    [[nodiscard]] bool paused() const { return paused_; }
    void set_paused(bool paused);
    /// Makes this moment the origin, at which the time is `seconds`.
    void reset(double seconds = 0);
    /// The sum of the steps so far.
    [[nodiscard]] double time() const { return time_; }

    /// Calls `step(seconds)` for each step that is due, and returns how many there were.
    int poll(const FunctionRef<void(double)>& step);
    /// Seconds of the source until poll() has a step; infinite while time stands still.
    [[nodiscard]] double seconds_until_due() const;
    /// Sleeps until a step is due, for a tenth of a second at most unless `sleep` asks for more.
    void wait() const;

private:
    [[nodiscard]] double now() const { return options_.source ? options_.source() : real_time(); }
    [[nodiscard]] double owed_at(double moment) const;
    void read_source();

    ClockOptions options_;
    bool paused_ = false;
    double last_reading_ = 0;
    double owed_ = 0;  ///< Clock seconds that have passed and are not yet stepped.
    double time_ = 0;
};

}  // namespace dio
