// Two nodes that draw themselves from buffers of their own: a colored square, and a textured one.
#include <diorama/diorama.h>
#include <diorama/gpu/direct_draw.h>

namespace {

constexpr const char* own_square_code = R"(
#stage vertex
in vec2 corner;
in vec3 tint;
uniform mat4 model_view_projection_matrix;
out vec2 uv;
out vec3 color;
void main() {
    uv = vec2(0.5, -0.5) * corner + 0.5;
    color = tint;
    gl_Position = model_view_projection_matrix * vec4(corner, 0.0, 1.0);
}
#stage fragment
uniform sampler2D print;
uniform float printed;
in vec2 uv;
in vec3 color;
out vec4 result;
void main() { result = vec4(mix(color, texture(print, uv).rgb, printed), 1.0); })";

struct OwnCorner {
    dio::Vec2 corner;
    dio::Vec3 tint;
};

dio::SharedImage rosette_print() {
    dio::Image image({512, 512});
    for (int y = 0; y < 512; ++y) {
        for (int x = 0; x < 512; ++x) {
            const dio::Vec2 place = (dio::Vec2(x, y) - 255.5F) / 256.0F;
            const float ring = length(place) * (9 + 1.2F * std::cos(8 * std::atan2(place.y, place.x)));
            const dio::Vec3 color = 0.55F + 0.4F * glm::cos(ring + dio::Vec3(0, 0.9F, 1.9F));
            image.at(x, y) = dio::to_rgba8({color.r, color.g, color.b});
        }
    }
    return share(image);
}

}  // namespace

int main() {
    dio::App app({.title = "Direct drawing"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x2A3040);
    const dio::SharedShader shader = dio::make_shader("square", own_square_code);
    const dio::SharedImage print = rosette_print();
    const dio::SharedMesh frame = make_mesh(dio::Cube{.size = {2.2F, 2.2F, 0.1F}});

    dio::Vertices square;
    const auto start = [&](dio::DirectPass& pass) {
        const auto corners = pass.gpu().buffer(std::array<OwnCorner, 4>{{{{-1, -1}, {0.95F, 0.3F, 0.3F}},
                                                                         {{1, -1}, {1, 0.8F, 0.3F}},
                                                                         {{1, 1}, {0.3F, 0.85F, 0.7F}},
                                                                         {{-1, 1}, {0.35F, 0.4F, 0.95F}}}});
        square.sources = {{"corner", corners}, {"tint", corners, offsetof(OwnCorner, tint)}};
        square.indices = pass.gpu().buffer(std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
    };
    for (const float side : {-1.0F, 1.0F}) {
        const auto draw = [&, side](dio::DirectPass& pass) {
            pass.draw(frame, {.color = dio::rgb(0xE8E0D0)}, {.origin = {0, 0, -0.06}});
            pass.draw(shader, square, {{"print", print}, {"printed", side > 0}});
        };
        scene.add<dio::DirectDraw>({.on_init = start, .on_draw = draw, .radius = 2},
                                   {.position = {1.3 * side, 0, 0}, .rotation = {0, -22 * side, 0}});
    }
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {0.3F, -0.7F, -1}});
    scene.add<dio::Camera>({.fov = 32, .target = scene.root()}, {.position = {0, 1.2, 6.2}})->attach<dio::Orbit>();
    return app.run();
}
