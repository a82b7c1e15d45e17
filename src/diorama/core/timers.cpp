#include "diorama/core/timers.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "diorama/core/fail.h"
#include "diorama/core/scoped_value.h"

namespace dio {
namespace {

/// Keeps a sum of steps from falling just short of a moment.
constexpr double rounding = 1e-9;

}  // namespace

TimerId Timers::after(double delay, std::function<void()> handler) {
    return add(Kind::once, delay, 0, [handler = std::move(handler)](double) { handler(); });
}

TimerId Timers::every(double period, std::function<void()> handler) {
    if (!(period >= resolution)) fail("Timers.every: the period must be at least {} s, not {}", resolution, period);
    return add(Kind::periodic, period, period, [handler = std::move(handler)](double) { handler(); });
}

TimerId Timers::during(double delay, double duration, std::function<void(double)> handler) {
    return add(Kind::ranged, delay, duration, std::move(handler));
}

TimerId Timers::add(Kind kind, double delay, double span, std::function<void(double)> handler) {
    for (const double seconds : {delay, span}) {
        if (!std::isfinite(seconds) || seconds < 0) fail("Timers: a time must be 0 or more, not {}", seconds);
    }
    // A handler that sets itself again with no delay must not keep one advance going forever.
    const double start = time_ + (firing_ ? std::max(delay, resolution) : delay);
    const auto id = TimerId{++last_id_};
    timers_.emplace(id, std::make_shared<Timer>(Timer{kind, start, span, std::move(handler)}));
    queue_.emplace(start, id);
    return id;
}

void Timers::cancel(TimerId id) {
    if (const auto entry = timers_.extract(id)) queue_.erase({entry.mapped()->due(), id});
}

void Timers::clear() {
    queue_.clear();
    const auto doomed = std::exchange(timers_, {});
}

void Timers::fire_due(double end) {
    while (!queue_.empty() && queue_.begin()->first <= end + rounding) {
        auto entry = queue_.extract(queue_.begin());
        const auto [moment, id] = entry.value();
        const std::shared_ptr<Timer> timer = timers_.at(id);
        if (timer->kind == Kind::ranged) {
            running_.push_back(id);
            continue;
        }
        if (timer->kind == Kind::periodic) {
            ++timer->fired;
            entry.value().first = timer->due();
            queue_.insert(std::move(entry));
        } else {
            timers_.erase(id);
        }
        time_ = moment;
        timer->handler(1);
    }
}

void Timers::advance(double seconds) {
    const double end = time_ + seconds;
    {
        const ScopedValue firing(firing_, true);
        fire_due(end);
    }
    time_ = end;
    for (const TimerId id : running_) {
        const auto found = timers_.find(id);
        if (found == timers_.end()) continue;
        const std::shared_ptr<Timer> timer = found->second;
        const bool over = end + rounding >= timer->start + timer->span;
        if (over) timers_.erase(found);
        timer->handler(over ? 1 : std::max(end - timer->start, 0.0) / timer->span);
    }
    std::erase_if(running_, [&](TimerId id) { return !timers_.contains(id); });
}

double Timers::seconds_until_due() const {
    return queue_.empty() ? std::numeric_limits<double>::infinity() : std::max(queue_.begin()->first - time_, 0.0);
}

}  // namespace dio
