#pragma once

#include "diorama/scene/glscene.h"

namespace dio::glscene {

/// Whether the extension is that of a scene or a form.
[[nodiscard]] bool is_form_file(const std::filesystem::path& file);
/// Adds the file's nodes to the scene, and returns those at its top. Throws, having changed nothing.
[[nodiscard]] std::vector<Node> read_form_file(Scene& scene, const std::filesystem::path& file);

/// In lower case, and without the prefix, which differs between GLScene's versions.
[[nodiscard]] std::string class_key(std::string_view name);
/// Null if the table lacks the class.
[[nodiscard]] Converter find_class(std::string_view name);

}  // namespace dio::glscene
