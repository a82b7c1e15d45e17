#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Flames. Below a shape or a model, they rise from all of its surface.
struct Fire {
    float burst = 1.2F;        ///< How fast it burns: meters a second at which the flames shoot up.
    float radius = 0.25F;      ///< Meters within which flames start, around the node or a point of the surface.
    float crown = 0;           ///< Meters that they reach out from there, in a level ring.
    float density = 0.4F;      ///< Opacity; 0 to 1.
    Vec3 direction{0};         ///< Meters a second that flames start with, in the world.
    Vec3 drift{0, 1.2F, 0};    ///< Updraft and wind: meters a second squared, in the world.
    float evaporation = 1.6F;  ///< Below 1 squashes flames as they age, and above 1 stretches them.
    Color center_color = rgb(0xFFB347);
    Color edge_color = rgb(0xF03C08);
    float brightness = 1.6F;  ///< Multiplies the colors. Above 1, they bloom.
    float interval = 0.006F;  ///< Seconds between particles; above 0.
    float life = 0.9F;        ///< Seconds.
    float size = 0.24F;       ///< Meters from a particle's center to its edge.
    bool on_surface = true;   ///< False ignores the parent's mesh.
    bool burning = true;      ///< False lets it die down.
    int seed = 1;

    void settle(Node& node) const;
    static void describe(PropertyList<Fire>& list);
};

[[nodiscard]] SharedFigure make_figure(const Fire& fire);
[[nodiscard]] std::shared_ptr<Driver> make_driver(const Fire& fire, const Driver* previous);

}  // namespace dio
