#pragma once

#include "diorama/nature/earth_sky.h"

namespace dio::nature {

/// The light of an EarthSky, all linear. It is made to look right with the sky's colors, and is no physical model.
struct Daylight {
    Vec3 toward;  ///< The sun, or the moon once the sun's afterglow is gone.
    Vec3 zenith;
    Vec3 horizon;
    Vec3 afterglow;  ///< Added to the horizon on the sun's side.
    Vec3 halo;
    Vec3 disk;
    Vec3 deep;
    Vec3 cloud_light;
    Vec3 cloud_shade;
    Vec3 direct;  ///< On a surface that faces `toward`.
    Vec3 ambient;
    float darkness;  ///< How far the stars are out; 0 to 1.
};

[[nodiscard]] Daylight daylight_of(const EarthSky& sky);

}  // namespace dio::nature
