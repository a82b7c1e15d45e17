#pragma once

#include <string>
#include <string_view>
#include <thread>

namespace cli {

/// While it lives, and once half a second has passed, a terminal shows what is going on and for how long.
class Progress {
public:
    explicit Progress(std::string_view activity);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void set_activity(std::string_view activity);
    /// Of the activity, from 0 to 1. With no terminal, a line tells it every two seconds or tenth, whichever is slower.
    /// Returns true, as a TraceProgress does to go on.
    bool set_share(double share);

private:
    void show_until(const std::stop_token& stop);

    std::string activity_;
    std::string share_;
    double told_share_ = 0;
    double told_time_;
    std::jthread thread_;
};

/// Writes a line to standard error, clear of any progress line.
void report(std::string_view line);

/// Reports the engine's log from now on, each warning once.
void report_log();

}  // namespace cli
