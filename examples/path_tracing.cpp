// Glass, gold and lacquer in a studio, path-traced once and shown on the HUD.
#include <diorama/diorama.h>

namespace {

/// A dim room with two soft boxes.
dio::SharedEnvironment studio_light() {
    dio::HdrImage panorama({256, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 256; ++x) {
            const auto box = [&](const dio::Vec2& center, const dio::Vec2& half) {
                const dio::Vec2 inside = smoothstep(half, half * 0.6F, abs(dio::Vec2(x, y) - center));
                return inside.x * inside.y;
            };
            panorama.at(x, y) = dio::Vec3(0.36F, 0.4F, 0.46F) * (0.15F + static_cast<float>(y) / 80) +
                                dio::Vec3(8, 7.6F, 7) * box({236, 32}, {20, 13}) +
                                dio::Vec3(1.6F, 1.9F, 2.3F) * box({140, 42}, {14, 14});
        }
    }
    return dio::make_environment(std::move(panorama));
}

void build_still_life(dio::Scene& scene) {
    scene.add<dio::Camera>({.fov = 23}, {.position = {0, 2.5, 6.4}, .rotation = {-17, 0, 0}});
    dio::Image squares({2, 2}, {228, 222, 210});
    squares.at(0, 0) = squares.at(1, 1) = {150, 160, 170};
    const dio::Texture tiles{.image = dio::share(squares), .filter = dio::Filter::nearest, .scale = {50, 50}};
    scene.add<dio::Plane>({.width = 60, .height = 60}, {.rotation = {-90, 30, 0}})
        .set_material({.color = dio::colors::white, .texture = tiles, .roughness = 0.6F});

    const dio::Transmission glass{.thickness = 1, .attenuation_color = dio::rgb(0xDDF7F0), .attenuation_distance = 1};
    scene.add<dio::Sphere>({.radius = 0.6F}, {.position = {0, 0.6, 0.5}})
        .set_material({.color = dio::colors::white, .roughness = 0, .transmission = glass});
    scene.add<dio::Teapot>({}, {.position = {-1.35, 0.525, -0.6}, .rotation = {0, 235, 0}, .scale = dio::Vec3(1.5F)})
        .set_material({.color = dio::colors::gold, .metallic = 1, .roughness = 0.25F});
    scene
        .add<dio::Torus>({.major_radius = 0.45F, .minor_radius = 0.2F},
                         {.position = {1.45, 0.65, -0.4}, .rotation = {90, -30, 0}})
        .set_material({.color = dio::rgb(0xC8202C), .roughness = 0.6F, .clear_coat = dio::ClearCoat{}});
}

}  // namespace

int main() {
    dio::Scene still_life;
    build_still_life(still_life);
    dio::View view(still_life, {800, 450});
    view.settings().environment = studio_light();
    view.settings().show_environment = true;
    view.settings().exposure = 1.3F;
    dio::Image picture = dio::or_throw(dio::path_trace(still_life, view, {.samples = 8, .denoise = true}));

    dio::App app({.title = "Path tracing", .size = view.size()});
    app.scene().add<dio::HudSprite>({.image = dio::share(std::move(picture))});
    return app.run();
}
