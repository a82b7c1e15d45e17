#include "diorama/formats/source.h"

#include <utility>

#include "diorama/asset/file_finder.h"
#include "diorama/asset/files.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/image_files.h"

namespace dio {

Source Source::open(const std::filesystem::path& file) {
    const std::filesystem::path found = or_throw(locate_file(file));
    return {on_one_line(file.string()), found, or_throw(read_file(found))};
}

void Source::fail_at(std::size_t byte, std::string_view cause) const { fail("{}: byte {}: {}", name, byte, cause); }

Neighbors::Sought& Neighbors::seek(std::string_view name, bool is_image) {
    const auto [entry, fresh] = sought_.try_emplace({std::string(name), is_image});
    if (!fresh) return entry->second;
    if (!finder_) finder_ = std::make_shared<FileFinder>(source_.path.parent_path());
    if (const auto found = is_image ? finder_->find_image(name) : finder_->find(name)) {
        entry->second = {.path = found->path, .guessed = !found->same_name || !found->same_folder};
        model_.files.push_back(found->path);
    }
    return entry->second;
}

std::optional<std::filesystem::path> Neighbors::tell(std::string_view name, Sought& sought) {
    if (std::exchange(sought.told, true)) return sought.path;
    const std::string readable = utf8_or_western(name);
    if (!sought.path) {
        warn("{}: {} is missing; going on without it", source_.name, in_quotes(readable));
        model_.missing_files.push_back(expected_path(readable, source_.path.parent_path()));
    } else if (sought.guessed) {
        warn("{}: {} is not there as it is spelled; using {}", source_.name, in_quotes(readable),
             on_one_line(sought.path->lexically_proximate(source_.path.parent_path()).string()));
    }
    return sought.path;
}

SharedImage Neighbors::load(const std::filesystem::path& path) {
    SharedImage& image = images_[path];
    if (image) return image;
    const Result<SharedImage> loaded = load_image(path);
    if (!loaded) warn("{}; {} is drawn without it", loaded.error().message, source_.name);
    return image = loaded.value_or(std::make_shared<const ImageAsset>(Image(), path));
}

std::optional<std::filesystem::path> Neighbors::find(std::string_view name) { return tell(name, seek(name, false)); }

std::optional<std::filesystem::path> Neighbors::try_find(std::string_view name) { return seek(name, false).path; }

std::optional<std::filesystem::path> Neighbors::find_image(std::string_view name) {
    return tell(name, seek(name, true));
}

SharedImage Neighbors::image(std::string_view name) {
    if (const auto path = find_image(name)) return load(*path);
    const std::filesystem::path expected = expected_path(utf8_or_western(name), source_.path.parent_path());
    SharedImage& image = images_[expected];
    if (!image) image = std::make_shared<const ImageAsset>(Image(), expected);
    return image;
}

SharedImage Neighbors::try_image(std::string_view name) {
    const auto& path = seek(name, true).path;
    return path ? load(*path) : nullptr;
}

}  // namespace dio
