#pragma once

#include <fmt/core.h>

#include "diorama/core/log.h"
#include "diorama/core/result.h"

// Formatted errors and warnings for the engine's own sources. Public headers stay free of fmt.
namespace dio {

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Error(fmt::format(format, std::forward<Arguments>(arguments)...));
}

template <class... Arguments>
void warn(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    log(LogLevel::warning, fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Runs `work`, and puts what `place()` returns before the message of any Error that it throws.
template <class Place, class Work>
decltype(auto) at_place(const Place& place, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail("{}: {}", place(), error.message);
    }
}

}  // namespace dio
