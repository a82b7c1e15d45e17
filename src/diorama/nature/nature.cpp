#include "diorama/nature/nature.h"

#include "diorama/nature/glscene_nature.h"

namespace dio {

void register_nature() {
    register_type<SkyDome>();
    register_type<EarthSky>();
    register_type<SkyBox>();
    register_type<Atmosphere>();
    register_type<Water>();
    register_type<LensFlare>();
    register_type<FogVolume>();
    glscene::register_nature_classes();
}

}  // namespace dio
