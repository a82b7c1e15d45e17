#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "diorama/core/hash.h"
#include "diorama/core/value.h"

namespace dio {

/// Holds a value of a type that only its PropertyTable knows.
class Object {
public:
    virtual ~Object() = default;
};

template <class T>
struct Boxed final : Object {
    explicit Boxed(T initial) : value(std::move(initial)) {}
    T value;
};

/// The object must be a Boxed<T>.
template <class T>
[[nodiscard]] T& unbox(Object& object) {
    return static_cast<Boxed<T>&>(object).value;
}
template <class T>
[[nodiscard]] const T& unbox(const Object& object) {
    return static_cast<const Boxed<T>&>(object).value;
}

enum class PropertyKind : std::uint8_t {
    boolean,
    integer,
    number,
    text,
    choice,
    vec2,
    vec3,
    vec4,
    matrix,
    color,
    file,
    node,
    mesh,
    image,
    shader,
    model,
    record,
    list
};

/// "bool", "int", "float", "string", "enum", "vec3" and so on.
[[nodiscard]] std::string_view to_string(PropertyKind kind);

class PropertyTable;

/// What a property's values look like.
struct PropertyShape {
    PropertyKind kind;
    std::span<const std::string_view> choices{};  ///< Of a choice.
    const PropertyTable* fields = nullptr;        ///< Of a record.
    const PropertyShape* element = nullptr;       ///< Of a list.
};

/// Limits on a number, or on each component of a vector or color. Numbers must be finite in any case.
struct Range {
    double above = -std::numeric_limits<double>::infinity();
    double at_least = -std::numeric_limits<double>::infinity();
    double at_most = std::numeric_limits<double>::infinity();

    /// Throws an Error that says what is allowed.
    void check(double number) const;
};

/// One field of a type.
class Property {
public:
    Property(std::string_view name, std::string_view summary, const PropertyShape& shape, const Range& range)
        : name_(name), summary_(summary), shape_(&shape), range_(range) {}
    virtual ~Property() = default;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& summary() const { return summary_; }
    [[nodiscard]] const PropertyShape& shape() const { return *shape_; }
    [[nodiscard]] const Range& range() const { return range_; }

    /// A nested record lists only its fields that are not at their defaults.
    [[nodiscard]] virtual Value get(const Object& object) const = 0;
    /// Throws if the value has the wrong shape. Ranges are left to check().
    virtual void set(Object& object, const Value& value) const = 0;
    virtual void check(const Object& object) const = 0;
    [[nodiscard]] virtual bool equal(const Object& a, const Object& b) const = 0;
    virtual void hash(const Object& object, Hash& hash) const = 0;

private:
    std::string name_;
    std::string summary_;
    const PropertyShape* shape_;
    Range range_;
};

/// All that scene files and tools know of a type. It is filled by the type's `describe` function;
/// see PropertyList.
class PropertyTable {
public:
    std::string name;
    std::string summary;
    std::vector<std::unique_ptr<Property>> properties;
    /// Whether a file may give the first property's value in place of the whole record.
    bool has_shorthand = false;
    std::unique_ptr<Object> defaults;
    std::unique_ptr<Object> (*copy)(const Object&) = nullptr;

    /// Ignores letter case. Null if there is none.
    [[nodiscard]] const Property* find(std::string_view property) const;
    /// Throws, naming the type, if there is none.
    [[nodiscard]] const Property& at(std::string_view property) const;

    /// Throws "Sphere.radius: must be above 0, not -1".
    void check(const Object& object) const;
    /// Throws as check() does if the value has the wrong shape or the property is unknown.
    void set(Object& object, std::string_view property, const Value& value) const;
    [[nodiscard]] bool equal(const Object& a, const Object& b) const;
    void hash(const Object& object, Hash& hash) const;
    /// The properties in which `object` differs from `base`, in the table's order.
    [[nodiscard]] Value::Record differences(const Object& object, const Object& base) const;
};

}  // namespace dio
