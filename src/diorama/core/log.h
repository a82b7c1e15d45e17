#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "diorama/core/result.h"

namespace dio {

enum class LogLevel : std::uint8_t { debug, info, warning, error };

struct LogMessage {
    LogLevel level;
    std::chrono::system_clock::time_point time;
    std::string_view text;
};

struct LogOptions {
    LogLevel level = LogLevel::info;  ///< Less severe messages are dropped.
    bool console = true;              ///< Write to standard error.
    std::filesystem::path file{};     ///< Append to this file too.
    /// Called on the thread that logs, one message at a time. It must not log.
    std::function<void(const LogMessage&)> callback{};
};

/// Replaces the log's destinations. Fails, and changes nothing, if the file cannot be opened.
Result<> configure_log(const LogOptions& options);

/// Safe on any thread.
void log(LogLevel level, std::string_view text);

}  // namespace dio
