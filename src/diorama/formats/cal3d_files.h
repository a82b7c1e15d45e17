#pragma once

#include "diorama/formats/source.h"

/// Cal3D's four kinds of file, each binary or XML. Rotations and UVs are converted to ours; indices of bones
/// are not yet checked.
namespace dio::cal3d {

struct Bone {
    std::string name{};
    std::int64_t parent = -1;
    Transform rest{};
    Transform inverse_bind{};
};

struct Submesh {
    std::int64_t material = -1;
    Mesh mesh{};
};

struct Paint {
    Color diffuse = colors::white;
    Color specular = colors::black;
    float shininess = 0;
    std::string map{};
};

[[nodiscard]] std::vector<Bone> read_skeleton(const Source& source);
[[nodiscard]] std::vector<Submesh> read_submeshes(const Source& source);
/// Its tracks count bones, not nodes.
[[nodiscard]] Clip read_animation(const Source& source);
[[nodiscard]] Paint read_paint(const Source& source);

}  // namespace dio::cal3d
