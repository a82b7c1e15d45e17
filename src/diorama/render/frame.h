#pragma once

#include <unordered_map>
#include <vector>

#include "diorama/asset/material.h"
#include "diorama/asset/mesh_asset.h"
#include "diorama/render/pass.h"
#include "diorama/render/picture.h"
#include "diorama/render/settings.h"
#include "diorama/world/node_state.h"
#include "diorama/world/section.h"

namespace dio {

/// An image that a spot light throws, along its own -Z with +Y up.
struct Slide {
    Texture texture{};
    Vec2 half_size{1};    ///< Of the image, at a distance of one meter.
    bool paints = false;  ///< It colors the surfaces that it reaches, rather than lighting them.
};

inline constexpr std::size_t most_projectors = 4;

struct PlacedLight {
    Light light;
    Affine placement;
};

/// One of many drawings of a mesh.
struct Copy {
    Affine placement{};
    Vec4 tint{1};              ///< Linear, 0 to 1; multiplies the material's color.
    std::uint32_t number = 0;  ///< What shaders see as `instance`.
    /// The node whose layers, shadows and shaders count for it, and that pictures of ids show. With none it is that
    /// of the running `draw` or `apply`.
    NodeId node = no_node;
};

enum class RestyleReach : std::uint8_t { subtree, node };

/// All that a Frame has been given, for the renderer.
struct FrameContents {
    struct Geometry {
        SharedMesh mesh;
        Material material;
        std::size_t end_copy;  ///< Its copies begin where those of the one before end.
        bool casts_shadows;
    };
    struct StagedPass {
        Stage stage;
        Pass pass;
        NodeId node;
    };
    struct Restyling {
        NodeHandle top;
        std::vector<ShaderPass> passes;
        Uniforms uniforms;
        RestyleReach reach;
    };

    std::vector<Geometry> geometry;
    std::vector<Copy> copies;
    std::vector<StagedPass> passes;
    std::vector<BoundingSphere> bounds;
    std::vector<PlacedLight> lights;
    std::vector<std::pair<std::size_t, Slide>> slides;  ///< Each with the place of its light.
    std::vector<NodeHandle> hidden;
    std::vector<Restyling> restylings;
    Uniforms uniforms;
    std::vector<Picture> pictures;
    std::vector<ImagePass> image_passes;
    std::vector<std::pair<SharedImage, Size>> depth_images;
    std::vector<SharedImage> required;
    std::vector<ShaderCall> post_effects;
    ShaderCall backdrop;
    SharedImage occlusion;
    Sections sections;
    bool reads_behind = false;
};

/// What a frame is of.
struct FrameView {
    Lens lens{};
    Size size{};
    double time = 0;
    int nesting = 0;
    bool repeatable = false;
    bool data = false;
    NodeHandle camera{};
    bool own_camera = true;  ///< False if the camera is only that of the picture which needs this one.
    /// The default lights turn with this rather than with the lens, so that a mirror shows the scene as it is lit.
    std::optional<Quat> lit_from{};
};

/// One picture, while it is being put together: that of a viewport, a render target or a mirror. Nodes, effects and
/// View::on_frame add to it; what they add lasts for this frame only.
class Frame {
public:
    [[nodiscard]] const Lens& lens() const { return view_.lens; }
    [[nodiscard]] Size size() const { return view_.size; }
    /// The scene's time in seconds.
    [[nodiscard]] double time() const { return view_.time; }
    /// 0 for a viewport's picture, 1 for one that such a picture needs, and so on.
    [[nodiscard]] int nesting() const { return view_.nesting; }
    /// Whether it must not depend on earlier frames or on timing, as a snapshot must not: wait for what is loading.
    [[nodiscard]] bool repeatable() const { return view_.repeatable; }
    /// The view's, for this picture alone: a sky changes the ambient light and the fog here.
    /// In pictures of depth and ids, `quality.detail_error` is 0.
    [[nodiscard]] ViewSettings& settings() { return settings_; }
    [[nodiscard]] const ViewSettings& settings() const { return settings_; }
    /// The one T of this picture, which lasts from frame to frame.
    template <class T>
    [[nodiscard]] T& keep() {
        return kept_.get<T>();
    }

    // What is in the picture.

