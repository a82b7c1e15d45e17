#pragma once

#include <array>
#include <concepts>
#include <optional>

#include "diorama/core/color.h"
#include "diorama/core/properties.h"

namespace dio {

template <class T>
class PropertyList;

template <class T>
concept Described = requires(PropertyList<T>& list) { T::describe(list); };

/// The table of a type; empty if it has no `describe` function.
template <class T>
const PropertyTable& properties_of();

/// How fields of one C++ type turn into Values and back. Specialize it to admit another.
template <class Field>
struct PropertyTraits;

template <class Field>
const PropertyShape& shape_of() {
    static const PropertyShape shape = PropertyTraits<Field>::shape();
    return shape;
}

namespace detail {

[[noreturn]] void fail_expected(std::string_view wanted, const Value& found);
[[nodiscard]] double read_integer(const Value& value, double lowest, double highest);
void read_numbers(const Value& value, std::span<double> numbers);
[[nodiscard]] std::size_t read_choice(const Value& value, std::span<const std::string_view> choices);
[[nodiscard]] Color read_color(const Value& value);
void check_choice(std::size_t index, std::size_t count);
/// Infinite, and so refused by any Range, if it is too large for a float.
[[nodiscard]] float narrow(double number);

template <class T>
[[nodiscard]] const T& expect(const Value& value, std::string_view wanted) {
    const T* found = value.get_if<T>();
    if (found == nullptr) fail_expected(wanted, value);
    return *found;
}

/// For fields that compare with == and have no range. Hashing nothing is slower but still right.
template <class Field, PropertyKind Kind>
struct PlainTraits {
    static PropertyShape shape() { return {Kind}; }
    static bool equal(const Field& a, const Field& b) { return a == b; }
    static void check(const Field& /*field*/, const Range& /*range*/) {}
    static void hash(const Field& /*field*/, Hash& /*hash*/) {}
};

/// For fields that are `Count` numbers in a row.
template <class Field, class Number, std::size_t Count, PropertyKind Kind>
struct NumbersTraits : PlainTraits<Field, Kind> {
    using Numbers = std::array<Number, Count>;
    static Numbers numbers(const Field& field) { return std::bit_cast<Numbers>(field); }

    static Value to_value(const Field& field) {
        Value::List list;
        for (const Number number : numbers(field)) list.push_back(PropertyTraits<Number>::to_value(number));
        return {std::move(list)};
    }
    static Field from_value(const Value& value) {
        std::array<double, Count> wide{};
        read_numbers(value, wide);
        Numbers result{};
        for (std::size_t index = 0; index < Count; ++index) {
            result[index] = PropertyTraits<Number>::from_value({wide[index]});
        }
        return std::bit_cast<Field>(result);
    }
    static void check(const Field& field, const Range& range) {
        for (const Number number : numbers(field)) range.check(number);
    }
    static void hash(const Field& field, Hash& hash) {
        for (const Number number : numbers(field)) hash.add_number(number);
    }
};

/// For shared pointers to an Asset.
template <class T, PropertyKind Kind>
struct AssetTraits : PlainTraits<std::shared_ptr<const T>, Kind> {
    static Value to_value(const std::shared_ptr<const T>& asset) {
        return asset ? Value{Value::SharedAsset(asset)} : Value{};
    }
    static std::shared_ptr<const T> from_value(const Value& value) {
        if (value.get_if<std::monostate>() != nullptr) return nullptr;
        auto asset = std::dynamic_pointer_cast<const T>(expect<Value::SharedAsset>(value, to_string(Kind)));
        if (!asset) fail_expected(to_string(Kind), value);
        return asset;
    }
    static void hash(const std::shared_ptr<const T>& asset, Hash& hash) { hash.add_address(asset.get()); }
};

}  // namespace detail

template <>
struct PropertyTraits<bool> : detail::PlainTraits<bool, PropertyKind::boolean> {
    static Value to_value(bool flag) { return {flag}; }
    static bool from_value(const Value& value) { return detail::expect<bool>(value, "true or false"); }
    static void hash(bool flag, Hash& hash) { hash.add(flag ? 1 : 0); }
};

template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
struct PropertyTraits<Number>
    : detail::PlainTraits<Number, std::is_integral_v<Number> ? PropertyKind::integer : PropertyKind::number> {
    static Value to_value(Number number) {
        if constexpr (std::same_as<Number, float>) return {widen(number)};
        return {static_cast<double>(number)};
    }
    static Number from_value(const Value& value) {
        if constexpr (std::is_integral_v<Number>) {
            using Limits = std::numeric_limits<Number>;
            return static_cast<Number>(detail::read_integer(value, static_cast<double>(Limits::lowest()),
                                                            static_cast<double>((Limits::max)())));
        } else if constexpr (std::same_as<Number, float>) {
            return detail::narrow(detail::expect<double>(value, "a number"));
        } else {
            return detail::expect<double>(value, "a number");
        }
    }
    static void check(Number number, const Range& range) { range.check(static_cast<double>(number)); }
    static void hash(Number number, Hash& hash) { hash.add_number(static_cast<double>(number)); }
};

template <>
struct PropertyTraits<std::string> : detail::PlainTraits<std::string, PropertyKind::text> {
    static Value to_value(const std::string& text) { return {text}; }
    static std::string from_value(const Value& value) { return detail::expect<std::string>(value, "text in quotes"); }
    static void hash(const std::string& text, Hash& hash) { hash.add(std::hash<std::string>{}(text)); }
};

template <>
struct PropertyTraits<std::filesystem::path> : detail::PlainTraits<std::filesystem::path, PropertyKind::file> {
    static Value to_value(const std::filesystem::path& path) { return {path}; }
    static std::filesystem::path from_value(const Value& value) {
        if (const auto* text = value.get_if<std::string>()) return *text;
        return detail::expect<std::filesystem::path>(value, "a file name");
    }
    static void hash(const std::filesystem::path& path, Hash& hash) { hash.add(hash_value(path)); }
};

/// An enum counts up from 0, and a function beside it returns its names in that order:
///
///     constexpr auto enum_names(Side) { return std::to_array<std::string_view>({"left", "right"}); }
template <class Enum>
    requires std::is_enum_v<Enum>
struct PropertyTraits<Enum> : detail::PlainTraits<Enum, PropertyKind::choice> {
    static constexpr auto names = enum_names(Enum{});

