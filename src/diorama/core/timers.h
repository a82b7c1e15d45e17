#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

namespace dio {

enum class TimerId : std::uint64_t {};

/// Events on a timeline that its owner advances. They fire in order of their moments, and a
/// periodic one is due at exact multiples of its period, however long its handler takes.
/// A handler may add and cancel timers, its own included.
class Timers {
public:
    static constexpr double resolution = 0.001;  ///< The shortest period, in seconds.

    /// Once, `delay` seconds from now.
    TimerId after(double delay, std::function<void()> handler);
    /// Every `period` seconds, first one period from now.
    TimerId every(double period, std::function<void()> handler);
    /// At each advance from `delay` seconds from now, for `duration` seconds. The handler gets its
    /// progress from 0 to 1, and its last call always has exactly 1.
    TimerId during(double delay, double duration, std::function<void(double)> handler);
    /// Does nothing if the timer has ended.
    void cancel(TimerId id);
    void clear();

    void advance(double seconds);
    /// Inside the handler of after() or every(), the moment at which it was due.
    [[nodiscard]] double time() const { return time_; }
    /// Infinite if nothing is pending.
    [[nodiscard]] double seconds_until_due() const;
    /// Whether a during() is under way, and so wants every frame.
    [[nodiscard]] bool running() const { return !running_.empty(); }

private:
    enum class Kind : std::uint8_t { once, periodic, ranged };
    struct Timer {
        Kind kind;
        double start;
        double span;  ///< The period, or the duration.
        std::function<void(double)> handler;
        std::uint64_t fired = 0;

        [[nodiscard]] double due() const { return start + span * static_cast<double>(fired); }
    };

    TimerId add(Kind kind, double delay, double span, std::function<void(double)> handler);
    void fire_due(double end);

    double time_ = 0;
    bool firing_ = false;
    std::uint64_t last_id_ = 0;
    std::map<TimerId, std::shared_ptr<Timer>> timers_;
    std::set<std::pair<double, TimerId>> queue_;
    std::vector<TimerId> running_;
};

}  // namespace dio
