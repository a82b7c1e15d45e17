#pragma once

#include <map>
#include <pugixml.hpp>

#include "diorama/formats/importer_protocol.h"

namespace dio::importer {

/// A COLLADA document, whose elements can be found by their ids.
class Collada {
public:
    /// Throws unless the bytes are COLLADA. Each node gets an id.
    explicit Collada(const std::string& bytes);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    /// With or without a '#'. Null if there is none.
    [[nodiscard]] pugi::xml_node find(std::string_view id) const;
    /// The source of an element's input that has this semantic.
    [[nodiscard]] pugi::xml_node input(pugi::xml_node element, const char* semantic) const;
    /// The elements of this name in all libraries of that one.
    [[nodiscard]] std::vector<pugi::xml_node> all(const char* library, const char* name) const;

private:
    pugi::xml_document document_;
    std::map<std::string, pugi::xml_node, std::less<>> ids_;
};

/// Of an element's text, or of a source's array.
[[nodiscard]] std::vector<std::string_view> words_in(pugi::xml_node element);
[[nodiscard]] std::vector<float> numbers_in(pugi::xml_node element);

/// Adds the document's clips to an answer whose nodes are named for their ids, and whose parts for their geometries'.
void add_clips(const Collada& collada, Answer& answer);

}  // namespace dio::importer
