// Each side of a cube has a material of its own. On the front, a shader tiles a logo twice and slides it
// half a tile a second.
#include <diorama/diorama.h>

namespace {

constexpr const char* sliding_logo = R"(
void shade(inout Surface surface) {
    vec2 place = fract(surface.uv * 2.0 + vec2(0.5 * scene_time(), 0.0)) * 2.0 - 1.0;
    float ring = abs(length(place) - 0.68) - 0.09;
    float diamond = (abs(place.x) + abs(place.y) - 0.42) * 0.7;
    surface.color.rgb = mix(vec3(0.95, 0.6, 0.05), surface.color.rgb, smoothstep(-0.01, 0.01, min(ring, diamond)));
})";

}  // namespace

int main() {
    dio::App app({.title = "Six materials"});
    const dio::SharedImage clouds = dio::share(dio::noise_image({256, 256}, 4, 6));
    const dio::Texture bumps{.image = clouds, .adjustments = {.relief = 10}};
    const dio::SharedShader logo = dio::make_shader("logo", sliding_logo);

    auto cube = app.scene().add<dio::PaintedCube>({
        .front = {.color = dio::rgb(0x14365C), .roughness = 0.3F, .shader = logo},
        .back = {.color = dio::rgb(0xC1121F), .shading = dio::Shading::phong},
        .right = {.color = dio::rgb(0xD98E5F), .metallic = 1, .roughness = 0.35F, .normal_texture = bumps},
        .left = {.color = dio::colors::black, .emissive = dio::colors::cyan, .emissive_texture = {clouds}},
        .top = {.color = dio::rgb(0x8FD694), .texture = {.image = clouds, .adjustments = {.brightness = 1.7F}}},
        .bottom = {.color = dio::colors::yellow, .unlit = true},
    });
    cube->attach<dio::Spin>({.degrees_per_second = -10});
    app.view().add_orbit_camera();
    return app.run();
}
