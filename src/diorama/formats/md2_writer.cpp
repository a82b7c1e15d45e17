#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/image_codecs.h"
#include "diorama/formats/material_losses.h"
#include "diorama/formats/md2.h"
#include "diorama/formats/md2_layout.h"
#include "diorama/formats/posing.h"
#include "diorama/formats/skin_atlas.h"

namespace dio {
namespace md2 {
namespace {

constexpr std::size_t most_indices = 32768;
constexpr std::size_t longest_clip_name = 12;

struct PackedFrame {
    Frame frame;
    std::vector<Vertex> vertices;
};

/// The triangles of all surfaces over one list of vertices.
struct Outline {
    std::vector<std::uint32_t> corners;  ///< Clockwise.
    std::vector<Texel> texels;           ///< Of each corner.
    std::size_t vertices = 0;
    bool dropped_lines = false;
};

/// Cuts a name to fit a field and its zero, and never within a letter.
template <std::size_t Size>
std::array<char, Size> field_of(std::string_view start, std::string_view end) {
    std::size_t kept = std::min(start.size(), Size - 1 - end.size());
    while (kept > 0 && kept < start.size() && (static_cast<unsigned char>(start[kept]) & 0xC0U) == 0x80) --kept;
    std::array<char, Size> field{};
    std::ranges::copy(end, std::ranges::copy(start.substr(0, kept), field.begin()).out);
    return field;
}

std::uint8_t nearest_normal(const Vec3& normal) {
    const auto& table = normal_table();
    return static_cast<std::uint8_t>(
        std::ranges::max_element(table, {}, [&](const Vec3& other) { return dot(other, normal); }) - table.begin());
}

Outline outline_of(const ModelData& still, SkinAtlas& atlas) {
    Outline outline;
    for_each_flat_surface(still, [&](const FlatSurface& surface) {
        const Mesh& mesh = surface.mesh;
        outline.dropped_lines = outline.dropped_lines || mesh.topology != Topology::triangles;
        if (mesh.topology != Topology::triangles) return;
        for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
            const std::array<Vec2, 3> pixels = atlas.place(surface, triangle);
            for (const std::size_t corner : {0U, 2U, 1U}) {
                outline.corners.push_back(
                    static_cast<std::uint32_t>(outline.vertices + mesh.vertex(3 * triangle + corner)));
                const Vec2 texel = glm::round(pixels[corner]);
                if (!nearly_equal(texel, Vec2(0), 32767))
                    fail("a texture repeats more often than MD2's coordinates can say");
                outline.texels.push_back({static_cast<std::int16_t>(texel.x), static_cast<std::int16_t>(texel.y)});
            }
        }
        outline.vertices += mesh.positions.size();
    });
    if (outline.corners.empty()) fail("there is no triangle to save, and MD2 holds nothing else");
    // A surface has about six corners for each vertex, so this refuses early what would be refused later.
    if (outline.corners.size() > 12 * most_indices)
        fail("{} triangles need more than the {} vertices that MD2 holds", outline.corners.size() / 3, most_indices);
    return outline;
}

PackedFrame pack_frame(const ModelData& still) {
    const auto in_quake_axes = [](const Vec3& vector) { return Vec3(vector.z, vector.x, vector.y); };
    std::vector<Vec3> positions;
    PackedFrame packed{};
    Aabb box;
    for_each_flat_surface(still, [&](const FlatSurface& surface) {
        if (surface.mesh.topology != Topology::triangles) return;
        Mesh smooth;
        if (surface.mesh.normals.empty()) compute_normals(smooth = surface.mesh, 180);
        for (std::size_t at = 0; const Vec3& normal : (surface.mesh.normals.empty() ? smooth : surface.mesh).normals) {
            box.add(positions.emplace_back(in_quake_axes(surface.position(at++))));
            packed.vertices.push_back({{}, nearest_normal(in_quake_axes(normal))});
        }
    });
    packed.frame = {Vec3(box.size() / 255.0), Vec3(box.center() - box.size() / 2.0), {}};
    if (!is_finite(packed.frame.scale + packed.frame.offset)) fail("a frame is too large for MD2's floats");
    for (std::size_t at = 0; at < positions.size(); ++at) {
        const Vec3 steps = (positions[at] - packed.frame.offset) / glm::max(packed.frame.scale, 1e-30F);
        const glm::u8vec3 rounded = glm::clamp(glm::round(steps), 0.0F, 255.0F);
        packed.vertices[at].steps = {rounded.x, rounded.y, rounded.z};
    }
    return packed;
}

bool look_alike(const PackedFrame& a, const PackedFrame& b) {
    const auto position = [](const Frame& frame, const Vertex& vertex) {
        return frame.offset + frame.scale * Vec3(vertex.steps[0], vertex.steps[1], vertex.steps[2]);
    };
    return std::ranges::equal(a.vertices, b.vertices, [&](const Vertex& first, const Vertex& second) {
        return distance(position(a.frame, first), position(b.frame, second)) <= length(a.frame.scale);
    });
}

/// Such as run01. Other readers drop the digits to find the clip, so a name's own are kept apart.
std::array<char, 16> frame_name(std::string_view clip, std::size_t number) {
    clip = clip.substr(0, longest_clip_name);
    const bool ends_in_digit = clip.back() >= '0' && clip.back() <= '9';
    return field_of<16>(clip, fmt::format("{}{:02}", ends_in_digit ? "_" : "", number));
}

void add_clip(const ModelData& model, const Clip& clip, std::size_t vertices, std::vector<PackedFrame>& frames) {
    const auto steps = static_cast<std::size_t>(std::max(std::round(clip.seconds * frames_a_second), 1.0F));
    if (static_cast<double>(frames.size() + steps) * static_cast<double>(vertices + 10) > most_unpacked_values / 6.0)
        fail("clip {} takes it past {} vertices in all frames", in_quotes(clip.name), most_unpacked_values / 6);
    const std::size_t first = frames.size();
    for (std::size_t step = 0; step < steps + (clip.wraps ? 0 : 1); ++step) {
        PackedFrame frame =
            pack_frame(posed(model, &clip, clip.seconds * static_cast<double>(step) / static_cast<double>(steps)));
        if (frame.vertices.size() != vertices) fail("clip {} changes the count of vertices", in_quotes(clip.name));
        // MD2's last frame leads back to the first by itself.
        if (step == steps && look_alike(frame, frames[first])) break;
        frame.frame.name = frame_name(clip.name.empty() ? "clip" : clip.name, step + 1);
        frames.push_back(std::move(frame));
    }
}

/// Numbers the distinct keys as they first come. Throws past what MD2 can number.
class Numbering {
public:
    explicit Numbering(std::string_view what) : what_(what) {}

