// A lit cube that turns ten degrees a second. With no camera or light, the scene is framed and lit.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Hello cube", .show_fps = true});
    auto cube = app.scene().add<dio::Cube>({}, {.show_axes = true});
    cube->set_material({.color = dio::colors::orange, .roughness = 0.35F});
    cube->attach<dio::Spin>({.degrees_per_second = 10});
    return app.run();
}
