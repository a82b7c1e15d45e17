#include "diorama/render/input_binder.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/render/texture_binder.h"

namespace dio {
namespace {

std::string declaration_of(const gfx::Variable& variable) {
    return variable.count > 1 ? fmt::format("{}[{}]", variable.type, variable.count) : std::string(variable.type);
}

void write_in_block(const gfx::Variable& variable, std::span<const double> numbers, std::span<std::byte> block) {
    const auto rows = static_cast<std::size_t>(variable.rows);
    const auto columns = static_cast<std::size_t>(variable.columns);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        const std::size_t row = at % rows;
        const std::size_t column = at / rows % columns;
        const std::size_t place = variable.offset + at / (rows * columns) * variable.array_stride +
                                  (variable.row_major ? row * variable.matrix_stride + column * 4
                                                      : column * variable.matrix_stride + row * 4);
        const double number = std::clamp(numbers[at], -3e38, 3e38);
        const std::uint32_t word = variable.scalar == gfx::Scalar::real
                                       ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                       : static_cast<std::uint32_t>(std::llround(std::clamp(number, -3e9, 5e9)));
        if (place + 4 <= block.size()) std::ranges::copy(std::bit_cast<std::array<std::byte, 4>>(word), &block[place]);
    }
}

/// The instance's matrix, to positions relative to the eye.
Mat4 matrix_of(const Instance* instance) {
    if (instance == nullptr) return Mat4(1);
    return transpose(Mat4(instance->rows[0], instance->rows[1], instance->rows[2], Vec4(0, 0, 0, 1)));
}

gfx::TextureId texels_in(gfx::Device& device, OwnBuffer& buffer) {
    if (buffer.texels != gfx::TextureId{}) return buffer.texels;
    const gfx::Capabilities& able = device.capabilities();
    const std::size_t channels = buffer.element_bytes % 16 == 0 ? 4 : (buffer.element_bytes == 8 ? 2 : 1);
    if (buffer.mesh && !able.compute) fail("it is given a mesh's stream, which needs OpenGL 4.3");
    if (std::cmp_greater(buffer.range.bytes / 4 / channels, able.largest_buffer_texture))
        fail("its buffer has over {} texels", able.largest_buffer_texture);
    return buffer.texels = device.make_texture(buffer.open_range(), static_cast<int>(channels));
}

void bind_line_or_array(DeviceCache& cache, const Quality& quality, unsigned unit, const Uniform& uniform,
                        gfx::TextureKind kind) {
    gfx::Device& device = cache.device();
    Texture texture = *uniform.texture;
    if (!texture.usable()) {
        device.bind(unit, cache.blank(kind), device.sampler({}));
        return;
    }
    if (texture.image->drawn()) fail("a drawn image is neither a line nor an array");
    const ImageLayout layout = kind == gfx::TextureKind::line ? ImageLayout::flat : ImageLayout::volume;
    if (layout == ImageLayout::flat && texture.image->image.height() != 1)
        fail("it is a sampler1D, but its image is {} pixels high", texture.image->image.height());
    check_layout(texture, layout);
    texture.compression = Compression::none;
    if (texture.storage != TextureStorage::rgba8 && texture.storage != TextureStorage::float16 &&
        texture.storage != TextureStorage::float32)
        texture.storage = TextureStorage::automatic;
    const TextureForm form =
        choose_form(texture, layout, uniform.decode, quality.largest_texture, device.capabilities());
    device.bind(unit, cache.texture(texture.image, form, kind),
                device.sampler({.smooth = texture.filter != Filter::nearest,
                                .mipmaps = form.mipmaps && texture.filter != Filter::linear,
                                .edge_u = static_cast<gfx::Edge>(texture.wrap_u),
                                .edge_v = static_cast<gfx::Edge>(texture.wrap_v),
                                .border = std::bit_cast<Vec4>(texture.border)}));
}

Mat4 shift_by(const Vec3& offset) { return {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {offset, 1}}; }

}  // namespace

const Uniform* InputBinder::find(const Subject& subject, std::string_view name) const {
    const std::span<const Uniform> of_mesh =
        subject.mesh != nullptr ? subject.mesh->data().uniforms : std::span<const Uniform>();
    for (const std::span<const Uniform> list :
         {subject.own, of_mesh, std::span<const Uniform>(frame_.contents().uniforms)}) {
        if (const auto found = std::ranges::find(list, name, &Uniform::name); found != list.end()) return &*found;
    }
    return nullptr;
}

