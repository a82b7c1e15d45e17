#include "diorama/asset/influences.h"

#include <algorithm>
#include <cmath>

#include "diorama/core/fail.h"

namespace dio {

void Influences::add(std::size_t joint, float weight) {
    if (!(weight > 0) || !std::isfinite(weight)) return;
    if (joint >= most_joints) fail("a skin may have {} joints at most", most_joints);
    std::size_t at = 0;
    while (at + 1 < most_influences && weights[at] > 0 && joints[at] != joint) ++at;
    if (joints[at] == joint) weight += weights[at];
    if (weight <= weights[at]) return;
    for (; at > 0 && weights[at - 1] < weight; --at) {
        joints[at] = joints[at - 1];
        weights[at] = weights[at - 1];
    }
    joints[at] = static_cast<std::uint16_t>(joint);
    weights[at] = weight;
}

void Influences::normalize() {
    Influences sorted;
    for (std::size_t at = 0; at < most_influences; ++at) sorted.add(joints[at], std::min(weights[at], 1e30F));
    if (sorted.weights[0] == 0) sorted.weights[0] = 1;
    float sum = 0;
    for (const float weight : sorted.weights) sum += weight;
    // Those that are normalized already keep their bits, so that a file is saved again as it was.
    if (std::abs(sum - 1) > 1e-6F) {
        for (float& weight : sorted.weights) weight /= sum;
    }
    *this = sorted;
}

std::size_t Influences::count() const {
    return static_cast<std::size_t>(std::ranges::count_if(weights, [](float weight) { return weight > 0; }));
}

}  // namespace dio
