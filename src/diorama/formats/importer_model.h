#pragma once

#include "diorama/formats/importer_protocol.h"
#include "diorama/formats/source.h"

namespace dio::importer {

/// Fills a model from an answer that may hold anything. Throws the cause of a failure, without the file's name.
void build_model(Answer answer, const Source& source, Neighbors& neighbors, ModelData& model);

}  // namespace dio::importer