void InputBinder::take(const Uniform& uniform, const gfx::Variable& variable, const Subject& subject) {
    const std::size_t width = static_cast<std::size_t>(variable.rows) * static_cast<std::size_t>(variable.columns);
    if (uniform.texture) fail("it is a {}, but is given a texture", declaration_of(variable));
    if (uniform.color) {
        if (variable.scalar != gfx::Scalar::real || variable.columns > 1 || width < 3)
            fail("it is a {}, but is given a color", declaration_of(variable));
        const Vec4 color = subject.works_in_light ? to_linear(*uniform.color) : std::bit_cast<Vec4>(*uniform.color);
        numbers_.assign(&color.r, &color.r + width);
        return;
    }
    const std::size_t given = uniform.value.size();
    // A driver may shorten an array whose end is never read, so the elements past it are let pass.
    const bool too_many = given > width && !variable.is_array;
    if (given == 0 || given % width != 0 || too_many)
        fail("it is a {}, but is given {} number{}", declaration_of(variable), given, given == 1 ? "" : "s");
    for (const double number : uniform.value) {
        const bool fits = variable.scalar == gfx::Scalar::real ||
                          (number == std::floor(number) && (variable.scalar == gfx::Scalar::integer || number >= 0));
        if (!fits || !std::isfinite(number)) fail("it is a {}, but is given {}", declaration_of(variable), number);
    }
    numbers_.assign(uniform.value.begin(), uniform.value.end());
    numbers_.resize(width * static_cast<std::size_t>(variable.count));
}

void InputBinder::supply(Supplied what, const gfx::Variable& variable, const Subject& subject) {
    numbers_.clear();
    const auto put = [&](const Mat4& matrix) {
        for (int column = 0; column < variable.columns; ++column) {
            for (int row = 0; row < variable.rows; ++row) numbers_.push_back(matrix[column][row]);
        }
    };
    const auto put_vector = [&](const Vec4& vector) { put({vector, Vec4(0), Vec4(0), Vec4(0)}); };
    const Vec3 eye(uniforms_.eye);
    const Mat4 turn(
        transpose(Mat3(normalize(Vec3(uniforms_.right)), normalize(Vec3(uniforms_.up)), -Vec3(uniforms_.forward))));
    const Mat4 model = matrix_of(subject.instance);
    const auto parallels = static_cast<std::size_t>(uniforms_.light_counts.x);
    const std::size_t lights = parallels + static_cast<std::size_t>(uniforms_.light_counts.y);
    const auto display = [&](const Vec4& linear) {
        return subject.works_in_light ? linear : std::bit_cast<Vec4>(from_linear(linear));
    };
    switch (what) {
        case Supplied::model_matrix: put(shift_by(eye) * model); break;
        case Supplied::model_view_matrix: put(turn * model); break;
        case Supplied::model_view_projection_matrix: put(uniforms_.view_projection * model); break;
        case Supplied::normal_matrix: put(Mat4(transpose(inverse(Mat3(turn * model))))); break;
        case Supplied::instance_number:
            numbers_.push_back(subject.instance != nullptr ? subject.instance->number : 0);
            break;
        case Supplied::material_color:
            if (subject.instance == nullptr) break;
            put_vector(display(Vec4(std::bit_cast<glm::u16vec4>(subject.instance->tint.color)) / 65535.0F));
            break;
        case Supplied::view_matrix: put(turn * shift_by(-eye)); break;
        case Supplied::projection_matrix: put(uniforms_.view_projection * transpose(turn)); break;
        case Supplied::view_projection_matrix: put(uniforms_.view_projection * shift_by(-eye)); break;
        case Supplied::eye_projection_matrix: put(uniforms_.view_projection); break;
        case Supplied::camera_position: put_vector({eye + Vec3(uniforms_.viewer), 1}); break;
        case Supplied::time: put_vector(Vec4(uniforms_.eye.w)); break;
        case Supplied::viewport_size: put_vector({1 / uniforms_.viewport.z, 1 / uniforms_.viewport.w, 0, 0}); break;
        case Supplied::light_count: numbers_.push_back(static_cast<double>(lights)); break;
        case Supplied::light_position:
        case Supplied::light_color:
            for (std::size_t at = 0; at < lights; ++at) {
                const bool parallel = at < parallels;
                const LightUniforms& light = parallel ? uniforms_.lighting.parallel_lights.at(at)
                                                      : uniforms_.lighting.local_lights.at(at - parallels);
                const Vec4 place = parallel ? Vec4(Vec3(light.place), 0) : Vec4(Vec3(light.place) + eye, 1);
                put_vector(what == Supplied::light_color ? Vec4(Vec3(light.color), 1) : place);
            }
            break;
        case Supplied::ambient_color: put_vector({Vec3(uniforms_.lighting.ambient), 1}); break;
        case Supplied::mesh_min:
        case Supplied::mesh_max:
            if (subject.mesh == nullptr) break;
            put_vector({what == Supplied::mesh_min ? subject.mesh->box().min : subject.mesh->box().max, 1});
            break;
        case Supplied::pass_share: put_vector(Vec4(subject.pass_share)); break;
        case Supplied::nothing: numbers_ = variable.initial; break;
    }
    numbers_.resize(static_cast<std::size_t>(variable.rows) *
                    static_cast<std::size_t>(variable.columns * variable.count));
}

