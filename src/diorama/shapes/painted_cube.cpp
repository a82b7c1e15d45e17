#include "diorama/shapes/painted_cube.h"

#include "diorama/formats/model_data.h"
#include "diorama/shapes/cube.h"

namespace dio {
namespace {

struct PaintedSide {
    std::string_view name;
    Material PaintedCube::* material;
    bool Cube::* shown;
};

constexpr std::array<PaintedSide, 6> painted_sides{{{"front", &PaintedCube::front, &Cube::front},
                                                    {"back", &PaintedCube::back, &Cube::back},
                                                    {"right", &PaintedCube::right, &Cube::right},
                                                    {"left", &PaintedCube::left, &Cube::left},
                                                    {"top", &PaintedCube::top, &Cube::top},
                                                    {"bottom", &PaintedCube::bottom, &Cube::bottom}}};

/// The sides of a unit cube. All painted cubes share them, and so draw together.
const std::array<SharedMesh, 6>& unit_sides() {
    static const std::array<SharedMesh, 6> meshes = [] {
        std::array<SharedMesh, 6> result;
        for (std::size_t index = 0; index < result.size(); ++index) {
            Cube cube;
            for (const PaintedSide& side : painted_sides) cube.*side.shown = &side == &painted_sides[index];
            result[index] = make_mesh(cube);
        }
        return result;
    }();
    return meshes;
}

}  // namespace

void PaintedCube::describe(PropertyList<PaintedCube>& list) {
    list.name("PaintedCube", "A box with a material for each side.");
    list.add("size", &PaintedCube::size, "Meters along X, Y and Z.", {.above = 0});
    for (const PaintedSide& side : painted_sides) list.add(side.name, side.material, "The material of this side.");
}

Parts make_parts(const PaintedCube& cube) {
    check_properties(cube);
    const auto model = std::make_shared<ModelData>();
    for (std::size_t index = 0; index < painted_sides.size(); ++index) {
        const PaintedSide& side = painted_sides[index];
        ModelNode node{.name = std::string(side.name), .mesh = unit_sides()[index]};
        node.transform.scale = cube.size;
        node.material = model->add(cube.*side.material);
        model->add(std::move(node));
    }
    return {model};
}

}  // namespace dio