    /// Draws a mesh that is no node. It is culled, lit, sorted and batched with the scene, and rays pass through it.
    void draw(const SharedMesh& mesh, const Material& material, const Affine& placement);
    /// The same for many. Those outside the view still cast shadows into it.
    void draw(const SharedMesh& mesh, const Material& material, std::span<const Copy> copies,
              bool casts_shadows = true);
    /// Runs calls of the program's own on the device. A pass that draws in the world gives its
    /// `bounds`, so that the depth range takes them in.
    void add_pass(Stage stage, Pass pass, const std::optional<BoundingSphere>& bounds = {});
    void add_light(const Light& light, const Affine& placement) { contents_.lights.push_back({light, placement}); }
    /// The kind, direction and cone of the light follow from the slide. Those past `most_projectors` do nothing.
    void add_projector(Light light, const Affine& placement, Slide slide);
    /// The scene's visible lights, and those that have been added.
    [[nodiscard]] std::span<const PlacedLight> lights() const { return contents_.lights; }
    /// Draws what the shader's `vec3 backdrop(vec3 direction)` returns in place of the background.
    void set_backdrop(ShaderCall call) { contents_.backdrop = std::move(call); }
    /// Hides one side of a plane, for all meshes and text in the world. Those past `most_sections` do nothing.
    void cut(const Section& section) { contents_.sections.add(section); }
    [[nodiscard]] std::span<const Section> sections() const { return contents_.sections.list(); }
    /// Leaves out a node and all below it, unless the picture is of that subtree alone.
    void hide(NodeHandle top) { contents_.hidden.push_back(top); }
    /// Gives the materials at and below a node further passes, and uniforms that win over their own.
    void restyle(NodeHandle top, std::vector<ShaderPass> passes, Uniforms uniforms = {},
                 RestyleReach reach = RestyleReach::subtree);
    /// For every shader of the picture that gets no value of this name from elsewhere.
    void set_uniform(Uniform uniform) { dio::set_uniform(contents_.uniforms, std::move(uniform)); }

    // Images that are drawn on the way. Each is drawn at most once a frame, and only if something that is drawn reads
    // it. One that is read while it is being drawn gives what it held before.

    /// A drawn image of this picture's own, which is the same in the next frame if that asks for it too.
    [[nodiscard]] SharedImage image(NodeHandle owner, std::uint32_t number = 0);
    void add_picture(Picture picture) { contents_.pictures.push_back(std::move(picture)); }
    /// Returns its output.
    SharedImage add_image(ImagePass pass);
    /// Meters along the view's axis to the nearest opaque surface, in red; `no_depth` where there is none.
    /// It costs another drawing of those surfaces, and is ready before the picture itself is drawn.
    [[nodiscard]] SharedImage depth_image(float scale = 1);
    /// Has an image drawn that only a pass of the program's own reads.
    void require(const SharedImage& image);
    /// Lets passes after the opaque surfaces use PassContext::behind.
    void read_behind() { contents_.reads_behind = true; }
    /// Multiplies the ambient light on opaque surfaces by the red of a drawn image that covers the picture.
    void darken_ambient(SharedImage occlusion);
    /// Replaces each finished pixel with what the shader's `vec4 effect(vec2 uv)` returns. Post effects run in the
    /// order of these calls. In a picture that another needs, only those of its own camera do.
    void post_process(SharedShader shader, const Vec4& parameters = Vec4(0), Uniforms uniforms = {});

    // For whoever fills and draws frames.

    /// Empties the frame for reuse.
    void begin(const FrameView& view, const ViewSettings& settings);
    /// Says whose `draw` or `apply` runs next.
    void speak_for(NodeId node, NodeHandle handle);
    [[nodiscard]] const FrameView& view() const { return view_; }
    [[nodiscard]] FrameContents& contents() { return contents_; }
    [[nodiscard]] const FrameContents& contents() const { return contents_; }

private:
    struct OwnImage {
        SharedImage image;
        bool asked = true;
    };

    [[nodiscard]] Size scaled(float scale) const;

    FrameView view_;
    ViewSettings settings_;
    FrameContents contents_;
    Kept kept_;
    std::unordered_map<std::uint64_t, OwnImage> images_;
    std::uint32_t unnamed_images_ = 0;
    NodeId speaker_ = root_node;
    bool takes_post_effects_ = true;
};

}  // namespace dio
