#include "diorama/scene/tween_target.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

using PropertyPath = std::span<const Property* const>;

/// How many numbers make one value; 0 if it is not made of a fixed count of them.
std::size_t numbers_in(PropertyKind kind) {
    switch (kind) {
        case PropertyKind::boolean:
        case PropertyKind::integer:
        case PropertyKind::number: return 1;
        case PropertyKind::vec2: return 2;
        case PropertyKind::vec3: return 3;
        case PropertyKind::vec4:
        case PropertyKind::color: return 4;
        case PropertyKind::matrix: return 16;
        default: return 0;
    }
}

bool is_text(PropertyKind kind) { return kind == PropertyKind::text || kind == PropertyKind::choice; }

void check_keyable(const PropertyShape& shape) {
    const PropertyKind kind = shape.kind;
    if (kind == PropertyKind::record) fail("name one of the fields of the {}", shape.fields->name);
    if (numbers_in(kind == PropertyKind::list ? shape.element->kind : kind) == 0 && !is_text(kind) &&
        kind != PropertyKind::image) {
        fail("keys hold numbers, text or images, and not this {}", to_string(kind));
    }
}

/// One of two different values of a shape; null if none can be made up.
Value sample_of(const PropertyShape& shape, bool second) {
    const Value number{second ? 1.0 : 0.0};
    switch (shape.kind) {
        case PropertyKind::boolean: return {second};
        case PropertyKind::text: return {std::string(second ? "a" : "")};
        case PropertyKind::choice: return {std::string(second ? shape.choices.back() : shape.choices.front())};
        case PropertyKind::image: return second ? to_value(share(Image({1, 1}))) : Value{};
        case PropertyKind::list: return {Value::List(second ? 1 : 0, sample_of(*shape.element, second))};
        case PropertyKind::record: {
            Value::Record members;
            for (const auto& field : shape.fields->properties) {
                if (Value value = sample_of(field->shape(), second); value.get_if<std::monostate>() == nullptr)
                    members.push_back({field->name(), std::move(value)});
            }
            return {std::move(members)};
        }
        default: {
            const std::size_t count = numbers_in(shape.kind);
            return count == 0 ? Value{} : count == 1 ? number : Value{Value::List(count, number)};
        }
    }
}

void append_numbers(const PropertyShape& shape, const Value& value, std::vector<double>& numbers) {
    if (const auto* flag = value.get_if<bool>()) numbers.push_back(*flag ? 1 : 0);
    if (const auto* number = value.get_if<double>()) numbers.push_back(*number);
    if (const auto* list = value.get_if<Value::List>()) {
        for (const Value& item : *list)
            append_numbers(shape.element != nullptr ? *shape.element : shape, item, numbers);
        if (shape.kind == PropertyKind::color && list->size() == 3) numbers.push_back(1);
    }
}

Value value_of_numbers(const PropertyShape& shape, std::span<const double> numbers) {
    Value::List list;
    if (shape.kind == PropertyKind::list) {
        const std::size_t width = numbers_in(shape.element->kind);
        for (std::size_t at = 0; at < numbers.size(); at += width)
            list.push_back(value_of_numbers(*shape.element, numbers.subspan(at, std::min(width, numbers.size() - at))));
        return {std::move(list)};
    }
    if (numbers.size() != numbers_in(shape.kind))
        fail("a key needs {} numbers, not {}", numbers_in(shape.kind), numbers.size());
    if (shape.kind == PropertyKind::boolean) return {numbers[0] >= 0.5};
    if (numbers.size() == 1) return {shape.kind == PropertyKind::integer ? std::round(numbers[0]) : numbers[0]};
    list.reserve(numbers.size());
    for (const double number : numbers) list.push_back({number});
    return {std::move(list)};
}

Value value_of_key(const PropertyShape& shape, const TweenKey& key) {
    if (shape.kind == PropertyKind::image) return to_value(key.image);
    return is_text(shape.kind) ? Value{key.text} : value_of_numbers(shape, key.value);
}

std::unique_ptr<Object> unpack_record(const Property& property, const Object& owner) {
    const PropertyTable& table = *property.shape().fields;
    std::unique_ptr<Object> record = table.copy(*table.defaults);
    const Value value = property.get(owner);
    if (const auto* members = value.get_if<Value::Record>()) {
        for (const Member& member : *members) table.set(*record, member.name, member.value);
    }
    return record;
}

Value get_along(PropertyPath path, const Object& owner) {
    return path.size() == 1 ? path[0]->get(owner) : get_along(path.subspan(1), *unpack_record(*path[0], owner));
}

void set_along(PropertyPath path, Object& owner, const Value& value) {
    if (path.size() == 1) {
        path[0]->set(owner, value);
        return;
    }
    const PropertyTable& table = *path[0]->shape().fields;
    const std::unique_ptr<Object> record = unpack_record(*path[0], owner);
    set_along(path.subspan(1), *record, value);
    path[0]->set(owner, {table.differences(*record, *table.defaults)});
}

/// A model's materials are those of its parts.
Material shown_material(Node node) {
    if (node.type().has_parts()) {
        for (const Node part : node.descendants()) {
            if (part.owner() == node && part.mesh()) return part.material();
        }
    }
    return node.material();
}

}  // namespace

