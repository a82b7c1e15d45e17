// A channel drives some numbers of a node's list of transforms, or a morph's weights. We sample them into tracks.
#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "answer.h"
#include "collada.h"

namespace dio::importer {
namespace {

class Curve {
public:
    Curve(const Collada& collada, pugi::xml_node sampler, std::size_t first)
        : first_(first),
          times_(numbers_in(collada.input(sampler, "INPUT"))),
          values_(numbers_in(collada.input(sampler, "OUTPUT"))),
          before_(numbers_in(collada.input(sampler, "IN_TANGENT"))),
          after_(numbers_in(collada.input(sampler, "OUT_TANGENT"))),
          kinds_(words_in(collada.input(sampler, "INTERPOLATION"))) {
        kinds_.resize(times_.size(), kinds_.empty() ? "LINEAR" : kinds_.back());
    }

    /// Returns whether straight lines between them would miss the curve.
    bool add_times(std::vector<float>& times) const {
        times.insert(times.end(), times_.begin(), times_.end());
        for (std::size_t key = 1; key < times_.size(); ++key) {
            if (kinds_[key - 1] == "STEP") times.push_back(std::max(times_[key] - 1e-4F, times_[key - 1]));
        }
        return has_handles() && std::ranges::count(kinds_, "BEZIER") > 0;
    }

    void apply(float time, std::span<float> numbers) const {
        if (times_.empty()) return;
        const std::size_t width = values_.size() / times_.size();
        const auto later = static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
        const std::size_t from = later == 0 ? 0 : later - 1;
        const std::size_t to = kinds_[from] == "STEP" ? from : std::min(later, times_.size() - 1);
        const float share = unit((time - times_[from]) / (times_[to] - times_[from]));
        for (std::size_t at = 0; at < width && first_ + at < numbers.size(); ++at) {
            const std::size_t start = from * width + at;
            const std::size_t end = to * width + at;
            numbers[first_ + at] =
                from != to && kinds_[from] == "BEZIER" && has_handles()
                    ? bezier({times_[from], values_[start]}, {after_[2 * start], after_[2 * start + 1]},
                             {before_[2 * end], before_[2 * end + 1]}, {times_[to], values_[end]}, time)
                    : std::lerp(values_[start], values_[end], share);
        }
    }

private:
    [[nodiscard]] bool has_handles() const {
        return before_.size() == 2 * values_.size() && after_.size() == before_.size();
    }

    /// Each point is a time and a value.
    static float bezier(Vec2 a, Vec2 b, Vec2 c, Vec2 d, float time) {
        float t = 0.5F;
        Vec2 point = a;
        for (int halving = 2; halving < 24; ++halving) {
            const float s = 1 - t;
            point = s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
            t += std::ldexp(point.x < time ? 1.0F : -1.0F, -halving);
        }
        return time <= a.x ? a.y : point.y;
    }

