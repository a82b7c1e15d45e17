#include "diorama/formats/shader_files.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio::glsl {
namespace {

constexpr std::array<std::string_view, 4> stage_extensions{".vert", ".geom", ".frag", ".comp"};
constexpr int deepest_include = 32;
constexpr std::size_t most_includes = 1024;
constexpr std::size_t most_bytes = std::size_t{16} << 20U;

/// The name that a line includes, if it is such a line.
std::optional<std::string_view> included_name(std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with("include")) return std::nullopt;
    line.remove_prefix(std::min(line.find_first_of("\"<"), line.size() - 1) + 1);
    return line.substr(0, line.find_first_of("\">"));
}

/// Where a line stands among comments and conditions.
struct Surroundings {
    /// Call it for each line in turn. Returns whether the line begins outside a comment.
    bool pass(std::string_view line) {
        const bool live = !in_comment;
        const std::string_view words = trimmed(line).starts_with('#') ? trimmed(trimmed(line).substr(1)) : "";
        if (live) conditions += (words.starts_with("if") ? 1 : 0) - (words.starts_with("endif") ? 1 : 0);
        for (std::size_t at = 0; at + 1 < line.size() && (in_comment || line.substr(at, 2) != "//"); ++at) {
            if (line.substr(at, 2) != (in_comment ? "*/" : "/*")) continue;
            in_comment = !in_comment;
            ++at;
        }
        return live;
    }

    bool in_comment = false;
    int conditions = 0;
};

struct Reader {
    void append(const Source& source, int depth = 0) {
        if (depth > deepest_include) fail("{}: includes itself, or nests over {} deep", source.name, deepest_include);
        if (files.size() > most_includes || code.size() + source.bytes.size() > most_bytes)
            fail("{}: a shader may have {} includes and {} MB at most", source.name, most_includes, most_bytes >> 20U);
        const auto mark = [&](std::size_t line) {
            code += fmt::format("#line {} \"{}\"\n", line, on_one_line(source.name));
        };
        if (!code.empty()) mark(1);
        std::string_view rest = text_of(source);
        Surroundings surroundings;
        for (std::size_t number = 1; !rest.empty(); ++number) {
            const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
            rest.remove_prefix(line.size());
            const bool ends = !rest.empty();
            rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min(rest.size(), std::size_t{1}));
            const bool live = surroundings.pass(line);
            if (live && trimmed(line) == "#pragma once") read_once.push_back(source.path);
            if (live && trimmed(line).starts_with("#stage")) begin_stage();
            const auto name = live ? included_name(line) : std::nullopt;
            code.append(name ? "" : line).append(ends || name || depth > 0 ? "\n" : "");
            if (!name) continue;
            const auto file = find_file(*name, source.path.parent_path());
            if (file) {
                const Source included = Source::open(*file);
                files.push_back(*file);
                if (std::ranges::count(read_once, included.path) == 0) append(included, depth + 1);
            } else if (surroundings.conditions > 0) {
                // Only the compiler knows whether the line counts.
                mark(number);
                code += fmt::format("#error the file {} is missing\n", in_quotes(*name));
            } else {
                fail("{}:{}: the file {} is missing", source.name, number, in_quotes(*name));
            }
            mark(number + 1);
        }
    }

    /// A stage has seen only the files that stand before all stages.
    void begin_stage() {
        if (!common_files) common_files = read_once.size();
        read_once.resize(*common_files);
    }

    std::string code;
    std::vector<std::filesystem::path> files;
    std::vector<std::filesystem::path> read_once;
    std::optional<std::size_t> common_files;
};

}  // namespace
}  // namespace dio::glsl

namespace dio {

Result<SharedShader> load_shader(const std::filesystem::path& file, SharedShader fallback) {
    return attempt([&] {
        using glsl::stage_extensions;
        const Source source = Source::open(file);
        const std::string own = extension_of(source.path);
        glsl::Reader reader;
        for (std::size_t stage = 0; stage < stage_extensions.size(); ++stage) {
            const std::string_view extension = stage_extensions.at(stage);
            const bool is_sibling = std::ranges::count(std::span(stage_extensions).first(3), own) > 0 && stage < 3;
            if (own != extension && !is_sibling) continue;
            const auto found =
                own == extension ? source.path
                                 : find_file(source.path.stem().string().append(extension), source.path.parent_path());
            if (!found) continue;
            reader.code += fmt::format("\n#stage {}\n", enum_names(ShaderStage{}).at(stage));
            reader.begin_stage();
            if (own != extension) reader.files.push_back(*found);
            reader.append(own == extension ? source : Source::open(*found));
        }
        if (reader.code.empty()) reader.append(source);
        return std::make_shared<const ShaderAsset>(source.name, std::move(reader.code), source.path,
                                                   std::move(fallback), std::move(reader.files));
    });
}

}  // namespace dio
