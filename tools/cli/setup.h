#pragma once

#include "commands.h"

namespace cli {

/// Whether it opens as a Terrain.
[[nodiscard]] bool holds_heights(const std::filesystem::path& file);
void mount_all(const LoadOptions& options);
[[nodiscard]] std::vector<dio::Ref<dio::Actor>> actors_in(const dio::Scene& scene);
/// Adds the files to the scene, starts the clip, and advances its time.
void load_scene(dio::Scene& scene, const LoadOptions& options);

/// Around its meshes, or else its bones.
[[nodiscard]] dio::BoundingSphere sphere_around(const dio::Scene& scene);
/// Applies the settings, and loads the environment.
void set_look(dio::View& view, const LookOptions& look);
struct ChosenCamera {
    dio::Ref<dio::Camera> camera;
    bool added;  ///< It is not the scene's own.
};
/// Shows the camera that the options ask for: by default the scene's, or else a new one that frames everything.
ChosenCamera set_camera(dio::Scene& scene, dio::View& view, const LookOptions& look);
/// Moves a framing camera in until the scene's box fills the picture. Then it no longer suits what turns or moves.
void close_in(dio::Ref<dio::Camera> camera, dio::Size size);

}  // namespace cli