    std::size_t first_;  ///< Of the numbers that it drives.
    std::vector<float> times_;
    std::vector<float> values_;
    std::vector<float> before_;
    std::vector<float> after_;
    std::vector<std::string_view> kinds_;
};

/// The place in an element of what ".X", "(2)" or "(3)(1)" selects.
std::size_t selected_number(const std::string& selector) {
    if (selector == ".ANGLE") return 3;
    if (selector.starts_with('.')) return selector == ".Y" ? 1 : (selector == ".Z" ? 2 : 0);
    if (selector.empty()) return 0;
    const std::size_t second = selector.find('(', 1);
    const auto index = [&](std::size_t at) {
        return std::min(std::strtoul(selector.c_str() + at + 1, nullptr, 10), 1UL << 20U);
    };
    return index(0) + (second == std::string::npos ? 0 : 4 * index(second));
}

DMat4 step_matrix(std::string_view kind, const std::vector<float>& numbers) {
    const auto vector = [&](std::size_t at) { return DVec3(numbers[at], numbers[at + 1], numbers[at + 2]); };
    const DMat4 identity(1);
    if (kind == "translate" && numbers.size() >= 3) return glm::translate(identity, vector(0));
    if (kind == "scale" && numbers.size() >= 3) return glm::scale(identity, vector(0));
    if (kind == "rotate" && numbers.size() >= 4 && vector(0) != DVec3(0))
        return glm::rotate(identity, radians(double{numbers[3]}), vector(0));
    if (kind == "lookat" && numbers.size() >= 9) return inverse(glm::lookAt(vector(0), vector(3), vector(6)));
    if (kind == "matrix" && numbers.size() >= 16) return transpose(read_value<Mat4>(bytes_of<float>(numbers), 0));
    return identity;
}

std::vector<pugi::xml_node> channels_in(pugi::xml_node animation) {
    std::vector<pugi::xml_node> channels;
    for (std::vector<pugi::xml_node> waiting{animation}; !waiting.empty();) {
        const pugi::xml_node next = waiting.back();
        waiting.pop_back();
        for (const pugi::xml_node channel : next.children("channel")) channels.push_back(channel);
        for (const pugi::xml_node child : next.children("animation")) waiting.push_back(child);
    }
    return channels;
}

struct Plan {
    std::string name;
    std::vector<pugi::xml_node> channels{};
    float start = 0;
    float end = 0;  ///< Not after the start if the keys decide.
};

/// Without a library of clips, all animations play together, until one drives what an earlier one does.
std::vector<Plan> plan_clips(const Collada& collada) {
    std::vector<Plan> plans;
    const std::vector<pugi::xml_node> animations = collada.all("library_animations", "animation");
    const auto name_of = [](pugi::xml_node node) {
        return node.attribute("name").as_string(node.attribute("id").value());
    };
    const auto add = [&](pugi::xml_node animation) {
        std::ranges::copy(channels_in(animation), std::back_inserter(plans.back().channels));
    };
    for (const pugi::xml_node clip : collada.all("library_animation_clips", "animation_clip")) {
        plans.push_back({name_of(clip), {}, clip.attribute("start").as_float(), clip.attribute("end").as_float()});
        for (const pugi::xml_node use : clip.children("instance_animation"))
            add(collada.find(use.attribute("url").value()));
        if (clip.child("instance_animation").empty()) std::ranges::for_each(animations, add);
    }
    if (std::ranges::any_of(plans, [](const Plan& plan) { return !plan.channels.empty(); })) return plans;

    std::set<std::string_view> driven;
    plans.clear();
    for (const pugi::xml_node animation : animations) {
        const std::vector<pugi::xml_node> channels = channels_in(animation);
        const auto is_driven = [&](pugi::xml_node channel) {
            return driven.contains(channel.attribute("target").value());
        };
        if (plans.empty() || std::ranges::any_of(channels, is_driven)) {
            plans.push_back({name_of(animation)});
            driven.clear();
        }
        add(animation);
        for (const pugi::xml_node channel : channels) driven.insert(channel.attribute("target").value());
    }
    if (plans.size() == 1) plans[0].name = animations.size() == 1 ? animations[0].attribute("name").value() : "";
    return plans;
}

class ClipSampler {
public:
    ClipSampler(const Collada& collada, const Plan& plan) : collada_(collada), plan_(plan), clip_{plan.name} {
        for (const pugi::xml_node channel : plan.channels) {
            const std::string target = channel.attribute("target").value();
            // Ids may have dots.
            const std::size_t slash = target.find('/');
            const std::size_t cut = std::min(
                slash == std::string::npos ? target.find('(') : target.find_first_of(".(", slash), target.size());
            pugi::xml_node element = collada.find(target.substr(0, std::min(slash, cut)));
            if (slash != std::string::npos) {
                const std::string sid = target.substr(slash + 1, cut - slash - 1);
                const pugi::xml_node morph = element.child("morph");
                element = morph.empty() ? element.find_child_by_attribute("sid", sid.c_str())
                                        : collada.input(morph.child("targets"), "MORPH_WEIGHT");
            }
            if (std::string_view(element.name()) == "float_array") element = element.parent();
            curves_[element].emplace_back(collada, collada.find(channel.attribute("source").value()),
                                          selected_number(target.substr(cut)));
        }
        curves_.erase(pugi::xml_node());
    }

