#include "diorama/plants/plants.h"

#include "diorama/plants/glscene_plants.h"

namespace dio {

void register_plants() {
    register_type<Tree>();
    register_type<LSystem>();
    register_type<Grass>();
    register_type<Scatter>();
    register_type<LevelOfDetail>();
    register_type<Impostor>();
    glscene::register_plant_classes();
}

}  // namespace dio
