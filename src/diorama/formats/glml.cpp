#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/glscene_material.h"
#include "diorama/formats/tagged_values.h"

// A library's record is read into the keys that a form has, so that both become materials in one way.
namespace dio::glscene {
namespace {

class LibraryItemReader {
public:
    LibraryItemReader(TaggedReader& file, std::size_t version) : file_(file), version_(version) {}

    Properties read() {
        item_.set("Name", {file_.text()});
        if (file_.flag()) read_texture();
        read_colors("Material.FrontProperties.");
        if (version_ >= 1) read_finish();
        if (version_ >= 2) {
            for (std::size_t left = file_.up_to(file_.left(), "the count of textures"); left > 0; --left) {
                if (file_.flag()) has_further_textures = !file_.bytes().empty();
                file_.integer();
                file_.take(6, sizeof(float));
            }
        }
        return std::move(item_);
    }

    bool has_further_textures = false;

private:
    void floats(const std::string& key, int count) {
        item_.set(key, {FormValue::Blob{std::string(file_.take(count, sizeof(float)))}});
    }
    void word(const std::string& key, std::span<const std::string_view> words) {
        item_.set(key, {std::string(words[file_.up_to(words.size() - 1, key)])});
    }
    void skip_integers(int count) {
        while (count-- > 0) file_.integer();
    }

    void read_texture() {
        const std::string stem = "Material.Texture.";
        // The zero is the empty name of a picture's class.
        item_.set(stem + "Image.Picture.Data", {FormValue::Blob{'\0' + file_.bytes()}});
        item_.set(stem + "Disabled", {"False"});
        // Older versions hold no mode, and GLScene then modulates.
        item_.set(stem + "TextureMode", {"tmModulate"});
        if (version_ < 3) return;
        floats(stem + "BorderColor.Color", 4);
        skip_integers(2);
        floats(stem + "EnvColor.Color", 4);
        skip_integers(1);
        word(stem + "ImageAlpha", alpha_sources);
        item_.set(stem + "ImageBrightness", {file_.real()});
        item_.set(stem + "ImageGamma", {file_.real()});
        word(stem + "MagFilter", magnifiers);
        word(stem + "MappingMode", mapping_modes);
        for (const char* plane : {"S", "T", "R", "Q"}) floats(stem + "Mapping" + plane + "Coordinates.Coordinates", 4);
        skip_integers(1);
        file_.real();
        skip_integers(3);
        word(stem + "TextureMode", texture_modes);
        word(stem + "TextureWrap", wrap_modes);
        for (const char* axis : {"R", "S", "T"}) word(stem + "TextureWrap" + axis, separate_wraps);
    }

    void read_colors(const std::string& stem) {
        floats(stem + "Ambient.Color", 3);
        floats(stem + "Diffuse.Color", 4);
        floats(stem + "Emission.Color", 3);
        floats(stem + "Specular.Color", 3);
        if (version_ >= 1) item_.set(stem + "Shininess", {static_cast<double>(file_.read<std::uint8_t>())});
    }

    void read_finish() {
        word("Material.PolygonMode", polygon_modes);
        read_colors("Material.BackProperties.");
        skip_integers(1);
        word("Material.BlendingMode", blending_modes);
        if (version_ >= 3) {
            if (file_.flag()) read_custom_blending();
            word("Material.FaceCulling", culling_modes);
        }
        const std::string_view flags = file_.take(file_.integer());
        const unsigned bits = flags.empty() ? 0 : static_cast<unsigned char>(flags[0]);
        FormValue::List options;
        if ((bits & 1U) != 0) options.push_back({"moIgnoreFog"});
        if ((bits & 2U) != 0) options.push_back({"moNoLighting"});
        item_.set("Material.MaterialOptions", {std::move(options)});
        floats("TextureOffset.Coordinates", 3);
        floats("TextureScale.Coordinates", 3);
        item_.set("Texture2Name", {file_.text()});
        if (version_ >= 4) file_.real();
    }

    void read_custom_blending() {
        file_.real();
        skip_integers(1);
        for (const char* key : {"BlendFuncDFactor", "BlendFuncSFactor"}) {
            const std::size_t number = file_.up_to(127, key);
            if (number < blend_factors.size())
                item_.set(std::string("Material.BlendingParams.") + key, {std::string(blend_factors[number])});
        }
        file_.flag();
        file_.flag();
    }

