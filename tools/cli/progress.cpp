#include "progress.h"

#include <diorama/core/clock.h>
#include <diorama/core/log.h>
#include <diorama/core/text.h>
#include <fmt/core.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <set>

namespace cli {
namespace {

std::mutex terminal;
bool line_shown = false;

void erase_line() {
    if (std::exchange(line_shown, false)) fmt::print(stderr, "\r\033[K");
}

}  // namespace

Progress::Progress(std::string_view activity) : told_time_(dio::real_time()) {
    set_activity(activity);
    if (isatty(STDERR_FILENO) != 0) thread_ = std::jthread([this](const std::stop_token& stop) { show_until(stop); });
}

Progress::~Progress() = default;

void Progress::set_activity(std::string_view activity) {
    const std::scoped_lock lock(terminal);
    activity_ = dio::on_one_line(activity);
    share_.clear();
    told_share_ = 0;
}

bool Progress::set_share(double share) {
    const std::scoped_lock lock(terminal);
    share_ = fmt::format(": {:.0f}%", 100 * share);
    if (thread_.joinable() || share < told_share_ + 0.1 || dio::real_time() < told_time_ + 2) return true;
    fmt::print(stderr, "diorama: {}{}\n", activity_, share_);
    told_share_ = share;
    told_time_ = dio::real_time();
    return true;
}

void Progress::show_until(const std::stop_token& stop) {
    const double start = dio::real_time();
    std::condition_variable_any wake;
    std::unique_lock lock(terminal);
    while (!wake.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); })) {
        if (dio::real_time() - start < 0.5) continue;
        // With wrapping off, a long line can still be erased.
        fmt::print(stderr, "\r\033[?7l{:.1f} s  {}{}\033[K\033[?7h", dio::real_time() - start, activity_, share_);
        line_shown = true;
    }
    erase_line();
}

void report(std::string_view line) {
    const std::scoped_lock lock(terminal);
    erase_line();
    fmt::print(stderr, "{}\n", line);
}

void report_log() {
    dio::or_throw(dio::configure_log(
        {.console = false, .callback = [seen = std::set<std::string>()](const dio::LogMessage& message) mutable {
             if (!seen.emplace(message.text).second) return;
             report(fmt::format("diorama: {}{}", message.level >= dio::LogLevel::warning ? "warning: " : "",
                                message.text));
         }}));
}

}  // namespace cli
