#include "diorama/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <mutex>

namespace dio {
namespace {

struct Log {
    std::mutex mutex;
    LogOptions options;
    spdlog::logger logger{"diorama"};
};

spdlog::logger make_logger(const LogOptions& options) {
    spdlog::logger logger("diorama");
    if (options.console) logger.sinks().push_back(std::make_shared<spdlog::sinks::stderr_sink_st>());
    if (!options.file.empty()) {
        logger.sinks().push_back(std::make_shared<spdlog::sinks::basic_file_sink_st>(options.file.string()));
    }
    logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
    logger.set_level(spdlog::level::debug);
    logger.flush_on(spdlog::level::debug);
    return logger;
}

// Never destroyed, so that the destructors of static objects may log.
Log& the_log() {
    static Log& state = *new Log{.mutex = {}, .options = {}, .logger = make_logger({})};
    return state;
}

}  // namespace

Result<> configure_log(const LogOptions& options) {
    Log& state = the_log();
    const std::scoped_lock lock(state.mutex);
    try {
        state.logger = make_logger(options);
    } catch (const spdlog::spdlog_ex& error) {
        return failure(error.what());
    }
    state.options = options;
    return {};
}

void log(LogLevel level, std::string_view text) {
    Log& state = the_log();
    const std::scoped_lock lock(state.mutex);
    if (level < state.options.level) return;
    const auto now = std::chrono::system_clock::now();
    const auto severity = static_cast<spdlog::level::level_enum>(spdlog::level::debug + static_cast<int>(level));
    state.logger.log(now, {}, severity, text);
    if (state.options.callback) state.options.callback({level, now, text});
}

}  // namespace dio
