#pragma once

#include "diorama/core/property_traits.h"

namespace dio {

/// What a type's `describe` function fills in:
///
///     static void describe(dio::PropertyList<Ring>& list) {
///         list.name("Ring", "A flat ring around the Y axis.");
///         list.add("radius", &Ring::radius, "Meters to the outer edge.", {.above = 0});
///     }
///
/// A field may be a bool, a number, a string, an enum with `enum_names`, a vector, a matrix, a color,
/// a path, a Ref, an asset, a struct with its own `describe`, or a std::vector or std::optional of any of these.
template <class T>
class PropertyList {
public:
    explicit PropertyList(PropertyTable& table) : table_(table) {}

    void name(std::string_view name, std::string_view summary = "") {
        table_.name = name;
        table_.summary = summary;
    }

    template <class Field>
    void add(std::string_view name, Field T::* member, std::string_view summary = "", const Range& range = {}) {
        table_.properties.push_back(std::make_unique<FieldProperty<Field>>(name, summary, range, member));
    }

    /// Lets a file give the first property's value in place of the whole record.
    void allow_shorthand() { table_.has_shorthand = true; }

private:
    template <class Field>
    class FieldProperty final : public Property {
        using Traits = PropertyTraits<Field>;

    public:
        FieldProperty(std::string_view name, std::string_view summary, const Range& range, Field T::* member)
            : Property(name, summary, shape_of<Field>(), range), member_(member) {}

        [[nodiscard]] Value get(const Object& object) const override { return Traits::to_value(field(object)); }
        void set(Object& object, const Value& value) const override {
            unbox<T>(object).*member_ = Traits::from_value(value);
        }
        void check(const Object& object) const override { Traits::check(field(object), range()); }
        [[nodiscard]] bool equal(const Object& a, const Object& b) const override {
            return Traits::equal(field(a), field(b));
        }
        void hash(const Object& object, Hash& hash) const override { Traits::hash(field(object), hash); }

    private:
        [[nodiscard]] const Field& field(const Object& object) const { return unbox<T>(object).*member_; }

        Field T::* member_;
    };

    PropertyTable& table_;
};

template <class T>
const PropertyTable& properties_of() {
    // Never destroyed, so that scenes held in static objects can use it to the end.
    static const PropertyTable& result = *[] {
        auto* table = new PropertyTable;
        if constexpr (Described<T>) {
            PropertyList<T> list(*table);
            T::describe(list);
            table->defaults = std::make_unique<Boxed<T>>(T{});
            table->copy = [](const Object& object) -> std::unique_ptr<Object> {
                return std::make_unique<Boxed<T>>(unbox<T>(object));
            };
        }
        return table;
    }();
    return result;
}

/// Throws an Error that names the type and the property if a field is out of its range.
template <Described T>
void check_properties(const T& value) {
    properties_of<T>().check(Boxed<T>(value));
}

}  // namespace dio
