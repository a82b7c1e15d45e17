#include "diorama/asset/shader.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

/// Drivers differ in how they name a source, but all give the line. So the line's number holds the file's too.
constexpr std::size_t lines_per_origin = 100000;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_in_word(char letter) {
    return is_digit(letter) || letter == '_' || (lower_case(letter) >= 'a' && lower_case(letter) <= 'z');
}

/// With spaces for comments, and all line ends made line feeds.
std::string without_comments(std::string_view code) {
    std::string result;
    std::string_view end;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::string_view rest = code.substr(at);
        if (rest.starts_with("\r\n")) continue;
        if (rest[0] == '\r' || rest[0] == '\n') {
            if (end == "\n") end = {};
            result += '\n';
        } else if (end.empty() ? rest.starts_with("//") || rest.starts_with("/*") : rest.starts_with(end)) {
            end = !end.empty() ? "" : (rest[1] == '/' ? "\n" : "*/");
            result += ' ';
            ++at;
        } else if (end.empty()) {
            result += rest[0];
        }
    }
    return result;
}

/// Takes a word, or else one other character, from the front. Empty at the end.
std::string_view take_token(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_word) - text.begin());
    const std::string_view token = text.substr(0, std::max(length, std::size_t{1}));
    text.remove_prefix(token.size());
    return token;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::size_t number_in(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// With a suffix on each use of the word.
std::string renamed_word(std::string_view text, std::string_view word, std::string_view suffix) {
    std::string result;
    while (!text.empty()) {
        const std::string_view before = text;
        const bool matches = take_token(text) == word;
        result += before.substr(0, before.size() - text.size());
        if (matches) result.append("_").append(suffix);
    }
    return result;
}

/// Whether the name stands before a list of parameters that begins as a hook's does.
bool has_hook_signature(std::string_view text, Hook hook) {
    const std::string_view name = enum_names(hook).at(static_cast<std::size_t>(hook));
    constexpr auto first_types =
        std::to_array<std::string_view>({"Vertex", "Surface", "Surface", "Surface", "Surface", "vec2", "vec3"});
    for (std::string_view token = take_token(text); !token.empty(); token = take_token(text)) {
        std::string_view rest = text;
        if (token != name || take_token(rest) != "(") continue;
        std::string_view type = take_token(rest);
        while (type == "in" || type == "inout" || type == "const" || type == "highp") type = take_token(rest);
        if (type == first_types.at(static_cast<std::size_t>(hook))) return true;
    }
    return false;
}

/// With empty lines for all that `#if 0` leaves out.
std::string without_dead_code(std::string_view rest) {
    std::string result;
    for (int depth = 0; !rest.empty(); result += '\n') {
        const std::string_view line = take_line(rest);
        std::string_view words = line;
        const std::string_view directive = take_token(words) == "#" ? take_token(words) : "";
        if (depth == 1 && (directive == "else" || directive == "elif" || directive == "endif")) depth = 0;
        if (depth > 0) {
            depth += (directive.starts_with("if") ? 1 : 0) - (directive == "endif" ? 1 : 0);
            if (directive == "line") result += line;
            continue;
        }
        result += line;
        if (directive == "if" && trimmed(words) == "0") depth = 1;
    }
    return result;
}

std::string line_mark(std::string_view name) { return fmt::format("#line 1 \"{}\"\n", on_one_line(name)); }

}  // namespace

std::vector<std::string> global_names(std::string_view code) {
    const std::string plain = without_comments(code);
    std::vector<std::string> names;
    std::string_view rest = plain;
    std::string_view before;
    std::string_view last;
    int depth = 0;
    for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest)) {
        if (token == "#") {
            take_line(rest);
            continue;
        }
        const bool follows_type = !before.empty() && (is_in_word(before[0]) || before == "," || before == "}");
        if (depth == 0 && follows_type && is_in_word(last[0]) && token.find_first_of("(;=[{,") == 0)
            names.emplace_back(last);
        if (token.find_first_of("({[") == 0) ++depth;
        if (token.find_first_of(")}]") == 0) --depth;
        before = std::exchange(last, token);
    }
    return names;
}

