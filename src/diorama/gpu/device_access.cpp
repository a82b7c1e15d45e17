#include "diorama/gpu/device_access.h"

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio {
namespace {

constexpr std::size_t most_corners = std::numeric_limits<int>::max();

DeviceCache& cache_of(const std::shared_ptr<gfx::Context>& context) {
    if (!context) fail("Gpu: the device is gone, or the buffer was never made");
    return DeviceCache::of(*context);
}

struct NoPicture {
    Frame frame;
    FrameUniforms uniforms{};
};

gfx::Attribute attribute_for(DeviceCache& cache, const gfx::VertexInput& input, const VertexSource& source) {
    if (!input.element) fail("it is a matrix or an array; declare a vector for each part");
    const OwnBuffer& buffer = cache.buffer(source.buffer);
    if (source.offset % 4 != 0 || source.offset > buffer.element_bytes ||
        input.bytes > buffer.element_bytes - source.offset)
        fail("a {} does not fit at byte {} of an element of {}", input.type, source.offset, buffer.element_bytes);
    return {input.location,      *input.element,       buffer.range.offset + source.offset,
            buffer.range.buffer, buffer.element_bytes, source.per_instance};
}

}  // namespace

DeviceAccess::DeviceAccess(const std::weak_ptr<gfx::Context>& context)
    : context_(context.lock()), cache(cache_of(context_)) {
    if (was_lent_) device.take_back();
}

DeviceAccess::~DeviceAccess() {
    if (was_lent_) device.lend();
}

void DeviceAccess::bind_alone(Program& program, const ShaderAsset& shader, const Uniforms& uniforms) const {
    for (Program::Input& input : program.inputs) {
        input.source = Program::Source::named;
        input.supplied = Supplied::nothing;
    }
    const NoPicture& none = cache.kept.get<NoPicture>();
    InputBinder binder(cache, none.frame, none.uniforms);
    binder.check_names(program, shader, uniforms);
    binder.bind(program, {.own = uniforms});
}

VertexLink::VertexLink(DeviceCache& cache, const Program& program, const Vertices& vertices)
    : call{.primitive = vertices.primitive, .instances = vertices.instances}, device_(cache.device()) {
    program.check_primitive(vertices.primitive);
    if (gfx::corners_of(vertices.primitive) > 3 && !program.geometry_input)
        fail("{}: primitives with adjacency need a geometry stage", program.name);
    std::vector<gfx::Attribute> attributes;
    std::optional<std::size_t> available;
    for (const gfx::VertexInput& input : device_.interface_of(program.id).inputs) {
        at_place([&] { return fmt::format("{}: input {}", program.name, input.name); },
                 [&] {
                     const auto source = std::ranges::find(vertices.sources, input.name, &VertexSource::name);
                     if (source == vertices.sources.end()) fail("it is given no buffer");
                     attributes.push_back(attribute_for(cache, input, *source));
                 });
    }
    // Sources that the compiler has found unused count too.
    for (const VertexSource& source : vertices.sources) {
        const std::size_t size = source.buffer.size();
        if (!source.per_instance) available = std::min(available.value_or(size), size);
        if (source.per_instance && size < vertices.instances)
            fail("{}: input {}: it has {} elements for {} instances", program.name, source.name, size,
                 vertices.instances);
    }
    gfx::BufferId indices{};
    if (vertices.indices.size() > 0) {
        indices = at_place([&] { return program.name + ": the indices"; },
                           [&] { return cache.buffer(vertices.indices).range.buffer; });
        call.index_type = gfx::IndexType::long_index;
        available = vertices.indices.size();
    }
    if (!available && !vertices.count) fail("{}: it is given no buffer, so its vertices need a count", program.name);
    call.corners = vertices.count.value_or(available.value_or(0));
    if (call.corners > available.value_or(most_corners))
        fail("{}: {} vertices are asked for, but there are only {}", program.name, call.corners,
             available.value_or(most_corners));
    if (call.instances > most_corners) fail("{}: there can be {} instances at most", program.name, most_corners);
    call.geometry = device_.make_geometry({.attributes = attributes, .indices = indices});
}

gfx::ProgramOptions vertex_stages(const ShaderAsset& shader) {
    const ShaderAsset::Stage& vertex = shader.stage(ShaderStage::vertex);
    const ShaderAsset::Stage& geometry = shader.stage(ShaderStage::geometry);
    if (!vertex.whole) fail("it needs a main() after a line \"#stage vertex\"");
    return {.vertex = whole_stage_text(vertex), .geometry = whole_stage_text(geometry)};
}

}  // namespace dio
