#include "diorama/nature/fog_volume.h"

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

constexpr const char* fog_code =
#include "fog_volume.glsl.inc"
    ;
const std::array<LazyShader, 3> fog_shaders{LazyShader("FogVolume", fog_code, "#define FOG_SHAPE 0\n"),
                                            LazyShader("FogVolume", fog_code, "#define FOG_SHAPE 1\n"),
                                            LazyShader("FogVolume", fog_code, "#define FOG_SHAPE 2\n")};

}  // namespace

void FogVolume::draw(Node& node, Frame& frame) const {
    if (density == 0 || frame.nesting() > 0 || frame.view().data) return;
    const Affine placement = node.world_transform();
    const Vec3 eye(placement.unapply(frame.lens().eye));
    if (!is_finite(eye)) return;
    frame.post_process(fog_shaders.at(static_cast<std::size_t>(shape)), {density, falloff, color ? 1 : 0, 0},
                       {{"mist_depths", Texture{frame.depth_image(), Wrap::clamp, Wrap::clamp, Filter::nearest}},
                        {"mist_turn", inverse(placement.basis) * glm::mat3_cast(frame.lens().rotation)},
                        {"mist_places", std::array{eye, size / 2.0F}},
                        {"mist_color", color.value_or(colors::white)}});
}

void FogVolume::describe(PropertyList<FogVolume>& list) {
    using T = FogVolume;
    list.name("FogVolume", "Fog that thins with height, or fills a volume.");
    list.add("shape", &T::shape, "A layer is all that is above the node.");
    list.add("size", &T::size, "Meters, of a box or sphere.", {.above = 0, .at_most = 1e9});
    list.add("density", &T::density, "For each meter, at its floor.", {.at_least = 0, .at_most = 1000});
    list.add("falloff", &T::falloff, "How fast it thins with each meter of height.", {.at_least = 0, .at_most = 1000});
    list.add("color", &T::color, "By default that of the view's fog.");
}

}  // namespace dio
