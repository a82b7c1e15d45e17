#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dio {

/// How a change is spread over its time. `in` starts gently, `out` ends gently, and `in_out` does both.
enum class Ease : std::uint8_t {
    linear,
    step,  ///< Holds the old value, and jumps at the end.
    in,    ///< These three are quadratic.
    out,
    in_out,
    cubic_in,
    cubic_out,
    cubic_in_out,
    sine_in,
    sine_out,
    sine_in_out,
    exponential_in,
    exponential_out,
    exponential_in_out,
    back_in,  ///< Overshoots by a tenth.
    back_out,
    back_in_out,
    elastic_in,  ///< Swings like a spring.
    elastic_out,
    elastic_in_out,
    bounce_in,  ///< Rebounds like a ball.
    bounce_out,
    bounce_in_out,
};
constexpr auto enum_names(Ease /*tag*/) {
    return std::to_array<std::string_view>({"linear",
                                            "step",
                                            "in",
                                            "out",
                                            "in_out",
                                            "cubic_in",
                                            "cubic_out",
                                            "cubic_in_out",
                                            "sine_in",
                                            "sine_out",
                                            "sine_in_out",
                                            "exponential_in",
                                            "exponential_out",
                                            "exponential_in_out",
                                            "back_in",
                                            "back_out",
                                            "back_in_out",
                                            "elastic_in",
                                            "elastic_out",
                                            "elastic_in_out",
                                            "bounce_in",
                                            "bounce_out",
                                            "bounce_in_out"});
}

/// The share of the change that is done after a share of the time: 0 up to 0, and 1 from 1 on.
[[nodiscard]] double ease(Ease curve, double share);

}  // namespace dio
