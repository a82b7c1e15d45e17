#include "diorama/particles/particles.h"

#include "diorama/particles/glscene_particles.h"

namespace dio {

void register_particles() {
    register_type<Emitter>();
    register_type<Fire>();
    register_type<Lightning>();
    register_type<Trail>();
    register_type<NodeParticles>();
    glscene::register_particle_classes();
}

}  // namespace dio
