#pragma once

#include "diorama/asset/light.h"
#include "diorama/core/geometry.h"

namespace dio {

inline constexpr std::size_t most_sections = 6;

/// Hides what is on these layers and on the side that the plane's normal points to.
struct Section {
    PlaneEquation plane;
    LayerMask layers = all_layers;
};

/// The first few that were added.
class Sections {
public:
    void add(const Section& section) {
        if (count_ < most_sections) sections_.at(count_++) = section;
    }
    [[nodiscard]] std::span<const Section> list() const { return std::span(sections_).first(count_); }

private:
    std::array<Section, most_sections> sections_;
    std::size_t count_ = 0;
};

}  // namespace dio
