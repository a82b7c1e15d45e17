#pragma once

#include <map>

#include "diorama/core/function_ref.h"
#include "diorama/plants/habitat.h"
#include "diorama/scene/figure.h"
#include "diorama/terrain/ground.h"

namespace dio::plants {

/// A place at which something grows.
struct Spot {
    DVec3 position;
    Vec3 normal;
    float rank;   ///< 0 to 1. Those below any rank are spread evenly.
    float vigor;  ///< Falls from 1 toward the edge of the habitat.
    std::uint64_t seed;
};

struct Sprout {
    Copy copy;
    float rank;
    float kind;  ///< A random share, by which to choose what stands there.
};

/// Smooth, from 0 to 1, with features one unit apart.
[[nodiscard]] float patch_noise(const glm::dvec2& place, int seed);

/// The figure of a Grass or Scatter. It fills square cells of the ground when they are first asked for. What stands
/// in a cell depends only on the seed and the cell's place.
class Field : public Figure {
public:
    struct Cell {
        std::vector<Sprout> sprouts;  ///< By rank.
        Aabb box;                     ///< Of their feet.
        int tried = 0;
        std::uint64_t used = 0;
    };

    /// `plot` is the side of the square that it fills if it has neither a size nor a terrain.
    Field(const Habitat& habitat, double density, int seed, float plot, float height);

    [[nodiscard]] std::optional<FigureHit> cast(const Ray& /*ray*/, double /*reach*/) const override { return {}; }
    /// Looks at the scene's ground and water, and starts over if they have changed.
    void survey(Node node);
    /// Takes each cell within reach that holds something, once it is filled up to the rank that is wanted there.
    void visit(const DVec3& center, double reach, const FunctionRef<void(const Cell&)>& take);

protected:
    [[nodiscard]] virtual float wanted_rank(double /*away*/) const { return 1; }
    [[nodiscard]] virtual std::optional<Sprout> sprout(const Spot& spot) const = 0;

private:
    struct Pond {
        Affine placement;
        std::optional<Vec2> size;
        bool operator==(const Pond&) const = default;
    };
    struct Site {
        Ground ground;
        Affine placement;
        std::vector<Pond> ponds;
        bool operator==(const Site&) const = default;
    };
    using CellKey = std::pair<std::int64_t, std::int64_t>;

    [[nodiscard]] std::optional<Vec2> extent() const;
    [[nodiscard]] float vigor_at(const DVec3& position, const GroundPoint& point) const;
    void fill(const CellKey& key, Cell& cell, int count) const;

    Habitat habitat_;
    double side_;
    int seed_;
    float plot_;
    Site site_;
    std::map<CellKey, Cell> cells_;
    std::uint64_t visits_ = 0;
    std::size_t most_visited_ = 0;
};

}  // namespace dio::plants