ShaderAsset::ShaderAsset(std::string label, std::string text, std::filesystem::path source,
                         std::shared_ptr<const ShaderAsset> earlier, std::vector<std::filesystem::path> others)
    : name(std::move(label)),
      code(std::move(text)),
      file(std::move(source)),
      fallback(std::move(earlier)),
      included(std::move(others)),
      origins_{name} {
    const std::string plain = without_dead_code(without_comments(code));
    Stage common;
    Stage* current = &common;
    std::size_t origin = 0;
    std::size_t line_number = 1;
    const auto mark = [&] {
        current->text += fmt::format("#line {}\n", (origin + 1) * lines_per_origin + line_number);
    };
    mark();
    for (std::string_view rest = plain; !rest.empty();) {
        const std::string_view line = take_line(rest);
        std::string_view words = line;
        const std::string_view directive = take_token(words) == "#" ? take_token(words) : "";
        ++line_number;
        if (directive == "stage") {
            constexpr auto known = enum_names(ShaderStage{});
            const auto* found = std::ranges::find(known, lower_case(trimmed(words)));
            if (found == known.end()) {
                fail("{}:{}: {} is no stage; there are vertex, geometry, fragment and compute", origins_[origin],
                     line_number - 1, in_quotes(trimmed(words)));
            }
            current = &stages_.at(static_cast<std::size_t>(found - known.begin()));
        } else if (directive == "line") {
            line_number = number_in(take_token(words)) % lines_per_origin;
            if (const std::string_view quoted = trimmed(words); quoted.size() > 1 && quoted[0] == '"') {
                origin = origins_.size();
                origins_.emplace_back(quoted.substr(1, quoted.size() - 2));
            }
        } else if (directive == "version") {
            current->version = line;
        } else {
            current->text.append(line) += '\n';
            // A mark in a branch that is left out does not count.
            if (directive != "endif" && directive != "else" && directive != "elif") continue;
        }
        mark();
    }
    if (current == &common) stages_[static_cast<std::size_t>(ShaderStage::fragment)].text = "\n";

    for (Stage& stage : stages_) {
        if (stage.text.empty()) continue;
        stage.text.insert(0, common.text);
        if (stage.version.empty()) stage.version = common.version;
        stage.names = global_names(stage.text);
        stage.whole = std::ranges::count(stage.names, "main") > 0;
    }
    constexpr auto hooks = enum_names(Hook{});
    for (unsigned hook = 0; hook < hooks.size(); ++hook) {
        const Stage& home = stage(Hook(hook) == Hook::displace ? ShaderStage::vertex : ShaderStage::fragment);
        if (!home.whole && std::ranges::count(home.names, hooks.at(hook)) > 0 &&
            has_hook_signature(home.text, Hook(hook)))
            hooks_ |= 1U << hook;
    }
    std::string_view rest = plain;
    for (std::string_view token = take_token(rest); !token.empty(); token = take_token(rest))
        words_.emplace_back(token);
    std::ranges::sort(words_);
    words_.erase(std::ranges::unique(words_).begin(), words_.end());
}

bool ShaderAsset::has_whole_stage() const { return std::ranges::any_of(stages_, &Stage::whole); }

bool ShaderAsset::mentions(std::string_view word) const { return std::ranges::binary_search(words_, word); }

std::string ShaderAsset::locate(std::string_view log) const {
    // Mesa writes "0:12(5)", NVIDIA "0(12)", and the others "0:12".
    std::string result;
    bool located = false;
    for (std::size_t at = 0; at < log.size(); ++at) {
        const std::string_view rest = log.substr(at);
        const bool begins = (rest.starts_with("0:") || rest.starts_with("0(")) && (at == 0 || !is_digit(log[at - 1]));
        const std::size_t number = begins ? number_in(rest.substr(2)) : 0;
        const std::size_t origin = number / lines_per_origin;
        if (origin == 0 || origin > origins_.size()) {
            result += rest[0];
            continue;
        }
        result += fmt::format("{}:{}", origins_[origin - 1], number % lines_per_origin);
        at += std::min(rest.find_first_not_of("0123456789()", 2), rest.size()) - 1;
        located = true;
    }
    return located ? result : fmt::format("{}: {}", name, result);
}

