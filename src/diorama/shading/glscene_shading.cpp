#include "diorama/shading/glscene_shading.h"

#include <algorithm>

#include "diorama/scene/glscene_file.h"
#include "diorama/scene/group.h"
#include "diorama/scene/post_effect.h"
#include "diorama/scene/scene.h"
#include "diorama/shading/shading.h"

namespace dio::glscene {
namespace {

/// The chosen casters join this layer.
constexpr LayerMask caster_layer = layer(15);

void convert_mirror(Import& import) {
    const Component& object = import.object;
    Mirror mirror{read_length(object, "Width", 1), read_length(object, "Height", 1)};
    if (object.is("Shape", "msDisk")) {
        mirror.shape = MirrorShape::disk;
        mirror.width = mirror.height = 2 * read_length(object, "Radius", 1);
    }
    // GLScene draws the material over the reflection, which shows only as far as that is transparent.
    const Material material = import.material();
    const bool adds = material.alpha == AlphaMode::add;
    mirror.reflectivity = material.blends() ? std::clamp(adds ? 1 : 1 - material.color.a, 0.0F, 1.0F) : 0;
    const Node node = import.add(mirror);
    import.dress(node, [](Material& own) {
        own.alpha = AlphaMode::automatic;
        own.color.a = 1;
    });
    import.link("MirrorObject", [node](Node other) { node.set(&Mirror::reflected, other); });
    for (const char* key : {"MirrorOptions", "Radius", "Slices"}) object.ignore(key);
}

void join_casters(Node caster) { caster.set_layers(caster.options().layers | layer(0) | caster_layer); }

void convert_shadow_plane(Import& import) {
    const Component& object = import.object;
    find_class("TGLPlane")(import);
    const ShadowOptions options{.technique = ShadowTechnique::planar,
                                .strength = std::clamp(object.color("ShadowColor", {0, 0, 0, 0.5F}).a * 2, 0.0F, 1.0F),
                                .casting_layers = object.has("ShadowingObject") ? caster_layer : all_layers};
    const auto plane = std::make_shared<Vec4>();
    import.link_to(object.name, [plane](Node own) {
        const Affine placement = own.world_transform();
        const Vec3 normal = normalize_or(placement.normal_basis()[2], {0, 0, 1});
        *plane = Vec4(normal, -dot(DVec3(normal), placement.origin));
    });
    import.link("ShadowingObject", join_casters);
    import.link("ShadowedLight", [plane, options](Node light) {
        ShadowOptions placed = options;
        if (*plane != Vec4(0)) placed.plane = *plane;
        // A second plane under the same light needs a technique that reaches both.
        if (light.get(&Light::shadows)) placed = {.casting_layers = options.casting_layers};
        light.as<Light>().set_shadows(placed);
    });
    object.ignore("ShadowOptions");
}

void convert_shadow_volume(Import& import) {
    const Component& object = import.object;
    import.add(Group{});
    const std::span<const Properties> occluders = object.items("Occluders");
    const ShadowOptions options{.technique = ShadowTechnique::volume,
                                .casting_layers = occluders.empty() ? all_layers : caster_layer};
    for (const Properties& occluder : occluders) import.link_to(occluder.text("Caster"), join_casters);
    const bool active = object.flag("Active", true) && !object.is("Mode", "svmOff");
    for (const Properties& item : object.items("Lights")) {
        import.link_to(item.text("LightSource"), [=](Node light) {
            light.set(&Light::shadow, options);
            light.set(&Light::shadows, active);
        });
    }
    for (const char* key : {"Options", "Capping", "DarkeningColor."}) object.ignore(key);
}

void convert_z_shadows(Import& import) {
    const Component& object = import.object;
    import.add(Group{});
    // Its caster is a viewer, whose camera stands where the light does.
    const Component* caster = import.component("Caster");
    const bool has_camera = caster != nullptr && caster->has("Camera");
    import.link_to(has_camera ? caster->text("Camera") : object.name, [](Node camera) {
        std::vector<Node> lights = camera.scene().root().descendants();
        std::erase_if(lights, [](Node node) { return !node.is<Light>(); });
        const auto nearest =
            std::ranges::min_element(lights, {}, [&](Node light) { return light.distance_to(camera); });
        if (nearest != lights.end()) nearest->as<Light>().set_shadows(ShadowOptions{});
    });
    for (const char* key : {"Viewer", "Xres", "Yres", "Width", "Height", "Soft", "Tolerance", "Optimise", "Color.",
                            "FrustShadow", "SkyShadow", "DepthFade", "Material."})
        object.ignore(key);
}

void convert_blur(Import& import) {
    const Component& object = import.object;
    // In the order of BlurPreset, but that the default without a preset is a glow too.
    constexpr auto presets = std::to_array<std::string_view>(
        {"pNone", "pAdvancedBlur", "pGlossy", "pBeastView", "pOceanDepth", "pDream", "pOverBlur"});
    const auto preset = static_cast<BlurPreset>(std::max<std::size_t>(object.choice("Preset", presets), 1));
    const Node node = import.add(Group{});
    const Attached<Blur> blur = node.attach<Blur>({.preset = preset});
    if (node.parent().parent()) blur->subtree = node.parent();
    import.link("TargetObject", [blur](Node target) { blur->subtree = target; });
    for (const char* key : {"Blur", "AdvancedBlur", "Render", "Material.", "Width", "Height"}) object.ignore(key);
}

void convert_motion_blur(Import& import) {
    // GLScene fades its trail once a frame.
    const float intensity = std::clamp(import.object.number("Intensity", 0.975F), 0.0F, 0.999F);
    import.add(Group{}).attach<MotionBlur>({.interval = 1.0F / 60, .intensity = intensity});
    import.object.ignore("Material.");
}

void convert_post_effect(Import& import) {
    const Node node = import.add(Group{});
    const auto is = [&](const char* preset) { return import.object.is("Preset", preset); };
    if (is("pepGray")) {
        node.attach<Grayscale>();
    } else if (is("pepNightVision")) {
        node.attach<NightVision>({.vignette = 0});
    } else if (is("pepDistort")) {
        node.attach<Distortion>();
    } else if (is("pepBlur")) {
        node.attach<Blur>({.radius = 0.004F});
    } else if (is("pepNegative")) {
        node.attach<PostEffect>(
            {make_shader("negative", "vec4 effect(vec2 uv) { vec4 c = picture(uv); return vec4(c.a - c.rgb, c.a); }")});
    } else if (import.object.has("Preset") && !is("pepNone")) {
        import.lose("the preset " + import.object.text("Preset"));
    }
}

void convert_emitter(Import& import) {
    const Component& object = import.object;
    const Texture texture = import.material().texture;
    import.add(Projector{.texture = texture,
                         .fov = std::clamp(object.number(object.has("FOV") ? "FOV" : "FOVy", 90), 0.01F, 160.0F),
                         .aspect = std::clamp(object.number("Aspect", 1), 0.01F, 100.0F)});
    if (!texture.image) import.lose("images that the program gives to emitters");
}

void convert_projected_textures(Import& import) {
    import.add(Group{});
    import.object.ignore("Emitters");
    if (import.object.is("Style", "ptsInverse")) import.lose("ptsInverse");
}

void convert_fbo_renderer(Import& import) {
    const Component& object = import.object;
    RenderTarget target{.exclusive = object.is("TargetVisibility", "tvFBOOnly"),
                        .width = object.integer("Width", 256, 1, 16384),
                        .height = object.integer("Height", 256, 1, 16384),
                        .aspect = std::clamp(object.number("Aspect", 1), 0.0F, 1e5F),
                        .stencil = object.includes("EnabledRenderBuffers", "erbStencil", false),
                        .live = object.flag("Active", true)};
    const Color background = object.color("BackgroundColor", colors::black);
    if (!object.includes("ClearOptions", "coUseBufferBackground", false)) target.background = background;
    const Ref<RenderTarget> node = import.add(target).as<RenderTarget>();
    import.link("Camera", [node](Node camera) { node.set(&RenderTarget::camera, camera); });
    import.link("RootObject", [node](Node root) { node.set(&RenderTarget::subtree, root); });
    if (Material* material = import.library_material("MaterialLibrary", object.text("ColorTextureName")))
        material->texture.image = node.image();
    for (const char* key : {"ForceTextureDimensions", "PostGenerateMipmap", "StencilPrecision"}) object.ignore(key);
}

}  // namespace

void register_shading_classes() {
    register_class("TGLMirror", convert_mirror);
    register_class("TGLShadowPlane", convert_shadow_plane);
    register_class("TGLShadowVolume", convert_shadow_volume);
    register_class("TGLZShadows", convert_z_shadows);
    register_class("TGLBlur", convert_blur);
    register_class("TGLMotionBlur", convert_motion_blur);
    register_class("TGLPostEffect", convert_post_effect);
    register_class("TGLTextureEmitter", convert_emitter);
    register_class("TGLSLTextureEmitter", convert_emitter);
    register_class("TGLProjectedTextures", convert_projected_textures);
    register_class("TGLSLProjectedTextures", convert_projected_textures);
    register_class("TGLFBORenderer", convert_fbo_renderer);
}

}  // namespace dio::glscene
