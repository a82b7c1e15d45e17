#include "diorama/actor/glscene_actor.h"

#include "diorama/actor/actor.h"
#include "diorama/scene/glscene.h"

namespace dio::glscene {
namespace {

void convert_actor(Import& import) {
    constexpr std::array<std::string_view, 7> modes{
        "aamNone", "aamPlayOnce", "aamLoop", "aamBounceForward", "aamBounceBackward", "aamLoopBackward", "aamExternal"};
    constexpr std::array playbacks{Playback::loop,      Playback::once, Playback::loop, Playback::ping_pong,
                                   Playback::ping_pong, Playback::loop, Playback::loop};
    const std::size_t mode = import.object.choice("AnimationMode", modes);
    const Actor actor{.playback = playbacks.at(mode),
                      .speed = modes.at(mode).ends_with("Backward") ? -1.0 : 1.0,
                      .frame_interval = std::max(import.object.number("Interval", 0), 0.0F)};
    // A material would replace those of the file that the actor is given later.
    import.object.has_any("Material.") ? import.add_solid(actor) : import.add(actor);
    for (const char* key : {"MaterialLibrary", "Reference", "Options"}) import.object.ignore(key);
    import.lose("meshes that the program loads");
}

}  // namespace

void register_actor_classes() { register_class("TGLActor", convert_actor); }

}  // namespace dio::glscene
