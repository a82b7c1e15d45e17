#pragma once

#include "diorama/scene/node.h"
#include "diorama/scene/playback.h"
#include "diorama/scene/tween_ease.h"

namespace dio {

/// A Keyframe of any property, as scene files hold it. One of `value`, `text` and `image` counts.
struct TweenKey {
    double time = 0;              ///< Seconds from the start.
    std::vector<double> value{};  ///< All the numbers in a row; 0 or 1 for a bool.
    Ease ease = Ease::linear;     ///< Of the way to this key.
    std::string text{};           ///< Of a string or an enum.
    SharedImage image{};

    static void describe(PropertyList<TweenKey>& list);
};

/// Takes one property of its node through keys. tween() and track() make one.
/// When it starts, it detaches any other that is already moving the same property.
struct Tween {
    std::string property{};        ///< Such as "position", "radius" or "material.texture.offset".
    std::vector<TweenKey> keys{};  ///< In order of time. With none at 0, it starts from the value that it finds.
    Playback playback = Playback::once;
    bool smooth = false;                  ///< A curve through the keys, with no corners.
    double speed = 1;                     ///< 0 pauses it.
    double time = 0;                      ///< Seconds since it started; negative while it waits.
    std::function<void(Node&)> on_end{};  ///< Not saved.
    enum class State : std::uint8_t { waiting, running, broken } state = State::waiting;

    /// If the keys do not fit the property, it warns once and does no more.
    bool update(Node& node, const Tick& tick);
    static void describe(PropertyList<Tween>& list);
};

struct TweenOptions {
    double seconds = 1;
    Ease ease = Ease::in_out;
    Playback playback = Playback::once;
    double delay = 0;  ///< Seconds before it starts, from the value that the property has then.
    std::function<void(Node&)> on_end{};
};

template <class Field>
struct Keyframe {
    double time = 0;  ///< Seconds from the start.
    Field value{};
    Ease ease = Ease::linear;  ///< Of the way to this key.
};

template <class Field>
using Keyframes = std::vector<Keyframe<std::type_identity_t<Field>>>;

struct TrackOptions {
    Playback playback = Playback::once;
    bool smooth = false;  ///< A curve through the keys, with no corners.
    double delay = 0;     ///< Seconds before it starts.
    std::function<void(Node&)> on_end{};
};

/// Throws unless the node has the property, and the keys suit it.
void check_tween(const Tween& tween, Node node);

namespace detail {

/// The name of the property of this shape whose change makes `same` false. Throws if there is none.
[[nodiscard]] const std::string& name_of_field(const PropertyTable& table, const PropertyShape& shape,
                                               const FunctionRef<bool(const Object&, const Object&)>& same);
[[nodiscard]] TweenKey make_key(const PropertyShape& shape, const Value& value, double time, Ease ease);
Attached<Tween> start_track(Node node, std::string property, std::vector<TweenKey> keys, const TrackOptions& options);

template <class T, class Field>
const std::string& name_of_field(Field T::* field) {
    return name_of_field(properties_of<T>(), shape_of<Field>(), [&](const Object& a, const Object& b) {
        return PropertyTraits<Field>::equal(unbox<T>(a).*field, unbox<T>(b).*field);
    });
}

/// Throws if T is a type of node, and the node has another.
template <class T, class Field>
std::string path_of_field(Node node, Field T::* field) {
    if constexpr (std::same_as<T, Material>) return "material." + name_of_field(field);
    if constexpr (!std::same_as<T, Material> && !std::same_as<T, NodeOptions>)
        static_cast<void>(node.properties(type_of<T>()));
    return name_of_field(field);
}

template <class Field>
std::vector<TweenKey> make_keys(const std::vector<Keyframe<Field>>& frames) {
    std::vector<TweenKey> keys;
    keys.reserve(frames.size() + 1);
    for (const auto& [time, value, ease] : frames)
        keys.push_back(make_key(shape_of<Field>(), to_value(value), time, ease));
    return keys;
}

}  // namespace detail

/// Takes a field of NodeOptions, Material or the node's type through keys. Throws if a key is out of range or order.
///
///     dio::track(lamp, &dio::Light::intensity, {{0, 0}, {1, 50}, {3, 0}}, {.playback = dio::Playback::loop});
template <Described T, class Field>
Attached<Tween> track(Node node, Field T::* field, const Keyframes<Field>& keys, const TrackOptions& options = {}) {
    return detail::start_track(node, detail::path_of_field(node, field), detail::make_keys(keys), options);
}

/// The same for a field of a field, such as `&Material::texture, &Texture::offset`.
template <Described T, class Outer, Described Inner, class Field>
    requires std::convertible_to<Inner, Outer>
Attached<Tween> track(Node node, Outer T::* outer, Field Inner::* field, const Keyframes<Field>& keys,
                      const TrackOptions& options = {}) {
    return detail::start_track(node, detail::path_of_field(node, outer) + '.' + detail::name_of_field(field),
                               detail::make_keys(keys), options);
}

/// Eases a field of NodeOptions, Material or the node's type to a value. Throws if that is out of range.
///
///     dio::tween(ball, &dio::NodeOptions::position, {0, 2, 0}, {.seconds = 0.5});
template <Described T, class Field>
Attached<Tween> tween(Node node, Field T::* field, const std::type_identity_t<Field>& to,
                      const TweenOptions& options = {}) {
    return track(node, field, Keyframes<Field>{{options.seconds, to, options.ease}},
                 {options.playback, false, options.delay, options.on_end});
}

template <Described T, class Outer, Described Inner, class Field>
Attached<Tween> tween(Node node, Outer T::* outer, Field Inner::* field, const std::type_identity_t<Field>& to,
                      const TweenOptions& options = {}) {
    return track(node, outer, field, Keyframes<Field>{{options.seconds, to, options.ease}},
                 {options.playback, false, options.delay, options.on_end});
}

}  // namespace dio
