#include "diorama/formats/game_files.h"

#include <algorithm>

#include "diorama/asset/file_finder.h"
#include "diorama/asset/files.h"
#include "diorama/asset/folders.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

bool could_be_skin_image(const std::filesystem::path& file) {
    constexpr auto extensions =
        std::to_array<std::string_view>({".png", ".tga", ".jpg", ".jpeg", ".pcx", ".bmp", ".dds"});
    return std::ranges::count(extensions, extension_of(file)) > 0;
}

/// Quake's tools mark the surfaces and files of coarser levels of detail with "_1" and "_2".
std::string without_detail_mark(std::string_view name) {
    if (name.ends_with("_1") || name.ends_with("_2")) name.remove_suffix(2);
    return lower_case(name);
}

std::string skin_word(std::string_view word) {
    std::string text(trimmed(word));
    std::erase(text, '"');
    return text;
}

}  // namespace

std::string old_name(std::string_view bytes) { return utf8_or_western(trimmed(bytes)); }

std::string shader_name(std::array<char, 64> field) {
    if (std::string_view(&field[1], 6) == "odels/") field[0] = 'm';
    return field_text(field);
}

std::string bare_name(std::string_view path) {
    path.remove_prefix(path.find_last_of("/\\") + 1);
    return old_name(path.substr(0, path.rfind('.')));
}

void expect_signature(BinaryReader& file, std::string_view signature, std::string_view format) {
    if (BinaryReader(file).take(std::ssize(signature)) != signature)
        file.fail_here(fmt::format("it does not begin with {}, so it is not {}", in_quotes(signature), format));
    file.take(std::ssize(signature));
}

Siblings::Siblings(const Source& source) : source_(source), files_(list_files(source.path.parent_path())) {
    // Such as those in which macOS keeps a file's attributes.
    std::erase_if(files_, [](const std::filesystem::path& file) { return file.filename().native().starts_with("._"); });
}

std::optional<std::filesystem::path> Siblings::find(std::string_view name) const {
    std::optional<std::filesystem::path> found;
    for (const auto& file : files_) {
        const std::string own = file.filename().string();
        if (own == name || (!found && same_ignoring_case(own, name))) found = file;
    }
    return found;
}

std::optional<Source> Siblings::open(std::string_view name, ModelData& model) const {
    const auto file = find(name);
    if (!file) return std::nullopt;
    model.files.push_back(*file);
    return Source::open(*file);
}

std::optional<Source> Siblings::require(std::string_view name, ModelData& model) const {
    if (find(name)) return open(name, model);
    warn("{}: {} is missing; going on without it", source_.name, in_quotes(name));
    model.missing_files.push_back(source_.path.parent_path() / name);
    return std::nullopt;
}

std::vector<std::filesystem::path> Siblings::with_extension(std::string_view extension) const {
    std::vector<std::filesystem::path> found;
    std::ranges::copy_if(files_, std::back_inserter(found),
                         [&](const auto& file) { return extension_of(file) == extension; });
    return found;
}

std::vector<std::string> Siblings::own_images() const {
    const std::string stem = lower_case(source_.path.stem().string());
    // Each of Quake 2's figures is tris.md2 in a folder of skins, with their icons and its weapons.
    const bool owns_folder = stem == "tris" || with_extension(extension_of(source_.path)).size() == 1;
    std::multimap<int, std::string> ranked;
    std::vector<std::string> others;
    for (const auto& file : files_) {
        const std::string name = lower_case(file.stem().string());
        if (!could_be_skin_image(file) || name.ends_with("_i") || name.starts_with("icon_")) continue;
        if (name.starts_with(stem)) {
            ranked.emplace(name == stem ? 0 : 1, file.filename().string());
        } else if (owns_folder && name == "skin") {
            ranked.emplace(2, file.filename().string());
        } else if (owns_folder && name != "weapon" && !name.starts_with("w_")) {
            others.push_back(file.filename().string());
        }
    }
    std::vector<std::string> names;
    for (const auto& [rank, name] : ranked) names.push_back(name);
    if (stem == "tris" || (names.empty() && others.size() == 1))
        names.insert(names.end(), others.begin(), others.end());
    return names;
}

std::string Siblings::image_for(const std::string& named) const {
    if (FileFinder(source_.path.parent_path()).find_image(named)) return named;
    const std::vector<std::string> own = own_images();
    if (own.empty()) return named;
    if (!named.empty()) tell_of_stand_in(named, own.front());
    return own.front();
}

std::optional<std::string> Siblings::spare_image(const std::string& named, const ModelData& model) const {
    std::vector<std::string> spare;
    for (const auto& file : files_) {
        const auto is_alike = [&](const auto& used) {
            return same_ignoring_case(used.stem().string(), file.stem().string());
        };
        if (could_be_skin_image(file) && std::ranges::none_of(model.files, is_alike))
            spare.push_back(file.filename().string());
        if (spare.size() > 1) break;
    }
    if (spare.size() != 1 || with_extension(extension_of(source_.path)).size() != 1) return std::nullopt;
    tell_of_stand_in(named, spare[0]);
    return spare[0];
}

void Siblings::tell_of_stand_in(const std::string& named, const std::string& image) const {
    warn("{}: {} is missing; using {}, which lies beside it", source_.name, in_quotes(old_name(named)),
         in_quotes(image));
}

SkinFile::SkinFile(const Siblings& siblings, std::string_view stem, std::string_view variant, ModelData& model) {
    const std::string prefix = without_detail_mark(stem) + "_";
    std::map<std::string, std::filesystem::path> skins;
    for (const auto& file : siblings.with_extension(".skin")) {
        std::string name = lower_case(file.stem().string());
        if (const std::size_t at = name.find(".md3_"); at != std::string::npos) name.erase(at, 4);
        if (name + "_" == prefix) name += "_default";
        if (name.starts_with(prefix)) skins.emplace(name.substr(prefix.size()), file);
    }
    if (skins.empty()) return;
    const auto usual = skins.contains("default") ? skins.find("default") : skins.begin();
    for (const auto& [name, file] : skins) {
        if (name != usual->first && std::ranges::count(model.variants, old_name(name)) == 0)
            model.variants.push_back(old_name(name));
    }
    const auto wanted = skins.find(lower_case(variant));
    const Source source = Source::open((wanted == skins.end() ? usual : wanted)->second);
    model.files.push_back(source.path);
    TextReader text(source);
    do {
        std::string_view line = text.rest();
        if (const std::size_t comment = line.find("//");
            comment == 0 || (comment < line.size() && line[comment - 1] <= ' '))
            line = line.substr(0, comment);
        if (const std::size_t comma = line.find(','); comma != std::string_view::npos)
            shaders_.emplace(lower_case(old_name(skin_word(line.substr(0, comma)))), skin_word(line.substr(comma + 1)));
    } while (text.next_line());
}

std::optional<std::string> SkinFile::shader_of(std::string_view surface, const std::string& own) const {
    auto found = shaders_.find(lower_case(surface));
    if (found == shaders_.end()) found = shaders_.find(without_detail_mark(surface));
    const std::string& shader = found == shaders_.end() || found->second.empty() ? own : found->second;
    if (shader == "*off" || same_ignoring_case(bare_name(shader), "nodraw")) return std::nullopt;
    return shader;
}

}  // namespace dio
