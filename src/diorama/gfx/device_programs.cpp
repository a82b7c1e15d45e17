#include <algorithm>
#include <array>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/gfx/gl_state.h"

namespace dio::gfx {
namespace {

template <class GetLog>
std::string read_log(GLuint object, GetLog get_log) {
    std::array<char, 4096> log{};
    get_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
    return on_one_line(trimmed(log.data()));
}

bool asks_for(const ProgramOptions& options, std::string_view word) {
    return std::ranges::any_of(std::array{&options.vertex, &options.geometry, &options.fragment, &options.compute},
                               [&](const std::string* text) { return text->find(word) != std::string::npos; });
}

/// What the driver lacks for a program; empty if nothing.
std::string_view missing_for(const ProgramOptions& options, const Capabilities& able) {
    if (!options.compute.empty() && !able.compute) return "a compute stage needs OpenGL 4.3 or OpenGL ES 3.1";
    if (!options.geometry.empty() && !able.geometry_stage) return "a geometry stage needs OpenGL 3.3 or OpenGL ES 3.2";
    if (!able.geometry_stage && asks_for(options, " samplerBuffer "))
        return "a samplerBuffer needs OpenGL 3.3 or OpenGL ES 3.2";
    if (able.embedded && asks_for(options, " sampler1D ")) return "a sampler1D needs desktop OpenGL";
    return {};
}

/// What stands before each stage that has no version line. In OpenGL ES all stages must be of one version.
std::string preamble_for(const ProgramOptions& options, const Capabilities& able) {
    const bool kernel = !options.compute.empty();
    if (!able.embedded) return kernel ? "#version 430 core\n" : "#version 330 core\n";
    const bool newest = !options.geometry.empty() || asks_for(options, " samplerBuffer ");
    std::string text = fmt::format("#version {} es\n", newest ? 320 : (kernel ? 310 : 300));
    for (const char* type : {"float", "int", "sampler2D", "samplerCube", "usampler2D", "sampler3D", "sampler2DArray",
                             "sampler2DShadow", "sampler2DArrayShadow", "samplerCubeShadow"})
        text += fmt::format("precision highp {};\n", type);
    if (kernel) text += "precision highp image2D;\n";
    if (newest) text += "precision highp samplerBuffer;\n";
    return text;
}

/// Returns the compiler's log if it fails.
std::optional<std::string> attach_stage(GLuint program, GLenum stage, const std::string& source,
                                        const std::string& preamble) {
    std::string text = source;
    if (!source.starts_with("#version")) {
        // Extensions must be asked for before any code, and so before the preamble's own.
        std::string extensions;
        for (std::size_t at = text.find("#extension"); at != std::string::npos; at = text.find("#extension", at)) {
            const std::size_t length = std::min(text.find('\n', at), text.size()) - at;
            extensions.append(text, at, length) += '\n';
            text.erase(at, length);
        }
        text.insert(0, std::string(preamble).insert(preamble.find('\n') + 1, extensions));
    }
    const std::array<const char*, 1> parts{text.c_str()};
    const GLuint shader = glCreateShader(stage);
    if (shader == 0) return "the driver lacks this stage";
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);  // It lives until the program goes.
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    return compiled != 0 ? std::nullopt : std::optional(read_log(shader, glGetShaderInfoLog));
}

struct GlslType {
    GLenum code;
    std::string_view name;
    Scalar scalar;
    int rows = 1;
    int columns = 1;
    std::optional<TextureKind> texture{};
    bool compares = false;
};

constexpr std::array glsl_types{
    GlslType{GL_FLOAT, "float", Scalar::real},
    GlslType{GL_FLOAT_VEC2, "vec2", Scalar::real, 2},
    GlslType{GL_FLOAT_VEC3, "vec3", Scalar::real, 3},
    GlslType{GL_FLOAT_VEC4, "vec4", Scalar::real, 4},
    GlslType{GL_INT, "int", Scalar::integer},
    GlslType{GL_INT_VEC2, "ivec2", Scalar::integer, 2},
    GlslType{GL_INT_VEC3, "ivec3", Scalar::integer, 3},
    GlslType{GL_INT_VEC4, "ivec4", Scalar::integer, 4},
    GlslType{GL_UNSIGNED_INT, "uint", Scalar::unsigned_integer},
    GlslType{GL_UNSIGNED_INT_VEC2, "uvec2", Scalar::unsigned_integer, 2},
    GlslType{GL_UNSIGNED_INT_VEC3, "uvec3", Scalar::unsigned_integer, 3},
    GlslType{GL_UNSIGNED_INT_VEC4, "uvec4", Scalar::unsigned_integer, 4},
    GlslType{GL_BOOL, "bool", Scalar::boolean},
    GlslType{GL_BOOL_VEC2, "bvec2", Scalar::boolean, 2},
    GlslType{GL_BOOL_VEC3, "bvec3", Scalar::boolean, 3},
    GlslType{GL_BOOL_VEC4, "bvec4", Scalar::boolean, 4},
    GlslType{GL_FLOAT_MAT2, "mat2", Scalar::real, 2, 2},
    GlslType{GL_FLOAT_MAT2x3, "mat2x3", Scalar::real, 3, 2},
    GlslType{GL_FLOAT_MAT2x4, "mat2x4", Scalar::real, 4, 2},
    GlslType{GL_FLOAT_MAT3x2, "mat3x2", Scalar::real, 2, 3},
    GlslType{GL_FLOAT_MAT3, "mat3", Scalar::real, 3, 3},
    GlslType{GL_FLOAT_MAT3x4, "mat3x4", Scalar::real, 4, 3},
    GlslType{GL_FLOAT_MAT4x2, "mat4x2", Scalar::real, 2, 4},
    GlslType{GL_FLOAT_MAT4x3, "mat4x3", Scalar::real, 3, 4},
    GlslType{GL_FLOAT_MAT4, "mat4", Scalar::real, 4, 4},
    GlslType{GL_SAMPLER_2D, "sampler2D", Scalar::sampler, 1, 1, TextureKind::flat},
    GlslType{GL_SAMPLER_3D, "sampler3D", Scalar::sampler, 1, 1, TextureKind::volume},
    GlslType{GL_SAMPLER_CUBE, "samplerCube", Scalar::sampler, 1, 1, TextureKind::cube},
    GlslType{GL_SAMPLER_2D_SHADOW, "sampler2DShadow", Scalar::sampler, 1, 1, TextureKind::flat, true},
    GlslType{GL_SAMPLER_CUBE_SHADOW, "samplerCubeShadow", Scalar::sampler, 1, 1, TextureKind::cube, true},
    GlslType{GL_SAMPLER_1D, "sampler1D", Scalar::sampler, 1, 1, TextureKind::line},
    GlslType{GL_SAMPLER_2D_ARRAY, "sampler2DArray", Scalar::sampler, 1, 1, TextureKind::array},
    GlslType{GL_SAMPLER_BUFFER, "samplerBuffer", Scalar::sampler, 1, 1, TextureKind::buffer},
    GlslType{GL_IMAGE_2D, "image2D", Scalar::image, 1, 1, TextureKind::flat},
};

GlslType glsl_type(GLenum code) {
    const auto* known = std::ranges::find(glsl_types, code, &GlslType::code);
    return known != glsl_types.end() ? *known : GlslType{code, "type that is not supported", Scalar::sampler};
}

ProgramInterface describe_interface(GLuint program, const ProgramOptions& options, bool embedded) {
    ProgramInterface found;
    if (!options.compute.empty()) {
        glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, found.group_size.data());
        found.storage = storage_blocks(program, embedded);
        return found;
    }
    const auto query = [&](GLenum what) {
        GLint value = 0;
        glGetProgramiv(program, what, &value);
        return static_cast<GLuint>(value);
    };
    std::array<char, 1024> name{};
    GLint count = 0;
    GLenum code = 0;
    const auto bytes = [&] {
        return static_cast<std::size_t>(glsl_type(code).rows * glsl_type(code).columns) * 4 *
               static_cast<std::size_t>(count);
    };
    for (GLuint index = 0; index < query(GL_ACTIVE_ATTRIBUTES); ++index) {
        glGetActiveAttrib(program, index, name.size(), nullptr, &count, &code, name.data());
        const GLint location = glGetAttribLocation(program, name.data());
        if (location < 0) continue;
        const GlslType type = glsl_type(code);
        std::optional<Element> element;
        if (type.scalar <= Scalar::unsigned_integer && type.columns == 1 && count == 1) {
            const Element first = std::array{Element::float1, Element::int1, Element::unsigned1}.at(
                static_cast<std::size_t>(type.scalar));
            element = static_cast<Element>(static_cast<int>(first) + type.rows - 1);
        }
        found.inputs.push_back({name.data(), type.name, static_cast<unsigned>(location), element, bytes()});
    }
    for (GLuint index = 0; index < options.captured.size(); ++index) {
        glGetTransformFeedbackVarying(program, index, name.size(), nullptr, &count, &code, name.data());
        found.captured_bytes.push_back(bytes());
    }
    if (options.geometry.empty()) return found;
    found.geometry_input = static_cast<Primitive>(std::ranges::find(primitive_modes, query(GL_GEOMETRY_INPUT_TYPE)) -
                                                  primitive_modes.begin());
    const GLenum output = query(GL_GEOMETRY_OUTPUT_TYPE);
    found.geometry_output =
        output == GL_POINTS ? Primitive::points : (output == GL_LINE_STRIP ? Primitive::lines : Primitive::triangles);
    return found;
}

