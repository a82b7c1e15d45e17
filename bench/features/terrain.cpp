// A flight over 4097 by 4097 heights. It first writes their file, which the peers load too.
#include <diorama/formats/binary.h>

#include "terrain_scene.h"

int main(int argc, char** argv) {
    if (!std::filesystem::exists(flight::heights_file)) {
        std::string bytes;
        for (const float height : flight::mountains(flight::side)->read({0, 0, flight::side, flight::side}))
            dio::append_value(bytes, static_cast<std::uint16_t>(std::lround(height / flight::tallest * 65535)));
        dio::or_throw(dio::write_file(flight::heights_file, std::move(bytes)));
    }
    flight::Stage stage(
        {.file = flight::heights_file, .spacing = dio::Vec2(flight::spacing), .height_scale = flight::tallest},
        flight::far_plane);
    return flight::run_over(flight::Heights(), argc, argv,
                            [&](bench::Vec3 eye, bench::Vec3 target) { stage.show(eye, target); });
}
