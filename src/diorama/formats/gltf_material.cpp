#include "diorama/formats/gltf_material.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/formats/data_uri.h"
#include "diorama/formats/gltf_finishes.h"
#include "diorama/formats/image_files.h"

namespace dio::gltf {
namespace {

/// Decodes the images that textures use, several at a time.
std::vector<SharedImage> read_images(Document& document) {
    struct Job {
        std::string_view uri;
        std::string_view bytes;
        std::optional<std::filesystem::path> file;
    };
    const JsonField list = document.root()["images"];
    std::vector<std::optional<Job>> jobs(list.size());
    std::vector<SharedImage> images(list.size());
    for (const JsonField& texture : document.root()["textures"].items()) {
        if (!texture["source"]) continue;
        const JsonField entry = Document::item(list, texture["source"]);
        const std::size_t index = texture["source"].count();
        Job job{entry["uri"].text(), {}, {}};
        if (job.uri.empty()) {
            job.bytes = document.view(entry["bufferView"]).bytes;
        } else if (!is_data_uri(job.uri)) {
            job.file = document.neighbors().find_image(document.file_name(entry["uri"]));
            if (!job.file) images[index] = document.neighbors().image(document.file_name(entry["uri"]));
        }
        if (!images[index]) jobs[index] = job;
    }

    std::vector<std::string> problems(list.size());
    parallel_each(jobs.size(), 1, [&](std::size_t index) {
        const std::optional<Job>& job = jobs[index];
        if (!job) return;
        const auto image = attempt([&] {
            if (job->file) return or_throw(load_image(*job->file));
            return or_throw(decode_image(job->uri.empty() ? std::string(job->bytes) : decode_data_uri(job->uri)));
        });
        images[index] = image.value_or(nullptr);
        if (!image) problems[index] = image.error().message;
    });
    for (std::size_t index = 0; index < problems.size(); ++index) {
        if (!problems[index].empty())
            warn("{}: images[{}]: {}; going on without it", document.source().name, index, problems[index]);
    }
    return images;
}

Wrap read_wrap(const JsonField& field) {
    const auto* found = std::ranges::find(wrap_codes, field.count(0));
    return found == wrap_codes.end() ? Wrap::repeat : static_cast<Wrap>(found - wrap_codes.begin());
}

Texture read_texture(Document& document, std::span<const SharedImage> images, const JsonField& use) {
    if (!use) return {};
    const JsonField entry = document.item("textures", use["index"]);
    if (!entry["source"]) return {};
    const JsonField sampler = entry["sampler"] ? document.item("samplers", entry["sampler"]) : entry["sampler"];
    const JsonField transform = use["extensions"]["KHR_texture_transform"];
    const std::size_t shrinking = sampler["minFilter"].count(0);
    const Filter soft = shrinking == nearest_code || shrinking == linear_code ? Filter::linear : Filter::smooth;
    return {.image = images[entry["source"].count()],
            .wrap_u = read_wrap(sampler["wrapS"]),
            .wrap_v = read_wrap(sampler["wrapT"]),
            .filter = sampler["magFilter"].count(0) == nearest_code ? Filter::nearest : soft,
            .uv_set = transform["texCoord"].count(use["texCoord"].count(0)) == 1 ? 1 : 0,
            .offset = transform["offset"].vector(Vec2(0)),
            .scale = transform["scale"].vector(Vec2(1)),
            .rotation = degrees(std::fmod(transform["rotation"].number(0), 2 * pi))};
}

float unit(const JsonField& field, float fallback) { return std::clamp(field.number(fallback), 0.0F, 1.0F); }
Color to_color(const Vec4& linear) { return from_linear(glm::clamp(linear, 0.0F, 1.0F)); }

/// See visit_finishes().
struct FinishReader {
    template <class Finish>
    bool enter(const char* name, std::optional<Finish>& finish) {
        current.emplace(extensions[name]);
        if (*current && !finish) finish.emplace();
        return static_cast<bool>(*current);
    }
    void number(const char* key, float& value, const NumberRule& rule) const {
        value = std::clamp((*current)[key].number(rule.usual), rule.least, rule.most) * rule.unit;
    }
    void color(const char* key, Color& value, float usual) const {
        value = to_color({(*current)[key].vector(Vec3(usual)), 1});
    }
    void vector(const char* key, Vec3& value) const { value = glm::max((*current)[key].vector(Vec3(1)), 0.0F); }
    void texture(const char* key, Texture& value, float* scale = nullptr) const {
        value = read_texture(document, images, (*current)[key]);
        if (scale != nullptr) *scale = (*current)[key]["scale"].number(1);
    }