const std::string& detail::name_of_field(const PropertyTable& table, const PropertyShape& shape,
                                         const FunctionRef<bool(const Object&, const Object&)>& same) {
    if (shape.kind != PropertyKind::record)
        at_place([&] { return "Tween: " + table.name; }, [&] { check_keyable(shape); });
    const std::array samples{sample_of(shape, false), sample_of(shape, true)};
    const std::array probes{table.copy(*table.defaults), table.copy(*table.defaults)};
    for (const auto& property : table.properties) {
        if (&property->shape() != &shape) continue;
        property->set(*probes[0], samples[0]);
        property->set(*probes[1], samples[1]);
        if (!same(*probes[0], *probes[1])) return property->name();
    }
    fail("Tween: the `describe` function of {} does not list this field", table.name);
}

TweenKey detail::make_key(const PropertyShape& shape, const Value& value, double time, Ease ease) {
    TweenKey key{.time = time, .ease = ease};
    key.value.reserve(numbers_in(shape.kind));
    append_numbers(shape, value, key.value);
    if (is_text(shape.kind)) key.text = from_value<std::string>(value);
    if (shape.kind == PropertyKind::image) key.image = from_value<SharedImage>(value);
    return key;
}

TweenTarget::TweenTarget(Node node, std::string_view path) : node_(node), table_(&properties_of<NodeOptions>()) {
    const auto take_name = [&] {
        const std::string_view name = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        return name;
    };
    std::string_view first = take_name();
    if (same_ignoring_case(first, "material")) {
        table_ = &properties_of<Material>();
        first = take_name();
    } else if (table_->find(first) == nullptr) {
        table_ = node.type().properties;
    }
    path_.push_back(&table_->at(first));
    while (!path.empty()) {
        const PropertyTable* fields = path_.back()->shape().fields;
        if (fields == nullptr) fail("{} has no fields", path_.back()->name());
        path_.push_back(&fields->at(take_name()));
    }
    check_keyable(path_.back()->shape());
}

std::unique_ptr<Object> TweenTarget::copy_owner() const {
    if (table_ == &properties_of<Material>()) return std::make_unique<Boxed<Material>>(shown_material(node_));
    if (table_ == &properties_of<NodeOptions>()) return std::make_unique<Boxed<NodeOptions>>(node_.options());
    return table_->copy(node_.properties(node_.type()));
}

TweenKey TweenTarget::get() const {
    return detail::make_key(path_.back()->shape(), get_along(path_, *copy_owner()), 0, Ease::linear);
}

void TweenTarget::check(std::span<const TweenKey> keys) const {
    const std::unique_ptr<Object> owner = copy_owner();
    for (TweenKey key : keys) {
        complete(key);
        set_along(path_, *owner, value_of_key(path_.back()->shape(), key));
        path_.front()->check(*owner);
    }
}

void TweenTarget::check_shape(const TweenKey& key, std::span<const std::pair<TweenTarget, TweenKey>> others) const {
    const Type& type = node_.type();
    if (table_ != type.properties || type.make_mesh == nullptr) return;
    const std::unique_ptr<Object> owner = copy_owner();
    const auto apply = [&](const TweenTarget& target, TweenKey value) {
        target.complete(value);
        set_along(target.path_, *owner, value_of_key(target.path_.back()->shape(), value));
    };
    for (const auto& [target, value] : others) {
        if (target.table_ == table_) apply(target, value);
    }
    apply(*this, key);
    static_cast<void>(type.make_mesh(*owner));
}

void TweenTarget::complete(TweenKey& key) const {
    if (path_.back()->shape().kind == PropertyKind::color && key.value.size() == 3) key.value.push_back(1);
}

bool TweenTarget::approach(const TweenKey& key) const {
    try {
        set(key);
        return true;
    } catch (const Error&) {
        if (key.value.empty() || get().value.size() != key.value.size()) throw;
    }
    // Only the type knows such a limit, so it is found by halving. A refused value changes nothing.
    constexpr int halvings = 10;
    TweenKey allowed = get();
    TweenKey refused = key;
    for (int count = 0; count < halvings; ++count) {
        TweenKey middle = key;
        for (std::size_t at = 0; at < key.value.size(); ++at)
            middle.value[at] = (allowed.value[at] + refused.value[at]) / 2;
        (attempt([&] { set(middle); }) ? allowed : refused) = middle;
    }
    return false;
}

void TweenTarget::set(TweenKey key) const {
    const PropertyShape& shape = path_.back()->shape();
    const bool is_color = (shape.element != nullptr ? *shape.element : shape).kind == PropertyKind::color;
    const Range range = is_color ? Range{.at_least = 0, .at_most = 1} : path_.back()->range();
    for (double& number : key.value) {
        if (number <= range.above) number = range.above + 1e-6 * std::max(1.0, std::abs(range.above));
        number = std::clamp(number, range.at_least, range.at_most);
    }
    const Value value = value_of_key(shape, key);
    if (table_ == &properties_of<Material>()) {
        node_.edit_material([&](Material& material) {
            Boxed<Material> edited(std::move(material));
            set_along(path_, edited, value);
            material = std::move(edited.value);
        });
        return;
    }
    const std::unique_ptr<Object> owner = copy_owner();
    set_along(path_, *owner, value);
    if (table_ == &properties_of<NodeOptions>()) {
        node_.set_options(unbox<NodeOptions>(*owner));
    } else if (!table_->equal(*owner, node_.properties(node_.type()))) {
        node_.set_properties(node_.type(), *owner);
    }
}

}  // namespace dio
