// Assimp finds and parses few of Ogre's material scripts, and turns a bone's movement by its rest pose.
#include <algorithm>
#include <map>

#include "answer.h"
#include "assimp_file.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "engine.h"
#include "formats.h"

namespace dio::importer {
namespace {

/// A line of a script, or a brace.
using Statement = std::vector<std::string>;

std::vector<Statement> split_script(std::string_view text) {
    std::vector<Statement> statements(1);
    const auto take = [&](std::size_t count) {
        return std::exchange(text, text.substr(std::min(count, text.size()))).substr(0, count);
    };
    if (text.starts_with("\xEF\xBB\xBF")) take(3);
    while (!text.empty()) {
        if (text.starts_with("//")) {
            take(text.find_first_of("\r\n"));
        } else if (text.starts_with("/*")) {
            take(text.find("*/", 2));
            take(2);
        } else if (text[0] == '"') {
            take(1);
            statements.back().emplace_back(take(text.find('"')));
            take(1);
        } else if (text[0] == '{' || text[0] == '}') {
            statements.insert(statements.end(), {Statement{std::string(take(1))}, Statement()});
        } else if (static_cast<unsigned char>(text[0]) > ' ') {
            statements.back().emplace_back(take(text.find_first_of(" \t\r\n{}")));
        } else if (const char blank = take(1)[0]; blank == '\n' || blank == '\r') {
            statements.emplace_back();
        }
    }
    std::erase(statements, Statement());
    return statements;
}

struct Script {
    std::string parent;
    std::vector<Statement> statements;
};

using Scripts = std::map<std::string, Script>;

void collect_scripts(std::string_view text, Scripts& scripts) {
    Script* script = nullptr;
    int depth = 0;
    for (Statement& words : split_script(text)) {
        if (depth == 0 && words[0] != "{") {
            if (words[0] == "abstract" && words.size() > 1) words.erase(words.begin());
            std::string name;
            for (const std::string& word : std::span(words).subspan(1)) name += word + ' ';
            const std::size_t colon = std::min(name.find(": "), name.size());
            const auto [entry, is_new] =
                scripts.try_emplace(words[0] == "material" ? std::string(trimmed(name.substr(0, colon))) : "");
            script = is_new ? &entry->second : nullptr;
            if (script != nullptr && colon < name.size()) script->parent = trimmed(name.substr(colon + 1));
        } else if (script != nullptr) {
            script->statements.push_back(words);
        }
        depth = std::max(depth + (words[0] == "{" ? 1 : 0) - (words[0] == "}" ? 1 : 0), 0);
    }
}

/// Follows the first pass of the first technique, and its first texture.
class ScriptReader {
public:
    explicit ScriptReader(const Scripts& scripts) : scripts_(scripts) {}

    Surface read(const std::string& name) {
        surface_ = {.name = name, .color = colors::white, .roughness = 1};
        std::vector<const Script*> line;
        for (auto found = scripts_.find(name); found != scripts_.end() && !found->first.empty() && line.size() < 32;
             found = scripts_.find(found->second.parent))
            line.insert(line.begin(), &found->second);
        for (const Script* script : line) follow(*script);
        for (const std::string& key : {alias_, map_.file}) {
            if (const auto found = values_.find(key); found != values_.end()) map_.file = found->second;
        }
        if (!map_.file.empty()) surface_.maps.push_back(map_);
        if (surface_.alpha == AlphaMode::automatic) surface_.color.a = 1;
        return surface_;
    }

private:
    void follow(const Script& script) {
        std::map<std::string, int> counts;
        for (const Statement& words : script.statements) {
            if (words.size() > 2 && (words[0] == "set" || words[0] == "set_texture_alias"))
                values_[words[1]] = words[2];
            ++counts[words[0]];
            if (counts["technique"] > 1 || counts["pass"] > 1) continue;
            if (words[0] == "texture_unit") in_later_unit_ = counts[words[0]] > 1;
            if (words[0] == "}") in_later_unit_ = false;
            if (words.size() > 1 && !in_later_unit_) obey(words);
        }
    }

