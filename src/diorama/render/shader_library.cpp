#include "diorama/render/shader_library.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/render/stage_checks.h"

namespace dio {
namespace {

constexpr std::size_t custom_word = 1;
constexpr std::size_t steady_word = 3;

std::shared_ptr<Program> link(gfx::Device& device, const gfx::ProgramOptions& options, const SharedShader& custom) {
    const gfx::ProgramId id = or_throw(device.make_program(options));
    try {
        auto program = std::make_shared<Program>(device, id, custom ? custom->name : "the engine's shader");
        program->whole = custom && custom->stage(ShaderStage::fragment).whole;
        return program;
    } catch (const Error&) {
        device.destroy(id);
        throw;
    }
}

std::shared_ptr<Program> compile(gfx::Device& device, const Variant& variant, const SharedShader& custom,
                                 std::span<const VertexAttribute> attributes) {
    // The names by which a whole vertex stage reads the mesh and its instances.
    std::vector<gfx::Binding> bindings{{"position", 0},
                                       {"normal", 1},
                                       {"color", 2},
                                       {"uv", 3},
                                       {"second_uv", 4},
                                       {"tangent", 5},
                                       {"instance_rows", slot::first_instance_attribute},
                                       {"instance_color", slot::first_instance_attribute + 3}};
    for (unsigned at = 0; at < attributes.size(); ++at) bindings.push_back({attributes[at].name.c_str(), 6 + at});
    if (custom) check_stages(*custom, bindings, device.capabilities());
    gfx::ProgramOptions options = assemble_program(variant, custom.get(), attributes);
    if (custom && custom->stage(ShaderStage::vertex).whole) options.vertex = without_input_locations(options.vertex);
    options.attributes = bindings;
    return link(device, options, custom);
}

}  // namespace

template <class Doomed>
void ShaderLibrary::drop_if(gfx::Device& device, const Doomed& doomed) {
    for (auto entry = programs_.begin(); entry != programs_.end();) {
        if (doomed(entry->first, entry->second)) {
            if (entry->second.program) entry->second.program->destroy(device);
            entry = programs_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void ShaderLibrary::note_steady_source(gfx::Device& device, std::uint64_t hash) {
    constexpr std::size_t most_steady_sources = 64;
    if (hash == 0 || std::ranges::count(steady_hashes_, hash) > 0) return;
    steady_hashes_.push_back(hash);
    if (steady_hashes_.size() <= most_steady_sources) return;
    drop_if(device, [&](const Key& key, const Entry&) { return key[steady_word] == steady_hashes_.front(); });
    steady_hashes_.erase(steady_hashes_.begin());
}

Program* ShaderLibrary::program(gfx::Device& device, const Variant& variant, const SharedShader& custom,
                                ShaderFailure failure, std::span<const VertexAttribute> attributes) {
    if (!custom) attributes = {};
    Hash names;
    names.add(std::bit_cast<std::uint64_t>(variant.finishes));
    for (const VertexAttribute& attribute : attributes) PropertyTraits<std::string>::hash(attribute.name, names);
    if (variant.has(Feature::layers)) {
        for (const LayerCode& layer : variant.layers) names.add(std::bit_cast<std::uint64_t>(layer));
    }
    const std::array<std::uint8_t, 8> choices{static_cast<std::uint8_t>(variant.kind),
                                              static_cast<std::uint8_t>(variant.output),
                                              static_cast<std::uint8_t>(variant.tone_map),
                                              static_cast<std::uint8_t>(variant.fog),
                                              variant.sections,
                                              variant.influences,
                                              variant.outputs};
    const Key key{std::bit_cast<std::uint64_t>(choices),
                  custom ? custom->serial() : 0,
                  names.value(),
                  variant.steady_words != nullptr ? variant.steady_words->hash() : 0,
                  variant.features,
                  std::bit_cast<std::uint64_t>(variant.lights)};

    auto found = programs_.find(key);
    if (found == programs_.end()) {
        note_steady_source(device, key[steady_word]);
        const auto compiled = attempt([&] { return compile(device, variant, custom, attributes); });
        if (!compiled && !custom) fail("the engine's shader does not compile: {}", compiled.error().message);
        const std::string problem = compiled ? "" : custom->locate(compiled.error().message);
        found = programs_.emplace(key, Entry{compiled.value_or(nullptr), custom, problem}).first;
    }
    if (found->second.program) return found->second.program.get();

    if (failure == ShaderFailure::raise && !custom->fallback) throw Error(found->second.problem);
    if (std::ranges::count(reported_, custom->serial()) == 0) {
        reported_.push_back(custom->serial());
        log(LogLevel::error, found->second.problem);
    }
    const bool needs_custom = variant.kind == ProgramKind::post_effect || variant.kind == ProgramKind::image_pass ||
                              variant.kind == ProgramKind::backdrop;
    if (!custom->fallback && needs_custom) return nullptr;
    return program(device, variant, custom->fallback, ShaderFailure::disable, attributes);
}

Program& ShaderLibrary::whole_program(gfx::Device& device, const SharedShader& shader, std::uint64_t use,
                                      const FunctionRef<gfx::ProgramOptions()>& assemble) {
    const Key key{~std::uint64_t{0}, shader->serial(), use};
    auto found = programs_.find(key);
    if (found == programs_.end()) {
        const auto linked = attempt([&] { return link(device, assemble(), shader); });
        const std::string problem = linked ? "" : shader->locate(linked.error().message);
        found = programs_.emplace(key, Entry{linked.value_or(nullptr), shader, problem}).first;
    }
    if (!found->second.program) throw Error(found->second.problem);
    return *found->second.program;
}

void ShaderLibrary::report(LogLevel level, const std::string& message) {
    const std::size_t hash = std::hash<std::string>{}(message);
    if (std::ranges::count(messages_, hash) > 0) return;
    messages_.push_back(hash);
    log(level, message);
}

void ShaderLibrary::sweep(gfx::Device& device) {
    const std::size_t before = programs_.size();
    drop_if(device, [](const Key& key, const Entry& entry) { return key[custom_word] != 0 && entry.custom.expired(); });
    // A shader that is loaded again may make the same mistakes.
    if (programs_.size() != before) messages_.clear();
}

}  // namespace dio
