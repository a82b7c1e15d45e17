#pragma once

#include "diorama/plants/habitat.h"

namespace dio {

/// Blades that sway, on the ground around the camera. They get fewer and wider with distance. Rays pass through them.
struct Grass {
    float density = 130;          ///< Blades to the square meter, up close; to 2,000.
    float height = 0.38F;         ///< Meters, of the taller blades.
    float width = 0.022F;         ///< Meters.
    Color color = rgb(0x5B7540);  ///< Low on the blades; that of a Terrain's grass.
    Color tip_color = rgb(0x8A9E58);
    float flowers = 0.04F;  ///< The share of tufts that bloom; 0 to 1.
    float wind = 1;         ///< 0 holds it still, and 1 is a breeze; to 10.
    float distance = 60;    ///< Meters from the camera at which the last blades shrink away; to 200.
    int seed = 0;
    Habitat habitat{};

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Grass>& list);
};

[[nodiscard]] SharedFigure make_figure(const Grass& grass);

}  // namespace dio