    void obey(const Statement& words) {
        const std::string& key = words[0];
        const auto number = [&](std::size_t at) {
            return at < words.size() ? std::strtof(words[at].c_str(), nullptr) : 1;
        };
        const Color color{unit(number(1)), unit(number(2)), unit(number(3))};
        if (key == "diffuse" && words.size() > 3) surface_.color = {color.r, color.g, color.b, unit(number(4))};
        if ((key == "emissive" || key == "self_illumination") && words.size() > 3) surface_.emissive = color;
        if (key == "specular" && color != colors::black) surface_.roughness = roughness_for(number(words.size() - 1));
        if (key == "lighting") surface_.unlit = words[1] == "off";
        if (key == "cull_hardware") surface_.double_sided = words[1] == "none";
        if (key == "scene_blend" && (words[1] == "alpha_blend" || words[1] == "src_alpha"))
            surface_.alpha = AlphaMode::blend;
        if (key == "scene_blend" && (words[1] == "add" || words.back() == "one")) surface_.alpha = AlphaMode::add;
        if (key == "alpha_rejection" && words[1].starts_with("greater") && surface_.alpha == AlphaMode::automatic)
            surface_.alpha = AlphaMode::mask;
        if (key == "texture") map_.file = words[1];
        if (key == "texture_unit" || key == "texture_alias") alias_ = words[1];
        if (key == "tex_address_mode" && words[1] != "wrap")
            map_.wrap_u = map_.wrap_v = words[1] == "mirror" ? Wrap::mirror : Wrap::clamp;
        if (key == "scale" && std::isnormal(number(1) * number(2))) {
            map_.scale = 1.0F / Vec2(number(1), number(2));
            map_.offset = 0.5F - 0.5F * map_.scale;
        }
    }

    const Scripts& scripts_;
    Surface surface_;
    Map map_;
    std::string alias_;
    std::map<std::string, std::string> values_;
    bool in_later_unit_ = false;
};

void read_scripts(const std::string& stem, Answer& answer) {
    std::vector<std::string> files = names_with(".material");
    std::ranges::sort(files, {}, [&](const std::string& file) {
        return std::pair(!same_ignoring_case(file, stem + ".material"), file);
    });
    Scripts scripts;
    for (const std::string& file : files) collect_scripts(fetch(file).value_or(""), scripts);
    for (Surface& surface : answer.surfaces) {
        if (surface.name.empty() || surface.name.starts_with("BaseWhite")) continue;
        if (scripts.contains(surface.name)) {
            surface = ScriptReader(scripts).read(surface.name);
        } else if (files.empty()) {
            tell(MessageKind::missing, stem + ".material");
        } else {
            tell(MessageKind::warning, fmt::format("no script beside it has the material {}", in_quotes(surface.name)));
        }
    }
}

/// Assimp reads only version 1.8. From 1.30 to 1.100, the others differ in chunks that follow the bones' weights.
std::string as_version_8(std::string bytes) {
    constexpr std::string_view start("\0\x10[MeshSerializer_v", 19);
    constexpr std::uint16_t first_extra = 0x8000;
    const std::size_t end = bytes.find("]\n");
    if (!bytes.starts_with(start) || end == std::string::npos) return bytes;
    const std::string version = bytes.substr(start.size(), end - start.size());
    if (std::ranges::count(std::array{"1.30", "1.40", "1.41", "1.8", "1.100"}, version) == 0)
        fail("its version is {}, and only 1.30 to 1.100 are read; convert it to XML", in_quotes(version));
    // Past the header of the mesh's chunk, and one flag.
    for (std::size_t at = end + 9; at + 6 <= bytes.size();) {
        const std::size_t size = std::max(read_value<std::uint32_t>(bytes, at + 2), 6U);
        const auto id = read_value<std::uint16_t>(bytes, at);
        if (id % 0x1000 != 0 || size > bytes.size() - at) break;  // Some exporters miscount.
        if (id >= first_extra) {
            // Assimp skips a last chunk, so an empty one of bounds stands in.
            bytes.replace(at, std::string::npos, std::string("\0\x90\x22", 3).append(31, 0));
            break;
        }
        at += size;
    }
    return bytes.replace(start.size(), version.size(), "1.8");
}

}  // namespace

Answer read_ogre(const std::string& name, std::string bytes) {
    Answer answer = convert(read_scene(name, as_version_8(std::move(bytes))));
    read_scripts(name.substr(0, lower_case(name).rfind(".mesh")), answer);
    for (Clip& clip : answer.clips) {
        for (Track& track : clip.tracks) {
            if (track.kind != TrackKind::position) continue;
            const Transform& rest = answer.nodes[track.node].transform;
            Track mended{track.node, TrackKind::position};
            for (std::size_t key = 0; key < track.times.size(); ++key) {
                const auto turned = read_value<Vec3>(bytes_of<float>(track.values), sizeof(Vec3) * key);
                mended.add(track.times[key], Vec3(rest.position + to_affine(rest).unapply(turned)));
            }
            track = std::move(mended);
        }
    }
    return answer;
}

}  // namespace dio::importer
