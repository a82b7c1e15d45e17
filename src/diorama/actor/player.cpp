#include "diorama/actor/player.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

constexpr std::size_t most_voices = 4;

float faded(float presence, double seconds, float fade) {
    return fade > 0 ? static_cast<float>(std::clamp(presence + seconds / fade, 0.0, 1.0))
                    : (std::signbit(seconds) ? 0 : 1);
}

std::shared_ptr<const std::vector<float>> mask_of(const Repertoire& repertoire, std::span<const std::string> bones) {
    if (bones.empty()) return nullptr;
    const std::vector<ModelNode>& nodes = repertoire.rig->model().nodes;
    std::vector<float> mask(nodes.size());
    for (const std::string& bone : bones) mask[repertoire.skeleton.bone(bone)] = 1;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (nodes[node].parent != no_index) mask[node] = std::max(mask[node], mask[nodes[node].parent]);
    }
    return std::make_shared<const std::vector<float>>(std::move(mask));
}

template <class Work>
auto at_property(std::string_view name, const Work& work) {
    return at_place([&] { return fmt::format("Actor.{}", name); }, work);
}

}  // namespace

const Player& player_of(Node actor) { return static_cast<const Player&>(driven(actor, type_of<Actor>()).driver); }

Player& player_to_change(Node actor) { return static_cast<Player&>(drive(actor, type_of<Actor>()).driver); }

Player::Player(const Actor& actor, const Player* previous)
    : repertoire_(previous != nullptr && previous->repertoire_->serves(actor) ? previous->repertoire_
                                                                              : Repertoire::of(actor)) {
    if (actor.leader && !actor.leader.is<Actor>())
        fail("Actor.leader: it is a {}, not an Actor", actor.leader.type().name());
    if (!actor.then.empty()) at_property("then", [&] { return repertoire_->clip(actor.then); });
    const std::uint32_t clip =
        actor.clip.empty() ? no_index : at_property("clip", [&] { return repertoire_->clip(actor.clip); });
    const double rate = rate_of(actor, clip);
    voices_.push_back({clip, actor.playback, start_of(clip, actor.playback, actor.time, rate), rate});
    parts = {
        {repertoire_->rig, &repertoire_->rig->parts()}, actor.use_library, std::make_shared<Pose>(repertoire_->rig)};
    follows = static_cast<bool>(actor.leader);
    begun_ = previous != nullptr && previous->begun_;
    const bool continues = previous != nullptr && previous->repertoire_ == repertoire_;
    if (continues) take_over(actor, *previous);
    write_recipe(actor);
    if (follows) copy_leader(actor);
    if (!continues) return;
    const Recipe& before = previous->pose().recipe();
    for (const Recipe::Bone& bone : std::span(before.bones).subspan(previous->own_bones_)) hold(bone);
    for (const Recipe::Morph& morph : std::span(before.morphs).subspan(previous->own_morphs_)) hold(morph);
}

void Player::take_over(const Actor& actor, const Player& previous) {
    Voice own = voices_.back();
    const Voice& before = previous.voices_.back();
    if (own.clip == before.clip) {
        ended_ = previous.ended_ && is_at_end(own.clip, own.playback, own.time, before.rate);
        own.presence = before.presence;
        own.fade = before.fade;
        voices_ = previous.voices_;
        voices_.back() = own;
    } else if (begun_ && actor.fade > 0) {
        own.presence = 0;
        own.fade = actor.fade;
        voices_ = previous.voices_;
        voices_.push_back(own);
        if (voices_.size() > most_voices) voices_.erase(voices_.begin());
    }
}

const Clip* Player::clip_of(std::uint32_t clip) const {
    return clip == no_index ? nullptr : repertoire_->rig->clips()[clip].get();
}

double Player::rate_of(const Actor& actor, std::uint32_t clip) const {
    if (clip == no_index || actor.frame_interval == 0) return actor.speed;
    return actor.speed * clip_of(clip)->frame_seconds() * 1000 / actor.frame_interval;
}

double Player::length_of(std::uint32_t clip, Playback playback) const {
    const Clip* played = clip_of(clip);
    if (played == nullptr) return 0;
    return played->seconds - (played->wraps && playback == Playback::ping_pong ? played->frame_seconds() : 0);
}

Moment Player::moment_of(std::uint32_t clip, Playback playback, double time) const {
    const double length = length_of(clip, playback);
    const bool wraps = playback == Playback::loop && clip != no_index && clip_of(clip)->wraps;
    return {static_cast<float>(shown_time(playback, time, length)), wraps ? static_cast<float>(length) : 0};
}

