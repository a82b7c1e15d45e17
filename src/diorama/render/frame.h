#pragma once

#include <functional>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "diorama/asset/material.h"
#include "diorama/asset/mesh_asset.h"
#include "diorama/gfx/device.h"
#include "diorama/render/lens.h"
#include "diorama/world/section.h"

namespace dio {

/// The points in a frame at which a program's own passes run.
enum class Stage : std::uint8_t {
    background,         ///< Once, before any geometry.
    after_opaque,       ///< Once for each depth slice, far to near.
    after_transparent,  ///< Likewise.
    overlay,            ///< Once, over all geometry and under post effects.
};

class DeviceCache;

struct PassContext {
    gfx::Device& device;  ///< Its target is set. Objects made on it are good for this device only.
    const Lens& lens;
    Size size;  ///< Of the viewport.
    /// From positions relative to `lens.eye` to the clip space of the current depth slice.
    Mat4 view_projection;
    std::unordered_map<std::type_index, std::unique_ptr<Object>>& kept;
    DeviceCache& cache;

    /// The device's copy of an image that is not empty: premultiplied, with mipmaps, and read without the sRGB curve.
    [[nodiscard]] gfx::TextureId texture(const SharedImage& image) const;

    /// The one T of this device, made on first use: a place for a pass's programs, buffers and textures.
    /// It is destroyed with the device, and must not call it then.
    template <class T>
    [[nodiscard]] T& keep() const {
        std::unique_ptr<Object>& object = kept[typeid(T)];
        if (!object) object = std::make_unique<Boxed<T>>(T{});
        return unbox<T>(*object);
    }
};

using Pass = std::function<void(const PassContext&)>;

/// The picture of one viewport, while it is being put together. Effects and View::on_frame add to
/// it; what they add lasts for this frame only.
class Frame {
public:
    struct Geometry {
        SharedMesh mesh;
        Material material;
        Affine placement;
    };
    struct PostEffect {
        SharedShader shader;
        Vec4 parameters;
    };

    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] Size size() const { return size_; }
    /// The scene's time in seconds.
    [[nodiscard]] double time() const { return time_; }

    /// Draws a mesh that is no node. It is lit, sorted and batched with the scene, and rays pass through it.
    void draw(const SharedMesh& mesh, const Material& material, const Affine& placement) {
        geometry_.push_back({mesh, material, placement});
    }
    /// Runs calls of the program's own on the device. A pass that draws in the world gives its
    /// `bounds`, so that the depth range takes them in.
    void add_pass(Stage stage, Pass pass, const std::optional<BoundingSphere>& bounds = {}) {
        passes_.emplace_back(stage, std::move(pass));
        if (bounds) bounds_.push_back(*bounds);
    }
    /// Replaces each finished pixel with what the shader's `vec4 effect(vec2 uv)` returns. Post
    /// effects run last, in the order of these calls.
    void post_process(SharedShader shader, const Vec4& parameters = Vec4(0)) {
        if (shader) post_effects_.push_back({std::move(shader), parameters});
    }

    /// Hides one side of a plane, for all meshes and text in the world. Those past `most_sections` do nothing.
    void cut(const Section& section) { sections_.add(section); }
    [[nodiscard]] std::span<const Section> sections() const { return sections_.list(); }

    /// Empties the frame for reuse.
    void begin(const Lens& lens, Size size, double time) {
        lens_ = lens;
        size_ = size;
        time_ = time;
        geometry_.clear();
        passes_.clear();
        bounds_.clear();
        post_effects_.clear();
        sections_ = {};
    }

private:
    friend class Renderer;

    Lens lens_;
    Size size_;
    double time_ = 0;
    std::vector<Geometry> geometry_;
    std::vector<std::pair<Stage, Pass>> passes_;
    std::vector<BoundingSphere> bounds_;
    std::vector<PostEffect> post_effects_;
    Sections sections_;
};

}  // namespace dio
