#pragma once

#include "diorama/core/properties.h"
#include "diorama/formats/material_script.h"

/// The words of material scripts to values as scene files hold them, and back.
namespace dio {

/// Whether its one word is `none`, with no quotes.
[[nodiscard]] bool says_none(const ScriptStatement& statement);
/// For any shape but a record or a list. Files and assets come as their names. Throws the cause, with no place.
[[nodiscard]] Value value_of_words(const PropertyShape& shape, const ScriptStatement& statement);
/// A list becomes one statement for each element.
void append_property(std::vector<ScriptStatement>& block, const std::string& key, const PropertyShape& shape,
                     const Value& value);

}  // namespace dio
