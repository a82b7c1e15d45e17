#include "diorama/render/frame.h"

#include <algorithm>

namespace dio {

void Frame::begin(const FrameView& view, const ViewSettings& settings) {
    view_ = view;
    settings_ = settings;
    if (view.data) settings_.quality.detail_error = 0;
    FrameContents& old = contents_;
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(old.geometry, old.copies, old.passes, old.bounds, old.lights, old.slides, old.hidden, old.restylings,
          old.uniforms, old.pictures, old.image_passes, old.depth_images, old.required, old.post_effects);
    old.backdrop = {};
    old.occlusion = {};
    old.sections = {};
    old.reads_behind = false;
    std::erase_if(images_, [](const auto& entry) { return !entry.second.asked; });
    for (auto& [key, own] : images_) own.asked = false;
    unnamed_images_ = 0;
    speak_for(root_node, {});
}

void Frame::speak_for(NodeId node, NodeHandle handle) {
    speaker_ = node;
    takes_post_effects_ =
        !view_.data && (view_.nesting == 0 || (view_.own_camera && node != root_node && handle == view_.camera));
}

void Frame::draw(const SharedMesh& mesh, const Material& material, const Affine& placement) {
    draw(mesh, material, std::array{Copy{placement}});
}

void Frame::draw(const SharedMesh& mesh, const Material& material, std::span<const Copy> copies, bool casts_shadows) {
    if (!mesh || mesh->box().empty() || copies.empty()) return;
    contents_.copies.insert(contents_.copies.end(), copies.begin(), copies.end());
    for (Copy& copy : std::span(contents_.copies).last(copies.size())) {
        if (copy.node == no_node) copy.node = speaker_;
    }
    contents_.geometry.push_back({mesh, material, contents_.copies.size(), casts_shadows});
}

void Frame::add_pass(Stage stage, Pass pass, const std::optional<BoundingSphere>& bounds) {
    contents_.passes.push_back({stage, std::move(pass), speaker_});
    if (bounds) contents_.bounds.push_back(*bounds);
}

void Frame::add_projector(Light light, const Affine& placement, Slide slide) {
    if (!slide.texture.usable() || contents_.slides.size() == most_projectors) return;
    light.kind = LightKind::spot;
    light.direction = {0, 0, -1};
    light.cone = degrees(std::atan(length(slide.half_size)));
    contents_.slides.emplace_back(contents_.lights.size(), std::move(slide));
    add_light(light, placement);
}

void Frame::restyle(NodeHandle top, std::vector<ShaderPass> passes, Uniforms uniforms, RestyleReach reach) {
    if (!passes.empty() || !uniforms.empty())
        contents_.restylings.push_back({top, std::move(passes), std::move(uniforms), reach});
}

SharedImage Frame::image(NodeHandle owner, std::uint32_t number) {
    OwnImage& own = images_[Hash().add(std::bit_cast<std::uint64_t>(owner)).add(number).value()];
    if (!own.image) own.image = drawn_image();
    own.asked = true;
    return own.image;
}

Size Frame::scaled(float scale) const {
    const auto side = [&](int whole) {
        return static_cast<int>(std::clamp(std::ceil(static_cast<float>(whole) * scale), 1.0F, 1e6F));
    };
    return scale > 0 ? Size{side(size().width), side(size().height)} : size();
}

SharedImage Frame::add_image(ImagePass pass) {
    if (!pass.output) pass.output = image({}, ~unnamed_images_++);
    if (pass.size == Size{}) pass.size = scaled(pass.scale);
    return contents_.image_passes.emplace_back(std::move(pass)).output;
}

SharedImage Frame::depth_image(float scale) {
    const Size size = scaled(scale);
    for (const auto& [image, known_size] : contents_.depth_images) {
        if (known_size == size) return image;
    }
    return contents_.depth_images.emplace_back(image({}, ~unnamed_images_++), size).first;
}

void Frame::require(const SharedImage& image) {
    if (image && image->drawn()) contents_.required.push_back(image);
}

void Frame::darken_ambient(SharedImage occlusion) {
    if (takes_post_effects_) contents_.occlusion = std::move(occlusion);
}

void Frame::post_process(SharedShader shader, const Vec4& parameters, Uniforms uniforms) {
    if (shader && takes_post_effects_)
        contents_.post_effects.push_back({std::move(shader), parameters, std::move(uniforms)});
}

}  // namespace dio
