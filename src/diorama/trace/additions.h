#pragma once

#include "diorama/render/frame.h"
#include "diorama/scene/view.h"
#include "diorama/trace/traced_scene.h"

namespace dio::trace {

/// What rays can use of all that nodes add to a picture through their `draw`.
struct Additions {
    /// Runs the hooks, which may change the scene.
    Additions(const Scene& scene, View& view, const Lens& lens, LayerMask layers);

    /// Names in one warning all that this and the traced scene lack.
    void warn_of_omissions(std::string_view job, const TracedScene& traced) const;

    ViewSettings settings;  ///< The view's, with a sky's ambient light.
    std::vector<std::pair<PlacedLight, std::optional<Slide>>> lights;
    std::set<std::string> left_out;
};

}  // namespace dio::trace
