#include "diorama/render/stage_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

/// Those that the text also uses.
std::vector<std::string> inputs_of(const std::string& text) {
    static const std::regex input(
        R"(\b(?:in|attribute)\s{1,64}(?:\w{1,8}p\s{1,64})?\w{1,64}\s{1,64}(\w{1,256})\s{0,64};)");
    std::vector<std::string> names;
    for (std::sregex_iterator match(text.begin(), text.end(), input); match != std::sregex_iterator(); ++match) {
        const std::regex use(fmt::format(R"(\b{}\b)", match->str(1)));
        if (std::regex_search(match->suffix().first, text.end(), use)) names.push_back(match->str(1));
    }
    return names;
}

void check_vertex_inputs(const ShaderAsset& shader, std::span<const gfx::Binding> attributes) {
    std::vector<std::string_view> known;
    for (const gfx::Binding& attribute : attributes) known.emplace_back(attribute.name);
    for (const std::string& name : inputs_of(shader.stage(ShaderStage::vertex).text)) {
        if (std::ranges::count(known, name) == 0)
            fail("the mesh has no input {}; it has {}", in_quotes(name), fmt::join(known, ", "));
    }
    for (const char* word :
         {"ftransform", "gl_Vertex", "gl_Normal", "gl_ModelViewMatrix", "gl_ModelViewProjectionMatrix"}) {
        if (shader.mentions(word)) {
            fail(
                "{} is of the old fixed OpenGL; declare inputs such as position and normal, and uniforms such as "
                "model_view_projection_matrix",
                word);
        }
    }
}

}  // namespace

void check_stages(const ShaderAsset& shader, std::span<const gfx::Binding> attributes,
                  const gfx::Capabilities& driver) {
    const ShaderAsset::Stage& vertex = shader.stage(ShaderStage::vertex);
    const ShaderAsset::Stage& geometry = shader.stage(ShaderStage::geometry);
    const ShaderAsset::Stage& fragment = shader.stage(ShaderStage::fragment);
    if (vertex.text.empty() && std::ranges::count(fragment.names, "displace") > 0 && shader.mentions("Vertex"))
        fail(R"(displace must follow a line "#stage vertex", and the rest a line "#stage fragment")");
    if (vertex.whole) check_vertex_inputs(shader, attributes);
    for (const ShaderAsset::Stage* stage : {&vertex, &geometry, &fragment}) {
        if (driver.embedded && stage->whole && !stage->version.empty() && !trimmed(stage->version).ends_with("es"))
            fail("{} is not for OpenGL ES; without that line it serves both", in_quotes(trimmed(stage->version)));
    }
    if (!vertex.whole || !fragment.whole) return;
    const ShaderAsset::Stage& before = geometry.text.empty() ? vertex : geometry;
    // Stages may also meet by location, whatever their names.
    static const std::regex located(R"(location\s{0,64}=[^)]{0,64}\)\s{0,64}(?:\w{1,16}\s{1,64})?in\b)");
    if (std::regex_search(fragment.text, located)) return;
    for (const std::string& name : inputs_of(fragment.text)) {
        if (std::ranges::count(before.names, name) == 0)
            fail("the fragment stage reads {}, which the stage before it does not write", in_quotes(name));
    }
}

std::string without_input_locations(const std::string& vertex_stage) {
    static const std::regex location(R"(layout[ \t]{0,64}\([ \t]{0,64}location[^)\n]{0,64}\)[ \t]{0,64}(?=in\b))");
    return std::regex_replace(vertex_stage, location, "");
}

}  // namespace dio