    Document& document;
    std::span<const SharedImage> images;
    const JsonField& extensions;
    std::optional<JsonField> current{};
};

void read_finishes(FinishReader reader, Material& material) {
    visit_finishes(material, reader);
    // An index of 0 stands for an endless one.
    const float ior = reader.extensions[ior_extension]["ior"].number(1.5F);
    material.ior = ior == 0 ? 1000 : std::clamp(ior, 1.0F, 1000.0F);
    // Exporters write these whether or not they are used, and each would cost time.
    const auto drop_idle = [](auto& finish) {
        if (finish && finish->weight == 0) finish.reset();
    };
    drop_idle(material.clear_coat);
    drop_idle(material.transmission);
    drop_idle(material.iridescence);
}

Material read_material(Document& document, std::span<const SharedImage> images, const JsonField& entry) {
    const auto texture = [&](const JsonField& use) { return read_texture(document, images, use); };
    const JsonField base = entry["pbrMetallicRoughness"];
    const JsonField extensions = entry["extensions"];
    const std::string_view mode = entry["alphaMode"].text();
    Material material{
        .color = to_color(base["baseColorFactor"].vector(Vec4(1))),
        .texture = texture(base["baseColorTexture"]),
        .metallic = unit(base["metallicFactor"], 1),
        .roughness = unit(base["roughnessFactor"], 1),
        .metallic_roughness_texture = texture(base["metallicRoughnessTexture"]),
        .normal_texture = texture(entry["normalTexture"]),
        .normal_scale = entry["normalTexture"]["scale"].number(1),
        .occlusion_texture = texture(entry["occlusionTexture"]),
        .occlusion_strength = unit(entry["occlusionTexture"]["strength"], 1),
        .emissive = to_color({entry["emissiveFactor"].vector(Vec3(0)), 1}),
        .emissive_strength =
            std::max(extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1), 0.0F),
        .emissive_texture = texture(entry["emissiveTexture"]),
        .alpha = mode == "BLEND" ? AlphaMode::blend : (mode == "MASK" ? AlphaMode::mask : AlphaMode::opaque),
        .alpha_cutoff = std::max(entry["alphaCutoff"].number(0.5F), 0.0F),
        .double_sided = entry["doubleSided"].flag(),
        .unlit = static_cast<bool>(extensions["KHR_materials_unlit"]),
        .name = std::string(entry["name"].text())};
    if (const JsonField glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
        glossy && !base["baseColorTexture"]) {
        material.color = to_color(glossy["diffuseFactor"].vector(Vec4(1)));
        material.texture = texture(glossy["diffuseTexture"]);
        material.metallic = 0;
        material.roughness = glossy["specularGlossinessTexture"] ? 0.6F : 1 - unit(glossy["glossinessFactor"], 1);
    }
    if (!material.unlit) read_finishes({document, images, extensions}, material);
    if (material.alpha == AlphaMode::opaque && material.color.a == 1) material.alpha = AlphaMode::automatic;
    // An unlit material ignores its glow; one without its image would glow all over.
    if (material.unlit || (entry["emissiveTexture"] && !material.emissive_texture.usable()))
        material.emissive = colors::black;
    return material;
}

}  // namespace

std::vector<Material> read_materials(Document& document) {
    const std::vector<SharedImage> images = read_images(document);
    const JsonField list = document.root()["materials"];
    std::vector<Material> materials;
    while (materials.size() <= list.size())
        materials.push_back(read_material(document, images, list.at(materials.size())));
    return materials;
}

}  // namespace dio::gltf