    TaggedReader& file_;
    std::size_t version_;
    Properties item_;
};

std::string encode_bitmap(const Image& image) {
    const bool opaque = std::ranges::all_of(image.pixels(), [](Rgba8 pixel) { return pixel.a == 255; });
    std::string rows;
    for (int y = image.height() - 1; y >= 0; --y) {
        for (int x = 0; x < image.width(); ++x) {
            const Rgba8 pixel = image.at(x, y);
            append_value(rows, std::array{pixel.b, pixel.g, pixel.r});
            if (!opaque) append_value(rows, pixel.a);
        }
        rows.resize((rows.size() + 3) / 4 * 4);
    }
    const auto size = static_cast<std::int32_t>(rows.size());
    const std::int32_t planes_and_bits = 1 + (opaque ? 24 : 32) * 65536;
    std::string bytes = "BM";
    append_value(bytes,
                 std::array{54 + size, 0, 54, 40, image.width(), image.height(), planes_and_bits, 0, size, 0, 0, 0, 0});
    return bytes + rows;
}

void put_integers(std::string& bytes, std::initializer_list<std::size_t> values) {
    for (const std::size_t value : values) put_integer(bytes, value);
}

void put_texture(std::string& bytes, const Texture& texture) {
    const auto wrap = [](Wrap mode) {
        return std::array<std::size_t, 4>{0, 1, 3, 2}.at(static_cast<std::size_t>(mode));
    };
    put_bytes(bytes, encode_bitmap(adjusted(texture.image->decoded()->image, texture.adjustments)));
    append_value(bytes, texture.border);
    put_integers(bytes, {0, 0});
    append_value(bytes, colors::transparent);
    put_integers(bytes, {0, 0});
    put_real(bytes, 1);
    put_real(bytes, 1);
    put_integers(bytes, {texture.filter == Filter::nearest ? 0U : 1U, 0});
    append_value(bytes, Mat4(1));
    put_integer(bytes, 5);
    put_real(bytes, 0.125F);
    const bool repeats = texture.wrap_u == Wrap::repeat && texture.wrap_v == Wrap::repeat;
    put_integers(bytes, {0, 0, 0, 1, repeats ? 0U : 4U, 0, wrap(texture.wrap_u), wrap(texture.wrap_v)});
}

void put_colors(std::string& bytes, const Material& material) {
    const Color specular = material.shading == Shading::phong ? material.specular : colors::black;
    append_value(bytes, Vec3(0.2F));
    append_value(bytes, material.color);
    for (const Color& color : {material.emissive, specular}) append_value(bytes, Vec3(color.r, color.g, color.b));
    append_value(bytes, static_cast<std::uint8_t>(std::clamp(material.shininess, 0.0F, 128.0F)));
}

std::size_t blending_of(const Material& material) {
    if (material.alpha == AlphaMode::add) return 2;
    if (material.alpha == AlphaMode::mask) return 3;
    if (material.alpha == AlphaMode::custom) return 5;
    return material.blends() ? 1 : 0;
}

}  // namespace

std::vector<Material> read_glml(const Source& source) {
    TaggedReader file(source);
    const std::size_t version = file.up_to(4, "the version of the material library");
    std::vector<Properties> items;
    bool has_further_textures = false;
    for (std::size_t left = file.up_to(file.left(), "the count of materials"); left > 0; --left) {
        LibraryItemReader reader(file, version);
        items.push_back(reader.read());
        has_further_textures |= reader.has_further_textures;
    }
    if (has_further_textures)
        warn("{}: the materials' further textures, which serve shaders, are left out", source.name);
    ModelData unused;
    Neighbors neighbors(source, unused);
    return read_library(items, neighbors, {}, [&](const std::string& name, const Error& error) {
        warn("{}: the material {} is incomplete: {}", source.name, in_quotes(name), error.message);
    });
}

std::string write_glml(std::span<const Material> materials) {
    std::string bytes;
    put_integers(bytes, {3, materials.size()});
    for (const Material& material : materials) {
        const Texture& texture = material.texture;
        put_text(bytes, material.name);
        put_flag(bytes, texture.usable());
        if (texture.usable()) put_texture(bytes, texture);
        put_colors(bytes, material);
        put_integer(bytes, static_cast<std::size_t>(material.fill));
        put_colors(bytes, material);
        put_integers(bytes, {0, blending_of(material)});
        put_flag(bytes, false);
        put_integers(bytes, {material.double_sided ? 2U : 0U, 1});
        append_value(bytes, static_cast<std::uint8_t>((material.fog ? 0 : 1) + (material.unlit ? 2 : 0)));
        append_value(bytes, Vec3(texture.offset.x, 1 - texture.scale.y - texture.offset.y, 0));
        append_value(bytes, Vec3(texture.scale, 1));
        put_text(bytes, "");
        put_integer(bytes, 0);
    }
    return bytes;
}

Material kept_by_glml(const Material& material) {
    const Material usual;
    Material kept = material;
    for (const auto member : std::span(material_textures).subspan(1)) kept.*member = {};
    if (material.emissive_texture == material.texture) kept.emissive_texture = material.texture;
    kept.texture.uv_set = 0;
    kept.texture.rotation = 0;
    for (const auto member : {&Material::metallic, &Material::emissive_strength, &Material::alpha_cutoff})
        kept.*member = usual.*member;
    kept.source_factor = usual.source_factor;
    kept.destination_factor = usual.destination_factor;
    kept.layers.clear();
    kept.back.reset();
    kept.shader = nullptr;
    return kept;
}

}  // namespace dio::glscene
