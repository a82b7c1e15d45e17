#pragma once

#include <unordered_map>

#include "diorama/asset/mesh_asset.h"
#include "diorama/gfx/context.h"
#include "diorama/render/mesh_upload.h"
#include "diorama/render/pass.h"
#include "diorama/render/shader_library.h"
#include "diorama/render/slots.h"
#include "diorama/render/texture_upload.h"
#include "diorama/render/uniforms.h"

namespace dio {

/// A buffer of the program's own. A drawn image stands for it, and so it can be given to shaders as a Uniform.
struct OwnBuffer {
    gfx::BufferRange range{};
    std::size_t element_bytes = 0;
    std::shared_ptr<const Asset> mesh{};  ///< If it is one of a mesh's streams, which stays the mesh's.
    bool fixed = false;                   ///< Of such a mesh. It serves only as an input of vertices.
    gfx::TextureId texels{};              ///< For a samplerBuffer; made on first use.

    /// Throws if it is fixed.
    [[nodiscard]] const gfx::BufferRange& open_range() const;
};

/// What all the views on one context share: programs, the device's copies of assets, and the
/// buffers that each frame fills. Copies are made on first use and freed after their asset is.
class DeviceCache final : public Object {
public:
    explicit DeviceCache(gfx::Device& device);
    /// Activates the context, and frees what is no longer needed.
    [[nodiscard]] static DeviceCache& of(gfx::Context& context);

    [[nodiscard]] gfx::Device& device() const { return device_; }
    [[nodiscard]] ShaderLibrary& shaders() { return shaders_; }
    [[nodiscard]] const MeshBuffers& mesh(const SharedMesh& mesh);
    /// Draws a mesh of lines or triangles with adjacency.
    [[nodiscard]] const gfx::DrawCall& adjacent(const SharedMesh& mesh);
    /// Takes over a buffer, and frees it after the image that it returns.
    [[nodiscard]] SharedImage adopt(OwnBuffer buffer);
    [[nodiscard]] bool is_buffer(const SharedImage& image) const;
    /// What such an image stands for. Throws unless that is a buffer of this device.
    [[nodiscard]] OwnBuffer& buffer(const SharedImage& image);
    [[nodiscard]] gfx::TextureId texture(const SharedImage& image, const TextureForm& form);
    /// A volume's slices as an array, or a flat image's one row as a line. The storage is rgba8, or of floats.
    [[nodiscard]] gfx::TextureId texture(const SharedImage& image, const TextureForm& form, gfx::TextureKind kind);
    /// The image must be a drawn one. The reference is good for as long as that lives.
    [[nodiscard]] DrawnTexture& drawn(const SharedImage& image);
    /// One transparent black texel.
    [[nodiscard]] gfx::TextureId blank(gfx::TextureKind kind);
    [[nodiscard]] gfx::TextureId reflections(const SharedEnvironment& environment);
    [[nodiscard]] gfx::TextureId panorama(const SharedEnvironment& environment);

    /// Each uploads and binds.
    void set_uniforms(const FrameUniforms& uniforms);
    void set_uniforms(const StyleUniforms& uniforms);
    void set_uniforms(const LayerUniforms& uniforms);
    void set_uniforms(const FinishUniforms& uniforms);
    /// An array that shaders read with texelFetch, in rows of `table_width`.
    void set_table(unsigned slot, gfx::Format format, gfx::Bytes bytes);

    /// Uploads a frame's instances, and returns their buffer.
    gfx::BufferId set_instances(gfx::Bytes bytes);
    /// The same for the many small lists of a frame's shadows.
    gfx::BufferId stream_instances(gfx::Bytes bytes);

    /// The dynamic images that texture() has given out, with their revisions. A view empties it.
    std::vector<std::pair<std::weak_ptr<const ImageAsset>, std::uint64_t>> shown_dynamic_images;
    std::array<TargetSlot, 3> peels;
    std::weak_ptr<gfx::Context> owner;
    /// See PassContext::keep().
    Kept kept;

private:
    struct TextureCopy {
        TextureForm form;
        gfx::TextureId texture{};
        std::uint64_t revision = 0;
        std::optional<gfx::TextureKind> kind{};  ///< Unless it is that of the layout.
    };
    struct TextureEntry {
        std::weak_ptr<const Asset> asset;
        std::vector<TextureCopy> forms;
    };
    struct MeshEntry {
        std::weak_ptr<const Asset> asset;
        MeshBuffers buffers;
    };
    struct DrawnEntry {
        std::weak_ptr<const Asset> asset;
        DrawnTexture texture;
        OwnBuffer buffer;
    };
    struct Table {
        gfx::TextureId texture{};
        int rows = 0;
        std::vector<std::byte> staging;
    };

    /// Its texture is none if it is new.
    TextureCopy& copy_of(const std::shared_ptr<const Asset>& asset, const TextureForm& form,
                         std::optional<gfx::TextureKind> kind = {});
    gfx::TextureId refreshed(TextureCopy& copy, const SharedImage& image);
    void sweep();

    gfx::Device& device_;
    ShaderLibrary shaders_;
    std::unordered_map<std::uint64_t, MeshEntry> meshes_;
    std::unordered_map<std::uint64_t, TextureEntry> textures_;
    std::unordered_map<std::uint64_t, DrawnEntry> drawn_;
    std::unordered_map<gfx::TextureKind, gfx::TextureId> blanks_;
    std::unordered_map<unsigned, Table> tables_;
    std::vector<std::byte> dynamic_texels_;
    /// Written in turn, so that a frame does not wait for the last. New storage for each frame would
    /// cost a page fault every 64 instances.
    std::array<std::pair<gfx::BufferId, std::size_t>, 3> instances_{};
    std::size_t instance_turn_ = 0;
    gfx::BufferId streamed_instances_;
    gfx::BufferId frame_uniforms_;
    gfx::BufferId style_uniforms_;
    gfx::BufferId layer_uniforms_;
    gfx::BufferId finish_uniforms_;
    std::optional<StyleUniforms> current_style_;
    std::uint64_t swept_at_ = 0;
};

}  // namespace dio