bool Player::is_at_end(std::uint32_t clip, Playback playback, double time, double rate) const {
    // Steps that add up to a clip's length may fall short of it by rounding.
    return playback == Playback::once && clip != no_index &&
           (rate < 0 ? time <= 1e-6 : time + 1e-6 >= length_of(clip, playback));
}

double Player::start_of(std::uint32_t clip, Playback playback, double time, double rate) const {
    return playback == Playback::once && rate < 0 && time == 0 ? length_of(clip, playback) : time;
}

double Player::duration_factor(const Object& properties, const Clip& clip) const {
    const float interval = unbox<Actor>(properties).frame_interval;
    return interval > 0 && clip.seconds > 0 ? interval / (1000 * clip.frame_seconds()) : 1;
}

double Player::frame() const {
    const Voice& own = voices_.back();
    if (own.clip == no_index || clip()->seconds == 0) return 0;
    const Moment moment = moment_of(own.clip, own.playback, own.time);
    const double frames = moment.seconds / clip()->frame_seconds();
    // A time that stands for a whole frame may lie a little before it.
    const double whole = std::round(frames);
    const double count = clip()->frames;
    const double frame = std::abs(frames - whole) < 1e-3 ? whole : frames;
    return moment.wraps_at > 0 ? std::fmod(frame, count) : std::min(frame, count - 1);
}

std::vector<Recipe::Morph> Player::find_morphs(std::string_view target, float weight) const {
    const Rig& rig = *repertoire_->rig;
    std::vector<Recipe::Morph> found;
    for (const Rig::Binding& binding : rig.bindings()) {
        if (binding.shaper == no_index) continue;
        const std::vector<MorphTarget>& targets = rig.model().nodes[binding.node].mesh->data().targets;
        for (std::uint32_t at = 0; at < targets.size(); ++at) {
            if (same_ignoring_case(targets[at].name, target) || std::to_string(at) == target)
                found.push_back({rig.shapers()[binding.shaper], {at, weight}});
        }
    }
    return found;
}

void Player::write_recipe(const Actor& actor) {
    Recipe& recipe = parts.pose->edit();
    for (const Voice& voice : voices_) recipe.layers.push_back({.clip = voice.clip});
    for (const ClipLayer& layer : actor.clip_layers) {
        at_property("clip_layers", [&] {
            const std::uint32_t clip = repertoire_->clip(layer.clip);
            recipe.layers.push_back({.clip = clip, .mask = mask_of(*repertoire_, layer.bones)});
        });
    }
    const Skeleton& skeleton = repertoire_->skeleton;
    for (const BonePose& held : actor.poses) {
        const std::uint32_t node = at_property("poses", [&] { return skeleton.bone(held.bone); });
        Recipe::Bone& bone = recipe.bones.emplace_back(
            Recipe::Bone{.node = node,
                         .rotation = skeleton.turned(node, rotation_from_angles(held.rotation)),
                         .weight = held.weight});
        if (held.offset) bone.position = skeleton.moved(node, *held.offset);
        if (held.scale) bone.scale = repertoire_->rig->rest().transforms[node].scale * *held.scale;
    }
    for (const auto& [target, weight] : actor.morphs) {
        const std::vector<Recipe::Morph> found = find_morphs(target, weight);
        if (found.empty()) fail("Actor.morphs: the model has no morph target {}", in_quotes(target));
        recipe.morphs.insert(recipe.morphs.end(), found.begin(), found.end());
    }
    own_bones_ = recipe.bones.size();
    own_morphs_ = recipe.morphs.size();
    write_times(actor);
}

void Player::write_times(const Actor& actor) {
    const std::span<Recipe::Layer> layers = parts.pose->retime();
    for (std::size_t at = 0; at < voices_.size(); ++at) {
        const Voice& voice = voices_[at];
        layers[at].moment = moment_of(voice.clip, voice.playback, voice.time);
        layers[at].weight = at == 0 ? 1 : voice.presence;
        layers[at].whole = at > 0;
    }
    for (std::size_t at = 0; at < actor.clip_layers.size(); ++at) {
        const ClipLayer& given = actor.clip_layers[at];
        Recipe::Layer& layer = layers[voices_.size() + at];
        layer.moment = moment_of(layer.clip, given.playback, given.time);
        layer.weight = given.weight * given.presence;
    }
}

void Player::hold(const Recipe::Bone& bone) { parts.pose->edit().bones.push_back(bone); }

void Player::hold(const Recipe::Morph& morph) { parts.pose->edit().morphs.push_back(morph); }

bool Player::is_moving(const Object& properties) const {
    const Voice& own = voices_.back();
    const bool plays =
        own.clip != no_index && own.rate != 0 && !unbox<Actor>(properties).leader &&
        (own.playback == Playback::once ? !ended_ || !is_at_end(own.clip, own.playback, own.time, own.rate)
                                        : clip()->seconds > 0);
    return plays || voices_.size() > 1 || !unbox<Actor>(properties).clip_layers.empty();
}

