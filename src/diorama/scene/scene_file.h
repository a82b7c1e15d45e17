#pragma once

#include "diorama/scene/node.h"

// Scene files, as docs/scene-files.md describes them.
namespace dio {

struct SceneData;

inline constexpr std::string_view scene_extension = ".dio";
inline constexpr int scene_format_version = 1;

/// Whose material stays when a file and the scene's library have one of the same name.
enum class LibraryNames : std::uint8_t { scene_wins, file_wins };

/// Adds the file's nodes to the scene, and returns those at its top. Throws, having changed nothing.
[[nodiscard]] std::vector<Node> read_scene_file(SceneData& scene, const std::filesystem::path& file,
                                                LibraryNames names = LibraryNames::scene_wins);
/// The text of a scene file that is to lie at `file`.
[[nodiscard]] std::string write_scene_file(SceneData& scene, const std::filesystem::path& file);

/// Whether scene files give a key a meaning of their own in the record of a type of this kind.
[[nodiscard]] bool is_reserved_key(std::string_view key, TypeKind kind);

}  // namespace dio
