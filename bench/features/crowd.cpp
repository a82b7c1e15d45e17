// 1,000 skinned actors in view, each at its own time of one clip.
#include "crowd_scene.h"

int main(int argc, char** argv) {
    const auto model =
        std::make_shared<const dio::ModelData>(crowd::walker_model(true, {.color = crowd::to_color(crowd::color)}));
    return crowd::run_actors(argc, argv, {.model = model}, crowd::skinned_count);
}
