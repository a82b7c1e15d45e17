#include "diorama/formats/image_files.h"

#include <algorithm>

#include "diorama/asset/file_finder.h"
#include "diorama/asset/files.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/file_cache.h"
#include "diorama/formats/image_codecs.h"
#include "diorama/formats/image_orientation.h"

namespace dio {
namespace {

template <class Work>
auto in_file(const std::filesystem::path& file, const Work& work) {
    return at_place([&] { return on_one_line(file.string()); }, work);
}

template <class Encode>
Result<> save_encoded(const std::filesystem::path& file, Size size, const Encode& encode) {
    return attempt([&] {
        or_throw(write_file(file, in_file(file, [&] {
                                check_image_size(size);
                                return encode(extension_of(file));
                            })));
    });
}

/// With both its bytes and any floats.
DecodedImage decode_for_display(std::string_view bytes) {
    DecodedImage decoded = decode_pixels(bytes);
    if (!decoded.floats.empty()) decoded.image = to_image(decoded.floats);
    return decoded;
}

/// The folder as it is really spelled, or as it was given if there is none.
std::filesystem::path folder_in_any_case(const std::filesystem::path& folder) {
    if (const auto place = vfs::Place::quietly(folder); place && place->exists()) return folder;
    std::filesystem::path found = folder.root_path();
    for (const std::filesystem::path& part : folder.relative_path()) {
        const auto parent = vfs::Place::quietly(found.empty() ? "." : found);
        const auto inside = parent ? parent->as_folder() : std::nullopt;
        if (!inside) return folder;
        std::string name = part.string();
        if (const auto exact = inside->at(name); !exact || !exact->exists()) {
            vfs::Listing listing = inside->list();
            // A file may be an archive.
            listing.folders.insert(listing.folders.end(), listing.files.begin(), listing.files.end());
            const auto other = std::ranges::find(listing.folders, folded_case(name), folded_case);
            if (other == listing.folders.end()) return folder;
            name = *other;
        }
        found /= name;
    }
    return found;
}

}  // namespace

Result<SharedImage> decode_image(std::string bytes, const std::filesystem::path& file) {
    return attempt([&] {
        // An image with no file of its own lies inside a model.
        if (file.empty()) bytes = with_turn_voided(std::move(bytes));
        DecodedImage decoded = decode_for_display(bytes);
        return std::make_shared<const ImageAsset>(std::move(decoded), file, std::move(bytes), &decode_for_display);
    });
}

Result<SharedImage> load_image(const std::filesystem::path& file) {
    static FileCache<ImageAsset> cache;
    return attempt([&] {
        const std::filesystem::path found = or_throw(locate_file(file));
        return cache.get(found, [&](FileStamps& /*stamps*/) {
            std::string bytes = or_throw(read_file(found));
            return in_file(file, [&] { return or_throw(decode_image(std::move(bytes), found)); });
        });
    });
}

std::optional<std::filesystem::path> find_image_in(std::string_view name,
                                                   std::span<const std::filesystem::path> folders) {
    std::optional<std::filesystem::path> guess;
    for (const std::filesystem::path& folder : folders) {
        const std::optional<FoundFile> found = FileFinder(folder_in_any_case(folder)).find_image(name);
        if (found && found->same_name && found->same_folder) return found->path;
        if (found && !guess) guess = found->path;
    }
    return guess;
}

Result<std::vector<Image>> load_image_layers(const std::filesystem::path& file) {
    return attempt([&] {
        const std::string bytes = or_throw(read_file(file));
        const DecodedImage column = in_file(file, [&] { return decode_for_display(bytes); });
        std::vector<Image> layers;
        const Size size{column.image.width(), column.image.height() / column.layers};
        for (int at = 0; at < column.layers; ++at) {
            const std::span<Rgba8> pixels = layers.emplace_back(size).pixels();
            std::copy_n(&column.image.at(0, at * size.height), pixels.size(), pixels.begin());
        }
        return layers;
    });
}

Result<Image> load_svg(const std::filesystem::path& file, Size size) {
    return attempt([&] {
        const std::string bytes = or_throw(read_file(file));
        return in_file(file, [&] { return decode_svg(bytes, size); });
    });
}

Result<SharedEnvironment> load_environment(const std::filesystem::path& file) {
    return attempt([&] {
        const std::string bytes = or_throw(read_file(file));
        return in_file(file, [&] { return make_environment(decode_light(bytes)); });
    });
}

Result<> save_image(const Image& image, const std::filesystem::path& file) {
    return save_encoded(file, image.size(), [&](std::string_view extension) {
        if (extension != ".png") fail("a picture is saved as .png");
        return encode_png(image);
    });
}

Result<> save_image(const Raster<float>& image, const std::filesystem::path& file) {
    return save_encoded(file, image.size(), [&](std::string_view extension) {
        if (extension != ".exr" && extension != ".pfm") fail("an image of numbers is saved as .exr or .pfm");
        return extension == ".exr" ? encode_exr(image) : encode_pfm(image);
    });
}

Result<> save_image(const Raster<Vec4>& image, const std::filesystem::path& file) {
    return save_encoded(file, image.size(), [&](std::string_view extension) {
        if (extension != ".exr") fail("a picture of floats is saved as .exr");
        return encode_exr(image);
    });
}

EncodedImage encode_image_exactly(const ImageAsset& asset) {
    if (is_dds(asset.encoded)) return {asset.encoded, "image/vnd-ms.dds", ".dds"};
    if (is_webp(asset.encoded)) return {asset.encoded, "image/webp", ".webp"};
    if (asset.floats.empty()) return encode_image(asset);
    return {encode_exr(asset.decoded()->floats), "image/x-exr", ".exr"};
}

EncodedImage encode_image(const ImageAsset& asset) {
    if (is_jpeg(asset.encoded) && !asks_for_turn(asset.encoded)) return {asset.encoded, "image/jpeg", ".jpg"};
    return {is_png(asset.encoded) ? asset.encoded : encode_png(asset.decoded()->image), "image/png", ".png"};
}

}  // namespace dio
