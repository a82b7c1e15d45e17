// A shader as a material: on the left flat, on the right lit by a lamp that exists only as uniforms.
#include <diorama/diorama.h>

namespace {

constexpr const char* spotted = R"(
uniform vec3 lamp_place;
uniform vec3 lamp_color;
uniform float flatness;

void shade(inout Surface surface) {
    vec3 place = surface.local_position;
    float spots = smoothstep(0.24, 0.27, length(fract(place.xz * 3.2 + 0.5 * floor(place.z * 3.2) * vec2(1.0, 0.0)) - 0.5));
    vec3 color = mix(vec3(0.9, 0.82, 0.65), vec3(0.75, 0.03, 0.02), spots * step(0.93, place.y));
    vec3 light = 0.1 + lamp_color * max(dot(surface.normal, normalize(lamp_place - surface.position)), 0.0);
    surface.color.rgb = color * mix(light, vec3(1.0), flatness);
})";

}  // namespace

int main() {
    dio::App app({.title = "A shader as a material"});
    dio::Scene& scene = app.scene();
    const dio::Revolution mushroom{.profile = {{0, 0},
                                               {0.26F, 0.03F},
                                               {0.24F, 0.35F},
                                               {0.18F, 0.8F},
                                               {0.4F, 0.88F},
                                               {0.8F, 0.9F},
                                               {0.72F, 1.16F},
                                               {0.42F, 1.42F},
                                               {0, 1.5F}},
                                   .spline = 6};
    const dio::Material material{
        .unlit = true, .shader = dio::make_shader("spotted", spotted), .uniforms = {{"flatness", 1}}};
    scene.add(mushroom, {.position = {-1.05, -0.7, 0}})->set_material(material);
    auto lit = scene.add(mushroom, {.position = {1.05, -0.7, 0}});
    lit->set_material(material);
    lit->set_uniform({"flatness", 0});

    // What the camera provides counts for every shader that it sees.
    auto camera = scene.add<dio::Camera>({.fov = 24, .target = scene.add<dio::Group>()}, {.position = {0, 1.8, 6.2}});
    auto lamp = camera->attach<dio::Shaders>(
        {.uniforms = {{"lamp_color", dio::rgb(0xFFF4E0)}, {"lamp_place", dio::Vec3(1, 3, 4)}}});
    scene.on_update([=](const dio::Tick& tick) {
        dio::set_uniform(lamp->uniforms,
                         {"lamp_place", dio::DVec3(1 + 4 * std::sin(tick.time), 3, 4 * std::cos(tick.time))});
    });
    return app.run();
}
