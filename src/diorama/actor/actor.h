#pragma once

#include "diorama/asset/clip.h"
#include "diorama/scene/model_property.h"
#include "diorama/scene/node.h"
#include "diorama/scene/playback.h"
#include "diorama/scene/tween_ease.h"

/// Wherever these take a clip or a bone, it is a name in any letter case, or else a number from 0.
namespace dio {

struct BoneMatch {
    std::string from{};  ///< In the file of the clips.
    std::string to{};    ///< In the actor's model.

    bool operator==(const BoneMatch&) const = default;
    static void describe(PropertyList<BoneMatch>& list);
};

/// More clips for an actor: a model file, whose clips go to the bones of the same names, or an AAF list of frames.
struct ClipFile {
    std::filesystem::path file{};
    std::string name{};              ///< Replaces the name of a file's only clip.
    std::vector<BoneMatch> bones{};  ///< For those whose names differ.

    bool operator==(const ClipFile&) const = default;
    static void describe(PropertyList<ClipFile>& list);
};

struct PoseKey {
    double time = 0;              ///< Seconds.
    std::vector<Vec3> angles{};   ///< One for each bone of the clip, as in BonePose::rotation.
    std::vector<Vec3> offsets{};  ///< For its first bones, as in BonePose::offset. Those that are missing are zero.
    Ease ease = Ease::linear;     ///< Of the way to this key.

    bool operator==(const PoseKey&) const = default;
    static void describe(PropertyList<PoseKey>& list);
};

/// A clip that the program makes of poses. Bones turn the shortest way from key to key.
struct KeyedClip {
    std::string name{};
    std::vector<std::string> bones{};  ///< Empty for all of bones(), in that order.
    std::vector<PoseKey> keys{};       ///< In order of time.

    bool operator==(const KeyedClip&) const = default;
    static void describe(PropertyList<KeyedClip>& list);
};

/// A clip that plays over the actor's own.
struct ClipLayer {
    std::string clip{};
    std::vector<std::string> bones{};    ///< It moves only these and those below them. Empty for all.
    float weight = 1;                    ///< 0 to 1.
    Playback playback = Playback::loop;  ///< After `once`, it fades out and leaves the list.
    double speed = 1;
    double time = 0;
    float presence = 1;    ///< How far it has faded in, 0 to 1.
    bool leaving = false;  ///< It is fading out.

    static void describe(PropertyList<ClipLayer>& list);
};

/// Holds a bone, whatever the clips say.
struct BonePose {
    std::string bone{};
    /// Degrees of pitch, turn and roll away from rest, about the model's axes as the bone's parent carries them.
    Vec3 rotation{0};
    std::optional<Vec3> offset{};  ///< From rest, along the same axes.
    std::optional<Vec3> scale{};   ///< Times that of rest.
    float weight = 1;              ///< 0 to 1.

    static void describe(PropertyList<BonePose>& list);
};

/// Holds the morph targets of one name, whatever the clips say.
struct MorphWeight {
    std::string target{};  ///< A name or a number.
    float weight = 1;

    static void describe(PropertyList<MorphWeight>& list);
};

/// A model that plays its clips. Its meshes, lights and cameras are nodes below it; its bones are not.
/// Actors of one file share all but their poses.
///
///     auto hero = scene.add<dio::Actor>({.file = "hero.glb", .clip = "walk"});
///     hero->play("run");
struct Actor {
    std::filesystem::path file{};              ///< In any format that docs/models.md lists.
    std::shared_ptr<const ModelData> model{};  ///< In place of a file: one that the program has made.
    std::string clip{};  ///< Empty for the rest pose. A change fades over, and leaves `time` as it is.
    Playback playback = Playback::loop;
    double time = 0;           ///< Seconds into the clip.
    double speed = 1;          ///< 0 pauses it, and below 0 it plays backward.
    float frame_interval = 0;  ///< Milliseconds from frame to frame; 0 for the file's own.
    float fade = 0.2F;         ///< Seconds in which clips and layers take over.
    std::string then{};        ///< The clip that loops once a `once` has ended. Empty: the last pose stays.
    bool in_place = false;     ///< Takes the level travel out of all clips.
    Node leader{};             ///< An actor whose clip and time this one takes, as a Quake weapon does.
    std::vector<ClipFile> clip_files{};
    std::vector<KeyedClip> keyed_clips{};
    std::vector<ClipLayer> clip_layers{};  ///< Later ones win.
    std::vector<BonePose> poses{};
    std::vector<MorphWeight> morphs{};
    std::string variant{};     ///< As of a Model.
    bool use_library = false;  ///< As of a Model.
    /// Called when a `once` has ended, before `then` starts. Not saved.
    std::function<void(Node&)> on_end{};

    static void describe(PropertyList<Actor>& list);
};

[[nodiscard]] std::shared_ptr<Driver> make_driver(const Actor& actor, const Driver* previous);

struct PlayOptions {
    Playback playback = Playback::loop;
    std::string then{};           ///< See Actor::then.
    std::optional<float> fade{};  ///< Seconds, for this change alone.
};

/// What a Ref<Actor> can do. Each throws if there is no such clip or bone, and says which there are.
template <>
class Calls<Actor> : public Node {
public:
    using Node::Node;

    [[nodiscard]] std::vector<std::string> clips() const;
    /// The name of the one that plays, as its file spells it. Empty at rest.
    [[nodiscard]] std::string clip() const;
    /// Its length, frames and tracks.
    [[nodiscard]] std::shared_ptr<const Clip> clip_data(std::string_view clip) const;
    /// Of the clip, with the fraction toward the next.
    [[nodiscard]] double frame() const;
    /// Whether a `once` has come to its end.
    [[nodiscard]] bool ended() const;

    /// Fades to a clip from its start, or to rest for an empty name. A loop that is playing already goes on.
    void play(std::string_view clip, const PlayOptions& options = {}) const;
    /// Fades a layer in, in place of any other of that clip. A loop that is playing already keeps its time.
    void play_layer(ClipLayer layer) const;
    void stop_layer(std::string_view clip) const;

    /// Returns the bones that the clips move and this model lacks.
    std::vector<std::string> add_clips(ClipFile file) const;
    void add_clip(KeyedClip clip) const;

    /// Joints, tags and other moving nodes of the model, parents first.
    [[nodiscard]] std::vector<std::string> bones() const;
    /// Where it is in the world.
    [[nodiscard]] Affine bone_transform(std::string_view bone) const;
    /// A Group below the actor that follows the bone, for things to be put into. The same one each time.
    Node socket(std::string_view bone) const;
    void pose_bone(BonePose pose) const;
    /// Gives it back to the clips.
    void release_bone(std::string_view bone) const;
    /// The pose as the angles of all bones(); see BonePose::rotation.
    [[nodiscard]] std::vector<Vec3> angles() const;
    void set_angles(std::span<const Vec3> angles) const;
    void set_morph(std::string_view target, float weight) const;
};

}  // namespace dio
