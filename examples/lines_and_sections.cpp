// Wide and dashed lines, round points, nested spheres that a plane cuts open, and glass panes that cross.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Lines, sections and crossing glass"});
    dio::Scene& scene = app.scene();
    app.view().settings().transparent_layers = 4;

    dio::Lines knot{.path = dio::LinePath::spline, .closed = true};
    for (int index = 0; index < 18; ++index) {
        const float angle = static_cast<float>(index) * dio::pi / 9;
        knot.points.push_back(0.42F * dio::Vec3(std::sin(angle) + 2 * std::sin(2 * angle),
                                                std::cos(angle) - 2 * std::cos(2 * angle), -std::sin(3 * angle)));
        knot.colors.push_back(dio::hsv(dio::degrees(angle), 0.7F));
    }
    auto curve = scene.add(knot, {.position = {-3.1, 0, 0}});
    curve->set_material({.color = dio::colors::white, .line_width = 10});
    curve->add<dio::Points>({knot.points}, {.scale = dio::Vec3(1.15F)})
        ->set_material({.color = dio::colors::white, .point_shape = dio::PointShape::round, .point_size = 9});
    curve->add<dio::Lines>({.points = knot.points, .closed = true}, {.scale = dio::Vec3(1.15F)})
        ->set_material({.line_width = 2, .dash = 0.07F, .gap = 0.06F});
    curve->attach<dio::Spin>({.degrees_per_second = 15});

    for (int shell = 0; shell < 4; ++shell) {
        const auto step = static_cast<float>(shell);
        scene.add<dio::Sphere>({.radius = 1.3F - 0.3F * step}, {.layers = dio::layer(shell == 3 ? 0 : 1)})
            ->set_material({.color = dio::hsv(210 - 55 * step, 0.75F),
                            .roughness = 0.3F,
                            .back = {{.color = dio::hsv(210 - 55 * step, 0.35F)}}});
    }
    auto knife = scene.add<dio::Group>({}, {.rotation = {0, 15, 0}});
    knife->add<dio::SectionPlane>({.cut_layers = dio::layer(1)}, {.position = {0, 0.1, 0.2}, .rotation = {-25, 0, 0}});
    knife->attach<dio::Spin>({.degrees_per_second = 15});

    auto panes = scene.add<dio::Group>({}, {.position = {3.1, 0, 0}, .rotation = {20, 20, 0}});
    panes->attach<dio::Spin>({.degrees_per_second = 15});
    for (int axis = 0; axis < 3; ++axis) {
        dio::Color color = dio::hsv(120 * static_cast<float>(axis), 0.8F);
        color.a = 0.6F;
        panes->add<dio::Plane>({.width = 2, .height = 2}, {.rotation = {axis == 1 ? 90 : 0, axis == 2 ? 90 : 0, 0}})
            ->set_material({.color = color, .double_sided = true, .unlit = true});
    }

    scene.add<dio::Camera>({.fov = 40, .fit = dio::FitSide::width}, {.position = {0, 0, 14}})->attach<dio::Orbit>();
    return app.run();
}
