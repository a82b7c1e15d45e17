#pragma once

#include "diorama/gpu/gpu.h"
#include "diorama/render/pass.h"
#include "diorama/scene/node.h"

namespace dio {

/// Draws at once, inside a pass. While it lives, the program may call OpenGL itself: the context is current, the target
/// is set, and whatever state the calls leave is put back for the engine, also before each call of this class.
class DirectPass {
public:
    /// Placements count from the node, or from the world's origin if there is none.
    explicit DirectPass(const PassContext& context, Node node = {});
    DirectPass(const DirectPass&) = delete;
    DirectPass& operator=(const DirectPass&) = delete;
    ~DirectPass();

    [[nodiscard]] Node node() const { return node_; }
    [[nodiscard]] const Lens& lens() const { return context_.lens; }
    [[nodiscard]] Size size() const { return context_.size; }
    [[nodiscard]] Gpu gpu() const { return Gpu(context_); }

    /// From the node's space to the world's, to the camera's, and to clip space.
    [[nodiscard]] DMat4 model_matrix() const { return to_matrix(placement_); }
    [[nodiscard]] Mat4 model_view_matrix() const;
    [[nodiscard]] Mat4 model_view_projection_matrix() const;
    /// From the camera's space to clip space.
    [[nodiscard]] Mat4 projection_matrix() const;

    /// In the picture's lights, shadows and fog. It casts no shadow.
    void draw(const SharedMesh& mesh, const Material& material, const Affine& placement = {}) const;
    /// The meshes of a node, hidden or not, and of the visible nodes below it, as if its parent were this pass's node.
    void draw(Node other) const;
    void draw(Node other, const Material& material) const;
    /// With a shader whose vertex and fragment stages have a main(). Its uniforms get the node's matrices and the rest
    /// that the engine supplies. It writes colors as they are shown.
    void draw(const SharedShader& shader, const Vertices& vertices, const Uniforms& uniforms = {},
              const gfx::DrawState& state = {}) const;

    /// OpenGL's names, for the program's own calls. The texture is as PassContext::texture() gives it.
    [[nodiscard]] unsigned gl_name(const AnyGpuBuffer& buffer) const;
    [[nodiscard]] unsigned gl_name(const SharedImage& image) const;

private:
    [[nodiscard]] Affine from_eye(const Affine& placement) const;
    void draw_subtree(Node top, const Material* material) const;

    const PassContext& context_;
    Node node_;
    Affine placement_;
};

/// A callback that runs once for each node and device.
class DirectInit {
public:
    DirectInit() = default;
    template <std::invocable<DirectPass&> Call>
    DirectInit(Call call) : state_(std::make_shared<State>(State{std::move(call), {}})) {}

    /// Does nothing if it has already run to its end for this node on this device.
    void run(const PassContext& context, DirectPass& pass) const;

private:
    struct State {
        std::function<void(DirectPass&)> call;
        std::vector<std::pair<Node, std::weak_ptr<gfx::Context>>> done;
    };
    std::shared_ptr<State> state_;
};

constexpr auto enum_names(Stage /*tag*/) {
    return std::to_array<std::string_view>({"background", "after_opaque", "after_transparent", "overlay"});
}

/// A node that the program draws itself, while it is visible. Those of one stage run in the order of the tree.
/// Scene files do not hold the callbacks.
struct DirectDraw {
    DirectInit on_init{};  ///< Before the first `on_draw`.
    std::function<void(DirectPass&)> on_draw{};
    Stage stage = Stage::after_opaque;
    float radius = 10;  ///< Meters of its own space within which it draws. The depth range takes them in.

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<DirectDraw>& list);
};

/// Linking Diorama::gpu calls it.
void register_gpu_types();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
