#pragma once

#include "diorama/formats/source.h"

namespace dio {

/// One record of a DXF file: its kind, and its groups in their order.
struct DxfEntity {
    std::string kind;  ///< In lower case, as is the name.
    std::string name{};
    std::size_t line = 0;
    std::vector<std::pair<int, double>> numbers{};

    [[nodiscard]] double number(int code, double otherwise = 0) const;
    [[nodiscard]] std::vector<double> all(int code) const;
    /// The X of group `code` and the Y that goes with it.
    [[nodiscard]] glm::dvec2 point(int code) const { return {number(code), number(code + 10)}; }
    /// Whether group 70 has any of these bits.
    [[nodiscard]] bool flagged(unsigned bits) const;
};

/// Those of the sections BLOCKS and ENTITIES. Throws "name:line: cause".
[[nodiscard]] std::vector<DxfEntity> read_dxf_entities(const Source& source);

/// Points along an entity, in the plane of the drawing; none if it is no curve. A closed one ends where it
/// began. `vertices` are those that follow a POLYLINE. Throws if it is malformed.
[[nodiscard]] std::vector<glm::dvec2> trace_dxf_curve(const DxfEntity& entity, std::span<const DxfEntity> vertices);

}  // namespace dio
