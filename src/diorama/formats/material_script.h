#pragma once

#include "diorama/formats/source.h"

/// The syntax of material scripts, as docs/material-scripts.md describes it. What the words mean is left to the scene.
namespace dio {

inline constexpr std::string_view material_script_extension = ".materials";
inline constexpr std::size_t deepest_script_nesting = 16;

struct ScriptWord {
    std::string text;
    bool quoted = false;
};

/// `key words... { block }`
struct ScriptStatement {
    std::string key;
    std::vector<ScriptWord> words{};
    std::string text{};  ///< All the words, with the blanks between them as they were typed.
    bool has_block = false;
    std::vector<ScriptStatement> block{};
    std::size_t line = 0;
};

/// Throws "name:line: cause".
[[nodiscard]] std::vector<ScriptStatement> read_script(const Source& source);
/// Words are put in quotes if they are marked so, or need it.
[[nodiscard]] std::string write_script(std::span<const ScriptStatement> statements);

}  // namespace dio
