#include "diorama/formats/source.h"

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/image_files.h"

namespace dio {

Source Source::open(const std::filesystem::path& file) {
    const std::filesystem::path found = or_throw(locate_file(file));
    return {on_one_line(file.string()), found, or_throw(read_file(found))};
}

void Source::fail_at(std::size_t byte, std::string_view cause) const { fail("{}: byte {}: {}", name, byte, cause); }

std::optional<std::filesystem::path> Neighbors::find(std::string_view name) {
    if (const auto known = found_.find(name); known != found_.end()) return known->second;
    const auto path = find_file(name, source_.path.parent_path());
    if (path) {
        model_.files.push_back(*path);
    } else {
        warn("{}: {} is missing; going on without it", source_.name, in_quotes(name));
        model_.missing_files.push_back(expected_path(name, source_.path.parent_path()));
    }
    return found_.emplace(name, path).first->second;
}

SharedImage Neighbors::image(std::string_view name) {
    SharedImage& image = images_[std::string(name)];
    if (image) return image;
    const auto path = find(name);
    if (path) {
        const Result<SharedImage> loaded = load_image(*path);
        if (loaded) return image = *loaded;
        warn("{}; {} is drawn without it", loaded.error().message, source_.name);
    }
    return image = std::make_shared<const ImageAsset>(Image(),
                                                      path.value_or(expected_path(name, source_.path.parent_path())));
}

}  // namespace dio
