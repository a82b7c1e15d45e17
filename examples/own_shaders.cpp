// The renderer's extension points: a material's shader that knows each instance's number, an effect
// that adds geometry to every frame, and a post effect on the camera.
#include <diorama/diorama.h>
#include <diorama/render/frame.h>

namespace {

constexpr const char* stripes = R"(
void shade(inout Surface surface) {
    float phase = float(surface.instance) * 0.07 + scene_time();
    surface.color.rgb = 0.5 + 0.47 * cos(phase + vec3(0.0, 2.1, 4.2));
    surface.color.rgb *= 0.55 + 0.45 * smoothstep(-0.1, 0.1, sin(surface.uv.y * 25.0));
})";

constexpr const char* vignette = R"(
vec4 effect(vec2 uv) {
    float shadow = 1.0 - parameters().x * dot(uv - 0.5, uv - 0.5);
    return picture(uv) * vec4(vec3(shadow), 1.0);
})";

/// Sparks that circle a node, and are no nodes themselves.
struct Sparks {
    dio::SharedMesh spark = make_mesh(dio::Sphere{.radius = 0.07F, .slices = 12, .stacks = 6});
    dio::Material glow{.color = dio::colors::gold, .unlit = true};

    void apply(dio::Node& node, dio::Frame& frame) const {
        for (int index = 0; index < 60; ++index) {
            const double angle = 0.3 * frame.time() + index * dio::pi / 30;
            const dio::DVec3 place{4.4 * std::cos(angle), 0.3 * std::sin(5 * angle), 4.4 * std::sin(angle)};
            frame.draw(spark, glow, {.origin = node.to_world(place)});
        }
    }
};

}  // namespace

int main() {
    dio::App app({.title = "Own shaders"});
    dio::Scene& scene = app.scene();
    auto ball = scene.add<dio::Sphere>({.radius = 0.27F}, {.visible = false});
    ball->set_material({.roughness = 0.25F, .shader = dio::make_shader("stripes", stripes)});

    std::vector<dio::DVec3> spiral;
    for (int index = 0; index < 130; ++index) {
        const double radius = 0.33 * std::sqrt(index + 0.5);
        spiral.emplace_back(radius * std::cos(2.4 * index), 1.2 - 0.085 * radius * radius,
                            radius * std::sin(2.4 * index));
    }
    auto flower = scene.add<dio::Instances>({.master = ball, .offsets = spiral});
    flower->attach<Sparks>();

    auto camera = scene.add<dio::Camera>({.fov = 32, .target = flower}, {.position = {0, 6.5, 10}});
    camera->attach<dio::Orbit>();
    camera->attach<dio::PostEffect>({.shader = dio::make_shader("vignette", vignette), .parameters = {1.6F, 0, 0, 0}});
    return app.run();
}
