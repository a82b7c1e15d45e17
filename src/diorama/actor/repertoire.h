#pragma once

#include "diorama/actor/actor.h"
#include "diorama/actor/skeleton.h"
#include "diorama/world/rig.h"

namespace dio {

/// A model with all the clips that an actor's properties give it. Immutable, and shared by equal actors.
struct Repertoire {
    /// Throws if a file is bad. Safe on any thread.
    [[nodiscard]] static std::shared_ptr<const Repertoire> of(const Actor& actor);

    /// Throws if there is none.
    [[nodiscard]] std::uint32_t clip(std::string_view name) const {
        return static_cast<std::uint32_t>(clip_names.at(name));
    }
    /// Whether the actor's properties are those that it was made from.
    [[nodiscard]] bool serves(const Actor& actor) const;

    Skeleton skeleton;
    std::shared_ptr<const Rig> rig{};
    NameTable clip_names{"clip"};
    std::vector<std::string> unmatched_bones{};  ///< Of the last of the clip files.

    /// Only the properties that serves() compares.
    Actor source{};
    /// For each of its clip files, the model; or the text, if it lists frames.
    std::vector<std::pair<SharedModel, std::string>> clip_sources{};
};

}  // namespace dio
