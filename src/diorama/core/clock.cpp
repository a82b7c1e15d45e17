#include "diorama/core/clock.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <thread>

#include "diorama/core/fail.h"

namespace dio {

double real_time() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Clock::Clock(ClockOptions options) {
    set_options(std::move(options));
    reset();
}

void Clock::set_options(ClockOptions options) {
    for (const auto& [name, value] : {std::pair{"multiplier", options.multiplier},
                                      {"fixed_step", options.fixed_step},
                                      {"min_step", options.min_step},
                                      {"max_step", options.max_step},
                                      {"sleep", options.sleep}}) {
        if (!std::isfinite(value) || value < 0) fail("Clock.{}: must be 0 or more, not {}", name, value);
    }
    read_source();
    options_ = std::move(options);
    last_reading_ = now();
}

void Clock::set_multiplier(double multiplier) {
    ClockOptions changed = options_;
    changed.multiplier = multiplier;
    set_options(std::move(changed));
}

void Clock::set_paused(bool paused) {
    read_source();
    paused_ = paused;
}

void Clock::reset(double seconds) {
    last_reading_ = now();
    owed_ = 0;
    time_ = seconds;
}

double Clock::owed_at(double moment) const {
    return paused_ ? owed_ : owed_ + std::max(moment - last_reading_, 0.0) * options_.multiplier;
}

void Clock::read_source() {
    const double moment = now();
    owed_ = owed_at(moment);
    last_reading_ = moment;
}

int Clock::poll(const FunctionRef<void(double)>& step) {
    // Rounding must not hold back a step whose moment has exactly come.
    constexpr double rounding = 1e-9;
    read_source();
    if (owed_ + rounding < options_.min_step) return 0;
    if (options_.max_step > 0) owed_ = std::min(owed_, std::max(options_.max_step, options_.fixed_step));

    const double seconds = options_.fixed_step > 0 ? options_.fixed_step : owed_;
    const double due = seconds > 0 ? std::floor((owed_ + rounding) / seconds) : 0;
    int steps = 0;
    for (; steps < due && !paused_ && (options_.fixed_step > 0 || steps == 0); ++steps) {
        owed_ -= seconds;
        time_ += seconds;
        step(seconds);
    }
    return steps;
}

double Clock::seconds_until_due() const {
    if (paused_ || options_.multiplier == 0) return std::numeric_limits<double>::infinity();
    return std::max(std::max(options_.fixed_step, options_.min_step) - owed_at(now()), 0.0) / options_.multiplier;
}

void Clock::wait() const {
    constexpr double longest = 0.1;
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::max(std::min(seconds_until_due(), longest), options_.sleep)));
}

}  // namespace dio
