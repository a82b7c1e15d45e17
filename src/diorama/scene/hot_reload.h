#pragma once

#include "diorama/scene/scene.h"

namespace dio {

/// Loads the files of a scene again when they change: material scripts, scene files, and all that materials and
/// the properties of nodes, behaviors and effects name.
/// A file that has become broken gets a warning, and its last good version stays.
/// The parts of a model and the nodes of a scene file are replaced, so handles to them go stale.
class FileWatcher {
public:
    /// The scene must outlive each call of poll().
    explicit FileWatcher(Scene& scene);

    /// Returns how many files it loaded again. Files that it has not seen before count as unchanged.
    int poll();

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Polls a FileWatcher four times in each real second, as the scene is stepped.
AnyAttached enable_hot_reload(Scene& scene);

}  // namespace dio
