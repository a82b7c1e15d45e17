#pragma once

#include <exception>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace dio {

/// What went wrong, in one line: the file or type, the place or property, and the cause.
/// Bad input returns it inside a Result; misuse of the API throws it.
struct Error : std::exception {
    explicit Error(std::string text) : message(std::move(text)) {}
    [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

    std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// A failed Result of any type.
[[nodiscard]] inline tl::unexpected<Error> failure(std::string message) {
    return tl::make_unexpected(Error(std::move(message)));
}

/// The value of a result, for callers who would rather catch its Error.
template <class T>
T or_throw(Result<T> result) {
    if (!result) throw Error(std::move(result.error().message));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Runs `work`, and returns the Error that it throws.
template <class Work>
auto attempt(const Work& work) -> Result<decltype(work())> {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Error& error) {
        return tl::make_unexpected(error);
    }
}

}  // namespace dio
