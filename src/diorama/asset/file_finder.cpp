#include "diorama/asset/file_finder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "diorama/core/code_pages.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

using FoldedNames = std::multimap<std::string, std::string, std::less<>>;

/// Those that stand in for one another, the better first.
constexpr std::array<std::string_view, 14> image_extensions{".png", ".tga", ".jpg", ".jpeg", ".dds", ".bmp", ".webp",
                                                            ".gif", ".psd", ".pcx", ".ppm",  ".pgm", ".hdr", ".exr"};
constexpr std::array<std::string_view, 10> texture_folders{"textures", "texture", "tex",   "maps",      "images",
                                                           "img",      "bitmaps", "skins", "materials", "media"};
/// Western, Cyrillic and Central European Windows, Japanese, both Chinese, Korean, Greek, Turkish, and DOS.
constexpr std::array old_code_pages{"CP1252", "CP1251", "CP1250", "CP932", "CP936", "CP950",
                                    "CP949",  "CP1253", "CP1254", "CP437", "CP866"};

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('/') + 1); }

/// The name, and what it is if its bytes are in an old code page. A reader may have taken them for Western already.
std::vector<std::string> spellings_of(std::string_view name) {
    std::vector<std::string> spellings{std::string(name)};
    if (!is_ascii(name)) {
        std::string bytes(name);
        if (utf8_or_western(name) == name) {
            bytes = recode(name, "UTF-8", "CP1252").value_or(recode(name, "UTF-8", "ISO-8859-1").value_or(""));
            if (!bytes.empty()) spellings.push_back(bytes);
        }
        for (const char* page : old_code_pages) {
            auto spelling = recode(bytes, page);
            if (spelling && !spelling->empty() && std::ranges::count(spellings, *spelling) == 0)
                spellings.push_back(*std::move(spelling));
        }
    }
    // Only now, since in Japanese and Chinese a letter's second byte may look like a backslash.
    for (std::string& spelling : spellings) std::ranges::replace(spelling, '\\', '/');
    return spellings;
}

/// Of "a/b/c": itself, "b/c" and "c". None climbs to a folder above.
std::vector<std::string> tails_of(const std::string& name) {
    constexpr std::size_t most_tails = 16;
    std::vector<std::string> tails;
    for (std::size_t at = name.size(); at != std::string::npos && at > 0 && tails.size() < most_tails;) {
        at = name.rfind('/', at - 1);
        if (name.compare(at + 1, 3, "../") == 0) break;
        tails.insert(tails.begin(), name.substr(at + 1));
    }
    return tails;
}

/// Of the names that fold alike, the one that is spelled alike, or else the first.
const std::string* pick_name(const FoldedNames& names, std::string_view name) {
    const auto [first, last] = names.equal_range(folded_case(name));
    const auto exact = std::find_if(first, last, [&](const auto& entry) { return entry.second == name; });
    if (first == last) return nullptr;
    return &(exact == last ? first : exact)->second;
}

std::string_view stem_of(std::string_view name) {
    // What follows the dot in "wood.001" tells it from "wood.002".
    const std::size_t dot = name.rfind('.');
    const bool has_extension =
        dot != std::string_view::npos && name.size() - dot <= 5 && (dot + 1 == name.size() || name[dot + 1] > '9');
    return has_extension ? name.substr(0, dot) : name;
}

const std::string* with_any_extension(const FoldedNames& files, std::string_view name) {
    for (const std::string_view stem : {name, stem_of(name)}) {
        const std::string folded = folded_case(stem);
        for (const std::string_view extension : image_extensions) {
            if (const auto found = files.find(folded + std::string(extension)); found != files.end())
                return &found->second;
        }
    }
    return nullptr;
}

/// The one image that DOS would call "BRICKW~1.JPG", or an exporter would cut to "BRICKWAL.JPG".
const std::string* by_short_name(const FoldedNames& files, std::string_view name) {
    const std::string_view stem = stem_of(name);
    const bool has_tilde = stem.size() == 8 && stem[6] == '~';
    const bool is_cut = stem.size() == 8 && std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    if (!has_tilde && !is_cut) return nullptr;
    const std::string start = lower_case(stem.substr(0, has_tilde ? 6 : 8));
    const std::string* found = nullptr;
    for (auto file = files.lower_bound(start.substr(0, 1)); file != files.end() && file->first[0] == start[0]; ++file) {
        std::string whole(stem_of(file->first));
        if (std::ranges::count(image_extensions, std::string_view(file->first).substr(whole.size())) == 0) continue;
        if (has_tilde) std::erase_if(whole, [](char letter) { return letter == ' ' || letter == '.'; });
        if (!whole.starts_with(start)) continue;
        // "TEXTURE1" is not short for "texture12".
        if (!has_tilde && whole.size() > 8 && whole.find_first_not_of("0123456789", 7) > 8) continue;
        if (found != nullptr && !same_ignoring_case(stem_of(*found), stem_of(file->second))) return nullptr;
        if (found == nullptr) found = &file->second;
    }
    return found;
}

}  // namespace

