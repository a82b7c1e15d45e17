#include "diorama/shapes/disk.h"

#include "diorama/core/fail.h"
#include "diorama/shapes/lattice.h"
#include "diorama/shapes/profile.h"

namespace dio {

void Disk::describe(PropertyList<Disk>& list) {
    list.name("Disk", "A circle, flat ring or sector, with its front toward +Z.");
    list.add("radius", &Disk::radius, "Meters.", {.above = 0});
    list.add("inner_radius", &Disk::inner_radius, "Meters to the edge of its hole, less than radius.", {.at_least = 0});
    list.add("slices", &Disk::slices, "Divisions around the center.", {.at_least = 3, .at_most = 2048});
    list.add("loops", &Disk::loops, "Divisions from the center outward.", {.at_least = 1, .at_most = 2048});
    list.add("start_angle", &Disk::start_angle, "Degrees counter-clockwise from +X.",
             {.at_least = -360, .at_most = 720});
    list.add("sweep_angle", &Disk::sweep_angle, "Degrees from there.", {.above = 0, .at_most = 360});
    list.add("two_sided", &Disk::two_sided, "Give it a back.");
}

Mesh make_mesh(const Disk& disk) {
    check_properties(disk);
    if (disk.inner_radius >= disk.radius)
        fail("inner_radius must be below radius ({:g}), not {:g}", disk.radius, disk.inner_radius);
    const Profile rim =
        arc_profile(Vec2(0), 1, disk.start_angle, double{disk.start_angle} + disk.sweep_angle, disk.slices);
    Mesh mesh;
    append_lattice(mesh, disk.slices, disk.loops, [&](int column, int row) {
        const Vec2 point =
            rim[column].position * std::lerp(disk.inner_radius, disk.radius, static_cast<float>(row) / disk.loops);
        return SurfacePoint{{point, 0}, {0, 0, 1}, 0.5F + Vec2(point.x, -point.y) / disk.radius / 2.0F};
    });
    if (disk.two_sided) add_back(mesh);
    return mesh;
}

}  // namespace dio