Variable describe_uniform(GLuint program, GLuint index) {
    std::array<char, 1024> name{};
    GLint count = 0;
    GLenum code = 0;
    glGetActiveUniform(program, index, name.size(), nullptr, &count, &code, name.data());
    const GlslType type = glsl_type(code);
    const auto query = [&](GLenum what) {
        GLint value = 0;
        glGetActiveUniformsiv(program, 1, &index, what, &value);
        return value;
    };
    const auto bytes = [&](GLenum what) { return static_cast<std::size_t>(std::max(query(what), 0)); };
    Variable variable{name.data(),
                      type.name,
                      type.scalar,
                      type.rows,
                      type.columns,
                      count,
                      type.texture,
                      type.compares,
                      glGetUniformLocation(program, name.data()),
                      {},
                      query(GL_UNIFORM_BLOCK_INDEX),
                      bytes(GL_UNIFORM_OFFSET),
                      bytes(GL_UNIFORM_ARRAY_STRIDE),
                      bytes(GL_UNIFORM_MATRIX_STRIDE),
                      query(GL_UNIFORM_IS_ROW_MAJOR) != 0};
    variable.is_array = variable.name.ends_with("[0]");
    if (variable.is_array) variable.name.resize(variable.name.size() - 3);
    for (int element = 0; element < count && variable.location >= 0 && type.scalar != Scalar::sampler; ++element) {
        std::array<float, 16> values{};
        const GLint location =
            element == 0 ? variable.location
                         : glGetUniformLocation(program, fmt::format("{}[{}]", variable.name, element).c_str());
        glGetUniformfv(program, location, values.data());
        std::copy_n(values.begin(), type.rows * type.columns, std::back_inserter(variable.initial));
    }
    return variable;
}

