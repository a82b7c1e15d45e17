#pragma once

#include <filesystem>
#include <span>

#include "diorama/render/frame.h"
#include "diorama/render/settings.h"

namespace dio {

class Figure;
class Node;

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

struct FigureHit {
    double distance;  ///< In lengths of the ray's direction.
    Vec3 normal{0, 0, 1};
};

/// What takes a figure's place in a model file or a summary.
struct StandIn {
    SharedMesh mesh{};  ///< Null for nothing.
    Material material{};
    std::size_t triangles = 0;  ///< Of the figure at full detail, which the mesh may lack.
};

/// What a node shows in place of a mesh, such as text that has been laid out. A type's `make_figure`
/// makes one for each change of its properties.
class Figure {
public:
    /// Gets all of a picture's figures that name it in one call, whatever their types, and so can batch them.
    using Painter = void (*)(Figures&, Frame&);

    explicit Figure(Painter paint) : painter(paint) {}
    virtual ~Figure() = default;

    /// The first hit within reach, all in the node's space. By default, that of the box.
    [[nodiscard]] virtual std::optional<FigureHit> cast(const Ray& ray, double reach) const {
        const std::optional<double> along = intersect(ray, box);
        return along && *along <= reach ? std::optional(FigureHit{*along}) : std::nullopt;
    }
    /// It is given the node's material.
    [[nodiscard]] virtual StandIn stand_in(const Material& /*material*/) const { return {}; }

    Painter painter;
    Aabb box;  ///< In the node's space. Empty if it takes no room in the world; proxies then leave it out.
    std::filesystem::path file;  ///< That it was read from, if any.
};

/// Null unless the node's type makes figures.
[[nodiscard]] std::shared_ptr<const Figure> figure_of(Node node);

}  // namespace dio