void Player::step_layers(Actor& actor, double seconds) {
    for (std::size_t at = actor.clip_layers.size(); at-- > 0;) {
        ClipLayer& layer = actor.clip_layers[at];
        const std::size_t place = voices_.size() + at;
        const std::uint32_t clip = pose().recipe().layers[place].clip;
        const double rate = layer.speed * rate_of(actor, clip);
        if (!layer.leaving) layer.time = start_of(clip, layer.playback, layer.time, rate);
        layer.time = kept_time(layer.playback, layer.time + rate * seconds, length_of(clip, layer.playback));
        layer.presence = faded(layer.presence, layer.leaving ? -seconds : seconds, actor.fade);
        if (layer.leaving && layer.presence == 0) {
            actor.clip_layers.erase(actor.clip_layers.begin() + static_cast<std::ptrdiff_t>(at));
            std::vector<Recipe::Layer>& layers = parts.pose->edit().layers;
            layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(place));
        } else if (is_at_end(clip, layer.playback, layer.time, rate)) {
            layer.leaving = true;
        }
    }
}

Driver::Step Player::step(Object& properties, double seconds) {
    begun_ = true;
    if (follows && !unbox<Actor>(properties).leader) follow(properties);
    const bool held = pose().recipe().bones.size() > own_bones_ || pose().recipe().morphs.size() > own_morphs_;
    if (held) {
        parts.pose->edit().bones.resize(own_bones_);
        parts.pose->edit().morphs.resize(own_morphs_);
    }
    if (!is_moving(properties)) return held ? Step::moved : Step::still;

    auto& actor = unbox<Actor>(properties);
    for (Voice& voice : voices_) {
        voice.time =
            kept_time(voice.playback, voice.time + voice.rate * seconds, length_of(voice.clip, voice.playback));
        if (voice.presence < 1) voice.presence = faded(voice.presence, seconds, voice.fade);
    }
    while (voices_.size() > 1 && voices_[1].presence == 1) {
        voices_.erase(voices_.begin());
        std::vector<Recipe::Layer>& layers = parts.pose->edit().layers;
        layers.erase(layers.begin());
    }
    step_layers(actor, seconds);
    write_times(actor);
    const Voice& own = voices_.back();
    // A time of exactly 0 would make one that plays backward begin again after loading.
    actor.time = own.time == 0 && own.rate < 0 && own.playback == Playback::once ? -1e-9 : own.time;
    const bool was_ended =
        std::exchange(ended_, own.rate != 0 && is_at_end(own.clip, own.playback, own.time, own.rate));
    return ended_ && !was_ended ? Step::ended : Step::moved;
}

void Player::end(Node& node) {
    if (const auto on_end = node.get(&Actor::on_end)) on_end(node);
    // The callback may have removed the actor, or started another clip.
    if (!node || !player_of(node).ended_) return;
    if (const std::string then = node.get(&Actor::then); !then.empty()) node.as<Actor>()->play(then);
}

void Player::follow(Object& properties) {
    auto& actor = unbox<Actor>(properties);
    follows = static_cast<bool>(actor.leader);
    if (!follows) {
        voices_.back().rate = rate_of(actor, voices_.back().clip);
        return;
    }
    copy_leader(actor);
    actor.clip = clip() == nullptr ? "" : clip()->name;
    actor.playback = voices_.back().playback;
    actor.time = voices_.back().time;
}

void Player::copy_leader(const Actor& actor) {
    const Player& leader = player_of(actor.leader);
    if (&leader == this) return;
    const std::ptrdiff_t before = std::ssize(voices_);
    voices_ = leader.voices_;
    bool same = before == std::ssize(voices_);
    for (std::size_t at = 0; at < voices_.size(); ++at) {
        const Clip* theirs = leader.clip_of(voices_[at].clip);
        const auto ours = theirs == nullptr ? std::nullopt : repertoire_->clip_names.find(theirs->name);
        voices_[at].clip = static_cast<std::uint32_t>(ours.value_or(no_index));
        same = same && voices_[at].clip == pose().recipe().layers[at].clip;
    }
    if (!same) {
        std::vector<Recipe::Layer>& layers = parts.pose->edit().layers;
        layers.erase(layers.begin(), layers.begin() + before);
        layers.insert(layers.begin(), voices_.size(), {});
        for (std::size_t at = 0; at < voices_.size(); ++at) layers[at].clip = voices_[at].clip;
    }
    write_times(actor);
}

}  // namespace dio