template <class Number>
const Number* narrowed(std::span<const double> numbers) {
    thread_local std::vector<Number> result;
    result.resize(numbers.size());
    std::ranges::transform(numbers, result.begin(), [](double number) {
        using Limits = std::numeric_limits<Number>;
        return static_cast<Number>(std::isnan(number) ? 0
                                                      : std::clamp<double>(number, Limits::lowest(), Limits::max()));
    });
    return result.data();
}

}  // namespace

Result<ProgramId> Device::make_program(const ProgramOptions& options) {
    const Capabilities& able = state_->capabilities;
    if (const std::string_view missing = missing_for(options, able); !missing.empty())
        return failure(fmt::format("{}, and the driver is {}", missing, able.description));
    const GLuint program = glCreateProgram();
    const std::string preamble = preamble_for(options, able);
    std::optional<std::string> problem;
    for (const auto& [stage, text] : {std::pair<GLenum, const std::string*>{GL_VERTEX_SHADER, &options.vertex},
                                      {GL_GEOMETRY_SHADER, &options.geometry},
                                      {GL_FRAGMENT_SHADER, &options.fragment},
                                      {GL_COMPUTE_SHADER, &options.compute}}) {
        if (!problem && !text->empty()) problem = attach_stage(program, stage, *text, preamble);
    }
    if (!problem && !options.captured.empty()) {
        std::vector<const char*> names(options.captured.size());
        std::ranges::transform(options.captured, names.begin(), [](const std::string& name) { return name.c_str(); });
        glTransformFeedbackVaryings(program, static_cast<GLsizei>(names.size()), names.data(),
                                    options.captures_apart ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS);
    }
    if (!problem) {
        for (const Binding& attribute : options.attributes)
            glBindAttribLocation(program, attribute.slot, attribute.name);
        GLint linked = 0;
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked == 0) problem = read_log(program, glGetProgramInfoLog);
    }
    if (problem) {
        glDeleteProgram(program);
        return failure(*problem);
    }
    state_->programs[ProgramId{program}] = describe_interface(program, options, able.embedded);
    set_program(ProgramId{program});
    for (const Binding& block : options.uniform_blocks) {
        const GLuint index = glGetUniformBlockIndex(program, block.name);
        if (index != GL_INVALID_INDEX) glUniformBlockBinding(program, index, block.slot);
    }
    for (const Binding& unit : options.samplers) {
        glUniform1i(glGetUniformLocation(program, unit.name), static_cast<GLint>(unit.slot));
    }
    return ProgramId{program};
}

