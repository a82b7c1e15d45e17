// Old tricks with textures: a sphere map, two layers, a lightmap, bumps faked by a combiner, and splatting.
#include <diorama/diorama.h>

namespace {

/// `color_at` gets places from -1 to 1.
dio::SharedImage painted(const std::function<dio::Color(dio::Vec2)>& color_at) {
    dio::Image image({128, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) image.at(x, y) = dio::to_rgba8(color_at((dio::Vec2(x, y) - 63.5F) / 64.0F));
    }
    return dio::share(image);
}

}  // namespace

int main() {
    dio::App app({.title = "Sphere map, two layers, lightmap, fake bumps, splatting"});
    dio::Scene& scene = app.scene();
    const auto chrome = painted([](dio::Vec2 at) {
        return at.y < 0.1F ? dio::hsv(212, -0.75F * (at.y - 0.1F) / 1.1F) : dio::hsv(28, 0.6F, 0.2F + 0.7F * at.y);
    });
    const auto bricks = painted([](dio::Vec2 at) {
        const dio::Vec2 place = glm::fract(dio::Vec2(2 * at.x + 0.5F * std::floor(4 * at.y), 4 * at.y));
        return dio::rgb(place.x < 0.06F || place.y < 0.12F ? 0xD9D2C3 : 0xB5563C);
    });
    const auto badge =
        painted([](dio::Vec2 at) { return dio::Color{1, 0.85F, 0.2F, 40 * (0.12F - std::abs(length(at) - 0.55F))}; });
    const auto pool = painted([](dio::Vec2 at) {
        return dio::hsv(40, 0.25F, 0.2F + std::exp(-3 * dio::distance_squared(at, {0.2F, -0.3F})));
    });
    const auto blots = painted([](dio::Vec2 at) {
        return dio::Color{-6 * at.y - std::sin(6 * at.x), 0.5F, 6 * at.y - 2 + 2 * std::cos(5 * at.x)};
    });
    const dio::SharedImage noise = dio::share(dio::noise_image({128, 128}, 6, 3));
    const auto lawn = painted([](dio::Vec2 at) { return dio::hsv(100, 0.6F, at.x * at.y > 0 ? 0.7F : 0.55F); });

    using enum dio::CombineOperand;
    const dio::Color white = dio::colors::white;
    const std::array<dio::Material, 5> materials{{
        {.color = white, .unlit = true, .layers = {{.texture = {chrome}, .mapping = dio::Mapping::sphere}}},
        {.color = white, .texture = {bricks}, .layers = {{.texture = {badge}, .mode = dio::LayerMode::decal}}},
        {.color = white, .texture = {bricks}, .lightmap = {pool}, .lightmap_strength = 1.5F},
        // A picture of heights, less the same a little aside, looks embossed.
        shaded({.color = dio::rgb(0xE0B070)},
               dio::Combiner{.textures = {{noise}, {.image = noise, .offset = {0.02F, 0.02F}, .adjustments = {}}},
                             .steps = {{dio::CombineOperation::add_signed, texture_0, constant},
                                       {dio::CombineOperation::add, previous, constant},
                                       {dio::CombineOperation::subtract, previous, texture_1},
                                       {dio::CombineOperation::modulate, previous, color, constant, 2}}}),
        shaded({}, dio::Splat{.mask = {blots}, .red = {bricks}, .green = {lawn}, .blue = {noise}}),
    }};
    for (int at = 0; at < 5; ++at) {
        const dio::NodeOptions place{.position = {at < 3 ? 2.1 * (at - 1) : 2.1 * (at - 3.5), at < 3 ? 0.95 : -0.95, 0},
                                     .rotation = {15, -30, 0}};
        const dio::Node node = at == 0 ? dio::Node(scene.add<dio::Teapot>({.height = 1}, place))
                                       : scene.add<dio::Cube>({.size = dio::Vec3(1.2F)}, place);
        node->set_material(materials.at(at));
        node->attach<dio::Spin>({.degrees_per_second = 10});
    }
    scene.add<dio::Camera>({.fov = 24}, {.position = {0, 0, 10.5}});
    return app.run();
}
