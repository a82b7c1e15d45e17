#pragma once

#include <bitset>
#include <string>

#include "diorama/render/uniforms.h"

namespace dio {

/// The words of a view's lighting that have never changed, as GLSL constants. A software driver
/// reads a uniform anew for every few pixels, which costs a third of a plain material's time.
/// A word that changes once is a uniform from then on, so programs are compiled again only a few times.
class SteadyWords {
public:
    /// Takes note of a frame's lighting.
    void observe(const LightingUniforms& lighting);

    /// Defines what shaders/uniforms.glsl expects; empty before the first frame.
    [[nodiscard]] const std::string& source() const { return source_; }
    /// Of the source; 0 if that is empty.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    static constexpr std::size_t count = sizeof(LightingUniforms) / sizeof(Vec4);

    std::array<Vec4, count> words_{};
    std::bitset<count> changed_;
    std::string source_;
    std::uint64_t hash_ = 0;
};

}  // namespace dio
