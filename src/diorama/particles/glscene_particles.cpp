#include "diorama/particles/glscene_particles.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/tagged_values.h"
#include "diorama/particles/particles.h"
#include "diorama/scene/glscene_file.h"
#include "diorama/scene/group.h"

namespace dio::glscene {
namespace {

/// What an effect's base classes write, from some version of it on.
void skip_inherited(TaggedReader& data) {
    data.integer();
    data.text();
    data.integer();
    data.integer();
}

Vec3 take_coordinates(TaggedReader& data, const Vec3& usual) {
    data.integer();
    return data.flag() ? Vec3(std::bit_cast<Vec4>(data.read<std::array<float, 4>>())) : usual;
}

float take_float(TaggedReader& data) {
    const double value = data.real();
    if (!(std::abs(value) < 1e30)) data.fail_here("a number is out of range");
    return static_cast<float>(value);
}

/// Null if the effect names none, or one of another form.
const Component* take_manager(Import& import, TaggedReader& data) {
    Properties effect;
    effect.set("Manager", {data.text()});
    const Component* manager = import.component(effect, "Manager");
    if (manager == nullptr) import.lose("effects without a manager");
    return manager;
}

Color opaque(const Color& color) { return {color.r, color.g, color.b}; }

Fire read_fire(const Component& manager) {
    Fire fire{.burst = std::abs(manager.number("FireBurst", 0)),
              .radius = std::abs(manager.number("FireRadius", 1)),
              .crown = std::abs(manager.number("FireCrown", 0)),
              .density = std::clamp(manager.number("FireDensity", 1), 0.0F, 1.0F),
              .direction = manager.vector("InitialDir", {0, 1, 0}),
              .drift = manager.vector("FireDir", {0, 0.5F, 0}),
              .evaporation = std::clamp(manager.number("FireEvaporation", 0.86F), 0.01F, 100.0F),
              .center_color = opaque(manager.color("InnerColor", colors::yellow)),
              .edge_color = opaque(manager.color("OuterColor", colors::orange)),
              .life = std::max(manager.number("ParticleLife", 3), 0.01F),
              .size = read_length(manager, "ParticleSize", 1),
              .on_surface = false,
              .burning = !manager.flag("Disabled", false)};
    const auto most = static_cast<float>(manager.integer("MaxParticles", 256, 1, 1'000'000));
    const float interval = manager.number("ParticleInterval", 0.1F);
    fire.interval = std::max(manager.flag("UseInterval", true) ? interval : 0, fire.life / most);
    return fire;
}

Lightning read_lightning(const Component& manager) {
    Lightning bolt{.target = manager.vector("Target", {0, 1, 0}),
                   .glow_size = read_length(manager, "GlowSize", 0.2F),
                   .wildness = std::min(std::abs(manager.number("Wildness", 1)), 100.0F),
                   .vibration = std::clamp(0.4F + manager.number("Vibrate", 0), 0.0F, 1.0F),
                   .points = manager.integer("Maxpoints", 256, 2, 4096),
                   .branches = 0,
                   .core_color = opaque(manager.color("CoreColor", colors::white)),
                   .glow_color = opaque(manager.color("OuterColor", colors::blue))};
    if (!manager.flag("Core", true)) bolt.core_color.a = 0;
    if (!manager.flag("Glow", true)) bolt.glow_color.a = 0;
    return bolt;
}

void read_look(Import& import, const Component& manager, Emitter& emitter) {
    const std::string kind = class_key(manager.class_name);
    if (kind == "perlinpfxmanager") {
        emitter.look = ParticleLook::puff;
        emitter.brightness = std::abs(manager.number("Brightness", 1));
    } else if (kind == "polygonpfxmanager") {
        emitter.look = ParticleLook::polygon;
        emitter.sides = manager.integer("NbSides", 6, 3, 12);
    } else if (kind == "linepfxmanager") {
        emitter.look = ParticleLook::line;
    } else if (kind != "pointlightpfxmanager") {
        import.lose("the look of " + manager.class_name);
    }
    emitter.size *= read_length(manager, "ParticleSize", 1);
    emitter.aspect = std::clamp(manager.number("AspectRatio", 1), 0.001F, 1000.0F);
    emitter.acceleration = manager.vector("Acceleration", Vec3(0));
    // The share of the speed that is left after a second.
    emitter.drag = 1 / std::sqrt(std::clamp(manager.number("Friction", 1), 1e-4F, 1.0F)) - 1;
    emitter.glow = manager.is("BlendingMode", "bmTransparency") ? 0 : 1;
    emitter.color = manager.color("ColorInner", colors::yellow);
    if (manager.is("ColorMode", "scmFade") || emitter.look == ParticleLook::polygon)
        emitter.edge_color = manager.color("ColorOuter", colors::transparent);
    emitter.life = 3;
    const std::span<const Properties> stages = manager.items("LifeColors");
    if (stages.empty()) return;
    if (stages.size() > 1) import.lose("the middle ones of LifeColors");
    const Color last = stages.back().color("ColorInner", colors::transparent);
    emitter.life = std::clamp(stages.back().number("LifeTime", 1), 0.001F, 3600.0F);
    emitter.growth = std::clamp(stages.back().number("SizeScale", 1), 0.0F, 1000.0F);
    emitter.end_color = last;
    emitter.fade = ParticleFade::none;
}

void take_source(Import& import, TaggedReader& data, Node node) {
    const std::int64_t base_version = data.integer();
    if (base_version >= 2) skip_inherited(data);
    const Component* manager = take_manager(import, data);
    const float scale = base_version >= 1 ? take_float(data) : 1;
    Emitter emitter{.size = scale, .size_spread = 0, .lit = false};
    const std::int64_t version = data.integer();
    emitter.velocity = take_coordinates(data, Vec3(0)) * scale;
    const Vec3 position = take_coordinates(data, Vec3(0));
    if (version >= 2) emitter.spread_range = take_coordinates(data, Vec3(1));
    emitter.velocity_spread = std::abs(take_float(data)) * scale;
    emitter.position_spread = std::abs(take_float(data)) * scale;
    const float interval = take_float(data);
    emitter.local_velocity = data.integer() != 0;
    if (version >= 1) data.integer();
    if (version >= 3) emitter.emitting = data.flag();
    if (version >= 4) emitter.rotation_spread = std::abs(take_float(data));
    if (version >= 5) data.flag();
    if (version >= 6) data.integer();
    if (manager == nullptr) return;
    read_look(import, *manager, emitter);
    emitter.interval = interval > 0 ? std::max(interval, emitter.life / most_particles) : 0;
    node.add(std::move(emitter), {.position = position});
}

/// A list whose items begin with their class: its name the first time, and then its number.
void read_effects(Import& import, Node node) {
    const Source source{.name = "EffectsData", .path = {}, .bytes = std::string(import.object.bytes("EffectsData"))};
    TaggedReader data(source);
    if (source.bytes.starts_with("\x04XCOL")) {
        data.integer();
        data.integer();
    }
    std::vector<std::string> classes;
    for (std::int64_t left = data.integer(); left > 0; --left) {
        const bool is_new = is_text(data.peek());
        if (is_new) classes.push_back(data.text());
        if (classes.empty()) data.fail_here("expected the name of a class");
        const std::string& name = is_new ? classes.back() : classes[data.up_to(classes.size() - 1, "a class")];
        const std::string kind = class_key(name);
        if (kind == "sourcepfxeffect") {
            take_source(import, data, node);
            continue;
        }
        // An item does not tell its length, so none can be skipped.
        if (kind != "bfirefx" && kind != "bthorfx") fail("the class {}", name);
        if (data.integer() >= 1) skip_inherited(data);
        const Component* manager = take_manager(import, data);
        if (manager == nullptr) continue;
        if (kind == "bfirefx") {
            node.add(read_fire(*manager));
        } else {
            node.add(read_lightning(*manager), {.visible = !manager->flag("Disabled", false)});
        }
    }
}

/// Particles are drawn without one.
void convert_particle_renderer(Import& import) {
    import.object.ignore("Z");
    import.object.ignore("BlendingMode");
    import.add(Group{});
}

/// Its first child is the template, and the program asks for each particle.
void convert_particles(Import& import) {
    for (const char* key : {"CubeSize", "EdgeColor", "VisibleAtRunTime", "ParticlePoolSize"}) import.object.ignore(key);
    const Node node = import.add(NodeParticles{.interval = 0, .life = 0, .most = 100'000});
    import.link_to(import.object.name, [node](Node /*self*/) {
        for (const Node child : node.children()) {
            if (child.name().empty()) continue;
            child.set_visible(false);
            node.set(&NodeParticles::master, child);
            break;
        }
    });
}

void convert_trail(Import& import) {
    const Component& object = import.object;
    constexpr auto styles = std::to_array<std::string_view>({"msFaceCamera", "msUp", "msDirection", "msRight"});
    constexpr std::array<Vec3, 4> widths{{{0, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
    Trail trail{.life = std::clamp(object.number("TimeLimit", 0.5F), 0.001F, 3600.0F),
                .width = 2 * read_length(object, "MarkWidth", 0.5F),
                .taper = 0,
                .spacing = std::abs(object.number("MinDistance", 0.05F)),
                .points = object.integer("VertLimit", 150, 4, 131072) / 2,
                .across = widths.at(object.choice("MarkStyle", styles)),
                .color = object.color("Material.FrontProperties.Diffuse", colors::white),
                .glow = object.is("Material.BlendingMode", "bmTransparency") ? 0.0F : 1.0F,
                .emitting = object.flag("Enabled", true)};
    trail.color.a = std::clamp(object.number("Alpha", 1), 0.0F, 1.0F);
    for (const char* key : {"UVScale", "AntiZFightOffset", "Mode", "VertexMode"}) object.ignore(key);
    if (!object.flag("AlphaFade", true)) import.lose("a trail that does not fade");
    const Node node = import.add(trail);
    import.link("TrailObject", [node](Node followed) {
        node.set_parent(followed);
        node.set_position(DVec3(0));
        node.set_orientation(no_rotation);
    });
}

}  // namespace

void register_particle_classes() {
    effects_reader() = read_effects;
    register_class("TGLParticleFXRenderer", convert_particle_renderer);
    register_class("TGLParticles", convert_particles);
    register_class("TGLTrail", convert_trail);
}

}  // namespace dio::glscene
