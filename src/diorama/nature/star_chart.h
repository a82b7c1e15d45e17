#pragma once

#include "diorama/asset/shader.h"
#include "diorama/nature/stars.h"

namespace dio::nature {

/// Stars as a backdrop's shader finds them: a map of directions names the star that matters most in each, and a table
/// has its exact place and its light. So they stay a pixel or two wide at any zoom, and cost the same however many.
class StarChart {
public:
    /// Throws if the catalog cannot be read.
    explicit StarChart(Stars given);
    /// `known` if it is of the same stars, or else a new one.
    [[nodiscard]] static std::shared_ptr<StarChart> of(const Stars& stars, const std::shared_ptr<StarChart>& known);

    [[nodiscard]] bool empty() const { return stars_.empty(); }
    /// Gives `starlight(direction)` what it needs. The images are made at the first call.
    void add_uniforms(const Stars& stars, float visibility, Uniforms& uniforms);

private:
    void draw_images();

    Stars source_;
    std::vector<Star> stars_;
    SharedImage map_;
    SharedImage table_;
};

/// A sky's shader, which has STARS and `starlight` if `starry`.
[[nodiscard]] SharedShader sky_shader(const char* name, const char* code, bool starry);

}  // namespace dio::nature
