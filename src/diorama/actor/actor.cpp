#include "diorama/actor/actor.h"

#include "diorama/actor/player.h"

namespace dio {
namespace {

constexpr Range actor_share{.at_least = 0, .at_most = 1};
constexpr Range actor_speed{.at_least = -1e6, .at_most = 1e6};
constexpr Range actor_time{.at_least = -1e10, .at_most = 1e10};

}  // namespace

void BoneMatch::describe(PropertyList<BoneMatch>& list) {
    list.name("BoneMatch");
    list.add("from", &BoneMatch::from, "A bone in the file of the clips.");
    list.add("to", &BoneMatch::to, "A bone of the actor.");
}

void ClipFile::describe(PropertyList<ClipFile>& list) {
    list.name("ClipFile");
    list.add("file", &ClipFile::file, "A model file with clips, or an AAF list of frames.");
    list.add("name", &ClipFile::name, "Replaces the name of the file's only clip.");
    list.add("bones", &ClipFile::bones, "Pairs of bones whose names differ.");
    list.allow_shorthand();
}

void PoseKey::describe(PropertyList<PoseKey>& list) {
    list.name("PoseKey");
    list.add("time", &PoseKey::time, "Seconds.", {.at_least = 0, .at_most = 1e9});
    list.add("angles", &PoseKey::angles, "Degrees away from rest, for each bone.");
    list.add("offsets", &PoseKey::offsets, "Meters from rest, for the first bones.");
    list.add("ease", &PoseKey::ease, "Of the way to this key.");
}

void KeyedClip::describe(PropertyList<KeyedClip>& list) {
    list.name("KeyedClip");
    list.add("name", &KeyedClip::name);
    list.add("bones", &KeyedClip::bones, "Those that it moves; empty for all.");
    list.add("keys", &KeyedClip::keys, "In order of time.");
}

void ClipLayer::describe(PropertyList<ClipLayer>& list) {
    list.name("ClipLayer");
    list.add("clip", &ClipLayer::clip, "A name or a number.");
    list.add("bones", &ClipLayer::bones, "It moves these and those below them; empty for all.");
    list.add("weight", &ClipLayer::weight, "Its share.", actor_share);
    list.add("playback", &ClipLayer::playback, "What it does at the end.");
    list.add("speed", &ClipLayer::speed, "Times that of the actor.", actor_speed);
    list.add("time", &ClipLayer::time, "Seconds into its clip.", actor_time);
    list.add("presence", &ClipLayer::presence, "How far it has faded in.", actor_share);
    list.add("leaving", &ClipLayer::leaving, "It is fading out.");
}

void BonePose::describe(PropertyList<BonePose>& list) {
    list.name("BonePose");
    list.add("bone", &BonePose::bone, "A name or a number.");
    list.add("rotation", &BonePose::rotation, "Degrees away from rest, about the model's axes.");
    list.add("offset", &BonePose::offset, "From rest, along the model's axes.");
    list.add("scale", &BonePose::scale, "Times that of rest.");
    list.add("weight", &BonePose::weight, "Its share against the clips.", actor_share);
}

void MorphWeight::describe(PropertyList<MorphWeight>& list) {
    list.name("MorphWeight");
    list.add("target", &MorphWeight::target, "A name or a number.");
    list.add("weight", &MorphWeight::weight, "1 shows the target as it was made.", {.at_least = -1e3, .at_most = 1e3});
}

void Actor::describe(PropertyList<Actor>& list) {
    list.name("Actor", "A model that plays its clips.");
    list.add("file", &Actor::file, "A model file of any format.");
    list.add("model", &Actor::model, "In place of a file: one that the program has made.");
    list.add("clip", &Actor::clip, "A name or a number; empty for the rest pose.");
    list.add("playback", &Actor::playback, "What it does at the end.");
    list.add("time", &Actor::time, "Seconds into the clip.", actor_time);
    list.add("speed", &Actor::speed, "0 pauses it, and below 0 it plays backward.", actor_speed);
    list.add("frame_interval", &Actor::frame_interval, "Milliseconds from frame to frame; 0 for the file's own.",
             {.at_least = 0});
    list.add("fade", &Actor::fade, "Seconds in which clips and layers take over.", {.at_least = 0});
    list.add("then", &Actor::then, "The clip that loops after one that plays once.");
    list.add("in_place", &Actor::in_place, "Take the level travel out of all clips.");
    list.add("leader", &Actor::leader, "An actor whose clip and time it takes.");
    list.add("clip_files", &Actor::clip_files, "More clips.");
    list.add("keyed_clips", &Actor::keyed_clips, "Clips made of poses.");
    list.add("clip_layers", &Actor::clip_layers, "Clips that play over its own.");
    list.add("poses", &Actor::poses, "Bones that are held, whatever the clips say.");
    list.add("morphs", &Actor::morphs, "Morph targets that are held, whatever the clips say.");
    list.add("variant", &Actor::variant, "One of the file's sets of materials, such as a Quake skin.");
    list.add("use_library", &Actor::use_library,
             "Put its named materials into the scene's library, where existing names win.");
}

std::shared_ptr<Driver> make_driver(const Actor& actor, const Driver* previous) {
    return std::make_shared<Player>(actor, static_cast<const Player*>(previous));
}

}  // namespace dio
