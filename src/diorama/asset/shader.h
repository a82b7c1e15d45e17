#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "diorama/asset/uniform.h"

namespace dio {

enum class ShaderStage : std::uint8_t { vertex, geometry, fragment, compute };
constexpr auto enum_names(ShaderStage /*tag*/) {
    return std::to_array<std::string_view>({"vertex", "geometry", "fragment", "compute"});
}

/// The functions that a shader may define for the engine to call; docs/shaders.md has their signatures.
enum class Hook : std::uint8_t { displace, prepare, shade, lit, finish, effect, backdrop };
constexpr auto enum_names(Hook /*tag*/) {
    return std::to_array<std::string_view>({"displace", "prepare", "shade", "lit", "finish", "effect", "backdrop"});
}

/// GLSL of the program's own. A line `#stage vertex`, `geometry`, `fragment` or `compute` begins the code of that
/// stage, and what stands before the first belongs to all. With no such line, all is of the fragment stage.
class ShaderAsset final : public Asset {
public:
    struct Stage {
        std::string version;             ///< Its `#version` line, if it has one.
        std::string text;                ///< Empty if the shader lacks the stage.
        std::vector<std::string> names;  ///< All that it declares outside functions.
        bool whole = false;              ///< It has a main(), and so replaces the engine's stage.
    };

    /// Throws if a `#stage` line names no stage.
    ShaderAsset(std::string label, std::string text, std::filesystem::path source = {},
                std::shared_ptr<const ShaderAsset> earlier = {}, std::vector<std::filesystem::path> others = {});

    const std::string name;  ///< For error messages.
    const std::string code;
    const std::filesystem::path file;                   ///< Empty unless it was read from one.
    const std::shared_ptr<const ShaderAsset> fallback;  ///< Used if the code does not compile; may be null.
    const std::vector<std::filesystem::path> included;  ///< The other files that it was read from.

    [[nodiscard]] const Stage& stage(ShaderStage which) const { return stages_.at(static_cast<std::size_t>(which)); }
    [[nodiscard]] bool defines(Hook hook) const { return (hooks_ >> static_cast<unsigned>(hook) & 1U) != 0; }
    [[nodiscard]] bool has_whole_stage() const;
    /// Whether the word stands anywhere outside comments.
    [[nodiscard]] bool mentions(std::string_view word) const;
    /// The text of a stage as another shader can hold it, with its files and lines.
    [[nodiscard]] std::string portable_text(ShaderStage which) const;
    /// A compiler's log, with the files and lines of this shader in place of the compiler's own numbers.
    [[nodiscard]] std::string locate(std::string_view log) const;

private:
    std::array<Stage, 4> stages_;
    std::vector<std::string> words_;    ///< Sorted.
    std::vector<std::string> origins_;  ///< The names that `#line` has given, after that of the shader.
    unsigned hooks_ = 0;
};

using SharedShader = std::shared_ptr<const ShaderAsset>;

/// The text of each stage; an empty one is left out.
struct ShaderStages {
    std::string vertex{};
    std::string geometry{};
    std::string fragment{};
};

/// A template, or GCC 12 would take two stages in braces for a string's two iterators.
template <std::convertible_to<std::string> Text>
[[nodiscard]] SharedShader make_shader(std::string name, Text code) {
    return std::make_shared<const ShaderAsset>(std::move(name), std::move(code));
}
[[nodiscard]] SharedShader make_shader(std::string name, const ShaderStages& stages);
/// One shader whose functions call those of each of these in turn; `lit` is that of the last that has one.
/// They share their uniforms' values by name, and must not declare the same name twice. Throws if one has a whole
/// stage.
[[nodiscard]] SharedShader chain_shaders(const std::vector<SharedShader>& shaders);

/// What a text of GLSL declares outside functions, structs and blocks.
[[nodiscard]] std::vector<std::string> global_names(std::string_view code);

template <>
struct PropertyTraits<SharedShader> : detail::AssetTraits<ShaderAsset, PropertyKind::shader> {};

}  // namespace dio
