#include "diorama/scene/spin.h"

namespace dio {

void Spin::update(Node& node, const Tick& tick) const {
    const double angle = std::fmod(double{degrees_per_second} * tick.seconds, 360);
    if (angle != 0 && axis != Vec3(0)) node.rotate(axis, static_cast<float>(angle));
}

void Spin::describe(PropertyList<Spin>& list) {
    list.name("Spin", "Turns its node at a steady rate.");
    list.add("degrees_per_second", &Spin::degrees_per_second, "Counter-clockwise when the axis points at the viewer.");
    list.add("axis", &Spin::axis, "In the node's own space.");
}

}  // namespace dio
