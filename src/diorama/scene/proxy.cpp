#include "diorama/scene/proxy.h"

#include "diorama/core/fail.h"
#include "diorama/scene/copies.h"

namespace dio {

void Proxy::describe(PropertyList<Proxy>& list) {
    list.name("Proxy", "Shows another node again.");
    list.add("master", &Proxy::master, "The node to show; it may be hidden.");
    list.add("with_children", &Proxy::with_children, "Show what is below the master too.");
    list.add("with_transform", &Proxy::with_transform, "Take on the master's rotation and scale.");
    list.add("with_effects", &Proxy::with_effects, "Run the master's effects for the proxy too.");
    list.add("tint", &Proxy::tint, "Multiplies the colors.");
}

void Instances::describe(PropertyList<Instances>& list) {
    constexpr Range group{.at_least = 1, .at_most = most_copies};
    list.name("Instances", "Shows another node many times over.");
    list.add("master", &Instances::master, "The node to show; it may be hidden.");
    list.add("count", &Instances::count, "0 for as many as the longest list covers.",
             {.at_least = 0, .at_most = most_copies});
    list.add("offsets", &Instances::offsets, "Where the copies stand.");
    list.add("rotations", &Instances::rotations, "Their degrees of pitch, turn and roll.");
    list.add("matrices", &Instances::matrices, "Any further transforms, column by column.");
    list.add("offset_group", &Instances::offset_group, "Copies in a row that share one offset.", group);
    list.add("rotation_group", &Instances::rotation_group, "Copies in a row that share one rotation.", group);
    list.add("matrix_group", &Instances::matrix_group, "Copies in a row that share one matrix.", group);
}

Copying make_copies(const Proxy& proxy) {
    return {proxy.master.handle(), proxy.with_children, proxy.with_transform, proxy.with_effects, proxy.tint};
}

Result<Copying> make_copies(const Instances& instances) {
    const auto covered = [](const auto& list, int group) { return list.size() * static_cast<std::size_t>(group); };
    const auto element = [](const auto& list, int group, std::size_t copy) {
        return list[copy / static_cast<std::size_t>(group) % list.size()];
    };
    const auto& [master, wanted, offsets, rotations, matrices, offset_group, rotation_group, matrix_group] = instances;
    const std::size_t count = wanted > 0 ? static_cast<std::size_t>(wanted)
                                         : std::max({covered(offsets, offset_group), covered(rotations, rotation_group),
                                                     covered(matrices, matrix_group)});
    if (count > most_copies) return failure(fmt::format("{} copies are more than the limit of {}", count, most_copies));

    Copying copying{.master = master.handle(), .placements = std::vector<Affine>(master ? count : 0)};
    for (std::size_t copy = 0; copy < copying.placements.size(); ++copy) {
        Affine& placement = copying.placements[copy];
        if (!offsets.empty()) placement.origin = element(offsets, offset_group, copy);
        if (!rotations.empty())
            placement.basis = glm::mat3_cast(rotation_from_angles(element(rotations, rotation_group, copy)));
        if (!matrices.empty()) placement = placement * to_affine(DMat4(element(matrices, matrix_group, copy)));
    }
    return copying;
}

}  // namespace dio
