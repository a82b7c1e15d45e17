#include "diorama/nature/sky_box.h"

#include <algorithm>

#include "diorama/nature/node_state.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader box_shader("SkyBox",
#include "sky_box.glsl.inc"
);

struct BoxState final : nature::State {
    std::array<SharedImage, 6> faces;
    SharedImage cube;
};

SharedImage cube_of(const std::array<SharedImage, 6>& faces) {
    const auto usable = [](const SharedImage& face) { return face && !face->image.empty(); };
    int side = std::ranges::any_of(faces, usable) ? 4096 : 1;
    for (const SharedImage& face : faces) {
        if (usable(face)) side = std::min({side, face->image.width(), face->image.height()});
    }
    const Size size{side, side};
    std::vector<Image> squares;
    for (const SharedImage& face : faces) {
        if (usable(face)) {
            const auto decoded = face->decoded();
            squares.push_back(decoded->image.size() == size ? decoded->image : shrink(decoded->image, size, true));
        } else {
            squares.emplace_back(size, Rgba8{0, 0, 0, 0});
        }
    }
    return share(stacked(squares));
}

}  // namespace

std::shared_ptr<Driver> make_driver(const SkyBox& box, const Driver* previous) {
    const auto* before = dynamic_cast<const BoxState*>(previous);
    auto state = std::make_shared<BoxState>();
    state->faces = {box.right, box.left, box.top, box.bottom, box.front, box.back};
    state->cube = before != nullptr && before->faces == state->faces ? before->cube : cube_of(state->faces);
    state->animated = box.clouds && box.clouds_velocity != Vec2(0);
    return state;
}

void SkyBox::draw(Node& node, Frame& frame) const {
    static const SharedImage no_clouds = share(Image({1, 1}, {0, 0, 0, 0}));
    // The box's floor and ceiling, and the lowest height that is looked up.
    const std::array spans{Vec3(-1, 1, -1e9F), Vec3(0, 1, -1e9F), Vec3(-1, 0, -1e9F), Vec3(-1.0F / 3, 1, -1e9F),
                           Vec3(0, 1, 0.01F)};
    const Vec2 drift(glm::fract(glm::dvec2(clouds_velocity) * frame.time()));
    frame.set_backdrop({box_shader,
                        std::bit_cast<Vec4>(frame.settings().background),
                        {smooth_input("box_faces", nature::state_of<BoxState, SkyBox>(node).cube),
                         {"sky_turn", nature::turn_into(node)},
                         {"box_span", spans.at(static_cast<std::size_t>(coverage))},
                         {"box_clouds", clouds && !clouds->image.empty() ? clouds : no_clouds},
                         {"box_plane", Vec3(drift, clouds_height / clouds_size)}}});
}

void SkyBox::describe(PropertyList<SkyBox>& list) {
    using T = SkyBox;
    list.name("SkyBox", "Six pictures around the scene, and a plane of clouds.");
    list.add("right", &T::right, "+X.");
    list.add("left", &T::left, "-X.");
    list.add("top", &T::top, "Its bottom edge meets the front.");
    list.add("bottom", &T::bottom, "Its top edge meets the front.");
    list.add("front", &T::front, "-Z.");
    list.add("back", &T::back, "+Z.");
    list.add("coverage", &T::coverage, "The part of the sky that the faces are fitted into.");
    list.add("clouds", &T::clouds, "Its alpha lets the faces through.");
    list.add("clouds_height", &T::clouds_height, "The top face is at 1.", {.at_least = -1000, .at_most = 1000});
    list.add("clouds_size", &T::clouds_size, "The plane's width; the box is 2 wide.",
             {.at_least = 0.001, .at_most = 1e6});
    list.add("clouds_velocity", &T::clouds_velocity, "Widths of the image each second, along X and Z.");
}

}  // namespace dio