std::vector<Variable> Device::variables(ProgramId program) const {
    GLint count = 0;
    glGetProgramiv(name_of(program), GL_ACTIVE_UNIFORMS, &count);
    std::vector<Variable> found;
    found.reserve(static_cast<std::size_t>(count));
    for (GLuint index = 0; std::cmp_less(index, count); ++index)
        found.push_back(describe_uniform(name_of(program), index));
    return found;
}

std::vector<UniformBlock> Device::blocks(ProgramId program) const {
    GLint count = 0;
    glGetProgramiv(name_of(program), GL_ACTIVE_UNIFORM_BLOCKS, &count);
    std::vector<UniformBlock> found;
    for (GLuint index = 0; std::cmp_less(index, count); ++index) {
        std::array<char, 1024> name{};
        GLint bytes = 0;
        glGetActiveUniformBlockName(name_of(program), index, name.size(), nullptr, name.data());
        glGetActiveUniformBlockiv(name_of(program), index, GL_UNIFORM_BLOCK_DATA_SIZE, &bytes);
        found.push_back({name.data(), static_cast<std::size_t>(bytes)});
    }
    return found;
}

const ProgramInterface& Device::interface_of(ProgramId program) const { return state_->programs.at(program); }

void Device::set_block_slot(ProgramId program, int block, unsigned slot) {
    glUniformBlockBinding(name_of(program), static_cast<GLuint>(block), slot);
}

void Device::set_variable(const Variable& variable, std::span<const double> numbers) {
    const auto count = static_cast<GLsizei>(numbers.size()) / (variable.rows * variable.columns);
    const auto row = static_cast<std::size_t>(variable.rows - 1);
    if (variable.columns > 1) {
        const std::array calls{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                               glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
                               glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv};
        calls.at(3 * static_cast<std::size_t>(variable.columns - 2) + row - 1)(variable.location, count, GL_FALSE,
                                                                               narrowed<float>(numbers));
    } else if (variable.scalar == Scalar::real) {
        std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}.at(row)(variable.location, count,
                                                                                   narrowed<float>(numbers));
    } else if (variable.scalar == Scalar::unsigned_integer) {
        std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}.at(row)(variable.location, count,
                                                                                       narrowed<GLuint>(numbers));
    } else {
        std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}.at(row)(variable.location, count,
                                                                                   narrowed<GLint>(numbers));
    }
}

}  // namespace dio::gfx
