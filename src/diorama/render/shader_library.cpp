#include "diorama/render/shader_library.h"

#include <algorithm>

#include "diorama/core/fail.h"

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
constexpr std::string_view screen_vertex_source =
#include "screen_vertex.glsl.inc"
    ;
constexpr std::string_view backdrop_source =
#include "backdrop.glsl.inc"
    ;
constexpr std::string_view post_effect_source =
#include "post_effect.glsl.inc"
    ;

constexpr std::array feature_macros{"COLOR_TEXTURE",
                                    "METALLIC_ROUGHNESS_TEXTURE",
                                    "NORMAL_TEXTURE",
                                    "OCCLUSION_TEXTURE",
                                    "EMISSIVE_TEXTURE",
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
                                    "DATA_OUTPUT",
                                    "DECODE_COLOR",
                                    "DECODE_EMISSIVE",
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
                                    "SMOOTH_SECTIONS"};
static_assert(feature_macros.size() == static_cast<std::size_t>(Feature::count));

constexpr std::array<gfx::Binding, 3> uniform_blocks{
    {{"Frame", slot::frame_uniforms}, {"Style", slot::style_uniforms}, {"Layers", slot::layer_uniforms}}};
constexpr std::array<gfx::Binding, 20> samplers{{{"color_texture", 0},
                                                 {"metallic_roughness_texture", 1},
                                                 {"normal_texture", 2},
                                                 {"occlusion_texture", 3},
                                                 {"emissive_texture", 4},
                                                 {"reflections", slot::reflections},
                                                 {"cluster_lights", slot::cluster_lights},
                                                 {"cluster_lists", slot::cluster_lists},
                                                 {"source_picture", slot::picture},
                                                 {"peeled_depth", slot::peeled_depth},
                                                 {"pose_table", slot::pose_table},
                                                 {"morph_targets", slot::morph_targets},
                                                 {"layer_0", slot::first_layer},
                                                 {"layer_1", slot::first_layer + 1},
                                                 {"layer_2", slot::first_layer + 2},
                                                 {"layer_3", slot::first_layer + 3},
                                                 {"layer_4", slot::first_layer + 4},
                                                 {"layer_5", slot::first_layer + 5},
                                                 {"layer_6", slot::first_layer + 6},
                                                 {"layer_7", slot::first_layer + 7}}};

/// The samplers of a material's layers, and the macro that applies them.
std::string layer_macros(const Variant& variant) {
    constexpr std::array kinds{"sampler2D", "samplerCube", "sampler3D"};
    std::string declarations = "#define DECLARE_LAYERS";
    std::string calls = "\n#define APPLY_LAYERS(surface)";
    for (std::size_t at = 0; at < variant.layers.size(); ++at) {
        const auto& [used, decodes, mode, target, mapping, layout, comparison, reading] = variant.layers.at(at);
        if (!used) continue;
        declarations += fmt::format(" uniform highp {} layer_{};", kinds.at(static_cast<std::size_t>(layout)), at);
        std::string value = fmt::format("{}(read_layer(layer_{}, place))", decodes ? "decoded" : "", at);
        if (comparison != Comparison::off)
            value = fmt::format("compared({}, place.z, {}, {})", value, static_cast<int>(comparison), reading);
        calls += fmt::format(
            " {{ vec3 place = layer_place({0}, {1}, surface.normal); apply_layer(surface, {0}, {2}, {3}, {4}); }}", at,
            static_cast<int>(mapping), static_cast<int>(mode), static_cast<int>(target), value);
    }
    return declarations + calls + '\n';
}

std::string preamble(const Variant& variant, const SharedShader& custom, std::span<const VertexAttribute> attributes) {
    std::string text = fmt::format(
        "#define TONE_MAP {}\n#define FOG {}\n#define PARALLEL_LIGHTS {}\n#define LOCAL_LIGHTS {}\n#define CUSTOM "
        "{:d}\n",
        static_cast<int>(variant.tone_map), static_cast<int>(variant.fog), variant.parallel_lights,
        variant.local_lights, custom != nullptr);
    for (std::size_t feature = 0; feature < feature_macros.size(); ++feature) {
        text +=
            fmt::format("#define {} {:d}\n", feature_macros.at(feature), variant.has(static_cast<Feature>(feature)));
    }
    for (std::size_t index = 0; index < attributes.size(); ++index) {
        text += fmt::format("#define ATTRIBUTE_{} {}\n", index, attributes[index].name);
    }
    text += fmt::format("#define SECTIONS {}\n#define INFLUENCES {}\n", variant.sections, variant.influences);
    if (variant.has(Feature::layers)) text += layer_macros(variant);
    if (variant.steady_words != nullptr) text += variant.steady_words->source();
    return text.append(uniforms_source);
}