const FileFinder::Index& FileFinder::index_of(const vfs::Place& folder) {
    const auto [entry, fresh] = indices_.try_emplace(folder.path().native());
    if (fresh) {
        const vfs::Listing listing = folder.list();
        for (const std::string& name : listing.files) entry->second.files.emplace(folded_case(name), name);
        for (const std::string& name : listing.folders) entry->second.folders.emplace(folded_case(name), name);
    }
    return entry->second;
}

std::optional<vfs::Place> FileFinder::folder_of(const vfs::Place& from, std::string_view name) {
    std::optional<vfs::Place> folder = name.starts_with('/') ? from.at("/") : from;
    for (std::size_t slash = 0; folder && (slash = name.find('/')) != std::string_view::npos;) {
        const std::string part(name.substr(0, slash));
        name.remove_prefix(slash + 1);
        if (part.empty() || part == ".") continue;
        std::optional<vfs::Place> next = folder->at(part);
        if (next && !next->exists()) {
            const Index& index = index_of(*folder);
            const std::string* other = pick_name(index.folders, part);
            if (other == nullptr) other = pick_name(index.files, part);  // An archive.
            next = other == nullptr ? std::nullopt : folder->at(*other);
        }
        folder = next ? next->as_folder() : std::nullopt;
    }
    return folder;
}

std::optional<vfs::Place> FileFinder::match_case(const vfs::Place& folder, const std::string& name) {
    const std::optional<vfs::Place> parent = folder_of(folder, name);
    const std::string* file = parent ? pick_name(index_of(*parent).files, last_part(name)) : nullptr;
    return file == nullptr ? std::nullopt : parent->at(*file);
}

std::optional<FoundFile> FileFinder::best_of(std::span<const Lead> leads, bool image) {
    for (const Lead& lead : leads) {
        if (const auto place = lead.from->at(lead.name); place && place->is_file())
            return FoundFile{place->absolute_path()};
    }
    std::vector<std::pair<vfs::Place, std::string_view>> folders;
    for (const Lead& lead : leads) {
        if (auto folder = folder_of(*lead.from, lead.name))
            folders.emplace_back(*std::move(folder), last_part(lead.name));
    }
    constexpr std::array rules{pick_name, with_any_extension, by_short_name};
    for (const auto rule : std::span(rules).first(image ? rules.size() : 1)) {
        for (const auto& [folder, name] : folders) {
            const std::string* file = rule(index_of(folder).files, name);
            if (const auto place = file == nullptr ? std::nullopt : folder.at(*file))
                return FoundFile{.path = place->absolute_path(), .same_name = false};
        }
    }
    return std::nullopt;
}

std::optional<FoundFile> FileFinder::search(std::string_view name, bool image) {
    constexpr std::size_t longest_name = 4096;
    if (name.empty() || name.size() > longest_name || name.find('\0') != std::string_view::npos) return std::nullopt;

    std::vector<Lead> leads;
    const auto add = [&](const std::vector<vfs::Place>& places, const std::string& lead) {
        // What lies in an archive reaches the disk only below a mounted folder.
        const bool may_leave = overlay_.in_archive && (vfs::has_root(lead) || !vfs::inner_name(lead));
        for (const vfs::Place& place : places) {
            if (!may_leave || place.archive) leads.push_back({&place, lead});
        }
    };
    const auto add_stated = [&](const std::string& spelling) {
        add(overlay_.beside, spelling);
        add(overlay_.roots, vfs::has_root(spelling) ? vfs::inner_name(spelling).value_or("") : spelling);
    };
    const auto take_best = [&] { return best_of(std::exchange(leads, {}), image); };

    // On this system a backslash may be part of a name.
    if (name.find('\\') != std::string_view::npos && !overlay_.in_archive) add(overlay_.beside, std::string(name));
    const std::vector<std::string> spellings = spellings_of(name);
    for (const std::string& spelling : spellings) {
        add_stated(spelling);
        if (auto found = take_best()) {
            found->same_name &= &spelling == spellings.data();
            return found;
        }
    }

    const auto guess = [&](const auto& add_leads) {
        for (const std::string& spelling : spellings) add_leads(vfs::inner_name(spelling).value_or(spelling));
        std::optional<FoundFile> found = take_best();
        if (found) found->same_folder = false;
        return found;
    };
    std::optional<FoundFile> found = guess([&](const std::string& spelling) {
        for (const std::string& tail : tails_of(spelling)) add(overlay_.beside, tail);
    });
    if (found || !image) return found;
    return guess([&](const std::string& spelling) {
        const std::string file(last_part(spelling));
        // An unpacked game names its files from a root somewhere above.
        if (file != spelling && vfs::inner_name(spelling)) {
            for (const char* up : {"../", "../../", "../../../", "../../../../"}) add(overlay_.beside, up + spelling);
        }
        for (const char* up : {"", "../"}) {
            for (const std::string_view folder : texture_folders)
                add(overlay_.beside, std::string(up).append(folder).append("/").append(file));
        }
        add(overlay_.roots, file);
    });
}

}  // namespace dio
