// 1,000 moving colored point lights over 10,000 objects and the ground, with no sun.
#include "diorama_engine.h"
#include "peers/lighting.h"

int main(int argc, char** argv) {
    ours::Diorama engine;
    const std::vector<lighting::Lamp> lamps = lighting::lamps();
    std::vector<dio::Node> nodes;
    const auto set_up = [&] {
        engine.add_ground(lighting::ground(lighting::lamplit_field), lighting::ground_color);
        engine.sun().remove();
        for (const lighting::Lamp& lamp : lamps) {
            nodes.push_back(
                engine.scene().add<dio::Light>({.color = ours::to_color(lamp.color), .range = lighting::lamp_range}));
        }
    };
    return lighting::run(engine, lighting::lamplit_field, argc, argv, set_up, [&](int frame) {
        for (std::size_t i = 0; i < lamps.size(); ++i) nodes[i].set_position(ours::convert(lamps[i].position(frame)));
    });
}
