#pragma once

namespace dio::glscene {

/// GLScene's fire, lightning, particle sources, particle nodes and trails.
void register_particle_classes();

}  // namespace dio::glscene
