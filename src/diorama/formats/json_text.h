#pragma once

#include "diorama/core/value.h"

namespace dio {

/// Appends JSON on one line. Paths become strings, and assets and nodes become null.
void append_json(std::string& text, const Value& value);
/// The members of an object, without its braces.
void append_json_members(std::string& text, const Value::Record& members);

}  // namespace dio
