#include "diorama/render/shader_source.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/render/program.h"

namespace dio {
namespace {

constexpr std::string_view uniforms_source =
#include "uniforms.glsl.inc"
    ;
constexpr std::string_view varyings_source =
#include "varyings.glsl.inc"
    ;
constexpr std::string_view display_source =
#include "display.glsl.inc"
    ;
constexpr std::string_view outputs_source =
#include "outputs.glsl.inc"
    ;
constexpr std::string_view surface_source =
#include "surface.glsl.inc"
    ;
constexpr std::string_view finishes_source =
#include "finishes.glsl.inc"
    ;
constexpr std::string_view reflection_source =
#include "reflection.glsl.inc"
    ;
constexpr std::string_view shadows_source =
#include "shadows.glsl.inc"
    ;
constexpr std::string_view lighting_source =
#include "lighting.glsl.inc"
    ;
constexpr std::string_view texturing_source =
#include "texturing.glsl.inc"
    ;
constexpr std::string_view fog_source =
#include "fog.glsl.inc"
    ;
constexpr std::string_view layers_source =
#include "layers.glsl.inc"
    ;
constexpr std::string_view composite_source =
#include "composite.glsl.inc"
    ;
constexpr std::string_view deformation_source =
#include "deformation.glsl.inc"
    ;
constexpr std::string_view surface_vertex_source =
#include "surface_vertex.glsl.inc"
    ;
constexpr std::string_view surface_fragment_source =
#include "surface_fragment.glsl.inc"
    ;
constexpr std::string_view depth_fragment_source =
#include "depth_fragment.glsl.inc"
    ;
constexpr std::string_view screen_vertex_source =
#include "screen_vertex.glsl.inc"
    ;
constexpr std::string_view backdrop_source =
#include "backdrop.glsl.inc"
    ;
constexpr std::string_view post_effect_source =
#include "post_effect.glsl.inc"
    ;
constexpr std::string_view shadow_volume_source =
#include "shadow_volume.glsl.inc"
    ;

constexpr std::array feature_macros{"COLOR_TEXTURE",
                                    "METALLIC_ROUGHNESS_TEXTURE",
                                    "NORMAL_TEXTURE",
                                    "OCCLUSION_TEXTURE",
                                    "EMISSIVE_TEXTURE",
                                    "LIGHTMAP",
                                    "NORMALS",
                                    "COLORS",
                                    "UVS",
                                    "SECOND_UVS",
                                    "UV_TRANSFORM",
                                    "TANGENTS",
                                    "POINTS",
                                    "LIT",
                                    "EMISSIVE",
                                    "ALPHA_MASK",
                                    "SMOOTH_MASK",
                                    "ALPHA_BLEND",
                                    "TWO_SIDED",
                                    "ORTHOGRAPHIC",
                                    "ENVIRONMENT",
                                    "CLUSTERED_LIGHTS",
                                    "LIGHT_LAYERS",
                                    "DECODE_COLOR",
                                    "DECODE_EMISSIVE",
                                    "DECODE_LIGHTMAP",
                                    "LAYERS",
                                    "PHONG",
                                    "BACK_SIDE",
                                    "ADDITIVE",
                                    "STRAIGHT_ALPHA",
                                    "RIBBONS",
                                    "DASHES",
                                    "ROUND_POINTS",
                                    "SMOOTH_POINTS",
                                    "FACES_CAMERA",
                                    "STAYS_UPRIGHT",
                                    "PEELED",
                                    "MORPHED",
                                    "SMOOTH_SECTIONS",
                                    "TWO_CHANNEL_NORMALS",
                                    "OBJECT_NORMALS",
                                    "OWN_REFLECTIONS",
                                    "SCREEN_OCCLUSION",
                                    "CLUSTER_MAPS",
                                    "CLUSTER_MASKS",
                                    "PLAIN_LAMPS",
                                    "SHADES"};
static_assert(feature_macros.size() == static_cast<std::size_t>(Feature::count));
constexpr std::array hook_macros{"DISPLACE", "PREPARE", "SHADE", "LIT", "FINISH", "EFFECT", "BACKDROP"};
static_assert(hook_macros.size() == enum_names(Hook{}).size());

/// The samplers of a material's layers, and the macro that applies them.
std::string layer_macros(const Variant& variant) {
    constexpr std::array kinds{"sampler2D", "samplerCube", "sampler3D"};
    std::string declarations = "#define DECLARE_LAYERS";
    std::string calls = "\n#define APPLY_LAYERS(surface)";
    for (std::size_t at = 0; at < variant.layers.size(); ++at) {
        const auto& [used, decodes, mode, target, mapping, layout, comparison, reading] = variant.layers.at(at);
        if (!used) continue;
        declarations +=
            fmt::format(" uniform highp {} material_layer_{};", kinds.at(static_cast<std::size_t>(layout)), at);
        std::string value = fmt::format("{}(read_layer(material_layer_{}, place))", decodes ? "decoded" : "", at);
        if (comparison != Comparison::off)
            value = fmt::format("compared({}, place.z, {}, {})", value, static_cast<int>(comparison), reading);
        calls += fmt::format(
            " {{ vec3 place = layer_place({0}, {1}, surface.normal, surface.uv); apply_layer(surface, {0}, {2}, {3}, "
            "{4}); }}",
            at, static_cast<int>(mapping), static_cast<int>(mode), static_cast<int>(target), value);
    }
    return declarations + calls + '\n';
}

bool is_whole(const ShaderAsset* custom, ShaderStage stage) { return custom != nullptr && custom->stage(stage).whole; }

std::string macros_of(const Variant& variant, const ShaderAsset* custom, std::span<const VertexAttribute> attributes) {
    std::string text = finish_macros(variant.finishes);
    const auto define = [&](std::string_view name, auto value) {
        text += fmt::format("#define {} {}\n", name, static_cast<int>(value));
    };
    const LightCode& lights = variant.lights;
    define("TONE_MAP", variant.tone_map);
    define("FOG", variant.fog);
    define("DATA_OUTPUT", variant.output == Output::data);
    define("DEPTH_OUTPUT", variant.output == Output::depth);
    define("SHADOW_OUTPUT", variant.output == Output::shadow);
    define("OUTPUTS", variant.outputs);
    define("IMAGE_PASS", variant.kind == ProgramKind::image_pass);
    define("PARALLEL_LIGHTS", lights.parallel_lights);
    define("LOCAL_LIGHTS", lights.local_lights);
    define("PROJECTORS", lights.projectors);
    define("SHADOW_TAPS", lights.shadow_taps);
    define("SHADOWS", +lights.shadows);
    define("PAINTING_SLIDES", +lights.painting_slides);
    define("DECODED_SLIDES", +lights.decoded_slides);
    define("SECTIONS", variant.sections);
    define("INFLUENCES", variant.influences);
    define("CUSTOM", custom != nullptr);
    define("WHOLE_FRAGMENT", variant.output == Output::color && is_whole(custom, ShaderStage::fragment));
    for (std::size_t at = 0; at < feature_macros.size(); ++at)
        define(feature_macros.at(at), variant.has(static_cast<Feature>(at)));
    for (std::size_t at = 0; at < hook_macros.size(); ++at) {
        const auto hook = static_cast<Hook>(at);
        const bool called = hook == Hook::displace || hook > Hook::finish || variant.has(Feature::shades);
        define(fmt::format("HOOK_{}", hook_macros.at(at)), custom != nullptr && called && custom->defines(hook));
    }
    for (std::size_t at = 0; at < attributes.size(); ++at)
        text += fmt::format("#define ATTRIBUTE_{} {}\n", at, attributes[at].name);
    if (variant.has(Feature::layers)) text += layer_macros(variant);
    if (variant.steady_words != nullptr) text += variant.steady_words->source();
    return text;
}

/// The engine's code, and then the user's. Those of the engine's names that the user's declares too are hidden.
std::string joined(const std::string& macros, std::initializer_list<std::string_view> pieces,
                   const ShaderAsset::Stage* own = nullptr) {
    std::string library(uniforms_source);
    for (const std::string_view piece : pieces) library += piece;
    if (own == nullptr || own->text.empty()) return macros + library;

    const std::vector<std::string> taken = global_names(library);
    constexpr auto hooks = enum_names(Hook{});
    std::string before;
    std::string after = "#define varying VARYING\n";
    for (const std::string& name : own->names) {
        if (std::ranges::count(taken, name) == 0 || std::ranges::count(hooks, name) > 0) continue;
        before += fmt::format("#define {0} {1}{0}\n", name, hidden_prefix);
        after += fmt::format("#undef {}\n", name);
    }
    for (const char* name : feature_macros) {
        if (std::ranges::count(own->names, name) > 0) after += fmt::format("#undef {}\n", name);
    }
    return macros + before + library + after + own->text;
}

gfx::ProgramOptions assemble_surface(const Variant& variant, const ShaderAsset* custom, const std::string& macros) {
    const auto own = [&](ShaderStage stage) { return custom != nullptr ? &custom->stage(stage) : nullptr; };
    const bool whole_vertex = is_whole(custom, ShaderStage::vertex);
    const bool whole_fragment = is_whole(custom, ShaderStage::fragment);
    const bool has_geometry = custom != nullptr && !custom->stage(ShaderStage::geometry).text.empty();
    if (whole_vertex && !whole_fragment) fail("a vertex stage with a main() needs a fragment stage with one");
    if (has_geometry && !whole_vertex) fail("a geometry stage needs a vertex and a fragment stage with a main()");
    const auto is_called = [&](Hook hook) { return custom->defines(hook); };
    if (custom != nullptr && !whole_fragment &&
        std::ranges::none_of(std::array{Hook::displace, Hook::prepare, Hook::shade, Hook::lit, Hook::finish},
                             is_called)) {
        fail("it defines none of prepare, shade, lit, finish and main, nor displace after a line \"#stage vertex\"");
    }

    gfx::ProgramOptions options;
    options.vertex =
        whole_vertex ? whole_stage_text(*own(ShaderStage::vertex))
                     : joined(macros + "#define VARYING out\n",
                              {varyings_source, deformation_source, surface_vertex_source}, own(ShaderStage::vertex));
    if (has_geometry) options.geometry = whole_stage_text(*own(ShaderStage::geometry));

    const bool shades = variant.has(Feature::shades) && !whole_fragment;
    const bool discards = variant.has(Feature::alpha_mask) || variant.sections > 0 || shades;
    if (variant.output == Output::color && whole_fragment) {
        options.fragment = whole_stage_text(*own(ShaderStage::fragment));
    } else if (variant.output >= Output::depth && (whole_vertex || !discards)) {
        options.fragment = joined(macros, {depth_fragment_source});
    } else {
        options.fragment =
            joined(macros + "#define VARYING in\n",
                   {varyings_source, display_source, fog_source, outputs_source, texturing_source, surface_source,
                    reflection_source, variant.finishes.parts != 0 ? finishes_source : "", shadows_source,
                    lighting_source, layers_source, surface_fragment_source},
                   shades ? own(ShaderStage::fragment) : nullptr);
    }
    return options;
}

}  // namespace

std::string whole_stage_text(const ShaderAsset::Stage& stage) {
    return stage.version.empty() ? stage.text : fmt::format("{}\n{}", trimmed(stage.version), stage.text);
}

std::string_view fog_shader_source() { return fog_source; }

std::string frame_shader_source() { return joined("", {display_source, fog_source}); }

gfx::ProgramOptions assemble_program(const Variant& variant, const ShaderAsset* custom,
                                     std::span<const VertexAttribute> attributes) {
    const std::string macros = macros_of(variant, custom, attributes);
    if (variant.kind == ProgramKind::surface) return assemble_surface(variant, custom, macros);
    if (variant.kind >= ProgramKind::shadow_volume) {
        return {joined(macros, {variant.kind == ProgramKind::paint ? screen_vertex_source : shadow_volume_source}),
                joined(macros, {depth_fragment_source})};
    }

    const ShaderAsset::Stage* own = custom != nullptr ? &custom->stage(ShaderStage::fragment) : nullptr;
    const bool backdrop = variant.kind == ProgramKind::backdrop;
    if (own != nullptr && !custom->defines(backdrop ? Hook::backdrop : Hook::effect))
        fail("it must define {}", backdrop ? "vec3 backdrop(vec3 direction)" : "vec4 effect(vec2 uv)");
    std::string_view body = variant.kind == ProgramKind::composite ? composite_source : post_effect_source;
    if (backdrop) body = backdrop_source;
    return {joined(macros, {screen_vertex_source}), joined(macros, {display_source, outputs_source, body}, own)};
}

}  // namespace dio