    /// The number, and whether it is new.
    std::pair<std::uint16_t, bool> of(std::string key) {
        const auto [entry, added] = numbers_.try_emplace(std::move(key), static_cast<std::uint16_t>(numbers_.size()));
        if (numbers_.size() > most_indices) fail("it has more than the {} {} that MD2 holds", most_indices, what_);
        return {entry->second, added};
    }

private:
    std::string_view what_;
    std::unordered_map<std::string, std::uint16_t> numbers_;
};

struct Tables {
    std::vector<std::uint32_t> vertices;  ///< Of the outline: one of each set that is alike in all frames.
    std::vector<Texel> texels;
    std::vector<Face> faces;
};

Tables tables_of(const Outline& outline, std::span<const PackedFrame> frames) {
    Tables tables;
    tables.faces.resize(outline.corners.size() / 3);
    Numbering vertices("vertices");
    Numbering texels("texture coordinates");
    for (std::size_t corner = 0; corner < outline.corners.size(); ++corner) {
        std::string course;
        for (const PackedFrame& frame : frames) append_value(course, frame.vertices[outline.corners[corner]]);
        const auto [vertex, new_vertex] = vertices.of(std::move(course));
        const auto [texel, new_texel] =
            texels.of(std::string(bytes_of(std::span<const std::int16_t>(outline.texels[corner]))));
        if (new_vertex) tables.vertices.push_back(outline.corners[corner]);
        if (new_texel) tables.texels.push_back(outline.texels[corner]);
        tables.faces[corner / 3].vertices[corner % 3] = vertex;
        tables.faces[corner / 3].uvs[corner % 3] = texel;
    }
    return tables;
}

std::string encode(const Tables& tables, std::span<const PackedFrame> frames, const SkinName& skin, Size size) {
    const auto count = [](const auto& list) { return static_cast<std::int32_t>(list.size()); };
    Header header{8,
                  size.width,
                  size.height,
                  40 + 4 * count(tables.vertices),
                  1,
                  count(tables.vertices),
                  count(tables.texels),
                  count(tables.faces),
                  10 * count(tables.faces) + 1,
                  count(frames),
                  0,
                  0,
                  0,
                  0,
                  0,
                  0};
    std::string bytes = std::string(signature) + std::string(sizeof(Header), '\0');
    header.skins_at = count(bytes);
    append_value(bytes, skin);
    header.uvs_at = count(bytes);
    bytes += bytes_of(std::span(tables.texels));
    header.triangles_at = count(bytes);
    bytes += bytes_of(std::span(tables.faces));
    header.frames_at = count(bytes);
    for (const PackedFrame& frame : frames) {
        append_value(bytes, frame.frame);
        for (const std::uint32_t vertex : tables.vertices) append_value(bytes, frame.vertices[vertex]);
    }
    // OpenGL renderers draw these strips in place of the triangles.
    header.commands_at = count(bytes);
    for (const Face& face : tables.faces) {
        append_value(bytes, std::int32_t{3});
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto [x, y] = tables.texels[face.uvs[corner]];
            append_value(bytes, Vec2(x, y) / Vec2(size.width, size.height));
            append_value(bytes, std::int32_t{face.vertices[corner]});
        }
    }
    append_value(bytes, std::int32_t{0});
    header.end = count(bytes);
    std::memcpy(&bytes[signature.size()], &header, sizeof(header));
    return bytes;
}

/// The finish is the viewer's choice in this format.
Material kept(const Material& material) {
    return {.color = material.color,
            .texture = material.texture,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .name = material.name};
}

}  // namespace
}  // namespace md2

