#include "diorama/shading/render_target.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/scene/camera.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

template <class T>
SharedImage drawn_field(Node node, SharedImage T::* field) {
    if (const SharedImage image = node.get(field); !image || !image->drawn()) node.set(field, drawn_image());
    return node.get(field);
}

Lens lens_for(const RenderTarget& target, const Lens& current) {
    const Size size{target.width, target.height};
    const Ref<Camera> camera = target.camera.as<Camera>();
    Lens lens = camera ? make_lens(camera.get(), camera.world_transform(), size) : current;
    const float of_pixels = static_cast<float>(size.width) / static_cast<float>(size.height);
    lens.half_size.x = lens.half_size.y * (target.aspect > 0 ? target.aspect : of_pixels);
    lens.half_size = glm::clamp(lens.half_size / target.scene_scale, 1e-15F, 1e15F);
    lens.window = Lens().window;
    return lens;
}

}  // namespace

void RenderTarget::draw(Node& /*node*/, Frame& frame) const {
    if (exclusive && subtree) frame.hide(subtree.handle());
    Picture picture{.depth = depth,
                    .lens = lens_for(*this, frame.lens()),
                    .size = {width, height},
                    .camera = live_handle(camera.as<Camera>()),
                    .only = live_handle(subtree),
                    .background = background,
                    .storage = storage,
                    .samples = samples,
                    .depth_bits = std::max((depth_bits + 7) / 8 * 8, 16),
                    .stencil_bits = stencil ? 8 : 0,
                    .always = always,
                    .revision = live ? 0 : std::uint64_t{redraws} + 1};
    std::copy_n(images.begin(), std::min(images.size(), most_outputs), picture.outputs.begin());
    frame.add_picture(std::move(picture));
}

void RenderTarget::describe(PropertyList<RenderTarget>& list) {
    using T = RenderTarget;
    list.name("RenderTarget", "Draws the scene, or a part of it, into images.");
    list.add("camera", &T::camera, "None for the view's.");
    list.add("subtree", &T::subtree, "Draw only this node and what is below it.");
    list.add("exclusive", &T::exclusive, "That subtree is seen nowhere else.");
    list.add("width", &T::width, "Pixels.", {.at_least = 1, .at_most = 16384});
    list.add("height", &T::height, "Pixels.", {.at_least = 1, .at_most = 16384});
    list.add("aspect", &T::aspect, "Of what it sees; 0 for that of its pixels.", {.at_least = 0, .at_most = 1e5});
    list.add("scene_scale", &T::scene_scale, "Magnifies the picture.", {.above = 0});
    list.add("background", &T::background, "None for the view's.", unit_range);
    list.add("storage", &T::storage, "rgba8, float16 or float32.");
    list.add("samples", &T::samples, "For anti-aliasing; 0 for the view's.", {.at_least = 0, .at_most = 16});
    list.add("depth_bits", &T::depth_bits, "Rounded up to 16, 24 or 32.", {.at_least = 1, .at_most = 32});
    list.add("stencil", &T::stencil, "Give it a stencil buffer.");
    list.add("always", &T::always, "Draw in every frame, even if nothing shows it.");
    list.add("live", &T::live, "False draws it once.");
    list.add("images", &T::images, "Drawn images for the color, the light, the normal and the base color.");
    list.add("depth", &T::depth, "A drawn image for the depth in meters.");
    list.add("redraws", &T::redraws, "A change draws it again, if it is not live.");
}

SharedImage Calls<RenderTarget>::image(int output) const {
    if (output < 0 || std::cmp_greater_equal(output, most_outputs))
        fail("RenderTarget.image: the outputs are 0 to {}, not {}", most_outputs - 1, output);
    const auto at = static_cast<std::size_t>(output);
    std::vector<SharedImage> images = get(&RenderTarget::images);
    images.resize(std::max(images.size(), at + 1));
    if (!images[at] || !images[at]->drawn()) {
        images[at] = drawn_image();
        set(&RenderTarget::images, images);
        if (!get(&RenderTarget::live)) redraw();
    }
    return images[at];
}

SharedImage Calls<RenderTarget>::depth_image() const { return drawn_field(*this, &RenderTarget::depth); }

void ReflectionProbe::draw(Node& node, Frame& frame) const {
    // A probe at the top has no object of its own.
    const Node owner = node.parent().parent() ? node.parent() : Node();
    frame.add_picture({.outputs = {nullptr, cube},
                       .lens = {.eye = node.world_position(), .layers = seen_layers},
                       .size = {size, size},
                       .cube = true,
                       .without = live_handle(leaves_out ? leaves_out : owner),
                       .samples = live ? 1 : 0,
                       .revision = live ? 0 : std::uint64_t{redraws} + 1});
}

void ReflectionProbe::describe(PropertyList<ReflectionProbe>& list) {
    using T = ReflectionProbe;
    list.name("ReflectionProbe", "Draws what surrounds it into a cube, for a material's reflections.");
    list.add("size", &T::size, "Pixels a side of each face.", {.at_least = 4, .at_most = 4096});
    list.add("live", &T::live, "False draws it once.");
    list.add("leaves_out", &T::leaves_out, "The node that it does not see; none for its parent.");
    list.add("seen_layers", &T::seen_layers, "The layers that it sees, a bit each.");
    list.add("cube", &T::cube, "The drawn image that it fills.");
    list.add("redraws", &T::redraws, "A change draws it again, if it is not live.");
}

SharedImage Calls<ReflectionProbe>::image() const { return drawn_field(*this, &ReflectionProbe::cube); }

}  // namespace dio
