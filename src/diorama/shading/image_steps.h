#pragma once

#include <mutex>

#include "diorama/render/frame.h"
#include "diorama/scene/node.h"

/// Steps that several effects add to a frame's graph.
namespace dio {

inline constexpr Range unit_range{.at_least = 0, .at_most = 1};

/// A shader that is made when it is first used, so that a program pays nothing for the others.
class LazyShader {
public:
    /// The texts must be literals.
    constexpr LazyShader(const char* name, const char* code, const char* prelude = "") noexcept
        : name_(name), code_(code), prelude_(prelude) {}
    operator SharedShader() const;

private:
    const char* name_;
    const char* code_;
    const char* prelude_;
    mutable std::once_flag made_;
    mutable SharedShader shader_;
};

/// A drawn image, with the size that it will have.
struct StepImage {
    SharedImage image;  ///< Null for the finished picture.
    Size size;
};

/// Rounded up.
[[nodiscard]] Size scaled_size(Size size, float scale);
/// None for a node that is gone.
[[nodiscard]] inline NodeHandle live_handle(Node node) { return node ? node.handle() : NodeHandle{}; }
/// A sampler that blends texels, and stops at the edges.
[[nodiscard]] Uniform smooth_input(std::string name, const SharedImage& image);

/// A Gaussian blur with this standard deviation, as a share of the height. The wider it is, the smaller the result.
[[nodiscard]] StepImage blurred(Frame& frame, StepImage source, float deviation);
/// The mean over the way from each pixel toward a place in UVs. `reach` is the share of that way, across and down.
[[nodiscard]] StepImage streaked(Frame& frame, StepImage source, const Vec2& center, const Vec2& reach);

}  // namespace dio