    static PropertyShape shape() { return {.kind = PropertyKind::choice, .choices = names}; }
    static Value to_value(Enum choice) { return {std::string(names.at(static_cast<std::size_t>(choice)))}; }
    static Enum from_value(const Value& value) { return static_cast<Enum>(detail::read_choice(value, names)); }
    static void check(Enum choice, const Range& /*range*/) {
        detail::check_choice(static_cast<std::size_t>(choice), names.size());
    }
    static void hash(Enum choice, Hash& hash) { hash.add(static_cast<std::uint64_t>(choice)); }
};

template <class Number>
struct PropertyTraits<Vector<2, Number>> : detail::NumbersTraits<Vector<2, Number>, Number, 2, PropertyKind::vec2> {};
template <class Number>
struct PropertyTraits<Vector<3, Number>> : detail::NumbersTraits<Vector<3, Number>, Number, 3, PropertyKind::vec3> {};
template <class Number>
struct PropertyTraits<Vector<4, Number>> : detail::NumbersTraits<Vector<4, Number>, Number, 4, PropertyKind::vec4> {};
template <class Number>
struct PropertyTraits<glm::mat<4, 4, Number>>
    : detail::NumbersTraits<glm::mat<4, 4, Number>, Number, 16, PropertyKind::matrix> {};

template <>
struct PropertyTraits<Color> : detail::NumbersTraits<Color, float, 4, PropertyKind::color> {
    static Value to_value(const Color& color) {
        Value value = NumbersTraits::to_value(color);
        if (color.a == 1) std::get<Value::List>(value.data).pop_back();
        return value;
    }
    static Color from_value(const Value& value) { return detail::read_color(value); }
    static void check(const Color& color, const Range& /*range*/) {
        NumbersTraits::check(color, {.at_least = 0, .at_most = 1});
    }
};

template <class Element>
struct PropertyTraits<std::vector<Element>> {
    using List = std::vector<Element>;
    using Traits = PropertyTraits<Element>;

    static PropertyShape shape() { return {.kind = PropertyKind::list, .element = &shape_of<Element>()}; }
    static Value to_value(const List& list) {
        Value::List values;
        values.reserve(list.size());
        for (const Element& element : list) values.push_back(Traits::to_value(element));
        return {std::move(values)};
    }
    static List from_value(const Value& value) {
        List list;
        for (const Value& element : detail::expect<Value::List>(value, "a list"))
            list.push_back(Traits::from_value(element));
        return list;
    }
    static bool equal(const List& a, const List& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end(), &Traits::equal);
    }
    static void check(const List& list, const Range& range) {
        for (const Element& element : list) Traits::check(element, range);
    }
    static void hash(const List& list, Hash& hash) {
        for (const Element& element : list) Traits::hash(element, hash);
    }
};

/// Null stands for no value.
template <class Inner>
struct PropertyTraits<std::optional<Inner>> {
    using Field = std::optional<Inner>;
    using Traits = PropertyTraits<Inner>;

    static PropertyShape shape() { return Traits::shape(); }
    static Value to_value(const Field& field) { return field ? Traits::to_value(*field) : Value{}; }
    static Field from_value(const Value& value) {
        return value.get_if<std::monostate>() != nullptr ? Field() : Field(Traits::from_value(value));
    }
    static bool equal(const Field& a, const Field& b) { return a && b ? Traits::equal(*a, *b) : !a && !b; }
    static void check(const Field& field, const Range& range) {
        if (field) Traits::check(*field, range);
    }
    static void hash(const Field& field, Hash& hash) {
        if (field) Traits::hash(*field, hash);
    }
};

template <Described T>
struct PropertyTraits<T> {
    static const PropertyTable& table() { return properties_of<T>(); }

    static PropertyShape shape() { return {.kind = PropertyKind::record, .fields = &table()}; }
    static Value to_value(const T& record) { return {table().differences(Boxed<T>(record), *table().defaults)}; }
    static T from_value(const Value& value) {
        Boxed<T> record(T{});
        for (const Member& member : detail::expect<Value::Record>(value, "an object")) {
            table().set(record, member.name, member.value);
        }
        return std::move(record.value);
    }
    static bool equal(const T& a, const T& b) { return table().equal(Boxed<T>(a), Boxed<T>(b)); }
    static void check(const T& record, const Range& /*range*/) { table().check(Boxed<T>(record)); }
    static void hash(const T& record, Hash& hash) { table().hash(Boxed<T>(record), hash); }
};

/// A C++ value as a Value, for setting a property by its name.
template <class Field>
[[nodiscard]] Value to_value(const Field& field) {
    return PropertyTraits<Field>::to_value(field);
}

/// Throws if the value has another shape.
template <class Field>
[[nodiscard]] Field from_value(const Value& value) {
    return PropertyTraits<Field>::from_value(value);
}

}  // namespace dio
