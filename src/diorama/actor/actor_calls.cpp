#include <algorithm>

#include "diorama/actor/follow_bone.h"
#include "diorama/actor/player.h"
#include "diorama/core/fail.h"
#include "diorama/scene/group.h"

namespace dio {
namespace {

const Repertoire& repertoire_of(Node actor) { return player_of(actor).repertoire(); }

template <class Change>
void change_actor(Node node, const Change& change) {
    auto actor = node.get<Actor>();
    change(actor);
    node.set(std::move(actor));
}

}  // namespace

std::vector<std::string> Calls<Actor>::clips() const {
    std::vector<std::string> names;
    for (const SharedClip& clip : repertoire_of(*this).rig->clips()) names.push_back(clip->name);
    return names;
}

std::string Calls<Actor>::clip() const {
    const Clip* clip = player_of(*this).clip();
    return clip == nullptr ? "" : clip->name;
}

SharedClip Calls<Actor>::clip_data(std::string_view clip) const {
    const Repertoire& repertoire = repertoire_of(*this);
    return repertoire.rig->clips()[repertoire.clip(clip)];
}

double Calls<Actor>::frame() const { return player_of(*this).frame(); }

bool Calls<Actor>::ended() const { return player_of(*this).has_ended(); }

void Calls<Actor>::play(std::string_view clip, const PlayOptions& options) const {
    const Player& player = player_of(*this);
    const Clip* wanted =
        clip.empty() ? nullptr : player.repertoire().rig->clips()[player.repertoire().clip(clip)].get();
    if (wanted == player.clip() && options.playback != Playback::once && options.playback == get(&Actor::playback))
        return;
    const float usual_fade = get(&Actor::fade);
    change_actor(*this, [&](Actor& actor) {
        actor.clip = clip;
        actor.playback = options.playback;
        actor.then = options.then;
        actor.time = 0;
        actor.fade = options.fade.value_or(usual_fade);
    });
    if (options.fade) set(&Actor::fade, usual_fade);
}

void Calls<Actor>::play_layer(ClipLayer layer) const {
    const Repertoire& repertoire = repertoire_of(*this);
    change_actor(*this, [&](Actor& actor) {
        layer.presence = player_of(*this).has_begun() && actor.fade > 0 ? 0 : 1;
        std::erase_if(actor.clip_layers, [&](const ClipLayer& other) {
            const bool same = repertoire.clip(other.clip) == repertoire.clip(layer.clip);
            if (same) layer.presence = other.presence;
            if (same && layer.playback != Playback::once && layer.playback == other.playback && layer.time == 0)
                layer.time = other.time;
            return same;
        });
        actor.clip_layers.push_back(std::move(layer));
    });
}

void Calls<Actor>::stop_layer(std::string_view clip) const {
    const Repertoire& repertoire = repertoire_of(*this);
    const std::uint32_t wanted = repertoire.clip(clip);
    change_actor(*this, [&](Actor& actor) {
        for (ClipLayer& layer : actor.clip_layers)
            layer.leaving = layer.leaving || repertoire.clip(layer.clip) == wanted;
    });
}

std::vector<std::string> Calls<Actor>::add_clips(ClipFile file) const {
    change_actor(*this, [&](Actor& actor) { actor.clip_files.push_back(std::move(file)); });
    return repertoire_of(*this).unmatched_bones;
}

void Calls<Actor>::add_clip(KeyedClip clip) const {
    change_actor(*this, [&](Actor& actor) {
        std::erase_if(actor.keyed_clips, [&](const KeyedClip& other) { return other.name == clip.name; });
        actor.keyed_clips.push_back(std::move(clip));
    });
}

std::vector<std::string> Calls<Actor>::bones() const {
    const Repertoire& repertoire = repertoire_of(*this);
    std::vector<std::string> names;
    for (const std::uint32_t node : repertoire.skeleton.bones()) {
        const std::string& name = repertoire.rig->model().nodes[node].name;
        // One whose name does not lead to it goes by its number.
        names.push_back(repertoire.skeleton.find(name) == node ? name : std::to_string(names.size()));
    }
    return names;
}

Affine Calls<Actor>::bone_transform(std::string_view bone) const {
    const Player& player = player_of(*this);
    return world_transform() * player.pose().placements()[player.repertoire().skeleton.bone(bone)];
}

Node Calls<Actor>::socket(std::string_view bone) const {
    const Skeleton& skeleton = repertoire_of(*this).skeleton;
    const std::uint32_t wanted = skeleton.bone(bone);
    for (const Node child : children()) {
        const Attached<FollowBone> follow = child.attached<FollowBone>();
        if (follow && child.is<Group>() && !follow->actor && skeleton.find(follow->bone) == wanted) return child;
    }
    Node group = add<Group>({}, {.name = std::string(bone)});
    group.attach<FollowBone>({.bone = std::string(bone)})->settle(group);
    return group;
}

void Calls<Actor>::pose_bone(BonePose pose) const {
    const Skeleton& skeleton = repertoire_of(*this).skeleton;
    const std::uint32_t wanted = skeleton.bone(pose.bone);
    change_actor(*this, [&](Actor& actor) {
        std::erase_if(actor.poses, [&](const BonePose& other) { return skeleton.find(other.bone) == wanted; });
        actor.poses.push_back(std::move(pose));
    });
}

void Calls<Actor>::release_bone(std::string_view bone) const {
    const Skeleton& skeleton = repertoire_of(*this).skeleton;
    const std::uint32_t wanted = skeleton.bone(bone);
    change_actor(*this, [&](Actor& actor) {
        std::erase_if(actor.poses, [&](const BonePose& other) { return skeleton.find(other.bone) == wanted; });
    });
}

std::vector<Vec3> Calls<Actor>::angles() const {
    const Player& player = player_of(*this);
    const Skeleton& skeleton = player.repertoire().skeleton;
    std::vector<Vec3> angles;
    for (const std::uint32_t node : skeleton.bones())
        angles.push_back(angles_from_rotation(skeleton.turn_of(node, player.pose().local().transforms[node].rotation)));
    return angles;
}

void Calls<Actor>::set_angles(std::span<const Vec3> angles) const {
    std::vector<std::string> names = bones();
    if (angles.size() != names.size()) fail("Actor.set_angles: {} angles for {} bones", angles.size(), names.size());
    std::vector<BonePose> poses;
    poses.reserve(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) poses.push_back({std::move(names[at]), angles[at]});
    set(&Actor::poses, std::move(poses));
}

void Calls<Actor>::set_morph(std::string_view target, float weight) const {
    change_actor(*this, [&](Actor& actor) {
        std::erase_if(actor.morphs, [&](const MorphWeight& other) { return other.target == target; });
        actor.morphs.push_back({std::string(target), weight});
    });
}

}  // namespace dio
