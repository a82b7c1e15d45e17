// 500 MD2 actors in view, each at its own time of one clip. It first writes the file, which the peer loads too.
#include <diorama/formats/model_files.h>

#include "crowd_scene.h"

int main(int argc, char** argv) {
    constexpr int side = 256;
    dio::Image skin({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            skin.at(x, y) = dio::to_rgba8(crowd::to_color(walker::paint((x + 0.5F) / side, (y + 0.5F) / side)));
    }
    dio::or_throw(
        dio::save_model(crowd::walker_model(false, {.texture = {dio::share(std::move(skin))}}), crowd::md2_file));
    return crowd::run_actors(argc, argv, {.file = crowd::md2_file}, crowd::morphed_count);
}
