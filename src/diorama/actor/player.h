#pragma once

#include "diorama/actor/repertoire.h"
#include "diorama/scene/driver.h"
#include "diorama/world/pose.h"

namespace dio {

/// The driver of an Actor: it turns the properties into the recipe of a pose, and keeps time.
class Player final : public Driver {
public:
    /// Throws on a bad file, clip or bone.
    Player(const Actor& actor, const Player* previous);

    Step step(Object& properties, double seconds) override;
    void end(Node& node) override;
    void follow(Object& properties) override;
    [[nodiscard]] bool is_moving(const Object& properties) const override;
    [[nodiscard]] double duration_factor(const Object& properties, const Clip& clip) const override;

    [[nodiscard]] const Repertoire& repertoire() const { return *repertoire_; }
    [[nodiscard]] const Pose& pose() const { return *parts.pose; }
    /// Null at rest.
    [[nodiscard]] const Clip* clip() const { return clip_of(voices_.back().clip); }
    [[nodiscard]] double frame() const;
    [[nodiscard]] bool has_ended() const { return ended_; }
    /// Whether the scene has been stepped since the actor was added. Until then nothing fades.
    [[nodiscard]] bool has_begun() const { return begun_; }

    /// Each counts over all else, until the next step.
    void hold(const Recipe::Bone& bone);
    void hold(const Recipe::Morph& morph);
    /// The morph targets of this name or number, at a weight.
    [[nodiscard]] std::vector<Recipe::Morph> find_morphs(std::string_view target, float weight) const;

private:
    /// The actor's clip, or one that it is fading from.
    struct Voice {
        std::uint32_t clip;
        Playback playback;
        double time;
        double rate;
        float presence = 1;
        float fade = 0;
    };

    [[nodiscard]] const Clip* clip_of(std::uint32_t clip) const;
    [[nodiscard]] double rate_of(const Actor& actor, std::uint32_t clip) const;
    [[nodiscard]] double length_of(std::uint32_t clip, Playback playback) const;
    [[nodiscard]] Moment moment_of(std::uint32_t clip, Playback playback, double time) const;
    [[nodiscard]] bool is_at_end(std::uint32_t clip, Playback playback, double time, double rate) const;
    /// A `once` that plays backward from 0 starts at its end.
    [[nodiscard]] double start_of(std::uint32_t clip, Playback playback, double time, double rate) const;
    void copy_leader(const Actor& actor);
    void take_over(const Actor& actor, const Player& previous);
    void write_recipe(const Actor& actor);
    void write_times(const Actor& actor);
    void step_layers(Actor& actor, double seconds);

    std::shared_ptr<const Repertoire> repertoire_;
    std::vector<Voice> voices_;  ///< The actor's own is last. They are the first layers of the recipe.
    std::size_t own_bones_ = 0;  ///< Those of the recipe after these are held for one step.
    std::size_t own_morphs_ = 0;
    bool begun_ = false;
    bool ended_ = false;
};

/// Throws unless the node is an Actor. The second is for a caller that will change the pose.
[[nodiscard]] const Player& player_of(Node actor);
[[nodiscard]] Player& player_to_change(Node actor);

}  // namespace dio