void InputBinder::bind_sampler(unsigned unit, const gfx::Variable& variable, const Uniform* uniform) {
    using Kind = gfx::TextureKind;
    gfx::Device& device = cache_.device();
    const Kind kind = *variable.texture;
    if (uniform == nullptr || !uniform->texture) {
        device.bind(unit, cache_.blank(kind), device.sampler({}));
        if (uniform != nullptr) fail("it is a {}, but is given no texture", variable.type);
        return;
    }
    const Texture& texture = *uniform->texture;
    if (kind == Kind::buffer) {
        device.bind(unit, texels_in(device, cache_.buffer(texture.image)), {});
        return;
    }
    if (cache_.is_buffer(texture.image)) fail("it is a {}, but is given a buffer", variable.type);
    if (kind == Kind::line || kind == Kind::array) {
        bind_line_or_array(cache_, frame_.settings().quality, unit, *uniform, kind);
        return;
    }
    const auto layout = static_cast<ImageLayout>(kind);
    check_layout(texture, layout);
    bind_texture(cache_, frame_.settings().quality, unit, texture,
                 {uniform->decode, layout, texture.wrap_u, variable.compares});
}

void InputBinder::bind_samplers(const Program::Input& input, const Subject& subject, bool& found) {
    const gfx::Variable& variable = input.variable;
    if (!variable.texture) fail("it is of a {}", variable.type);
    for (int at = 0; at < variable.count; ++at) {
        const Uniform* uniform =
            variable.is_array ? find(subject, fmt::format("{}[{}]", variable.name, at)) : find(subject, variable.name);
        found |= uniform != nullptr;
        bind_sampler(input.unit + static_cast<unsigned>(at), variable, uniform);
    }
}

void InputBinder::bind_given_block(const Program& program, Program::Block& block, const Subject& subject) {
    block.given = false;
    const Uniform* uniform = find(subject, block.name);
    if (uniform == nullptr) return;
    const Result<> done = attempt([&] {
        const gfx::BufferRange& range =
            cache_.buffer(uniform->texture ? uniform->texture->image : nullptr).open_range();
        if (range.bytes < block.bytes.size())
            fail("it has {} bytes, but its buffer only {}", block.bytes.size(), range.bytes);
        cache_.device().bind(block.slot, range);
    });
    block.given = done.has_value();
    if (done) return;
    const std::string message = fmt::format("{}: uniform block {}: {}", program.name, block.name, done.error().message);
    if (frame_.settings().shader_failure == ShaderFailure::raise) throw Error(message);
    cache_.shaders().report(LogLevel::error, message);
}

