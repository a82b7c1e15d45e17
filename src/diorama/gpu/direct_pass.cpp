#include "diorama/core/fail.h"
#include "diorama/gpu/device_access.h"
#include "diorama/gpu/direct_draw.h"
#include "diorama/render/surface_pass.h"

namespace dio {

DirectPass::DirectPass(const PassContext& context, Node node)
    : context_(context), node_(node), placement_(node ? node.world_transform() : Affine{}) {
    context.device.lend();
}

DirectPass::~DirectPass() {
    // The program may have used another view's device.
    if (const auto owner = context_.cache.owner.lock()) static_cast<void>(attempt([&] { owner->activate(); }));
    context_.device.take_back();
}

Affine DirectPass::from_eye(const Affine& placement) const {
    Affine result = placement_ * placement;
    result.origin -= lens().eye;
    return result;
}

Mat4 DirectPass::model_view_matrix() const {
    return mat4_cast(conjugate(lens().rotation)) * Mat4(to_matrix(from_eye({})));
}
Mat4 DirectPass::projection_matrix() const { return context_.view_projection * mat4_cast(lens().rotation); }
Mat4 DirectPass::model_view_projection_matrix() const {
    return context_.view_projection * Mat4(to_matrix(from_eye({})));
}

void DirectPass::draw(const SharedMesh& mesh, const Material& material, const Affine& placement) const {
    const DeviceAccess access(context_.cache.owner);
    context_.surfaces.draw(mesh, material, from_eye(placement));
}

void DirectPass::draw(Node other) const { draw_subtree(other, nullptr); }
void DirectPass::draw(Node other, const Material& material) const { draw_subtree(other, &material); }

void DirectPass::draw_subtree(Node top, const Material* material) const {
    const DeviceAccess access(context_.cache.owner);
    std::vector<std::pair<Node, Affine>> waiting{{top, Affine{}}};
    for (std::size_t at = 0; at < waiting.size(); ++at) {
        const Node node = waiting[at].first;
        const DMat4 local = node.local_matrix();
        const Affine placement = waiting[at].second * Affine{Mat3(local), DVec3(local[3])};
        if (const SharedMesh mesh = node.mesh())
            draw(mesh, material != nullptr ? *material : node.material(), placement);
        for (const Node child : node.children()) {
            if (child.visible()) waiting.emplace_back(child, placement);
        }
    }
}

void DirectPass::draw(const SharedShader& shader, const Vertices& vertices, const Uniforms& uniforms,
                      const gfx::DrawState& state) const {
    if (!shader) fail("DirectPass.draw: the shader is null");
    const DeviceAccess access(context_.cache.owner);
    Program& program = access.cache.shaders().whole_program(access.device, shader, Hash().add(3).value(), [&] {
        const ShaderAsset::Stage& fragment = shader->stage(ShaderStage::fragment);
        gfx::ProgramOptions options = vertex_stages(*shader);
        if (!fragment.whole) fail("it needs a main() after a line \"#stage fragment\"");
        options.fragment = whole_stage_text(fragment);
        return options;
    });
    const VertexLink link(access.cache, program, vertices);
    const Mat4 rows = transpose(Mat4(to_matrix(from_eye({}))));
    const Instance instance{{rows[0], rows[1], rows[2]}, {{65535, 65535, 65535, 65535}, 0, 0}, all_layers, 0};
    InputBinder& binder = context_.surfaces.binder();
    binder.check_names(program, *shader, uniforms);
    binder.bind(program, {.own = uniforms, .instance = &instance});
    access.device.set_state(state);
    access.device.draw(link.call);
}

unsigned DirectPass::gl_name(const AnyGpuBuffer& buffer) const {
    return static_cast<unsigned>(
        at_place([] { return "DirectPass.gl_name"; }, [&] { return context_.cache.buffer(buffer).range.buffer; }));
}

unsigned DirectPass::gl_name(const SharedImage& image) const {
    if (!image || image->image.empty()) fail("DirectPass.gl_name: the image is null or empty");
    const DeviceAccess access(context_.cache.owner);
    return static_cast<unsigned>(context_.texture(image));
}

}  // namespace dio