std::vector<OutputFile> write_md2(const ModelData& model, const std::filesystem::path& path) {
    const ModelData still = posed(model);
    SkinAtlas atlas(still);
    const md2::Outline outline = md2::outline_of(still, atlas);
    std::vector<md2::PackedFrame> frames;
    for (const Clip& clip : model.clips) md2::add_clip(model, clip, outline.vertices, frames);
    if (frames.empty()) frames.emplace_back(md2::pack_frame(still)).frame.name = md2::field_of<16>("stand", "01");
    const md2::Tables tables = md2::tables_of(outline, frames);

    const Image image = atlas.image();
    std::string picture = encode_png(image);
    // Named for its contents too, so that it replaces no other image in the folder.
    const auto skin = md2::field_of<64>(path.stem().string(),
                                        fmt::format("-{:08x}.png", std::hash<std::string>{}(picture) & 0xFFFFFFFFU));
    std::vector<OutputFile> files = only(path.parent_path() / skin.data(), std::move(picture));
    files.push_back({path, md2::encode(tables, frames, skin, image.size())});

    const std::string name = on_one_line(path.string());
    warn_of_losses(model, md2::kept, path);
    if (outline.dropped_lines) warn("{}: lines and points are left out, since MD2 holds only triangles", name);
    if (atlas.lost_detail())
        warn("{}: MD2's one skin cannot hold textures that repeat, or vertex colors over them", name);
    if (std::ranges::any_of(model.clips, [](const Clip& clip) { return clip.name.size() > md2::longest_clip_name; }))
        warn("{}: MD2 keeps only {} letters of a clip's name", name, md2::longest_clip_name);
    if (tables.vertices.size() > 2048 || tables.faces.size() > 4096 || frames.size() > 512) {
        warn("{}: it has {} vertices, {} triangles and {} frames; Quake 2 itself takes 2048, 4096 and 512", name,
             tables.vertices.size(), tables.faces.size(), frames.size());
    }
    return files;
}

}  // namespace dio