    Clip sample(const Answer& answer) {
        std::map<std::string, pugi::xml_node> weights;  // By the id of the base.
        for (const pugi::xml_node controller : collada_.all("library_controllers", "controller")) {
            const pugi::xml_node morph = controller.child("morph");
            const pugi::xml_node source = collada_.input(morph.child("targets"), "MORPH_WEIGHT");
            if (curves_.contains(source))
                weights[collada_.find(morph.attribute("source").value()).attribute("id").value()] = source;
        }
        for (std::uint32_t at = 0; at < answer.nodes.size(); ++at) {
            const Node& node = answer.nodes[at];
            add_movement(at, collada_.find(node.name));
            const auto found = node.parts.empty() ? weights.end() : weights.find(answer.parts.at(node.parts[0]).name);
            if (found != weights.end()) add_weights(at, found->second);
        }
        for (Track& track : clip_.tracks) {
            for (float& time : track.times) clip_.seconds = std::max(clip_.seconds, time -= plan_.start);
        }
        return std::move(clip_);
    }

private:
    /// Empty if nothing drives the elements.
    [[nodiscard]] std::vector<float> times_of(std::span<const pugi::xml_node> elements) const {
        std::vector<float> times;
        bool curved = false;
        for (const pugi::xml_node element : elements) {
            if (!curves_.contains(element)) continue;
            for (const Curve& curve : curves_.at(element))
                curved = curve.add_times(times) || curved || std::string_view(element.name()) == "rotate";
        }
        if (plan_.end > plan_.start && !times.empty()) {
            std::erase_if(times, [&](float time) { return time < plan_.start || time > plan_.end; });
            times.insert(times.end(), {plan_.start, plan_.end});
        }
        arrange_times(times, curved);
        return times;
    }

    [[nodiscard]] std::vector<float> at_time(pugi::xml_node element, std::vector<float> numbers, float time) const {
        if (const auto found = curves_.find(element); found != curves_.end()) {
            for (const Curve& curve : found->second) curve.apply(time, numbers);
        }
        return numbers;
    }

    void add_movement(std::uint32_t node, pugi::xml_node element) {
        const std::vector<pugi::xml_node> steps(element.begin(), element.end());
        const std::vector<float> times = times_of(steps);
        if (times.empty()) return;
        std::vector<Affine> poses(times.size());
        for (const pugi::xml_node step : steps) {
            const std::vector<float> rest = numbers_in(step);
            for (std::size_t key = 0; key < times.size() && !rest.empty(); ++key)
                poses[key] = poses[key] * to_affine(step_matrix(step.name(), at_time(step, rest, times[key])));
        }
        add_tracks(clip_, node, times, poses);
    }

    void add_weights(std::uint32_t node, pugi::xml_node source) {
        Track& track = clip_.tracks.emplace_back(Track{node, TrackKind::weights});
        const std::vector<float> rest = numbers_in(source);
        for (const float time : times_of({&source, 1})) track.add(time, at_time(source, rest, time));
    }

    const Collada& collada_;
    const Plan& plan_;
    Clip clip_;
    std::map<pugi::xml_node, std::vector<Curve>> curves_;  ///< By the element that they drive.
};

}  // namespace

void add_clips(const Collada& collada, Answer& answer) {
    for (const Plan& plan : plan_clips(collada)) answer.clips.push_back(ClipSampler(collada, plan).sample(answer));
}

}  // namespace dio::importer
