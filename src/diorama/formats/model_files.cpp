#include "diorama/formats/model_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/cal3d.h"
#include "diorama/formats/cfg.h"
#include "diorama/formats/egg.h"
#include "diorama/formats/file_cache.h"
#include "diorama/formats/ghoul2.h"
#include "diorama/formats/glsm.h"
#include "diorama/formats/gltf.h"
#include "diorama/formats/gts.h"
#include "diorama/formats/image_orientation.h"
#include "diorama/formats/importer.h"
#include "diorama/formats/md2.h"
#include "diorama/formats/md3.h"
#include "diorama/formats/mdl.h"
#include "diorama/formats/ms3d.h"
#include "diorama/formats/nmf.h"
#include "diorama/formats/obj.h"
#include "diorama/formats/oct.h"
#include "diorama/formats/ply.h"
#include "diorama/formats/smd.h"
#include "diorama/formats/stl.h"
#include "diorama/formats/studio_3ds.h"
#include "diorama/formats/tin.h"

namespace dio {
namespace {

/// Adds the formats that have many extensions for one reader.
std::vector<ModelFormat> with_exchange_formats(std::vector<ModelFormat> known) {
    for (const char* extension : {".egg", ".pz"}) known.push_back({extension, read_egg});
    for (const char* extension : {".caf", ".cmf", ".csf", ".xaf", ".xmf", ".xsf"})
        known.push_back({extension, read_cal3d});
    for (const char* extension :
         {".3d",  ".3mf", ".ac",  ".ac3d",   ".acc", ".amf", ".ase", ".b3d", ".blend",   ".bvh",     ".cob", ".dae",
          ".dxf", ".fbx", ".ifc", ".ifczip", ".iqm", ".lwo", ".lws", ".lxo", ".md5anim", ".md5mesh", ".mdc", ".mesh",
          ".off", ".q3o", ".q3s", ".sib",    ".uc",  ".x",   ".x3d", ".xgl", ".xml",     ".zae",     ".zgl"})
        known.push_back({extension, read_with_importer});
    return known;
}

std::vector<ModelFormat>& formats() {
    static std::vector<ModelFormat> known = with_exchange_formats({
        {".glb", read_gltf, write_glb},
        {".gltf", read_gltf, write_gltf},
        {".obj", read_obj, write_obj},
        {".ply", read_ply, write_ply},
        {".stl", read_stl, write_stl},
        {".glsm", read_glsm, write_glsm},
        {".md2", read_md2, write_md2},
        {".md3", read_md3},
        {".cfg", read_cfg},
        {".3ds", read_3ds},
        {".gla", read_gla},
        {".glm", read_glm},
        {".gts", read_gts},
        {".mdl", read_mdl},
        {".ms3d", read_ms3d},
        {".nmf", read_nmf, write_nmf},
        {".oct", read_oct},
        {".smd", read_smd, write_smd},
        {".tin", read_tin},
    });
    return known;
}

template <class Function>
Function function_for(const std::filesystem::path& file, Function ModelFormat::* member, std::string_view verb) {
    const std::string extension = extension_of(file);
    std::string others;
    for (const ModelFormat& format : formats()) {
        if (format.*member == nullptr) continue;
        if (format.extension == extension) return format.*member;
        others += (others.empty() ? "" : ", ") + format.extension;
    }
    fail("{}: cannot {} a model with the extension {}; these are known: {}, and .dio for scenes",
         on_one_line(file.string()), verb, in_quotes(extension), others);
}

void check_loaded(const ModelData& model, const std::string& variant) {
    or_throw(validate(model));
    const auto is_wanted = [&](const std::string& name) { return same_ignoring_case(name, variant); };
    if (variant.empty() || std::ranges::any_of(model.variants, is_wanted)) return;
    fail("it has no variant {}; it has {}", in_quotes(variant),
         model.variants.empty() ? "none" : on_one_line(fmt::format("{}", fmt::join(model.variants, ", "))));
}

/// The UVs of models take no account of how a camera was held.
void keep_stored_pixels(ModelData& model) {
    std::map<SharedImage, SharedImage> stored;
    const auto keep = [&](Texture& texture) {
        SharedImage& image = stored[texture.image];
        if (!image) image = as_stored(texture.image);
        texture.image = image;
    };
    for (Material& material : model.materials) {
        for_each_texture(material, keep);
        for (TextureLayer& layer : material.layers) keep(layer.texture);
    }
}

}  // namespace

std::vector<OutputFile> only(const std::filesystem::path& path, std::string bytes) {
    std::vector<OutputFile> files;
    files.push_back({path, std::move(bytes)});
    return files;
}

void register_model_format(ModelFormat format) {
    std::erase_if(formats(), [&](const ModelFormat& other) { return other.extension == format.extension; });
    formats().push_back(std::move(format));
}

std::span<const ModelFormat> model_formats() { return formats(); }

Result<SharedModel> load_model(const std::filesystem::path& file, const std::string& variant) {
    static FileCache<ModelData> cache;
    return attempt([&] {
        const std::filesystem::path found = or_throw(locate_file(file));
        const auto read = function_for(file, &ModelFormat::read, "read");
        const auto load = [&](FileStamps& stamps) {
            Source source = Source::open(found);
            source.name = on_one_line(file.string());
            source.variant = variant;
            if (source.bytes.empty()) source.fail_at(0, "the file is empty");
            auto model = std::make_shared<ModelData>(read(source));
            at_place([&] { return source.name; }, [&] { check_loaded(*model, variant); });
            keep_stored_pixels(*model);
            for (const auto& other : model->files) stamps.add(other);
            for (const auto& other : model->missing_files) stamps.add(other);
            model->files.push_back(found);
            return model;
        };
        return cache.get(found, load, variant);
    });
}

Result<> save_model(const ModelData& model, const std::filesystem::path& file) {
    return attempt([&] {
        const auto write = function_for(file, &ModelFormat::write, "write");
        or_throw(write_files(at_place([&] { return on_one_line(file.string()); }, [&] { return write(model, file); })));
    });
}

}  // namespace dio
