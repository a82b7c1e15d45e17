#include "diorama/world/style.h"

#include <algorithm>
#include <atomic>

namespace dio {
namespace {

bool mentions_any(const SharedShader& shader, std::initializer_list<std::string_view> words) {
    return shader && std::ranges::any_of(words, [&](std::string_view word) { return shader->mentions(word); });
}

bool is_restless(const Material& material) {
    const SharedShader& shader = material.shader;
    const SharedImage& image = material.texture.image;
    const bool masks = material.alpha != AlphaMode::opaque;
    if (masks && image && (image->drawn() || image->revision() != 0)) return true;
    if (!shader) return false;
    const bool shapes = masks || !shader->stage(ShaderStage::vertex).text.empty() || shader->mentions("discard");
    bool reads_changing = mentions_any(shader, {"scene_time", "time", "camera_position"});
    for_each_texture(material, [&](const Texture& texture) {
        reads_changing |= texture.image && (texture.image->drawn() || texture.image->revision() != 0);
    });
    return shapes && reads_changing;
}

Material with_inner_passes(const Material& material) {
    Material result = material;
    for (auto pass = material.passes.begin(); pass != material.passes.end(); ++pass) {
        // A shader that is given twice would declare its names twice, so the last counts.
        const auto is_same = [&](const ShaderPass& other) {
            return other.order == pass->order && other.shader == pass->shader;
        };
        if (pass->order == PassOrder::within && std::none_of(pass + 1, material.passes.end(), is_same))
            result = material_of(*pass, std::move(result));
    }
    return result;
}

}  // namespace

Style::Style(Material source) : material(std::move(source)) {
    static std::atomic<std::uint64_t> last_serial = 0;
    serial = ++last_serial;

    const auto add_passes = [&](PassOrder order) {
        for (const ShaderPass& pass : material.passes) {
            if (pass.order == order)
                drawings.push_back({material_of(pass, material), pass.repeats, pass.faces == PassFaces::back});
        }
    };
    add_passes(PassOrder::before);
    main_drawing = drawings.size();
    add_passes(PassOrder::instead);
    if (!material.passes.empty() && drawings.size() == main_drawing) drawings.push_back({with_inner_passes(material)});
    add_passes(PassOrder::after);

    const auto note_image = [&](const SharedImage& image) {
        if (image && image->drawn()) drawn_images.push_back(image);
    };
    const auto note = [&](const Material& drawn) {
        for_each_texture(drawn, [&](const Texture& texture) { note_image(texture.image); });
        for (const TextureLayer& layer : drawn.layers) note_image(layer.texture.image);
        note_image(drawn.reflections);
        has_shader |= drawn.shader != nullptr;
        reads_light |= drawn.transmission.has_value() || mentions_any(drawn.shader, {"light_behind"});
        reads_behind |= reads_light || mentions_any(drawn.shader, {"color_behind", "depth_behind"});
        // What blends outside the mesh's outline would be drawn over by the opaque nodes behind it.
        blends |= reads_behind || (drawn.blends() && drawn.margin > material.margin);
    };
    if (drawings.empty()) note(material);
    for (const Drawing& drawing : drawings) note(drawing.material);
    blends |= main().blends() || !material.depth_test;
    restless = is_restless(main());
}

}  // namespace dio
