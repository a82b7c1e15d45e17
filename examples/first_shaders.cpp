// Whole shaders, step by step: red, textured, Phong, and both. The engine supplies the matrices and the light by name.
#include <diorama/diorama.h>

namespace {

constexpr const char* first_vertex = R"(
in vec3 position;
in vec3 normal;
in vec2 uv;
uniform mat4 model_matrix;
uniform mat4 view_projection_matrix;
out vec3 place;
out vec3 facing;
out vec2 texel;

void main() {
    place = vec3(model_matrix * vec4(position, 1.0));
    facing = mat3(model_matrix) * normal;
    texel = uv;
    gl_Position = view_projection_matrix * vec4(place, 1.0);
})";

constexpr const char* first_fragment = R"(
in vec3 place;
in vec3 facing;
in vec2 texel;
uniform sampler2D pattern;
uniform bool textured;
uniform bool lighted;
uniform vec3 light_position;
uniform vec3 camera_position;
out vec4 result;

void main() {
    vec3 color = textured ? texture(pattern, texel).rgb : vec3(0.85, 0.1, 0.1);
    vec3 n = normalize(facing);
    vec3 l = normalize(light_position - place);
    float shine = pow(max(dot(reflect(-l, n), normalize(camera_position - place)), 0.0), 30.0);
    result = vec4(lighted ? color * (0.25 + 0.8 * max(dot(n, l), 0.0)) + 0.6 * shine : color, 1.0);
})";

}  // namespace

int main() {
    dio::App app({.title = "First shaders"});
    dio::Scene& scene = app.scene();
    dio::Image pattern({256, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 256; ++x)
            pattern.at(x, y) = dio::to_rgba8(dio::rgb((x / 16 + y / 16) % 2 == 0 ? 0xF4EBD0 : 0x2A9D8F));
    }
    const dio::SharedImage checks = dio::share(pattern);
    const dio::SharedShader shader = dio::make_shader("first", {.vertex = first_vertex, .fragment = first_fragment});
    for (int step = 0; step < 4; ++step) {
        auto ball = scene.add<dio::Sphere>({}, {.position = {1.2 * (step - 1.5), 0, 0}, .rotation = {20, 0, 0}});
        ball->set_material(
            {.shader = shader, .uniforms = {{"pattern", checks}, {"textured", step % 2 == 1}, {"lighted", step >= 2}}});
        ball->attach<dio::Spin>({.degrees_per_second = 20});
    }
    scene.add<dio::Light>({}, {.position = {-2, 4, 5}});
    scene.add<dio::Camera>({.fov = 28, .fit = dio::FitSide::width}, {.position = {0, 0, 10.5}});
    return app.run();
}