void InputBinder::bind_named(Program& program, Program::Input& input, const Subject& subject) {
    const gfx::Variable& variable = input.variable;
    const auto block = std::ranges::find(program.blocks, variable.block, &Program::Block::index);
    if (block != program.blocks.end() && block->given) return;
    bool found =
        input.supplied != Supplied::nothing || std::ranges::any_of(variable.initial, [](double x) { return x != 0; });
    const bool is_sampler = variable.scalar == gfx::Scalar::sampler;
    const Uniform* uniform = is_sampler ? nullptr : find(subject, variable.name);
    if (uniform == nullptr && block != program.blocks.end() && variable.name.starts_with(block->name + '.'))
        uniform = find(subject, std::string_view(variable.name).substr(block->name.size() + 1));
    found |= uniform != nullptr;

    const Result<> done = attempt([&] {
        if (is_sampler) {
            bind_samplers(input, subject, found);
            return;
        }
        uniform != nullptr ? take(*uniform, variable, subject) : supply(input.supplied, variable, subject);
    });
    if (!done) {
        const std::string message =
            fmt::format("{}: uniform {}: {}", program.name, variable.name, done.error().message);
        if (frame_.settings().shader_failure == ShaderFailure::raise) throw Error(message);
        if (!std::exchange(input.reported, true)) cache_.shaders().report(LogLevel::error, message);
        supply(Supplied::nothing, variable, subject);
    } else if (!found && !std::exchange(input.reported, true)) {
        cache_.shaders().report(LogLevel::warning,
                                fmt::format("{}: nothing gives the uniform {} a value", program.name, variable.name));
    }
    if (is_sampler) return;
    if (block == program.blocks.end()) {
        cache_.device().set_variable(variable, numbers_);
    } else {
        write_in_block(variable, numbers_, block->bytes);
    }
}

void InputBinder::bind_engine_texture(const Program::Input& input, const Subject& subject) {
    using Source = Program::Source;
    const Material* material = subject.material;
    const auto bind_one = [&](const Texture& texture, const TextureUse& use) {
        bind_texture(cache_, frame_.settings().quality, input.unit, texture, use);
    };
    const Texture* slot_texture =
        input.texture != nullptr && material != nullptr ? input.texture->find(*material) : nullptr;
    if (slot_texture != nullptr) {
        bind_one(*slot_texture, {input.texture->holds_colors && subject.works_in_light});
    } else if (input.source == Source::layer && material != nullptr && input.index < material->layers.size()) {
        const TextureLayer& layer = material->layers[input.index];
        bind_one(layer.texture,
                 {layer.comparison == Comparison::off && subject.works_in_light, layer.layout, layer.wrap_w});
    } else if (input.source == Source::reflections && material != nullptr) {
        bind_one({material->reflections}, {.layout = ImageLayout::cube});
    } else if (input.source == Source::environment && frame_.settings().environment) {
        cache_.device().bind(input.unit, cache_.reflections(frame_.settings().environment),
                             cache_.device().sampler({.mipmaps = true}));
    } else if (input.source == Source::slide && input.index < frame_.contents().slides.size()) {
        bind_one(frame_.contents().slides[input.index].second.texture, {});
    } else {
        cache_.device().bind(input.unit, cache_.blank(input.variable.texture.value_or(gfx::TextureKind::flat)),
                             cache_.device().sampler({}));
    }
}

void InputBinder::bind(Program& program, const Subject& subject) {
    gfx::Device& device = cache_.device();
    device.set_program(program.id);
    for (Program::Block& block : program.blocks) bind_given_block(program, block, subject);
    for (Program::Input& input : program.inputs) {
        const bool named =
            input.source == Program::Source::named ||
            (!subject.own.empty() && std::ranges::count(subject.own, input.variable.name, &Uniform::name) > 0);
        named ? bind_named(program, input, subject) : bind_engine_texture(input, subject);
    }
    for (const Program::Block& block : program.blocks) {
        if (block.given) continue;
        device.fill(block.buffer, block.bytes, gfx::BufferUsage::streamed);
        device.bind(block.slot, block.buffer);
    }
}

void InputBinder::check_names(Program& program, const ShaderAsset& shader, std::span<const Uniform> given) {
    if (std::exchange(program.checked, true)) return;
    for (const Uniform& uniform : given) {
        if (!shader.mentions(std::string_view(uniform.name).substr(0, uniform.name.find_first_of("[."))))
            cache_.shaders().report(LogLevel::warning,
                                    fmt::format("{}: it has no uniform {}", program.name, in_quotes(uniform.name)));
    }
}

}  // namespace dio
