#pragma once

#include <span>

#include "diorama/render/frame.h"
#include "diorama/render/settings.h"

namespace dio {

class Figure;

struct PlacedFigure {
    const Figure* figure;
    Affine placement;
    std::uint64_t serial;  ///< Grows in the order in which the nodes were added.
    LayerMask layers = all_layers;
    Color tint = colors::white;  ///< Of the proxy that repeats it.
    NodeId node = root_node;     ///< For Copy::node.
};

/// The visible figures of one painter in one picture. It stays where it is until the picture's passes have run.
struct Figures {
    std::vector<PlacedFigure> list;  ///< The painter may sort and thin it.
    const ViewSettings* settings = nullptr;
    float resolution = 1;  ///< Pixels of the picture to one of the view.
    std::span<const Section> sections;
};

/// What a node shows in place of a mesh, such as text that has been laid out. A type's `make_figure`
/// makes one for each change of its properties.
class Figure {
public:
    /// Gets all of a picture's figures that name it in one call, whatever their types, and so can batch them.
    using Painter = void (*)(Figures&, Frame&);

    explicit Figure(Painter paint) : painter(paint) {}
    virtual ~Figure() = default;

    Painter painter;
    Aabb box;  ///< In the node's space. Empty if it takes no room in the world; proxies then leave it out.
};

}  // namespace dio
