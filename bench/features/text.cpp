// 2,000 labels in the world, each of which changes in every frame. peers/osg_text.cpp does the same.
#include <diorama/diorama.h>

#include "../peers/labels.h"

int main() {
    labels::keep_driver_on_this_thread();
    dio::App app({.size = {labels::width, labels::height}, .vsync = false});
    app.view().settings().samples = 1;
    dio::Scene& scene = app.scene();
    scene.add<dio::Camera>({.fov = labels::fov_degrees}, {.position = {0, 0, labels::distance}});
    std::vector<dio::Node> nodes;
    nodes.reserve(labels::count);
    for (int label = 0; label < labels::count; ++label) {
        nodes.push_back(scene.add<dio::FlatText>({.font = {.file = labels::font}, .size = labels::size},
                                                 {.position = {labels::x(label), labels::y(label), 0}}));
    }
    labels::time_frames([&](int label, const std::string& text) { nodes[label].set(&dio::FlatText::text, text); },
                        [&] {
                            app.view().draw();
                            app.view().finish();
                        });
    return 0;
}