Result<gfx::ProgramId> compile(gfx::Device& device, const Variant& variant, const SharedShader& custom,
                               std::span<const VertexAttribute> attributes) {
    const std::string start = preamble(variant, custom, attributes);
    gfx::ProgramOptions options{start, start, uniform_blocks, samplers};
    if (variant.kind == ProgramKind::surface) {
        options.vertex.append("#define VARYING out\n")
            .append(varyings_source)
            .append(deformation_source)
            .append(surface_vertex_source);
        options.fragment.append("#define VARYING in\n").append(varyings_source).append(display_source);
        options.fragment.append(lighting_source)
            .append(texturing_source)
            .append(layers_source)
            .append(variant.fog != FogMode::none ? fog_source : "")
            .append(surface_fragment_source);
    } else {
        options.vertex.append(screen_vertex_source);
        options.fragment.append(display_source)
            .append(std::array{backdrop_source, post_effect_source, composite_source}.at(
                static_cast<std::size_t>(variant.kind) - 1));
    }
    if (custom) options.fragment.append("#line 1\n").append(custom->code).append("\n");
    return device.make_program(options);
}

}  // namespace

std::string_view fog_shader_source() { return fog_source; }

template <class Doomed>
void ShaderLibrary::drop_if(gfx::Device& device, const Doomed& doomed) {
    for (auto entry = programs_.begin(); entry != programs_.end();) {
        if (doomed(entry->first, entry->second)) {
            device.destroy(entry->second.program);
            entry = programs_.erase(entry);
        } else {
            ++entry;
        }
    }
}

gfx::ProgramId ShaderLibrary::program(gfx::Device& device, Variant variant, const SharedShader& custom,
                                      std::span<const VertexAttribute> attributes) {
    if (!custom) attributes = {};
    Hash names;
    for (const VertexAttribute& attribute : attributes) PropertyTraits<std::string>::hash(attribute.name, names);
    if (variant.has(Feature::layers)) {
        for (const LayerCode& layer : variant.layers) names.add(std::bit_cast<std::uint64_t>(layer));
    }
    std::uint64_t choices = variant.sections;
    for (const unsigned choice : {static_cast<unsigned>(variant.kind), static_cast<unsigned>(variant.tone_map),
                                  static_cast<unsigned>(variant.fog), unsigned{variant.parallel_lights},
                                  unsigned{variant.local_lights}, unsigned{variant.influences}}) {
        choices = choices << 4U | choice;
    }
    const Key key{choices, custom ? custom->serial() : 0, names.value(),
                  variant.steady_words != nullptr ? variant.steady_words->hash() : 0, variant.features};

    auto found = programs_.find(key);
    if (found == programs_.end()) {
        if (key[3] != 0 && std::ranges::count(steady_hashes_, key[3]) == 0) {
            constexpr std::size_t most_steady_sources = 64;
            steady_hashes_.push_back(key[3]);
            if (steady_hashes_.size() > most_steady_sources) {
                drop_if(device, [&](const Key& other, const Entry&) { return other[3] == steady_hashes_.front(); });
                steady_hashes_.erase(steady_hashes_.begin());
            }
        }
        const auto compiled = compile(device, variant, custom, attributes);
        if (!compiled && !custom) fail("the engine's shader does not compile: {}", compiled.error().message);
        const auto failed_before = [&](const auto& entry) {
            return entry.first[1] == key[1] && entry.second.program == gfx::ProgramId{};
        };
        if (!compiled && std::ranges::none_of(programs_, failed_before))
            log(LogLevel::error, fmt::format("shader {}: {}", custom->name, compiled.error().message));
        found = programs_.emplace(key, Entry{compiled.value_or(gfx::ProgramId{}), custom}).first;
    }
    const gfx::ProgramId result = found->second.program;
    if (result != gfx::ProgramId{} || (!custom->fallback && variant.kind != ProgramKind::surface)) return result;
    return program(device, variant, custom->fallback, attributes);
}

void ShaderLibrary::sweep(gfx::Device& device) {
    drop_if(device, [](const Key& key, const Entry& entry) { return key[1] != 0 && entry.custom.expired(); });
}

}  // namespace dio