std::string ShaderAsset::portable_text(ShaderStage which) const {
    std::string result;
    for (std::string_view rest = stage(which).text; !rest.empty();) {
        const std::string_view line = take_line(rest);
        const std::size_t number = line.starts_with("#line ") ? number_in(line.substr(6)) : 0;
        result += number == 0 ? fmt::format("{}\n", line)
                              : fmt::format("#line {} \"{}\"\n", number % lines_per_origin,
                                            on_one_line(origins_.at(number / lines_per_origin - 1)));
    }
    return result;
}

SharedShader make_shader(std::string name, const ShaderStages& stages) {
    std::string code;
    std::size_t stage = 0;
    for (const std::string* text : {&stages.vertex, &stages.geometry, &stages.fragment}) {
        const std::string_view label = enum_names(ShaderStage{}).at(stage++);
        if (!text->empty())
            code += fmt::format("#stage {}\n{}{}\n", label, line_mark(fmt::format("{} ({})", name, label)), *text);
    }
    return make_shader(std::move(name), std::move(code));
}

namespace {

SharedShader make_chain(const std::vector<SharedShader>& shaders) {
    struct Call {
        std::string_view head;
        std::string_view step;
        std::string_view tail;
    };
    constexpr std::array<Call, 5> calls{
        {{"void displace(inout Vertex vertex) {", "displace_{}(vertex);", "}"},
         {"void prepare(inout Surface surface) {", "prepare_{}(surface);", "}"},
         {"void shade(inout Surface surface) {", "shade_{}(surface);", "}"},
         {"vec3 lit(Surface surface, Lamp lamp) { vec3 last;", "last = lit_{}(surface, lamp);", "return last; }"},
         {"void finish(Surface surface, inout Pixel pixel) {", "finish_{}(surface, pixel);", "}"}}};
    std::string name;
    for (const SharedShader& shader : shaders) name += (name.empty() ? "" : " + ") + shader->name;
    // A number of its own keeps the functions of a chain that is chained again apart.
    const auto suffix = [&](std::size_t at) { return fmt::format("{}_{}", shaders[at]->serial(), at); };
    std::string code;
    for (const ShaderStage stage : {ShaderStage::vertex, ShaderStage::fragment}) {
        code += fmt::format("#stage {}\n", enum_names(stage).at(static_cast<std::size_t>(stage)));
        std::array<std::string, calls.size()> steps;
        for (std::size_t at = 0; at < shaders.size(); ++at) {
            std::string text = shaders[at]->portable_text(stage);
            for (std::size_t hook = 0; hook < calls.size(); ++hook) {
                if (!shaders[at]->defines(Hook(hook)) || (hook == 0) != (stage == ShaderStage::vertex)) continue;
                text = renamed_word(text, enum_names(Hook{}).at(hook), suffix(at));
                steps.at(hook) += fmt::format(fmt::runtime(calls.at(hook).step), suffix(at));
            }
            code += text;
        }
        for (std::size_t hook = 0; hook < calls.size(); ++hook) {
            if (!steps.at(hook).empty())
                code += fmt::format("{}{}{}\n", calls.at(hook).head, steps.at(hook), calls.at(hook).tail);
        }
    }
    return make_shader(std::move(name), std::move(code));
}

}  // namespace

SharedShader chain_shaders(const std::vector<SharedShader>& shaders) {
    std::vector<std::uint64_t> serials;
    for (const SharedShader& shader : shaders) {
        if (!shader || shader->has_whole_stage()) fail("chain_shaders: a shader is null, or has a whole stage");
        serials.push_back(shader->serial());
    }
    // A material whose uniforms change is made anew in each frame, and must not be compiled anew.
    static std::mutex mutex;
    static std::map<std::vector<std::uint64_t>, std::weak_ptr<const ShaderAsset>> chains;
    const std::scoped_lock lock(mutex);
    if (SharedShader known = chains[serials].lock()) return known;
    std::erase_if(chains, [](const auto& entry) { return entry.second.expired(); });
    SharedShader chain = make_chain(shaders);
    chains[serials] = chain;
    return chain;
}

}  // namespace dio
