#pragma once

#include "diorama/formats/importer_protocol.h"

/// The program that started this one, through which all files come.
namespace dio::importer {

/// Gives up the right to open files, and sets the limits on time and memory.
void confine();

void tell(MessageKind kind, std::string_view bytes);
/// The model's own bytes, which come first and unasked.
[[nodiscard]] std::string receive_model();
/// A file that the model names.
[[nodiscard]] std::optional<std::string> fetch(std::string_view name);
/// The files in the model's folder that have this extension.
[[nodiscard]] std::vector<std::string> names_with(std::string_view extension);

}  // namespace dio::importer
